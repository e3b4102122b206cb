//! An expression's value at every frame, kept for plots, tracks and tables.

use std::ops::{ControlFlow, Range};

use super::Timeline;
use crate::engine::field::{Format, Value};
use crate::engine::{Detail, World};
use crate::system::job::Progress;

/// What a series follows from frame to frame.
pub(in crate::timeline) trait Measure: Send + Sync {
    /// How it is shown, if it is a field that has had a value.
    fn format(&self) -> Option<Format>;
    /// Its value, if it has one in this state.
    fn value(&mut self, frame: usize, world: &dyn World) -> Option<f64>;
    /// Another, for a replay of its own.
    fn copy(&self) -> Box<dyn Measure>;

    /// How many frames it looks back.
    fn depth(&self) -> usize;

    /// Whether it has been shown those, before a frame.
    fn is_ready_for(&self, frame: usize) -> bool;
}

/// How many frames one [`Extent`] of a series' summary covers.
const BLOCK: usize = 128;

/// Up to this many values that are not kept are replayed when asked for.
const MAX_REPLAYED: usize = 1024;

/// The least and the greatest value of some frames, each with the first frame that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Extent {
    low: (usize, f64),
    high: (usize, f64),
}

impl Extent {
    const EMPTY: Self = Self {
        low: (0, f64::INFINITY),
        high: (0, f64::NEG_INFINITY),
    };

    fn of(first_frame: usize, values: &[f64]) -> Self {
        let points = (first_frame..).zip(values.iter().copied());
        points.fold(Self::EMPTY, Self::with)
    }

    fn with(mut self, point: (usize, f64)) -> Self {
        if point.1.is_finite() && point.1 < self.low.1 {
            self.low = point;
        }
        if point.1.is_finite() && point.1 > self.high.1 {
            self.high = point;
        }
        self
    }

    /// Its distinct points, in order of frame.
    fn points(self) -> impl Iterator<Item = (usize, f64)> {
        let mut ends = [self.low, self.high];
        ends.sort_by_key(|(frame, _)| *frame);
        let distinct = ends
            .into_iter()
            .skip(usize::from(self.low.0 == self.high.0));
        distinct.filter(|(_, value)| value.is_finite())
    }
}

/// The values of one expression from frame 0 on.
pub struct Series {
    text: String,
    measure: Box<dyn Measure>,
    frames: usize,
    /// Every value, NaN for none. It is dropped if the memory budget cannot hold it.
    exact: Option<Vec<f64>>,
    blocks: Vec<Extent>,
}

impl Series {
    fn new(text: &str, measure: Box<dyn Measure>) -> Self {
        Self {
            text: text.to_owned(),
            measure,
            frames: 0,
            exact: Some(Vec::new()),
            blocks: Vec::new(),
        }
    }

    /// How many frames from the start it knows.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The format of its field, if it is a bare field.
    pub fn format(&self) -> Option<Format> {
        self.measure.format()
    }

    /// One of its values with its meaning, such as `18 run`.
    pub fn describe(&self, value: f64) -> String {
        match self.format() {
            Some(Format::Float) => (value as f32).to_string(),
            Some(format) => format.describe(Value::Int(value as i64)),
            None => value.to_string(),
        }
    }

    /// The first frame that it must be shown to go on.
    fn first_needed(&self) -> usize {
        self.frames.saturating_sub(self.measure.depth())
    }

    fn offer(&mut self, frame: usize, world: &dyn World) {
        if frame == self.frames && self.measure.is_ready_for(frame) {
            self.push(world);
        } else if (self.first_needed()..self.frames).contains(&frame) {
            self.measure.value(frame, world);
        }
    }

    fn push(&mut self, world: &dyn World) {
        let frame = self.frames;
        let value = self.measure.value(frame, world).unwrap_or(f64::NAN);
        self.exact.iter_mut().for_each(|exact| exact.push(value));
        self.blocks.resize(frame / BLOCK + 1, Extent::EMPTY);
        self.blocks[frame / BLOCK] = self.blocks[frame / BLOCK].with((frame, value));
        self.frames += 1;
    }

    fn truncate(&mut self, frames: usize) {
        if frames >= self.frames {
            return;
        }
        self.measure = self.measure.copy();
        self.blocks.truncate(frames / BLOCK);
        self.frames = frames / BLOCK * BLOCK;
        if let Some(exact) = &mut self.exact {
            exact.truncate(frames);
            self.blocks
                .push(Extent::of(self.frames, &exact[self.frames..]));
            self.frames = frames;
        }
    }

    fn bytes(&self) -> usize {
        let exact = self.exact.as_deref().map_or(0, size_of_val);
        exact + size_of_val(&self.blocks[..])
    }
}

/// The series that are wanted. Any replay that passes their end lengthens them.
pub(in crate::timeline) struct Gathered {
    all: Vec<Series>,
    budget_bytes: usize,
}

impl Gathered {
    pub fn new(budget_bytes: usize) -> Self {
        let all = Vec::new();
        Self { all, budget_bytes }
    }

    pub fn offer(&mut self, frame: usize, world: &dyn World) {
        self.all
            .iter_mut()
            .for_each(|series| series.offer(frame, world));
        while frame.is_multiple_of(BLOCK) && self.bytes() > self.budget_bytes {
            match self.all.iter_mut().rfind(|series| series.exact.is_some()) {
                Some(series) => series.exact = None,
                None => break,
            }
        }
    }

    pub fn invalidate_from(&mut self, frame: usize) {
        self.all.iter_mut().for_each(|one| one.truncate(frame));
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(Series::bytes).sum()
    }
}

impl Timeline {
    /// Says which series are wanted, and forgets the others. `measure` makes what a new one follows.
    pub(in crate::timeline) fn want_measures<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a str>,
        measure: fn(&str) -> Box<dyn Measure>,
    ) {
        let mut old = std::mem::take(&mut self.gathered.all);
        for text in texts {
            if self.series(text).is_none() {
                let kept = old.extract_if(.., |series| series.text == text).next();
                let series = kept.unwrap_or_else(|| Series::new(text, measure(text)));
                self.gathered.all.push(series);
            }
        }
    }

    /// Whether every wanted series reaches the last frame.
    pub(crate) fn has_gathered(&self) -> bool {
        let last = self.recording().current.last_frame();
        self.gathered.all.iter().all(|series| series.frames > last)
    }

    /// Lengthens the wanted series for as long as `progress` lets it.
    pub fn gather(&mut self, progress: &Progress) {
        let last = self.recording().current.last_frame();
        let shortest = self.gathered.all.iter().map(Series::frames).min();
        let Some(first) = shortest.filter(|first| *first <= last) else {
            return;
        };
        let needed = self.gathered.all.iter().map(Series::first_needed).min();
        let mut playhead = self.playhead_before(needed.unwrap_or(first));
        while playhead.frame < last
            && (playhead.frame < first || progress.report(playhead.frame, last).is_ok())
        {
            self.advance(&mut playhead, &mut Default::default());
        }
    }

    /// A wanted series, as far as it has been gathered.
    pub fn series(&self, text: &str) -> Option<&Series> {
        let mut all = self.gathered.all.iter();
        all.find(|series| series.text == text)
    }

    /// A series' values at a few frames, as far as it has been gathered; NaN where it has none.
    pub fn values(&mut self, text: &str, frames: Range<usize>) -> Vec<f64> {
        let Some((series, frames)) = self.known_part(text, frames) else {
            return Vec::new();
        };
        if let Some(exact) = &series.exact {
            return exact[frames].to_vec();
        }
        let (mut measure, mut values) = (series.measure.copy(), Vec::new());
        self.scan(
            frames.start.saturating_sub(measure.depth())..=frames.end - 1,
            Detail::Off,
            |frame, world, _| {
                values.push(measure.value(frame, world).unwrap_or(f64::NAN));
                ControlFlow::Continue(())
            },
        );
        values.split_off(values.len().saturating_sub(frames.len()))
    }

    /// A series thinned to about two points for each of so many columns: the least and the greatest
    /// value of each, so that no spike is lost. Points can lie a little outside `frames`.
    pub fn points(
        &mut self,
        text: &str,
        frames: Range<usize>,
        columns: usize,
    ) -> Vec<(usize, f64)> {
        let size = frames.len().div_ceil(columns.max(1)).max(1);
        let Some((series, frames)) = self.known_part(text, frames) else {
            return Vec::new();
        };
        if size < BLOCK && (series.exact.is_some() || frames.len() <= MAX_REPLAYED) {
            let values = self.values(text, frames.clone());
            let chunks = frames.step_by(size).zip(values.chunks(size));
            let extents = chunks.map(|(first, values)| Extent::of(first, values));
            return extents.flat_map(Extent::points).collect();
        }
        let blocks = &series.blocks[frames.start / BLOCK..frames.end.div_ceil(BLOCK)];
        let merged = blocks.chunks(size.div_ceil(BLOCK)).map(|blocks| {
            let points = blocks.iter().flat_map(|block| block.points());
            points.fold(Extent::EMPTY, Extent::with)
        });
        merged.flat_map(Extent::points).collect()
    }

    fn known_part(&self, text: &str, frames: Range<usize>) -> Option<(&Series, Range<usize>)> {
        let series = self.series(text)?;
        let known = frames.start..frames.end.min(series.frames);
        (!known.is_empty()).then_some((series, known))
    }
}
