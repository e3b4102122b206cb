//! How records are named and drawn.

use glam::{IVec3, Vec3};

use super::bytes::{Behaviour, Class, Direction, Kind, State};
use super::castle::Entry;
use super::geometry::Bounds;
use super::record::Record;
use super::room::{KNIGHT, Room};
use crate::engine::field::Path;
use crate::engine::{ActorId, ActorView, Edit, Face, FaceClass, FaceId, Role};

/// A side of the room: one of the records before the knight.
struct Side {
    axis: usize,
    /// Whether the room lies toward higher coordinates from it.
    is_low: bool,
}

impl Side {
    /// Either wall of a pair can be the low one.
    fn of(room: &Room, id: ActorId) -> Option<Self> {
        let axis = *[1, 0, 2].get(id.index() / 2)?;
        let place = |id| Some(room.actors.get(id)?.place()[axis]);
        let is_low = match axis {
            1 => id.0 == 0,
            _ => (place(id), id) < (place(ActorId(id.0 ^ 1)), ActorId(id.0 ^ 1)),
        };
        Some(Self { axis, is_low })
    }

    fn name(&self) -> &'static str {
        [
            ["+x wall", "-x wall"],
            ["ceiling", "floor"],
            ["+z wall", "-z wall"],
        ][self.axis][usize::from(self.is_low)]
    }

    fn class(&self) -> FaceClass {
        match (self.axis, self.is_low) {
            (1, true) => FaceClass::Ground,
            (1, false) => FaceClass::Underside,
            _ => FaceClass::Wall,
        }
    }
}

/// The scene's name for a record, or failing that what it seems to be.
pub(super) fn name(room: &Room, id: ActorId) -> String {
    let given = room
        .names
        .as_slice()
        .get(id.index())
        .filter(|name| !name.is_empty());
    match (given, Side::of(room, id), room.actors.get(id)) {
        (Some(name), ..) => name.to_string(),
        (_, Some(side), _) => side.name().into(),
        _ if id == KNIGHT => "knight".into(),
        (.., record) => record.map_or("nothing".into(), |it| likeness(room, it)),
    }
}

/// The name of a thing of the table, in whichever room it is.
pub(super) fn entry_name(room: &Room, number: usize) -> String {
    let template = room.castle.as_deref().and_then(|it| it.template(number));
    match template.zip(room.things.at(number)) {
        Some((template, _)) if !template.name.is_empty() => template.name.to_string(),
        Some((template, thing)) => {
            likeness(room, &Entry::Thing(thing).record(number, template.record))
        }
        None => format!("key {number}"),
    }
}

fn likeness(room: &Room, record: &Record) -> String {
    let is_portable = record.kind.contains(Kind::PORTABLE);
    let is_key = is_portable
        && room
            .castle
            .as_ref()
            .is_some_and(|it| it.keys.contains(&record.number));
    let name = match (record.kind.class(), record.state.behaviour()) {
        (Class::DOOR, _) => {
            let sort = if record.door_way.intersects(Direction::ALONG_Y) {
                "hole"
            } else {
                "door"
            };
            return format!("{sort} to room {}", record.behind());
        }
        (Class::STEP_X | Class::STEP_Z, _) => "step",
        (Class::PIT, _) => "pit",
        _ if record.is_still() => "block",
        (Class::FOOD, _) => "food",
        (Class::CHARM, _) => "charm",
        (Class::POTION, _) => "potion",
        (Class::DECOY, _) => "decoy",
        (Class::SCROLL, _) => "scroll",
        (Class::BANE, _) => "bane",
        (Class::BOOK, _) if !is_key => "book",
        (Class::BOOK, _) => return format!("book, key {}", record.number),
        _ if is_key => return format!("key {}", record.number),
        (_, Behaviour::BALL) => "ball",
        (_, Behaviour::GUARD_X | Behaviour::GUARD_Z | Behaviour::RISER) => "guard",
        (_, Behaviour::TROLL) => "troll",
        (_, Behaviour::WRAITH) => "wraith",
        (_, Behaviour::GHOST) => "ghost",
        (_, Behaviour::STRIKER) => "striker",
        (_, Behaviour::SLEEPER) => "sleeper",
        _ if is_portable && record.kind.contains(Kind::FIGHTER) => "helmet",
        _ => "thing",
    };
    name.into()
}

pub(super) fn actor(room: &Room, id: ActorId) -> Option<ActorView> {
    let record = room.actors.get(id)?;
    let (bounds, inside) = (record.bounds(), interior(room));
    // Sides and steps reach far outside the room, where they would only hide it. Probes show
    // their whole boxes.
    let (mut parts, mut faces) = (Vec::new(), Vec::new());
    let mut shown = bounds;
    match Side::of(room, id) {
        _ if record.is_hidden() => {}
        Some(side) => faces.push(inner_face(id, &side, bounds, inside)),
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
        false if room.places.contains(&Some(id)) => Some("carried"),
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
    match has_front && !record.is_door() {
        true => record.state.facing().as_vec3(),
        false => Vec3::ZERO,
    }
}

/// The space between the sides, which ends with the coordinates where a side is missing.
pub(super) fn interior(room: &Room) -> Bounds {
    let (mut min, mut max) = (IVec3::ZERO, IVec3::splat(256));
    for (side, record) in room
        .actors
        .iter()
        .map_while(|(id, it)| Some((Side::of(room, id)?, it)))
    {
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
        class: side.class(),
        surface: "",
        terrain: false,
        is_solid: true,
    }
}
