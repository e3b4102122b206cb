//! The contract between an engine and the rest of the tool.
//!
//! An engine is a [`Game`] that loads a scene into a [`World`]. Everything else (timeline,
//! console, inspector, plots, viewport) works through those two and knows no game.

mod actors;
mod adjustment;
mod barrier;
mod choices;
mod contents;
mod correction;
mod digest;
mod edit;
mod extent;
mod face_index;
pub mod field;
mod file_error;
mod game;
mod import;
mod input;
pub(crate) mod limit;
mod margin;
mod observer;
mod picture;
pub(crate) mod polygon;
mod probe;
mod question;
mod roaming;
mod rule;
mod ruler;
mod source;
mod suggest;
mod trace;
mod wording;
mod world;

pub use actors::ActorId;
pub use adjustment::LevelEdit;
pub use barrier::{Barrier, Form, Obstacles};
pub use choices::{Choices, KeptMarker, ObjectChange, ObjectChoice, Sides, Solids, StartRule};
pub use contents::{Contents, Entrance, LevelInfo, MeshObject, MeshReport, Solidity};
pub use edit::{Edit, EditError, Editable};
pub use file_error::{FileError, Place};
pub use game::{AxisSpec, CommandSpec, Game, KeySpec};
pub use import::{MeshOptions, UpAxis};
pub use input::{Input, Keys, MAX_AXES, Timing};
pub use margin::Margin;
pub use observer::{Detail, Event, EventKind, Observer, Report, Stage, StageReport};
pub use picture::{ActorView, Face, FaceClass, FaceId, Marker, Part, Role, Scenery, Shape};
pub use probe::{Candidate, Contact, Probe, Target, Verdict};
pub use rule::{Relation, Rule};
pub use source::SourceFile;
pub use world::{GoalSpec, View, World};

pub(crate) use actors::Actors;
pub(crate) use contents::Exit;
pub(crate) use correction::Correction;
pub(crate) use digest::{Digest, digested, digested_as};
pub(crate) use extent::{DExtent, Extent, FlatExtent};
pub(crate) use face_index::FaceIndex;
pub(crate) use game::{CameraStyle, Control, Tool};
pub(crate) use import::{Importer, SnapshotReader};
pub(crate) use observer::stages;
pub(crate) use question::{
    Diagnosis, Evidence, Failure, Lead, Past, ProbeId, Question, Surprise, UntestedMove, Update,
    actor_name,
};
pub(crate) use roaming::{Errands, Posture, Roaming, Stance, Steering};
pub(crate) use rule::{Fact, Scale, rules};
pub(crate) use ruler::{Ruler, whole};
pub(crate) use source::{decoded, read_bytes};
pub(crate) use suggest::{did_you_mean, no_such, place_among, place_of};
pub(crate) use trace::{Trace, TraceImport, TraceRow};
pub(crate) use wording::{capitalised, counted, grouped, listed, quoted};
pub(crate) use world::Accounts;
