//! The contract between an engine and the rest of the tool.
//!
//! An engine is a [`Game`] that loads a scene into a [`World`]. Everything else (timeline,
//! console, inspector, plots, viewport) works through those two and knows no game.

mod actors;
mod contents;
mod edit;
pub mod field;
mod game;
mod import;
mod input;
mod observer;
mod picture;
mod probe;
mod source;
mod suggest;
mod trace;
mod world;

pub use actors::{ActorId, Actors};
pub use contents::{Area, Contents, Entrance};
pub use edit::{Edit, EditError};
pub use game::{AxisSpec, CameraStyle, CommandSpec, Control, Game, KeySpec};
pub use import::{GoOn, Importer, MeshOptions, UpAxis};
pub use input::{Input, Keys, MAX_AXES, Timing};
pub use observer::{Detail, Event, EventKind, Observer, Report, Stage, StageReport};
pub use picture::{ActorView, Face, FaceClass, FaceId, Marker, Part, Role, Scenery, Shape};
pub use probe::{Candidate, Contact, Margin, Probe, Target, Verdict};
pub(crate) use source::read_bytes;
pub use source::{LoadError, Place, SourceFile};
pub(crate) use suggest::did_you_mean;
pub use trace::{Trace, TraceImport, TraceRow};
pub use world::{GoalSpec, World};
