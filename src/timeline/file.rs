//! Recordings as RON files.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::open::{Format, format_of};
use super::recording::{Expectation, MAX_FRAMES, Recording, SceneRef};
use crate::engine::{Edit, Game, Input, LoadError, SourceFile, Timing};

/// The newest version of the recording format.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingFile {
    format: String,
    version: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    about: String,
    pub scene: SceneRef,
    #[serde(default)]
    inputs: Vec<InputRun>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edits: Vec<TimedEdit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    expect: Vec<Expectation>,
}

/// Updates in a row with one input.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct InputRun {
    frames: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    keys: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    axes: BTreeMap<String, i16>,
    /// Left out, it stays as in the run before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    timing: Option<Timing>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimedEdit {
    frame: usize,
    edit: Edit,
}

impl RecordingFile {
    /// Resolves key and axis names, now that the scene has told which game they belong to.
    pub fn into_recording(self, game: &Game, source: &SourceFile) -> Result<Recording, LoadError> {
        let mut recording = Recording::new(self.scene);
        let mut timing = Timing::default();
        for (index, run) in self.inputs.iter().enumerate() {
            timing = run.timing.unwrap_or(timing);
            let input = run.input(game, timing).map_err(|cause| {
                source.error_near("inputs:", format!("input {}: {cause}", index + 1))
            })?;
            let length = recording.inputs.len().saturating_add(run.frames);
            if length > MAX_FRAMES {
                let cause = format!("more than the limit of {MAX_FRAMES} updates");
                return Err(source.error_near(&format!("frames: {}", run.frames), cause));
            }
            recording.inputs.resize(length, input);
        }
        for TimedEdit { frame, mut edit } in self.edits {
            if let Edit::Command(name, _) = &mut edit {
                name.make_ascii_lowercase();
            }
            recording.edits.entry(frame).or_default().push(edit);
        }
        recording.about = self.about;
        recording.expectations = self.expect;
        recording.expectations.sort_by_key(|line| line.frame);
        Ok(recording)
    }

    fn new(recording: &Recording, game: &Game, folder: &Path) -> Self {
        let mut timing = Timing::default();
        let runs = recording.inputs.chunk_by(|a, b| a == b).map(|run| {
            let before = std::mem::replace(&mut timing, run[0].timing);
            InputRun::new(run[0], run.len(), before, game)
        });
        let edits = recording.edits.iter().flat_map(|(&frame, edits)| {
            let edits = edits.iter().cloned();
            edits.map(move |edit| TimedEdit { frame, edit })
        });
        Self {
            format: "recording".into(),
            version: VERSION,
            about: recording.about.clone(),
            scene: match &recording.scene {
                SceneRef::File(scene) => SceneRef::File(portable_path(scene, folder)),
                other => other.clone(),
            },
            inputs: runs.collect(),
            edits: edits.collect(),
            expect: recording.expectations.clone(),
        }
    }
}

impl InputRun {
    fn new(input: Input, frames: usize, timing_before: Timing, game: &Game) -> Self {
        let axes = game.axes.iter().zip(input.axes);
        let moved = axes.filter(|(_, value)| *value != 0);
        Self {
            frames,
            keys: game.key_names(input.keys).join(" "),
            axes: moved
                .map(|(axis, value)| (axis.name.into(), value))
                .collect(),
            timing: (input.timing != timing_before).then_some(input.timing),
        }
    }

    fn input(&self, game: &Game, timing: Timing) -> Result<Input, String> {
        let mut input = Input {
            timing: timing.checked()?,
            ..Input::default()
        };
        let names = self.keys.split([' ', ',', '+', '\t']);
        for name in names.filter(|name| !name.is_empty()) {
            input.keys = input.keys | game.key(name)?;
        }
        for (name, value) in &self.axes {
            game.set_axis(&mut input, name, (*value).into())?;
        }
        Ok(input)
    }
}

/// A path relative to `folder` with forward slashes, so that both can move together to any system.
fn portable_path(path: &Path, folder: &Path) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    let text = relative.to_string_lossy();
    text.replace(std::path::MAIN_SEPARATOR, "/").into()
}

pub(super) fn write(recording: &Recording, game: &Game, path: &Path) -> Result<(), LoadError> {
    let failure = |cause: &dyn std::fmt::Display| {
        LoadError::new(path.display().to_string(), format!("not saved: {cause}"))
    };
    if path.is_file() && SourceFile::read(path).is_ok_and(|old| is_other_work(&old)) {
        return Err(failure(
            &"it is a scene or a trace, which a recording would replace",
        ));
    }
    // Writing through a link keeps the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(failure(&format_args!("no folder {}", folder.display())));
    }
    let file = RecordingFile::new(recording, game, folder);
    let text = to_ron(&file).map_err(|error| failure(&error))?;
    write_atomically(&target, folder, (text + "\n").as_bytes()).map_err(|error| failure(&error))
}

/// Strings are left unescaped where that is safe, so that an inline scene stays readable.
fn to_ron(file: &RecordingFile) -> Result<String, ron::Error> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(file, style.clone().escape_strings(false))?;
    match text.contains(|c: char| c.is_control() && c != '\n') {
        true => options.to_string_pretty(file, style),
        false => Ok(text),
    }
}

fn is_other_work(file: &SourceFile) -> bool {
    matches!(format_of(file), Ok(Format::Scene(_) | Format::Trace))
}

fn write_atomically(path: &Path, folder: &Path, bytes: &[u8]) -> std::io::Result<()> {
    // Opened as any new file is, so that it does not keep a temporary file's private mode.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() || !old.is_file() {
            return Err(std::io::Error::other("it is not a writable file"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
