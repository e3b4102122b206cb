//! What it is to get past a record, and the changes that might let the knight do so.

use glam::IVec3;

use crate::engine::{ActorId, Failure, Input, Keys, Lead, Update, View, World, actor_name};
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::{KEY_JUMP, KEY_X_MINUS, KEY_X_PLUS, KEY_Z_MINUS, KEY_Z_PLUS, view};

const KEYS: [(IVec3, Keys); 4] = [
    (IVec3::X, KEY_X_PLUS),
    (IVec3::NEG_X, KEY_X_MINUS),
    (IVec3::Z, KEY_Z_PLUS),
    (IVec3::NEG_Z, KEY_Z_MINUS),
];

/// How many passes before and after the failure a press may start.
const PRESS_PASSES: usize = 12;
/// The `weight` of a thing that weighs nothing.
const LEAST_LOAD: u8 = 16;

pub fn holding(keys: Keys) -> Input {
    Input {
        keys,
        ..Input::default()
    }
}

/// None unless he was walking that way, and there is room beyond the record or on top of it.
pub fn failure(update: &Update, frame: usize, id: ActorId, way: IVec3) -> Option<Failure> {
    let (room, _) = update.states::<Room>()?;
    let (_, key) = KEYS.into_iter().find(|(it, _)| *it == way)?;
    if update.actor != KNIGHT || id < KNIGHT || !update.input.keys.contains(key) {
        return None;
    }
    let (record, knight) = (room.actors.get(id)?, room.actors.get(KNIGHT)?.bounds());
    let (bounds, inside) = (record.bounds(), view::interior(room));
    let far = bounds.min.dot(way).max(bounds.max.dot(way));
    let wall = inside.min.dot(way).max(inside.max.dot(way));
    let has_room_beyond = far + (knight.max - knight.min).dot(way).abs() <= wall;
    let what = actor_name(room, id);
    let aim = match (has_room_beyond, record.is_still()) {
        (true, true) => format!("gets past the {what}"),
        (true, false) => format!("gets past where the {what} stood"),
        (false, _) => format!("gets on top of the {what}"),
    };
    let visits = room.visits;
    let made_it = move |world: &dyn World| {
        let Some(room) = world
            .downcast_ref::<Room>()
            .filter(|it| it.on_safe_ground() && it.visits == visits)
        else {
            return false;
        };
        let (Some(knight), Some(other)) = (room.actors.get(KNIGHT), room.actors.get(id)) else {
            return false;
        };
        let (own, sunk) = (knight.bounds(), knight.stepped(IVec3::NEG_Y).bounds());
        match has_room_beyond {
            true => own.min.dot(way).min(own.max.dot(way)) >= far,
            false => own.min.y == other.bounds().max.y && sunk.overlap(other.bounds()).meets(),
        }
    };

    let press = |keys, updates| Lead::Press {
        input: holding(keys),
        starts: frame.saturating_sub(PRESS_PASSES)..frame + PRESS_PASSES,
        updates,
    };
    let mut leads = vec![press(KEY_JUMP, 1)];
    if has_room_beyond {
        let (side, field) = if way.x == 0 { (0, "x") } else { (2, "z") };
        // A key for z wins over one for x, so only a walk along x can be led round by adding a key.
        if way.x != 0 {
            let passes = |units: i32| (units.max(1) as usize).div_ceil(2);
            leads.push(press(KEY_Z_PLUS, passes(bounds.max.z - knight.min.z)));
            leads.push(press(KEY_Z_MINUS, passes(knight.max.z - bounds.min.z)));
        }
        let (from, size) = (bounds.min[side], bounds.max[side] - bounds.min[side]);
        let ends = [
            inside.min[side].min(from),
            (inside.max[side] - size).max(from),
        ];
        leads.extend(ends.map(|to| Lead::Set {
            path: format!("{id}.{field}"),
            frame,
            from: from.into(),
            to: to.into(),
        }));
    }
    Some(Failure {
        frame,
        persistence: holding(key),
        aim,
        made_it: Box::new(made_it),
        leads,
    })
}

pub fn lighten(room: &Room, id: ActorId, frame: usize) -> Option<Lead> {
    let weight = room.actors.get(id)?.weight;
    Some(Lead::Set {
        path: format!("{id}.weight"),
        frame,
        from: weight.bits().into(),
        to: (weight.bits() - weight.load().saturating_sub(LEAST_LOAD)).into(),
    })
}
