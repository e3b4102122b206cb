//! Natives that write an actor's angles. Most leave the matrix to the next presentation.

use super::queries::player;
use super::{Call, DONE, GOES_ON, Native, Outcome, answer, divide, function, strict_axis, task};
use crate::games::redguard::math::{Angle, Angles, Matrix, heading_of};
use crate::games::redguard::script::Fault;
use crate::games::redguard::update::Turn;

pub(super) const TABLE: &[Native] = &[
    task("RotateByAxis", rotate_by),
    task("RotateToAxis", rotate_to),
    task("sRotateByAxis", |turn, call| {
        turn_from_origin(turn, call, turned_by)
    }),
    task("sRotateToAxis", |turn, call| {
        turn_from_origin(turn, call, turned_to)
    }),
    task("Rotate", rotate),
    task("sRotate", rotate),
    task("FacePlayer", face_player),
    task("TurnToAngle", |turn, call| {
        answer(turn.turn_toward(Angle(call.arguments[0])).0)
    }),
    function("SetRotation", |turn, call| {
        assign(turn, Angles::from(call.take().map(Angle)).wrapped())
    }),
    function("ReloadRotation", |turn, _| assign(turn, turn.actor.angles)),
    function("ResetRotation", |turn, call| {
        let (mut angles, mut start) = (turn.actor.angles, turn.actor.history.start_angles);
        for (axis, _) in call.named_axes() {
            *angles.axis_mut(axis) = *start.axis_mut(axis);
        }
        assign(turn, angles)
    }),
];

/// Unlike other assignments, this leaves angles that a script has stored unwrapped as they are.
fn assign(turn: &mut Turn, angles: Angles) -> Outcome {
    let actor = &mut turn.actor;
    (actor.angles, actor.history.previous_angles) = (angles, angles);
    actor.matrix = Matrix::of(angles);
    DONE
}

/// Adds a step in 256ths to the running angle, or snaps if the target is within it.
fn creep(angle: &mut Angle, running: &mut i32, step: i32, gap: Angle, target: Angle) -> Outcome {
    if gap.abs() <= Angle(step >> 8).abs() {
        *angle = target.wrapped();
        return DONE;
    }
    *running = running.wrapping_add(step);
    *angle = Angle(*running >> 8).wrapped();
    GOES_ON
}

fn rotate_by(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, delta, duration] = call.take();
    if delta == 0 || duration == 0 {
        return DONE;
    }
    let (scale, ticks) = (turn.scale(), turn.ticks());
    let (angle, [target, running, ..]) = (turn.actor.angles.axis_mut(axis), &mut call.scratch);
    if *target == 0 && call.elapsed == 0 {
        (*target, *running) = ((*angle + Angle(delta)).wrapped().0 << 8, angle.0 << 8);
    }
    let step = match divide(delta << 8, duration)?.wrapping_mul(scale) >> 8 {
        0 if *target < 0 => ticks.wrapping_neg(),
        0 => ticks,
        step => step,
    };
    let target = Angle(*target >> 8);
    creep(angle, running, step, target.turn_from(*angle), target)
}

fn rotate_to(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, target, duration] = call.take();
    if duration == 0 {
        return DONE;
    }
    let (scale, ticks) = (turn.scale(), turn.ticks());
    let (angle, [whole, running, ..]) = (turn.actor.angles.axis_mut(axis), &mut call.scratch);
    let gap = Angle(target).turn_from(*angle);
    if *whole == 0 && call.elapsed == 0 {
        (*whole, *running) = (gap.0 << 8, angle.0 << 8);
    }
    let step = match divide(*whole, duration)?.wrapping_mul(scale) >> 8 {
        0 if *whole < 0 => (ticks << 8).wrapping_neg(),
        0 => ticks << 8,
        step => step,
    };
    creep(angle, running, step, gap, Angle(target))
}

/// The share of a turn that is due after some of its duration.
fn share(delta: i32, duration: i32, elapsed: i32) -> Result<Angle, Fault> {
    let magnitude = (Angle(divide(delta.wrapping_abs() << 8, duration)?) * elapsed) >> 8;
    Ok(if delta < 0 { -magnitude } else { magnitude })
}

/// Gives the angle on the call's axis the value that `due` makes of the one it started from.
fn turn_from_origin(
    turn: &mut Turn,
    call: &mut Call,
    due: impl FnOnce(Angle, &Call) -> Result<Angle, Fault>,
) -> Outcome {
    let [axis, _, duration] = call.take();
    let mut unused = Angle::ZERO;
    let angle = strict_axis(axis).map_or(&mut unused, |axis| turn.actor.angles.axis_mut(axis));
    if call.elapsed == 0 {
        call.scratch[0] = angle.0;
    }
    *angle = due(Angle(call.scratch[0]), call)?.wrapped();
    call.timed(duration)
}

fn turned_by(origin: Angle, call: &Call) -> Result<Angle, Fault> {
    let [_, delta, duration] = call.take();
    let so_far = share(delta, duration, call.elapsed)?;
    Ok(origin
        + if call.has_time_left(duration) {
            so_far
        } else {
            Angle(delta)
        })
}

fn turned_to(origin: Angle, call: &Call) -> Result<Angle, Fault> {
    let [_, target, duration] = call.take();
    let whole = match (Angle(target) - origin).0 {
        gap @ ..-1024 => gap & 2047,
        // This is not the short way round, but it is the original's.
        gap @ 1025.. => -(gap & 1023),
        gap => gap,
    };
    let so_far = (Angle(divide(whole << 8, duration.wrapping_sub(1))?) * call.elapsed) >> 8;
    Ok(if call.has_time_left(duration) {
        origin + so_far
    } else {
        Angle(target)
    })
}

/// Each call adds the whole share that is due, so the turn speeds up.
fn rotate(turn: &mut Turn, call: &mut Call) -> Outcome {
    let duration = call.arguments[3];
    for (axis, delta) in call.named_axes() {
        *turn.actor.angles.axis_mut(axis) += share(delta, duration, call.elapsed)?;
    }
    call.timed(duration)
}

fn face_player(turn: &mut Turn, call: &mut Call) -> Outcome {
    let duration = call.arguments[0];
    let toward = heading_of(player(turn).position - turn.actor.position);
    let (gap, sign) = match (toward - turn.actor.angles.heading).wrapped().0 {
        gap @ 1025.. => ((-gap - 1024) & 1023, -1),
        gap => (gap, 1),
    };
    let step = ((gap << 8) / call.elapsed.wrapping_sub(duration).wrapping_abs().max(1)) >> 8;
    if step == 0 {
        return DONE;
    }
    turn.actor.turn_by(Angle(step * sign));
    call.timed(duration)
}
