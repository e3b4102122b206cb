//! Finds the frames of a replay that meet any of some conditions.

use std::sync::Arc;

use super::ground::Ground;
use super::judge::{Judge, Stop};
use crate::engine::field::Path;
use crate::engine::{Detail, Input, Observer, World};
use crate::timeline::recording::branch::Branch;
use crate::timeline::recording::condition::Condition;
use crate::timeline::replay::{Playhead, Timeline};

/// Several [`Judge`]s, which are shown the same frames. The first that is met speaks for all.
#[derive(Clone, Default)]
pub(in crate::timeline) struct Detector {
    pub judges: Vec<Judge>,
    /// The frame of a recording up to which they have followed it, and its timeline's revision.
    followed: Option<(usize, usize)>,
}

impl FromIterator<Judge> for Detector {
    fn from_iter<T: IntoIterator<Item = Judge>>(judges: T) -> Self {
        Self {
            judges: Vec::from_iter(judges),
            followed: None,
        }
    }
}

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
        judges.map(Judge::for_breakpoint).collect()
    }

    pub fn is_of_breakpoints(&self, timeline: &Timeline) -> bool {
        breakpoints(timeline).eq(self.judges.iter().map(Judge::condition))
    }

    pub fn of_goal(goal: &Condition, world: &dyn World) -> Self {
        Self::from_iter([judge(goal, world)])
    }

    /// Stops as at a breakpoint, which follows him from level to level, but for an expression
    /// also if that was so all along.
    pub fn of_forbidden(condition: &Condition, world: &dyn World) -> Self {
        let judge = judge(condition, world);
        Self::from_iter([match condition.expression() {
            Some(_) => judge,
            None => judge.for_breakpoint(),
        }])
    }

    pub fn of_change(path: Path) -> Self {
        Self::from_iter([Judge::of_change(path)])
    }

    pub fn is_empty(&self) -> bool {
        self.judges.is_empty()
    }

    fn detail(&self) -> Detail {
        self.judges
            .iter()
            .map(Judge::detail)
            .max()
            .unwrap_or_default()
    }

    pub fn start(&mut self, playhead: &Playhead, last_frame: usize) {
        let world = playhead.state.as_ref();
        self.followed = None;
        self.judges
            .iter_mut()
            .for_each(|judge| judge.start(playhead.frame, last_frame, world));
    }

    /// Whether judges that have started at a playhead need to start earlier, to be right from a frame on.
    fn needs_past(&mut self, playhead: &Playhead, frame: usize) -> bool {
        let lacks = |it: &mut Judge| {
            it.depth() > frame - playhead.frame || it.needs_past(playhead.state.as_ref())
        };
        playhead.frame > 0 && self.judges.iter_mut().any(lacks)
    }

    /// Whether they were last shown this very frame, and so know its past already.
    fn has_followed_to(&self, timeline: &Timeline, frame: usize, last_frame: usize) -> bool {
        let is_current = |revision| {
            timeline
                .first_change_since(revision)
                .is_none_or(|it| it > frame)
        };
        self.followed
            .is_some_and(|(seen, revision)| seen == frame && is_current(revision))
            && self.judges.iter().all(|it| it.suits_end(last_frame))
    }

    /// Readies the judges to go on from a frame, by as much of what came before as they need.
    pub fn start_at(
        &mut self,
        timeline: &mut Timeline,
        frame: usize,
        last_frame: usize,
    ) -> Playhead {
        let (mut playhead, mut back) = (timeline.playhead_at(frame), 1);
        if self.has_followed_to(timeline, frame, last_frame) {
            return playhead;
        }
        self.start(&playhead, last_frame);
        while self.needs_past(&playhead, frame) {
            playhead = timeline.playhead_at(frame.saturating_sub(back));
            self.start(&playhead, last_frame);
            back *= 2;
        }
        while playhead.frame < frame {
            self.advance(timeline, &mut playhead);
        }
        playhead
    }

    /// Takes a playhead through the recording's next update, and judges that.
    pub fn advance(&mut self, timeline: &mut Timeline, playhead: &mut Playhead) -> Option<Stop> {
        let mut observer = Observer::new(self.detail());
        timeline.advance_showing(playhead, &mut observer, |it| self.see_move(it));
        self.followed = Some((playhead.frame, timeline.revision()));
        self.judge(playhead, observer)
    }

    /// As [`Self::advance`], by an input that need not be the recorded one.
    pub fn step(
        &mut self,
        branch: &Branch,
        input: &Input,
        playhead: &mut Playhead,
    ) -> Option<Stop> {
        let mut observer = Observer::new(self.detail());
        self.followed = None;
        playhead.update(input, &mut observer);
        self.see_move(playhead.state.as_ref());
        playhead.finish(branch);
        self.judge(playhead, observer)
    }

    fn see_move(&mut self, world: &dyn World) {
        self.judges
            .iter_mut()
            .for_each(|judge| judge.see_move(world));
    }

    fn judge(&mut self, playhead: &Playhead, observer: Observer) -> Option<Stop> {
        let (frame, world, report) = (
            playhead.frame,
            playhead.state.as_ref(),
            &observer.into_report(),
        );
        // Every judge sees every frame, or it would remember the wrong one.
        let stops = self
            .judges
            .iter_mut()
            .map(|it| it.judge(frame, world, report));
        stops.fold(None, Option::or)
    }

    /// The stops in the last frames up to `frame`, which then becomes the frame before them.
    pub fn stops_before(&mut self, timeline: &mut Timeline, frame: &mut usize) -> Vec<Stop> {
        let (last, mut length) = (*frame, timeline.round_length());
        // A long run-up would be played again by every round, so it becomes part of this one.
        while length < last && self.is_in_doubt_at(timeline, last - length) {
            length *= 2;
        }
        *frame = last.saturating_sub(length);
        self.stops(timeline, *frame, last)
    }

    /// Whether some judge would need a past of unknown length to go on from a frame.
    fn is_in_doubt_at(&mut self, timeline: &mut Timeline, frame: usize) -> bool {
        let playhead = timeline.playhead_at(frame);
        self.start(&playhead, timeline.recording().current.last_frame());
        let world = playhead.state.as_ref();
        self.judges.iter_mut().any(|it| it.needs_past(world))
    }

    /// As [`Self::stops`], if there are keyframes from which fresh judges can start.
    pub fn stops_on_every_core(
        &self,
        timeline: &mut Timeline,
        after: usize,
        to: usize,
    ) -> Option<Vec<Stop>> {
        let stops = timeline.play_stretches(after, to, |mut playhead, branch, inputs| {
            let mut detector = self.clone();
            detector.start(&playhead, branch.last_frame());
            let can_start = !detector.needs_past(&playhead, playhead.frame);
            let step = |input| detector.step(branch, input, &mut playhead);
            can_start.then(|| Vec::from_iter(inputs.iter().filter_map(step)))
        })?;
        Some(stops.into_iter().collect::<Option<Vec<_>>>()?.concat())
    }

    /// The stops of a recording after one frame and up to another.
    pub fn stops(&mut self, timeline: &mut Timeline, after: usize, to: usize) -> Vec<Stop> {
        let end = timeline.recording().current.last_frame();
        if let Some(stops) = self.stops_on_every_core(timeline, after, to.min(end)) {
            return stops;
        }
        let mut playhead = self.start_at(timeline, after, end);
        (after..to.min(end))
            .filter_map(|_| self.advance(timeline, &mut playhead))
            .collect()
    }
}
