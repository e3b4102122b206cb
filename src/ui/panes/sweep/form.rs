//! The plan, as fields to fill in.

use std::mem::discriminant;

use eframe::egui::{Align, Button, ComboBox, DragValue, Layout, TextEdit, Ui, vec2};

use super::variables;
use crate::engine::{Game, Timing, World};
use crate::registry;
use crate::timeline::sweep::{Goal, Knob, Plan};
use crate::timeline::{SceneRef, Session};
use crate::ui::kit::widgets::{capitalised, coordinates, quoted};
use crate::ui::model::sweeper::{Aim, Gesture};
use crate::ui::model::workbench::{Request, Workbench};

const LABEL_WIDTH: f32 = 48.0;
const USUAL_FPS: u16 = 12;

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let old = bench.sweeper.plan_from_cursor(&bench.session);
    let mut draft = old.clone();
    let (plan, aim) = (&mut draft, &mut { bench.sweeper.aim });
    let moment = &bench.moment;
    let (world, game) = (moment.world(), bench.session.game());
    ui.spacing_mut().item_spacing.y = 6.0;
    if !plan.about.is_empty() {
        ui.weak(quoted(&plan.about));
    }
    row(ui, "Goal", |ui| goal(ui, &mut plan.goal, aim, world));
    row(ui, "Score", |ui| {
        let mut text = plan.score.take().unwrap_or_default();
        text_field(
            ui,
            &mut text,
            "Score expression",
            "An expression (optional)",
        );
        plan.score = Some(text).filter(|text| !text.trim().is_empty());
    });
    row(ui, "Run", |ui| length(ui, plan, game));
    row(ui, "Hold", |ui| held(ui, plan, game));
    row(ui, "Vary", |ui| variables::adder(ui, plan, world));
    variables::list(ui, &mut plan.vary);
    // Last, since dragging an area starts the sweep.
    row(ui, "Where", |ui| area(ui, plan, aim));
    if !plan.setup.is_empty() {
        let edits: Vec<_> = plan.setup.iter().map(ToString::to_string).collect();
        row(ui, "First", |ui| drop(ui.monospace(edits.join("; "))));
    }
    ui.separator();
    let tip = "For “stridescope sweep”, which uses every core and writes CSV and PNG";
    if ui
        .button("Copy as a sweep file")
        .on_hover_text(tip)
        .clicked()
    {
        let (text, advice) = as_file(plan, &bench.session);
        ui.ctx().copy_text(text);
        bench.send(Request::Inform(advice.into()));
    }
    if (&*plan, *aim) != (&old, bench.sweeper.aim) {
        bench.send(Gesture::SetUp(Box::new(draft), *aim));
    }
}

fn as_file(plan: &Plan, session: &Session) -> (String, &'static str) {
    let file = session.file().and_then(|it| std::path::absolute(it).ok());
    let mut plan = plan.clone();
    if let Some(file) = file {
        plan.start = file.display().to_string();
    } else if let SceneRef::File(scene) | SceneRef::Mesh(scene, _) | SceneRef::Install(scene) =
        &session.recording().scene
    {
        plan.start = scene.display().to_string();
    } else if registry::built_in(session.name()).is_some() {
        plan.start = session.name().to_owned();
    }
    // A mesh's scale and up axis are only in a recording.
    let is_bare_mesh = session.file().is_none()
        && matches!(session.recording().scene, SceneRef::Mesh(_, it) if it != Default::default());
    let advice = match session.is_modified() || is_bare_mesh {
        true => "Copied. Save the recording too, and give its file as the sweep's `start`.",
        false => "Copied.",
    };
    (plan.to_ron(), advice)
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.weak(label);
        });
        ui.vertical(|ui| ui.horizontal_wrapped(contents));
    });
}

fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) {
    let field = TextEdit::singleline(text).hint_text(hint.to_owned());
    let width = ui.available_size_before_wrap().x - 12.0;
    ui.add(field.desired_width(width.max(120.0)))
        .accessible_name(name);
}

fn aim_button(ui: &mut Ui, aim: &mut Option<Aim>, own: Aim, label: &str) {
    let is_aiming = *aim == Some(own);
    let button = Button::new(label).selected(is_aiming);
    if ui.add(button).clicked() {
        *aim = (!is_aiming).then_some(own);
    }
}

fn area(ui: &mut Ui, plan: &mut Plan, aim: &mut Option<Aim>) {
    aim_button(ui, aim, Aim::Area, "Drag an area");
    let Some(area) = &mut plan.area else {
        ui.weak("or start where the player is");
        return;
    };
    let step = DragValue::new(&mut area.step).range(0.01..=1e5).speed(0.2);
    ui.add(step.prefix("every "))
        .accessible_name("Distance between places");
    let places = ((area.to - area.from).abs() / area.step).floor() + 1.0;
    ui.label(format!("{} × {} places", places.x, places.y));
    if ui
        .small_button("×")
        .accessible_name("Remove the area")
        .clicked()
    {
        plan.area = None;
    }
}

fn goal(ui: &mut Ui, goal: &mut Option<Goal>, aim: &mut Option<Aim>, world: &dyn World) {
    let at = world.player().and_then(|id| world.actor_position(id));
    let spot = Goal::Spot {
        at: at.unwrap_or_default(),
        radius: 1.0,
    };
    let entry = |label: &str, goal: Goal| (capitalised(label), Some(goal));
    let mut choices = vec![
        entry("got into or through a solid", Goal::ThroughWall),
        entry("left the world", Goal::LeftWorld),
        entry("reached a spot", spot),
    ];
    let own = world.goals().iter();
    choices.extend(own.map(|it| entry(it.description, Goal::Game(it.name.into()))));
    choices.extend([
        entry("an event says", Goal::Event(String::new())),
        entry("a hazard", Goal::Hazard),
        entry("a stage runs", Goal::Stage(String::new())),
        entry("a field changes", Goal::Change(String::new())),
        entry("becomes true", Goal::When(String::new())),
        entry("ever true", Goal::Ever(String::new())),
        entry("true at the end", Goal::AtEnd(String::new())),
        ("None, only a score".to_owned(), None),
    ]);
    let current = choices
        .iter()
        .position(|(_, choice)| match (choice, &*goal) {
            (Some(Goal::Game(one)), Some(Goal::Game(other))) => one.eq_ignore_ascii_case(other),
            (one, other) => one.as_ref().map(discriminant) == other.as_ref().map(discriminant),
        });
    let shown = current.map_or(String::new(), |index| choices[index].0.clone());
    let list = ComboBox::from_id_salt("goal")
        .selected_text(shown)
        .height(400.0);
    let list = list.show_ui(ui, |ui| {
        for (index, (label, choice)) in choices.into_iter().enumerate() {
            let is_current = current == Some(index);
            if ui.selectable_label(is_current, label).clicked() && !is_current {
                *aim = matches!(choice, Some(Goal::Spot { .. })).then_some(Aim::Spot);
                *goal = choice;
            }
        }
    });
    list.response.accessible_name("Kind of goal");
    match goal {
        Some(Goal::Spot { at, radius }) => {
            aim_button(ui, aim, Aim::Spot, "Pick");
            let radius = DragValue::new(radius).range(0.0..=1e5).max_decimals(1);
            ui.add(radius.prefix("within ")).accessible_name("Radius");
            ui.weak(format!("of {}", coordinates(at.round())));
        }
        Some(Goal::Event(words)) => {
            text_field(ui, words, "Event words", "Its id or kind, or some words")
        }
        Some(Goal::Stage(name)) => text_field(ui, name, "Stage name", "Its name"),
        Some(Goal::Change(path)) => text_field(ui, path, "Field that changes", "A path"),
        Some(Goal::When(text) | Goal::Ever(text) | Goal::AtEnd(text)) => {
            text_field(ui, text, "Condition", "A condition");
        }
        _ => {}
    }
}

fn length(ui: &mut Ui, plan: &mut Plan, game: &Game) {
    let updates = DragValue::new(&mut plan.updates).range(1..=100_000);
    ui.add(updates).accessible_name("Updates in a run");
    ui.label(format!("updates from frame {}", plan.frame));
    if !game.has_clock || plan.vary.iter().any(|it| it.what == Knob::FrameRate) {
        return;
    }
    let mut is_set = plan.fps.is_some();
    let tip = "In place of the recording's timing, with the game's clock already used to it";
    ui.checkbox(&mut is_set, "Frame rate").on_hover_text(tip);
    plan.fps = is_set.then_some(plan.fps.unwrap_or(USUAL_FPS));
    if let Some(fps) = &mut plan.fps {
        let fps = DragValue::new(fps).range(Timing::FRAME_RATES).speed(0.2);
        ui.add(fps.suffix(" fps"))
            .accessible_name("Frame rate of the runs");
    }
}

fn held(ui: &mut Ui, plan: &mut Plan, game: &Game) {
    let names = plan.hold.split([' ', ',', '+']);
    let keys = names.filter_map(|name| game.key(name).ok());
    let held = game.key_names(keys.fold(Default::default(), |all, key| all | key));
    for key in game.keys {
        let was_held = held.contains(&key.name);
        let button = Button::new(key.name).selected(was_held);
        if ui
            .add(button)
            .accessible_name(format!("Hold {}", key.name))
            .clicked()
        {
            let others = held.iter().copied().filter(|name| *name != key.name);
            let now: Vec<_> = others.chain((!was_held).then_some(key.name)).collect();
            plan.hold = now.join(" ");
        }
    }
    for axis in game.axes {
        let mut value = plan.axes.get(axis.name).copied().unwrap_or(0);
        let field = DragValue::new(&mut value).range(-axis.limit..=axis.limit);
        let field = ui.add(field.prefix(format!("{} ", axis.name)));
        if field
            .accessible_name(format!("Hold {}", axis.name))
            .changed()
        {
            plan.axes.insert(axis.name.into(), value);
            plan.axes.retain(|_, value| *value != 0);
        }
    }
    let tip = "Also uses the keys and axes that are recorded after the frame";
    ui.checkbox(&mut plan.replay, "As recorded")
        .on_hover_text(tip);
}
