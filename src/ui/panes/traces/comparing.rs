//! The form that compares the current branch with a trace, a recording or another branch.

use eframe::egui::{Button, CollapsingHeader, TextEdit, Ui};

use super::findings::Findings;
use super::{FileField, text_row};
use crate::console::CompareSettings;
use crate::system::job::Job;
use crate::timeline::{CompareError, CompareOptions, Comparison};
use crate::ui::kit::widgets::{fault_note, progress};
use crate::ui::model::workbench::{Desk, Request};

#[derive(Default)]
pub struct CompareForm {
    pub(super) rival: FileField,
    only: String,
    map: String,
    tolerance: String,
    /// Its lists are filled from the texts above.
    settings: CompareSettings,
    job: Option<Job<Result<Comparison, CompareError>>>,
    /// The session, the branch and the serial that the job started from.
    started_on: (usize, String, u64),
    findings: Option<Findings>,
}

impl CompareForm {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let entered = self
            .rival
            .show(ui, "A trace, a recording or a branch", false);
        if let Some(job) = &self.job {
            let stopped = progress(ui, job.fraction());
            self.job.take_if(|_| stopped);
            return;
        }
        let is_named = !self.rival.text.trim().is_empty();
        if ui.add_enabled(is_named, Button::new("Compare")).clicked() || (entered && is_named) {
            self.start(bench);
        }
        // They fold away as the work starts, to leave room for its result.
        let options = CollapsingHeader::new("Options").open(self.job.is_some().then_some(false));
        options.show_unindented(ui, |ui| self.options(ui));
        fault_note(ui, self.rival.fault.as_deref());
        match &mut self.findings {
            Some(findings) => findings.show(ui, bench),
            None if self.rival.fault.is_some() => drop(
                ui.weak("Options has the settings that messages call --map, --only and so on."),
            ),
            None => drop(ui.weak(
                "A trace is a CSV or JSON Lines file with a “frame” column and field paths. \
                 You can drop one on the window.",
            )),
        }
    }

    pub fn start(&mut self, bench: &mut Desk) {
        self.findings = None;
        bench.send(Request::ShowComparedPath(Vec::new()));
        let options = self.read_options();
        self.rival.fault = options.as_ref().err().cloned();
        let Ok(options) = options else { return };
        let session = &bench.session;
        self.started_on = (
            bench.opened,
            session.recording().current.name.clone(),
            session.serial(),
        );
        let name = self.rival.text.trim().trim_matches('"');
        self.job = Some(Job::spawn(bench.timeline().comparison(name, options)));
    }

    /// Says whether another pass is needed, for the work or to draw its path.
    pub fn poll(&mut self, bench: &mut Desk) -> bool {
        let (opened, branch, serial) = &self.started_on;
        if *opened != bench.opened {
            (self.job, self.findings) = (None, None);
        }
        if let Some(findings) = &mut self.findings {
            findings.follow_visit(bench);
        }
        match self.job.as_mut().and_then(Job::poll) {
            None => return self.job.is_some(),
            Some(Ok(Ok(mut comparison))) => {
                bench.send(Request::ShowComparedPath(std::mem::take(
                    &mut comparison.their_path,
                )));
                self.findings = Some(Findings::new(comparison, branch.clone(), *serial))
            }
            Some(Ok(Err(error))) => self.rival.fault = Some(error.to_string()),
            Some(Err(fault)) => self.rival.fault = Some(format!("stopped by {fault}")),
        }
        self.job = None;
        true
    }

    fn options(&mut self, ui: &mut Ui) {
        text_row(ui, "Only", &mut self.only, "every field");
        // A map with scales is too long for one line.
        ui.weak("Column map");
        let hint = "tick=frame, pos_x=player.position.x/256, … or a file";
        let map = TextEdit::multiline(&mut self.map).hint_text(hint);
        ui.add(map.desired_rows(1).desired_width(f32::INFINITY))
            .accessible_name("Columns, as theirs=ours");
        text_row(
            ui,
            "Tolerance",
            &mut self.tolerance,
            "none, 0.5 or path=0.5",
        );
        text_row(ui, "Frame offset", &mut self.settings.offset, "0");
        let CompareSettings {
            drive,
            late_inputs,
            resync,
            ..
        } = &mut self.settings;
        for (switch, name, tip) in [
            (
                drive,
                "The trace drives the replay",
                "Its first row sets the fields, and its key and timing columns are played",
            ),
            (
                late_inputs,
                "A row's keys led to its frame",
                "Without this they lead to the next",
            ),
            (
                resync,
                "Resynchronise at every row",
                "Lists each update that differs, and not only the first",
            ),
        ] {
            ui.checkbox(switch, name).on_hover_text(tip);
        }
    }

    fn read_options(&self) -> Result<CompareOptions, String> {
        let settings = CompareSettings {
            only: vec![self.only.clone()],
            map: vec![self.map.clone()],
            tolerance: vec![self.tolerance.clone()],
            ..self.settings.clone()
        };
        let mut options = settings.read().map_err(|error| error.to_string())?;
        options.illustrate = true;
        Ok(options)
    }
}
