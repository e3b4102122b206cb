//! Radial damage, as far as the share that each armour section takes.

use super::math::Vector;
use super::random::Random;

/// Damage sent to one victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dispatch {
    /// Where it is strongest.
    pub centre: Vector,
    /// Where it has fallen to nothing.
    pub radius: i32,
    /// How strong it is at the centre.
    pub amount: i16,
}

/// What a dispatch did to one section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exposure {
    /// Where the section is.
    pub position: Vector,
    /// The low 12 bits of its draw.
    pub roll: u16,
    /// Its distance from the centre, unless the roll spared it.
    pub distance: Option<i64>,
    /// What it takes, which can be 0, if it is in reach.
    pub damage: Option<i16>,
}

impl Dispatch {
    /// A section that rolls this or more is spared.
    pub const SPARING_ROLL: u16 = 2050;
    const ROLL_MASK: u16 = 4095;

    /// Draws for a section that is still present, however far away it is.
    fn expose(&self, position: Vector, random: &mut Random) -> Exposure {
        let (roll, radius) = (random.draw() & Self::ROLL_MASK, i64::from(self.radius));
        let distance = (roll < Self::SPARING_ROLL).then(|| (self.centre - position).dist3());
        let share = |distance| (i64::from(self.amount) * (radius - distance) / radius) as i16;
        let damage = distance.filter(|distance| *distance < radius).map(share);
        Exposure {
            position,
            roll,
            distance,
            damage,
        }
    }

    /// Visits a victim's sections in order. One that is gone has no position and causes no draw.
    pub fn fall_off(
        &self,
        sections: impl IntoIterator<Item = Option<Vector>>,
        random: &mut Random,
        mut receive: impl FnMut(usize, Exposure),
    ) {
        for (index, section) in sections.into_iter().enumerate() {
            if let Some(position) = section {
                receive(index, self.expose(position, random));
            }
        }
    }
}
