//! The built-in layouts as workspaces: one click each, and each as the user left it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use eframe::egui::{Button, ComboBox, RichText, Ui};

use super::layout::Layout;
use super::suits;
use crate::engine::{FileError, SourceFile};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes;
use crate::ui::shell::settings::Settings;

/// The workspace of an arrangement that is none of the built-in ones.
const YOURS: &str = "Yours";
/// In place of a workspace, while a layout that was saved by name is in use.
const NAMED: &str = "Saved layout";
/// What one button needs, in points.
const BUTTON_WIDTH: f32 = 66.0;

pub struct Preset {
    pub name: &'static str,
    about: &'static str,
    pub layout: Layout,
}

/// The first is the default.
pub static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let files = [
        ("Default", include_str!("../../../../layouts/default.ron")),
        (
            "Level design",
            include_str!("../../../../layouts/level-design.ron"),
        ),
        (
            "Collision",
            include_str!("../../../../layouts/collision.ron"),
        ),
        (
            "Time travel",
            include_str!("../../../../layouts/time-travel.ron"),
        ),
        (
            "Animation",
            include_str!("../../../../layouts/animation.ron"),
        ),
        ("Ledges", include_str!("../../../../layouts/ledges.ron")),
    ];
    let preset = |(name, text): (_, &'static str)| {
        let about = text.lines().next()?.trim_start_matches("// ");
        Some(Preset {
            name,
            about,
            layout: Layout::parse(&SourceFile::new(name, text)).ok()?,
        })
    };
    files.into_iter().filter_map(preset).collect()
});

impl Preset {
    /// One that is about other games' panes is not.
    pub fn is_offered(&self, bench: &Workbench) -> bool {
        let own = Vec::from_iter(
            self.layout
                .groups()
                .concat()
                .into_iter()
                .filter(|it| !panes::ALL.contains(it)),
        );
        own.is_empty() || own.iter().any(|it| suits(it, bench))
    }

    /// Whether a layout is this one, with other sizes or more tabs.
    fn has_become(&self, layout: &Layout) -> bool {
        let (own, other) = (self.layout.groups(), layout.groups());
        own.len() == other.len()
            && own
                .iter()
                .zip(other)
                .all(|(own, other)| own.iter().all(|it| other.contains(it)))
    }
}

fn file_of(workspace: &str) -> String {
    format!("workspaces/{workspace}.ron")
}

fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|it| it.name).chain([YOURS])
}

/// The workspace that a layout names, or else the one that it looks like.
fn workspace_of(layout: &Layout) -> &'static str {
    let named = names().chain([NAMED]).find(|it| *it == layout.workspace());
    let alike = PRESETS.iter().find(|it| it.has_become(layout));
    named.or(alike.map(|it| it.name)).unwrap_or(YOURS)
}

pub struct Workspaces {
    current: &'static str,
    /// How the others were left.
    left: BTreeMap<&'static str, Layout>,
}

impl Workspaces {
    pub fn new() -> Self {
        Self {
            current: PRESETS[0].name,
            left: BTreeMap::new(),
        }
    }

    /// One bad file costs only its own workspace.
    pub fn restore(&mut self, settings: &Settings) -> Result<(), FileError> {
        let restore = |name| {
            let file = file_of(name);
            let left =
                Layout::read(settings, &file).map_err(|error| settings.set_aside(&file, error))?;
            self.left.extend(left.map(|it| (name, it)));
            Ok(())
        };
        names().map(restore).reduce(Result::and).unwrap_or(Ok(()))
    }

    /// Keeps the current one's arrangement, for this run and the next.
    fn leave(&mut self, now: Layout, settings: &Settings) -> Result<(), FileError> {
        if self.current == NAMED {
            return Ok(());
        }
        let file = file_of(self.current);
        // One that was never changed gets no file, and so follows a later release's.
        let is_as_built = PRESETS
            .iter()
            .any(|it| it.name == self.current && Layout::of(&it.layout.to_tree()) == now);
        self.left.insert(self.current, now.clone());
        if !is_as_built || settings.path(&file).is_some_and(|it| it.exists()) {
            settings.write(&file, &now)?;
        }
        Ok(())
    }

    /// The arrangement as the next run needs it, to know its workspace.
    pub fn signed(&self, now: Layout) -> Layout {
        match workspace_of(&now) == self.current {
            true => now,
            false => now.in_workspace(self.current),
        }
    }

    /// Notes that the last run's arrangement is in use.
    pub fn resume(&mut self, layout: &Layout) {
        self.current = workspace_of(layout);
    }

    /// Leaves one arrangement for a layout that was saved by name, which changes no workspace.
    pub fn step_out(&mut self, now: Layout, settings: &Settings) -> Result<(), FileError> {
        let kept = self.leave(now, settings);
        self.current = NAMED;
        kept
    }

    /// Leaves one arrangement, and returns that of a workspace, with whether the old one could be
    /// written. The current one starts afresh.
    pub fn switch(
        &mut self,
        name: &'static str,
        now: Layout,
        settings: &Settings,
    ) -> (Layout, Result<(), FileError>) {
        let kept = self.leave(now.clone(), settings);
        if std::mem::replace(&mut self.current, name) == name {
            self.reset(name);
        }
        let preset = PRESETS
            .iter()
            .find(|it| it.name == name)
            .map(|it| &it.layout);
        (self.left.get(name).or(preset).cloned().unwrap_or(now), kept)
    }

    pub fn reset(&mut self, name: &str) {
        self.left.remove(name);
    }

    /// Returns the one that is clicked.
    pub fn buttons(&self, ui: &mut Ui, bench: &Workbench) -> Option<&'static str> {
        let mut all = Vec::from_iter(
            PRESETS
                .iter()
                .filter(|it| it.is_offered(bench))
                .map(|it| (it.name, it.about)),
        );
        all.extend(
            (self.current == YOURS || self.left.contains_key(YOURS))
                .then_some((YOURS, "Your own arrangement.")),
        );
        let mut clicked = None;
        let mut offer = |ui: &mut Ui| {
            for &(name, about) in &all {
                let is_current = name == self.current;
                let button = ui.add(Button::selectable(
                    is_current,
                    RichText::new(name).size(12.5),
                ));
                let tip = format!(
                    "{about}{}",
                    if is_current && name != YOURS {
                        "\nClick to put its panes back."
                    } else {
                        ""
                    }
                );
                if button
                    .accessible_name(format!("Workspace {name}"))
                    .on_hover_text(tip)
                    .clicked()
                {
                    clicked = Some(name);
                }
            }
        };
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        if ui.available_width() >= all.len() as f32 * BUTTON_WIDTH {
            offer(ui);
        } else {
            let menu = ComboBox::from_id_salt("workspace").selected_text(self.current);
            menu.show_ui(ui, offer)
                .response
                .accessible_name("Workspace");
        }
        clicked
    }
}
