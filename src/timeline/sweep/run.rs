//! One run: its edits and inputs, its outcome, and the same run as a branch or as console lines.

use super::dimension::Effect;
use super::judge::Judge;
use super::prepare::Sweep;
use crate::engine::field::{Path, walk};
use crate::engine::{Edit, Input, Observer, Timing};
use crate::timeline::{Bookmark, Branch};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It met the goal.
    Met,
    /// It did not.
    Missed,
    /// There is no goal, only a score.
    Scored,
    /// It was not run, as its place in the area has no floor.
    NoFloor,
}

impl Grade {
    pub(super) const ALL: [Self; 4] = [Self::Met, Self::Missed, Self::Scored, Self::NoFloor];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["met", "missed", "scored", "no floor"][self as usize]
    }
}

/// What came of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub grade: Grade,
    /// How many updates it took.
    pub updates: u32,
    /// Its score, if there is one and it had a value.
    pub score: Option<f64>,
}

impl Sweep {
    /// The edits and inputs that are a run's own, unless it has no floor to start on.
    fn variation(&self, run: usize) -> Option<(Vec<Edit>, Vec<Input>)> {
        let (mut edits, mut inputs) = (Vec::new(), self.base.inputs[self.plan.frame..].to_vec());
        if let Some((player, lift)) = &self.player {
            let floor = self.floors()[run % self.floors().len()]?;
            let position = floor.point + self.ground.plane.up * *lift;
            edits = self
                .start
                .placement(player.id, position, player.facing)
                .ok()?;
        }
        for (dimension, index) in self.indices(run) {
            let value = dimension.raw(index);
            let whole = value.as_int();
            match dimension.effect {
                Effect::Place => {}
                Effect::Field(_) => edits.push(Edit::Set(dimension.name.clone(), value)),
                Effect::FrameRate => {
                    let fps = whole as u16;
                    inputs
                        .iter_mut()
                        .for_each(|it| it.timing = Timing::Fps(fps));
                    if !self.plan.cold_clock {
                        edits.extend(self.start.edits_for_frame_rate(fps));
                    }
                }
                Effect::Axis(axis) => inputs
                    .iter_mut()
                    .for_each(|it| it.axes[axis] = whole as i16),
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
        Some((edits, inputs))
    }

    /// Plays one run.
    pub fn outcome(&self, run: usize) -> Outcome {
        let Some((edits, inputs)) = self.variation(run) else {
            return Outcome {
                grade: Grade::NoFloor,
                updates: 0,
                score: None,
            };
        };
        let (mut state, mut frame) = (self.start.snapshot(), self.plan.frame);
        let world = state.as_mut();
        for edit in &edits {
            // Both ends of every range have been checked.
            let _ = edit.apply(world);
        }
        for (_, freeze) in self.base.holding_at(frame) {
            let _ = freeze.apply(world);
        }
        let test = self.test.as_ref();
        let mut judge = test.map(|test| Judge::new(test, &self.ground, world));
        let mut grade = test.map_or(Grade::Scored, |_| Grade::Missed);
        for input in &inputs {
            let mut observer = judge.as_ref().map_or_else(Observer::off, Judge::observer);
            world.update(input, &mut observer);
            frame += 1;
            self.base.finish_frame(frame, world);
            if let Some(judge) = &mut judge
                && judge.is_met(frame, world, observer)
            {
                grade = Grade::Met;
                break;
            }
        }
        let score = self.score.as_ref();
        let score = score.and_then(|score| score.evaluate(frame, world).ok());
        Outcome {
            grade,
            updates: (frame - self.plan.frame) as u32,
            score: score.filter(|score| score.is_finite()),
        }
    }

    /// A run as a branch of the recording, with the bookmark `goal` where it meets that. There is
    /// none for a run with no floor.
    pub fn branch(&self, run: usize) -> Option<Branch> {
        let ((edits, inputs), frame) = (self.variation(run)?, self.plan.frame);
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
        let ((edits, inputs), game) = (self.variation(run)?, self.start.game());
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
                lines.push(match input.timing {
                    Timing::Fps(fps) => format!("timing fps {fps}"),
                    Timing::Fixed { scale, ticks } => format!("timing fixed {scale} {ticks}"),
                });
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
        let more = match names.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        names.truncate(MOST_NAMED);
        (!names.is_empty()).then(|| {
            let names = names.join(", ");
            format!("These runs start from stand-in data ({names}{more}), so the game may differ.")
        })
    }
}
