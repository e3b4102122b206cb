//! The Level pane: what was loaded, its worlds and markers, what was amiss, and its objects.

mod adjustments;
mod controls;
mod grid;
mod map;
mod objects;
mod rules;

use eframe::egui::{CollapsingHeader, Color32, Label, RichText, Ui};

use crate::engine::{Contents, LevelInfo};
use crate::timeline::{Command, SceneRef};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    block, capitalised, caption, counted, pane_scroll, paragraph, quoted,
};
use crate::ui::model::pane::{Pane, PaneKind, PerSession};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;
use objects::ObjectList;
pub use rules::MeshControls;

pub const PANE: PaneKind = PaneKind::of::<PerSession<LevelPane>>("Level", "Level");

/// A world can have hundreds, of which a few are in sight.
const MARKERS_IN_A_BLOCK: usize = 32;

/// Brings the pane forward for a level that was not made for this program, or that has a map or warnings.
pub fn reveal_if_notable(bench: &Workbench) {
    let is_imported = matches!(
        bench.session.recording().scene,
        SceneRef::Mesh(..) | SceneRef::Install(_)
    );
    let contents = bench.session.state().contents();
    if is_imported || contents.has_exits() || contents.warning_count() > 0 {
        bench.send(Request::Reveal(PANE.name));
    }
}

/// The parts of the pane. Those with nothing to show are left out.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Summary,
    Objects,
    Rules,
    Adjusted,
}

const PAGES: [(Page, &str, &str); 4] = [
    (
        Page::Summary,
        "Summary",
        "Warnings, what the import decided, and the markers",
    ),
    (
        Page::Objects,
        "Objects",
        "Move or flip an object, or change how it is imported",
    ),
    (
        Page::Rules,
        "Rules",
        "The scale, the up axis, what is solid and where he starts",
    ),
    (
        Page::Adjusted,
        "Adjusted",
        "What this branch moves and flips, and how to do the same to the file",
    ),
];

#[derive(Default)]
struct LevelPane {
    page: Page,
    mesh: MeshControls,
    objects: ObjectList,
    map: map::LevelMap,
    /// The [`Focus::object_choices`](crate::ui::model::focus::Focus::object_choices) that have been shown.
    choices_shown: usize,
}

impl Pane for LevelPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let choices = bench.focus.object_choices;
        if std::mem::replace(&mut self.choices_shown, choices) != choices {
            self.page = Page::Objects;
        }
        let moment = bench.moment.clone();
        let contents = moment.world().contents();
        let mut pages = PAGES.to_vec();
        pages.retain(|(page, ..)| match page {
            Page::Summary => true,
            Page::Objects => contents.mesh.is_some() || !moment.faces.scenery.objects.is_empty(),
            Page::Rules => contents.mesh.is_some(),
            Page::Adjusted => bench.branch().level_edits().next().is_some(),
        });
        if pages.iter().all(|(page, ..)| *page != self.page) {
            self.page = Page::Summary;
        }
        if pages.len() > 1 {
            self.page = one_of(ui, self.page, &pages).unwrap_or(self.page);
        }
        if let Some(error) = &bench.reload_error {
            let text = RichText::new(format!("Not reloaded: {}", quoted(error)));
            let label = Label::new(text.color(palette(ui).record))
                .wrap()
                .selectable(true);
            let area = pane_scroll().id_salt("error").auto_shrink([false, true]);
            area.max_height(ui.available_height() / 2.0)
                .show(ui, |ui| ui.add(label));
        }
        match (self.page, &contents.mesh) {
            (Page::Objects, report) => self.objects.show(ui, bench, report.as_ref()),
            (Page::Adjusted, _) => adjustments::show(ui, bench),
            (Page::Rules, Some(report)) => {
                let area = pane_scroll().id_salt("rules");
                area.show(ui, |ui| rules::show(ui, bench, &mut self.mesh, report));
            }
            _ => drop(pane_scroll().show(ui, |ui| summary(ui, bench, contents, &mut self.map))),
        }
    }
}

fn summary(ui: &mut Ui, bench: &Workbench, contents: &Contents, map: &mut map::LevelMap) {
    match contents.about.as_str() {
        "" => ui.label(format!("{} scene", bench.session.game().title)),
        about => paragraph(ui, capitalised(about)),
    };
    if let Some(reason) = &contents.approximate {
        warning(ui, &format!("approximate: {reason}"));
    }
    contents.warnings.iter().for_each(|text| warning(ui, text));
    if let Some(report) = &contents.mesh {
        caption(ui, "The import decided");
        for (index, decision) in report.decisions.iter().enumerate() {
            block(ui, ("decision", index), |ui| {
                list_item(ui, capitalised(&quoted(decision)), palette(ui).text);
            });
        }
    }
    if contents.has_exits() {
        return map.show(ui, bench);
    } else if !contents.levels.is_empty() {
        caption(ui, "Worlds and markers");
    }
    let current = bench.moment.world().level_index();
    for (index, level) in contents.levels.iter().enumerate() {
        show_level(ui, bench, level, current == Some(index));
    }
    if matches!(
        bench.session.recording().scene,
        SceneRef::File(_) | SceneRef::Mesh(..)
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.button("Reload").sends(bench, Action::Reload);
            ui.weak("Follows changes on disk");
        });
    }
}

/// A row of options, each with its name and tooltip. Returns the one picked, if that is a change.
fn one_of<T: Copy + PartialEq>(ui: &mut Ui, old: T, options: &[(T, &str, &str)]) -> Option<T> {
    let mut new = old;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for &(option, name, tip) in options {
            ui.selectable_value(&mut new, option, name)
                .on_hover_text(tip);
        }
    });
    (new != old).then_some(new)
}

fn show_level(ui: &mut Ui, bench: &Workbench, level: &LevelInfo, is_current: bool) {
    let (mut title, colors) = (capitalised(&level.name), palette(ui));
    if !level.warnings.is_empty() {
        title += &format!(" ({})", counted(level.warnings.len(), "warning"));
    }
    let color = match is_current {
        _ if level.failure.is_some() => colors.record,
        true => colors.accent,
        false => colors.text,
    };
    let header = CollapsingHeader::new(RichText::new(title).color(color));
    header
        .id_salt((&level.name, bench.opened))
        .default_open(is_current)
        .show(ui, |ui| {
            paragraph(ui, RichText::new(capitalised(&level.summary())).weak());
            for (index, some) in level.entrances.chunks(MARKERS_IN_A_BLOCK).enumerate() {
                block(ui, index, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        for entrance in some {
                            let tip = format!("Go to marker {} of {}", entrance.name, level.name);
                            let button = ui.button(&entrance.name).accessible_name(&tip);
                            let button = button.on_hover_ui(|ui| {
                                ui.label(tip);
                                if is_current {
                                    about_marker(ui, bench, &entrance.name);
                                }
                            });
                            if button.clicked() {
                                // Within a world this also revives him, which entering it again would not.
                                bench.send(match is_current {
                                    true => Request::marker(&entrance.name, ""),
                                    false => Command::Edit(entrance.edit.clone()).into(),
                                });
                            }
                        }
                    });
                });
            }
            level.warnings.iter().for_each(|text| warning(ui, text));
        });
}

fn about_marker(ui: &mut Ui, bench: &Workbench, name: &str) {
    let mut markers = bench.moment.world().markers().into_iter();
    if let Some(marker) = markers.find(|it| it.name == name && !it.about.is_empty()) {
        ui.weak(capitalised(&quoted(&marker.about)));
    }
}

fn warning(ui: &mut Ui, text: &str) {
    list_item(ui, quoted(text), ui.visuals().warn_fg_color);
}

fn list_item(ui: &mut Ui, text: String, color: Color32) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.colored_label(color, "•");
        ui.add(
            Label::new(RichText::new(text).color(color))
                .wrap()
                .selectable(true),
        );
    });
}
