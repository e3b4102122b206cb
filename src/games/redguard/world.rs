//! The engine's side of the contract.

use std::sync::Arc;

use glam::Vec3;

use super::actor::{Actor, Attr, LivingState};
use super::math::{Position, Q8, heading_of};
use super::player::{Cause, Controller};
use super::state::State;
use super::{GAME, stand_in};
use crate::engine::field::{Path, Value};
use crate::engine::{
    Accounts, ActorId, ActorView, Barrier, Edit, EditError, Editable, Game, Input, LevelEdit,
    Marker, Observer, Obstacles, Scenery, View, World,
};

pub const ACCOUNTS: Accounts = Accounts {
    contents: |world| Some(&State::of(world)?.atlas.contents),
    level_index: |world| State::of(world).and_then(|it| it.atlas.index_of(it.level.number)),
    ticks_passed: |world| Some(State::of(world)?.clock.ticks.max(0).unsigned_abs()),
    frame_scale: |world| State::of(world)?.clock.frame_scale.try_into().ok(),
    relocations: |world| Some(State::of(world)?.relocations.0),
    fell_too_long: |world| {
        State::of(world).is_some_and(|it| it.controller.death.cause == Cause::ENDLESS_FALL)
    },
    ..Accounts::NONE
};

impl World for State {
    fn game(&self) -> &'static Game {
        &GAME
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn snapshot_bytes(&self) -> usize {
        // Each actor that takes a turn is copied, with its spheres and its page of pointers.
        const PER_ACTOR: usize = size_of::<Actor>() + 256;
        size_of::<Self>() + self.actors.issued() + self.lists.active.len() * PER_ACTOR
    }

    fn data_digest(&self) -> u64 {
        self.atlas.data_digest()
    }

    fn update(&mut self, input: &Input, observer: &mut Observer) {
        self.run_update(input, observer);
    }

    fn seconds_per_update(&self, input: &Input) -> f64 {
        super::clock::seconds_per_update(input.timing)
    }

    fn ending(&self) -> Option<String> {
        let death = &self.controller.death;
        let ending = death.ending()?;
        let player = self.selected_player().filter(|_| death.cause.is_ground());
        Some(
            match player.and_then(|it| self.level.deadly_ground_under(it)) {
                Some(ground) => format!("{ending}: {ground}"),
                None => ending.to_owned(),
            },
        )
    }
}

impl View for State {
    fn player(&self) -> Option<ActorId> {
        Some(self.controller.player())
    }

    fn actor_ids(&self) -> Vec<ActorId> {
        let mut waiting = vec![false; self.actors.issued()];
        let residents: Vec<_> = self.residents().map(|(id, _)| id).collect();
        residents.iter().for_each(|id| waiting[id.index()] = true);
        let in_order = self.lists.active.iter().copied().chain(residents);
        in_order
            .filter(|id| waiting.get_mut(id.index()).is_some_and(std::mem::take))
            .collect()
    }

    fn actor_view(&self, id: ActorId) -> Option<ActorView> {
        Some(self.view_of(id, self.resident(id).ok()?))
    }

    fn actor_position(&self, id: ActorId) -> Option<Vec3> {
        Some(self.resident(id).ok()?.effective_position().drawn())
    }

    fn actor_tracks(&self, id: ActorId) -> Vec<(&'static str, String)> {
        self.resident(id)
            .map_or_else(|_| Vec::new(), |actor| self.tracks_of(actor))
    }

    fn on_safe_ground(&self) -> bool {
        let is_safe = |player: &Actor| {
            let is_ordinary = player.living_state == LivingState::ORDINARY;
            is_ordinary && player.movement.is_steady() && !player.footing.surface.is_lethal()
        };
        self.controller.death.ending().is_none() && self.selected_player().is_some_and(is_safe)
    }

    fn scenery(&self) -> Arc<Scenery> {
        self.level.scenery()
    }

    fn markers(&self) -> Vec<Marker> {
        let markers = self.level.markers.iter().flatten().map(|marker| Marker {
            name: marker.name.clone(),
            about: marker.about.clone(),
            position: marker.position.drawn(),
        });
        markers.collect()
    }
}

impl Editable for State {
    fn is_stand_in(&self, path: &Path) -> bool {
        let Some(actor) = path.owner(self).and_then(|id| self.actors.get(id)) else {
            return false;
        };
        let text = path.text(self);
        let member = text.split('.').nth(1).unwrap_or_default();
        let template = self.level.template(*actor.source);
        template.definition.is_stand_in
            && match Attr::parse(member).filter(|_| member.starts_with("attr_")) {
                Some(attr) => template.attributes.is_set(attr) && !stand_in::is_published(attr),
                None => member == "animation",
            }
    }

    fn placement(&self, id: ActorId, position: Vec3, facing: Vec3) -> Result<Vec<Edit>, EditError> {
        let actor = self.resident(id)?;
        if actor.is_attached() {
            let cause =
                "an attached actor goes where its master does; set its offset in `position`";
            return Err(EditError::Refused(cause.into()));
        }
        let q8 = |it: Vec3| Position::from((it * 256.0).round().as_ivec3().to_array().map(Q8));
        let (from, to) = (actor.position, q8(position));
        let axes = [
            ("position.x", from.x.0, to.x.0),
            ("position.y", from.y.0, to.y.0),
            ("position.z", from.z.0, to.z.0),
        ];
        let mut edits = Edit::changes(&id.to_string(), axes);
        if facing != Vec3::ZERO && facing.distance(actor.facing()) > 1e-3 {
            let heading = Value::Int(heading_of(q8(facing * 2.0)).0.into());
            edits.push(Edit::Set(format!("{id}.heading"), heading));
        }
        Ok(edits)
    }

    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError> {
        let copy = self.resident(original)?.clone();
        let is_carried = copy.is_carried();
        let id = self
            .add_actor(copy)
            .ok_or_else(|| EditError::Refused("the actor ids have run out".into()))?;
        if is_carried {
            self.lists.note_carried(id);
        }
        Ok(id)
    }

    fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        self.resident(id)?;
        if Controller::ROLES.contains(&id) {
            return Err(EditError::Refused(
                "the game cannot run without its two player roles".into(),
            ));
        }
        self.lists.stale = true;
        self.actors.remove(id)
    }

    fn adjust(&mut self, edit: &LevelEdit) -> Result<(), EditError> {
        self.adjust_level(edit).map_err(EditError::Refused)
    }

    fn command(&mut self, name: &str, arguments: &[String]) -> Result<(), EditError> {
        self.run_command(name, arguments)
            .map_err(EditError::Refused)
    }
}

impl Obstacles for State {
    fn barriers(&self, list: &mut Vec<Barrier>) {
        self.list_barriers(list);
    }

    fn body_overlap(&self, depth: f32) -> Option<String> {
        self.round_model_at_player(depth)
    }
}

impl State {
    fn of(world: &dyn World) -> Option<&Self> {
        world.downcast_ref()
    }

    /// An actor of the current world.
    pub fn resident(&self, id: ActorId) -> Result<&Actor, EditError> {
        let actor = self
            .actors
            .get(id)
            .filter(|actor| actor.source.world == self.level.number);
        actor.ok_or(EditError::NoActor(id))
    }
}
