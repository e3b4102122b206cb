//! The rows for what a sweep varies, and the menu that adds one.

use eframe::egui::{DragValue, TextEdit, Ui};

use crate::engine::field::{Format, Path};
use crate::engine::{Edit, World};
use crate::timeline::sweep::{Knob, Plan, Variable};
use crate::ui::kit::widgets::capitalised;

pub fn adder(ui: &mut Ui, plan: &mut Plan, world: &dyn World) {
    let last_update = (plan.updates.saturating_sub(1)).min(11) as f64;
    ui.menu_button("Add a variable", |ui| {
        for (label, variable) in offers(world, last_update) {
            if ui.button(label).clicked() {
                plan.vary.push(variable);
            }
        }
    });
}

fn over(what: Knob, [from, to, step]: [f64; 3]) -> Variable {
    Variable {
        what,
        from,
        to,
        step,
    }
}

fn offers(world: &dyn World, last_update: f64) -> Vec<(String, Variable)> {
    let (game, mut offers) = (world.game(), Vec::new());
    offers.extend(heading(world).map(|variable| ("Heading".to_owned(), variable)));
    if game.has_clock {
        offers.push(("Frame rate".into(), over(Knob::FrameRate, [6.0, 30.0, 6.0])));
    }
    offers.push((
        "Any field".into(),
        over(Knob::Field("player.".into()), [0.0, 10.0, 1.0]),
    ));
    for axis in game.axes {
        let (what, limit) = (Knob::Axis(axis.name.into()), f64::from(axis.limit));
        let range = [-limit, limit, (limit / 4.0).ceil()];
        offers.push((capitalised(axis.name), over(what, range)));
    }
    for key in game.keys {
        let what = Knob::Press {
            key: key.name.into(),
            updates: 2,
        };
        let label = format!("When {} is pressed", key.name);
        offers.push((label, over(what, [0.0, last_update, 1.0])));
    }
    offers
}

/// A whole turn of the field that changes when the player is turned round, if that is an angle.
fn heading(world: &dyn World) -> Option<Variable> {
    const DIRECTIONS: f64 = 16.0;
    let player = world.actor_view(world.player()?)?;
    let edits = world.placement(player.id, player.position, -player.facing);
    let Some(Edit::Set(text, _)) = edits.ok()?.pop() else {
        return None;
    };
    let path = Path::parse(&text, world).ok()?;
    let scalar = path.scalar(world).ok()?;
    let Format::Angle(turn) = scalar.format else {
        return None;
    };
    let (turn, what) = (f64::from(turn), Knob::Field(path.text(world)));
    let from = if turn - 1.0 > scalar.max as f64 {
        -turn / 2.0
    } else {
        0.0
    };
    Some(over(
        what,
        [from, from + turn - turn / DIRECTIONS, turn / DIRECTIONS],
    ))
}

pub fn list(ui: &mut Ui, variables: &mut Vec<Variable>) {
    let mut removed = None;
    for (index, variable) in variables.iter_mut().enumerate() {
        let name = |part: &str| format!("{part} of variable {}", index + 1);
        ui.horizontal_wrapped(|ui| {
            if ui
                .small_button("×")
                .accessible_name(name("Removal"))
                .clicked()
            {
                removed = Some(index);
            }
            match &mut variable.what {
                Knob::Field(path) => {
                    let field = TextEdit::singleline(path).desired_width(140.0);
                    ui.add(field).accessible_name(name("Field"));
                }
                Knob::FrameRate => drop(ui.label("frame rate")),
                Knob::Axis(axis) => drop(ui.label(axis.as_str())),
                Knob::Press { key, updates } => {
                    ui.label(key.as_str());
                    let length = DragValue::new(updates).range(1..=100_000).speed(0.1);
                    let length = ui
                        .add(length.prefix("held "))
                        .accessible_name(name("Length"));
                    length.on_hover_text("For how many updates");
                    ui.label("after update");
                }
            }
            let speed = variable.step.max(1.0) / 8.0;
            for (word, part, value) in [
                ("from ", "Start", &mut variable.from),
                ("to ", "End", &mut variable.to),
                ("by ", "Step", &mut variable.step),
            ] {
                let field = DragValue::new(&mut *value).speed(speed).prefix(word);
                let field = field.custom_formatter(|number, _| number.to_string());
                // Nearly every field is whole, and a fraction can still be typed.
                if ui.add(field).accessible_name(name(part)).dragged() {
                    *value = value.round();
                }
            }
        });
    }
    if let Some(index) = removed {
        variables.remove(index);
    }
}
