//! Expressions as the series that a replay gathers.

use super::expression::Formula;
use crate::engine::World;
use crate::engine::field::Format;
use crate::timeline::replay::Timeline;
use crate::timeline::replay::series::Measure;

impl Measure for Formula {
    fn format(&self) -> Option<Format> {
        self.format()
    }

    fn value(&mut self, frame: usize, world: &dyn World) -> Option<f64> {
        self.value(frame, world)
    }

    fn copy(&self) -> Box<dyn Measure> {
        Box::new(self.fresh())
    }

    fn depth(&self) -> usize {
        self.depth()
    }

    fn is_ready_for(&self, frame: usize) -> bool {
        self.is_ready_for(frame)
    }
}

impl Timeline {
    /// The states of up to so many frames before one, the latest last.
    pub fn states_before(&mut self, frame: usize, count: usize) -> Vec<Box<dyn World>> {
        (frame.saturating_sub(count)..frame)
            .map(|it| self.state_at(it))
            .collect()
    }

    /// Says which expressions' series are wanted, and forgets the others.
    pub fn want_series<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) {
        self.want_measures(texts, |text| Box::new(Formula::new(text)));
    }
}
