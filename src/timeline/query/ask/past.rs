//! The recording as a game's questions read it.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::engine::{ActorId, Detail, Input, Observer, Past, Update};
use crate::timeline::recording::branch::Branch;
use crate::timeline::replay::{Playhead, Timeline};

/// Questions read backward, so this many updates are replayed at a time.
const BATCH: usize = 16;
/// The most that are kept.
const MOST_KEPT: usize = 1024;

pub(super) struct Replays {
    timeline: RefCell<Timeline>,
    kept: RefCell<BTreeMap<(Detail, usize), Rc<Update>>>,
    pub actor: ActorId,
    now: usize,
}

impl Replays {
    pub fn new(timeline: Timeline, actor: ActorId, now: usize) -> Self {
        let (timeline, kept) = (timeline.into(), RefCell::default());
        Self {
            timeline,
            kept,
            actor,
            now,
        }
    }

    pub fn timeline(&self) -> RefMut<'_, Timeline> {
        self.timeline.borrow_mut()
    }

    fn replayed(&self, frame: usize, detail: Detail, batch: usize) -> Rc<Update> {
        let (mut kept, frame) = (self.kept.borrow_mut(), frame.clamp(1, self.now));
        if !kept.contains_key(&(detail, frame)) {
            if kept.len() > MOST_KEPT {
                kept.clear();
            }
            let mut timeline = self.timeline();
            let mut playhead = timeline.playhead_at(frame.saturating_sub(batch));
            let branch = &timeline.recording().current;
            for input in &branch.inputs[playhead.frame..frame] {
                let update = self.step(&mut playhead, branch, *input, detail);
                kept.insert((detail, update.frame), update);
            }
        }
        kept[&(detail, frame)].clone()
    }

    fn step(
        &self,
        playhead: &mut Playhead,
        branch: &Branch,
        input: Input,
        detail: Detail,
    ) -> Rc<Update> {
        let (before, mut observer) = (playhead.state.snapshot(), Observer::new(detail));
        playhead.update(&input, &mut observer);
        let after = playhead.state.snapshot();
        playhead.finish(branch);
        Rc::new(Update {
            frame: playhead.frame,
            report: observer.into_report(),
            actor: self.actor,
            input,
            before,
            after,
        })
    }
}

impl Past for Replays {
    fn now(&self) -> usize {
        self.now
    }

    fn update(&self, frame: usize) -> Rc<Update> {
        self.replayed(frame, Detail::Events, BATCH)
    }

    fn probed(&self, frame: usize) -> Rc<Update> {
        self.replayed(frame, Detail::Probes, 1)
    }

    fn idle_after(&self, frame: usize, count: usize, detail: Detail) -> Vec<Rc<Update>> {
        let last = self.update(frame);
        let input = Input {
            timing: last.input.timing,
            ..Input::default()
        };
        let (mut playhead, no_edits) = (
            Playhead::new(frame, last.after.snapshot()),
            Branch::default(),
        );
        (0..count)
            .map(|_| self.step(&mut playhead, &no_edits, input, detail))
            .collect()
    }
}
