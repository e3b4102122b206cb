//! Turns what the tests saw into probes. Nothing here decides anything.

pub(super) mod contact;
pub(super) mod damage;
pub(super) mod footing;
pub(crate) mod ray;

use std::ops::Deref;

use glam::Vec3;

use super::math::Vector;
use crate::engine::{Contact, Margin, Observer};

/// The names of the probes.
pub(crate) const FIRST_PLACEMENT: &str = "first placement";
pub(crate) const SECOND_PLACEMENT: &str = "second placement";
pub(crate) const ACTOR_CONTACT: &str = "actor contact";
pub(crate) const GROUND_OBJECTS: &str = "ground objects";
pub(crate) const SCENERY: &str = "scenery";
pub(crate) const IMPACT: &str = "impact";
pub(crate) const BLAST: &str = "blast";
pub(crate) const FALLOFF: &str = "falloff";
pub(crate) const RAY: &str = "ray";
pub(crate) const SEGMENT: &str = "segment";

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

fn margin(
    quantity: &'static str,
    measured: impl Into<i64>,
    rule: &'static str,
    limit: impl Into<i64>,
) -> Option<Margin> {
    Some(Margin::new(
        quantity,
        measured.into() as f64,
        rule,
        limit.into() as f64,
    ))
}

/// No test of this game has a normal.
fn contact_at(point: Vector) -> Option<Contact> {
    Some(Contact {
        point: point.drawn(),
        normal: Vec3::ZERO,
    })
}

fn facts<const N: usize>(facts: [(&'static str, i64); N]) -> Vec<(&'static str, f64)> {
    facts.map(|(name, value)| (name, value as f64)).into()
}

fn centre_facts(centre: Vector) -> Vec<(&'static str, f64)> {
    let [x, y, z] = centre.wide();
    facts([("centre x", x), ("centre y", y), ("centre z", z)])
}
