//! The state of a running engine.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;

use super::field::Field;
use super::{
    ActorId, ActorView, Contents, Editable, Game, Input, Marker, Observer, Obstacles, Scenery,
};

/// Everything an engine remembers between updates, as one cheaply cloned value.
///
/// The root [`Field`] is a record with a list member named `actors`. Whatever an update can
/// change must be reachable as a field, or hashes and diffs would miss it.
///
/// This trait only steps. The methods of [`View`], [`Editable`] and [`Obstacles`] can be called on
/// a `dyn World` too, with no import.
///
/// Engines are part of this crate. Any release can add methods, so implementing these traits
/// elsewhere is not covered by the version number.
pub trait World: Field + View + Editable + Obstacles + Any + Send + Sync {
    /// The engine this state belongs to.
    fn game(&self) -> &'static Game;

    /// A copy that shares whatever neither side changes.
    fn snapshot(&self) -> Box<dyn World>;

    /// About how many bytes one kept snapshot costs, for the keyframe budget.
    fn snapshot_bytes(&self) -> usize;

    /// A digest of all that updates can read and that is in no field, in every level of the scene.
    fn data_digest(&self) -> u64 {
        0
    }

    /// Runs one update. The result never depends on the observer.
    fn update(&mut self, input: &Input, observer: &mut Observer);

    /// The real time that an update with this input stands for.
    fn seconds_per_update(&self, input: &Input) -> f64;

    /// Why play is over (a death, a fall out of the world), if it is.
    fn ending(&self) -> Option<String> {
        None
    }
}

/// What can be seen of a [`World`]: its actors and its level.
pub trait View {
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
    fn actor_tracks(&self, _id: ActorId) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Whether the player stands alive on firm ground.
    fn on_safe_ground(&self) -> bool;

    /// The geometry that does not move. The same `Arc` comes back until the level changes.
    fn scenery(&self) -> Arc<Scenery>;

    /// Named places in the level. An engine that has any takes the command `marker NAME`.
    fn markers(&self) -> Vec<Marker> {
        Vec::new()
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
        is_met: |_, now| now.ending().is_some() && !now.is_won(),
    };
}

/// What only an engine with several levels, a tick counter or scripts keeps account of. Each
/// answers the method of `dyn World` that has its name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accounts {
    pub contents: fn(&dyn World) -> Option<&Contents>,
    pub level_index: fn(&dyn World) -> Option<usize>,
    pub ticks_passed: fn(&dyn World) -> Option<u32>,
    /// The frame scale of the last update.
    pub frame_scale: fn(&dyn World) -> Option<u16>,
    pub relocations: fn(&dyn World) -> Option<u32>,
    pub tenancy: fn(&dyn World, ActorId) -> Option<u32>,
    pub is_won: fn(&dyn World) -> bool,
    pub fell_too_long: fn(&dyn World) -> bool,
    pub gauges: fn(&dyn World) -> Vec<(&'static str, String)>,
}

impl Accounts {
    pub const NONE: Self = Self {
        contents: |_| None,
        level_index: |_| None,
        ticks_passed: |_| None,
        frame_scale: |_| None,
        relocations: |_| None,
        tenancy: |_, _| None,
        is_won: |_| false,
        fell_too_long: |_| false,
        gauges: |_| Vec::new(),
    };
}

impl dyn World {
    /// The goals that the game offers to sweeps.
    pub fn goals(&self) -> &'static [GoalSpec] {
        self.game().goals
    }

    /// What loading the scene found. It is the same for every frame.
    pub fn contents(&self) -> &Contents {
        (self.game().accounts.contents)(self).unwrap_or(Contents::none())
    }

    /// Which of [`Contents::levels`] the player is in.
    pub fn level_index(&self) -> Option<usize> {
        (self.game().accounts.level_index)(self)
    }

    /// The level that the player is in.
    pub(crate) fn level(&self) -> Option<&super::LevelInfo> {
        self.contents().levels.as_slice().get(self.level_index()?)
    }

    /// Whole nominal ticks that the last update consumed.
    pub fn ticks_passed(&self) -> u32 {
        (self.game().accounts.ticks_passed)(self).unwrap_or(1)
    }

    /// The time that the game took its last update to cover.
    pub(crate) fn seconds_passed(&self) -> f64 {
        let scale =
            (self.game().accounts.frame_scale)(self).unwrap_or(super::Timing::NOMINAL_SCALE);
        let timing = super::Timing::Fixed { scale, ticks: 1 };
        self.seconds_per_update(&Input {
            timing,
            ..Input::default()
        })
    }

    /// A count that changes whenever a rule or a script puts the player somewhere, so that he has
    /// not passed what lies between.
    pub(crate) fn relocations(&self) -> u32 {
        (self.game().accounts.relocations)(self).unwrap_or(0)
    }

    /// A count that changes whenever an id is handed to another actor.
    pub(crate) fn tenancy(&self, id: ActorId) -> u32 {
        (self.game().accounts.tenancy)(self, id).unwrap_or(0)
    }

    /// Whether its [`ending`](World::ending) is the happy one.
    pub(crate) fn is_won(&self) -> bool {
        (self.game().accounts.is_won)(self)
    }

    /// Whether its [`ending`](World::ending) is a fall that the game gave up on before he landed.
    pub(crate) fn fell_too_long(&self) -> bool {
        (self.game().accounts.fell_too_long)(self)
    }

    /// What the original shows beside its picture, each after its heading.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub(crate) fn gauges(&self) -> Vec<(&'static str, String)> {
        (self.game().accounts.gauges)(self)
    }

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
