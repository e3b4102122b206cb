//! The models that an actor can meet in one update.

use arrayvec::ArrayVec;

use super::{Log, Owner, Solid, topic};
use crate::engine::{ActorId, Candidate, Margin, Shape, Target, Verdict};
use crate::redguard::actor::{Attr, ModelFlags, Motion};
use crate::redguard::level::{Ground, Look, OffGrid, Placed, Window};
use crate::redguard::math::{Point, Real, single, truncate};
use crate::redguard::update::Turn;

const LIMIT: usize = 64;
/// The search radius of an actor with no model.
const BARE_RADIUS: f32 = 200.0;

/// Something that collides as spheres.
#[derive(Clone, Copy, Debug)]
pub enum Round<'a> {
    Static(&'a Placed),
    Actor(ActorId),
}

/// The two candidate lists, in the order that queries visit them.
#[derive(Clone, Debug, Default)]
pub struct Candidates<'a> {
    pub solids: ArrayVec<Solid<'a>, LIMIT>,
    pub rounds: ArrayVec<Round<'a>, LIMIT>,
}

impl<'a> Turn<'a> {
    /// The solids that most queries visit: a rope jump passes through loose models.
    pub fn obstacles(&self) -> impl Iterator<Item = &Solid<'a>> {
        let off_rope = self.actor.movement.queued == Motion::ROPE_JUMP;
        let solids = self.near.solids.iter();
        solids.filter(move |solid| !(off_rope && solid.candidate_type == Solid::LOOSE))
    }

    /// The terrain under a point.
    pub fn ground_at(&mut self, point: Point) -> Option<Ground> {
        self.level
            .terrain
            .as_ref()?
            .ground_at(point)
            .unwrap_or_else(|OffGrid| {
                self.hazard(|| "the terrain is read outside its grid, and taken as absent".into());
                None
            })
    }

    /// Lists what is near the actor, by the size of its model.
    pub fn gather_candidates(&mut self) {
        let window = self.state.lists.window();
        match self.level.model(self.actor.presence.model) {
            Some(model) => {
                let radius = truncate(model.radius * 2.0) as f32;
                self.gather_within(self.actor.effective_position().units(), radius, window);
            }
            None => self.gather_within(self.actor.position.units(), BARE_RADIUS, window),
        }
    }

    /// Lists statics, then live actors, then transient models.
    pub fn gather_within(&mut self, origin: Point, radius: f32, window: Window) {
        let mut log = Log::open(
            self.observer,
            "candidate lists",
            topic::CANDIDATES,
            Vec::new,
        );
        let search = Search {
            origin: origin.real(),
            radius,
        };
        self.near.solids.clear();
        self.near.rounds.clear();
        self.gather_statics(origin, search, window, &mut log);
        self.gather_actors(search, &mut log);
        for (number, placed) in (0..).zip(&self.level.transients) {
            let solid = Solid::of(placed, Owner::Transient(number), ModelFlags::empty());
            let listed = self.near.solids.try_push(solid).is_ok();
            note(
                &mut log,
                &placed.name,
                None,
                listed,
                (solid.position, placed.model.radius),
            );
        }
        let (solids, rounds) = (self.near.solids.len(), self.near.rounds.len());
        let summary =
            |_: &str| format!("within {radius} units: {solids} with faces, {rounds} with spheres");
        log.close(self.observer, Verdict::Miss, summary);
    }

    fn gather_statics(&mut self, origin: Point, search: Search, window: Window, log: &mut Log) {
        let statics = &self.level.statics;
        for entry in statics.near(origin, search.radius) {
            if !search.reaches(entry.position, entry.radius) || !window.holds(entry.cell) {
                continue;
            }
            let placed = &statics.placed()[entry.index as usize];
            let is_round = placed.model.flags.contains(ModelFlags::ROUND);
            let listed = if is_round {
                self.near.rounds.try_push(Round::Static(placed)).is_ok()
            } else {
                let solid = Solid::of(placed, Owner::Static(entry.index), placed.model.flags);
                self.near.solids.try_push(solid).is_ok()
            };
            note(
                log,
                &placed.name,
                None,
                listed,
                (entry.position, entry.radius),
            );
            if !listed && !is_round {
                return;
            }
        }
    }

    fn gather_actors(&mut self, search: Search, log: &mut Log) {
        for &id in self.state.lists.active.iter() {
            let Some(other) = self.state.actors.get(id).filter(|_| id != self.id) else {
                continue;
            };
            let presence = &other.presence;
            let Some(model) = self.level.model(presence.model) else {
                continue;
            };
            if !search.reaches(presence.model_position, model.radius)
                || id == self.state.controller.idle_role()
                || presence.animation_excluded
                || other.attributes.is_set(Attr::NO_COLLIDE)
            {
                continue;
            }
            let template = self.level.template(*other.source);
            let listed = if let Look::Static(_) = template.look {
                let solid = Solid {
                    name: &template.name,
                    owner: Owner::Actor(id),
                    model,
                    position: presence.model_position,
                    matrix: presence.model_matrix,
                    candidate_type: Solid::LOOSE,
                    flags: presence.model_flags,
                };
                self.near.solids.try_push(solid).is_ok()
            } else {
                self.near.rounds.try_push(Round::Actor(id)).is_ok()
            };
            note(
                log,
                &template.name,
                Some(id),
                listed,
                (presence.model_position, model.radius),
            );
        }
    }
}

#[derive(Clone, Copy)]
struct Search {
    origin: Real,
    radius: f32,
}

impl Search {
    fn reaches(self, position: Real, model_radius: f32) -> bool {
        let reach = f64::from(self.radius + model_radius);
        single((self.origin - position).wide().length_squared()) <= reach * reach
    }
}

/// Being listed is no hit, so a listed model is shown as a miss.
fn note(
    log: &mut Log,
    name: &str,
    actor: Option<ActorId>,
    listed: bool,
    (center, radius): (Real, f32),
) {
    log.row(|| {
        let mut row = Candidate::new(name, Verdict::Miss, "listed");
        if !listed {
            row = Candidate::new(name, Verdict::Rejected, "left out, as its list is full");
            row.margin = Some(Margin::new(
                "its place in the list",
                LIMIT as i32 + 1,
                "at most",
                LIMIT as i32,
            ));
        }
        row.target = actor.map(Target::Actor);
        let center = center.drawn();
        row.shape = Some(Shape::Sphere { center, radius });
        row
    });
}
