//! The actors of a map: the two player roles, then its placements.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::art::Shelf;
use super::bytes::name;
use super::definition::{Blueprint, FrameSource};
use super::map::{ActorRecord, Map, model_stem};
use crate::engine::FileError;
use crate::redguard::animation::Command;
use crate::redguard::level::{Look, Model, Pose, Template};
use crate::redguard::settings::Settings;

const NO_MODEL_ID: i16 = -1;
/// What the definitions of a map may hold, which is far more than sound ones can.
const ENTRIES_FOR_A_BYTE: usize = 4;
const SPARE_ENTRIES: usize = 1 << 20;

/// A definition with its models found.
struct Kind<'a> {
    blueprint: Blueprint<'a>,
    look: Look,
    /// How many placements have used it.
    instances: usize,
}

pub struct Cast<'c, 'a, 's> {
    map: &'c Map<'a>,
    shelf: &'c mut Shelf<'s>,
    settings: &'c Settings,
    hooks_at: u32,
    /// The index of each definition by its upper-case name.
    indices: BTreeMap<String, usize>,
    kinds: BTreeMap<usize, Kind<'a>>,
    /// What is left for definitions to hold. They can all point at the same bytes.
    allowance: usize,
    model_indices: BTreeMap<String, usize>,
    pub models: Vec<Arc<Model>>,
    /// The definitions that show frames which their models lack.
    pub short_of_frames: BTreeSet<String>,
}

impl<'c, 'a, 's> Cast<'c, 'a, 's> {
    pub fn new(
        map: &'c Map<'a>,
        shelf: &'c mut Shelf<'s>,
        settings: &'c Settings,
        hooks_at: u32,
    ) -> Self {
        let numbered = map.definitions.iter().enumerate().rev();
        let indices =
            numbered.map(|(index, record)| (name(&record.name).to_ascii_uppercase(), index));
        Self {
            map,
            shelf,
            settings,
            hooks_at,
            indices: indices.collect(),
            kinds: BTreeMap::new(),
            allowance: ENTRIES_FOR_A_BYTE * map.size + SPARE_ENTRIES,
            model_indices: BTreeMap::new(),
            models: Vec::new(),
            short_of_frames: BTreeSet::new(),
        }
    }

    /// One of the two players, whom no record places.
    pub fn role(&mut self, name: &str) -> Result<Option<Template>, FileError> {
        let Some(&index) = self.indices.get(name) else {
            return Ok(None);
        };
        let template = self.instance(index)?;
        Ok(Some(Template {
            persistent: true,
            ..template
        }))
    }

    /// The actor of a placement, if it makes one.
    pub fn placed(&mut self, number: usize) -> Result<Option<Template>, FileError> {
        let record = &self.map.actors[number];
        let wanted = name(&record.definition).to_ascii_uppercase();
        let &index = self.indices.get(&wanted).ok_or_else(|| {
            self.map
                .place_of_actor(number)
                .fault(format_args!("RAHD has no definition `{wanted}`"))
        })?;
        // Even a placement that makes no actor takes its share of the variables.
        let mut template = self.instance(index)?;
        if !record.makes_actor() {
            return Ok(None);
        }
        let model = model_stem(&record.model);
        match template.look {
            Look::Static(_)
                if record.model_id.get() == NO_MODEL_ID && template.definition.bounds.is_some() =>
            {
                Arc::make_mut(&mut template.definition).bounds = None;
            }
            Look::None if record.kind == ActorRecord::OBJECT && !model.is_empty() => {
                let source = FrameSource {
                    model,
                    frame_count: record.frame_count,
                    is_marked_static: record.frame_count == 1,
                };
                (template.look, template.borrows_model) = (self.look(&wanted, &[source]), true);
            }
            _ => {}
        }
        Ok(Some(Template {
            position: record.position.q8(),
            angles: record.orientation(),
            persistent: record.is_persistent != 0,
            ..template
        }))
    }

    fn instance(&mut self, index: usize) -> Result<Template, FileError> {
        let mut kind = match self.kinds.remove(&index) {
            Some(kind) => kind,
            None => self.kind(index)?,
        };
        let blueprint = &kind.blueprint;
        let template = Template {
            name: blueprint
                .alias
                .as_ref()
                .unwrap_or(&blueprint.definition.name)
                .clone(),
            definition: blueprint.for_instance(kind.instances),
            attributes: blueprint.attributes.clone(),
            look: kind.look.clone(),
            ..Template::default()
        };
        kind.instances += 1;
        self.kinds.insert(index, kind);
        Ok(template)
    }

    fn kind(&mut self, index: usize) -> Result<Kind<'a>, FileError> {
        let blueprint = Blueprint::read(self.map, index, self.hooks_at, self.settings)?;
        let frames: usize = blueprint
            .sources
            .iter()
            .map(|source| usize::from(source.frame_count))
            .sum();
        self.allowance = self
            .allowance
            .checked_sub(blueprint.weight + frames)
            .ok_or_else(|| {
                self.map
                    .place_of_definition(index)
                    .fault("the definitions hold far more than the file does")
            })?;
        let definition = Arc::clone(&blueprint.definition);
        let look = self.look(&definition.name, &blueprint.sources);
        let mut commands = definition
            .groups
            .iter()
            .flat_map(|(_, group)| &group.commands);
        let is_past_table = |command: &Command| matches!(*command, Command::Show(frame) if frame as usize >= frames);
        if matches!(look, Look::Animated(_)) && commands.any(is_past_table) {
            self.short_of_frames.insert(definition.name.clone());
        }
        Ok(Kind {
            blueprint,
            look,
            instances: 0,
        })
    }

    fn look(&mut self, owner: &str, sources: &[FrameSource]) -> Look {
        // What the letter means is not published. One still frame marked `s` can be nothing else.
        if let [
            only @ FrameSource {
                is_marked_static: true,
                frame_count: ..=1,
                ..
            },
        ] = sources
        {
            return Look::Static(self.model(&only.model));
        }
        let mut table = Vec::new();
        for source in sources {
            let model = self.model(&source.model);
            let (wanted, has) = (
                usize::from(source.frame_count),
                self.models[model].frames.len(),
            );
            if wanted > has && !self.models[model].faces.is_empty() {
                self.short_of_frames.insert(owner.to_owned());
            }
            table.extend((0..wanted).map(|frame| Pose {
                model,
                frame: frame.min(has - 1),
            }));
        }
        if table.is_empty() {
            Look::None
        } else {
            Look::Animated(table.into())
        }
    }

    /// A missing model is an empty one, so that the frames after it keep their numbers.
    fn model(&mut self, name: &str) -> usize {
        *self
            .model_indices
            .entry(name.to_owned())
            .or_insert_with(|| {
                let empty = || Model {
                    name: name.to_owned(),
                    frames: vec![Vec::new()],
                    ..Model::default()
                };
                self.models
                    .push(self.shelf.model(name).unwrap_or_else(|| Arc::new(empty())));
                self.models.len() - 1
            })
    }
}
