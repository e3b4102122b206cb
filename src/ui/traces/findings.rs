//! What a comparison found, with each difference a click from its cause.

use eframe::egui::{Label, RichText, Ui};

use crate::timeline::{Cause, Command, Comparison, Difference, Divergence};
use crate::ui::dock::Pane;
use crate::ui::theme::palette;
use crate::ui::widgets::{caption, quoted, row};
use crate::ui::workbench::{Request, Workbench};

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
    pub fn new(comparison: Comparison, branch: String, serial: u64) -> Self {
        Self {
            comparison,
            branch,
            serial,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (comparison, colors) = (&self.comparison, palette(ui));
        ui.separator();
        let color = if comparison.differing == 0 {
            colors.path
        } else {
            colors.record
        };
        ui.colored_label(color, quoted(&comparison.summary()));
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
            for difference in divergence.differences.iter().take(MAX_FIELDS) {
                if self.difference(ui, divergence, difference) {
                    wanted = Some((divergence.our_frame, difference.cause.clone()));
                }
            }
            rest(ui, divergence.differences.len(), MAX_FIELDS, "fields");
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
        if let Some((frame, cause)) = wanted {
            self.visit(bench, frame, cause);
        }
    }

    /// Says whether it was clicked.
    fn difference(&self, ui: &mut Ui, divergence: &Divergence, difference: &Difference) -> bool {
        let ([their_side, our_side], [theirs, ours]) = (self.comparison.sides, difference.values());
        let amount = difference
            .amount()
            .map(|amount| format!("  off by {amount}"));
        let title = format!("{}{}", difference.name, amount.unwrap_or_default());
        let line = row(ui, false, false, |ui| {
            ui.vertical(|ui| {
                ui.add(
                    Label::new(RichText::new(title).monospace().color(palette(ui).changed)).wrap(),
                );
                ui.add(
                    Label::new(format!("{their_side} has {theirs}, {our_side} has {ours}")).wrap(),
                );
                ui.add(
                    Label::new(RichText::new(quoted(&difference.writer(divergence))).strong())
                        .wrap(),
                );
            });
        });
        let tip = match self.comparison.replay {
            Some(_) => "Click to go there, in a new branch that replays the trace",
            None => "Click to go there",
        };
        line.on_hover_text(tip).clicked()
    }

    fn visit(&mut self, bench: &mut Workbench, frame: usize, cause: Option<Cause>) {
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
                bench.requests.push(Request::Reveal(Pane::Update));
            }
            None => bench.seek(frame),
        }
    }
}

fn rest(ui: &mut Ui, count: usize, listed: usize, what: &str) {
    if let more @ 1.. = count.saturating_sub(listed) {
        ui.weak(format!("and {more} more {what}"));
    }
}
