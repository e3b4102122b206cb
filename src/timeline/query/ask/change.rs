//! One amount of a lead: what it does to a branch, and how that is said and typed.

use std::ops::Range;

use glam::Vec3;

use crate::engine::field::Value;
use crate::engine::{Edit, Game, Input, Keys, Lead, ObjectChange, Scenery, counted, quoted, whole};
use crate::timeline::recording::branch::Branch;

/// How far a press is shifted, in updates.
pub(super) const MOST_SHIFT: i64 = 16;

/// A lead, with how much of it. For a retiming that is the shift, and for a press its first frame.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub lead: &'a Lead,
    pub amount: i64,
}

impl Change<'_> {
    /// The objects that it changes, and how.
    pub fn of_level(&self) -> Vec<(&str, ObjectChange)> {
        let along = |way: &Vec3| ObjectChange::Move(whole(*way * self.amount as f32));
        match self.lead {
            Lead::Move { object, way, .. } => vec![(object, along(way))],
            Lead::MakeRoom { objects, .. } => objects
                .iter()
                .map(|(object, way)| (object.as_str(), along(way)))
                .collect(),
            Lead::Flip { object, faces } => vec![(object, ObjectChange::Flip(faces.clone()))],
            _ => Vec::new(),
        }
    }

    /// The edit that it makes, with its frame.
    pub fn edit(&self) -> Option<(usize, Edit)> {
        let Lead::Set { path, frame, .. } = self.lead else {
            return None;
        };
        Some((*frame, Edit::Set(path.clone(), Value::Int(self.value()))))
    }

    fn value(&self) -> i64 {
        match *self.lead {
            Lead::Set { from, to, .. } => from + (to - from).signum() * self.amount,
            _ => self.amount,
        }
    }

    /// Whether it leaves all of a press among the inputs from the frame `first` on.
    pub fn fits(&self, inputs: &[Input], first: usize) -> bool {
        let Lead::Retime { key, frame } = *self.lead else {
            return true;
        };
        press_around(inputs, frame.saturating_sub(first), key).start as i64 + self.amount >= 0
    }

    /// Changes the inputs from the frame `first` on.
    pub fn paint(&self, inputs: &mut [Input], first: usize) {
        let at = |frame: i64| usize::try_from(frame - first as i64).unwrap_or(usize::MAX);
        match *self.lead {
            Lead::Retime { key, frame } => {
                let press = press_around(inputs, at(frame as i64), key);
                press
                    .clone()
                    .for_each(|it| inputs[it].keys = inputs[it].keys.without(key));
                for index in press.map(|it| at((first + it) as i64 + self.amount)) {
                    inputs
                        .get_mut(index)
                        .into_iter()
                        .for_each(|it| it.keys = it.keys | key);
                }
            }
            Lead::Press { input, updates, .. } => {
                for own in inputs.iter_mut().skip(at(self.amount)).take(updates) {
                    own.keys = own.keys | input.keys;
                    let axes = own.axes.iter_mut().zip(input.axes);
                    axes.filter(|(_, value)| *value != 0)
                        .for_each(|(own, value)| *own = value);
                }
            }
            _ => {}
        }
    }

    /// Makes its change to the level or to a field. Inputs are left to [`Self::paint`].
    pub fn edit_branch(&self, branch: &mut Branch, world: u16) {
        for (object, change) in self.of_level() {
            let (edits, _) = branch.with_level_change(world, object, &change);
            branch.edits.insert(0, edits);
            branch.edits.retain(|_, edits| !edits.is_empty());
        }
        if let Some((frame, edit)) = self.edit() {
            branch.edits.entry(frame).or_default().push(edit);
        }
    }

    /// The console lines of [`Self::edit_branch`].
    pub fn commands(&self, scenery: &Scenery) -> Vec<String> {
        let line = |(object, change): (&str, ObjectChange)| match change {
            ObjectChange::Move(offset) => {
                let [x, y, z] = scenery.ruler(object).to_file(offset);
                Some(format!("level move {} {x} {y} {z}", quoted(object)))
            }
            ObjectChange::Flip(faces) => {
                let faces: String = faces.iter().map(|it| format!(" {it}")).collect();
                Some(format!("level flip {}{faces}", quoted(object)))
            }
            _ => None,
        };
        let edits = self
            .edit()
            .into_iter()
            .flat_map(|(frame, edit)| [format!("seek {frame}"), edit.to_string()]);
        self.of_level()
            .into_iter()
            .filter_map(line)
            .chain(edits)
            .collect()
    }

    /// How large a change it is, where 1 is a key that was not pressed before.
    pub fn cost(&self) -> f64 {
        let amount = self.amount.abs() as f64;
        match *self.lead {
            Lead::Flip { .. } | Lead::MakeRoom { .. } => 0.0,
            Lead::Move { large, .. } => amount / f64::from(large),
            Lead::Retime { .. } => 0.5 + amount / 20.0,
            Lead::Press { updates, .. } => 1.0 + updates as f64 / 100.0,
            Lead::Set { from, .. } => 1.0 + amount / from.abs().max(1) as f64,
        }
    }

    /// What to do, as the start of a sentence.
    pub fn words(&self, game: &Game, scenery: &Scenery) -> String {
        let amount = self.amount;
        match self.lead {
            Lead::Move { object, words, .. } => format!(
                "Move {object} {words} by {}",
                scenery.ruler(object).change(amount as f64)
            ),
            Lead::MakeRoom { objects, words, .. } => {
                let names: Vec<_> = objects.iter().map(|it| it.0.as_str()).collect();
                let each = if names.len() > 1 { " each" } else { "" };
                format!(
                    "Move {} {words} by {}{each}",
                    names.join(" and "),
                    scenery.ruler(names[0]).change(amount as f64)
                )
            }
            Lead::Flip { object, faces } if faces.is_empty() => format!("Flip {object}"),
            Lead::Flip { object, faces } => {
                format!("Flip {} of {object}", counted(faces.len(), "face"))
            }
            Lead::Set {
                path,
                frame,
                from,
                to,
            } => {
                let verb = if to > from { "Raise" } else { "Lower" };
                format!(
                    "{verb} {path} from {from} to {} at frame {frame}",
                    self.value()
                )
            }
            Lead::Retime { key, .. } => {
                format!("Press {} {}", game.key_names(*key).join(" "), shift(amount))
            }
            Lead::Press { input, updates, .. } => format!(
                "Hold {} for {} from frame {amount}",
                game.controls(input).join(" and "),
                counted(*updates, "update")
            ),
        }
    }

    /// How wide the window is, given the least and the greatest amount in it.
    pub fn window(&self, [least, most]: [i64; 2], scenery: &Scenery) -> String {
        let greatest = Self {
            amount: most,
            ..*self
        };
        match self.lead {
            Lead::Flip { .. } => String::new(),
            Lead::Move { .. } | Lead::MakeRoom { .. } | Lead::Set { .. } if least == most => {
                " No larger amount was found to work.".into()
            }
            Lead::Move { .. } | Lead::MakeRoom { .. } => format!(
                " Every amount tried up to {} works too.",
                scenery.ruler(self.of_level()[0].0).size(most as f64)
            ),
            Lead::Set { .. } => {
                format!(
                    " Every value tried as far as {} works too.",
                    greatest.value()
                )
            }
            _ if least == most => " The window is that one frame.".into(),
            Lead::Retime { .. } => format!(
                " The window is {}{}: from {} to {}.",
                if least == -MOST_SHIFT || most == MOST_SHIFT {
                    "at least "
                } else {
                    ""
                },
                counted((most - least + 1) as usize, "frame"),
                shift(least),
                shift(most)
            ),
            Lead::Press { .. } => format!(" Any start from frame {least} to {most} works."),
        }
    }
}

fn shift(frames: i64) -> String {
    let way = if frames < 0 { "earlier" } else { "later" };
    format!("{} {way}", counted(frames.unsigned_abs() as usize, "frame"))
}

/// The inputs in a row, around one, that hold a key.
fn press_around(inputs: &[Input], index: usize, key: Keys) -> Range<usize> {
    let holds = |input: &&Input| input.keys.contains(key);
    let (earlier, later) = inputs.split_at(index.min(inputs.len()));
    let start = earlier.len() - earlier.iter().rev().take_while(holds).count();
    start..earlier.len() + later.iter().take_while(holds).count()
}

/// The `paint` lines that turn some inputs into others, which are no fewer.
pub(super) fn paint_commands(game: &Game, old: &[Input], new: &[Input]) -> Vec<String> {
    let differs = |(frame, input): &(usize, &Input)| old.get(*frame) != Some(input);
    let changed: Vec<_> = new.iter().enumerate().filter(differs).collect();
    let runs = changed.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1);
    runs.map(|run| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        format!(
            "paint {first}..{last} none {}",
            game.controls(run[0].1).join(" ")
        )
        .trim_end()
        .to_owned()
    })
    .collect()
}
