//! How one HERC walks: the controls pick an animation and its rate, and the animation moves it.

mod body;
mod channel;
mod controls;
mod gait;
mod motion;
mod motion_sets;
mod profile;
mod response;

pub use body::{Body, Legs};
pub use channel::Channel;
pub use motion::{Cursor, FRAME_TIME, Motion, MotionSet, Route, Sequence};
pub use profile::Profile;
pub use response::{Attempt, Course};
