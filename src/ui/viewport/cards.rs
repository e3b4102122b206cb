//! The controls and messages that float over the picture.

use eframe::egui::{
    Align, Align2, Button, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2,
};
use glam::Vec3;

use super::camera::{Camera, Viewpoint};
use super::scene::Scene;
use crate::engine::{Candidate, Control, Probe, Verdict};
use crate::registry::BUILT_IN;
use crate::timeline::Mode;
use crate::ui::action::Action;
use crate::ui::controls::key_cap as cap_of;
use crate::ui::focus::Subject;
use crate::ui::question;
use crate::ui::theme::{class_name, palette};
use crate::ui::update::{candidate_details, probe_details, probe_rows};
use crate::ui::widgets::{
    Icon, action_button, capitalised, card, coordinates, icon_button, key_cap,
};
use crate::ui::workbench::{Request, Workbench};

const MARGIN: f32 = 8.0;
const CARD_WIDTH: f32 = 420.0;

/// Shows a card at an edge of the picture. It is placed by the size it had in the pass before.
fn float(ui: &mut Ui, name: &str, within: Rect, align: Align2, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (Id::unique(("card", name)), within.shrink(MARGIN));
    let known = ui.data(|data| data.get_temp::<Vec2>(id));
    let corner = align
        .align_size_within_rect(known.unwrap_or_default(), room)
        .min
        .max(room.min);
    let space = Rect::from_min_size(
        corner,
        Vec2::new(room.width().clamp(40.0, CARD_WIDTH), room.height()),
    );
    let builder = UiBuilder::new()
        .scope_id(id)
        .max_rect(space)
        .sense(Sense::CLICK | Sense::DRAG);
    let mut inner = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    if known.is_none() {
        inner.set_opacity(0.0);
    }
    let size = card(ui).show(&mut inner, contents).response.rect.size();
    if known.is_none_or(|known| (known - size).length() > 1.5) {
        ui.data_mut(|data| data.insert_temp(id, size));
        ui.request_repaint();
    }
}

pub fn toolbar(ui: &mut Ui, rect: Rect, bench: &mut Workbench, camera: &Camera, measuring: bool) {
    let room = rect
        .shrink(MARGIN)
        .with_max_x((rect.right() - 90.0).max(rect.left() + 80.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
    card(&ui).inner_margin(3).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        ui.horizontal_wrapped(|ui| {
            let views = [
                (Viewpoint::Game, "Game"),
                (Viewpoint::Close, "Close"),
                (Viewpoint::Top, "Top"),
                (Viewpoint::Side, "Side"),
                (Viewpoint::Isometric, "Iso"),
            ];
            let views =
                views.map(|(view, name)| (Action::Look(view), name, camera.viewpoint == view));
            let switches = [
                (Action::Follow, "Follow", camera.follows),
                (Action::Measure, "Measure", measuring),
            ];
            for (action, name, on) in views.into_iter().chain(switches) {
                if action == Action::Follow {
                    ui.add_space(8.0);
                }
                action_button(
                    ui,
                    bench,
                    action,
                    Button::selectable(on, RichText::new(name).size(12.5)),
                );
            }
            ui.add_space(8.0);
            question::menu(ui, bench);
        });
    });
}

/// Shows the most pressing of the messages about the play as a whole. `dismissed` is whether the
/// user has closed the introduction to this scene or recording.
pub fn message(
    ui: &mut Ui,
    rect: Rect,
    bench: &mut Workbench,
    measuring: bool,
    dismissed: &mut bool,
) {
    let is_fresh = bench.session.last_frame() == 0 && bench.focus.selected().is_none();
    // An introduction would hide the floor that a sweep is about.
    *dismissed |= bench.sweeper.aim.is_some() || bench.sweeper.map.is_some();
    let about = bench.session.recording().about.clone();
    let (ctx, is_replay) = (ui.ctx().clone(), bench.session.mode() == Mode::Replay);
    let mut remark = |text: &str| {
        float(ui, "remark", rect, Align2::CENTER_BOTTOM, |ui| {
            drop(ui.label(text))
        })
    };
    if measuring {
        remark("Click two points to measure between them. Esc stops.");
    } else if bench.controls.is_urging() && is_replay {
        let key = Action::TakeOver.mention(&ctx);
        remark(&format!(
            "Replay ignores your keys. {key} takes over from here."
        ));
    } else if bench.controls.is_unheard()
        && !bench.playback.is_playing()
        && bench.moment.world().ending().is_none()
    {
        let [play, step] = [Action::PlayPause, Action::StepForward].map(|a| a.mention(&ctx));
        remark(&format!(
            "Paused. Press {play} to play, or {step} for one update."
        ));
    } else if bench
        .focus
        .answer
        .as_ref()
        .is_some_and(|answer| answer.is_shown)
    {
        float(ui, "answer", rect, Align2::CENTER_BOTTOM, |ui| {
            answer(ui, bench)
        });
    } else if let Some(cause) = bench.moment.world().ending() {
        float(ui, "ending", rect, Align2::CENTER_BOTTOM, |ui| {
            ending(ui, bench, &cause)
        });
    } else if is_fresh && !*dismissed {
        float(ui, "hint", rect, Align2::CENTER_BOTTOM, |ui| {
            hint(ui, bench, dismissed)
        });
    } else if !about.is_empty() && !*dismissed && bench.focus.selected().is_none() {
        float(ui, "about", rect, Align2::CENTER_BOTTOM, |ui| {
            *dismissed = title(ui, bench.session.name());
            ui.label(about);
            if !bench.playback.is_playing() && bench.can(Action::LastFrame) {
                action_button(ui, bench, Action::PlayPause, Button::new("Play it"));
            }
        });
    }
}

/// A card's first line. Says whether its close button was clicked.
fn title(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(text).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            icon_button(ui, Icon::Close, "Close the card").clicked()
        })
    });
    row.inner.inner
}

fn answer(ui: &mut Ui, bench: &mut Workbench) {
    let Some(answer) = &bench.focus.answer else {
        return;
    };
    let (moment, finding) = (bench.moment.clone(), answer.finding.clone());
    let closed = title(
        ui,
        &format!("{}  ·  frame {}", answer.question, answer.frame),
    );
    ui.label(
        RichText::new(capitalised(&finding.text))
            .size(15.0)
            .color(palette(ui).changed),
    );
    if let Some(remedy) = &finding.remedy {
        ui.strong(remedy);
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for &id in &finding.probes {
        match moment.probe(id) {
            Some(probe) if probe.summary != finding.text => {
                probe_rows(ui, &mut bench.focus, id, probe, false);
            }
            Some(Probe {
                margin: Some(margin),
                ..
            }) => drop(ui.weak(capitalised(&margin.to_string()))),
            _ => {}
        }
    }
    if closed {
        bench.focus.deselect();
    }
}

fn ending(ui: &mut Ui, bench: &mut Workbench, cause: &str) {
    ui.label(RichText::new(cause).heading().color(palette(ui).record));
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        for action in [Action::BackToSafeGround, Action::Restart] {
            action_button(ui, bench, action, Button::new(action.label()));
        }
    });
}

fn hint(ui: &mut Ui, bench: &mut Workbench, dismissed: &mut bool) {
    let ctx = &ui.ctx().clone();
    let play = Action::PlayPause.mention(ctx);
    *dismissed = title(ui, &format!("Press {play} to play"));
    let game = bench.session.game();
    let keys = |ui: &mut Ui, caps: &[String], effect: &str| {
        if caps.iter().any(String::is_empty) {
            return;
        }
        caps.iter().for_each(|cap| key_cap(ui, cap));
        ui.label(effect);
        ui.add_space(8.0);
    };
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal_wrapped(|ui| {
        let moves = [Control::Up, Control::Left, Control::Down, Control::Right];
        keys(ui, &moves.map(|control| cap_of(ctx, control)), "move");
        let others = game
            .keys
            .iter()
            .filter(|key| matches!(key.control, Control::Jump | Control::Walk));
        others.for_each(|key| keys(ui, &[cap_of(ctx, key.control)], key.name));
    });
    ui.horizontal_wrapped(|ui| {
        let cap = |action: Action| action.shortcut_text(ctx);
        keys(ui, &[cap(Action::PlayPause)], "pause");
        keys(
            ui,
            &[Action::StepBack, Action::StepForward].map(cap),
            "step back and on",
        );
        keys(ui, &[cap(Action::Shortcuts)], "all keys");
    });
    ui.weak("When something surprises you, click Why? above.");
    // A near miss shows best what the tool is for.
    let examples = BUILT_IN
        .iter()
        .filter_map(|example| Some((example.name, example.name.split_once('/')?)));
    let examples = examples.filter(|(_, (scene, _))| *scene == bench.session.name());
    let rank = |path: &str| (!path.contains("missed"), !path.contains("miss"));
    let Some((path, (_, name))) = examples.min_by_key(|(path, _)| rank(path)) else {
        return;
    };
    ui.add_space(2.0);
    let colors = palette(ui);
    let offer = format!("Or see one explained: {}", name.replace(['_', '-'], " "));
    let offer = Button::new(RichText::new(offer).color(colors.strong));
    let offer = offer.fill(colors.tint(colors.accent, 0.35));
    if ui
        .add(offer.min_size(Vec2::new(ui.available_width(), 26.0)))
        .clicked()
    {
        bench.requests.push(Request::Demonstrate(path.into()));
    }
}

/// Says what the selected face or probe is. An actor has the inspector for that.
pub fn selection(ui: &mut Ui, scene: &Scene, point: Option<Vec3>) {
    // An answer's card already says what it has selected.
    let focus = &scene.bench.focus;
    let selected = focus.selected().filter(|subject| !focus.is_cited(*subject));
    if let Some(subject) = selected.filter(|subject| !matches!(subject, Subject::Actor(_))) {
        let below_toolbar = scene.lens.rect.with_min_y(scene.lens.rect.top() + 34.0);
        float(ui, "selection", below_toolbar, Align2::LEFT_TOP, |ui| {
            ui.set_max_width(ui.available_width().min(300.0));
            describe(ui, scene, subject, point);
        });
    }
}

fn describe(ui: &mut Ui, scene: &Scene, subject: Subject, point: Option<Vec3>) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    if let Some(probe) = subject.probe().and_then(|id| scene.bench.moment.probe(id)) {
        ui.horizontal_top(|ui| probe_details(ui, probe));
        if let Subject::Candidate(_, index) = subject
            && let Some(candidate) = probe.candidates.get(index)
        {
            ui.horizontal_top(|ui| candidate_details(ui, candidate));
        }
    }
    let Subject::Face(id) = subject else { return };
    let Some((face, owner)) = scene.face(id) else {
        return;
    };
    ui.strong(format!("{owner}, face {}", id.index));
    let tilt = face
        .normal
        .dot(scene.lens.vertical)
        .clamp(-1.0, 1.0)
        .acos()
        .to_degrees();
    let kind = [class_name(face.class), face.surface]
        .into_iter()
        .filter(|word| !word.is_empty());
    ui.label(format!(
        "{}, {tilt:.1}° from level",
        kind.collect::<Vec<_>>().join(", ")
    ));
    let places = [("normal", Some(face.normal)), ("point ", point)];
    for (name, vector) in places
        .into_iter()
        .filter_map(|(name, vector)| Some((name, vector?)))
    {
        ui.add(Label::new(
            RichText::new(format!("{name} {}", coordinates(vector)))
                .monospace()
                .weak(),
        ));
    }
    let mut tests = scene
        .probes()
        .flat_map(|(_, probe)| {
            probe
                .candidates
                .iter()
                .map(move |candidate| (probe, candidate))
        })
        .collect::<Vec<_>>();
    tests.retain(|(_, candidate)| candidate.target.map(Subject::from) == Some(subject));
    tests.sort_by_key(|(_, candidate)| candidate.verdict == Verdict::Miss);
    for (probe, candidate) in tests.into_iter().take(3) {
        let named = Candidate {
            label: probe.name.into(),
            ..candidate.clone()
        };
        ui.horizontal_top(|ui| candidate_details(ui, &named));
    }
}
