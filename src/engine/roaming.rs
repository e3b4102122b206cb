//! What a search that plays by itself needs to know of a game.

use glam::Vec3;

use super::{ActorId, Control, World};

/// How a game's player gets about.
#[derive(Clone, Copy, Debug)]
pub struct Roaming {
    /// The side of a square of floor, and how near counts as there: about two steps.
    pub tile: f32,
    /// The least height over a floor in which he can stand.
    pub headroom: f32,
    /// About how long one thing that he does takes, such as a jump or a quarter turn.
    pub beat_seconds: f32,
    pub steering: Steering,
    /// The [`surface`](super::Face::surface)s that are no floor, as they kill.
    pub deadly_surfaces: &'static [&'static str],
    /// It is asked after every update. There is none without a player.
    pub stance: fn(&dyn World) -> Option<Stance>,
    /// Expressions for the parts of [`Stance::position`].
    pub coordinates: [&'static str; 3],
    /// One that holds while he is [`Posture::Standing`], unless he always is.
    pub standing: &'static str,
    pub errands: Option<Errands>,
}

/// What a game with doors and keys has him do besides getting about.
#[derive(Clone, Copy, Debug)]
pub struct Errands {
    /// The points of his level that are worth heading for.
    pub sights: fn(&dyn World) -> Vec<Vec3>,
    /// The keys that any player would press now, wherever he is going. It is asked before every update.
    pub reflex: fn(&dyn World) -> super::Keys,
}

/// What the four directions of the controls do.
#[derive(Clone, Copy, Debug)]
pub enum Steering {
    /// Up and down go along his facing, and left and right turn him.
    Turning,
    /// Each takes him along a direction of the level.
    Compass([(Control, Vec3); 4]),
}

impl Steering {
    pub fn turns(self) -> bool {
        matches!(self, Self::Turning)
    }
}

/// Where the player is, and how.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// His [`ActorView::position`](super::ActorView::position).
    pub position: Vec3,
    pub feet: Vec3,
    pub facing: Vec3,
    pub posture: Posture,
    /// The actor that he stands on.
    pub carrier: Option<ActorId>,
    /// A bit for each thing that he carries which opens a door.
    pub keys: u16,
    /// How much harm he can still take, from 0 to 3, where that limits how far he gets.
    pub vigour: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    /// Alive and on firm ground, whether or not he moves.
    Standing,
    /// Holding on to something, for as long as he likes.
    Hanging,
    /// In a jump, a fall or anything else that will end by itself.
    Busy,
}
