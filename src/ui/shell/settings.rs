//! The folder in which layouts and preferences are kept between runs.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use eframe::egui::{Context, ThemePreference};
use serde::{Deserialize, Serialize};

use crate::engine::{FileError, SourceFile};
use crate::system::files::{Replace, Target, WriteError};
use crate::timeline::Header;
use crate::ui::kit::keymap::{Changes, Keymap};

const PREFERENCES_FILE: &str = "preferences.ron";
/// The newest version of the preferences' format.
const VERSION: u32 = 2;
/// A saved zoom outside this range is ignored.
const ZOOMS: RangeInclusive<f32> = 0.5..=4.0;

/// Where this platform keeps the user's settings.
pub fn user_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "stridescope")?;
    Some(folders.config_dir().to_owned())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    version: u32,
    theme: ThemePreference,
    zoom: f32,
    keys: Changes,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: ThemePreference::System,
            zoom: 1.0,
            keys: Changes::new(),
        }
    }
}

pub struct Settings {
    folder: Option<PathBuf>,
    /// The preferences as the file has them, once the first pass has put them into effect.
    saved: Option<Preferences>,
}

impl Settings {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            saved: None,
        }
    }

    /// Where something of this name is kept, if anything is.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(name))
    }

    /// Reads a file of the folder, if it is there.
    pub fn read(&self, name: &str) -> Result<Option<SourceFile>, FileError> {
        let path = self.path(name).filter(|path| path.exists());
        path.map(|path| SourceFile::read(&path)).transpose()
    }

    /// Reads a file of the folder, if it is there and in a format no newer than `newest`.
    pub fn read_versioned(&self, name: &str, newest: u32) -> Result<Option<SourceFile>, FileError> {
        let file = self.read(name)?;
        if let Some(file) = &file {
            file.parse_ron::<Header>()?.check(file, "file", newest)?;
        }
        Ok(file)
    }

    /// Replaces one of the files that the program keeps for itself.
    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<(), FileError> {
        self.write_named(name, value, Replace::Anything)
    }

    /// Writes a file that the user has named.
    pub fn write_named(
        &self,
        name: &str,
        value: &impl Serialize,
        replace: Replace,
    ) -> Result<(), FileError> {
        let Some(path) = self.path(name) else {
            return Ok(());
        };
        write_ron(&Target::new(&path, replace), value).map_err(FileError::unwritten)
    }

    /// The names of the RON files in a subfolder, without their extension.
    pub fn list(&self, subfolder: &str) -> Vec<String> {
        let entries = self
            .folder
            .iter()
            .flat_map(|folder| folder.join(subfolder).read_dir());
        let files = entries.flatten().flatten().map(|entry| entry.file_name());
        let mut names: Vec<_> = files
            .filter_map(|file| Some(file.to_str()?.strip_suffix(".ron")?.to_owned()))
            .collect();
        names.sort();
        names
    }

    /// Copies a file that could not be used, since the next change writes over it.
    pub fn set_aside(&self, name: &str, mut error: FileError) -> FileError {
        let Some(Ok(bytes)) = self.path(name).map(std::fs::read) else {
            return error;
        };
        // An earlier copy of something else is kept too.
        let later = (2..100).map(|number| format!("{name}.{number}.bak"));
        let mut backups = [format!("{name}.bak")].into_iter().chain(later);
        let keeps_it = |path: PathBuf| {
            let target = Target::new(&path, Replace::Nothing);
            std::fs::read(&path).is_ok_and(|old| old == bytes)
                || target.write(|file| file.write_all(&bytes)).is_ok()
        };
        if let Some(backup) = backups.find(|backup| self.path(backup).is_some_and(keeps_it)) {
            error.cause += &format!(". A copy is kept as {backup}");
        }
        error
    }

    pub fn restore_preferences(&self, ctx: &Context) -> Result<(), FileError> {
        self.apply_preferences(ctx)
            .map_err(|error| self.set_aside(PREFERENCES_FILE, error))
    }

    fn apply_preferences(&self, ctx: &Context) -> Result<(), FileError> {
        if let Some(file) = self.read_versioned(PREFERENCES_FILE, VERSION)? {
            let Preferences {
                theme, zoom, keys, ..
            } = file.parse_ron()?;
            let keymap = Keymap::with_changes(&keys);
            keymap
                .map_err(|cause| file.error_near("keys:", cause))?
                .install(ctx);
            ctx.set_theme(theme);
            if ZOOMS.contains(&zoom) {
                ctx.set_zoom_factor(zoom);
            }
        }
        Ok(())
    }

    /// Writes the preferences if they have changed.
    pub fn remember_preferences(&mut self, ctx: &Context) -> Result<(), FileError> {
        let theme = ctx.options(|options| options.theme_preference);
        let keys = Keymap::of(ctx).changes();
        let version = if keys.keys().all(|it| it.is_in_version_1()) {
            1
        } else {
            VERSION
        };
        let now = Preferences {
            version,
            theme,
            zoom: ctx.zoom_factor(),
            keys,
        };
        match self.saved.replace(now.clone()) {
            Some(before) if before != now => self.write(PREFERENCES_FILE, &now),
            _ => Ok(()),
        }
    }
}

fn write_ron(target: &Target, value: &impl Serialize) -> Result<(), WriteError> {
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    let text = ron::ser::to_string_pretty(value, style).map_err(|error| target.failure(error))?;
    std::fs::create_dir_all(target.folder()).map_err(|error| target.failure(error))?;
    target.write(|file| writeln!(file, "{text}"))
}
