//! How records are named and drawn.

use glam::{IVec3, Vec3};

use super::bytes::{Behaviour, Class, State};
use super::geometry::Bounds;
use super::record::Record;
use super::room::{KNIGHT, Room};
use crate::engine::field::Path;
use crate::engine::{ActorId, ActorView, Edit, Face, FaceClass, FaceId, Role};

/// A side of the room: one of the records before the knight.
struct Side {
    name: &'static str,
    axis: usize,
    /// Whether the room lies toward higher coordinates from it.
    is_low: bool,
    class: FaceClass,
}

const SIDES: [Side; KNIGHT.0 as usize] = [
    side("floor", 1, true, FaceClass::Ground),
    side("ceiling", 1, false, FaceClass::Underside),
    side("+x wall", 0, false, FaceClass::Wall),
    side("-x wall", 0, true, FaceClass::Wall),
    side("-z wall", 2, true, FaceClass::Wall),
    side("+z wall", 2, false, FaceClass::Wall),
];

const fn side(name: &'static str, axis: usize, is_low: bool, class: FaceClass) -> Side {
    Side {
        name,
        axis,
        is_low,
        class,
    }
}

/// The scene's name for a record, or failing that what it seems to be.
pub(super) fn name(room: &Room, id: ActorId) -> String {
    let given = room.names.get(id.index()).filter(|name| !name.is_empty());
    let name = match (given, SIDES.get(id.index()), room.actors.get(id)) {
        (Some(name), ..) => name,
        (_, Some(side), _) => side.name,
        _ if id == KNIGHT => "knight",
        (.., record) => record.map_or("nothing", likeness),
    };
    name.to_owned()
}

fn likeness(record: &Record) -> &'static str {
    match (record.kind.class(), record.state.behaviour()) {
        (Class::DOOR, _) => "door",
        (Class::STEP_X | Class::STEP_Z, _) => "step",
        (Class::PIT, _) => "pit",
        _ if record.is_still() => "block",
        (_, Behaviour::BALL) => "ball",
        (_, Behaviour::GUARD_X | Behaviour::GUARD_Z) => "guard",
        (_, Behaviour::TROLL) => "troll",
        (_, Behaviour::WRAITH) => "wraith",
        (_, Behaviour::GHOST) => "ghost",
        (_, Behaviour::STRIKER | Behaviour::RISER | Behaviour::SLEEPER) => "creature",
        _ => "thing",
    }
}

pub(super) fn actor(room: &Room, id: ActorId) -> Option<ActorView> {
    let record = room.actors.get(id)?;
    let (bounds, inside) = (record.bounds(), interior(room));
    // Sides and steps reach far outside the room, where they would only hide it. Probes show
    // their whole boxes.
    let (mut parts, mut faces) = (Vec::new(), Vec::new());
    let mut shown = bounds;
    match SIDES.get(id.index()) {
        _ if record.is_hidden() => {}
        Some(side) => faces.push(inner_face(id, side, bounds, inside)),
        None => {
            let role = match (record.is_door(), record.is_still()) {
                (true, _) => Role::Bounds,
                (_, true) => Role::Fixture,
                _ => Role::Body,
            };
            if role == Role::Fixture && bounds.overlap(inside).meets() {
                shown = bounds.intersection(inside);
            }
            parts.push(role.of(shown.shape()));
        }
    }
    let skipped = match id < KNIGHT {
        true => Some("a side of the room"),
        false => record.reason_to_skip(),
    };
    let place = format!("{}, {}, {}", record.x, record.top, record.z);
    Some(ActorView {
        id,
        name: name(room, id),
        columns: vec![("state", activity(record)), ("x, top, z", place)],
        skipped: skipped.map(str::to_owned),
        position: (shown.min + shown.max).as_vec3() / 2.0,
        facing: facing(record),
        parts,
        faces,
    })
}

/// The edits that move a record's picture to a place, and turn it toward a direction.
pub(super) fn placement(room: &Room, id: ActorId, to: Vec3, toward: Vec3) -> Option<Vec<Edit>> {
    let (record, view) = (room.actors.get(id)?, actor(room, id)?);
    // Everything in the game moves in twos, and an odd coordinate would never line up again.
    let shift = ((to - view.position) / 2.0).round() * 2.0;
    let moved = |old: u8, by: f32| (f32::from(old) + by) as u8;
    let mut state = record.state;
    if view.facing != Vec3::ZERO {
        state.set(State::FACES_LEFT, toward.z > toward.x);
        state.set(State::FACES_VIEWER, toward.z < -toward.x);
    }
    let fields = [
        ("x", record.x, moved(record.x, shift.x)),
        ("top", record.top, moved(record.top, shift.y)),
        ("z", record.z, moved(record.z, shift.z)),
        ("state", record.state.bits(), state.bits()),
    ];
    Some(Edit::changes(&Path::actor(room, id).text(room), fields))
}

pub(super) fn activity(record: &Record) -> String {
    if record.reason_to_skip().is_some() {
        return String::new();
    }
    let mut text = record.state.behaviour().to_string();
    for (flag, word) in [(State::IN_AIR, ", in the air"), (State::RIDING, ", riding")] {
        if record.state.contains(flag) {
            text += word;
        }
    }
    text
}

pub(super) fn facing(record: &Record) -> Vec3 {
    let has_front = matches!(
        record.state.behaviour(),
        Behaviour::WALKING | Behaviour::JUMPING | Behaviour::TROLL | Behaviour::WRAITH
    );
    let has = |flag| record.state.contains(flag);
    match (has(State::FACES_LEFT), has(State::FACES_VIEWER)) {
        _ if !has_front || record.is_door() => Vec3::ZERO,
        (false, false) => Vec3::X,
        (true, false) => Vec3::Z,
        (false, true) => Vec3::NEG_Z,
        (true, true) => Vec3::NEG_X,
    }
}

/// The space between the sides, which ends with the coordinates where a side is missing.
pub(super) fn interior(room: &Room) -> Bounds {
    let (mut min, mut max) = (IVec3::ZERO, IVec3::splat(256));
    for (side, (_, record)) in SIDES.iter().zip(room.actors.iter()) {
        match side.is_low {
            _ if record.is_hidden() => {}
            true => min[side.axis] = record.bounds().max[side.axis],
            false => max[side.axis] = record.bounds().min[side.axis],
        }
    }
    let (min, max) = (min.min(max), min.max(max));
    Bounds { min, max }
}

fn inner_face(id: ActorId, side: &Side, bounds: Bounds, inside: Bounds) -> Face {
    let Bounds { min, max } = bounds.intersection(inside);
    let (level, sign) = match side.is_low {
        true => (bounds.max[side.axis], 1.0),
        false => (bounds.min[side.axis], -1.0),
    };
    let (u, v) = ((side.axis + 1) % 3, (side.axis + 2) % 3);
    let corner = |(along_u, along_v): (IVec3, IVec3)| {
        let mut corner = IVec3::splat(level);
        (corner[u], corner[v]) = (along_u[u], along_v[v]);
        corner.as_vec3()
    };
    let max = max.max(min);
    let corners = [(min, min), (max, min), (max, max), (min, max)];
    Face {
        id: FaceId {
            owner: id.0.into(),
            index: 0,
        },
        vertices: corners.map(corner).into(),
        normal: Vec3::AXES[side.axis] * sign,
        class: side.class,
        surface: "",
        terrain: false,
        is_solid: true,
    }
}
