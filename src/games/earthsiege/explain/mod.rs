//! Turns what the tests saw into probes. Nothing here decides anything.

pub(super) mod contact;
pub(super) mod damage;
pub(super) mod footing;
pub(crate) mod ray;

use std::ops::Deref;

use glam::Vec3;

use super::math::Vector;
use crate::engine::{Contact, Fact, Margin, Observer, Rule};
use crate::games::earthsiege::rules::facts;

/// What a test has seen so far, kept only if probes are wanted.
pub(super) struct Notes<T> {
    kept: Vec<T>,
    is_wanted: bool,
}

impl<T> Notes<T> {
    pub fn new(observer: &Observer) -> Self {
        Self {
            kept: Vec::new(),
            is_wanted: observer.wants_probes(),
        }
    }

    #[inline]
    pub fn keep(&mut self, note: T) {
        if self.is_wanted {
            self.kept.push(note);
        }
    }
}

impl<T> Deref for Notes<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.kept
    }
}

pub(super) fn margin(
    rule: &'static Rule,
    measured: impl Into<i64>,
    limit: impl Into<i64>,
) -> Option<Margin> {
    Some(rule.margin(measured.into() as f64, limit.into() as f64))
}

/// No test of this game has a normal.
fn contact_at(point: Vector) -> Option<Contact> {
    Some(Contact {
        point: point.drawn(),
        normal: Vec3::ZERO,
    })
}

fn noted<const N: usize>(facts: [(Fact, i64); N]) -> Vec<(&'static str, f64)> {
    facts.map(|(fact, value)| fact.is(value as f64)).into()
}

fn centre_facts(centre: Vector) -> Vec<(&'static str, f64)> {
    let [x, y, z] = centre.wide();
    noted([
        (facts::CENTRE_X, x),
        (facts::CENTRE_Y, y),
        (facts::CENTRE_Z, z),
    ])
}
