//! The models that an actor can meet in one update.

use arrayvec::ArrayVec;

use super::recent_ground::RecentGround;
use super::roster::Ball;
use super::{Log, Owner, Solid};
use crate::engine::{ActorId, Candidate, Shape, Target, Verdict};
use crate::games::redguard::actor::{Actor, Attr, ModelFlags, Motion};
use crate::games::redguard::level::{Ground, Look, OffGrid, Placed, Window};
use crate::games::redguard::math::{Point, Real, single, truncate};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The length of each list.
pub const LIMIT: usize = 64;
/// The search radius of an actor with no model.
const BARE_RADIUS: f32 = 200.0;
/// Models that are too far away by more map units than this are not worth listing.
const NEAR: f64 = 32.0;
/// Covers the rounding of a squared distance to single precision.
const ROUNDING: f32 = 1.001;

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
    recent_ground: RecentGround,
}

impl<'a> Turn<'a> {
    /// The solids that most queries visit: a rope jump passes through loose models.
    pub fn obstacles(&self) -> impl Iterator<Item = &Solid<'a>> {
        let off_rope = self.actor.movement.queued == Motion::ROPE_JUMP;
        let solids = self.near.solids.iter();
        solids.filter(move |solid| !(off_rope && solid.candidate_type == Solid::LOOSE))
    }

    /// Whether a query of faces would find nothing, with nobody to tell.
    #[inline]
    pub fn can_skip_faces(&self) -> bool {
        self.near.solids.is_empty() && !self.observer.wants_probes()
    }

    /// The terrain under a point.
    #[inline]
    pub fn ground_at(&mut self, point: Point) -> Option<Ground> {
        let terrain = self.level.terrain.as_ref()?;
        let found = self.near.recent_ground.at(terrain, point);
        found.unwrap_or_else(|OffGrid(seen)| {
            let taken = if seen.is_some() { "level" } else { "absent" };
            self.event(rules::TERRAIN_READ_OUTSIDE, || {
                format!("the terrain is read outside its grid, and taken as {taken}")
            });
            seen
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
        let mut log = Log::open(self.observer, rules::CANDIDATES_LISTS, Vec::new);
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
            let ball = (solid.position, placed.model.radius);
            note(&mut log, &placed.name, None, ball, Fate::of(listed));
        }
        let (solids, rounds) = (self.near.solids.len(), self.near.rounds.len());
        let summary =
            |_: &str| format!("within {radius} units: {solids} with faces, {rounds} with spheres");
        log.close(self.observer, Verdict::Miss, summary);
    }

    fn gather_statics(&mut self, origin: Point, search: Search, window: Window, log: &mut Log) {
        let statics = &self.level.statics;
        for entry in statics.near(origin, search.radius) {
            let ball = (entry.position, entry.radius);
            if !log.is_open() && search.is_far_from(ball) {
                continue;
            }
            let placed = &statics.placed()[entry.index as usize];
            let refusal = search.refusal(ball).or_else(|| {
                (!window.holds(entry.cell)).then_some(Fate::Barred("outside the active cells"))
            });
            if let Some(fate) = refusal {
                note(log, &placed.name, None, ball, fate);
                continue;
            }
            let is_round = placed.model.flags.contains(ModelFlags::ROUND);
            let listed = if is_round {
                self.near.rounds.try_push(Round::Static(placed)).is_ok()
            } else {
                let solid = Solid {
                    fence: statics.fence(entry.index),
                    ..Solid::of(placed, Owner::Static(entry.index), placed.model.flags)
                };
                self.near.solids.try_push(solid).is_ok()
            };
            note(log, &placed.name, None, ball, Fate::of(listed));
            // The original gives up on the round statics too.
            if !listed && !is_round {
                return;
            }
        }
    }

    fn gather_actors(&mut self, search: Search, log: &mut Log) {
        if log.is_open() || !self.refresh_roster() {
            for index in 0..self.state.lists.active.len() {
                self.consider_actor(self.state.lists.active[index], search, log);
            }
            return;
        }
        let mut next = 0;
        let may_reach = |(_, ball): &(ActorId, Ball)| !search.is_far_from(*ball);
        while let Some(skipped) = self.roster.balls()[next..].iter().position(may_reach) {
            self.consider_actor(self.roster.balls()[next + skipped].0, search, log);
            next += skipped + 1;
        }
    }

    fn consider_actor(&mut self, id: ActorId, search: Search, log: &mut Log) {
        let Some(other) = self.state.actors.get(id).filter(|_| id != self.id) else {
            return;
        };
        let presence = &other.presence;
        let Some(model) = self.level.model(presence.model) else {
            return;
        };
        let template = self.level.template(*other.source);
        let ball = (presence.model_position, model.radius);
        if let Some(fate) = search.refusal(ball).or_else(|| self.bar_on(id, other)) {
            return note(log, &template.name, Some(id), ball, fate);
        }
        let listed = if let Look::Static(_) = template.look {
            let solid = Solid {
                position: presence.model_position,
                matrix: presence.model_matrix,
                ..Solid::loose(
                    &template.name,
                    Owner::Actor(id),
                    model,
                    presence.model_flags,
                )
            };
            self.near.solids.try_push(solid).is_ok()
        } else {
            self.near.rounds.try_push(Round::Actor(id)).is_ok()
        };
        note(log, &template.name, Some(id), ball, Fate::of(listed));
    }

    fn bar_on(&self, id: ActorId, other: &Actor) -> Option<Fate> {
        let reason = if id == self.state.controller.idle_role() {
            "the player role that is not selected"
        } else if other.presence.animation_excluded {
            "its animation is excluded from updates"
        } else if other.attributes.is_set(Attr::NO_COLLIDE) {
            "its attr_no_collide is set"
        } else {
            return None;
        };
        Some(Fate::Barred(reason))
    }
}

#[derive(Clone, Copy)]
struct Search {
    origin: Real,
    radius: f32,
}

impl Search {
    /// A quick test, true of most that [`Self::refusal`] refuses and of nothing else.
    #[inline]
    fn is_far_from(self, (position, model_radius): Ball) -> bool {
        let reach = (self.radius + model_radius).abs() * ROUNDING;
        let offset = self.origin - position;
        (offset.x.abs() > reach) | (offset.z.abs() > reach)
    }

    fn refusal(self, (position, model_radius): Ball) -> Option<Fate> {
        let reach = f64::from(self.radius + model_radius);
        let distance_squared = single((self.origin - position).wide().length_squared());
        let is_near = distance_squared <= reach * reach;
        (!is_near).then_some(Fate::TooFar {
            distance_squared,
            reach,
        })
    }
}

/// What became of a model that the search came to.
#[derive(Clone, Copy)]
enum Fate {
    Listed,
    ListFull,
    Barred(&'static str),
    TooFar { distance_squared: f64, reach: f64 },
}

impl Fate {
    fn of(listed: bool) -> Self {
        if listed { Self::Listed } else { Self::ListFull }
    }
}

#[inline]
fn note(log: &mut Log, name: &str, actor: Option<ActorId>, (center, radius): Ball, fate: Fate) {
    if !log.is_open() {
        return;
    }
    let (verdict, reason, margin) = match fate {
        // Being listed is no hit, so a listed model is shown as a miss.
        Fate::Listed => (Verdict::Miss, "listed", None),
        Fate::Barred(reason) => (Verdict::Rejected, reason, None),
        Fate::ListFull => {
            let limit = LIMIT as i32;
            let margin = rules::CANDIDATES_LIST_HAS_ROOM.margin(limit + 1, limit);
            let reason = "left out, as its list is full";
            (Verdict::Rejected, reason, Some(margin))
        }
        Fate::TooFar {
            distance_squared,
            reach,
        } if distance_squared.sqrt() <= reach + NEAR => {
            let distance = distance_squared.sqrt();
            let margin = rules::CANDIDATES_WITHIN_REACH.margin(distance, reach);
            (Verdict::Miss, "too far away to be listed", Some(margin))
        }
        Fate::TooFar { .. } => return,
    };
    let center = center.drawn();
    log.row(|| Candidate {
        target: actor.map(Target::Actor),
        shape: Some(Shape::Sphere { center, radius }),
        margin,
        ..Candidate::new(name, verdict, reason)
    });
}
