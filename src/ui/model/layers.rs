//! What the viewport draws.

use std::collections::{BTreeMap, BTreeSet};

use super::moment::Moment;

bitflags::bitflags! {
    /// The things that can be switched on and off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Layer: u32 {
        const TERRAIN = 1;
        const MODELS = 1 << 1;
        const EDGES = 1 << 2;
        const NORMALS = 1 << 3;
        const MODEL_BOUNDS = 1 << 4;
        const LABELS = 1 << 5;
        const CUT_AWAY = 1 << 6;
        const BODIES = 1 << 7;
        const FIGURES = 1 << 8;
        const BOUNDS = 1 << 9;
        const PATH = 1 << 10;
        const PROBES = 1 << 11;
        const ALL_ACTORS = 1 << 12;
        const X_RAY = 1 << 13;
        const TRAILS = 1 << 14;
        const SHADOWS = 1 << 15;
        const LIQUIDS = 1 << 16;
        const DECOR = 1 << 17;
        const BACKS = 1 << 18;
    }
}

/// What decides a face's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coloring {
    Class,
    Surface,
    /// The verdict it got as a candidate of the probes on show.
    Tested,
}

#[derive(Clone, PartialEq)]
pub struct Layers {
    pub shown: Layer,
    pub coloring: Coloring,
    /// The names of the game's own layers that are drawn.
    pub own: BTreeSet<&'static str>,
    /// Each probe topic met so far, and whether it is drawn.
    pub topics: BTreeMap<&'static str, bool>,
}

impl Default for Layers {
    fn default() -> Self {
        let extras = Layer::NORMALS
            | Layer::MODEL_BOUNDS
            | Layer::BOUNDS
            | Layer::ALL_ACTORS
            | Layer::TRAILS;
        Self {
            shown: Layer::all() - extras,
            coloring: Coloring::Class,
            own: BTreeSet::new(),
            topics: BTreeMap::new(),
        }
    }
}

impl Layers {
    pub fn has(&self, layer: Layer) -> bool {
        self.shown.contains(layer)
    }

    pub fn has_topic(&self, topic: &str) -> bool {
        self.topics.get(topic) != Some(&false)
    }

    pub fn note_topics(&mut self, moment: &Moment) {
        let instruments = moment.instruments().map(|(_, probe)| probe);
        for probe in moment.explanation.report.probes().chain(instruments) {
            self.topics.entry(probe.topic).or_insert(true);
        }
    }
}
