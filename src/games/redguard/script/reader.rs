//! A cursor over bytecode.

use super::{Fault, Routine, opcode};

/// A place in a program.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub code: &'a [u8],
    pub at: u32,
    /// The script whose strings name objects here.
    pub strings: &'a Routine,
}

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let bytes = self
            .code
            .get(self.at as usize..)
            .and_then(<[u8]>::first_chunk);
        let bytes = *bytes.ok_or("the code runs past its end")?;
        self.at += N as u32;
        Ok(bytes)
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<u16, Fault> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u32, Fault> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at = self.at.saturating_add(bytes as u32);
    }

    /// Passes a call without making it, and returns its function, its parameter count and a
    /// reader at its parameters.
    pub fn pass_call(&mut self) -> Result<(u16, usize, Self), Fault> {
        let function = self.short()?;
        let count = if function == 0 {
            0
        } else {
            self.byte()?.into()
        };
        if count > opcode::MOST_PARAMETERS {
            return Err(format!("a call has {count} parameters").into());
        }
        let parameters = *self;
        self.skip(count * opcode::PARAMETER_BYTES);
        Ok((function, count, parameters))
    }
}
