//! A player of our own making, for scenes that have no copy of the game.
//!
//! His dimensions and a few attributes are the game's. His figure, animation groups, moves and
//! other attributes are not published, so these are stand-ins.

mod clips;
mod figure;
mod moves;

pub use clips::{RADIUS, models};
pub use figure::{GRIP_VERTEX, TIP_VERTEX, role_of};
pub use moves::moves;

use std::sync::Arc;

use super::actor::{Attr, Attributes, Bounds};
use super::animation::text;
use super::level::{Definition, Look, Model, Template};
use super::math::{Point, Units};

/// The groups of both player roles, in the text form.
pub const ANIMATION: &str = include_str!("groups.txt");

/// The game's own values for Cyrus.
const PUBLISHED: &[(Attr, u8)] = &[
    (Attr::STEP_TYPE, 1),
    (Attr::FORWARD_WALK, 8),
    (Attr::TURN_SPEED, 32),
    (Attr::FIGHT_TURN_SPEED, 64),
    (Attr::FIGHT_TURN_ACCEL, 12),
    (Attr::HEALTH, 100),
];

/// The run speed is the likeliest reading of two observed steps; the rest are chosen.
const CHOSEN: &[(Attr, u8)] = &[
    (Attr::COLLIDE, 15),
    (Attr::WEIGHT, 128),
    (Attr::FORWARD_SPEED, 20),
    (Attr::BACKWARD_SPEED, 12),
    (Attr::BACKWARD_WALK, 6),
    (Attr::SIDE_SPEED, 8),
    (Attr::JUMP_TIME, 6),
    (Attr::JUMP_HEIGHT, 80),
    (Attr::COMBAT, 1),
    (Attr::WEAPON, 1),
    (Attr::DRAW_FRAME, 3),
    (Attr::SHEATH_FRAME, 4),
    (Attr::FIGHT_LUNGE_SPEED, 24),
    (Attr::FIGHT_FORWARD_SPEED, 12),
    (Attr::FIGHT_BACKWARD_SPEED, 10),
    (Attr::FIGHT_FORWARD_WALK, 18),
    (Attr::FIGHT_BACKWARD_WALK, 6),
    (Attr::FIGHT_CIRCLE_SPEED, 10),
    (Attr::FIGHT_CIRCLE_DELTA_ANGLE, 24),
];

/// One of the two built-in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Cyrus,
    Gremlin,
}

impl Character {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cyrus => "Cyrus",
            Self::Gremlin => "Gremlin",
        }
    }

    pub fn bounds(self) -> Bounds {
        let [positive, negative] = match self {
            Self::Cyrus => [[24, 62, 11], [24, 66, 38]],
            Self::Gremlin => [[16, 31, 12], [16, 45, 16]],
        };
        Bounds::new(
            Point::from(positive.map(Units)),
            Point::from(negative.map(Units)),
        )
    }

    pub fn attributes(self) -> Attributes {
        let mut attributes = Attributes::default();
        for &(attr, value) in [PUBLISHED, CHOSEN, moves::SLOTS].into_iter().flatten() {
            attributes[attr] = value;
        }
        if self == Self::Gremlin {
            (attributes[Attr::PLAYER_TYPE], attributes[Attr::WEAPON]) = (1, 0);
        }
        attributes
    }

    /// The character as a player role with no script. His models are added to those of the level.
    pub fn template(self, level_models: &mut Vec<Arc<Model>>) -> Template {
        let mut definition = Definition {
            name: self.name().into(),
            bounds: Some(self.bounds()),
            grip_vertex: GRIP_VERTEX,
            is_stand_in: true,
            ..Definition::default()
        };
        let parsed = text::parse(ANIMATION, models(self), &mut definition.groups);
        debug_assert!(parsed.is_ok(), "the text is built in");
        Template {
            name: self.name().into(),
            definition: Arc::new(definition),
            attributes: self.attributes(),
            look: Look::animated(models(self), level_models),
            persistent: true,
            ..Template::default()
        }
    }

    fn scale(self) -> f32 {
        if self == Self::Cyrus { 1.0 } else { 0.5 }
    }
}

/// Whether Cyrus has the game's own value in this attribute.
pub fn is_published(attr: Attr) -> bool {
    PUBLISHED.iter().any(|(published, _)| *published == attr)
}
