//! The castle and the game in progress, out of a snapshot of a ZX Spectrum. No byte is trusted.

mod container;
mod progress;
mod tables;

use std::path::Path;

use self::container::Machine;
use self::progress::Moment;
use self::tables::Tables;
use super::bytes::State;
use super::castle::Castle;
use super::record::{ORIGIN, Record};
use super::room::Room;
use crate::engine::{FileError, Observer, SnapshotReader, World, read_bytes};

pub const READER: SnapshotReader = SnapshotReader {
    extensions: &[
        "z80", "sna", "tap", "tzx", "pzx", "csw", "szx", "slt", "rzx", "dsk", "trd", "scl",
    ],
    load,
};

/// The largest machine's snapshot is a quarter of this.
const MOST_BYTES: u64 = 1 << 20;

/// The first room, which is the same in both releases.
const FIRST_ROOMS: [u8; 7] = [0x04, 0x00, 0x06, 0xE5, 0x42, 0x00, 0x30];
/// Where room 67's length tells the releases apart, and where the game keeps the address of its parts.
const RELEASE_MARK: u16 = 0x734F;
const PARTS_POINTER: u16 = 0xFFB5;

/// The object table and the templates, as the tape has them and once the start-up has moved them.
const LOADED: (u16, u16) = (0xC4E0, 0xD2F0);
const RUNNING: (u16, u16) = (0xA924, 0xB734);
const FIRST_ENTRY: [u8; 6] = [0x14, 0x0E, 0x20, 0x32, 0x44, 0x32];
const FIRST_TEMPLATE: [u8; 6] = [0x68, 0x21, 0x28, 0x22, 0x00, 0x7D];

/// What a new game copies: from where, to where, and how much. The rest of the table stays as the
/// last game left it.
const NEW_GAME: [(u16, u16, usize); 3] = [
    (0x639C, RUNNING.0, 1200),
    (0x684C, progress::VARIABLES, 61),
    (0x6889, progress::KNIGHT_RECORD, 20),
];

/// Where a thing of kind 9 takes him, and the thing that he must bring out.
const HOME: u8 = 30;
const QUEST: u8 = 5;

const SAVE_AGAIN: &str = "save a snapshot as .z80 or .sna, and open that";

fn load(path: &Path) -> Result<Box<dyn World>, FileError> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let file = read_bytes(path, MOST_BYTES)?;
    let machine = match extension.as_str() {
        _ if file.starts_with(b"ZXTape!") => Err(tape()),
        "z80" => Machine::of_z80(&file),
        "sna" => Machine::of_sna(&file),
        "tap" | "tzx" | "pzx" | "csw" => Err(tape()),
        other => Err(format!(
            "a .{other} file is not read; load it in an emulator, {SAVE_AGAIN}"
        )),
    };
    match machine.and_then(read) {
        Ok(room) => Ok(Box::new(room)),
        Err(cause) => Err(FileError::new(path.display().to_string(), cause)),
    }
}

fn tape() -> String {
    format!(
        "this is a tape, not a snapshot; load it in an emulator as far as the title, {SAVE_AGAIN}"
    )
}

fn damaged(address: u16, cause: impl std::fmt::Display) -> String {
    format!(
        "address 0x{address:04X}: {cause}, so the snapshot is damaged or the game altered; take a new one"
    )
}

/// Whether the tables are where the tape put them.
fn recognise(machine: &Machine) -> Result<bool, String> {
    let wanted = format!("load the 48K Release 2 in an emulator, {SAVE_AGAIN}");
    if machine.bytes(tables::ROOMS) != FIRST_ROOMS {
        return Err(format!(
            "this is a snapshot of another program than the 48K Fairlight; {wanted}"
        ));
    }
    match machine.word(RELEASE_MARK) {
        0x0D => Err(format!(
            "this is Release 1 of Fairlight, whose code and doors differ; {wanted}"
        )),
        6 if machine.word(PARTS_POINTER) != tables::PARTS => Err(format!(
            "this Fairlight is not Release 2, or has not finished loading; {wanted}"
        )),
        6 if machine.bytes(LOADED.0) == FIRST_ENTRY => Ok(true),
        6 if machine.bytes(RUNNING.1) == FIRST_TEMPLATE => Ok(false),
        6 => Err(format!(
            "this Fairlight has no object table, and may not have finished loading; {wanted}"
        )),
        _ => Err(format!("this is an unknown release of Fairlight; {wanted}")),
    }
}

fn read(mut machine: Machine) -> Result<Room, String> {
    let is_as_loaded = recognise(&machine)?;
    let moment = if is_as_loaded {
        Moment::NoGame
    } else {
        Moment::of(&machine)
    };
    if moment.is_new_game() && !is_as_loaded {
        NEW_GAME
            .into_iter()
            .for_each(|(from, to, count)| machine.copy(from, to, count));
    }
    let (entries, templates) = if is_as_loaded { LOADED } else { RUNNING };
    let machine = &machine;
    let tables = Tables {
        machine,
        entries,
        templates,
    };
    let table = tables.object_table()?;
    let new_knight = if is_as_loaded {
        progress::KNIGHT_RECORD
    } else {
        NEW_GAME[2].0
    };
    let knight = Record {
        state: State::WALKING,
        ..progress::record_at(machine, new_knight)
    };
    let mut castle = Castle::new(tables.plans()?, table.templates, (HOME, knight), QUEST);
    castle.offsets = table.offsets;

    let mut state = Room::default();
    progress::read_start(machine, &mut state)?;
    castle
        .plan(state.room)
        .ok_or_else(|| progress::unknown_room(state.room))?;
    tell(moment, state.room, &mut castle);
    state.set_table(&table.entries);
    state.begin_in(castle, Record::sides(ORIGIN));
    if !moment.is_new_game() {
        progress::read_game(machine, moment, &mut state)?;
    }
    if moment.is_new_game() || moment == Moment::DrawingRoom {
        state.enter(state.room, &mut Observer::off());
    }
    Ok(state)
}

fn tell(moment: Moment, room: u8, castle: &mut Castle) {
    let contents = &mut castle.contents;
    contents.about = match moment {
        Moment::NoGame | Moment::LeavingRoom => "Fairlight, Release 2: a new game".into(),
        Moment::DrawingRoom => {
            format!("Fairlight, Release 2: a game in progress, as it enters room {room}")
        }
        _ => format!("Fairlight, Release 2: a game in progress, in room {room}"),
    };
    let exactly = "pause the game with SYMBOL SHIFT and SPACE before you take a snapshot";
    match moment {
        Moment::LeavingRoom => contents.warnings.push(format!(
            "the snapshot was taken as he left a room, when the game's state is torn, so this is a new game; to go on with yours, {exactly}"
        )),
        Moment::MidPass => {
            contents.approximate = Some(format!(
                "the snapshot was taken in mid-pass, so some records get an extra turn and one may be half moved; for an exact start, {exactly}"
            ));
        }
        _ => {}
    }
}
