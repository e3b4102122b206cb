//! One run: its edits and inputs, its outcome, and the same run as a branch or as console lines.

use super::dimension::Effect;
use super::outcome::{Flaw, Grade, Outcome};
use super::prepare::Sweep;
use crate::engine::field::{Path, walk};
use crate::engine::{Edit, Input, Timing, listed};
use crate::timeline::query::clip::ClipTest;
use crate::timeline::query::detector::Detector;
use crate::timeline::query::expression::MAX_DEPTH;
use crate::timeline::query::judge::Judge;
use crate::timeline::replay::Playhead;
use crate::timeline::{Bookmark, Branch, Brush};

/// A run that is ready to play.
struct Start {
    edits: Vec<Edit>,
    inputs: Vec<Input>,
    playhead: Playhead,
}

fn not_set_up(cause: impl ToString) -> Outcome {
    Outcome::flawed(Flaw::NotSetUp).with_detail(&cause.to_string())
}

/// How a run ended, without its length and score.
fn verdict(judge: &Judge, is_met: bool) -> Outcome {
    match (judge.clip(), judge.fault()) {
        (Some(clip), _) => Outcome::new(Grade::Met).with_detail(&clip.to_string()),
        _ if is_met => Outcome::new(Grade::Met),
        (_, Some(cause)) => Outcome::flawed(Flaw::NotJudged).with_detail(cause),
        _ => Outcome::new(Grade::Missed),
    }
}

impl Sweep {
    /// The edits and inputs that are a run's own, unless it has no floor to start on.
    fn variation(&self, run: usize) -> Result<(Vec<Edit>, Vec<Input>), Outcome> {
        let (mut edits, mut inputs) = (Vec::new(), self.base.inputs[self.plan.frame..].to_vec());
        if let Some((player, lift)) = &self.player {
            let floor =
                self.floors()[run % self.floors().len()].ok_or(Outcome::new(Grade::NoFloor))?;
            let position = floor.point + self.ground.plane.up * *lift;
            edits = self
                .start
                .placement(player.id, position, player.facing)
                .map_err(not_set_up)?;
        }
        for (dimension, index) in self.indices(run) {
            let value = dimension.raw(index);
            let whole = value.as_int();
            let mut paint = |brush: Brush| inputs.iter_mut().for_each(|it| brush.paint(it));
            match dimension.effect {
                Effect::Place => {}
                Effect::Field(_) => edits.push(Edit::Set(dimension.name.clone(), value)),
                Effect::FrameRate => {
                    let fps = whole as u16;
                    paint(Brush::Timing(Timing::Fps(fps)));
                    if !self.plan.cold_clock {
                        edits.extend(self.start.game().warm_clock.map(|edit| edit(fps)));
                    }
                }
                Effect::Axis(axis) => paint(Brush::Axis(axis, whole as i16)),
                Effect::Press(key, length) => {
                    let held = whole as usize..(whole as usize).saturating_add(length);
                    for (update, input) in inputs.iter_mut().enumerate() {
                        input.keys = match held.contains(&update) {
                            true => input.keys | key,
                            false => input.keys.without(key),
                        };
                    }
                }
            }
        }
        Ok((edits, inputs))
    }

    /// Sets a run up, or gives the outcome of one that is not to be played.
    fn start_of(&self, run: usize) -> Result<Start, Outcome> {
        let (edits, inputs) = self.variation(run)?;
        let mut playhead = Playhead::new(self.plan.frame, self.start.snapshot());
        for edit in &edits {
            let applied = edit.apply(playhead.state.as_mut());
            applied.map_err(|error| not_set_up(format!("`{edit}`: {error}")))?;
        }
        playhead.apply_freezes(&self.base, |_, _| {});
        let world = playhead.state.as_ref();
        // Where play itself has brought him he may go on from, even halfway into a wall.
        let position = world.player().and_then(|id| world.actor_position(id));
        if position != self.reached
            && let Some(solid) = ClipTest::new(self.ground.clone()).overlap(world)
        {
            return Err(Outcome::flawed(Flaw::InSolid).with_detail(&solid));
        }
        Ok(Start {
            edits,
            inputs,
            playhead,
        })
    }

    /// Plays one run.
    pub fn outcome(&self, run: usize) -> Outcome {
        let (inputs, mut playhead) = match self.start_of(run) {
            Ok(start) => (start.inputs, start.playhead),
            Err(outcome) => return outcome,
        };
        let (world, goal) = (playhead.state.as_ref(), self.plan.goal.iter());
        let judge = goal.map(|goal| Judge::new(goal, world, || self.ground.clone()));
        let mut detector = Detector::from_iter(judge);
        detector.start(&playhead, self.base.last_frame());
        let mut recent = self
            .score
            .as_ref()
            .filter(|it| it.depth() > 0)
            .map(|_| Vec::new());
        let stop = inputs.iter().find_map(|input| {
            if let Some(states) = &mut recent {
                states.drain(..states.len().saturating_sub(MAX_DEPTH));
                states.push(playhead.state.snapshot());
            }
            detector.step(&self.base, input, &mut playhead)
        });
        let (frame, world) = (playhead.frame, playhead.state.as_ref());
        let (score, past) = (self.score.as_ref(), recent.unwrap_or_default());
        let score = score.and_then(|score| score.evaluate_after(&past, frame, world).ok());
        let mut outcome = match detector.judges.first() {
            Some(judge) => verdict(judge, stop.is_some()),
            None => Outcome::new(Grade::Scored),
        };
        outcome.updates = (frame - self.plan.frame) as u32;
        outcome.score = score.filter(|score| score.is_finite());
        outcome
    }

    /// A run as a branch of the recording, with the bookmark `goal` where it meets that. There is
    /// none for a run that is not played.
    pub fn branch(&self, run: usize) -> Option<Branch> {
        let (Start { edits, inputs, .. }, frame) = (self.start_of(run).ok()?, self.plan.frame);
        let mut branch = self.base.clone();
        branch.name = format!("run {run}");
        branch.inputs[frame..].copy_from_slice(&inputs);
        if !edits.is_empty() {
            branch.edits.entry(frame).or_default().extend(edits);
        }
        let outcome = self.outcome(run);
        if outcome.grade == Grade::Met {
            let (frame, name) = (frame + outcome.updates as usize, String::from("goal"));
            let bookmarks = &mut branch.bookmarks;
            bookmarks.retain(|old| !old.name.eq_ignore_ascii_case(&name));
            bookmarks.push(Bookmark { frame, name });
        }
        Some(branch)
    }

    /// The console lines that play a run in a new branch of the recording that the sweep starts
    /// from, as far as the update that meets the goal.
    pub fn console_lines(&self, run: usize) -> Option<String> {
        let (Start { edits, inputs, .. }, game) = (self.start_of(run).ok()?, self.start.game());
        let switch = self.plan.branch.iter();
        let mut lines = Vec::from_iter(switch.map(|name| format!("branch switch {name}")));
        lines.extend([format!("seek {}", self.plan.frame), "branch fork".into()]);
        let world = self.start.as_ref();
        lines.extend(self.setup.iter().map(Edit::to_string));
        lines.extend(edits.iter().map(|edit| match edit {
            Edit::Set(text, value) if let Ok(path) = Path::parse(text, world) => {
                Edit::Set(path.text(world), *value).to_string()
            }
            other => other.to_string(),
        }));
        let mut before: Option<Input> = None;
        for same in inputs[..self.outcome(run).updates as usize].chunk_by(|a, b| a == b) {
            let input = same[0];
            if game.has_clock && before.is_none_or(|it| it.timing != input.timing) {
                lines.push(format!("timing {}", input.timing));
            }
            if before.is_none() && !game.keys.is_empty() {
                lines.push("release".into());
            }
            let old = before.unwrap_or_default().keys;
            let (up, down) = (old.without(input.keys), input.keys.without(old));
            for (verb, keys) in [("release", up), ("hold", down)] {
                if keys.bits() != 0 {
                    lines.push(format!("{verb} {}", game.key_names(keys).join(" ")));
                }
            }
            for (index, axis) in game.axes.iter().enumerate() {
                if before.is_none_or(|it| it.axes[index] != input.axes[index]) {
                    lines.push(format!("axis {} {}", axis.name, input.axes[index]));
                }
            }
            lines.push(format!("step {}", same.len()));
            before = Some(input);
        }
        // A name from a file must not start a line of its own.
        let lines = lines.iter().map(|line| line.replace(char::is_control, " "));
        Some(lines.collect::<Vec<_>>().join("\n"))
    }

    /// A warning, if the player starts with data that is our own choice and not the game's.
    pub fn stand_in_note(&self) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let world = self.start.as_ref();
        let mut names: Vec<String> = Vec::new();
        let mut note = |path: Path| {
            if world.is_stand_in(&path) {
                let text = path.text(world);
                let name = text.trim_start_matches("player.").split(['.', '[']).next();
                names.extend(name.map(str::to_owned));
            }
        };
        let player = Path::actor(world, world.player()?);
        walk(world, &player, &mut |indices, _| note(indices.into()));
        (0..world.node().child_count()).for_each(|index| note(Path::root().child(index)));
        names.dedup();
        (!names.is_empty()).then(|| {
            let names = listed(&names, MOST_NAMED);
            format!("These runs start from stand-in data ({names}), so the game may differ.")
        })
    }
}
