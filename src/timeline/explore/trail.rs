//! The inputs that lead from the start to a state, shared among all that begin alike.

use std::sync::Arc;

use crate::engine::Input;

/// One burst of play.
pub(super) struct Leg {
    pub from: Trail,
    pub inputs: Box<[Input]>,
}

/// A way from the start. The default goes nowhere.
#[derive(Clone, Default)]
pub(super) struct Trail {
    /// Its last leg, which may go on beyond it.
    pub leg: Option<Arc<Leg>>,
    pub updates: usize,
}

impl Trail {
    /// A leg that goes on from here.
    pub fn then(&self, inputs: &[Input]) -> Self {
        let (from, updates) = (self.clone(), self.updates + inputs.len());
        Self {
            leg: Some(Arc::new(Leg {
                from,
                inputs: inputs.into(),
            })),
            updates,
        }
    }

    /// Its first updates, which must reach into its last leg.
    pub fn up_to(&self, updates: usize) -> Self {
        Self {
            leg: self.leg.clone(),
            updates,
        }
    }

    pub fn inputs(&self) -> Vec<Input> {
        let (mut inputs, mut trail) = (vec![Input::default(); self.updates], self);
        while let Some(leg) = &trail.leg {
            let part = &mut inputs[leg.from.updates..trail.updates];
            part.copy_from_slice(&leg.inputs[..part.len()]);
            trail = &leg.from;
        }
        inputs
    }
}

impl Drop for Leg {
    /// A long trail would overflow the stack if each leg dropped the one before.
    fn drop(&mut self) {
        let mut earlier = self.from.leg.take();
        while let Some(mut leg) = earlier.and_then(Arc::into_inner) {
            earlier = leg.from.leg.take();
        }
    }
}

/// How good a way to somewhere is. Less is better: any honest way beats one through a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    pub is_clipped: bool,
    pub updates: usize,
}

/// The best way to somewhere so far.
#[derive(Clone)]
pub(super) struct Arrival {
    pub trail: Trail,
    pub is_clipped: bool,
}

impl Arrival {
    pub fn merit(&self) -> Merit {
        Merit {
            is_clipped: self.is_clipped,
            updates: self.trail.updates,
        }
    }
}
