//! The state of a running engine.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;

use super::field::{Field, Path};
use super::{
    ActorId, ActorView, Barrier, Contents, Edit, EditError, Face, Game, Input, Marker, Observer,
    Probe, Scenery,
};

/// Everything an engine remembers between updates, as one cheaply cloned value.
///
/// The root [`Field`] is a record with a list member named `actors`. Whatever an update can
/// change must be reachable as a field, or hashes and diffs would miss it.
///
/// Engines are part of this crate. Any release can add methods here, so implementing the trait
/// elsewhere is not covered by the version number.
pub trait World: Field + Any + Send + Sync {
    /// The engine this state belongs to.
    fn game(&self) -> &'static Game;

    /// A copy that shares whatever neither side changes.
    fn snapshot(&self) -> Box<dyn World>;

    /// About how many bytes one kept snapshot costs, for the keyframe budget.
    #[doc(hidden)]
    fn snapshot_bytes(&self) -> usize;

    /// A digest of all that updates can read and that is in no field, in every level of the scene.
    #[doc(hidden)]
    fn data_digest(&self) -> u64 {
        0
    }

    /// Runs one update. The result never depends on the observer.
    fn update(&mut self, input: &Input, observer: &mut Observer);

    /// Whole nominal ticks that the last update consumed.
    fn ticks_passed(&self) -> u32 {
        1
    }

    /// The real time that an update with this input stands for.
    fn seconds_per_update(&self, input: &Input) -> f64;

    /// The controlled actor, which the path `player` names.
    fn player(&self) -> Option<ActorId>;

    /// Every actor: those that update, in update order, then the rest.
    fn actor_ids(&self) -> Vec<ActorId>;

    /// How an actor looks and is described.
    fn actor_view(&self, id: ActorId) -> Option<ActorView>;

    /// An actor's [`ActorView::position`], for callers that need it after every update.
    fn actor_position(&self, id: ActorId) -> Option<Vec3> {
        Some(self.actor_view(id)?.position)
    }

    /// What an actor is doing, as those of its [`ActorView::columns`] that get a track on the
    /// timeline. It is asked after every update, so it must not build the actor's shapes.
    #[doc(hidden)]
    fn actor_tracks(&self, _id: ActorId) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The geometry that does not move. The same `Arc` comes back until the level changes.
    fn scenery(&self) -> Arc<Scenery>;

    /// Adds the actors whose faces are meant to stop the player. It is asked after every update.
    #[doc(hidden)]
    fn barriers(&self, _list: &mut Vec<Barrier>) {}

    /// The faces of a barrier's model, in its own coordinates.
    #[doc(hidden)]
    fn model_faces(&self, _model: usize) -> Vec<Face> {
        Vec::new()
    }

    /// The name of something that collides as a volume, not by faces, and that the player's body
    /// is in. An engine that rounds lets him be this deep in it.
    #[doc(hidden)]
    fn body_overlap(&self, _depth: f32) -> Option<String> {
        None
    }

    /// A count that changes whenever a rule or a script puts the player somewhere, so that he has
    /// not passed what lies between.
    #[doc(hidden)]
    fn relocations(&self) -> u32 {
        0
    }

    /// What loading the scene found. It is the same for every frame.
    fn contents(&self) -> &Contents {
        Contents::none()
    }

    /// Which of [`Contents::levels`] the player is in.
    fn level_index(&self) -> Option<usize> {
        None
    }

    /// Named places in the level. An engine that has any takes the command `marker NAME`.
    fn markers(&self) -> Vec<Marker> {
        Vec::new()
    }

    /// The probes of the user's own tools, such as a ray, made afresh from this state. They
    /// belong to no update, so they follow an edit at once.
    #[doc(hidden)]
    fn instruments(&self) -> Vec<Probe> {
        Vec::new()
    }

    /// What the user's tools can do with a point of the level, as edits with their menu entries.
    #[doc(hidden)]
    fn edits_for_point(&self, _point: Vec3) -> Vec<(&'static str, Edit)> {
        Vec::new()
    }

    /// Why play is over (a death, a fall out of the world), if it is.
    fn ending(&self) -> Option<String> {
        None
    }

    /// Whether the player stands alive on firm ground.
    #[doc(hidden)]
    fn on_safe_ground(&self) -> bool;

    /// The goals that the game offers to sweeps.
    fn goals(&self) -> &'static [GoalSpec] {
        &[]
    }

    /// The edits after which the clock behaves as on a machine that has long run at this rate.
    /// There are none if it needs no time to measure one.
    #[doc(hidden)]
    fn edits_for_frame_rate(&self, _fps: u16) -> Vec<Edit> {
        Vec::new()
    }

    /// Whether a field's starting value is our own choice and not the game's data.
    fn is_stand_in(&self, _path: &Path) -> bool {
        false
    }

    /// The edits that would give an actor this [`ActorView::position`] and
    /// [`ActorView::facing`], or the nearest that its fields can hold.
    fn placement(
        &self,
        _id: ActorId,
        _position: Vec3,
        _facing: Vec3,
    ) -> Result<Vec<Edit>, EditError> {
        let title = self.game().title;
        Err(EditError::Refused(format!(
            "{title}'s actors can be moved only through their fields"
        )))
    }

    /// Adds a copy of an actor under a new id.
    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError>;

    /// Removes an actor. Its id is never used again.
    fn remove(&mut self, id: ActorId) -> Result<(), EditError>;

    /// Runs one of [`Game::commands`]. An error must leave the state unchanged.
    fn command(&mut self, name: &str, _arguments: &[String]) -> Result<(), EditError> {
        Err(EditError::Refused(format!(
            "{} has no command `{name}`",
            self.game().title
        )))
    }
}

/// Something that can befall the player, and that only his game can tell.
#[derive(Debug)]
#[non_exhaustive]
pub struct GoalSpec {
    /// The lower-case name that sweep files use.
    pub name: &'static str,
    /// What the player did, such as "took damage".
    pub description: &'static str,
    /// Whether he has, given the state that the run began with and the present one.
    pub is_met: fn(&dyn World, &dyn World) -> bool,
}

impl GoalSpec {
    /// The goal of any game whose play can end.
    pub(crate) const DEATH: Self = Self {
        name: "death",
        description: "died",
        is_met: |_, now| now.ending().is_some(),
    };
}

impl dyn World {
    /// The concrete state, for the panes and commands that belong to one game.
    pub(crate) fn downcast_ref<T: World>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Clone for Box<dyn World> {
    fn clone(&self) -> Self {
        self.snapshot()
    }
}
