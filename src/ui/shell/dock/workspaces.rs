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

    pub fn restore(&mut self, settings: &Settings) -> Result<(), FileError> {
        for name in PRESETS.iter().map(|it| it.name).chain([YOURS]) {
            let file = file_of(name);
            let left = settings
                .read(&file)
                .and_then(|it| it.as_ref().map(Layout::parse).transpose());
            self.left.extend(
                left.map_err(|error| settings.set_aside(&file, error))?
                    .map(|it| (name, it)),
            );
        }
        Ok(())
    }

    /// Keeps the current one's arrangement, for this run and the next.
    pub fn leave(&mut self, now: Layout, settings: &Settings) -> Result<(), FileError> {
        let file = file_of(self.current);
        // One that was never changed gets no file, and so follows a later release's.
        let is_as_built = PRESETS
            .iter()
            .any(|it| it.name == self.current && Layout::of(&it.layout.to_tree()) == now);
        if !is_as_built || settings.path(&file).is_some_and(|it| it.exists()) {
            settings.write(&file, &now)?;
        }
        self.left.insert(self.current, now);
        Ok(())
    }

    /// Notes that a layout from a file is in use.
    pub fn adopt(&mut self, layout: &Layout) {
        self.current = PRESETS
            .iter()
            .find(|it| it.has_become(layout))
            .map_or(YOURS, |it| it.name);
    }

    /// Leaves one arrangement, and returns that of a workspace. The current one starts afresh.
    pub fn switch(
        &mut self,
        name: &'static str,
        now: Layout,
        settings: &Settings,
    ) -> Result<Layout, FileError> {
        self.leave(now.clone(), settings)?;
        if std::mem::replace(&mut self.current, name) == name {
            self.reset(name);
        }
        let preset = PRESETS
            .iter()
            .find(|it| it.name == name)
            .map(|it| &it.layout);
        Ok(self.left.get(name).or(preset).cloned().unwrap_or(now))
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
