//! The heights at which the player can use a ledge just now.

use super::LedgeClass;
use crate::engine::{Candidate, Probe, Ruler, Shape, Verdict};
use crate::games::redguard::actor::LivingState;
use crate::games::redguard::math::{Point, Units};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const LEAST_REACH: Units = Units(14);
/// Where the hand is taken to be without a hanging animation, which is out of any reach.
const NO_GRIP: Units = Units(-1000);

/// What a top's height is measured against.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// He hangs, and any height will do.
    Held,
    /// The Y of his hand, and how far from it a top is out of reach.
    Hand { hand: Units, reach: Units },
    /// The Y of his feet, and the heights above them at which steps, low and high climbs end.
    Standing {
        feet: Units,
        step_height: Units,
        chest: Units,
        highest: Units,
    },
}

impl Reach {
    /// Each class with the Y of its lowest and of its highest top.
    pub fn bands(self) -> Vec<(LedgeClass, Units, Units)> {
        const ONE: Units = Units(1);
        match self {
            Self::Held => Vec::new(),
            Self::Hand { hand, reach } => {
                vec![(LedgeClass::HANG, hand + reach - ONE, hand - reach + ONE)]
            }
            Self::Standing {
                feet,
                step_height,
                chest,
                highest,
            } => vec![
                (LedgeClass::LOW, feet - step_height - ONE, feet - chest),
                (LedgeClass::HIGH, feet - chest - ONE, feet - highest),
            ],
        }
    }
}

impl Turn<'_> {
    pub(super) fn ledge_reach(&mut self) -> Reach {
        let (hand, reach) = self.hand_and_reach();
        let (y, state) = (self.actor.position.y.units(), self.actor.living_state);
        if state == LivingState::HANGING {
            return Reach::Held;
        }
        if self.actor.movement.is_airborne()
            || (LivingState::CATCHING..=LivingState::DROPPING).contains(&state)
        {
            return Reach::Hand {
                hand: y - hand,
                reach,
            };
        }
        let (head, feet) = (self.actor.bounds.negative.y, y + self.actor.leg_height());
        Reach::Standing {
            feet,
            step_height: self.settings().post_collide_height,
            chest: feet - (y - (head >> 2)),
            highest: feet - (y - head - reach),
        }
    }

    /// How far the hanging hand is above the origin, and how far from it a top is out of reach.
    pub fn hand_and_reach(&mut self) -> (Units, Units) {
        let hand = -self.grip().map_or(NO_GRIP, |grip| grip.y.units());
        (hand, Units(self.fall_step().0 >> 9).max(LEAST_REACH))
    }

    /// For the top of a mesh's object that is out of reach, how far its author must move it.
    pub(super) fn height_advice(&mut self, name: &str, top: Units) -> Option<String> {
        let unit = self.mesh_ruler(name)?;
        let bands = self.ledge_reach().bands();
        let (lowest, highest) = (bands.first()?.1, bands.last()?.2);
        let (gap, side) = if top < highest {
            (highest - top, "high")
        } else {
            (top - lowest, "low")
        };
        (gap > Units::ZERO).then(|| format!("; {name} is {} too {side}", unit.length(gap.into())))
    }

    /// The ruler of the nearby mesh that has an object of this name.
    pub(super) fn mesh_ruler(&self, name: &str) -> Option<Ruler> {
        let solids = self.near.solids.iter();
        let mut meshes = solids.filter_map(|solid| solid.model.mesh.as_ref());
        let mesh = meshes.find(|mesh| mesh.objects.iter().any(|(_, object)| object == name))?;
        Some(mesh.unit)
    }

    /// Reports the bands that a scan will measure tops against, drawn upright at `place`.
    pub(super) fn report_reach(&mut self, place: Point) {
        if !self.observer.wants_probes() {
            return;
        }
        let feet = self.actor.position.y.units() + self.actor.leg_height();
        let mut probe = Probe::new(rules::LEDGE_REACH, Vec::new());
        let mut phrases = Vec::new();
        for (class, lowest, highest) in self.ledge_reach().bands() {
            let name = match class {
                LedgeClass::LOW => "low climb",
                LedgeClass::HIGH => "high climb",
                _ => "catch",
            };
            let span = format!("{} to {}", feet - lowest, feet - highest);
            let mut band = Candidate::new(name, Verdict::Miss, format!("{span} above the feet"));
            let [from, to] = [lowest, highest].map(|y| place.with_y(y).drawn());
            band.shape = Some(Shape::Segment(from, to));
            probe.shapes.extend(band.shape.clone());
            probe.candidates.push(band);
            phrases.push(format!("a {name} takes a top {span}"));
        }
        if !phrases.is_empty() {
            let summary = format!("{} above the feet", phrases.join(", and "));
            self.observer
                .probe(|| probe.conclude(Verdict::Miss, summary));
        }
    }
}
