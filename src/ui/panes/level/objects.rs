//! The list of the level's objects, above the controls of the chosen one.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use eframe::egui::{Button, Label, RichText, Separator, Ui, vec2};

use super::controls;
use crate::engine::{LevelEdit, MeshObject, MeshReport, Sides, Solidity};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{empty_note, pane_scroll, search_field};
use crate::ui::model::faces::Faces;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

const ROW_HEIGHT: f32 = 20.0;
/// With less height the chosen object's row must do for its title, so that all its controls fit.
const ROOM_FOR_TITLE: f32 = 220.0;
/// A longer tag would crowd out the name in a narrow pane. The summary has it in full.
const LONGEST_TAG: usize = 12;

#[derive(Default)]
pub struct ObjectList {
    filter: String,
    index: Index,
    /// As last drawn. The list gets the rest of the pane.
    controls_height: f32,
    /// The chosen row and the list's height as last drawn. A change scrolls to that row.
    followed: (Option<usize>, f32),
}

struct Entry {
    name: String,
    /// Its place in the import's report, if it comes from a mesh.
    imported: Option<usize>,
    /// Whether it is in the level on show, where the branch can adjust it.
    is_here: bool,
    /// What the branch has done to it.
    adjusted: Option<&'static str>,
}

/// A mesh's objects in the order of its file, and then the others by name.
fn entries(bench: &Workbench, objects: &[MeshObject]) -> Vec<Entry> {
    let scenery = &bench.moment.faces.scenery;
    let mut here: BTreeSet<_> = scenery.object_names().collect();
    let edits = bench
        .branch()
        .level_edits()
        .filter(|it| it.world == scenery.world);
    let verb = |edit: &LevelEdit| {
        if edit.choice.offset == [0; 3] {
            "flipped"
        } else {
            "moved"
        }
    };
    let verbs: HashMap<_, _> = edits.map(|it| (it.object.as_str(), verb(it))).collect();
    let entry = |name: &str, imported, is_here| Entry {
        name: name.to_owned(),
        imported,
        is_here,
        adjusted: verbs.get(name).copied(),
    };
    let imported = objects.iter().enumerate();
    let mut all: Vec<_> = imported
        .map(|(place, it)| entry(&it.name, Some(place), here.remove(it.name.as_str())))
        .collect();
    all.extend(here.into_iter().map(|name| entry(name, None, true)));
    all
}

/// What takes a look at every object, and so is not worked out in every pass.
#[derive(Default)]
struct Index {
    /// The level that it is for.
    level: Weak<Faces>,
    entries: Vec<Entry>,
    /// What a filter is sought in, for each object.
    texts: OnceCell<Vec<String>>,
    /// The filter and the chosen name that the rest is for.
    query: Option<(String, Option<String>)>,
    /// The numbers of the objects that pass the filter, in rising order.
    rows: Vec<usize>,
    chosen: Option<usize>,
}

impl Index {
    fn refresh(&mut self, bench: &Workbench, objects: &[MeshObject], filter: &str) {
        let level = Rc::downgrade(&bench.moment.faces);
        if !self.level.ptr_eq(&level) {
            *self = Self {
                level,
                entries: entries(bench, objects),
                ..Self::default()
            };
        }
        let (filter, name) = (filter.trim().to_lowercase(), bench.focus.object());
        let query = Some((filter.clone(), name.map(str::to_owned)));
        if self.query == query {
            return;
        }
        self.query = query;
        let entries = &self.entries;
        self.chosen = name.and_then(|name| entries.iter().position(|it| it.name == name));
        self.rows = (0..entries.len()).collect();
        if !filter.is_empty() {
            let text = |entry: &Entry| {
                let object = entry.imported.map(|place| &objects[place]);
                let words = object
                    .map(|it| format!("{}, {}", it.summary(), tag(it)))
                    .unwrap_or_default();
                format!(
                    "{}: {words}, {}",
                    entry.name,
                    entry.adjusted.unwrap_or_default()
                )
                .to_lowercase()
            };
            let texts = self
                .texts
                .get_or_init(|| entries.iter().map(text).collect());
            self.rows.retain(|&number| texts[number].contains(&filter));
        }
    }
}

impl ObjectList {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, report: Option<&MeshReport>) {
        let objects = report.map_or(&[][..], |it| &it.objects);
        search_field(ui, &mut self.filter, "Filter objects")
            .on_hover_text("Part of a name, or words such as “not solid”, “lava” or “moved”");
        self.index.refresh(bench, objects, &self.filter);
        let has_title = ui.available_height() >= ROOM_FOR_TITLE || self.followed.0.is_none();
        let room = ui.available_height() - self.controls_height - 1.0;
        pane_scroll().id_salt("objects").show(ui, |ui| {
            let size = vec2(ui.available_width(), room.max(ROW_HEIGHT));
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                self.list(ui, bench, objects, size.y);
            });
            let top = ui.min_rect().bottom();
            ui.add(Separator::default().spacing(0.0));
            match self.index.chosen.map(|number| &self.index.entries[number]) {
                Some(entry) => chosen_controls(ui, bench, entry, report, has_title),
                None => drop(ui.weak("To change an object, click it here or in the viewport.")),
            }
            let height = (ui.min_rect().bottom() - top).round();
            if std::mem::replace(&mut self.controls_height, height) != height {
                ui.request_repaint();
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, bench: &Workbench, objects: &[MeshObject], height: f32) {
        let Index {
            entries,
            rows,
            chosen,
            ..
        } = &self.index;
        if rows.is_empty() {
            return empty_note(ui, "No object matches.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let followed = (chosen.and_then(|it| rows.binary_search(&it).ok()), height);
        let has_moved = std::mem::replace(&mut self.followed, followed) != followed;
        let area = pane_scroll().max_height(height).animated(false);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_sight| {
            if let Some(row) = followed.0.filter(|_| has_moved) {
                let top = ui.cursor().top() + (row as f32 - in_sight.start as f32) * ROW_HEIGHT;
                let place = ui.max_rect().with_min_y(top).with_max_y(top + ROW_HEIGHT);
                ui.scroll_to_rect(place, None);
            }
            for &number in &rows[in_sight] {
                let entry = &entries[number];
                row(
                    ui,
                    bench,
                    entry,
                    entry.imported.map(|it| &objects[it]),
                    *chosen == Some(number),
                );
            }
        });
    }
}

fn chosen_controls(
    ui: &mut Ui,
    bench: &Workbench,
    entry: &Entry,
    report: Option<&MeshReport>,
    has_title: bool,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if has_title {
        ui.add(Label::new(RichText::new(&entry.name).strong()).truncate());
    }
    if entry.is_here {
        controls::of_branch(ui, bench, &entry.name);
    }
    if let Some((place, report)) = entry.imported.zip(report) {
        controls::of_import(ui, bench, &report.objects[place], &report.surfaces);
    }
}

fn row(
    ui: &mut Ui,
    bench: &Workbench,
    entry: &Entry,
    object: Option<&MeshObject>,
    is_chosen: bool,
) {
    let (name, colors) = (&entry.name, palette(ui));
    let (tag, color) = match (entry.adjusted, object) {
        (Some(verb), _) => (verb, colors.edit),
        (_, Some(it)) if !it.flaws.is_empty() => (tag(it), ui.visuals().warn_fg_color),
        _ => (object.map_or("", tag), colors.weak),
    };
    let button = Button::selectable(is_chosen, name.as_str())
        .right_text(RichText::new(tag).small().color(color))
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui
        .add(button)
        .accessible_name(format!("Object {name}"))
        .on_hover_ui(|ui| {
            ui.label(object.map_or_else(|| name.clone(), |it| format!("{name}: {}", it.summary())));
            ui.weak("Double-click to look at it.");
        });
    response.sends(bench, Request::SelectObject(name.clone()));
    if response.double_clicked() {
        bench.send(Action::FrameSelection);
    }
}

/// The one thing that most sets an object apart.
fn tag(object: &MeshObject) -> &str {
    match (object.flaws.first(), object.solidity, object.sides) {
        (Some(flaw), ..) if flaw.len() <= LONGEST_TAG => flaw,
        (Some(_), ..) => "warning",
        (_, Solidity::Backdrop, _) => "left out",
        (_, Solidity::Partly, _) => "partly solid",
        (_, solidity, _) if !solidity.collides() => "not solid",
        (.., Sides::Flipped) => "flipped",
        (.., Sides::Both) => "two-sided",
        _ => object.surfaces.first().map_or("", String::as_str),
    }
}
