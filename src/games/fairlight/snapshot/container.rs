//! The memory and the program counter of a ZX Spectrum, out of a `.z80` or `.sna` file.

const RAM_START: usize = 0x4000;
const BANK: usize = 0x4000;
const RAM_BYTES: usize = 3 * BANK;
/// The banks of a 128K machine that are always at 0x4000 and 0x8000.
const FIXED_BANKS: [u8; 2] = [5, 2];
const PAGED_BANK_BITS: u8 = 7;

const SNA_HEADER: usize = 27;
const SNA_48K: usize = SNA_HEADER + RAM_BYTES;
const SNA_128K: [usize; 2] = [131_103, 147_487];

const Z80_HEADER: usize = 30;
const Z80_IS_PACKED: u8 = 0x20;
const Z80_UNPACKED_BLOCK: u16 = 0xFFFF;
const Z80_RUN: u8 = 0xED;

/// All 65,536 addresses, with zeros for the ROM.
pub struct Machine {
    memory: Vec<u8>,
    pub pc: u16,
}

impl Machine {
    fn new(ram: &[u8], pc: u16) -> Self {
        let memory = [&[0; RAM_START], ram].concat();
        Self { memory, pc }
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    /// They wrap round the end of the memory.
    pub fn bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|index| self.byte(address.wrapping_add(index as u16)))
    }

    pub fn copy(&mut self, from: u16, to: u16, count: usize) {
        let from = usize::from(from);
        self.memory.copy_within(from..from + count, to.into());
    }

    /// It has no signature, and is known by its length.
    pub fn of_sna(file: &[u8]) -> Result<Self, String> {
        let length = file.len();
        if length != SNA_48K && !SNA_128K.contains(&length) {
            return Err(format!(
                "a .sna snapshot has {SNA_48K}, {} or {} bytes, and this has {length}; it may be cut short",
                SNA_128K[0], SNA_128K[1]
            ));
        }
        let mut machine = Self::new(&file[SNA_HEADER..SNA_48K], 0);
        machine.pc = match word(file, 23)? {
            _ if length > SNA_48K => word(file, SNA_48K)?,
            stack @ 0x4000..=0xFFFE => machine.word(stack),
            stack => {
                return Err(format!(
                    "byte 23: the stack is at 0x{stack:04X}, which is not in RAM"
                ));
            }
        };
        Ok(machine)
    }

    pub fn of_z80(file: &[u8]) -> Result<Self, String> {
        let header = part(file, 0, Z80_HEADER)?;
        let pc = word(header, 6)?;
        if pc == 0 {
            return Self::of_pages(file);
        }
        // Early writers put 255 in the flags for 1.
        let ram = match header[12] != u8::MAX && header[12] & Z80_IS_PACKED != 0 {
            true => unpack(file, Z80_HEADER, RAM_BYTES)?.0,
            false => part(file, Z80_HEADER, RAM_BYTES)?.to_vec(),
        };
        Ok(Self::new(&ram, pc))
    }

    /// Versions 2 and 3 of `.z80`.
    fn of_pages(file: &[u8]) -> Result<Self, String> {
        let extra = usize::from(word(file, Z80_HEADER)?);
        if ![23, 54, 55].contains(&extra) {
            return Err(format!(
                "byte 30: this is no .z80 snapshot, as no version has a header of {extra} more bytes"
            ));
        }
        let header = part(file, 0, Z80_HEADER + 2 + extra)?;
        let wanted = pages_in_use(header)?;
        let (mut at, mut banks) = (header.len(), [None, None, None]);
        while at < file.len() {
            let (length, page) = (word(file, at)?, part(file, at + 2, 1)?[0]);
            let is_packed = length != Z80_UNPACKED_BLOCK;
            let start = at + 3;
            let data = part(file, start, if is_packed { length.into() } else { BANK })?;
            at = start + data.len();
            for (bank, _) in banks.iter_mut().zip(wanted).filter(|(_, it)| *it == page) {
                *bank = Some(match is_packed.then(|| unpack(&file[..at], start, BANK)) {
                    None => data.to_vec(),
                    Some(Ok((bytes, end))) if end == at => bytes,
                    Some(_) => {
                        return Err(format!(
                            "byte {start}: page {page} does not unpack to {BANK} bytes"
                        ));
                    }
                });
            }
        }
        let found = banks.into_iter().zip(wanted);
        let found = found.map(|(bank, page)| {
            bank.ok_or(format!(
                "page {page} of the memory is missing; the file may be cut short"
            ))
        });
        let ram = found.collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Self::new(&ram, word(header, 32)?))
    }
}

/// The pages at 0x4000, 0x8000 and 0xC000.
fn pages_in_use(header: &[u8]) -> Result<[u8; 3], String> {
    let (is_version_2, machine) = (header.len() == 55, header[34]);
    let again = "save it again on a 48K Spectrum";
    let is_48k = machine <= 1 || (machine == 3 && !is_version_2);
    let is_128k = match machine {
        3 | 4 | 7..=9 | 12 | 13 => true,
        5 | 6 => !is_version_2,
        _ => false,
    };
    if is_48k && header[37] & 0x80 != 0 {
        Err(format!(
            "byte 37: this is of a 16K Spectrum, which the game does not fit; {again}"
        ))
    } else if is_48k {
        Ok([8, 4, 5])
    } else if !is_128k {
        Err(format!(
            "byte 34: machine {machine} is no 48K or 128K Spectrum; {again}"
        ))
    } else if matches!(machine, 7 | 8 | 13) && header.get(86).is_some_and(|it| it % 2 == 1) {
        Err(format!(
            "byte 86: this +2A or +3 is in its special paging mode; {again}"
        ))
    } else {
        Ok([FIXED_BANKS[0], FIXED_BANKS[1], header[35] & PAGED_BANK_BITS].map(|bank| bank + 3))
    }
}

/// So many bytes from the runs at an offset, and the offset at which those end.
fn unpack(file: &[u8], mut at: usize, count: usize) -> Result<(Vec<u8>, usize), String> {
    let mut bytes = Vec::with_capacity(count);
    while bytes.len() < count {
        match file[at..] {
            [Z80_RUN, Z80_RUN, 0, _, ..] => return Err(format!("byte {at}: a run of no bytes")),
            [Z80_RUN, Z80_RUN, length, byte, ..] => {
                bytes.extend(std::iter::repeat_n(byte, length.into()));
                at += 4;
            }
            [] | [Z80_RUN, Z80_RUN, ..] => return Err(cut_short(file)),
            [byte, ..] => {
                bytes.push(byte);
                at += 1;
            }
        }
    }
    match bytes.len() == count {
        true => Ok((bytes, at)),
        false => Err(format!(
            "byte {}: a run goes past the end of the memory",
            at - 4
        )),
    }
}

fn part(file: &[u8], at: usize, count: usize) -> Result<&[u8], String> {
    file.get(at..at + count).ok_or_else(|| cut_short(file))
}

fn word(file: &[u8], at: usize) -> Result<u16, String> {
    part(file, at, 2).map(|it| u16::from_le_bytes([it[0], it[1]]))
}

fn cut_short(file: &[u8]) -> String {
    format!("the file is cut short, at byte {}", file.len())
}
