//! One actor against the others, and the impact of two HERCs.

use super::damage::Dispatch;
use super::locomotion::Body;
use super::math::{Matrix, Vector, q};

/// What an actor offers to another's contact test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presence {
    /// Its origin.
    pub position: Vector,
    /// Its contact radius.
    pub radius: i32,
    /// Whether its group has yet to be activated.
    pub waiting: bool,
}

/// What [`first_contact`] found at one actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The other actor.
    pub other: Presence,
    /// The approximate distance between the two origins.
    pub distance: i64,
    /// The sum of the two radii.
    pub limit: i64,
    /// Whether they are in contact.
    pub touches: bool,
}

/// The first of the other actors that a mover touches. Later ones are not examined, even if this
/// contact is harmless.
pub fn first_contact<Id: Copy>(
    mover: &Body,
    others: impl IntoIterator<Item = (Id, Presence)>,
    mut witness: impl FnMut(Id, Gap),
) -> Option<Id> {
    others.into_iter().find_map(|(id, other)| {
        let distance = (other.position - mover.position).dist3();
        let limit = i64::from(mover.profile.radius) + i64::from(other.radius);
        let touches = !other.waiting && other.radius != 0 && distance < limit;
        witness(
            id,
            Gap {
                other,
                distance,
                limit,
                touches,
            },
        );
        touches.then_some(id)
    })
}

/// The arithmetic of one HERC walking into another. Where the other lies plays no part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impact {
    /// The mover's speed times its weight, wrapped to a word.
    pub own: i16,
    /// The other's speed along the mover's forward axis.
    pub along: i32,
    /// That times the other's weight, not wrapped.
    pub opposing: i64,
    /// The difference of the two products.
    pub relative: i64,
    /// The impact, not wrapped.
    pub strength: i64,
    /// Midway between the two, at the lower pivot height. Their altitude is not added.
    pub centre: Vector,
}

impl Impact {
    /// The strength, of 1024, for each unit of relative momentum.
    pub const SCALE: i32 = 300;
    /// The greatest strength that does no damage.
    pub const HARMLESS: i32 = 200;
    const RADIUS: i32 = 1200;

    /// The impact of a mover on another HERC.
    pub fn between(mover: &Body, other: &Body) -> Self {
        let velocity = Matrix::from_yaw(other.yaw).rotate(Vector::forward(other.speed.into()));
        let along = Matrix::from_yaw(mover.yaw).unrotate(velocity).y;
        let own = q::<10>(mover.speed, mover.profile.weight) as i16;
        let opposing = q::<10>(along, other.profile.weight);
        let relative = i64::from(own) - opposing;
        let midway = |a: i32, b: i32| ((i64::from(a) + i64::from(b)) >> 1) as i32;
        Self {
            own,
            along,
            opposing,
            relative,
            strength: q::<10>(relative, Self::SCALE),
            centre: Vector {
                x: midway(mover.position.x, other.position.x),
                y: midway(mover.position.y, other.position.y),
                z: mover.profile.pivot_height.min(other.profile.pivot_height),
            },
        }
    }

    /// The damage that both take, if there is any.
    pub fn dispatch(&self) -> Option<Dispatch> {
        (self.strength > Self::HARMLESS.into()).then_some(Dispatch {
            centre: self.centre,
            radius: Self::RADIUS,
            amount: self.strength as i16,
        })
    }
}
