//! A Spectrum's memory with a few rooms of our own in Fairlight's layout, and its snapshot files.
//!
//! Every room is 50 to 150 along x and z. Room 29 has a door along +x to room 30, a locked one along
//! +z to room 31, key 2, and through parts three steps and a ball with no number.

/// The first of the 20-byte records, and the variables.
pub const RECORDS: usize = 0xBC18;
pub const COUNT: usize = 0xFF80;
pub const ROOM: usize = 0xFFB4;
/// Where room 29's codes are: after room 1, room 2 and 26 rooms of 7 bytes, its length and its colour.
pub const ROOM_29: usize = 0x68B0 + 4 + 0x42 + 26 * 7 + 3;

#[derive(Clone)]
pub struct Spectrum {
    pub memory: Vec<u8>,
    pub pc: u16,
}

/// Items that each start with their length.
fn chain(items: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let counted = |item: Vec<u8>| [&(item.len() as u16 + 2).to_le_bytes()[..], &item].concat();
    items.flat_map(counted).collect()
}

impl Spectrum {
    /// As the tape leaves it.
    pub fn loaded() -> Self {
        let mut it = Self {
            memory: vec![0; 0x10000],
            pc: 0xC47C,
        };
        let plain = [0x30, 0xE4, 0x04, 0xE6, 0xE5];
        let room = |number| match number {
            1 => vec![0x06, 0xE5],
            2 => [&plain[..], &[0; 0x42 - 7]].concat(),
            // A point, an origin, part 1 put back, then a ball and the patch.
            29 => vec![
                0x30, 0x10, 0xE5, 0xE4, 0x05, 10, 0, 0, 0xE1, 1, 0xE4, 0x04, 2, 0x20, 50, 58, 130,
                0xE6, 0xE5,
            ],
            _ => plain.to_vec(),
        };
        it.put(0x68B0, &chain((1..=81).map(room)));
        let part = |number| match number {
            // Three times: part 2, then the origin moves by 10, 4, 0.
            1 => vec![0xC1, 0xD5, 3, 0xE0, 2, 0xE4, 0x05, 10, 4, 0, 0xD6, 0xE5],
            2 => vec![0xE4, 0x04, 1, 0x03, 90, 54, 50, 0xE5],
            _ => vec![0xE5],
        };
        it.put(0x758C, &chain((1..=56).map(part)));
        it.put(0x734F, &[6, 0]).put(0xFFB5, &[0x8C, 0x75]);

        let mut table = vec![20, 14, 0x20, 50, 68, 50];
        table.extend([29, 14, 0x20, 80, 52, 100]);
        table.extend([0xFE, 14, 0x20, 0, 0, 0].repeat(161));
        table.extend([29, 0x46, 150, 82, 90, 30, 0, 50, 82, 0x08, 60]);
        table.extend([29, 0x48, 90, 82, 150, 31, 2, 90, 82, 0x40, 50]);
        table.extend([30, 0x46, 48, 82, 60, 29, 0, 150, 82, 0x04, 90]);
        table.extend([40, 0x46, 150, 82, 90, 41, 0, 50, 82, 0x08, 90].repeat(48));
        it.put(0xC4E0, &[&table[..], &[0xFF]].concat());

        it.put(
            0xD2F0,
            &[0x68, 0x21, 0x28, 0x22, 0x00, 0x7D, 8, 8, 8, 0, 22],
        );
        it.put(0xD2F0 + 11, &[0, 0, 0, 0, 0, 0, 40, 4, 20, 0, 0]);
        it.put(0xD2F0 + 2 * 11, &[100, 20, 16, 16, 1, 0, 8, 8, 8, 0, 16]);
        it.put(0xD2F0 + 14 * 11, &[100, 10, 16, 6, 1, 0, 6, 2, 8, 0, 16]);
        it.put(0xD566 + 6, &[2, 32, 22])
            .put(0xD566 + 2 * 9 + 6, &[22, 32, 2]);
        it.put(0xD600, &[50, 160, 150, 40, 40, 150]);

        it.put(
            RECORDS + 6 * 20,
            &[
                90, 70, 24, 31, 1, 0, 100, 78, 100, 8, 28, 8, 0xC0, 1, 8, 1, 18, 0x10, 1, 0,
            ],
        );
        it.put(0xFF95, &[9, 9])
            .put(0xFF9E, &[0x9F])
            .put(ROOM, &[29]);
        it
    }

    /// With the start-up's copies made, and the tape's tables drawn over.
    pub fn at_title(mut self) -> Self {
        let copies = [
            (0xC4E0, 3420, 0xA924),
            (0xD2F0, 932, 0xB734),
            (0xC4E0, 1200, 0x639C),
            (0xFF80, 61, 0x684C),
            (0xBC90, 20, 0x6889),
        ];
        for (from, count, to) in copies {
            self.memory.copy_within(from..from + count, to);
        }
        self.memory[0xC000..0xD800].fill(0);
        self.pc = 0xF0D8;
        self
    }

    /// At the start of a pass in room 30, with 42 LIFE and key 2 in the second place, which is selected.
    pub fn playing() -> Self {
        let mut it = Self::loaded().at_title();
        let sides = [
            [50, 50, 50, 255, 10, 255],
            [50, 160, 50, 255, 10, 255],
            [150, 255, 50, 10, 255, 255],
            [40, 255, 50, 10, 255, 255],
            [50, 255, 40, 255, 255, 10],
            [50, 255, 150, 255, 255, 10],
        ];
        for (index, side) in sides.iter().enumerate() {
            it.put(RECORDS + index * 20 + 6, side);
        }
        it.put(
            RECORDS + 7 * 20,
            &[
                0, 0, 16, 6, 1, 0, 80, 52, 100, 6, 2, 8, 0x20, 0, 0, 1, 0x30, 0, 0, 2,
            ],
        );
        it.put(
            RECORDS + 8 * 20 + 6,
            &[48, 82, 60, 2, 32, 22, 1, 29, 0, 150, 82, 0x04, 90],
        );
        it.put(0xA924 + 6, &[0xFE])
            .put(COUNT, &[9])
            .put(ROOM, &[30])
            .put(0xFF95, &[4, 2]);
        it.put(0xFF98, &[1, 2, 3, 4, 5, 6, 0xA1, 0, 0, 0xA4, 0xBC]);
        it.pc = 0xFF21;
        it
    }

    pub fn put(&mut self, address: usize, bytes: &[u8]) -> &mut Self {
        self.memory[address..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    /// A 48K `.sna`, with the stack where the game has it.
    pub fn sna(&self) -> Vec<u8> {
        let mut pushed = self.clone();
        pushed.put(0x6398, &self.pc.to_le_bytes());
        [&[0; 23][..], &[0x98, 0x63, 0, 0], &pushed.memory[0x4000..]].concat()
    }

    /// A packed `.z80` of version 1.
    pub fn z80_of_version_1(&self) -> Vec<u8> {
        let mut header = [0; 30];
        header[6..8].copy_from_slice(&self.pc.to_le_bytes());
        header[12] = 0x20;
        [
            &header[..],
            &pack(&self.memory[0x4000..]),
            &[0, 0xED, 0xED, 0],
        ]
        .concat()
    }

    /// A packed `.z80` of version 3, for a machine that has these pages at 0x4000, 0x8000 and 0xC000.
    pub fn z80(&self, machine: u8, port: u8, pages: [u8; 3]) -> Vec<u8> {
        let [low, high] = self.pc.to_le_bytes();
        let mut file = [&[0; 30][..], &[54, 0, low, high, machine, port], &[0; 50]].concat();
        for (page, bank) in pages
            .into_iter()
            .zip(self.memory[0x4000..].chunks(0x4000))
            .rev()
        {
            let packed = pack(bank);
            file.extend([&(packed.len() as u16).to_le_bytes()[..], &[page], &packed].concat());
        }
        file
    }
}

/// Every 0xED is made a run, so that none can be taken for the start of one.
fn pack(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes
        .chunk_by(|a, b| a == b)
        .flat_map(|run| run.chunks(255));
    let packed = |run: &[u8]| match run.len() > 4 || run[0] == 0xED {
        true => vec![0xED, 0xED, run.len() as u8, run[0]],
        false => run.to_vec(),
    };
    runs.flat_map(packed).collect()
}
