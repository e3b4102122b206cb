//! How far the game in a snapshot has come, and its live records and variables.

use super::container::Machine;
use super::damaged;
use super::tables::PICTURES;
use crate::engine::{ActorId, Actors};
use crate::games::fairlight::bytes::{Direction, Kind, Noted, State, Weight};
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::{KNIGHT, MAX_RECORDS, PLACES, Room};

const RECORDS: u16 = 0xBC18;
const RECORD_BYTES: u16 = 20;
pub const KNIGHT_RECORD: u16 = RECORDS + KNIGHT.0 * RECORD_BYTES;

pub const VARIABLES: u16 = 0xFF80;
const COUNT: u16 = 0xFF80;
const TURN: u16 = 0xFF83;
const DECOY: u16 = 0xFF8F;
const NOTED: u16 = 0xFF91;
const LOAD: u16 = 0xFF92;
const FALL_COUNT: u16 = 0xFF94;
const LIFE: u16 = 0xFF95;
const FLAGS: u16 = 0xFF97;
const STRIKES: u16 = 0xFF98;
const SELECTED: u16 = 0xFF9E;
const FIRST_PLACE: u16 = 0xFF9F;
const ROOM: u16 = 0xFFB4;
const CARRY: u16 = 0xFFFF;

const SWORD: u8 = 0x02;
const FIRST_PASS: u8 = 0x04;
const FIDGET: u8 = 0x08;
const DRAWS_SCENERY: u8 = 0x10;
const FROZEN: u8 = 0x80;

/// The stack's word that tells what the main loop has called.
const RETURN: u16 = 0x6396;

/// What the game was doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// Its loading tune, its title or one of its endings.
    NoGame,
    LeavingRoom,
    DrawingRoom,
    StartOfPass,
    BetweenPasses,
    MidPass,
}

impl Moment {
    /// For a game that has moved its tables.
    pub fn of(machine: &Machine) -> Self {
        let (count, room) = (machine.byte(COUNT), machine.byte(ROOM));
        let is_in = |from, to| {
            [machine.pc, machine.word(RETURN)]
                .iter()
                .any(|it| (from..=to).contains(it))
        };
        if count == 0 || machine.word(LIFE) == 0 || room == 0 || PICTURES.contains(&room) {
            Self::NoGame
        } else if is_in(0xF8EC, 0xF958) || is_in(0xFD20, 0xFDEB) {
            Self::LeavingRoom
        } else if machine.byte(FLAGS) & DRAWS_SCENERY != 0 || is_in(0xFDEC, 0xFE46) {
            Self::DrawingRoom
        } else if (0xFF21..=0xFF52).contains(&machine.pc) {
            Self::StartOfPass
        } else if machine.byte(TURN) == count.wrapping_add(1) {
            Self::BetweenPasses
        } else {
            Self::MidPass
        }
    }

    pub fn is_new_game(self) -> bool {
        matches!(self, Self::NoGame | Self::LeavingRoom)
    }
}

pub fn record_at(machine: &Machine, address: u16) -> Record {
    let [
        screen_x,
        screen_y,
        sprite_w,
        sprite_h,
        low,
        high,
        x,
        top,
        z,
        size_x,
        height,
        size_z,
        kind,
        dir,
        state,
        timer,
        weight,
        shared,
        heading,
        number,
    ] = machine.bytes(address);
    let mut record = Record {
        x,
        top,
        z,
        size_x,
        height,
        size_z,
        kind: Kind::from_bits_retain(kind),
        dir: Direction::from_bits_retain(dir),
        state: State::from_bits_retain(state),
        timer,
        weight: Weight::from_bits_retain(weight),
        heading: Direction::from_bits_retain(heading),
        door_way: Direction::empty(),
        drawn: [low, high] != [0, 0],
        screen_x,
        screen_y,
        sprite_w,
        sprite_h,
        frame: 0,
        number,
    };
    match record.is_door() {
        true => record.door_way = Direction::from_bits_retain(shared),
        false => record.frame = shared,
    }
    record
}

/// Reads the room and LIFE, which are all that a new game takes from the variables.
pub fn read_start(machine: &Machine, state: &mut Room) -> Result<(), String> {
    let [tens @ ..=9, units @ ..=9] = machine.bytes(LIFE) else {
        return Err(damaged(LIFE, "LIFE is not two digits"));
    };
    (state.life, state.room) = (10 * tens + units, machine.byte(ROOM));
    Ok(())
}

pub fn unknown_room(room: u8) -> String {
    damaged(ROOM, format!("he is in room {room}, which is not played"))
}

/// Reads what he takes from room to room, and if the room is whole, all the rest.
pub fn read_game(machine: &Machine, moment: Moment, state: &mut Room) -> Result<(), String> {
    let count = match (moment, usize::from(machine.byte(COUNT))) {
        // What he carries still lies among the last room's records.
        (Moment::DrawingRoom, _) => MAX_RECORDS,
        (_, count) if KNIGHT.index() < count && count <= MAX_RECORDS => count,
        (_, count) => return Err(damaged(COUNT, format!("there are {count} records"))),
    };
    state.actors = Actors::default();
    for index in 0..count as u16 {
        state
            .actors
            .push(record_at(machine, RECORDS + index * RECORD_BYTES));
    }
    let thing_at = |pointer: u16| {
        let address = machine.word(pointer);
        let mut ids = (KNIGHT.0 + 1..count as u16).map(ActorId);
        let id = ids.find(|id| RECORDS + id.0 * RECORD_BYTES == address);
        id.ok_or_else(|| damaged(pointer, format!("0x{address:04X} is no thing's record")))
    };
    let pointers: [u16; PLACES] = std::array::from_fn(|place| FIRST_PLACE + 2 * place as u16);
    for (place, pointer) in state.places.iter_mut().zip(pointers) {
        *place = (machine.word(pointer) != 0)
            .then(|| thing_at(pointer))
            .transpose()?;
    }
    let selected = pointers
        .iter()
        .position(|it| *it as u8 == machine.byte(SELECTED));
    state.selected = selected.ok_or_else(|| damaged(SELECTED, "no place is selected"))? as u8;
    (state.load, state.fall_count) = (machine.byte(LOAD), machine.byte(FALL_COUNT));
    if moment == Moment::DrawingRoom {
        return Ok(());
    }
    let has = |flag| machine.byte(FLAGS) & flag != 0;
    (state.sword, state.fidget, state.frozen) = (has(SWORD), has(FIDGET), has(FROZEN));
    // The flag of a first pass outlasts it, until the keys have been passed over.
    (state.first_pass, state.skips_use) = match moment {
        Moment::StartOfPass => (has(FIRST_PASS), true),
        Moment::BetweenPasses => (false, has(FIRST_PASS)),
        _ => (has(FIRST_PASS), false),
    };
    state.noted = Noted::from_bits_retain(machine.byte(NOTED));
    state.decoy = state
        .noted
        .contains(Noted::DECOY)
        .then(|| thing_at(DECOY))
        .transpose()?;
    state.strikes = machine.bytes(STRIKES);
    state.strikes.reverse();
    state.carry = Direction::from_bits_retain(machine.byte(CARRY));
    Ok(())
}
