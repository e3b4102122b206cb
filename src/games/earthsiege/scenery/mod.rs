//! Hills and buildings: height fields, and the queries made of them.
//!
//! Each query tells a `witness` what it tests as it goes. One that ignores it costs nothing.

mod field;
mod object;
mod ray;
mod segment;

pub use field::{Cell, HeightField};
pub use object::{Footing, Object, occupancy};
pub use ray::{Ray, RayStep};
pub use segment::{BadSpacing, SegmentStep};
