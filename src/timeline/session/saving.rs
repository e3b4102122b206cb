//! What a session's outputs may replace.

use std::path::{Path, PathBuf};

use super::Session;
use crate::engine::{SourceFile, World};
use crate::system::files::{Occupied, Replace, Target, WriteError, resolve};
use crate::system::job::Progress;
use crate::timeline::export::{Export, ExportError, Exported};
use crate::timeline::recording::SceneRef;
use crate::timeline::recording::file::text_digest;
use crate::timeline::recording::kind::installs_around;

impl SceneRef {
    /// The files that `scene` was loaded from, but for an install's.
    pub(super) fn files<'a>(&'a self, scene: &'a dyn World) -> impl Iterator<Item = &'a PathBuf> {
        let own = match self {
            Self::File(path) | Self::Mesh(path, _) => Some(path),
            _ => None,
        };
        own.into_iter().chain(&scene.contents().files)
    }

    pub(super) fn install(&self) -> Option<&PathBuf> {
        match self {
            Self::Install(root) => Some(root),
            _ => None,
        }
    }

    /// Keeps an output off all that `scene` was loaded from.
    pub(crate) fn shield<'a>(&self, scene: &dyn World, target: Target<'a>) -> Target<'a> {
        target.apart_from(self.files(scene)).outside(self.install())
    }
}

impl Session {
    /// The files that the scene was made from. An install has none to watch.
    pub fn scene_files(&self) -> Vec<PathBuf> {
        let files = self.recording().scene.files(self.timeline.scene());
        files.cloned().collect()
    }

    /// An output that cannot harm the scene, nor any game's own files.
    pub(crate) fn target<'a>(&self, path: &Path, replace: Replace<'a>) -> Target<'a> {
        let mut target = Target::new(path, replace);
        if matches!(replace, Replace::Anything) && path.exists() {
            target = target.outside(installs_around(&resolve(path)));
        }
        self.recording().scene.shield(self.timeline.scene(), target)
    }

    /// Writes the current branch as a trace, in the format of the file's extension.
    ///
    /// ```no_run
    /// use stridescope::timeline::{Export, Session};
    ///
    /// let mut export = Export::default();
    /// export.fields = vec!["player.position".into()];
    /// let written = Session::open("take.ron")?.export("expected.csv", export)?;
    /// assert_eq!(written.columns[0], "frame");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(&self, file: impl AsRef<Path>, export: Export) -> Result<Exported, ExportError> {
        self.exporting(file.as_ref().into(), export, None)(&Progress::default())
    }

    /// Sets up [`Self::export`] as work for another thread. It will not replace `spared`.
    pub(crate) fn exporting(
        &self,
        file: PathBuf,
        export: Export,
        spared: Option<&Path>,
    ) -> impl FnOnce(&Progress) -> Result<Exported, ExportError> + use<> {
        let target = self.target(&file, Replace::when(export.replace));
        let target = target.apart_from(self.file()).apart_from(spared);
        let mut timeline = self.timeline.detach_current();
        move |progress: &Progress| {
            let written = timeline.export(&export, &target, progress);
            written.map_err(|cause| ExportError { file, cause })
        }
    }

    /// Whether a path leads to [`Self::file`].
    pub(crate) fn is_own_file(&self, path: &Path) -> bool {
        self.file().is_some_and(|own| resolve(own) == resolve(path))
    }

    /// Fails now if [`Self::save_to`] would later.
    pub(crate) fn check_save(&self, target: Target) -> Result<(), WriteError> {
        let ownership = self.ownership();
        target.or_own(&ownership).check()
    }

    /// Passes [`Self::file`] if its text is as it was, and saving would keep all of that.
    pub(super) fn ownership(&self) -> impl Fn(&Path) -> Result<(), Occupied> + use<> {
        let (own, digest) = (self.file().map(resolve), self.file_digest);
        move |file| {
            if own.as_deref() != Some(file) {
                return Err(Occupied::Foreign);
            }
            let now = SourceFile::read(file).ok();
            match now.filter(|now| Some(text_digest(&now.text)) == digest) {
                None => Err(Occupied::Changed),
                Some(now) if has_comment(&now.text) => Err(Occupied::Commented),
                Some(_) => Ok(()),
            }
        }
    }
}

/// Whether valid RON has a comment. Outside strings and characters, only a comment has a slash.
fn has_comment(mut ron: &str) -> bool {
    while let Some(at) = ron.find(['/', '"', '\'']) {
        let (before, mark, rest) = (&ron[..at], &ron[at..=at], &ron[at + 1..]);
        let unfenced = before.trim_end_matches('#');
        ron = match mark {
            "/" => return true,
            "\"" if unfenced.ends_with('r') => {
                let closing = format!("\"{}", &before[unfenced.len()..]);
                rest.split_once(&closing).map_or("", |(_, after)| after)
            }
            quote => after_closing(rest, quote),
        };
    }
    false
}

/// What follows the first `quote` that no backslash escapes.
fn after_closing<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if quote.starts_with(letter) {
            break;
        }
    }
    letters.as_str()
}
