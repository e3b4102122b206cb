//! The whole state.

use std::sync::Arc;

use glam::Vec3;

use super::actor::{Actor, Herc};
use super::clock::{self, Clock};
use super::contact::first_contact;
use super::level::Level;
use super::locomotion::Legs;
use super::random::Random;
use super::ray_tool::RayTool;
use super::scenery::occupancy;
use super::{GAME, commands, frame, view};
use crate::engine::field::{Hidden, Path, fields};
use crate::engine::{
    ActorId, ActorView, Actors, Edit, EditError, Editable, Game, Input, LevelEdit, Marker,
    Observer, Obstacles, Scenery, View, World,
};

/// Every mover is tested against every other actor, so the work grows with the square of this.
pub(super) const MAX_ACTORS: usize = 256;

fields! {
    /// Everything that one frame leaves for the next.
    #[derive(Clone, Debug)]
    pub(crate) struct Battle {
        /// The HERC that the axes drive. Every other is an AI.
        pub piloted: Option<ActorId>,
        /// The frame timer.
        pub clock: Clock,
        /// The generator. An AI's collision draws once, and a dispatch once for each armour section.
        pub random: Random,
        /// The HERCs, the posts and the ray tool.
        pub actors: Actors<Actor>,
        /// The hills and buildings.
        pub level: Hidden<Arc<Level>>,
    }
}

impl Battle {
    pub fn herc(&self, id: ActorId) -> Option<&Herc> {
        match self.actors.get(id)? {
            Actor::Herc(herc) => Some(herc),
            _ => None,
        }
    }

    pub fn ray_tools(&self) -> impl Iterator<Item = (ActorId, &RayTool)> {
        self.actors.iter().filter_map(|(id, actor)| match actor {
            Actor::Ray(tool) => Some((id, tool)),
            _ => None,
        })
    }

    /// Every id given out so far, for loops that change the actors as they go.
    pub(super) fn ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.actors.issued() as u16).map(ActorId)
    }

    /// The game's list of actors, in which HERCs come first.
    pub(super) fn contact_order(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let hercs = self
            .actors
            .iter()
            .filter(|(_, actor)| matches!(actor, Actor::Herc(_)));
        hercs.chain(
            self.actors
                .iter()
                .filter(|(_, actor)| matches!(actor, Actor::Post(_))),
        )
    }

    pub(super) fn add(&mut self, actor: Actor) -> Result<ActorId, EditError> {
        let has_room = self.actors.iter().count() < MAX_ACTORS;
        let id = has_room.then(|| self.actors.push(actor)).flatten();
        id.ok_or_else(|| EditError::Refused(format!("a scene holds at most {MAX_ACTORS} actors")))
    }

    pub(super) fn name(&self, id: ActorId) -> &str {
        match self.actors.get(id) {
            Some(Actor::Herc(herc)) => &self.level.cast[*herc.role].name,
            Some(Actor::Post(post)) => &self.level.cast[*post.role].name,
            Some(Actor::Ray(_)) => "ray",
            None => "nothing",
        }
    }

    /// An actor's name with its id, for probes and events.
    pub(super) fn label(&self, id: ActorId) -> String {
        format!("{} [{}]", self.name(id), id.0)
    }

    fn piloted_herc(&self) -> Option<&Herc> {
        self.herc(self.piloted?)
    }
}

impl World for Battle {
    fn game(&self) -> &'static Game {
        &GAME
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn snapshot_bytes(&self) -> usize {
        size_of::<Self>() + self.actors.snapshot_bytes()
    }

    fn data_digest(&self) -> u64 {
        crate::engine::Digest::digest(&self.level.0)
    }

    fn update(&mut self, input: &Input, observer: &mut Observer) {
        frame::run(self, input, observer);
    }

    fn seconds_per_update(&self, input: &Input) -> f64 {
        clock::seconds(input.timing)
    }

    fn ending(&self) -> Option<String> {
        self.piloted_herc()?
            .dead
            .then(|| "The HERC was destroyed".into())
    }
}

impl View for Battle {
    fn player(&self) -> Option<ActorId> {
        self.piloted_herc().and(self.piloted)
    }

    fn actor_ids(&self) -> Vec<ActorId> {
        let solid = self.contact_order().map(|(id, _)| id);
        solid.chain(self.ray_tools().map(|(id, _)| id)).collect()
    }

    fn actor_view(&self, id: ActorId) -> Option<ActorView> {
        view::actor(self, id)
    }

    fn actor_position(&self, id: ActorId) -> Option<Vec3> {
        Some(view::pose(self.actors.get(id)?).0.drawn())
    }

    fn actor_tracks(&self, id: ActorId) -> Vec<(&'static str, String)> {
        Vec::from_iter(self.herc(id).map(|herc| ("state", view::activity(herc))))
    }

    fn on_safe_ground(&self) -> bool {
        self.piloted_herc()
            .is_some_and(|herc| !herc.dead && herc.body.legs != Legs::DISABLED)
    }

    fn scenery(&self) -> Arc<Scenery> {
        let draw = || Arc::new(view::scenery(&self.level));
        self.level.picture.get_or_init(draw).clone()
    }

    fn markers(&self) -> Vec<Marker> {
        let spots = self.level.spots.iter().map(|spot| Marker {
            name: spot.name.clone(),
            about: spot.about.clone(),
            position: spot.position.drawn(),
        });
        spots.collect()
    }
}

impl Editable for Battle {
    fn is_stand_in(&self, path: &Path) -> bool {
        let Some(herc) = path.owner(self).and_then(|id| self.herc(id)) else {
            return false;
        };
        let text = path.text(self);
        let name = text.split_once(".profile.").map(|(_, name)| name);
        name.is_some_and(|name| self.level.cast[*herc.role].stand_ins.contains(&name))
    }

    fn placement(&self, id: ActorId, position: Vec3, facing: Vec3) -> Result<Vec<Edit>, EditError> {
        view::placement(self, id, position, facing).ok_or(EditError::NoActor(id))
    }

    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError> {
        let actor = self.actors.get(original).copied();
        self.add(actor.ok_or(EditError::NoActor(original))?)
    }

    fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        self.actors.remove(id)
    }

    fn adjust(&mut self, edit: &LevelEdit) -> Result<(), EditError> {
        self.level.0 = Arc::new(self.level.adjusted(edit).map_err(EditError::Refused)?);
        Ok(())
    }

    fn command(&mut self, name: &str, arguments: &[String]) -> Result<(), EditError> {
        commands::run(self, name, arguments)
    }
}

impl Obstacles for Battle {
    fn body_overlap(&self, _depth: f32) -> Option<String> {
        let player = self.player()?;
        let body = &self.herc(player)?.body;
        let others = self.contact_order().filter(|(id, _)| *id != player);
        let others = others.filter_map(|(id, actor)| Some((id, actor.presence()?)));
        let met = first_contact(body, others, |_, _| {}).map(|id| self.name(id).to_owned());
        met.or_else(|| {
            let (object, _) = occupancy(&self.level.objects, body.position, |_, _| {})?;
            Some(self.level.label(object))
        })
    }
}
