//! The engine as the rules see it while one actor acts.

use crate::engine::{ActorId, Keys, Observer, Rule, Stage};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::collision::{Candidates, Roster, SlopeCheck, Spheres};
use crate::games::redguard::level::{Level, Look, Template};
use crate::games::redguard::math::{Angles, Position};
use crate::games::redguard::motion::{Footfall, Snapshot};
use crate::games::redguard::rules;
use crate::games::redguard::settings::Settings;
use crate::games::redguard::state::State;

/// Stands for the actor between turns. No actor is ever given this id.
const NOBODY: ActorId = ActorId(u16::MAX);

/// The whole state, with one actor lifted out of it so that rules can change both at once.
///
/// What is below `observer` lasts for one actor's update and is not part of the state.
pub struct Turn<'a> {
    pub state: &'a mut State,
    pub level: &'a Level,
    pub keys: Keys,
    pub id: ActorId,
    /// The acting actor. Its slot in the state holds a blank meanwhile; see [`Self::other`].
    pub actor: Actor,
    pub template: &'a Template,
    pub observer: &'a mut Observer,
    /// What the actor can meet.
    pub near: Candidates<'a>,
    pub roster: Roster,
    /// Its spheres and angles as its update began.
    pub working_shape: (Spheres, Angles),
    /// Which sides have taken a step.
    pub called: [bool; 4],
    pub slope_check: Option<SlopeCheck>,
    pub footfall: Option<Footfall>,
    pub snapshot: Snapshot,
    pub animation_nesting: u8,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(super) fn new(
        state: &'a mut State,
        level: &'a Level,
        keys: Keys,
        observer: &'a mut Observer,
    ) -> Self {
        Self {
            state,
            level,
            keys,
            id: NOBODY,
            actor: Actor::default(),
            template: &level.stranger,
            observer,
            near: Candidates::default(),
            roster: Roster::default(),
            working_shape: Default::default(),
            called: [false; 4],
            slope_check: None,
            footfall: None,
            snapshot: Snapshot::default(),
            animation_nesting: 0,
        }
    }

    /// Runs `rules` as a named stage of the acting actor.
    #[inline]
    pub fn stage<R>(&mut self, stage: &'static Stage, rules: impl FnOnce(&mut Self) -> R) -> R {
        self.stage_for(Some(self.id).filter(|&id| id != NOBODY), stage, rules)
    }

    /// Runs `rules` as a named stage of the whole world, whoever is lifted out.
    #[inline]
    pub(super) fn world_stage(&mut self, stage: &'static Stage, rules: impl FnOnce(&mut Self)) {
        self.stage_for(None, stage, rules);
    }

    /// Only this captures states, and only when asked to.
    #[inline]
    fn stage_for<R>(
        &mut self,
        actor: Option<ActorId>,
        stage: &'static Stage,
        rules: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.observer.begin_stage(stage, actor);
        let result = rules(self);
        self.observer.end_stage(|| {
            let mut state = self.state.clone();
            if let Some(slot) = state.actors.get_mut(self.id) {
                slot.clone_from(&self.actor);
            }
            Box::new(state)
        });
        result
    }

    /// Runs `rules` with another actor acting, if it exists.
    pub fn with_actor<R>(&mut self, id: ActorId, rules: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.other(id)?;
        let before = self.id;
        self.switch_to(id);
        let result = rules(self);
        self.switch_to(before);
        Some(result)
    }

    /// Runs `rules` for each actor of the update list in turn.
    pub fn for_each_active(&mut self, rules: impl Fn(&mut Self)) {
        self.for_each_active_if(|_, _, _| true, rules);
    }

    /// As [`Self::for_each_active`]. An actor that is passed over stays shared with snapshots.
    pub fn for_each_active_if(
        &mut self,
        is_wanted: impl Fn(&Self, ActorId, &Actor) -> bool,
        rules: impl Fn(&mut Self),
    ) {
        let before = self.id;
        for index in 0..self.state.lists.active.len() {
            let id = self.state.lists.active[index];
            if self
                .other(id)
                .is_some_and(|actor| is_wanted(self, id, actor))
            {
                self.switch_to(id);
                rules(self);
            }
        }
        self.switch_to(before);
    }

    /// Runs `rules` for the whole world with the player lifted out. Most of them are his, and
    /// lifting an actor copies a kilobyte.
    pub(super) fn with_player_at_hand(&mut self, rules: impl FnOnce(&mut Self)) {
        self.switch_to(self.player());
        rules(self);
        self.switch_to(NOBODY);
    }

    #[inline]
    fn switch_to(&mut self, id: ActorId) {
        if id != self.id {
            self.exchange_for(id);
        }
    }

    fn exchange_for(&mut self, id: ActorId) {
        for id in [self.id, id] {
            if let Some(slot) = self.state.actors.get_mut(id) {
                std::mem::swap(slot, &mut self.actor);
            }
        }
        self.id = id;
        self.template = self.level.template(*self.actor.source);
    }

    /// Any actor of this world, the acting one included.
    pub fn other(&self, id: ActorId) -> Option<&Actor> {
        self.of_any_world(id)
            .filter(|actor| actor.source.world == self.level.number)
    }

    #[inline]
    pub fn of_any_world(&self, id: ActorId) -> Option<&Actor> {
        let stored = self.state.actors.get(id)?;
        Some(if id == self.id { &self.actor } else { stored })
    }

    /// Every actor of this world, by rising id.
    pub fn residents(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state
            .actors
            .iter()
            .filter_map(|(id, _)| Some((id, self.other(id)?)))
    }

    /// Puts the actor somewhere, without passing what lies between.
    pub fn relocate(&mut self, position: Position) {
        self.actor.position = position;
        self.note_relocation();
    }

    pub fn note_relocation(&mut self) {
        let count = self.state.relocations.0;
        self.state.relocations.0 = count.wrapping_add(self.is_player().into());
    }

    pub fn player(&self) -> ActorId {
        self.state.controller.player()
    }

    pub fn is_player(&self) -> bool {
        self.id == self.player()
    }

    pub fn has_static_model(&self) -> bool {
        matches!(self.template.look, Look::Static(_))
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub fn scale(&self) -> i32 {
        self.state.clock.frame_scale
    }

    pub fn ticks(&self) -> i32 {
        self.state.clock.ticks
    }

    pub fn holds(&self, key: Keys) -> bool {
        self.keys.contains(key)
    }

    /// A random number below `bound`; zero where the original would hang.
    pub fn random_below(&mut self, bound: i32) -> i32 {
        self.state.random.below(bound).unwrap_or_else(|| {
            self.event(rules::RANDOM_BOUND_UNDEFINED, || {
                format!("a random number below {bound} is undefined; taken as 0")
            });
            0
        })
    }

    #[inline]
    pub fn event(&mut self, rule: &'static Rule, text: impl FnOnce() -> String) {
        self.observer.event(rule, text);
    }
}
