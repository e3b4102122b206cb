//! What the program asks of the operating system. It knows nothing of games or recordings.

pub mod files;
pub mod lock;
