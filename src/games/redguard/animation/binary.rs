//! Commands as the game's maps store them: three bytes, with the opcode in the low four bits.

use super::{Command, Group};

impl Command {
    pub fn decode([low, middle, high]: [u8; 3]) -> Self {
        let word = i32::from_le_bytes([low, middle, high, 0]);
        let unsigned = |first: u32, width: u32| word >> first & ((1 << width) - 1);
        let signed = |first: u32, width: u32| word << (32 - first - width) >> (32 - width);
        let (operand, halves) = (signed(4, 20), [4, 14].map(|first| signed(first, 10) as i16));
        let triple = [4, 10, 16].map(|first| signed(first, 6) as i16);
        let (axis, along) = (unsigned(4, 2) as u8, signed(6, 18));
        match word & 15 {
            0 => Self::Show(unsigned(4, 20)),
            1 => Self::End,
            2 => Self::Repeat(operand as i16),
            3 => Self::Exit(operand as i16),
            4 => Self::Sound {
                effect: halves[0],
                rate_step: halves[1],
            },
            5 => Self::Halt,
            6 => Self::Shift(triple),
            7 => Self::ShiftAxis(axis, along),
            8 => Self::Turn(triple),
            9 => Self::TurnAxis(axis, along),
            10 => Self::Switch(Group(halves[0]), halves[1]),
            11 => Self::Event(operand),
            12 => Self::Delay(operand as u8),
            13 => Self::Count(operand as u8),
            14 => Self::Loop(operand as i16),
            // The sources disagree on the sign; a negative index could only be a fault.
            _ => Self::Transition {
                trigger: unsigned(4, 6) as u8,
                start: unsigned(10, 7) as i16,
                target: unsigned(17, 7) as i16,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_keeps_its_widths_and_signs() {
        for (word, text) in [
            (0xff_fff0u32, "show 1048575"),
            (0x00_0001, "end"),
            (0x00_0052, "repeat 5"),
            (0xff_fff3, "exit -1"),
            (0xff_c124, "sound 18 -1"),
            (0x00_0005, "halt"),
            (0x20_0bf6, "shift -1 2 -32"),
            (0xff_ffa7, "shift_axis 2 -2"),
            (0x1f_0018, "turn 1 0 31"),
            (0x00_00d9, "turn_axis 1 3"),
            (0x00_c14a, "switch 20 3"),
            (0x00_010b, "event 16"),
            (0x00_1ffc, "delay 255"),
            (0x00_003d, "count 3"),
            (0x00_002e, "loop 2"),
            (0x00_281f, "on jump_right 8"),
            (0x0e_004f, "on falling 7"),
        ] {
            let [low, middle, high, _] = word.to_le_bytes();
            assert_eq!(Command::decode([low, middle, high]).to_string(), text);
        }
    }
}
