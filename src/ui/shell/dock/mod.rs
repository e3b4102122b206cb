//! The docked panes, their layouts and the menus for both.

mod layout;
mod tabs;
mod workspaces;

use eframe::CreationContext;
use eframe::egui::containers::menu::{MenuConfig, SubMenuButton};
use eframe::egui::{Context, Id, PopupCloseBehavior, TextEdit, Ui};
use egui_tiles::{Linear, LinearDir, Tile, TileId, Tree};

use super::settings::Settings;
use crate::engine::FileError;
use crate::system::fault::Fault;
use crate::system::files::Replace;
use crate::ui::games;
use crate::ui::kit::widgets::{caption, empty_note, was_entered};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::{self, viewport};
use layout::Layout;
use tabs::Wish;
use workspaces::{PRESETS, Preset, Workspaces};

const LAST_LAYOUT_FILE: &str = "layout.ron";
const SAVED_LAYOUTS_FOLDER: &str = "layouts";

pub struct Dock {
    tree: Tree<PaneKind>,
    /// The arrangement when it was last looked at. A file is written only when that changes, so
    /// one that could not be read is left for its owner to mend.
    remembered: Option<Layout>,
    name_to_save: String,
    workspaces: Workspaces,
    /// The pane that has the whole dock for now.
    maximised: Option<PaneKind>,
    /// The pane that the pointer is over.
    hovered: Option<PaneKind>,
    slots: Vec<Slot>,
}

/// A pane, open or not.
struct Slot {
    kind: PaneKind,
    pane: Box<dyn Pane>,
    /// Its last panic. It would come again in every pass, so the pane waits to be asked.
    fault: Option<Fault>,
}

/// The panes of all games.
fn every_pane() -> impl Iterator<Item = PaneKind> {
    let own = games::ALL.iter().flat_map(|(_, panes)| *panes);
    panes::ALL.iter().chain(own).copied()
}

fn suits(pane: &PaneKind, bench: &Workbench) -> bool {
    let mut others = games::ALL.iter().filter(|it| it.0 != *bench.extras());
    !others.any(|(_, panes)| panes.contains(pane))
}

impl Dock {
    pub fn new(context: &CreationContext) -> Self {
        let slot = |kind: PaneKind| Slot {
            kind,
            pane: (kind.make)(context),
            fault: None,
        };
        Self {
            tree: PRESETS[0].layout.to_tree(),
            workspaces: Workspaces::new(),
            maximised: None,
            hovered: None,
            remembered: None,
            name_to_save: String::new(),
            slots: every_pane().map(slot).collect(),
        }
    }

    pub fn tend(&mut self, ctx: &Context, bench: &mut Workbench) {
        for slot in &mut self.slots {
            slot.pane.tend(ctx, &mut bench.desk());
        }
    }

    /// Hands a request to the pane that it is for, and says whether there is one.
    pub fn serve(&mut self, ctx: &Context, request: &Request, bench: &mut Workbench) -> bool {
        let mut slots = self.slots.iter_mut();
        let taker = slots.find_map(|slot| {
            slot.pane
                .serve(ctx, request, &mut bench.desk())
                .then_some(slot.kind)
        });
        taker.map(|pane| self.reveal(pane)).is_some()
    }

    /// Says whether any pane had a tool out.
    pub fn put_tool_away(&mut self) -> bool {
        self.slots.iter_mut().any(|slot| slot.pane.put_tool_away())
    }

    /// Brings back the layout of the last run.
    pub fn restore(&mut self, settings: &Settings) -> Result<(), FileError> {
        let last = Layout::read(settings, LAST_LAYOUT_FILE);
        if let Ok(Some(layout)) = &last {
            self.workspaces.resume(layout);
            self.tree = layout.to_tree();
        }
        last.map_err(|error| settings.set_aside(LAST_LAYOUT_FILE, error))
            .and(self.workspaces.restore(settings))
    }

    /// Writes the layout for the next run, if it has changed.
    pub fn remember(&mut self, settings: &Settings) -> Result<(), FileError> {
        let now = self.workspaces.signed(Layout::of(&self.tree));
        match self.remembered.replace(now.clone()) {
            Some(before) if before != now => settings.write(LAST_LAYOUT_FILE, &now),
            _ => Ok(()),
        }
    }

    /// Gives the whole dock to the pane under the pointer, or else to the viewport; or takes it back.
    pub fn toggle_maximised(&mut self) {
        self.maximised = self.maximised.xor(self.hovered.or(Some(viewport::PANE)));
    }

    fn switch(&mut self, name: &'static str, settings: &Settings) -> Result<(), FileError> {
        let (layout, kept) = self
            .workspaces
            .switch(name, Layout::of(&self.tree), settings);
        (self.tree, self.maximised) = (layout.to_tree(), None);
        kept
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, settings: &Settings) {
        for pane in every_pane() {
            if let Some(tile) = self.tree.tiles.find_pane(&pane) {
                self.tree.set_visible(tile, suits(&pane, bench));
            }
        }
        if !self
            .tree
            .root()
            .is_some_and(|root| self.tree.is_visible_in_layout(root))
        {
            empty_note(ui, "Every pane is closed. View > Panes opens them again.");
        }
        self.maximised.take_if(|it| !suits(it, bench));
        let mut alone = self
            .maximised
            .map(|pane| Tree::new_tabs(Id::unique("maximised"), vec![pane]));
        let mut host = tabs::Host {
            bench,
            slots: &mut self.slots,
            workspaces: &self.workspaces,
            is_maximised: alone.is_some(),
            hovered: None,
            wish: None,
        };
        alone.as_mut().unwrap_or(&mut self.tree).ui(&mut host, ui);
        self.hovered = host.hovered;
        match host.wish {
            Some(Wish::Close(pane)) => self.close(pane),
            Some(Wish::Maximise(pane)) => self.maximised = self.maximised.xor(Some(pane)),
            Some(Wish::Workspace(name)) => self
                .switch(name, settings)
                .unwrap_or_else(|error| bench.complain(error)),
            None => return,
        }
        ui.request_repaint();
    }

    fn close(&mut self, pane: PaneKind) {
        self.maximised = None;
        if let Some(tile) = self.tree.tiles.find_pane(&pane) {
            self.tree.remove_recursively(tile);
        }
    }

    pub fn reveal_named(&mut self, name: &str) {
        if let Some(pane) = every_pane().find(|pane| pane.name == name) {
            self.reveal(pane);
        }
    }

    /// Brings a pane to the front, opening it if it is closed.
    fn reveal(&mut self, pane: PaneKind) {
        self.maximised.take_if(|it| *it != pane);
        let tile = self
            .tree
            .tiles
            .find_pane(&pane)
            .unwrap_or_else(|| self.reopen(pane));
        self.tree.make_active(|id, _| id == tile);
    }

    /// The Layout and Panes submenus.
    pub fn menus(&mut self, ui: &mut Ui, bench: &mut Workbench, settings: &Settings) {
        let stay_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        SubMenuButton::new("Layout")
            .config(stay_open.clone())
            .ui(ui, |ui| {
                if let Err(error) = self.layout_menu(ui, bench, settings) {
                    bench.complain(error);
                }
            });
        SubMenuButton::new("Panes").config(stay_open).ui(ui, |ui| {
            for pane in every_pane().filter(|pane| suits(pane, bench)) {
                let tile = self.tree.tiles.find_pane(&pane);
                if ui.checkbox(&mut tile.is_some(), pane.title).clicked() {
                    match tile {
                        Some(_) => self.close(pane),
                        None => self.reveal(pane),
                    }
                }
            }
        });
    }

    fn layout_menu(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        settings: &Settings,
    ) -> Result<(), FileError> {
        for Preset { name, .. } in PRESETS.iter().filter(|it| it.is_offered(bench)) {
            if ui.button(*name).clicked() {
                ui.close();
                self.workspaces.reset(name);
                self.switch(name, settings)?;
            }
        }
        ui.separator();
        caption(ui, "Saved");
        for name in settings.list(SAVED_LAYOUTS_FOLDER) {
            if ui.button(&name).clicked() {
                ui.close();
                self.load_saved(settings, &saved_layout_file(&name))?;
            }
        }
        let field = TextEdit::singleline(&mut self.name_to_save).hint_text("Save this one as…");
        let field = ui
            .add(field.char_limit(40).desired_width(150.0))
            .accessible_name("Layout name");
        let name = self.name_to_save.trim();
        let file = saved_layout_file(name);
        let exists = settings.path(&file).is_some_and(|path| path.exists());
        // Enter alone never replaces a layout.
        let is_asked = match exists {
            true => ui.button(format!("Replace {name}")).clicked(),
            false => was_entered(&field),
        };
        if is_asked && !name.is_empty() {
            if !name
                .chars()
                .all(|c| c.is_alphanumeric() || " -_".contains(c))
            {
                let cause = "a layout's name can have only letters, digits, spaces, - and _";
                return Err(FileError::new(name, cause));
            }
            settings.write_named(&file, &Layout::of(&self.tree), Replace::when(exists))?;
            bench.inform(format!("Saved the layout {name}"));
            self.name_to_save.clear();
            ui.close();
        }
        Ok(())
    }

    fn load_saved(&mut self, settings: &Settings, name: &str) -> Result<(), FileError> {
        let Some(layout) = Layout::read(settings, name)? else {
            return Ok(());
        };
        let kept = self.workspaces.step_out(Layout::of(&self.tree), settings);
        (self.tree, self.maximised) = (layout.to_tree(), None);
        kept
    }

    /// Puts a pane with one that shares its tabs in a built-in layout, or else at the right edge.
    fn reopen(&mut self, pane: PaneKind) -> TileId {
        let tile = self.tree.tiles.insert_pane(pane);
        let home = usual_neighbours(pane).into_iter().find_map(|neighbour| {
            self.tree
                .tiles
                .parent_of(self.tree.tiles.find_pane(&neighbour)?)
        });
        if let Some(Tile::Container(tabs)) = home.and_then(|home| self.tree.tiles.get_mut(home)) {
            tabs.add_child(tile);
            return tile;
        }
        let tabs = self.tree.tiles.insert_tab_tile(vec![tile]);
        let share = if pane == viewport::PANE { 0.5 } else { 0.75 };
        self.tree.root = Some(match self.tree.root() {
            Some(root) => {
                let row = Linear::new_binary(LinearDir::Horizontal, [root, tabs], share);
                self.tree.tiles.insert_container(row)
            }
            None => tabs,
        });
        tile
    }
}

/// A pane at the side has more room beside the Update pane than in a column of its own.
fn usual_neighbours(pane: PaneKind) -> Vec<PaneKind> {
    let groups = PRESETS
        .iter()
        .flat_map(|it| it.layout.groups())
        .filter(|it| it.contains(&pane));
    let last_resort = (pane != viewport::PANE).then_some(panes::update::PANE);
    groups
        .flatten()
        .copied()
        .chain(last_resort)
        .filter(|other| *other != pane)
        .collect()
}

fn saved_layout_file(name: &str) -> String {
    format!("{SAVED_LAYOUTS_FOLDER}/{name}.ron")
}
