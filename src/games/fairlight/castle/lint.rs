//! The slips that a castle written by hand can have.

use glam::IVec3;

use crate::engine::Observer;
use crate::games::fairlight::bytes::Kind;
use crate::games::fairlight::door::arrival;
use crate::games::fairlight::geometry::step_of;
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::view;

/// Each slip as a sentence, for a state that has just entered its first room.
pub fn warnings(start: &Room, rooms: impl Iterator<Item = u8>) -> Vec<String> {
    let knight = start.actors.get(KNIGHT).copied().unwrap_or_default();
    let entered = |number| {
        let mut room = start.clone();
        room.enter(number, &mut Observer::off());
        room
    };
    let mut all =
        Vec::from_iter(misplacement(start, &knight).map(|it| format!("the knight starts {it}")));
    for room in rooms.map(entered) {
        for (id, record) in room.actors.iter().filter(|(id, _)| *id > KNIGHT) {
            let slip = if record.is_door() {
                let behind = Some(entered(record.behind())).filter(|it| !it.has_left_castle());
                door_slip(&room, record, knight, behind.as_ref())
                    .map(|it| format!("door to room {} {it}", record.behind()))
            } else {
                thing_slip(&room, record).map(|it| format!("{} {it}", view::name(&room, id)))
            };
            all.extend(slip.map(|it| format!("room {}: the {it}", room.room)));
        }
    }
    all
}

fn thing_slip(room: &Room, thing: &Record) -> Option<&'static str> {
    let is_key = room.castle.as_deref()?.keys.contains(&thing.number);
    match thing.kind.contains(Kind::PORTABLE) {
        false => is_key.then_some("is a key, but cannot be picked up without 0x20 in its `kind`"),
        true if thing.is_still() => {
            Some("has no `weight`, so it will hang in the air when dropped; 16 is the lightest")
        }
        true => (!thing.bounds().overlap(view::interior(room)).meets())
            .then_some("lies outside the room"),
    }
}

fn door_slip(room: &Room, door: &Record, knight: Record, behind: Option<&Room>) -> Option<String> {
    let (frame, way, size) = (
        door.bounds(),
        step_of(door.door_way).signum(),
        knight.size(),
    );
    let before = door.stepped(-way * door.size()).bounds();
    if !before.overlap(view::interior(room)).meets() {
        return Some("lies outside the room or leads into it, so he cannot come at it".into());
    }
    let across = IVec3::ONE - way.abs();
    if way.y == 0 && ((door.size() - size) * across).cmplt(across).any() {
        return Some(format!(
            "is too small: it must be more than {} high and {} wide",
            size.y, size.x
        ));
    }
    // He can go through at either end of it.
    let play = ((door.size() - size - 1) * across)
        .with_y(0)
        .max(IVec3::ZERO);
    let ends = [IVec3::ZERO, play]
        .map(|it| knight.stepped(frame.min + it + IVec3::Y * size.y - knight.place()));
    let wrong = ends
        .iter()
        .find_map(|it| misplacement(behind?, &arrival(it, door)))?;
    Some(format!("can put him {wrong}"))
}

/// Where he is, if he cannot walk from there.
fn misplacement(room: &Room, knight: &Record) -> Option<String> {
    let fixed = room
        .met_by(knight)
        .find(|it| it.record.is_still() && !it.record.is_door());
    let is_outside = !knight.bounds().overlap(view::interior(room)).meets();
    let inside = fixed.map(|it| format!("inside the {}", view::name(room, it.id)));
    is_outside.then(|| "outside the room".into()).or(inside)
}
