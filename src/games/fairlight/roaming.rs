//! How the knight gets about, for a search that plays by itself.

use glam::Vec3;

use super::bytes::{Kind, State};
use super::carrying::TOO_HEAVY;
use super::geometry::step_of;
use super::record::Record;
use super::room::{KNIGHT, Room};
use super::{KEY_PICK_UP, KEY_PLACES, view};
use crate::engine::{Control, Errands, Keys, Posture, Roaming, Stance, Steering, View, World};

pub const ROAMING: Roaming = Roaming {
    tile: 8.0,
    headroom: 28.0,
    beat_seconds: 1.0,
    steering: Steering::Compass([
        (Control::Right, Vec3::X),
        (Control::Left, Vec3::NEG_X),
        (Control::Up, Vec3::Z),
        (Control::Down, Vec3::NEG_Z),
    ]),
    deadly_surfaces: &[],
    stance,
    coordinates: [
        "player.x + player.size_x / 2",
        "player.top - player.height / 2",
        "player.z + player.size_z / 2",
    ],
    standing: "!(player.state & in_air)",
    errands: Some(Errands { sights, reflex }),
};

/// He selects a door's key from this far off, which a jump or a fall through it needs.
const NEAR_DOOR: i32 = 6;
/// States whose LIFE differs by this much are both worth keeping.
const LIFE_BAND: u8 = 34;

fn stance(world: &dyn World) -> Option<Stance> {
    let room = world.downcast_ref::<Room>()?;
    let (knight, position) = (room.actors.get(KNIGHT)?, room.actor_position(KNIGHT)?);
    let carrier = room.on_safe_ground().then(|| room.support()).flatten();
    let keys = room.carried().filter_map(|(.., it)| key_index(room, it));
    Some(Stance {
        position,
        feet: position.with_y(knight.bounds().min.y as f32),
        facing: view::facing(knight),
        posture: carrier.map_or(Posture::Busy, |_| Posture::Standing),
        carrier,
        keys: keys.fold(0, |all, index| all | 1 << (index % 16)),
        vigour: room.castle.as_ref().map_or(0, |_| room.life / LIFE_BAND),
    })
}

/// Which of the castle's keys a record is.
fn key_index(room: &Room, record: &Record) -> Option<usize> {
    let index = room.castle.as_deref()?.keys.binary_search(&record.number);
    index.ok().filter(|_| record.kind.contains(Kind::PORTABLE))
}

fn place_of_key(room: &Room, door: &Record) -> Option<usize> {
    let mut carried = room.carried();
    Some(
        carried
            .find(|(.., it)| door.key() != 0 && it.number == door.key())?
            .0,
    )
}

/// The keys that lie here, and a little beyond each door that he can open.
fn sights(world: &dyn World) -> Vec<Vec3> {
    let Some(room) = world
        .downcast_ref::<Room>()
        .filter(|it| it.castle.is_some())
    else {
        return Vec::new();
    };
    let sight = |(_, record): (_, &Record)| match record.is_door() {
        true => (record.key() == 0 || place_of_key(room, record).is_some())
            .then(|| record.bounds().center() + step_of(record.door_way).as_vec3()),
        false => key_index(room, record).map(|_| record.bounds().center()),
    };
    room.obstacles().filter_map(sight).collect()
}

/// The free place for the key that he would get by picking up now, if he would get one.
fn place_for_key(room: &Room, knight: &Record) -> Option<usize> {
    let thing = room.within_reach(knight).1?.record;
    let is_light = u16::from(room.load) + u16::from(thing.weight.mass()) < TOO_HEAVY;
    key_index(room, &thing).filter(|_| is_light && !knight.state.contains(State::IN_AIR))?;
    room.places.iter().position(Option::is_none)
}

/// Picks up a key within reach, and selects that of a door near by.
fn reflex(world: &dyn World) -> Keys {
    let pressed = |room: &Room| {
        let knight = room.actors.get(KNIGHT)?;
        let select = |place: usize| {
            if place == usize::from(room.selected) {
                Keys::NONE
            } else {
                KEY_PLACES[place]
            }
        };
        for (_, record) in room.obstacles() {
            let is_near = || {
                knight
                    .bounds()
                    .overlap(record.bounds())
                    .shortfall()
                    .max_element()
                    <= NEAR_DOOR
            };
            if record.is_door() {
                if let Some(place) = place_of_key(room, record).filter(|_| is_near()) {
                    return Some(select(place));
                }
            } else if key_index(room, record).is_some()
                && is_near()
                && let Some(place) = place_for_key(room, knight)
            {
                return Some(select(place) | KEY_PICK_UP);
            }
        }
        None
    };
    let room = world
        .downcast_ref::<Room>()
        .filter(|it| it.castle.is_some());
    room.and_then(pressed).unwrap_or(Keys::NONE)
}
