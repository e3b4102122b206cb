//! The contract between an engine and the rest of the tool.
//!
//! An engine is a [`Game`] that loads a scene into a [`World`]. Everything else (timeline,
//! console, inspector, plots, viewport) works through those two and knows no game.

mod actors;
mod edit;
pub mod field;
mod game;
mod input;
mod observer;
mod picture;
mod probe;
mod source;
mod suggest;
mod trace;
mod world;

pub use actors::{ActorId, Actors};
pub use edit::{Edit, EditError};
pub use game::{AxisSpec, CameraStyle, CommandSpec, Control, Game, KeySpec};
pub use input::{Input, Keys, MAX_AXES, Timing};
pub use observer::{Detail, Event, EventKind, Observer, Report, Stage, StageReport};
pub use picture::{ActorView, Face, FaceClass, FaceId, Marker, Part, Role, Scenery, Shape};
pub use probe::{Candidate, Contact, Margin, Probe, Target, Verdict};
pub use source::{LoadError, Place, SourceFile};
pub(crate) use suggest::did_you_mean;
pub use trace::{Trace, TraceImport, TraceRow};
pub use world::World;
