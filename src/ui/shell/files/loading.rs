//! Opens a file or a folder on a thread of its own.

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::{ProgressBar, Spinner, Ui};

use crate::engine::{FileError, MeshOptions};
use crate::system::job::Job;
use crate::timeline::{self, Document};

/// Each pass waits this long for the result, so that a small file opens with no dialog at all.
const PATIENCE: Duration = Duration::from_millis(40);

/// Dropping it stops the work.
pub struct Loading {
    job: Job<Result<Document, FileError>>,
    name: String,
}

impl Loading {
    pub fn start(path: &Path, options: MeshOptions) -> Self {
        let (name, path) = (path.display().to_string(), path.to_owned());
        let job = Job::spawn(move |progress| {
            let document = timeline::open_reporting(&path, options, progress)?;
            // Made here, or the viewport would make it while the window waits.
            document.scene.scenery();
            Ok(document)
        });
        Self { job, name }
    }

    pub fn outcome(&mut self) -> Option<Result<Document, FileError>> {
        let start = Instant::now();
        loop {
            match self.job.poll() {
                None if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(1)),
                outcome => {
                    return Some(
                        outcome?.unwrap_or_else(|fault| Err(FileError::stopped(&self.name, fault))),
                    );
                }
            }
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.heading("Opening…");
        ui.label(&self.name);
        ui.horizontal(|ui| {
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            // Only an install has steps to count.
            match self.job.fraction() {
                0.0 => ui.add(Spinner::new()),
                fraction => ui.add(ProgressBar::new(fraction).show_percentage()),
            };
        });
    }
}
