//! Copies of unsaved work in side files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::Session;
use super::leftover::Leftover;
use crate::engine::{FileError, Game};
use crate::system::files::{Replace, Target};
use crate::system::job::Job;
use crate::timeline::recording::Recording;
use crate::timeline::recording::evidence::Stamp;
use crate::timeline::recording::file;
use crate::timeline::recording::file::{Origin, OriginFile};
use crate::timeline::session::mirror::Changes;

/// [`Autosave::tick`] copies the work no more often than this.
const INTERVAL: Duration = Duration::from_secs(2);

/// The writer passes over no more drafts than this, however quickly they come.
const MOST_SKIPPED: usize = 100_000;

/// What is written beside the recording as it was at one moment.
struct Draft {
    game: &'static Game,
    stamp: Stamp,
    origin: Origin,
}

/// The side file that holds the unsaved work, if there is any, or why none does.
type Kept = Result<Option<PathBuf>, FileError>;

/// Keeps a session's unsaved work in a side file. Writing is left to a [`Job`].
///
/// The side file goes when the work is saved, and at [`Self::discard`]. However else the program
/// ends, it stays.
pub struct Autosave {
    /// None asks for the side file to be removed.
    drafts: Option<Sender<Option<(Changes, Draft)>>>,
    failures: Receiver<FileError>,
    writer: Job<Kept>,
    /// The serial of the last draft handed over, while there is unsaved work.
    offered: Option<u64>,
    last_offer: Option<Instant>,
    journal_id: Option<u64>,
}

impl Autosave {
    /// Autosaves into a folder, which is made when first needed.
    pub fn new(folder: PathBuf) -> Self {
        Self::start(folder, None)
    }

    /// Takes over the side file that a session was recovered from, so that its work is never
    /// without one.
    pub fn resume(leftover: Leftover, session: &Session) -> Self {
        let folder = leftover
            .path()
            .parent()
            .unwrap_or(Path::new("."))
            .to_owned();
        let mut autosave = Self::start(folder, Some(leftover));
        autosave.offered = Some(session.serial());
        autosave
    }

    fn start(folder: PathBuf, side: Option<Leftover>) -> Self {
        let ((drafts, inbox), (outbox, failures)) = (mpsc::channel(), mpsc::channel());
        let writer = Job::spawn(move |_| write_drafts(&folder, side, &inbox, &outbox));
        Self {
            drafts: Some(drafts),
            failures,
            writer,
            offered: None,
            last_offer: None,
            journal_id: None,
        }
    }

    /// As [`Self::offer`], but not too often. Returns how soon it needs to be called again.
    pub fn tick(&mut self, session: &mut Session) -> Option<Duration> {
        if self.offered == unsaved_serial(session) {
            return None;
        }
        let waited = self.last_offer.map_or(INTERVAL, |last| last.elapsed());
        if session.is_modified() && waited < INTERVAL {
            return Some(INTERVAL - waited);
        }
        self.offer(session);
        None
    }

    /// Has the work written if it has changed, or the side file removed if it has been saved.
    pub fn offer(&mut self, session: &mut Session) {
        let serial = unsaved_serial(session);
        if std::mem::replace(&mut self.offered, serial) == serial {
            return;
        }
        self.last_offer = Some(Instant::now());
        let changes = serial.map(|_| session.take_changes(&mut self.journal_id));
        self.send(changes.map(|changes| {
            let draft = Draft {
                game: session.game(),
                stamp: session.timeline().quick_stamp(),
                origin: Origin {
                    name: session.name().to_owned(),
                    file: session
                        .file()
                        .and_then(|file| std::path::absolute(file).ok())
                        .map(OriginFile),
                    file_digest: session.file_digest,
                    file_state: None,
                },
            };
            (changes, draft)
        }));
    }

    /// Why the side file could not be written. A run of failures is told once.
    pub fn take_failure(&mut self) -> Option<FileError> {
        self.failures.try_recv().ok()
    }

    /// Waits for the last write, and gives the side file that stays, if there is unsaved work.
    pub fn finish(mut self) -> Result<Option<PathBuf>, FileError> {
        self.stop()
    }

    fn stop(&mut self) -> Kept {
        self.drafts = None;
        let kept = self.writer.wait().unwrap_or(Ok(Ok(None)));
        kept.map_err(|fault| FileError::stopped("the side file", fault))?
    }

    /// Removes the side file, because the work in it is not wanted.
    pub fn discard(self) {
        self.send(None);
    }

    fn send(&self, draft: Option<(Changes, Draft)>) {
        if let Some(drafts) = &self.drafts {
            // The writer outlives this sender.
            let _ = drafts.send(draft);
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

fn unsaved_serial(session: &Session) -> Option<u64> {
    session.is_modified().then(|| session.serial())
}

fn write_drafts(
    folder: &Path,
    mut side: Option<Leftover>,
    inbox: &Receiver<Option<(Changes, Draft)>>,
    failures: &Sender<FileError>,
) -> Kept {
    // A draft that could not be written is tried again, since the disk may have room by then.
    let mut unwritten: Option<Draft> = None;
    let mut mirror = None;
    loop {
        let was_failing = unwritten.is_some();
        let next = match inbox.recv_timeout(INTERVAL) {
            Ok(first) => std::iter::once(first)
                .chain(inbox.try_iter().take(MOST_SKIPPED))
                .fold(None, |_, message| {
                    let (changes, draft) = message?;
                    changes.apply(&mut mirror);
                    Some(draft)
                }),
            Err(mpsc::RecvTimeoutError::Timeout) if was_failing => unwritten.take(),
            Err(mpsc::RecvTimeoutError::Timeout) => continue,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                if let Some((draft, recording)) = unwritten.zip(mirror.as_ref()) {
                    write_draft(recording, &draft, folder, &mut side)?;
                }
                return Ok(side.map(|side| side.path().to_owned()));
            }
        };
        unwritten = None;
        let Some((draft, recording)) = next.zip(mirror.as_ref()) else {
            side.take().into_iter().for_each(Leftover::discard);
            continue;
        };
        if let Err(error) = write_draft(recording, &draft, folder, &mut side) {
            if !was_failing {
                let _ = failures.send(error);
            }
            unwritten = Some(draft);
        }
    }
}

fn write_draft(
    recording: &Recording,
    draft: &Draft,
    folder: &Path,
    side: &mut Option<Leftover>,
) -> Result<(), FileError> {
    let side = match side {
        Some(side) => side,
        None => side.insert(Leftover::create(folder).map_err(|error| {
            let cause = match folder.is_file() {
                true => "not saved: this is a file, not a folder".into(),
                false => format!("not saved: {error}"),
            };
            FileError::new(folder.display().to_string(), cause)
        })?),
    };
    let origin = Some(draft.origin.clone());
    // The side file is this program's own for as long as it holds the file's lock.
    let target = Target::new(side.path(), Replace::Anything);
    let target = target.outside(recording.scene.install());
    let written = file::write(recording, draft.game, &draft.stamp, origin, &target);
    written.map(drop).map_err(FileError::unwritten)
}
