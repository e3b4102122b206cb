//! How the dock looks and behaves.

use eframe::egui::{
    Align, Color32, CursorIcon, Id, Layout, Response, Stroke, Style, Ui, UiBuilder, Visuals,
    WidgetText, vec2,
};
use egui_tiles::{Behavior, SimplificationOptions, TabState, Tabs, TileId, Tiles, UiResponse};

use super::Slot;
use super::workspaces::Workspaces;
use crate::system::fault::Fault;
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::{Icon, empty_note, icon_button};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::viewport;

/// A pane with less room than this, in points, is left blank.
const MIN_PANE_SIZE: f32 = 40.0;
/// What is left for each tab beside the workspaces.
const TAB_WIDTH: f32 = 100.0;

pub(super) struct Host<'a> {
    pub slots: &'a mut [Slot],
    pub bench: &'a mut Workbench,
    pub workspaces: &'a Workspaces,
    pub is_maximised: bool,
    pub hovered: Option<PaneKind>,
    pub wish: Option<Wish>,
}

/// What the user has asked of a tab bar.
pub(super) enum Wish {
    Close(PaneKind),
    Maximise(PaneKind),
    Workspace(&'static str),
}

impl Slot {
    fn show_unless_failed(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if let Some(fault) = &self.fault {
            let title = self.kind.title;
            empty_note(ui, &format!("The {title} pane was stopped by {fault}."));
            let retry = ui.vertical_centered(|ui| ui.button("Try again").clicked());
            self.fault.take_if(|_| retry.inner);
        } else if let Err(fault) = Fault::catch(|| self.pane.show(ui, &mut bench.desk())) {
            bench.survive(&fault);
            self.fault = Some(fault);
            ui.ctx().request_repaint();
        }
    }
}

impl Behavior<PaneKind> for Host<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut PaneKind) -> UiResponse {
        let rect = ui.max_rect();
        if rect.size().min_elem() < MIN_PANE_SIZE {
            return UiResponse::None;
        }
        if ui.rect_contains_pointer(rect) {
            self.hovered = Some(*pane);
        }
        let margin = if *pane == viewport::PANE { 0.0 } else { 6.0 };
        // An id of its own lets a pane keep its scrolling and folds wherever it is docked.
        let builder = UiBuilder::new().scope_id(Id::unique(("pane", pane.title)));
        let mut inner = ui.new_child(builder.max_rect(rect.shrink(margin)));
        inner.shrink_clip_rect(rect);
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.kind == *pane) {
            slot.show_unless_failed(&mut inner, self.bench);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &PaneKind) -> WidgetText {
        pane.title.into()
    }

    fn on_tab_button(
        &mut self,
        tiles: &mut Tiles<PaneKind>,
        tile: TileId,
        tab: Response,
    ) -> Response {
        let Some(&pane) = tiles.get_pane(&tile) else {
            return tab;
        };
        if tab.middle_clicked() {
            self.wish = Some(Wish::Close(pane));
        }
        tab.context_menu(|ui| {
            if ui.button("Close pane").clicked() {
                self.wish = Some(Wish::Close(pane));
            }
        });
        tab
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<PaneKind>,
        ui: &mut Ui,
        _: TileId,
        tabs: &Tabs,
        _: &mut f32,
    ) {
        let Some(&pane) = tabs.active.and_then(|it| tiles.get_pane(&it)) else {
            return;
        };
        let (icon, verb) = if self.is_maximised {
            (Icon::Restore, "Restore")
        } else {
            (Icon::Maximise, "Maximise")
        };
        let (name, key) = (
            format!("{verb} {}", pane.title),
            Action::Maximise.mention(ui.ctx()),
        );
        ui.add_space(2.0);
        if icon_button(ui, icon, &name)
            .on_hover_text(format!("{name}   [ {key} over the pane ]"))
            .clicked()
        {
            self.wish = Some(Wish::Maximise(pane));
        }
        // From the left, so that the buttons stay under the pointer when the viewport changes its width.
        let room = vec2(
            ui.available_width() - TAB_WIDTH * tabs.children.len() as f32,
            ui.available_height(),
        );
        if pane == viewport::PANE && room.x > TAB_WIDTH {
            ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(room);
                if let Some(name) = self.workspaces.buttons(ui, self.bench) {
                    self.wish = Some(Wish::Workspace(name));
                }
            });
        }
    }

    fn tab_hover_cursor_icon(&self) -> CursorIcon {
        CursorIcon::Default
    }

    fn tab_title_spacing(&self, _visuals: &Visuals) -> f32 {
        7.0
    }

    fn gap_width(&self, _style: &Style) -> f32 {
        3.0
    }

    fn tab_bar_color(&self, visuals: &Visuals) -> Color32 {
        visuals.extreme_bg_color
    }

    fn tab_bar_hline_stroke(&self, _visuals: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(
        &self,
        _: &Visuals,
        _: &Tiles<PaneKind>,
        _: TileId,
        _: &TabState,
    ) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        visuals: &Visuals,
        _: &Tiles<PaneKind>,
        _: TileId,
        tab: &TabState,
    ) -> Color32 {
        if tab.active {
            visuals.strong_text_color()
        } else {
            visuals.weak_text_color()
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            ..SimplificationOptions::default()
        }
    }
}
