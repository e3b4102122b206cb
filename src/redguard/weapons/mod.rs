//! The sword: drawing and sheathing it, and starting attacks and defences. Nothing is ever hit.

mod attack;
mod defence;
mod draw;
mod reach;
mod record;

pub use record::{AttackMotion, Combat, CombatFlags, Defence, Move, Moves};
