//! Actors and round statics pushing each other apart by weight.

use arrayvec::ArrayVec;

use crate::engine::{ActorId, Candidate, Target, Verdict};
use crate::games::redguard::actor::{Actor, Attr, Collide, Marks, Sphere};
use crate::games::redguard::collision::{Log, MOST_SPHERES_READ, PlacedSpheres, Round, spheres_of};
use crate::games::redguard::level::{Level, Look};
use crate::games::redguard::math::{
    Angle, Point, Position, Q8, Units, heading_of, translate, truncate,
};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// Two actors that overlap by less than this only notice each other.
const LEAST_SEPARATION: Units = Units(3);
/// The mobility of an actor with no weight at all, if there were such a one.
const FULL_MOBILITY: i32 = 256;
/// Single precision holds every whole number below this.
const LONGEST_EXACT: i32 = 1 << 24;

/// What meeting one candidate does to the pass.
#[derive(PartialEq)]
enum After {
    GoOn,
    Separated,
    Stop,
}

/// The spheres that others overlap, which the stored matrix turns.
fn overlap_body(actor: &Actor, level: &Level) -> PlacedSpheres {
    let origin = actor.effective_position().units();
    match level.template(*actor.source).look {
        Look::Static(model) => {
            PlacedSpheres::ball(origin, Units(truncate(level.models[model].radius)))
        }
        _ => PlacedSpheres {
            spheres: spheres_of(actor, level),
            origin,
            matrix: actor.matrix,
        },
    }
}

/// A sphere of the acting actor and one of the candidate's.
struct Pair {
    offset: Point,
    distance: Units,
    /// The sum of their radii.
    reach: Units,
    /// The candidate's.
    sphere: Sphere,
}

impl Pair {
    /// The first pair that overlaps, or else one that does not: if that is wanted, the closest.
    fn deciding(own: &PlacedSpheres, other: &PlacedSpheres, wants_closest: bool) -> Option<Self> {
        let mut closest = None::<Self>;
        let centers: ArrayVec<_, MOST_SPHERES_READ> =
            other.spheres.iter().map(|it| other.center_of(it)).collect();
        for mine in &own.spheres {
            let center = own.center_of(mine);
            for (theirs, their_center) in other.spheres.iter().zip(&centers) {
                let offset = (center - *their_center).stored();
                let offset = offset.map(|part| Units(truncate(part)));
                let reach = mine.radius + theirs.radius;
                // A length is never shorter than one of its parts.
                let longest = offset
                    .to_array()
                    .map(|it| it.0.saturating_abs())
                    .into_iter()
                    .max();
                if !wants_closest
                    && longest.is_some_and(|it| (reach.0..LONGEST_EXACT).contains(&it))
                {
                    continue;
                }
                let pair = Self {
                    offset,
                    distance: offset.length(),
                    reach,
                    sphere: *theirs,
                };
                if pair.depth().is_some() {
                    return Some(pair);
                }
                if closest.as_ref().is_none_or(|best| pair.gap() < best.gap()) {
                    closest = Some(pair);
                }
            }
        }
        closest
    }

    fn gap(&self) -> Units {
        self.distance - self.reach
    }

    /// By how much they overlap as seen from above, if they overlap in space.
    fn depth(&self) -> Option<Units> {
        (self.distance < self.reach).then(|| self.reach - self.offset.level().length())
    }
}

/// How far an actor of this mobility gives way.
fn give_way(divisor: i32, mobility: i32, separation: Units) -> Q8 {
    ((Q8(131_072 / divisor) * mobility * separation.0) >> 9) + Q8(255)
}

impl Turn<'_> {
    /// Separates the actor from each round candidate in turn.
    pub fn respond_to_overlaps(&mut self) {
        if self.actor.is_attached() || self.near.rounds.is_empty() {
            return;
        }
        let mut log = Log::open(self.observer, rules::OVERLAP_SPHERES, || {
            overlap_body(&self.actor, self.level).shapes()
        });
        let (mut touched, mut separated) = (false, false);
        for index in 0..self.near.rounds.len() {
            let round = self.near.rounds[index];
            let Some(depth) = self.overlap_with(round, &mut log) else {
                continue;
            };
            touched = true;
            let after = match round {
                Round::Static(placed) => self.give_way_to_static(placed.position.q8(), depth),
                Round::Actor(other) => self.meet_actor(other, depth),
            };
            separated = after == After::Separated || (separated && after == After::GoOn);
            if after == After::Stop {
                break;
            }
        }
        log.close_as(self.observer, touched, "overlaps", "overlaps nothing");
        if separated {
            self.respond_to_obstacles();
        }
    }

    fn overlap_with(&mut self, round: Round, log: &mut Log) -> Option<Units> {
        let (name, target, other) = match round {
            Round::Static(placed) => {
                let radius = Units(truncate(placed.model.radius));
                (
                    placed.name.as_str(),
                    None,
                    PlacedSpheres::ball(placed.position, radius),
                )
            }
            Round::Actor(id) => {
                let other = self.other(id)?;
                let name = self.level.name_of(other);
                if other.is_attached() {
                    log.row(|| Candidate::new(name, Verdict::Rejected, "attached to a master"));
                    return None;
                }
                (
                    name,
                    Some(Target::Actor(id)),
                    overlap_body(other, self.level),
                )
            }
        };
        let pair = Pair::deciding(
            &overlap_body(&self.actor, self.level),
            &other,
            log.is_open(),
        )?;
        let depth = pair.depth().filter(|&depth| depth > Units::ZERO);
        let (verdict, reason) = match depth {
            Some(_) => (Verdict::Hit, "overlapped"),
            None => (Verdict::Miss, "not touched"),
        };
        let margin = rules::OVERLAP_WITHIN_RADII.margin(pair.distance, pair.reach);
        log.row(|| Candidate {
            target,
            shape: Some(other.shape_of(&pair.sphere)),
            margin: Some(margin),
            ..Candidate::new(name, verdict, reason)
        });
        let depth = depth?;
        self.observer.event(rules::OVERLAP_FOUND, || {
            format!("overlaps {name} by {depth} units")
        });
        Some(depth)
    }

    /// How readily an actor is pushed; zero is not at all.
    fn mobility(&self, id: ActorId) -> i32 {
        let outside = &self.state.outside;
        let is_held = id == self.player() && (outside.lining_up || outside.lockout != 0);
        match self
            .other(id)
            .map_or(0, |actor| actor.attributes.number(Attr::WEIGHT))
        {
            weight if weight == 0 || is_held => 0,
            weight => FULL_MOBILITY - weight,
        }
    }

    fn step_back_from_immovable(&mut self) -> After {
        if !(self.is_player() && self.state.outside.lining_up) {
            self.actor.position = self.actor.history.previous_position;
            self.event(rules::OVERLAP_UNDOES_MOVE, || {
                "neither can give way, so the move is undone".into()
            });
        }
        After::GoOn
    }

    fn give_way_to_static(&mut self, center: Position, depth: Units) -> After {
        let mobility = self.mobility(self.id);
        if mobility == 0 {
            return self.step_back_from_immovable();
        }
        let away = heading_of(self.actor.effective_position() - center);
        self.actor.position = translate(
            self.actor.position,
            away,
            give_way(mobility, mobility, depth),
        );
        self.note_overlap(None);
        After::Separated
    }

    fn meet_actor(&mut self, other: ActorId, depth: Units) -> After {
        let own_id = self.id;
        let other_position = self.with_actor(other, |turn| {
            if depth < LEAST_SEPARATION {
                turn.note_overlap(Some(own_id));
            } else if turn.actor.collides(Collide::OVERLAP) {
                turn.actor.mark(Marks::OVERLAPPED);
            }
            turn.actor.effective_position()
        });
        if depth < LEAST_SEPARATION {
            self.note_overlap(Some(other));
            self.event(rules::OVERLAP_TOO_SLIGHT, || {
                format!("an overlap below {LEAST_SEPARATION} units moves nobody, and ends the search for others")
            });
            return After::Stop;
        }
        if self.try_landing_on(other) {
            return After::Stop;
        }
        if self.actor.living_state.is_bouncing() && self.actor.footing.bounce_owner == Some(other) {
            return After::GoOn;
        }
        let (own, others) = (self.mobility(own_id), self.mobility(other));
        let divisor = match (own, others) {
            (0, 0) => return self.step_back_from_immovable(),
            (0, only) | (only, 0) => only + FULL_MOBILITY,
            _ => own + others,
        };
        let away = heading_of(self.actor.effective_position() - other_position.unwrap_or_default());
        for (id, mobility, heading) in [(own_id, own, away), (other, others, away + Angle::HALF)] {
            if mobility != 0 {
                self.with_actor(id, |turn| {
                    turn.actor.position = translate(
                        turn.actor.position,
                        heading,
                        give_way(divisor, mobility, depth),
                    );
                    turn.register_move();
                });
            }
        }
        self.note_overlap(Some(other));
        After::Separated
    }

    fn note_overlap(&mut self, other: Option<ActorId>) {
        self.actor.mark(Marks::OVERLAPPED);
        self.actor.footing.overlapped = other;
    }
}
