//! Which actors update, and in what order.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Turn;
use crate::engine::ActorId;
use crate::engine::field::fields;
use crate::games::redguard::actor::{Actor, Attr};
use crate::games::redguard::level::{Cell, Window};
use crate::games::redguard::math::{Point, Units};
use crate::games::redguard::script::Disabled;
use crate::games::redguard::state::State;

/// A change of cell nearer to the view than this leaves the update list as it is.
const NEAR_VIEW: Units = Units(3584);

fields! {
    /// The update list, and what it is built from.
    #[derive(Clone, Debug, Default)]
    pub struct Lists {
        /// The point that the active cells are centred on. It is not the debugger's camera.
        pub view: Point => unit("map units"),
        /// Whether that point stays where it is in place of following the player.
        pub view_pinned: bool,
        /// The column and row of the first active cell.
        pub first_cell: [u8; 2],
        /// Whether the list will be built again in the next update.
        pub stale: bool,
        /// The actors that update, in order.
        pub active: Arc<Vec<ActorId>>,
        /// The actors that have moved since their cells were last looked at.
        pub moved: Vec<ActorId>,
        /// The actors that have been attached or linked to another.
        pub carried: Arc<Vec<ActorId>>,
        /// How many times an actor has joined a list.
        pub arrivals: u32,
        /// No actor of the same kind as this one updates.
        pub disabled_like: Option<ActorId>,
    }
}

impl Lists {
    pub fn window(&self) -> Window {
        Window {
            first: Cell(self.first_cell),
        }
    }

    /// Puts an actor at the front of the list that it belongs in.
    pub fn admit(&mut self, actor: &mut Actor, cell: Cell) {
        self.arrivals = self.arrivals.wrapping_add(1);
        (actor.presence.cell, actor.presence.arrival) = (cell.0, self.arrivals);
    }

    pub fn note_carried(&mut self, id: ActorId) {
        if !self.carried.contains(&id) {
            Arc::make_mut(&mut self.carried).push(id);
        }
    }

    /// Why an actor is left out when the list is built.
    pub fn reason_to_omit(&self, actor: &Actor) -> Option<&'static str> {
        let (window, cell) = (self.window(), Cell(actor.presence.cell));
        if actor.presence.persistent {
            None
        } else if !window.holds(cell) {
            Some("outside the active cells")
        } else {
            let is_shy = actor.attributes.is_set(Attr::SHORT_MAPPING) && window.has_on_border(cell);
            is_shy.then_some("on the border of the active cells, with attr_short_mapping set")
        }
    }
}

impl State {
    /// Why an actor that is on the update list takes no turn.
    pub fn reason_to_skip(&self, id: ActorId, actor: &Actor) -> Option<&'static str> {
        self.reason_to_skip_among(|id| self.actors.get(id), id, actor)
    }

    fn reason_to_skip_among<'a>(
        &self,
        actors: impl Fn(ActorId) -> Option<&'a Actor>,
        id: ActorId,
        actor: &Actor,
    ) -> Option<&'static str> {
        let kind = |actor: &Actor| &self.level.template(*actor.source).definition.name;
        let is_disabled = |like: ActorId| {
            like == id || actors(like).is_some_and(|like| kind(like) == kind(actor))
        };
        if id == self.controller.idle_role() {
            Some("the player role that is not selected")
        } else if self.lists.disabled_like.is_some_and(is_disabled) {
            Some("its script is disabled from the console")
        } else if actor.presence.excluded {
            Some("excluded from updates")
        } else if actor.script.killed {
            Some("killed by a script")
        } else if actor.script.disabled.contains(Disabled::OBJECT) {
            Some("disabled by a script")
        } else {
            (self.cheats.drno != 0 && id != self.controller.player())
                .then_some("stopped by the drno cheat")
        }
    }
}

impl Turn<'_> {
    pub(super) fn takes_turn(&self, id: ActorId, actor: &Actor) -> bool {
        self.state
            .reason_to_skip_among(|id| self.of_any_world(id), id, actor)
            .is_none()
    }

    /// Builds the update list again if the view has moved to another cell or the list is stale.
    pub(super) fn select_region(&mut self) {
        let is_pinned = self.state.lists.view_pinned;
        if let Some(player) = self.of_any_world(self.player()).filter(|_| !is_pinned) {
            self.state.lists.view = player.effective_position().units();
        }
        let lists = &mut self.state.lists;
        let window = Window::around(lists.view);
        if window == lists.window() && !lists.stale {
            return;
        }
        (lists.first_cell, lists.stale) = (window.first.0, false);
        let mut active = std::mem::take(Arc::make_mut(&mut lists.active));
        active.clear();
        let listed = self
            .residents()
            .filter(|(_, actor)| self.state.lists.reason_to_omit(actor).is_none());
        active.extend(listed.map(|(id, _)| id));
        active.sort_unstable_by_key(|&id| {
            self.other(id).map(|Actor { presence, .. }| {
                let list = if presence.persistent {
                    usize::MAX
                } else {
                    Cell(presence.cell).order()
                };
                (list, Reverse(presence.arrival), id)
            })
        });
        *Arc::make_mut(&mut self.state.lists.active) = active;
        self.roster.outdate();
    }

    fn relocate_moved_actors(&mut self) {
        let State { lists, actors, .. } = &mut *self.state;
        for index in 0..lists.moved.len() {
            let id = lists.moved[index];
            let Some(stored) = actors.get_mut(id) else {
                continue;
            };
            let actor = if id == self.id {
                &mut self.actor
            } else {
                stored
            };
            let place = match actor.attachment.link_owner {
                Some(_) => actor.attachment.position,
                None => actor.position,
            };
            let cell = Cell::of(place.units());
            if !actor.presence.persistent && cell.0 != actor.presence.cell {
                lists.admit(actor, cell);
                lists.stale |=
                    (actor.position - lists.view.q8()).level().length().units() > NEAR_VIEW;
            }
        }
        lists.moved.clear();
    }

    /// Has the actor's cell looked at before the next update. For an attached actor the original
    /// then takes the offset from its master for a place on the map.
    pub fn register_move(&mut self) {
        let moved = &mut self.state.lists.moved;
        if !self.actor.presence.persistent && !moved.contains(&self.id) {
            moved.push(self.id);
        }
    }

    pub(super) fn refresh_lists(&mut self) {
        self.relocate_moved_actors();
        self.select_region();
        let (player, idle) = (self.player(), self.state.controller.idle_role());
        for (id, is_idle) in [(player, false), (idle, true)] {
            let is_stale = |role: &Actor| {
                role.presence.animation_excluded != is_idle || role.presence.excluded != is_idle
            };
            if self.other(id).is_some_and(is_stale) {
                self.with_actor(id, |turn| {
                    let presence = &mut turn.actor.presence;
                    (presence.animation_excluded, presence.excluded) = (is_idle, is_idle);
                });
            }
        }
        if self.settings().disable_slaves != 0 || self.settings().disable_master_slaves != 0 {
            self.for_each_active(Self::exclude_if_disabled_slave);
        }
    }

    /// Turning the setting off again does not bring the actor back.
    fn exclude_if_disabled_slave(&mut self) {
        let is_master = self.actor.attributes.is_set(Attr::MASTER);
        let setting = if is_master {
            self.settings().disable_master_slaves
        } else {
            self.settings().disable_slaves
        };
        self.actor.presence.excluded |= self.actor.is_attached() && setting != 0;
    }
}
