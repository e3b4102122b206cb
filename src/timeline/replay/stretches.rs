//! Replays on every core, in stretches that each begin at a keyframe.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::{Playhead, Timeline};
use crate::engine::{Detail, Input, Observer, Report, World};
use crate::timeline::recording::branch::Branch;

/// The fewest frames that are worth a thread.
const STRETCH: usize = 256;
/// Bounds what a stretch can gather, however far apart the keyframes are.
const LONGEST_STRETCH: usize = 4096;

impl Timeline {
    /// How many frames give every core a stretch.
    pub(in crate::timeline) fn round_length(&self) -> usize {
        self.stretch_length() * rayon::current_num_threads()
    }

    fn stretch_length(&self) -> usize {
        self.keyframes.spacing().clamp(STRETCH, LONGEST_STRETCH)
    }

    /// Splits the frames after one and up to another, and gives `play` each part's start and inputs.
    /// Nothing is played if keyframes are lacking: one replay then has to go through them all, and
    /// makes them.
    pub(in crate::timeline) fn play_stretches<T: Send>(
        &mut self,
        after: usize,
        to: usize,
        play: impl Fn(Playhead, &Branch, &[Input]) -> T + Sync,
    ) -> Option<Vec<T>> {
        let length = self.stretch_length();
        let wanted = (after + length..to).step_by(length);
        let mut cuts: Vec<_> = wanted
            .map(|it| self.cached_frame_before(it))
            .filter(|it| *it > after)
            .collect();
        cuts.dedup();
        if cuts.is_empty() || self.cached_frame_before(to) + self.keyframes.spacing() <= to {
            return None;
        }
        let starts = [after].into_iter().chain(cuts.iter().copied());
        let ends = cuts.iter().copied().chain([to]);
        let starts: Vec<_> = starts.map(|it| self.playhead_at(it)).zip(ends).collect();
        let branch = &self.recording.current;
        let parts = starts.into_par_iter().map(|(playhead, end)| {
            let inputs = &branch.inputs[playhead.frame..end];
            play(playhead, branch, inputs)
        });
        Some(parts.collect())
    }

    /// As [`Self::try_scan`], in parts. For each, `begin` is shown the state before it, unless it is
    /// the first, and `visit` each frame. `take` then gets them in order, with their last frames,
    /// until it fails. The first part is one frame. If visits are `costly` beside an update, a plain
    /// replay goes ahead to make the keyframes that are lacking.
    pub(in crate::timeline) fn scan_in_parts<T: Send, E>(
        &mut self,
        frames: RangeInclusive<usize>,
        detail: Detail,
        costly: bool,
        begin: impl Fn(Option<&dyn World>) -> T + Sync,
        visit: impl Fn(&mut T, usize, &dyn World, &Report) + Sync,
        mut take: impl FnMut(T, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let alone = |timeline: &mut Self, frames, mut part| {
            timeline.try_scan(frames, detail, |frame, world, report| {
                visit(&mut part, frame, world, report);
                Ok(())
            })?;
            Ok(part)
        };
        let (mut done, last) = frames.into_inner();
        take(alone(self, done..=done, begin(None))?, done)?;
        while done < last {
            let to = last.min(done + self.round_length());
            if costly {
                self.playhead_at(to);
            }
            let parts = self.play_stretches(done, to, |mut playhead, branch, inputs| {
                let mut part = begin(Some(playhead.state.as_ref()));
                for input in inputs {
                    let mut observer = Observer::new(detail);
                    playhead.step(branch, input, &mut observer);
                    visit(
                        &mut part,
                        playhead.frame,
                        playhead.state.as_ref(),
                        &observer.into_report(),
                    );
                }
                (part, playhead.frame)
            });
            let Some(parts) = parts else {
                let to = to.min(done + STRETCH);
                let part = begin(Some(self.state_at(done).as_ref()));
                take(alone(self, done + 1..=to, part)?, to)?;
                done = to;
                continue;
            };
            for (part, end) in parts {
                take(part, end)?;
            }
            done = to;
        }
        Ok(())
    }
}
