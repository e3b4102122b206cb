//! Finds a map's models, in its archive or loose in the art folder, and reads each once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::archive::Segment;
use super::bytes::Bytes;
use super::folder::{File, Folder};
use super::model::{self, Version};
use super::surfaces::SurfaceTable;
use crate::engine::FileError;
use crate::redguard::actor::ModelFlags;
use crate::redguard::level::{Model, some_of};

/// The one folder that all models come from, as equal names differ between the two.
pub struct Art {
    pub folder: Folder,
    pub surfaces: SurfaceTable,
    /// The loose models by name and collision byte. Every map uses the player's.
    loose: BTreeMap<(String, u8), Arc<Model>>,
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

    fn read(
        &mut self,
        name: &str,
        flags: ModelFlags,
        bytes: Bytes,
    ) -> Result<Arc<Model>, FileError> {
        let (model, version) = model::read(bytes, &self.surfaces)?;
        self.has_software_models |= version == Version::Software;
        let name = name.to_owned();
        Ok(Arc::new(Model {
            name,
            flags,
            ..model
        }))
    }

    fn loose(&mut self, name: &str, flags: ModelFlags) -> Result<Option<Arc<Model>>, FileError> {
        let key = (name.to_owned(), flags.bits());
        if let Some(model) = self.loose.get(&key) {
            return Ok(Some(Arc::clone(model)));
        }
        let with = |extension| self.folder.entry(&format!("{name}.{extension}"));
        let Some(path) = with("3DC").or_else(|| with("3D")) else {
            return Ok(None);
        };
        let file = File::read(path)?;
        let model = self.read(name, flags, Bytes::new(&file.name, "", &file.data))?;
        self.loose.insert(key, Arc::clone(&model));
        Ok(Some(model))
    }
}

/// The models of one map.
pub struct Shelf<'a> {
    art: &'a mut Art,
    segments: BTreeMap<String, &'a Segment<'a>>,
    found: BTreeMap<String, Option<Arc<Model>>>,
    missing: BTreeSet<String>,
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
            damaged: Vec::new(),
        }
    }

    /// The model with this upper-case name. If there is none, the warnings will say why.
    pub fn model(&mut self, name: &str) -> Option<Arc<Model>> {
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
            Ok(Some(_)) => {}
            Ok(None) => _ = self.missing.insert(name.to_owned()),
            Err(error) => self
                .damaged
                .push(format!("model {name} is left out: {error}")),
        }
        let model = outcome.ok().flatten();
        self.found.insert(name.to_owned(), model.clone());
        model
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        if !self.missing.is_empty() {
            self.damaged.push(format!(
                "missing models are left out: {}",
                some_of(self.missing)
            ));
        }
        self.damaged
    }
}
