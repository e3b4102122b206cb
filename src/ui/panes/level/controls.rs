//! The controls of the chosen object: what this branch adjusts, and what the import makes of it.

use eframe::egui::{Align, Button, ComboBox, Id, Label, Layout, Response, RichText, Ui};

use crate::engine::{MeshObject, ObjectChoice, Sides};
use crate::timeline::{Adjustment, Command, ObjectChange};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{NumberBox, NumberInput, capitalised, from_the_right, small_print};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

/// How many of the engine's units a drag of one point moves an object.
const UNITS_PER_POINT: f64 = 0.5;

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

/// A heading with its buttons, of which the first added is the rightmost.
fn heading(ui: &mut Ui, text: &str, tip: &str, buttons: impl FnOnce(&mut Ui)) {
    from_the_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = RichText::new(text.to_uppercase()).small().weak();
            ui.add(Label::new(text.extra_letter_spacing(0.6)).truncate())
                .on_hover_text(tip);
        });
    });
}

fn reset_button(ui: &mut Ui, enabled: bool, name: &str, tip: &str) -> Response {
    ui.add_enabled(enabled, Button::new("Reset"))
        .accessible_name(name)
        .on_hover_text(tip)
}

pub fn of_branch(ui: &mut Ui, bench: &Workbench, object: &str) {
    let edit = bench.adjustment_of(object);
    let adjust = |change| Command::AdjustLevel(vec![object.to_owned()], change);
    let tip =
        "An edit of this branch alone. The recording replays at once, and no file is written.";
    heading(ui, "This branch", tip, |ui| {
        reset_button(
            ui,
            edit.is_some(),
            "Reset on this branch",
            "Puts it back as it was loaded",
        )
        .sends(bench, adjust(ObjectChange::Reset));
        let is_flipped = edit.is_some_and(|it| it.choice.sides == Some(Sides::Flipped));
        ui.add(Button::new("Flip").selected(is_flipped))
            .on_hover_text("Turns all its faces round, on this branch")
            .sends(bench, adjust(ObjectChange::Flip(Vec::new())));
    });
    ui.horizontal(|ui| offset(ui, bench, object));
}

fn offset(ui: &mut Ui, bench: &Workbench, object: &str) {
    let ruler = bench.moment.faces.scenery.ruler(object);
    let (old, symbol) = (ruler.to_file(bench.offset_of(object)), ruler.symbol());
    let speed = glam::DVec3::from(ruler.to_file([1000, 0, 0])).length() / 1000.0 * UNITS_PER_POINT;
    ui.spacing_mut().item_spacing.x = 3.0;
    let unit = RichText::new(symbol).weak();
    let beside_boxes = 48.0 + 7.0 * symbol.len() as f32;
    let width = ((ui.available_width() - beside_boxes) / 3.0).clamp(30.0, 72.0);
    for (index, axis) in ["x", "y", "z"].into_iter().enumerate() {
        let change = |value| {
            let mut new = old;
            new[index] = value;
            ObjectChange::Offset(ruler.to_engine(new))
        };
        let (name, objects) = (format!("Offset along {axis}"), vec![object.to_owned()]);
        let mut number = NumberBox::new(&name, old[index], speed, width);
        number.tint = (old[index] != 0.0).then_some(palette(ui).edit);
        ui.weak(axis);
        let (response, input) = number.show(ui, Id::unique(("offset", object, axis)));
        response.on_hover_text(format!("How far it is moved, in {symbol}. Drag or type."));
        match input {
            Some(NumberInput::Dragged(value)) => {
                bench.send(Command::DragLevel(objects, change(value)))
            }
            Some(NumberInput::Typed(text)) => match text.replace(',', ".").parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    bench.send(Command::AdjustLevel(objects, change(value)))
                }
                _ => bench.send(Request::error(format!("`{text}` is not a number"))),
            },
            None => {}
        }
    }
    ui.add(Label::new(unit).truncate());
}

pub fn of_import(ui: &mut Ui, bench: &Workbench, object: &MeshObject, surfaces: &[String]) {
    let choices = &bench.session.recording().choices.objects;
    let choice = choices.get(&object.name).cloned().unwrap_or_default();
    let adjust = |change| Request::Adjust(Adjustment::Objects(vec![object.name.clone()], change));
    let tip = "How the mesh is read, for every branch. A change loads it again.";
    heading(ui, "The import", tip, |ui| {
        let is_chosen = choice != ObjectChoice::default();
        reset_button(
            ui,
            is_chosen,
            "Reset the object",
            "Leaves this object to the import",
        )
        .sends(bench, adjust(ObjectChange::Reset));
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
