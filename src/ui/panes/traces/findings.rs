//! What a comparison found, with each difference a click from its cause.

use eframe::egui::{CollapsingHeader, Label, RichText, Ui};

use crate::timeline::{Cause, Command, Comparison, Difference, Divergence, Writer};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, quoted, row};
use crate::ui::model::workbench::{Desk, Request};
use crate::ui::panes::update;

/// At most this many frames are listed, and this many fields of each.
const MAX_FRAMES: usize = 50;
const MAX_FIELDS: usize = 20;

pub struct Findings {
    comparison: Comparison,
    /// The branch that its frames belong to, and the recording's serial when that was so.
    branch: String,
    serial: u64,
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
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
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
            ui.label(RichText::new(quoted(note)).small().weak());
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
            rest(ui, divergence.differences.len(), MAX_FIELDS, "fields");
            for (place, stage) in divergence.stages.iter().enumerate() {
                let is_open = comparison.differing == 1;
                stage_changes(ui, stage, (divergence.frame, place), is_open);
            }
        }
        rest(
            ui,
            comparison.differing,
            MAX_FRAMES,
            "frames; “compare” in the console lists more",
        );
        if comparison.differing > 0 {
            ui.weak("Click a difference to go to what wrote it.");
        }
        if !bench.compared_path.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("Their path is drawn in this colour.").color(colors.record));
                if ui.small_button("Remove it").clicked() {
                    bench.show_compared_path(Vec::new());
                }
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
                    ui.add(Label::new(text).wrap());
                }
            });
        });
        let tip = match self.comparison.replay {
            Some(_) => "Click to go there, in a new branch that replays the trace",
            None => "Click to go there",
        };
        line.on_hover_text(tip).clicked()
    }

    fn visit(&mut self, bench: &mut Desk, frame: usize, cause: Option<Cause>) {
        let was_current = self.serial == bench.session.serial();
        let command = match self.comparison.replay.clone() {
            None => Command::SwitchBranch(self.branch.clone()),
            Some(mut replay) => {
                replay.name = bench.session.recording().free_branch_name("trace");
                Command::AddBranch(replay)
            }
        };
        if !bench.run(command) {
            return;
        }
        self.comparison.replay = None;
        self.branch
            .clone_from(&bench.session.recording().current.name);
        if was_current {
            self.serial = bench.session.serial();
        }
        match cause.filter(|cause| cause.frame == frame) {
            Some(cause) => {
                bench.go_to_cause(&cause);
                bench.request(Request::Reveal(update::PANE));
            }
            None => bench.seek(frame),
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
            ui.add(Label::new(text.monospace().size(11.0)).wrap());
        }
        rest(ui, stage.changes.len(), MAX_FIELDS, "fields");
    });
}

fn rest(ui: &mut Ui, count: usize, listed: usize, what: &str) {
    if let more @ 1.. = count.saturating_sub(listed) {
        ui.weak(format!("and {more} more {what}"));
    }
}
