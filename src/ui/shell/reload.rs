//! Reloads the scene when its files change, and keeps everything else as it is.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use notify::{Config, Event, PollWatcher, RecursiveMode, Watcher};

use crate::engine::{FileError, World};
use crate::system::job::Job;
use crate::timeline::{Adjustment, Source};
use crate::ui::model::workbench::{Request, Workbench};

const LOOK_INTERVAL: Duration = Duration::from_millis(150);
/// An exporter writes for a while, so a change counts once a further look has found none.
const REST: Duration = Duration::from_millis(200);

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
        if self.watch.as_mut().is_some_and(|it| it.has_changed(ctx)) {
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
        let outcome =
            outcome.unwrap_or_else(|fault| Err(FileError::stopped(bench.session.name(), fault)));
        let adopt = |(source, scene)| match is_adjusted {
            true => bench.session.adopt_adjusted(source, scene),
            false => bench.session.replace_scene(source, scene),
        };
        match outcome.and_then(adopt) {
            Ok(()) => {
                let news = reloaded(bench.session.timeline().scene());
                match bench.session.doubtful_adjustments()[..] {
                    [] => bench.inform(news),
                    ref doubts => bench.complain(format!("{news}. {}", doubts.join(" "))),
                }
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
            let ghost = bench.ghost_name().map(str::to_owned);
            bench.show_ghost(ghost.as_deref());
        } else {
            (self.job, self.watch, self.adjustments) = (None, None, Vec::new());
            crate::ui::panes::level::reveal_if_notable(bench);
            if let Some(tool) = bench.extras().tool_on_show(&bench.session) {
                bench.send(Request::Reveal(tool.pane));
            }
        }
        // A watch that is kept has missed nothing that happened during the reload.
        let files = bench.session.scene_files();
        self.watch.take_if(|watch| watch.files != files);
        if self.watch.is_none() && !files.is_empty() {
            match Watch::start(files, ctx.clone()) {
                Ok(watch) => self.watch = Some(watch),
                Err(error) => bench.complain(format!("Changes will not be reloaded: {error}")),
            }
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

/// Wakes the window when some files change.
struct Watch {
    files: Vec<PathBuf>,
    changes: Receiver<Instant>,
    last_change: Option<Instant>,
    /// Polling goes by path, so it follows a replaced file or folder, and works on network drives.
    _watcher: PollWatcher,
}

impl Watch {
    fn start(files: Vec<PathBuf>, ctx: Context) -> notify::Result<Self> {
        let (sender, changes) = channel();
        let tell = move |event: notify::Result<Event>| {
            if event.is_ok() && sender.send(Instant::now()).is_ok() {
                ctx.request_repaint_after(REST);
            }
        };
        let config = Config::default().with_poll_interval(LOOK_INTERVAL);
        let mut watcher = PollWatcher::new(tell, config)?;
        for file in &files {
            watcher.watch(file, RecursiveMode::NonRecursive)?;
        }
        Ok(Self {
            files,
            changes,
            last_change: None,
            _watcher: watcher,
        })
    }

    /// True once for each change that has come to rest.
    fn has_changed(&mut self, ctx: &Context) -> bool {
        self.last_change = self.changes.try_iter().last().or(self.last_change);
        if self.last_change.is_some() {
            ctx.request_repaint_after(LOOK_INTERVAL);
        }
        let rested = self.last_change.take_if(|last| last.elapsed() >= REST);
        rested.is_some()
    }
}
