//! Reloads the scene when its files change, and keeps everything else as it is.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use eframe::egui::Context;

use crate::engine::{FileError, World};
use crate::timeline::{Adjustment, FileStates, Job, Source};
use crate::ui::games;
use crate::ui::model::workbench::{Request, Workbench};

const LOOK_INTERVAL: Duration = Duration::from_millis(150);

type Loaded = Result<(Source, Box<dyn World>), FileError>;

#[derive(Default)]
pub struct Reloader {
    /// The [`Workbench::opened`] and the session's reloads that the rest belongs to.
    serving: Option<(usize, usize)>,
    watch: Option<Watch>,
    /// With the source that the session had when it began.
    job: Option<(Source, Job<Loaded>)>,
    /// What the job is to change.
    adjustments: Vec<Adjustment>,
}

impl Reloader {
    /// Reads the scene afresh, in place of any reload that is going on.
    pub fn start(&mut self, bench: &Workbench) {
        let (user, base) = (bench.session.name().to_owned(), bench.session.source());
        let source = self
            .adjustments
            .iter()
            .try_fold(base.clone(), Source::adjusted);
        let job = Job::spawn(move |progress| {
            let source = source.map_err(|cause| FileError::new(&user, cause))?;
            let scene = source.load(&user, progress)?;
            scene.scenery();
            Ok((source, scene))
        });
        self.job = Some((base, job));
    }

    /// Reads the scene with one more change.
    pub fn adjust(&mut self, adjustment: Adjustment, bench: &Workbench) {
        self.adjustments.push(adjustment);
        self.start(bench);
    }

    pub fn poll(&mut self, ctx: &Context, bench: &mut Workbench) {
        self.follow_session(ctx, bench);
        let changes = self.watch.iter().flat_map(|watch| watch.changes.try_iter());
        if changes.count() > 0 {
            self.start(bench);
        }
        let Some((base, job)) = &mut self.job else {
            return;
        };
        ctx.request_repaint_after_secs(0.05);
        let Some(outcome) = job.poll() else { return };
        // An undo or a console line has overtaken it.
        if *base != bench.session.source() {
            return self.start(bench);
        }
        self.job = None;
        let is_adjusted = !std::mem::take(&mut self.adjustments).is_empty();
        let outcome = outcome.unwrap_or_else(|fault| Err(fault.in_file(bench.session.name())));
        let adopt = |(source, scene)| match is_adjusted {
            true => bench.session.adopt_adjusted(source, scene),
            false => bench.session.replace_scene(source, scene),
        };
        match outcome.and_then(adopt) {
            Ok(()) => {
                let news = reloaded(bench.session.timeline().scene());
                bench.inform(news);
            }
            Err(error) => {
                bench.complain(format!("{error}\nThe scene stays as it was."));
                bench.reload_error = Some(error.to_string());
            }
        }
        self.follow_session(ctx, bench);
    }

    /// Notices a new session, or a reload, which the console can make too.
    fn follow_session(&mut self, ctx: &Context, bench: &mut Workbench) {
        let now = (bench.opened, bench.session.reloads());
        let before = self.serving.replace(now);
        if before == Some(now) {
            return;
        }
        bench.reload_error = None;
        if before.is_some_and(|(opened, _)| opened == bench.opened) {
            let ghost = bench.ghost.as_ref().map(|ghost| ghost.name().to_owned());
            bench.show_ghost(ghost.as_deref());
        } else {
            (self.job, self.watch, self.adjustments) = (None, None, Vec::new());
            crate::ui::panes::level::reveal_if_notable(bench);
            if let Some(tool) = games::tool_on_show(&bench.session) {
                bench.requests.push(Request::Reveal(tool.pane));
            }
        }
        // A watch that is kept has missed nothing that happened during the reload.
        let files = bench.session.scene_files();
        self.watch
            .take_if(|watch| !watch.files.paths().eq(files.paths()));
        if self.watch.is_none() && files.paths().next().is_some() {
            self.watch = Some(Watch::start(files, ctx.clone()));
        }
    }
}

fn reloaded(scene: &dyn World) -> String {
    match scene.contents().warning_count() {
        0 => "Reloaded".into(),
        count => format!(
            "Reloaded, with {} in the Level pane",
            crate::ui::kit::widgets::counted(count, "warning")
        ),
    }
}

/// A thread that looks at some files, so that the window need not wake until they change.
struct Watch {
    files: FileStates,
    changes: Receiver<()>,
    _thread: Job<()>,
}

impl Watch {
    fn start(files: FileStates, ctx: Context) -> Self {
        let ((sender, changes), mut loaded, mut last) = (channel(), files.clone(), files.clone());
        let thread = Job::spawn(move |progress| {
            while progress.report(0, 1).is_ok() {
                std::thread::sleep(LOOK_INTERVAL);
                let now = last.again();
                // An exporter writes for a while, so a change counts once it has come to rest.
                if now == last && now != loaded && sender.send(()).is_ok() {
                    loaded = now.clone();
                    ctx.request_repaint();
                }
                last = now;
            }
        });
        Self {
            files,
            changes,
            _thread: thread,
        }
    }
}
