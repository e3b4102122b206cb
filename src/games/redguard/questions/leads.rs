//! What counts as making it, and the changes that are worth trying.

use glam::Vec3;

use super::build::{level, path};
use super::site::Site;
use crate::engine::{Face, Failure, Input, Keys, Lead, Past, Update, World};
use crate::games::redguard::keys;

/// A move of this many map units counts as much as pressing a key.
const LARGE_MOVE: u32 = 64;
const MOST_ASIDE: u32 = 512;
/// He is past something only if he gets by it within this distance to the side.
const CORRIDOR: f32 = 320.0;

pub fn holding(keys: Keys) -> Input {
    Input {
        keys,
        ..Input::default()
    }
}

pub fn place_of_player(world: &dyn World) -> Option<Vec3> {
    world.actor_position(world.player()?)
}

/// The direction to the right of one that is level.
pub fn right_of(way: Vec3) -> Vec3 {
    Vec3::new(way.z, 0.0, -way.x)
}

/// To stand beyond a point, along a level direction.
pub fn passing(first: &Update, name: &str, point: Vec3, way: Vec3, leads: Vec<Lead>) -> Failure {
    let held = first.input.keys;
    let going = [keys::FORWARD, keys::BACKWARD]
        .into_iter()
        .find(|it| held.contains(*it));
    let gait = if held.contains(keys::WALK) {
        keys::WALK
    } else {
        Keys::NONE
    };
    Failure {
        frame: first.frame,
        persistence: holding(going.unwrap_or(keys::FORWARD) | gait),
        aim: format!("gets past {name}"),
        made_it: Box::new(move |world| {
            let offset = place_of_player(world).map(|it| level(it - point));
            world.on_safe_ground()
                && offset
                    .is_some_and(|it| it.dot(way) >= 0.0 && it.dot(right_of(way)).abs() <= CORRIDOR)
        }),
        leads,
    }
}

/// A face's object, unless that is also what he stands on, which would take him along.
pub fn movable(site: &Site, face: &Face, floor: Option<&Face>) -> Option<String> {
    let object = site.scenery.object_of(face.id)?;
    floor
        .is_none_or(|it| site.name(it) != object)
        .then(|| object.into())
}

pub fn moving(
    site: &Site,
    face: &Face,
    floor: Option<&Face>,
    (way, words): (Vec3, &'static str),
    most: f32,
) -> Option<Lead> {
    Some(Lead::Move {
        object: movable(site, face, floor)?,
        most: most.clamp(1.0, 2048.0) as u32,
        large: LARGE_MOVE,
        way,
        words,
    })
}

pub const DOWN: (Vec3, &str) = (Vec3::Y, "down");

/// Moves of a face's object to either side of a direction.
pub fn moving_aside(site: &Site, face: &Face, floor: Option<&Face>, way: Vec3) -> Vec<Lead> {
    let sides = [
        (-right_of(way), "to his left"),
        (right_of(way), "to his right"),
    ];
    sides
        .into_iter()
        .filter_map(|side| moving(site, face, floor, side, MOST_ASIDE as f32))
        .collect()
}

/// A press of the jump key around an update.
pub fn jumping(update: &Update) -> Lead {
    let starts =
        update.frame.saturating_sub(update.updates_in(1.5))..update.frame + update.updates_in(0.25);
    Lead::Press {
        input: holding(keys::JUMP),
        starts,
        updates: update.updates_in(0.17),
    }
}

/// A short and a longer turn either way before an update.
pub fn steering(update: &Update) -> impl Iterator<Item = Lead> {
    let turns = [keys::LEFT, keys::RIGHT]
        .into_iter()
        .flat_map(|key| [(key, 0.25), (key, 0.5)]);
    turns.map(|(key, seconds)| Lead::Press {
        input: holding(key),
        starts: update.frame.saturating_sub(update.updates_in(1.25))..update.frame + 1,
        updates: update.updates_in(seconds),
    })
}

/// Turns round a face and those in its plane; all of its object if it has no others.
pub fn flipping(site: &Site, face: &Face) -> Option<Lead> {
    let (scenery, object) = (&site.scenery, site.scenery.object_of(face.id)?);
    let sheet: Vec<_> = site.sheet(face).map(|it| it.id).collect();
    let own = scenery
        .faces
        .iter()
        .filter(|it| scenery.object_of(it.id) == Some(object));
    let (mut faces, mut are_all) = (Vec::new(), true);
    for (number, it) in (0..).zip(own) {
        match sheet.contains(&it.id) {
            true => faces.push(number),
            false => are_all = false,
        }
    }
    faces.retain(|_| !are_all);
    Some(Lead::Flip {
        object: object.into(),
        faces,
    })
}

/// The first of the updates up to a frame in which he has stayed in one place, held up by something.
pub fn first_of_bump(past: &dyn Past, frame: usize) -> std::rc::Rc<Update> {
    let last = past.update(frame);
    let place = path(&last)[1];
    let is_part = |it: &std::rc::Rc<Update>| {
        super::is_hindered(&it.evidence()) && level(path(it)[1] - place).length() < 48.0
    };
    let run = past
        .back_from(frame)
        .take(last.updates_in(60.0))
        .take_while(is_part);
    run.last().unwrap_or(last)
}
