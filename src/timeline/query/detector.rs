//! Finds the frames of a replay that meet any of some conditions.

use std::sync::Arc;

use super::ground::Ground;
use super::judge::{Judge, Stop};
use crate::engine::field::Path;
use crate::engine::{ActorId, Detail, Observer, Question, Report, World};
use crate::timeline::recording::condition::Condition;
use crate::timeline::replay::{Playhead, Timeline};

/// Going back replays this many frames forward at a time.
const STRIDE: usize = 256;

/// Several [`Judge`]s, which are shown the same frames. The first that is met speaks for all.
#[derive(Default)]
pub(in crate::timeline) struct Detector(Vec<Judge>);

fn breakpoints(timeline: &Timeline) -> impl Iterator<Item = &Condition> {
    let all = timeline.recording().breakpoints.iter();
    all.filter(|it| it.enabled).map(|it| &it.on)
}

fn judge(condition: &Condition, world: &dyn World) -> Judge {
    Judge::new(condition, world, || Arc::new(Ground::new(world)))
}

impl Detector {
    pub fn of_breakpoints(timeline: &Timeline) -> Self {
        let judges = breakpoints(timeline).map(|it| judge(it, timeline.scene()));
        Self(judges.map(Judge::for_breakpoint).collect())
    }

    pub fn is_of_breakpoints(&self, timeline: &Timeline) -> bool {
        breakpoints(timeline).eq(self.0.iter().map(Judge::condition))
    }

    pub fn of_goal(goal: &Condition, world: &dyn World) -> Self {
        Self(vec![judge(goal, world)])
    }

    pub fn of_change(path: Path) -> Self {
        Self(vec![Judge::of_change(path)])
    }

    pub fn of_question(question: &'static Question, actor: ActorId) -> Self {
        Self(vec![Judge::of_question(question, actor)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn detail(&self) -> Detail {
        self.0.iter().map(Judge::detail).max().unwrap_or_default()
    }

    pub fn start(&mut self, frame: usize, last_frame: usize, world: &dyn World) {
        (self.0.iter_mut()).for_each(|judge| judge.start(frame, last_frame, world));
    }

    pub fn see_move(&mut self, world: &dyn World) {
        self.0.iter_mut().for_each(|judge| judge.see_move(world));
    }

    pub fn judge(&mut self, frame: usize, world: &dyn World, report: &Report) -> Option<Stop> {
        // Every judge sees every frame, or it would remember the wrong one.
        let stops = self.0.iter_mut().map(|it| it.judge(frame, world, report));
        stops.fold(None, Option::or)
    }

    /// The last stop in the stride that ends at `frame`, which then becomes the frame before it.
    pub fn look_back(&mut self, timeline: &mut Timeline, frame: &mut usize) -> Option<Stop> {
        let last = std::mem::replace(frame, frame.saturating_sub(STRIDE));
        self.last_stop(timeline, *frame, last)
    }

    /// The last stop of a recording after one frame and up to another.
    pub fn last_stop(&mut self, timeline: &mut Timeline, after: usize, to: usize) -> Option<Stop> {
        let (end, mut last) = (timeline.recording().current.last_frame(), None);
        let (frame, state) = (after, timeline.state_at(after));
        self.start(frame, end, state.as_ref());
        let mut playhead = Playhead { frame, state };
        while playhead.frame < to.min(end) {
            let mut observer = Observer::new(self.detail());
            timeline.advance_showing(&mut playhead, &mut observer, |it| self.see_move(it));
            let report = observer.into_report();
            last = (self.judge(playhead.frame, playhead.state.as_ref(), &report)).or(last);
        }
        last
    }
}
