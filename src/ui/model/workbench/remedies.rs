//! Tries an answer's remedy on a branch of its own, beside the old path.

use std::ops::Range;

use super::Workbench;
use crate::engine::Edit;
use crate::timeline::{Branch, Command};
use crate::ui::model::focus::Answer;

/// How long before the failure a remedy's replay starts.
const RUN_UP_SECONDS: f64 = 1.0;
/// How much of an object's or a field's name goes into a branch's.
const LONGEST_SUBJECT: usize = 28;

/// A remedy that is being tried. It lasts while its branch is the current one, and unchanged.
pub struct Tryout {
    /// What the remedy says.
    pub text: String,
    pub branch: String,
    /// The branch that the question was about.
    pub origin: String,
    pub(super) revision: usize,
    /// From a little before the failure to where he has made it.
    frames: Range<usize>,
    answer: Answer,
}

impl Workbench {
    /// Goes to the branch of one of the answer's remedies, and plays the part that it mends.
    pub(super) fn try_remedy(&mut self, index: usize) -> Option<()> {
        let answer = self.focus.answer.as_ref()?;
        let remedy = answer.finding.remedies.get(index)?;
        let ((mut proof, made_at), text) = (remedy.proof.clone()?, remedy.text.clone());
        let recording = self.session.recording();
        let origin = recording.current.name.clone();
        let period = self.session.state().seconds_per_update(&self.next_input());
        let start = answer
            .frame
            .min(made_at)
            .saturating_sub((RUN_UP_SECONDS / period).ceil() as usize);
        let mut others = recording.others.iter();
        let tried_before = others.find(|it| {
            (&it.inputs, &it.edits, &it.freezes) == (&proof.inputs, &proof.edits, &proof.freezes)
        });
        let command = match tried_before {
            Some(branch) => Command::SwitchBranch(branch.name.clone()),
            None => {
                proof.name = recording.free_branch_name(&difference(&recording.current, &proof));
                Command::AddBranch(proof.into())
            }
        };
        self.run(command).then_some(())?;
        self.show_ghost(Some(&origin));
        self.focus.selected = None;
        self.tryout = Some(Tryout {
            text,
            branch: self.branch().name.clone(),
            origin,
            revision: self.session.timeline().revision(),
            frames: start..made_at,
            answer: self.focus.answer.take()?,
        });
        self.watch_tryout();
        Some(())
    }

    pub(super) fn watch_tryout(&mut self) {
        if let Some(frames) = self.tryout.as_ref().map(|it| it.frames.clone()) {
            self.looping = false;
            self.seek(frames.start);
            self.playback.play_to(frames.end);
        }
    }

    /// Goes back to the answer on the old branch. The remedy's branch stays, as the ghost.
    pub(super) fn leave_tryout(&mut self) {
        if let Some(Tryout { origin, answer, .. }) = self.tryout.take()
            && self.run(Command::SwitchBranch(origin))
        {
            self.go_to_answer(answer.question, answer.frame, answer.finding);
        }
    }
}

/// A name for a branch, after what sets it apart from another.
fn difference(old: &Branch, new: &Branch) -> String {
    let short = |name: &str| -> String {
        name.chars()
            .filter(|it| !it.is_control())
            .take(LONGEST_SUBJECT)
            .collect()
    };
    let mut added = new.edits.iter().flat_map(|(frame, edits)| {
        edits
            .iter()
            .filter(|edit| !old.edits_at(*frame).contains(edit))
    });
    match added.next() {
        Some(Edit::Level(edit)) => {
            let before = old.level_edits().find(|it| it.object == edit.object);
            let is_moved = edit.choice.offset != before.map_or([0; 3], |it| it.choice.offset);
            let verb = if is_moved { "moved" } else { "flipped" };
            format!("{} {verb}", short(&edit.object))
        }
        Some(Edit::Set(path, value)) => {
            format!("{} {value}", short(path.rsplit('.').next().unwrap_or(path)))
        }
        _ => {
            let shared = old
                .inputs
                .iter()
                .zip(&new.inputs)
                .take_while(|(a, b)| a == b);
            format!("other keys from {}", shared.count())
        }
    }
}
