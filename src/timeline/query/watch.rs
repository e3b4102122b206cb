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
        Box::new(self.clone())
    }
}

impl Timeline {
    /// Says which expressions' series are wanted, and forgets the others.
    pub fn want_series<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) {
        self.want_measures(texts, |text| Box::new(Formula::new(text)));
    }
}
