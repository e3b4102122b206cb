//! Turns a name or a file into a scene and a recording.

use std::path::Path;

use super::Session;
use super::document::{Document, Opened, Saved};
use crate::engine::{Choices, FileError, MeshOptions, SourceFile, World, did_you_mean};
use crate::registry;
use crate::system::job::Progress;
use crate::timeline::compare::{ColumnMap, Table};
use crate::timeline::query::validate::check_recording;
use crate::timeline::recording::file::{self, RecordingFile, text_digest};
use crate::timeline::recording::kind::{Format, Kind, NOT_OURS, format_of, install_at};
use crate::timeline::recording::paths::{absolute, short_name};
use crate::timeline::recording::source::Source;
use crate::timeline::recording::{Recording, SceneRef, names};
use crate::timeline::sweep::{Plan, Sweep};

/// Opens a built-in scene or example by name; a scene, recording, trace, mesh or snapshot; or a game's folder.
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
fn open_for_version(
    path: &Path,
    options: MeshOptions,
    version: u32,
    progress: &Progress,
) -> Result<Document, FileError> {
    let imported = match Kind::of(path) {
        Kind::BuiltIn(built_in) => {
            let itself = SceneRef::BuiltIn(built_in.name.into());
            return interpret(&built_in_text(path, built_in)?, itself, progress);
        }
        Kind::Table(_) | Kind::Text => return open_text(path, progress),
        Kind::Folder => SceneRef::Install(absolute(&install_at(path)?.1)),
        Kind::Snapshot(_) => SceneRef::File(absolute(path)),
        Kind::Mesh(_) => SceneRef::Mesh(absolute(path), options),
    };
    let (name, mut recording) = (short_name(&absolute(path)), Recording::new(imported));
    recording.choices = recording.scene.implied_choices(version);
    let scene = Source::of(&recording).load(&name, progress)?;
    Ok(Document::new(name, scene, recording, Opened::Scene))
}

fn built_in_text(path: &Path, built_in: &registry::BuiltIn) -> Result<SourceFile, FileError> {
    names::check_unhidden(path, Path::new(""))?;
    Ok(SourceFile::new(built_in.name, built_in.text))
}

fn open_text(path: &Path, progress: &Progress) -> Result<Document, FileError> {
    let source = SourceFile::read(path).map_err(|mut error| {
        if !path.exists() && path.extension().is_none() {
            let names = registry::BUILT_IN.iter().map(|built_in| built_in.name);
            error.cause = format!(
                "no such file or built-in scene{}",
                did_you_mean(&path.to_string_lossy(), names)
            );
        }
        error
    })?;
    let mut document = interpret(&source, SceneRef::File(absolute(path)), progress)
        .map_err(|error| refusal_of_table(&source).unwrap_or(error))?;
    match &mut document.opened {
        Opened::Autosave(_) => return Ok(document),
        Opened::Recording(saved) => {
            document.file = Some(path.to_owned());
            saved.file_digest = Some(text_digest(&source.text));
        }
        _ => {}
    }
    document.name = short_name(path);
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
    let (scene, recording, opened) = match format_of(source)? {
        Format::Recording => return open_recording(source, progress),
        Format::Sweep => return open_sweep(source, progress),
        Format::Scene(game) => {
            let scene = (game.load_scene)(source, &Choices::default())?;
            (scene, Recording::new(itself), Opened::Scene)
        }
        Format::Trace => {
            let importer = registry::GAMES.iter().find_map(|game| game.import_trace);
            let importer = importer.ok_or_else(|| source.error("no engine reads JSON traces"))?;
            let import = importer(source)?;
            let mut recording = Recording::new(SceneRef::Inline(import.scene));
            (recording.about, recording.current.inputs) = (import.about, import.inputs);
            let scene = load_scene(Source::of(&recording), source, progress)?;
            (scene, recording, Opened::Trace(import.trace))
        }
    };
    Ok(Document::new(source.name.clone(), scene, recording, opened))
}

fn open_recording(source: &SourceFile, progress: &Progress) -> Result<Document, FileError> {
    let mut file: RecordingFile = source.parse_ron()?;
    file.scene.resolve(source.folder.as_deref());
    file.migrate(source)?;
    let (scene, choices) = (file.scene.clone(), file.choices.clone());
    let scene = load_scene(Source { scene, choices }, source, progress)?;
    let (stamp, origin) = (file.stamp(scene.game(), source)?, file.autosave_of.take());
    let recording = file.into_recording(scene.game(), source)?;
    check_recording(&recording, scene.as_ref(), source)?;
    let file_digest = origin.as_ref().and_then(file::Origin::digest);
    let saved = Saved { stamp, file_digest };
    let (name, file, opened) = match origin {
        None => (source.name.clone(), None, Opened::Recording(saved)),
        Some(it) => (it.name, it.file.map(|it| it.0), Opened::Autosave(saved)),
    };
    let mut document = Document::new(name, scene, recording, opened);
    document.file = file;
    Ok(document)
}

/// Opens what a sweep file starts from, with the plan in [`Document::sweep`].
fn open_sweep(source: &SourceFile, progress: &Progress) -> Result<Document, FileError> {
    let plan: Plan = source.parse_ron()?;
    if plan.version == 1 && !plan.has_version_1_goal() {
        return Err(source.error_near("goal:", "this goal needs `version: 2`"));
    }
    let fault = |cause: String| source.error_near("start:", cause);
    let start = names::from_folder(&plan.start, source.folder.as_deref());
    let start = start.map_err(|error| fault(format!("its start {error}")))?;
    if sweep_text(&start).is_ok() {
        return Err(fault("a sweep cannot start from a sweep".into()));
    }
    let opened = open_for_version(&start, MeshOptions::default(), plan.version, progress);
    let start = opened.map_err(|error| fault(format!("its start {error}")))?;
    Ok(Document {
        // Saving must not write over a recording that the user never opened.
        file: None,
        sweep: Some(plan),
        opened: Opened::Sweep(start.opened.into_stamp()),
        ..start
    })
}

/// The text of a built-in sweep or of a sweep file.
fn sweep_text(path: &Path) -> Result<SourceFile, FileError> {
    let source = match Kind::of(path) {
        Kind::BuiltIn(it) if registry::sweep(it.name).is_some() => built_in_text(path, it)?,
        _ => SourceFile::read(path)?,
    };
    match format_of(&source) {
        Ok(Format::Sweep) => Ok(source),
        Err(error) if error.cause != NOT_OURS => Err(error),
        _ => Err(source.error_near("format:", "this is not a sweep (`format: \"sweep\"`)")),
    }
}

impl Sweep {
    /// Opens a built-in sweep or a sweep file, with the session that it starts from.
    pub fn open(path: &Path) -> Result<(Self, Session), FileError> {
        let source = sweep_text(path)?;
        let mut document = open_sweep(&source, &Progress::default())?;
        let plan = document.sweep.take().unwrap_or_default();
        let mut session = Session::new(document);
        match Self::new(plan, session.timeline()) {
            Ok(sweep) => Ok((sweep, session)),
            Err(error) => Err(source.error_near(&format!("{}:", error.field), error.cause)),
        }
    }
}

/// A fault with no place of its own is shown where `user` refers to the scene.
fn load_scene(
    scene: Source,
    user: &SourceFile,
    progress: &Progress,
) -> Result<Box<dyn World>, FileError> {
    let loaded = scene.load(&user.name, progress);
    loaded.map_err(|error| match error.place {
        Some(_) => error,
        None => user.error_near("scene:", format!("its scene {error}")),
    })
}
