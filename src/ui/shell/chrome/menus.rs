//! The menus and the scene switcher.

use std::sync::LazyLock;

use eframe::egui::{
    Align, Button, ComboBox, Layout, RichText, ScrollArea, ThemePreference, Ui, gui_zoom,
};

use crate::engine::SourceFile;
use crate::registry::{self, BUILT_IN, BuiltIn, SWEEPS};
use crate::timeline::{Header, built_in_path};
use crate::ui::kit::action;
use crate::ui::kit::action::{Action, Binding};
use crate::ui::kit::widgets::{caption, quoted};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::{Sends, action_item};
use crate::ui::shell::dock::Dock;
use crate::ui::shell::files::recent_files;
use crate::ui::shell::settings::Settings;

const SWITCHER_WIDTH: f32 = 130.0;

pub fn show(ui: &mut Ui, bench: &mut Workbench, dock: &mut Dock, settings: &Settings) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.menu_button("File", |ui| file_menu(ui, bench, settings));
    ui.menu_button("Edit", |ui| items(ui, bench, action::EDIT));
    ui.menu_button("View", |ui| view_menu(ui, bench, dock, settings));
    ui.menu_button("Run", |ui| items(ui, bench, action::RUN));
    ui.menu_button("Go to", |ui| marker_menu(ui, bench));
    ui.menu_button("Help", |ui| {
        items(ui, bench, &action::WINDOW[1..]);
        ui.separator();
        ui.weak(concat!("Stridescope ", env!("CARGO_PKG_VERSION")));
    });
}

/// It gives way to whatever else needs the bar, such as the button that stops a long replay.
pub fn scene_switcher(ui: &mut Ui, bench: &Workbench) {
    if ui.available_width() < SWITCHER_WIDTH {
        return;
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let name = bench.session.name().to_owned();
        ui.set_max_width(ui.available_width().min(240.0));
        let switcher = ComboBox::from_id_salt("scene")
            .selected_text(&name)
            .truncate();
        let switcher = switcher.width(SWITCHER_WIDTH).show_ui(ui, |ui| {
            for scene in BUILT_IN.iter().filter(|built_in| built_in.is_scene()) {
                let title = RichText::new(game_title(scene.name)).weak();
                let entry = Button::selectable(scene.name == name, scene.name).right_text(title);
                ui.add(entry)
                    .accessible_name(scene.name)
                    .sends(bench, Request::Open(built_in_path(scene.name)));
            }
        });
        let tip = format!(
            "A {} scene. Click to open another.",
            bench.session.game().title
        );
        switcher
            .response
            .accessible_name("Scene")
            .on_hover_text(tip);
    });
}

fn items(ui: &mut Ui, bench: &Workbench, bindings: &[Binding]) {
    for binding in bindings {
        action_item(ui, bench, binding.action);
    }
}

fn file_menu(ui: &mut Ui, bench: &Workbench, settings: &Settings) {
    action_item(ui, bench, Action::Open);
    action_item(ui, bench, Action::OpenGameFolder);
    ui.menu_button("Recent files", |ui| recent_menu(ui, bench, settings));
    ui.menu_button("Examples", |ui| scrolled(ui, |ui| example_menu(ui, bench)));
    ui.menu_button("Example sweeps", |ui| {
        for sweep in SWEEPS {
            let entry = ui.button(sweep.name).on_hover_ui(|ui| about(ui, sweep));
            entry.sends(bench, Request::Open(built_in_path(sweep.name)));
        }
    });
    action_item(ui, bench, Action::Reload);
    action_item(ui, bench, Action::Accept);
    ui.separator();
    action_item(ui, bench, Action::Save);
    action_item(ui, bench, Action::SaveAs);
    ui.separator();
    action_item(ui, bench, Action::Export);
    action_item(ui, bench, Action::Compare);
    ui.separator();
    items(ui, bench, action::SHOWING);
    ui.separator();
    action_item(ui, bench, Action::Quit);
}

fn recent_menu(ui: &mut Ui, bench: &Workbench, settings: &Settings) {
    let files = recent_files(settings);
    if files.is_empty() {
        ui.weak("No file has been opened yet");
    }
    for file in files {
        let name = file.file_name().unwrap_or_default().display().to_string();
        let folder = file.parent().unwrap_or(&file).display().to_string();
        ui.add(Button::new(name).shortcut_text(folder))
            .sends(bench, Request::Open(file));
    }
}

/// Each scene has columns of its own, short enough to need no scrolling.
fn example_menu(ui: &mut Ui, bench: &Workbench) {
    const ROWS: usize = 14;
    let named = BUILT_IN
        .iter()
        .filter_map(|example| Some((example.name.split_once('/')?, example)));
    let examples: Vec<_> = named.collect();
    let scenes = examples.chunk_by(|((a, _), _), ((b, _), _)| a == b);
    ui.horizontal_top(|ui| {
        for (index, column) in scenes.flat_map(|scene| scene.chunks(ROWS).enumerate()) {
            ui.vertical(|ui| {
                ui.set_width(104.0);
                let ((scene, _), _) = column[0];
                caption(ui, if index == 0 { game_title(scene) } else { "" });
                for ((_, name), example) in column {
                    let entry = Button::new(name.replace(['_', '-'], " ")).truncate();
                    let entry = ui.add(entry.min_size([ui.available_width(), 0.0].into()));
                    entry
                        .on_hover_ui(|ui| about(ui, example))
                        .sends(bench, Request::Open(built_in_path(example.name)));
                }
            });
        }
    });
}

/// The title of the game that a built-in scene is for.
fn game_title(scene: &str) -> &'static str {
    static TITLES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let scenes = BUILT_IN.iter().filter(|built_in| built_in.is_scene());
        let titled = |scene: &BuiltIn| {
            let header = SourceFile::new(scene.name, scene.text).parse_ron::<Header>();
            Some((scene.name, registry::game(&header.ok()?.engine?)?.title))
        };
        scenes.filter_map(titled).collect()
    });
    let found = TITLES.iter().find(|(name, _)| *name == scene);
    found.map_or("", |(_, title)| title)
}

fn about(ui: &mut Ui, example: &BuiltIn) {
    #[derive(serde::Deserialize)]
    struct Header {
        about: String,
    }
    let header = SourceFile::new(example.name, example.text).parse_ron::<Header>();
    ui.label(header.map_or_else(|_| example.name.into(), |header| quoted(&header.about)));
}

fn view_menu(ui: &mut Ui, bench: &mut Workbench, dock: &mut Dock, settings: &Settings) {
    dock.menus(ui, bench, settings);
    action_item(ui, bench, Action::Maximise);
    ui.menu_button("Theme", |ui| {
        let current = ui.ctx().options(|options| options.theme_preference);
        for (theme, name) in [
            (ThemePreference::System, "As the system"),
            (ThemePreference::Dark, "Dark"),
            (ThemePreference::Light, "Light"),
        ] {
            if ui.radio(theme == current, name).clicked() {
                ui.ctx().set_theme(theme);
            }
        }
    });
    ui.menu_button("Zoom", gui_zoom::zoom_menu_buttons);
    ui.separator();
    items(ui, bench, action::CAMERA);
}

fn marker_menu(ui: &mut Ui, bench: &Workbench) {
    let markers = bench.moment.world().markers();
    if markers.is_empty() {
        ui.weak("This level has no markers");
    }
    scrolled(ui, |ui| {
        for marker in markers {
            let mut button = ui.add(Button::new(&marker.name));
            if !marker.about.is_empty() {
                button = button.on_hover_text(quoted(&marker.about));
            }
            button.sends(bench, Request::marker(&marker.name, &marker.about));
        }
    });
}

/// Keeps a long menu inside the window.
fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 90.0;
    ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
    ScrollArea::vertical().max_height(height).show(ui, contents);
}
