//! Turns a name or a file into a scene and a recording.

use std::path::{Path, PathBuf};

use super::names;
use super::saving::text_digest;
use crate::engine::{Choices, FileError, MeshOptions, SourceFile, Trace, World, did_you_mean};
use crate::registry;
use crate::timeline::compare::{ColumnMap, Table};
use crate::timeline::job::Progress;
use crate::timeline::paths::{absolute, short_name};
use crate::timeline::recording::evidence::Stamp;
use crate::timeline::recording::file;
use crate::timeline::recording::file::RecordingFile;
use crate::timeline::recording::header::{Format, format_of};
use crate::timeline::recording::{Recording, SceneRef};
use crate::timeline::sweep::Plan;

/// What was opened.
pub struct Document {
    /// A short name for it.
    pub name: String,
    /// The file to save to, if it was a recording on disk.
    pub file: Option<PathBuf>,
    /// Of that file's text, when the recording was read from it or last saved to it.
    pub(crate) file_digest: Option<u64>,
    /// The scene, loaded.
    pub scene: Box<dyn World>,
    /// The recording, which is empty for a bare scene.
    pub recording: Recording,
    /// What the original game did, if it was a trace.
    pub(crate) trace: Option<Trace>,
    /// What the scene and the replay were like when it was saved.
    pub(crate) stamp: Stamp,
    /// Whether it was a recording, and not a scene, a trace or a sweep.
    pub(crate) is_recording: bool,
    /// Whether it is an autosave, whose work is not in [`Self::file`] yet.
    pub(crate) is_recovered: bool,
    /// The plan, if it was a sweep. The rest is then what the sweep starts from.
    pub sweep: Option<Plan>,
}

/// Opens a built-in scene or example by name; a scene, recording, trace or mesh; or a game's folder.
///
/// A built-in name that a file has too is refused: `./NAME` is the file, and `builtin:NAME` the other.
pub fn open(path: &Path) -> Result<Document, FileError> {
    open_with(path, MeshOptions::default())
}

/// As [`open`], with the options for a mesh.
pub fn open_with(path: &Path, options: MeshOptions) -> Result<Document, FileError> {
    open_reporting(path, options, &Progress::default())
}

/// As [`open_with`], telling how far it has come.
pub(crate) fn open_reporting(
    path: &Path,
    options: MeshOptions,
    progress: &Progress,
) -> Result<Document, FileError> {
    open_for_version(path, options, file::VERSION, progress)
}

/// As [`open_reporting`], for a file of this format version that names the path.
pub(in crate::timeline) fn open_for_version(
    path: &Path,
    options: MeshOptions,
    version: u32,
    progress: &Progress,
) -> Result<Document, FileError> {
    let text = path.to_string_lossy();
    if let Some(built_in) = names::look_up(path) {
        names::check_unhidden(path, Path::new(""))?;
        let scene = SceneRef::BuiltIn(built_in.name.into());
        return interpret(
            &SourceFile::new(built_in.name, built_in.text),
            scene,
            progress,
        );
    }
    if let Some(source) = SceneRef::imported(path, options)? {
        let name = short_name(&absolute(path));
        let choices = source.implied_choices(version);
        return Ok(Document {
            scene: source.load(&choices, &name, progress)?,
            recording: Recording {
                choices,
                ..Recording::new(source)
            },
            name,
            file: None,
            file_digest: None,
            trace: None,
            stamp: Stamp::default(),
            is_recording: false,
            is_recovered: false,
            sweep: None,
        });
    }
    let source = SourceFile::read(path).map_err(|mut error| {
        if !path.exists() && path.extension().is_none() {
            let names = registry::BUILT_IN.iter().map(|built_in| built_in.name);
            error.cause = format!(
                "no such file or built-in scene{}",
                did_you_mean(&text, names)
            );
        }
        error
    })?;
    let mut document = interpret(&source, SceneRef::File(absolute(path)), progress)
        .map_err(|error| refusal_of_table(&source).unwrap_or(error))?;
    if document.is_recovered {
        return Ok(document);
    }
    document.name = short_name(path);
    if document.is_recording {
        document.file = Some(path.to_owned());
        document.file_digest = Some(text_digest(&source.text));
    }
    Ok(document)
}

/// Opens the text of a scene, recording or trace that is not on disk.
pub fn open_source(source: &SourceFile) -> Result<Document, FileError> {
    interpret(
        source,
        SceneRef::Inline(source.text.clone()),
        &Progress::default(),
    )
}

fn refusal_of_table(source: &SourceFile) -> Option<FileError> {
    Table::read(source, &ColumnMap::default()).ok()??;
    Some(source.error(
        "a CSV or JSON Lines trace holds no scene; open the scene or the recording that it is of, \
         and `compare` with it",
    ))
}

/// `itself` is how a recording would refer to `source`, should that be a scene.
fn interpret(
    source: &SourceFile,
    itself: SceneRef,
    progress: &Progress,
) -> Result<Document, FileError> {
    let (mut stamp, mut origin) = (Stamp::default(), None);
    let format = format_of(source)?;
    let is_recording = matches!(format, Format::Recording);
    let (scene, recording, trace) = match format {
        Format::Scene(game) => {
            let scene = (game.load_scene)(source, &Choices::default())?;
            (scene, Recording::new(itself), None)
        }
        Format::Recording => {
            let mut file: RecordingFile = source.parse_ron()?;
            file.scene.resolve(source.folder.as_deref());
            file.migrate(source)?;
            let scene = load_scene(&file.scene, &file.choices, source, progress)?;
            (stamp, origin) = (file.stamp(scene.game(), source)?, file.autosave_of.take());
            let recording = file.into_recording(scene.game(), source)?;
            crate::timeline::recording::validate::check_recording(
                &recording,
                scene.as_ref(),
                source,
            )?;
            (scene, recording, None)
        }
        Format::Sweep => return Plan::open(source, progress),
        Format::Trace => {
            let importer = registry::GAMES.iter().find_map(|game| game.import_trace);
            let importer = importer.ok_or_else(|| source.error("no engine reads JSON traces"))?;
            let import = importer(source)?;
            let mut recording = Recording::new(SceneRef::Inline(import.scene));
            (recording.about, recording.current.inputs) = (import.about, import.inputs);
            let scene = load_scene(&recording.scene, &recording.choices, source, progress)?;
            (scene, recording, Some(import.trace))
        }
    };
    Ok(Document {
        is_recording,
        is_recovered: origin.is_some(),
        name: origin
            .as_ref()
            .map_or(&source.name, |origin| &origin.name)
            .clone(),
        file_digest: origin.as_ref().and_then(file::Origin::digest),
        file: origin.and_then(|origin| Some(origin.file?.0)),
        stamp,
        scene,
        recording,
        trace,
        sweep: None,
    })
}

/// A fault with no place of its own is shown where `user` refers to the scene.
fn load_scene(
    scene: &SceneRef,
    choices: &Choices,
    user: &SourceFile,
    progress: &Progress,
) -> Result<Box<dyn World>, FileError> {
    scene
        .load(choices, &user.name, progress)
        .map_err(|error| match error.place {
            Some(_) => error,
            None => user.error_near("scene:", format!("its scene {error}")),
        })
}
