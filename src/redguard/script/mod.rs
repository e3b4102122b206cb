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
mod scheduler;
mod statements;

pub use memory::{Channel, Disabled, Flag, Script, Task};
pub use program::{FlagKind, FlagSpec, Program, Routine, Symbols};

/// Why a script cannot go on. It parks that one actor's script.
#[derive(Debug)]
pub struct Fault(String);

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self(cause.into())
    }
}
