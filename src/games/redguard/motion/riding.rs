//! Being carried by what one stands on or hangs from, and the locks on an actor's axes.

use crate::engine::Verdict;
use crate::games::redguard::actor::{Attr, Collide};
use crate::games::redguard::collision::{Log, Segment, SegmentQuery, Sides};
use crate::games::redguard::math::{Angle, Angles, Matrix, Position};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// An attached support has no true previous pose until it has been refreshed more often than this.
const FIRST_GENERATIONS: u8 = 2;

/// How a support moved in its last update.
#[derive(Clone, Copy)]
pub struct Ride {
    from: (Position, Angles),
    to: (Position, Angles),
}

impl Ride {
    fn shift(&self) -> Position {
        self.to.0 - self.from.0
    }

    fn turn(&self) -> Angle {
        self.to.1.heading - self.from.1.heading
    }

    /// Swings a point that has already been shifted about the support.
    fn swing(&self, shifted: Position) -> Position {
        let local = Matrix::of(self.from.1).to_local(shifted - self.to.0);
        self.to.0 + Matrix::of(self.to.1).to_world(local)
    }
}

impl Turn<'_> {
    /// The motion of the actor's support, if that is an actor that carries riders.
    pub fn ride(&self) -> Option<Ride> {
        let footing = &self.actor.footing;
        let owner = if self.actor.living_state.is_on_ledge() {
            footing.ledge_owner
        } else {
            footing.support_owner
        };
        let support = self
            .other(owner?)
            .filter(|support| support.attributes.is_set(Attr::PLAYER_ALIGN))?;
        let previous_angles = match support.is_attached() {
            true if self.state.scratch.family_generations <= FIRST_GENERATIONS => return None,
            true => support.attachment.previous_angles,
            false => support.history.previous_angles,
        };
        Some(Ride {
            from: (support.previous_effective_position(), previous_angles),
            to: (support.effective_position(), support.effective_angles()),
        })
    }

    pub fn follow(&mut self, ride: Ride) {
        self.actor.position += ride.shift();
        self.actor.turn_by(ride.turn());
        let destination = ride.swing(self.actor.position);
        let is_on_ledge = self.actor.living_state.is_on_ledge();
        if is_on_ledge && self.is_player() {
            let ledge = &mut self.state.controller.ledge;
            ledge.point = ride.swing(ledge.point + ride.shift());
            ledge.heading = (ledge.heading + ride.turn()).wrapped();
        }
        let is_tested = self.is_player() && !is_on_ledge && self.actor.collides(Collide::BODY);
        if is_tested && self.is_ride_blocked(destination) {
            return self.event(rules::RIDING_BLOCKED, || {
                "not swung round with the support, as a face is in the way".into()
            });
        }
        self.actor.position = destination;
    }

    fn is_ride_blocked(&mut self, destination: Position) -> bool {
        self.gather_candidates();
        if self.is_blocked(
            &self.body_at(destination.units()),
            rules::STEP_BODY_AS_CARRIED,
            Sides::Both,
        ) {
            return true;
        }
        let (from, to) = (
            self.actor.history.previous_position.units(),
            destination.units(),
        );
        let segment = Segment { from, to };
        let mut log = Log::open(self.observer, rules::OBSTACLE_CARRIED_PATH, || {
            segment.shapes()
        });
        let mut query = SegmentQuery::new(segment, Sides::Both);
        let crossed = self.near.solids.iter().any(|solid| {
            let first = query.against(solid, &mut log).first().copied();
            first
                .inspect(|touch| _ = log.touch(solid, touch, Verdict::Hit, "crossed"))
                .is_some()
        });
        log.close_as(self.observer, crossed, "crosses", "crosses nothing");
        crossed
    }

    /// Takes back this update's change on each locked axis. The matrix is left as it is.
    pub fn apply_axis_locks(&mut self) {
        let actor = &mut self.actor;
        if actor.is_attached() {
            return;
        }
        let moves = [Attr::STOP_X_MOVE, Attr::STOP_Y_MOVE, Attr::STOP_Z_MOVE];
        let turns = [
            Attr::STOP_X_ROTATE,
            Attr::STOP_Y_ROTATE,
            Attr::STOP_Z_ROTATE,
        ];
        for (axis, (no_move, no_turn)) in (0..).zip(moves.into_iter().zip(turns)) {
            if actor.attributes.is_set(no_move) {
                *actor.position.axis_mut(axis) = *actor.history.previous_position.axis_mut(axis);
            }
            if actor.attributes.is_set(no_turn) {
                *actor.angles.axis_mut(axis) = *actor.history.previous_angles.axis_mut(axis);
            }
        }
    }
}
