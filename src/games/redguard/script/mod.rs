//! Actor scripts: the bytecode interpreter, its tasks and native functions, and a compiler for
//! the text form that scenes use.

pub mod compiler;
mod function_names;
mod memory;
mod natives;
mod opcode;
mod operands;
mod program;
mod properties;
mod reader;
mod scheduler;
mod statements;
mod survey;
#[cfg(test)]
mod tests;
mod variables;

pub use memory::{Channel, Disabled, Flag, Script, Task};
pub use program::{FlagKind, FlagSpec, Program, Routine, Symbols};

/// Why a script cannot go on. It parks that one actor's script.
#[derive(Debug)]
pub struct Fault(String);

impl Fault {
    /// With the place of this address, if that lies in `routine`.
    fn at(self, address: u32, routine: &Routine) -> Self {
        let (Self(cause), offset) = (self, address.wrapping_sub(routine.base));
        Self(match routine.line_at(offset) {
            Some(line) => format!("{cause} (line {line})"),
            None if offset <= routine.length => format!("{cause} (offset {offset})"),
            None => cause,
        })
    }
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self(cause.into())
    }
}
