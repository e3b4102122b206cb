//! The one message at the foot of the picture: a hint, an introduction, an answer or a death.

use eframe::egui::{Align2, Button, Rect, RichText, Ui, Vec2};

use super::{CARD_WIDTH, answer, float, title};
use crate::engine::Control;
use crate::timeline::Mode;
use crate::timeline::built_in_path;
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{key_cap, quoted};
use crate::ui::model::controls::key_cap as cap_of;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::{Sends, action_button};

/// An answer is wide, so that it can be low.
const ANSWER_WIDTH: f32 = 720.0;

/// Shows the most pressing of the messages about the play as a whole. `dismissed` is whether the
/// user has closed the introduction to this scene or recording. Returns where it is.
pub fn message(
    ui: &mut Ui,
    rect: Rect,
    bench: &Workbench,
    measuring: bool,
    dismissed: &mut bool,
) -> Rect {
    let is_fresh = bench.session.last_frame() == 0 && bench.focus.selected.is_none();
    // An introduction would hide the floor that a search is about.
    *dismissed |=
        bench.sweeper.aim.is_some() || bench.sweeper.map.is_some() || bench.explorer.overviews > 0;
    let about = bench.session.recording().about.clone();
    let (ctx, is_replay) = (ui.ctx().clone(), bench.session.mode() == Mode::Replay);
    let mut sized_card = |name, width, contents: &mut dyn FnMut(&mut Ui)| {
        // The hint stands aside for the level that has just been opened.
        let align = if name == "hint" {
            Align2::LEFT_BOTTOM
        } else {
            Align2::CENTER_BOTTOM
        };
        float(ui, name, rect, align, width, contents)
    };
    let mut card = |name, contents: &mut dyn FnMut(&mut Ui)| sized_card(name, CARD_WIDTH, contents);
    let mut remark = |text: &str| card("remark", &mut |ui| drop(ui.label(text)));
    let gist = bench
        .gist
        .text
        .as_ref()
        .filter(|_| !bench.playback.is_playing() && bench.sweeper.aim.is_none());

    if let Some(asking) = &bench.asking {
        card("search", &mut |ui| answer::search(ui, bench, asking))
    } else if measuring {
        remark("Click two points to measure between them. Esc stops.")
    } else if bench.controls.is_urging() && is_replay {
        let key = Action::TakeOver.mention(&ctx);
        remark(&format!(
            "Replay ignores your keys. {key} takes over from here."
        ))
    } else if bench.controls.is_unheard()
        && !bench.playback.is_playing()
        && bench.moment.world().ending().is_none()
    {
        let [play, step] = [Action::PlayPause, Action::StepForward].map(|a| a.mention(&ctx));
        remark(&format!(
            "Paused. Press {play} to play, or {step} for one update."
        ))
    } else if let Some(shown) = bench.focus.shown_answer() {
        sized_card("answer", ANSWER_WIDTH, &mut |ui| {
            answer::answer(ui, bench, shown, rect.height())
        })
    } else if let Some(tryout) = &bench.tryout {
        sized_card("tryout", ANSWER_WIDTH, &mut |ui| {
            answer::tryout(ui, bench, tryout)
        })
    } else if let Some(cause) = bench.moment.world().ending() {
        card("ending", &mut |ui| ending(ui, bench, &cause))
    } else if let Some(text) = gist {
        caption(ui, rect, text)
    } else if is_fresh && !*dismissed {
        card("hint", &mut |ui| hint(ui, bench, dismissed))
    } else if !about.is_empty() && !*dismissed && bench.focus.selected.is_none() {
        card("about", &mut |ui| {
            *dismissed = title(ui, bench.session.name());
            ui.label(quoted(&about));
            if !bench.playback.is_playing() && bench.can(Action::LastFrame) {
                action_button(ui, bench, Action::PlayPause, Button::new("Play it"));
            }
        })
    } else {
        Rect::NOTHING
    }
}

/// What happened, in a sentence or two.
pub fn caption(ui: &mut Ui, rect: Rect, text: &str) -> Rect {
    // The corners are left to the scale.
    let width = ANSWER_WIDTH.min(rect.width() * 0.78).max(CARD_WIDTH);
    float(ui, "caption", rect, Align2::CENTER_BOTTOM, width, |ui| {
        ui.label(
            RichText::new(quoted(text))
                .size(14.5)
                .color(palette(ui).strong),
        );
    })
}

fn ending(ui: &mut Ui, bench: &Workbench, cause: &str) {
    ui.label(RichText::new(cause).heading().color(palette(ui).record));
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        for action in [Action::BackToSafeGround, Action::Restart] {
            action_button(ui, bench, action, Button::new(action.label()));
        }
    });
}

fn hint(ui: &mut Ui, bench: &Workbench, dismissed: &mut bool) {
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
    let example = bench.extras().example;
    let named = example.and_then(|path| Some((path, path.split_once('/')?)));
    let Some((path, (_, name))) = named.filter(|(_, (scene, _))| *scene == bench.session.name())
    else {
        return;
    };
    ui.add_space(2.0);
    let colors = palette(ui);
    let offer = format!("Or see one explained: {}", name.replace(['_', '-'], " "));
    let offer = Button::new(RichText::new(offer).color(colors.strong));
    let offer = offer.fill(colors.tint(colors.accent, 0.35));
    ui.add(offer.min_size(Vec2::new(ui.available_width(), 26.0)))
        .sends(bench, Request::Demonstrate(built_in_path(path)));
}
