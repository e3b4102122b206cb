//! The slips of geometry that a castle written by hand can have.

use glam::IVec3;

use crate::engine::Observer;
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
    let mut all = Vec::from_iter(
        stuck_in(start, &knight).map(|it| format!("the knight starts inside the {it}")),
    );
    for room in rooms.map(entered) {
        for (_, door) in room.actors.iter().filter(|(_, it)| it.is_door()) {
            let behind = Some(entered(door.behind())).filter(|it| !it.has_left_castle());
            let slip = slip(&room, door, knight, behind.as_ref());
            all.extend(slip.map(|it| {
                format!(
                    "room {}: the door to room {} {it}",
                    room.room,
                    door.behind()
                )
            }));
        }
    }
    all
}

fn slip(room: &Room, door: &Record, knight: Record, behind: Option<&Room>) -> Option<String> {
    let (frame, way, inside) = (
        door.bounds(),
        step_of(door.door_way).signum(),
        view::interior(room),
    );
    if (frame.min.cmpgt(inside.max) | frame.max.cmplt(inside.min)).any() {
        return Some("lies outside the room, where he cannot touch it".into());
    }
    if way.y != 0 {
        return None;
    }
    let (size, across) = (knight.size(), IVec3::ONE - way.abs());
    if ((door.size() - size) * across).cmplt(across).any() {
        return Some(format!(
            "is too small: it must be more than {} high and {} wide",
            size.y, size.x
        ));
    }
    let in_doorway = knight.stepped(frame.min + IVec3::Y * size.y - knight.place());
    Some(format!(
        "puts him inside the {}",
        stuck_in(behind?, &arrival(&in_doorway, door))?
    ))
}

/// The name of the fixed thing that a box is in.
fn stuck_in(room: &Room, knight: &Record) -> Option<String> {
    let mut met = room
        .met_by(knight)
        .filter(|it| it.record.is_still() && !it.record.is_door());
    met.next().map(|it| view::name(room, it.id))
}
