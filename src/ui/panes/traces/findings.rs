//! What a comparison found, with each difference a click from its cause.

use eframe::egui::{CollapsingHeader, RichText, Ui};

use crate::timeline::{Cause, Command, Comparison, Difference, Divergence, Writer};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{and_more, caption, paragraph, quoted, row, small_print};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;
use crate::ui::panes::update;

/// At most this many frames are listed, and this many fields of each.
const MAX_FRAMES: usize = 50;
const MAX_FIELDS: usize = 20;

pub struct Findings {
    comparison: Comparison,
    /// The branch that its frames belong to, and the recording's serial when that was so.
    branch: String,
    serial: u64,
    /// The branch that has just been asked for, and whether the findings were up to date then.
    visited: Option<(String, bool)>,
}

impl Findings {
    pub fn new(mut comparison: Comparison, branch: String, serial: u64) -> Self {
        // The last probe to hit something need have no part in a difference.
        let divergences = comparison.divergences.iter_mut();
        for difference in divergences.flat_map(|it| &mut it.differences) {
            let writer = difference.cause.as_mut().map(|cause| &mut cause.writer);
            if let Some(Writer::Stage { touch, .. }) = writer {
                *touch = None;
            }
        }
        Self {
            comparison,
            branch,
            serial,
            visited: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let (comparison, colors) = (&self.comparison, palette(ui));
        ui.separator();
        let color = if comparison.differing == 0 {
            colors.path
        } else {
            colors.record
        };
        ui.colored_label(color, quoted(&comparison.summary()));
        for remark in comparison.remarks() {
            ui.label(quoted(&remark));
        }
        for note in &comparison.notes {
            small_print(ui, quoted(note));
        }
        if self.serial != bench.session.serial() {
            ui.label(
                RichText::new("The recording has changed since.")
                    .small()
                    .color(colors.changed),
            );
        }
        let mut wanted = None;
        for divergence in comparison.divergences.iter().take(MAX_FRAMES) {
            if comparison.differing > 1 {
                caption(ui, &comparison.heading(divergence));
            }
            for input in &divergence.inputs {
                if self.entry(ui, &input.name, &[comparison.both(input)], None) {
                    wanted = Some((divergence.our_frame, None));
                }
            }
            for difference in divergence.differences.iter().take(MAX_FIELDS) {
                if self.difference(ui, divergence, difference) {
                    wanted = Some((divergence.our_frame, difference.cause.clone()));
                }
            }
            and_more(ui, divergence.differences.len(), MAX_FIELDS, " fields");
            for (place, stage) in divergence.stages.iter().enumerate() {
                let is_open = comparison.differing == 1;
                stage_changes(ui, stage, (divergence.frame, place), is_open);
            }
        }
        let more = " frames; “compare” in the console lists more";
        and_more(ui, comparison.differing, MAX_FRAMES, more);
        if comparison.differing > 0 {
            ui.weak("Click a difference to go to what wrote it.");
        }
        if !bench.compared_path.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("Their path is drawn in this colour.").color(colors.record));
                ui.small_button("Remove it")
                    .sends(bench, Request::ShowComparedPath(Vec::new()));
            });
        }
        if let Some((frame, cause)) = wanted {
            self.visit(bench, frame, cause);
        }
    }

    /// Says whether it was clicked.
    fn difference(&self, ui: &mut Ui, divergence: &Divergence, difference: &Difference) -> bool {
        // The trace's own name and units lead, since those are what its author knows.
        let ours = difference.contrast();
        let lead = difference.as_logged.as_ref().unwrap_or(&ours);
        let amount = lead.amount.as_ref().map(|it| format!("  off by {it}"));
        let title = format!("{}{}", lead.name, amount.unwrap_or_default());
        let mut lines = vec![self.comparison.both(lead)];
        if difference.as_logged.is_some() {
            lines.push(format!(
                "as {}: {} against {}",
                ours.name, ours.theirs, ours.ours
            ));
        }
        self.entry(ui, &title, &lines, Some(&difference.writer(divergence)))
    }

    /// Says whether it was clicked.
    fn entry(&self, ui: &mut Ui, title: &str, lines: &[String], writer: Option<&str>) -> bool {
        let line = row(ui, false, false, |ui| {
            ui.vertical(|ui| {
                let title = RichText::new(title).monospace().color(palette(ui).changed);
                let writer = writer.map(|writer| RichText::new(quoted(writer)).strong());
                let lines = lines.iter().map(RichText::new);
                for text in [title].into_iter().chain(lines).chain(writer) {
                    paragraph(ui, text);
                }
            });
        });
        let tip = match self.comparison.replay {
            Some(_) => "Click to go there, in a new branch that replays the trace",
            None => "Click to go there",
        };
        line.on_hover_text(tip).clicked()
    }

    fn visit(&mut self, bench: &Workbench, frame: usize, cause: Option<Cause>) {
        let (mut name, replay) = (self.branch.clone(), self.comparison.replay.clone());
        let command = match replay {
            None => Command::SwitchBranch(name.clone()),
            Some(mut replay) => {
                name = bench.session.recording().free_branch_name("trace");
                replay.name.clone_from(&name);
                Command::AddBranch(replay)
            }
        };
        self.visited = Some((name, self.serial == bench.session.serial()));
        let rest = match cause.filter(|cause| cause.frame == frame) {
            Some(cause) => vec![
                Request::GoToCause(cause),
                Request::Reveal(update::PANE.name),
            ],
            None => vec![Request::Seek(frame)],
        };
        bench.send(Request::RunThen(command, rest));
    }

    /// Going to a difference is no change to what was compared.
    pub fn follow_visit(&mut self, bench: &Workbench) {
        if let Some((name, was_current)) = self.visited.take()
            && name == bench.branch().name
        {
            (self.branch, self.comparison.replay) = (name, None);
            if was_current {
                self.serial = bench.session.serial();
            }
        }
    }
}

/// All that a stage changed, among which is usually what the other side got wrong.
fn stage_changes(ui: &mut Ui, stage: &Cause, id: (usize, usize), is_open: bool) {
    let title = quoted(&format!("What {} changed", stage.writer));
    let header = CollapsingHeader::new(title).id_salt((id, is_open));
    header.default_open(is_open).show_unindented(ui, |ui| {
        for [name, old, new] in stage.changes.iter().take(MAX_FIELDS) {
            let text = RichText::new(format!("{name}  {old} → {new}"));
            paragraph(ui, text.monospace().size(11.0));
        }
        and_more(ui, stage.changes.len(), MAX_FIELDS, " fields");
    });
}
