//! Replays a failure with one change.

use std::sync::Arc;

use super::change::Change;
use crate::engine::{Edit, Failure, Game, Input, Observer, Scenery};
use crate::timeline::query::clip::ClipTest;
use crate::timeline::query::ground::Ground;
use crate::timeline::recording::branch::Branch;
use crate::timeline::replay::{Playhead, Timeline};

/// A trial starts this long before the failure, and gives him this long after it.
const SECONDS_BEFORE: f64 = 4.0;
const SECONDS_AFTER: f64 = 5.0;
const MOST_UPDATES: usize = 2000;

/// A trial in which he made it.
pub(super) struct Made {
    pub frame: usize,
    /// Whether he had to hold on, in place of what was recorded.
    pub persisted: bool,
}

/// A branch with a change, replayed from the scene.
pub(super) struct Proof {
    pub branch: Branch,
    /// The frame at which he makes it.
    pub frame: usize,
    /// What befalls him by the keys that follow, and then none, before the trial would end.
    pub doom: Option<String>,
}

/// All that the trials of one failure share.
pub(super) struct Trials<'a> {
    pub failure: &'a Failure,
    pub game: &'static Game,
    pub scenery: Arc<Scenery>,
    pub branch: Branch,
    /// The scene before any edit, and the frame at which trials start.
    scene: Playhead,
    pub start: Playhead,
    /// The inputs from there: as recorded, and persisting.
    takes: [Vec<Input>; 2],
    /// Whether making it counts before the failure's frame too. It does unless he had as recorded,
    /// as by standing where he is to get back to.
    counts_early: bool,
}

impl<'a> Trials<'a> {
    pub fn new(timeline: &mut Timeline, failure: &'a Failure) -> Self {
        let branch = timeline.recording().current.clone();
        let at_failure = timeline.state_at(failure.frame);
        let last = branch.inputs.get(failure.frame).or(branch.inputs.last());
        let last = last.copied().unwrap_or_default();
        let each = at_failure.seconds_per_update(&last);
        let updates = |seconds: f64| ((seconds / each) as usize).min(MOST_UPDATES);
        let first = failure.frame.saturating_sub(updates(SECONDS_BEFORE));
        let end = failure.frame + updates(SECONDS_AFTER);
        let recorded = branch.inputs[first..end.min(branch.last_frame())].to_vec();
        let persisting = (first..end).map(|frame| {
            let own = *branch
                .inputs
                .get(frame)
                .or(branch.inputs.last())
                .unwrap_or(&last);
            match frame < failure.frame {
                true => own,
                false => Input {
                    timing: own.timing,
                    ..failure.persistence
                },
            }
        });
        let start = timeline.playhead_at(first);
        let mut playhead = start.clone();
        let counts_early = (first..failure.frame).all(|_| {
            let is_met = (failure.made_it)(playhead.state.as_ref());
            timeline.advance(&mut playhead, &mut Observer::off());
            !is_met
        });
        Self {
            counts_early,
            game: timeline.game(),
            scenery: at_failure.scenery(),
            scene: Playhead::new(0, timeline.scene().snapshot()),
            start,
            takes: [recorded, persisting.collect()],
            failure,
            branch,
        }
    }

    fn inputs(&self, change: Option<Change>, persisting: bool) -> Vec<Input> {
        let mut inputs = self.takes[usize::from(persisting)].clone();
        change.inspect(|it| it.paint(&mut inputs, self.start.frame));
        inputs
    }

    /// Plays only the stretch around the failure. A change to the level is made at its start.
    pub fn attempt(&self, change: Option<Change>) -> Option<Made> {
        if change.is_some_and(|it| !it.fits(&self.takes[0], self.start.frame)) {
            return None;
        }
        let mut start = self.start.clone();
        for (object, change) in change.iter().flat_map(Change::of_level) {
            let (_, edit) =
                Branch::default().with_level_change(self.scenery.world, object, &change);
            edit?.apply(start.state.as_mut()).ok()?;
        }
        let edit = change.and_then(|it| it.edit());
        let [recorded, persisting] = [false, true].map(|it| self.inputs(change, it));
        let play = |inputs| {
            self.play(
                &mut start.clone(),
                &self.branch,
                inputs,
                edit.as_ref(),
                &mut [],
            )
        };
        let made = |frame, persisted| Made { frame, persisted };
        if persisting.starts_with(&recorded) {
            return play(&persisting).map(|frame| made(frame, frame > self.branch.last_frame()));
        }
        let as_recorded = play(&recorded).map(|frame| made(frame, false));
        as_recorded.or_else(|| play(&persisting).map(|frame| made(frame, true)))
    }

    /// The frame at which he makes it, if he does. With clip tests, it must be through nothing solid.
    fn play(
        &self,
        playhead: &mut Playhead,
        branch: &Branch,
        inputs: &[Input],
        edit: Option<&(usize, Edit)>,
        clips: &mut [ClipTest],
    ) -> Option<usize> {
        let place = |it: &Playhead| it.state.actor_position(it.state.player()?);
        // A clip that the recording has before the failure is not the change's doing.
        let (mut is_own_doing, mut counts_early) = (false, self.counts_early);
        for (index, input) in inputs.iter().enumerate() {
            if let Some((_, edit)) = edit.filter(|(frame, _)| *frame == playhead.frame) {
                edit.apply(playhead.state.as_mut()).ok()?;
            }
            clips
                .iter_mut()
                .for_each(|it| it.start(playhead.state.as_ref()));
            playhead.update(input, &mut Observer::off());
            let (world, reached) = (playhead.state.as_ref(), place(playhead));
            let is_judged = playhead.frame >= self.failure.frame;
            is_own_doing |= is_judged || self.takes[0].get(index) != Some(input);
            let clips = clips.iter_mut().filter_map(|it| it.check(world)).count();
            if world.ending().is_some() || (clips > 0 && is_own_doing) {
                return None;
            }
            counts_early &= clips == 0;
            if (is_judged || counts_early) && (self.failure.made_it)(world) {
                return Some(playhead.frame);
            }
            playhead.finish(branch);
            // Being put there by an edit is not making it.
            if playhead.frame > self.failure.frame && place(playhead) != reached {
                return None;
            }
        }
        None
    }

    /// Builds the branch with the change and replays it from the scene.
    pub fn prove(&self, change: Option<Change>, made: &Made, tests_clips: bool) -> Option<Proof> {
        let (mut branch, first) = (self.branch.clone(), self.start.frame);
        let inputs = self.inputs(change, made.persisted);
        let used = if made.persisted {
            made.frame - first
        } else {
            inputs.len()
        };
        let replaced = first..branch.last_frame().min(first + used);
        branch
            .inputs
            .splice(replaced, inputs[..used].iter().copied());
        change.inspect(|it| it.edit_branch(&mut branch, self.scenery.world));
        let mut playhead = self.start.clone();
        let edits_early = change
            .and_then(|it| it.edit())
            .is_some_and(|(frame, _)| frame <= first);
        if edits_early || change.is_some_and(|it| !it.of_level().is_empty()) {
            playhead = self.scene.clone();
            playhead.finish(&branch);
            for input in &branch.inputs[..first] {
                playhead.step(&branch, input, &mut Observer::off());
            }
        }
        let ground = tests_clips.then(|| Arc::new(Ground::new(playhead.state.as_ref())));
        let tests = |it: Arc<Ground>| [ClipTest::new(it.clone()), ClipTest::of_crown(it)];
        let mut clips = Vec::from_iter(ground.clone().into_iter().flat_map(tests));
        let frame = self.play(&mut playhead, &branch, &inputs[..used], None, &mut clips)?;
        playhead.finish(&branch);
        for persisting in &self.takes[1][frame - first..] {
            let idle = Input {
                timing: persisting.timing,
                ..Input::default()
            };
            let input = branch.inputs.get(playhead.frame).unwrap_or(&idle);
            playhead.step(&branch, input, &mut Observer::off());
        }
        let world = playhead.state.as_ref();
        let place = world.player().and_then(|it| world.actor_position(it));
        let is_below = ground
            .zip(place)
            .is_some_and(|(it, place)| it.is_below(place, world));
        let doom = world.ending().filter(|_| !world.is_won());
        let doom = doom.or(is_below.then(|| "He falls out of the world".into()));
        Some(Proof {
            branch,
            frame,
            doom,
        })
    }
}
