//! Finds a map's models, in its archive or loose in the art folder, and reads each once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::archive::Segment;
use super::bytes::Bytes;
use super::folder::{File, Folder};
use super::losses::Losses;
use super::model::{self, Version};
use super::surfaces::SurfaceTable;
use crate::engine::FileError;
use crate::games::redguard::actor::ModelFlags;
use crate::games::redguard::level::{Model, some_of};

/// A model, and what damage has cost it.
type Read = (Arc<Model>, Vec<String>);

/// The one folder that all models come from, as equal names differ between the two.
pub struct Art {
    pub folder: Folder,
    pub surfaces: SurfaceTable,
    /// The loose models by name and collision byte. Every map uses the player's.
    loose: BTreeMap<(String, u8), Read>,
    /// Whether any model was of the software renderer.
    pub has_software_models: bool,
}

impl Art {
    pub fn find(root: &Folder, surfaces: SurfaceTable) -> Result<Self, FileError> {
        let folders = ["fxart", "3dart"]
            .into_iter()
            .filter_map(|name| root.entry(name));
        let folder = folders
            .map(Folder::list)
            .find(|folder| !folder.is_empty())
            .ok_or_else(|| {
                let cause = "the install has no models: neither `fxart` nor `3dart` is there";
                FileError::new(root.path.display().to_string(), cause)
            })?;
        Ok(Self {
            folder,
            surfaces,
            loose: BTreeMap::new(),
            has_software_models: false,
        })
    }

    fn read(&mut self, name: &str, flags: ModelFlags, bytes: Bytes) -> Result<Read, FileError> {
        let mut losses = Losses::default();
        let (model, version) = model::read(bytes, &self.surfaces, &mut losses)?;
        self.has_software_models |= version == Version::Software;
        let name = name.to_owned();
        let model = Model {
            name,
            flags,
            ..model
        };
        Ok((Arc::new(model), losses.into_warnings()))
    }

    fn loose(&mut self, name: &str, flags: ModelFlags) -> Result<Option<Read>, FileError> {
        let key = (name.to_owned(), flags.bits());
        if let Some(model) = self.loose.get(&key) {
            return Ok(Some(model.clone()));
        }
        let with = |extension| self.folder.entry(&format!("{name}.{extension}"));
        let Some(path) = with("3DC").or_else(|| with("3D")) else {
            return Ok(None);
        };
        let file = File::read(path)?;
        let model = self.read(name, flags, Bytes::new(&file.name, "", &file.data))?;
        self.loose.insert(key, model.clone());
        Ok(Some(model))
    }
}

/// The models of one map.
pub struct Shelf<'a> {
    art: &'a mut Art,
    segments: BTreeMap<String, &'a Segment<'a>>,
    found: BTreeMap<String, Option<Arc<Model>>>,
    missing: BTreeSet<String>,
    /// Where the first of those is named.
    first_missing: Option<FileError>,
    damaged: Vec<String>,
}

impl<'a> Shelf<'a> {
    pub fn new(art: &'a mut Art, segments: &'a [Segment<'a>]) -> Self {
        // The first of two segments with one name counts.
        let named = segments
            .iter()
            .rev()
            .map(|segment| (segment.name.to_ascii_uppercase(), segment));
        Self {
            art,
            segments: named.collect(),
            found: BTreeMap::new(),
            missing: BTreeSet::new(),
            first_missing: None,
            damaged: Vec::new(),
        }
    }

    /// The model with this upper-case name, which stands at `place`. If there is none, the
    /// warnings will say why.
    pub fn model(&mut self, name: &str, place: Bytes) -> Option<Arc<Model>> {
        if let Some(known) = self.found.get(name) {
            return known.clone();
        }
        let segment = self.segments.get(name);
        let flags = segment.map_or(ModelFlags::empty(), |segment| segment.flags());
        let outcome = match segment.and_then(|segment| segment.payload) {
            Some(bytes) => self.art.read(name, flags, bytes).map(Some),
            None => self.art.loose(name, flags),
        };
        match &outcome {
            Ok(Some((_, losses))) => {
                let named = losses.iter().map(|loss| format!("model {name}: {loss}"));
                self.damaged.extend(named);
            }
            Ok(None) => {
                self.missing.insert(name.to_owned());
                self.first_missing.get_or_insert_with(|| {
                    place.fault(format_args!("`{name}` is neither in the archive nor loose"))
                });
            }
            Err(error) => self
                .damaged
                .push(format!("model {name} is left out: {error}")),
        }
        let model = outcome.ok().flatten().map(|(model, _)| model);
        self.found.insert(name.to_owned(), model.clone());
        model
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        if let Some(first) = self.first_missing {
            self.damaged.push(format!(
                "missing models are left out: {} ({first})",
                some_of(self.missing)
            ));
        }
        self.damaged
    }
}
