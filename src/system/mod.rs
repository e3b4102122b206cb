//! What the program asks of the operating system. It knows nothing of games or recordings.

pub mod canvas;
pub mod fault;
pub mod files;
pub mod job;
pub mod lock;
