//! The list of a mesh's objects, and the controls of the chosen one.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use eframe::egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui, vec2};

use crate::engine::{MeshObject, MeshReport, ObjectChoice, Sides, Solidity};
use crate::timeline::{Adjustment, ObjectChange};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    capitalised, empty_note, from_the_right, pane_scroll, search_field, small_print,
};
use crate::ui::model::faces::Faces;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

const ROW_HEIGHT: f32 = 20.0;
const LEAST_ROWS: f32 = 2.0;
/// A longer tag would crowd out the name in a narrow pane. The summary has it in full.
const LONGEST_TAG: usize = 12;

const SIDES: [(Sides, &str, &str); 3] = [
    (
        Sides::Front,
        "One-sided",
        "Its faces stop him from the front only, as the file has them",
    ),
    (
        Sides::Both,
        "Two-sided",
        "Its faces stop him from both sides",
    ),
    (
        Sides::Flipped,
        "Flipped",
        "Its faces are turned round, which mends an inside-out solid or a floor that faces down",
    ),
];

#[derive(Default)]
pub struct ObjectList {
    filter: String,
    index: Index,
    /// As last drawn. The list gets the rest of the pane.
    controls_height: f32,
    /// The chosen row and the list's height as last drawn. A change scrolls to that row.
    followed: (Option<usize>, f32),
}

/// What takes a look at every object, and so is not worked out in every pass.
#[derive(Default)]
struct Index {
    /// The level that it is for.
    level: Weak<Faces>,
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
                ..Self::default()
            };
        }
        let (filter, name) = (filter.trim().to_lowercase(), bench.focus.object());
        let query = Some((filter.clone(), name.map(str::to_owned)));
        if self.query == query {
            return;
        }
        self.query = query;
        self.chosen = name.and_then(|name| objects.iter().position(|it| it.name == name));
        self.rows = (0..objects.len()).collect();
        if !filter.is_empty() {
            let text = |it: &MeshObject| {
                format!("{}: {}, {}", it.name, it.summary(), tag(it)).to_lowercase()
            };
            let texts = self
                .texts
                .get_or_init(|| objects.iter().map(text).collect());
            self.rows.retain(|&number| texts[number].contains(&filter));
        }
    }
}

impl ObjectList {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, report: &MeshReport) {
        search_field(ui, &mut self.filter, "Filter objects")
            .on_hover_text("Part of a name, or words such as “not solid”, “lava” or “inside out”");
        self.index.refresh(bench, &report.objects, &self.filter);
        let room = ui.available_height() - self.controls_height - 1.0;
        pane_scroll().id_salt("objects").show(ui, |ui| {
            let size = vec2(ui.available_width(), room.max(ROW_HEIGHT * LEAST_ROWS));
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                self.list(ui, bench, &report.objects, size.y);
            });
            let top = ui.min_rect().bottom();
            ui.separator();
            match self.index.chosen.map(|number| &report.objects[number]) {
                Some(object) => controls(ui, bench, object, &report.surfaces),
                None => drop(ui.weak("To change an object, click it here or in the viewport.")),
            }
            let height = (ui.min_rect().bottom() - top).round();
            if std::mem::replace(&mut self.controls_height, height) != height {
                ui.request_repaint();
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, bench: &Workbench, objects: &[MeshObject], height: f32) {
        let Index { rows, chosen, .. } = &self.index;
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
                row(ui, bench, &objects[number], *chosen == Some(number));
            }
        });
    }
}

fn row(ui: &mut Ui, bench: &Workbench, object: &MeshObject, is_chosen: bool) {
    let colors = palette(ui);
    let color = match object.flaws.is_empty() {
        true => colors.weak,
        false => ui.visuals().warn_fg_color,
    };
    let button = Button::selectable(is_chosen, object.name.as_str())
        .right_text(RichText::new(tag(object)).small().color(color))
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui
        .add(button)
        .accessible_name(format!("Object {}", object.name))
        .on_hover_ui(|ui| {
            ui.label(format!("{}: {}", object.name, object.summary()));
            ui.weak("Double-click to look at it.");
        });
    response.sends(bench, Request::SelectObject(object.name.clone()));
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

fn controls(ui: &mut Ui, bench: &Workbench, object: &MeshObject, surfaces: &[String]) {
    let choices = &bench.session.recording().choices.objects;
    let choice = choices.get(&object.name).cloned().unwrap_or_default();
    let adjust = |change| Request::Adjust(Adjustment::Objects(vec![object.name.clone()], change));
    ui.spacing_mut().item_spacing.y = 2.0;
    from_the_right(ui, |ui| {
        let reset = ui.add_enabled(choice != ObjectChoice::default(), Button::new("Reset"));
        let reset = reset.accessible_name("Reset the object");
        let reset = reset.on_hover_text("Leaves this object to the import");
        reset.sends(bench, adjust(ObjectChange::Reset));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(&object.name).strong()).truncate());
        });
    });
    small_print(ui, capitalised(&object.summary()));
    ui.horizontal(|ui| {
        let mut is_solid = object.solidity.collides();
        let solid = ui.checkbox(&mut is_solid, "Solid");
        solid.sends(bench, adjust(ObjectChange::Solid(is_solid)));
        if let Some(surface) = surface_menu(ui, choice.surface.as_ref(), surfaces) {
            bench.send(adjust(ObjectChange::Surface(surface)));
        }
    });
    if let Some(sides) = super::one_of(ui, object.sides, &SIDES) {
        bench.send(adjust(ObjectChange::Sides(sides)));
    }
}

/// The surface that the user has just picked. None within it leaves that to the materials.
fn surface_menu(ui: &mut Ui, old: Option<&String>, surfaces: &[String]) -> Option<Option<String>> {
    let name = |surface: Option<&String>| match surface {
        Some(surface) => capitalised(surface),
        None => "Own surface".to_owned(),
    };
    let mut new = old;
    let menu = ComboBox::from_id_salt("surface")
        .selected_text(name(old))
        .width(ui.available_width())
        .height(400.0)
        .truncate();
    let menu = menu.show_ui(ui, |ui| {
        ui.selectable_value(&mut new, None, "its own, by its materials");
        for surface in surfaces {
            ui.selectable_value(&mut new, Some(surface), surface.as_str());
        }
    });
    menu.response.accessible_name("Surface of the object");
    (new != old).then(|| new.cloned())
}
