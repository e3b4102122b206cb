//! Natives that wait, play animations and take steps.

use super::{Call, DONE, GOES_ON, Native, Occasion, Outcome, answer, done, function, task};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::animation::{Group, Playback};
use crate::games::redguard::motion::{Spring, Stepped, Stepper};
use crate::games::redguard::script::Channel;
use crate::games::redguard::update::Turn;

pub(super) const TABLE: &[Native] = &[
    task("Wait", |_, call| call.timed(call.arguments[0])),
    task("WaitOnTasks", |turn, _| {
        answer(turn.actor.script.running_tasks().count() > 1)
    }),
    task("WaitNonMulti", |turn, _| {
        answer(
            turn.actor
                .script
                .running_tasks()
                .filter(|task| task.blocking)
                .count()
                > 1,
        )
    }),
    task("SyncWithGroup", sync_with_group),
    function("ResetGroupSync", |turn, _| {
        done(std::mem::take(&mut turn.actor.script.posted))
    }),
    function("KillMyTasks", |turn, _| {
        done(std::mem::take(&mut turn.actor.script.tasks))
    }),
    function("PlayAnimation", |turn, call| {
        turn.play(Group(call.arguments[0] as i16), call.arguments[1] as u8);
        // As a task it returns whatever a register holds, and is seen to keep its slot.
        answer(call.occasion != Occasion::Function)
    }),
    task("PushAnimation", push_animation),
    task("PushControlAnimation", |turn, call| {
        if call.scratch[0] != 0 && is_playing(turn, call.arguments[0]) {
            turn.actor.turn_by(turn.keyed_turn());
        }
        push_animation(turn, call)
    }),
    task("WaitAnimFrame", wait_for_frame),
    task("WaitPlayerAnimFrame", |turn, call| {
        turn.with_actor(turn.player(), |player| wait_for_frame(player, call))
            .unwrap_or(DONE)
    }),
    function("HoldAnimation", |turn, _| {
        set_delay(turn, Playback::ENDLESS_DELAY)
    }),
    function("PauseAnimation", |turn, call| {
        set_delay(turn, call.arguments[0] as u8)
    }),
    function("ReleaseAnimation", |turn, _| {
        if turn.actor.animation.delay == Playback::ENDLESS_DELAY {
            set_delay(turn, 0)
        } else {
            DONE
        }
    }),
    task("MoveForward", |turn, call| {
        step(turn, call, Stepper::MoveForward)
    }),
    task("WalkForward", |turn, call| {
        step(turn, call, Stepper::WalkForward)
    }),
    task("MoveBackward", |turn, call| {
        step(turn, call, Stepper::MoveBackward)
    }),
    task("WalkBackward", |turn, call| {
        step(turn, call, Stepper::WalkBackward)
    }),
    task("MoveLeft", |turn, call| step(turn, call, Stepper::MoveLeft)),
    task("MoveRight", |turn, call| {
        step(turn, call, Stepper::MoveRight)
    }),
    task("BounceObject", |turn, call| {
        let [power, speed, steer] = call.take();
        let spring = Spring {
            power,
            speed,
            steerable: steer != 0,
        };
        // The slot is taken even after a refusal, and its second call must not fly.
        if call.is_first() {
            call.scratch[0] = turn.begin_launch(spring).into();
        }
        answer(call.scratch[0] != 0 && turn.continue_launch(spring))
    }),
];

fn sync_with_group(turn: &mut Turn, call: &mut Call) -> Outcome {
    let number = turn.actor.attributes[Attr::GROUP];
    let Some(channel) = turn
        .state
        .channels
        .iter()
        .find(|channel| channel.number == number)
    else {
        return DONE;
    };
    let posted = call.arguments[0] as u8 | Channel::WAITING;
    let waits = channel.released != posted;
    turn.actor.script.posted = if waits {
        posted
    } else {
        posted & !Channel::WAITING
    };
    answer(waits)
}

/// The group is compared with the whole argument, not with its low half.
fn is_playing(turn: &Turn, group: i32) -> bool {
    i32::from(turn.actor.group().0) == group
}

fn push_animation(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [group, loops] = call.take();
    let has_started = &mut call.scratch[0];
    match (*has_started != 0, is_playing(turn, group)) {
        (true, is_playing) => return answer(is_playing),
        (false, true) => (turn.actor.animation.loops, *has_started) = (loops as u8, 1),
        (false, false) => turn.request(Group(group as i16)),
    }
    GOES_ON
}

fn wait_for_frame(turn: &mut Turn, call: &mut Call) -> Outcome {
    let ([group, frame], playback) = (call.take(), &turn.actor.animation);
    answer(match is_playing(turn, group) {
        _ if !turn.has_animation() => false,
        true => i32::from(playback.real_frame) < frame,
        false => i32::from(playback.pending.0) == group,
    })
}

fn set_delay(turn: &mut Turn, ticks: u8) -> Outcome {
    if turn.has_animation() {
        turn.actor.animation.delay = ticks;
    }
    DONE
}

fn step(turn: &mut Turn, call: &Call, stepper: Stepper) -> Outcome {
    answer(turn.step(stepper) == Stepped::Admitted && call.has_time_left(call.arguments[0]))
}
