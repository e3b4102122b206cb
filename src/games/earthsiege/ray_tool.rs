//! A ray that the user aims. It is an actor, so that it can be dragged, recorded and expected of.

use super::level::Level;
use super::math::{Angle, Vector};
use super::rules;
use super::scenery::{Ray, RayStep, SegmentStep};
use crate::engine::Observer;
use crate::engine::field::{Format, fields, newtype_field};

/// A ray's length. The limit bounds the work of one cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reach(i32);

impl Reach {
    const MAX: i64 = 1_000_000;

    pub fn new(reach: i64) -> Result<Self, String> {
        match reach {
            0..=Self::MAX => Ok(Self(reach as i32)),
            _ => Err(format!(
                "a reach of {reach} is out of range (0 to {})",
                Self::MAX
            )),
        }
    }
}

newtype_field!(Reach, 0, Self::MAX, Format::Plain);

fields! {
    /// A ray with what it last met.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct RayTool {
        /// Where it starts.
        pub position: Vector,
        /// Which way it points: 0 is +Y, and 16384 is -X.
        pub yaw: Angle,
        /// How far it points upwards.
        pub pitch: Angle,
        /// Its turn about its own length, which decides what counts as its side.
        pub roll: Angle,
        /// How far it goes.
        pub reach: Reach,
        /// How thick it is. Samples are a cell plus this apart.
        pub radius: i16,
        /// The object that it met in the last update or `aim`, or -1. Ground objects are numbered first.
        pub object: i32,
        /// How far away that was, or 0.
        pub distance: i32,
        /// How many samples that cast took, in all objects.
        pub samples: u32,
    }
}

impl RayTool {
    /// A level ray along +Y, at about the height of a HERC's weapons.
    pub(super) fn at(foot: Vector) -> Self {
        Self {
            position: foot + Vector::new(0, 0, 1000),
            reach: Reach(8000),
            object: -1,
            ..Self::default()
        }
    }

    pub fn ray(&self) -> Ray {
        Ray {
            position: self.position,
            angles: [self.pitch, self.roll, self.yaw],
            reach: self.reach.0.into(),
            radius: self.radius.into(),
        }
    }

    /// Makes it the line of sight to a point.
    pub(super) fn point_at(&mut self, target: Vector) -> Result<(), String> {
        self.reach = Reach::new(self.turn_toward(target))?;
        Ok(())
    }

    /// Gives it the angles of the line of sight to a point, and says how long that line is.
    pub(super) fn turn_toward(&mut self, target: Vector) -> i64 {
        let line = Ray::between(self.position, target, self.radius.into());
        [self.pitch, self.roll, self.yaw] = line.angles;
        line.reach
    }

    pub(super) fn cast(&mut self, level: &Level, observer: &mut Observer) {
        let (ray, mut samples) = (self.ray(), 0);
        let outcome = ray.cast(&level.objects, |_, step| {
            samples += u32::from(matches!(
                step,
                RayStep::Segment(SegmentStep::Sampled { .. })
            ));
        });
        let hit = outcome.unwrap_or_else(|error| {
            observer.event(rules::RAY_FAILS, || {
                format!("{error}; the ray meets nothing")
            });
            None
        });
        (self.object, self.distance) =
            hit.map_or((-1, 0), |hit| (hit.object as i32, hit.distance as i32));
        self.samples = samples;
    }
}
