//! The sword: drawing and sheathing it, and starting attacks and defences. Nothing is ever hit.
//! Also the torch, which takes its place in the hand.

mod attack;
mod defence;
mod draw;
mod reach;
mod record;
mod torch;

pub use record::{AttackMotion, Combat, CombatFlags, Defence, Move, Moves};
