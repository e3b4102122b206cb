//! Natives that write an actor's position, with no collision.

use super::{Call, DONE, GOES_ON, Native, Outcome, divide, function, strict_axis, task};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::math::{Angle, Angles, Matrix, Position, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::script::Fault;
use crate::games::redguard::update::Turn;

pub(super) const TABLE: &[Native] = &[
    task("MoveByAxis", move_by_axis),
    task("sMoveByAxis", move_by_axis_from_origin),
    task("MoveAlongAxis", |turn, call| {
        move_in_own_axes(turn, call, along_axis)
    }),
    task("MoveObjectAxis", |turn, call| {
        move_in_own_axes(turn, call, along_object_axis)
    }),
    task("sMoveAlongAxis", move_along_axis_evenly),
    task("MoveToLocation", move_to_location),
    task("WanderToLocation", wander_to_location),
    task("MoveToMarker", move_to_marker),
    task("Move", |turn, call| {
        turn.actor.position += call.position().map(|part| part * turn.ticks());
        call.timed(call.arguments[3])
    }),
    task("sMove", |turn, call| {
        for (axis, distance) in call.named_axes() {
            *turn.actor.position.axis_mut(axis) +=
                Q8(divide(distance << 8, call.arguments[3])?) >> 8;
        }
        call.timed(call.arguments[3])
    }),
    function("SetPosition", |turn, call| put(turn, call.position())),
    function("SetLocation", |turn, call| {
        let place = location(turn, call.arguments[0]);
        put(turn, place)
    }),
    function("ResetPosition", |turn, call| {
        let (mut place, mut start) = (turn.actor.position, turn.actor.history.start_position);
        for (axis, _) in call.named_axes() {
            *place.axis_mut(axis) = *start.axis_mut(axis);
        }
        put(turn, place)
    }),
];

fn put(turn: &mut Turn, place: Position) -> Outcome {
    turn.actor.teleport(place);
    turn.note_relocation();
    turn.register_move();
    DONE
}

fn arrive(turn: &mut Turn, place: Position) -> Outcome {
    turn.relocate(place);
    turn.register_move();
    DONE
}

/// The step is cut to whole map units before it is scaled, so a slow move is all in the last snap.
fn step_of(turn: &Turn, delta: i32, duration: i32) -> Result<Q8, Fault> {
    Ok((Q8(divide(delta, duration)?) >> 8) * turn.scale())
}

fn reaches(step: Q8, place: Q8, target: Q8) -> bool {
    (step > Q8::ZERO && place >= target) || (step < Q8::ZERO && place <= target)
}

fn on_axis(axis: i32, length: Q8) -> Position {
    let mut offset = Position::default();
    *offset.axis_mut(axis) = length;
    offset
}

fn move_by_axis(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, delta, duration] = call.take();
    if delta == 0 || duration == 0 {
        return DONE;
    }
    let step = step_of(turn, delta, duration)?;
    let place = turn.actor.position.axis_mut(axis);
    if call.scratch[0] == 0 {
        call.scratch[0] = (*place + Q8(delta)).0;
    }
    let target = Q8(call.scratch[0]);
    let goes_on = !reaches(step, *place + step, target) && call.has_time_left(duration);
    *place = if goes_on { *place + step } else { target };
    Ok(goes_on.into())
}

fn move_by_axis_from_origin(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, delta, duration] = call.take();
    let so_far = (Q8(divide(delta << 8, duration)?) * call.elapsed) >> 8;
    if let Some(axis) = strict_axis(axis) {
        let place = turn.actor.position.axis_mut(axis);
        if call.scratch[0] == 0 && call.elapsed == 0 {
            call.scratch[0] = place.0;
        }
        let moved = if call.has_time_left(duration) {
            so_far
        } else {
            Q8(delta)
        };
        *place = Q8(call.scratch[0]) + moved;
    }
    call.timed(duration)
}

/// The step that would reach the end is not taken, so these moves fall short.
fn move_in_own_axes(turn: &mut Turn, call: &mut Call, apply: fn(&mut Turn, i32, Q8)) -> Outcome {
    let [axis, delta, duration] = call.take();
    if delta == 0 || duration == 0 {
        return DONE;
    }
    if call.elapsed == 0 {
        call.scratch[..2].copy_from_slice(&[delta, 0]);
    }
    let step = step_of(turn, delta, duration)?;
    let covered = Q8(call.scratch[1]) + step;
    call.scratch[1] = covered.0;
    if reaches(step, covered, Q8(call.scratch[0])) {
        return DONE;
    }
    apply(turn, axis, step);
    turn.register_move();
    call.timed(duration)
}

fn along_axis(turn: &mut Turn, axis: i32, step: Q8) {
    let actor = &mut turn.actor;
    actor.position +=
        match actor.script.uses_matrix && !actor.attributes.is_set(Attr::IGNORE_OWN_MATRIX) {
            true => actor.matrix.to_world(on_axis(axis, step)),
            false => Matrix::of(actor.angles).to_local(on_axis(axis, step)),
        };
}

fn along_object_axis(turn: &mut Turn, axis: i32, step: Q8) {
    let actor = &mut turn.actor;
    let is_upright = actor.angles == Angles::upright(actor.angles.heading);
    match axis {
        2 if is_upright && !actor.is_attached() => actor.advance(Angle::ZERO, step),
        0..3 => actor.position += actor.matrix.to_world(on_axis(axis, step)),
        _ => {}
    }
}

fn move_along_axis_evenly(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, delta, duration] = call.take();
    let updates = divide(duration << 8, turn.scale())?;
    let step = Q8(divide(delta << 8, updates)?) >> 8;
    let mut angles = turn.actor.angles;
    angles.heading = -angles.heading;
    turn.actor.position += Matrix::of(angles).to_local(on_axis(axis, step));
    call.timed(duration)
}

/// Location 0 is where the actor was created, and the rest are offsets from there.
fn location(turn: &mut Turn, index: i32) -> Position {
    let offsets = &turn.template.definition.locations;
    let offset = usize::try_from(index)
        .ok()
        .and_then(|index| index.checked_sub(1));
    if offset == Some(offsets.len()) {
        turn.event(rules::SCRIPT_LOCATION_OUTSIDE_TABLE, || {
            format!("location {index} is read past the table; taken as home")
        });
    }
    turn.actor.history.start_position
        + offset
            .and_then(|at| offsets.get(at))
            .copied()
            .unwrap_or_default()
}

fn way_to(turn: &Turn, place: Position) -> Position {
    place
        - if turn.actor.is_attached() {
            turn.actor.attachment.position
        } else {
            turn.actor.position
        }
}

fn approach(turn: &mut Turn, way: Position, distance: Q8) -> Outcome {
    turn.actor.position += way.normalized().map(|part| (distance * (part >> 8)) >> 8);
    turn.register_move();
    GOES_ON
}

fn move_to_location(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [index, duration] = call.take();
    let place = location(turn, index);
    if call.elapsed > duration {
        return arrive(turn, place);
    }
    let way = way_to(turn, place);
    let speed = divide(
        way.length().0,
        duration.wrapping_add(1).wrapping_sub(call.elapsed),
    )?;
    approach(turn, way, Q8(speed).scaled(turn.scale()))
}

fn wander_to_location(turn: &mut Turn, call: &mut Call) -> Outcome {
    let place = location(turn, call.arguments[0]);
    let way = way_to(turn, place);
    if call.is_first() {
        call.scratch[0] = divide(way.length().0, call.arguments[1])?;
    }
    let distance = Q8(call.scratch[0]).scaled(turn.scale());
    if way.length() > distance {
        approach(turn, way, distance)
    } else {
        arrive(turn, place)
    }
}

fn move_to_marker(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [number, duration] = call.take();
    let place = turn
        .level
        .marker(number)
        .ok_or("names a marker that there is not")?
        .position
        .q8();
    if !call.has_time_left(duration) {
        return arrive(turn, place);
    }
    let updates = divide(
        duration.wrapping_sub(1).wrapping_sub(call.elapsed) << 8,
        turn.scale(),
    )?;
    if updates != 0 {
        let way = place - turn.actor.position;
        let share = Q8(divide(way.length().0, updates)?) >> 2;
        turn.actor.position += way.normalized().map(|part| (share * (part >> 10)) >> 4);
        turn.register_move();
    }
    GOES_ON
}
