//! The bytes of the script language.

pub const TASK: u8 = 0x00;
pub const MULTITASK: u8 = 0x01;
pub const FUNCTION: u8 = 0x02;
pub const IF: u8 = 0x03;
pub const GOTO: u8 = 0x04;
pub const END: u8 = 0x05;
pub const FLAG: u8 = 0x06;
pub const NUMBER: u8 = 0x07;
pub const LOCAL: u8 = 0x0a;
pub const INCREMENT: u8 = 0x0f;
pub const DECREMENT: u8 = 0x10;
pub const GOSUB: u8 = 0x11;
pub const RETURN: u8 = 0x12;
pub const END_ENTRY: u8 = 0x13;
pub const PROPERTY: u8 = 0x14;
pub const STRING: u8 = 0x15;
pub const SHORT_NUMBER: u8 = 0x16;
pub const ANCHOR: u8 = 0x17;
pub const YIELD: u8 = 0x18;
pub const OBJECT_CALL: u8 = 0x19;
pub const OBJECT_FUNCTION: u8 = 0x1a;
pub const TASK_STOP: u8 = 0x1b;
pub const TASK_PAUSE: u8 = 0x1c;
pub const TASK_RESUME: u8 = 0x1d;
pub const IF_RETURN_STATE: u8 = 0x1e;

/// The first byte of an object.
pub mod object {
    pub const ME: u8 = 0x00;
    pub const PLAYER: u8 = 0x01;
    pub const CAMERA: u8 = 0x02;
    pub const NAMED: u8 = 0x04;
    pub const IN_LOCAL: u8 = 0x0a;
}

/// The byte after a variable in a comparison.
pub mod update {
    pub const NONE: u8 = 0;
    pub const INCREMENT: u8 = 10;
    pub const DECREMENT: u8 = 11;
}

/// The operators of a formula, numbered from 1; 0 ends it.
pub const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "<<", ">>", "&", "|", "^"];
/// The comparisons, numbered from 0.
pub const COMPARISONS: [&str; 6] = ["==", "!=", "<", ">", "<=", ">="];
/// The number of `!=` among those.
pub const NOT_EQUAL: u8 = 1;
/// What joins two comparisons, numbered from 1; 0 ends the condition.
pub const JOINS: [&str; 2] = ["and", "or"];

pub const PARAMETER_BYTES: usize = 5;
pub const MOST_PARAMETERS: usize = 8;
