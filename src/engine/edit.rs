//! Changes made to a state from outside an update.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::field::{FieldError, Path, Value};
use super::{ActorId, LevelEdit, World};

/// How a [`World`] is changed, other than by setting a field.
pub trait Editable {
    /// Whether a field's starting value is our own choice and not the game's data.
    fn is_stand_in(&self, _path: &Path) -> bool {
        false
    }

    /// The edits that would give an actor this [`position`](super::ActorView::position) and
    /// [`facing`](super::ActorView::facing), or the nearest that its fields can hold.
    fn placement(&self, id: ActorId, position: Vec3, facing: Vec3) -> Result<Vec<Edit>, EditError>;

    /// Adds a copy of an actor under a new id.
    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError>;

    /// Removes an actor. Its id is never used again.
    fn remove(&mut self, id: ActorId) -> Result<(), EditError>;

    /// Moves or flips an object of a level. An error must leave the state unchanged.
    fn adjust(&mut self, _edit: &LevelEdit) -> Result<(), EditError> {
        Err(EditError::Refused(
            "everything in this game is an actor, which `set` moves".into(),
        ))
    }

    /// Runs one of [`Game::commands`](super::Game::commands). An error must leave the state
    /// unchanged.
    fn command(&mut self, name: &str, arguments: &[String]) -> Result<(), EditError>;
}

/// A user's change, as recordings store it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Stores a raw value in the field at a path.
    Set(String, Value),
    /// Adds a copy of an actor.
    Spawn(ActorId),
    /// Removes an actor.
    Remove(ActorId),
    /// Runs one of the engine's own commands with its arguments.
    Command(String, Vec<String>),
    /// Moves or flips an object of a level.
    Level(Box<LevelEdit>),
}

impl Edit {
    /// Puts the player at a marker.
    pub(crate) fn to_marker(name: &str) -> Self {
        Self::Command("marker".into(), vec![name.into()])
    }

    /// Sets each of an actor's fields, given by name with its old and its new value, that changes.
    pub(crate) fn changes<T: Into<i64> + PartialEq>(
        actor: &str,
        fields: impl IntoIterator<Item = (&'static str, T, T)>,
    ) -> Vec<Self> {
        let changed = fields.into_iter().filter(|(_, old, new)| old != new);
        let set = |(name, _, new): (_, T, T)| {
            Self::Set(format!("{actor}.{name}"), Value::Int(new.into()))
        };
        changed.map(set).collect()
    }

    /// Makes the change. An error leaves the state as it was.
    pub fn apply(&self, world: &mut dyn World) -> Result<(), EditError> {
        match self {
            Self::Set(path, value) => Ok(Path::parse(path, world)?.set(world, *value)?),
            Self::Spawn(original) => world.spawn_copy(*original).map(drop),
            Self::Remove(id) => world.remove(*id),
            Self::Level(edit) => {
                edit.check().map_err(EditError::Refused)?;
                world.adjust(edit)
            }
            Self::Command(name, arguments) => world.command(name, arguments),
        }
    }
}

impl fmt::Display for Edit {
    /// Writes the console line that makes this edit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(path, value) => write!(f, "set {path} {value}"),
            Self::Spawn(original) => write!(f, "spawn {}", original.0),
            Self::Level(edit) => edit.fmt(f),
            Self::Remove(id) => write!(f, "remove {}", id.0),
            Self::Command(name, arguments) => {
                f.write_str(name)?;
                arguments.iter().try_for_each(|word| write!(f, " {word}"))
            }
        }
    }
}

/// Why an edit was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The path or the value is wrong.
    #[error(transparent)]
    Field(#[from] FieldError),
    /// The actor does not exist at that frame.
    #[error("there is no {0}")]
    NoActor(ActorId),
    /// The engine cannot do it, for the reason given.
    #[error("{0}")]
    Refused(String),
}
