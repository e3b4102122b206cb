//! The engines. None knows another.

pub mod earthsiege;
pub mod fairlight;
pub mod redguard;
