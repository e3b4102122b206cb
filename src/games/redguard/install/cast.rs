//! The actors of a map: the two player roles, then its placements.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::art::Shelf;
use super::bytes::name;
use super::definition::{Blueprint, FrameSource};
use super::losses::Losses;
use super::map::{ActorRecord, Map, model_stem};
use crate::games::redguard::animation::Groups;
use crate::games::redguard::level::{Look, Model, Pose, Template};
use crate::games::redguard::script::Program;
use crate::games::redguard::settings::Settings;

const PLACEMENT_LOST: &str = "that placement is left out";
const NO_MODEL_ID: i16 = -1;
/// What the definitions of a map may hold, which is far more than sound ones can.
const ENTRIES_FOR_A_BYTE: usize = 4;
const SPARE_ENTRIES: usize = 1 << 22;

/// A definition with its models found.
struct Kind<'a> {
    blueprint: Blueprint<'a>,
    look: Look,
    /// The groups for each length of frame table that an instance has.
    groups: BTreeMap<usize, Groups>,
    /// How many placements have used it.
    instances: usize,
}

pub struct Cast<'c, 'a, 's> {
    map: &'c Map<'a>,
    shelf: &'c mut Shelf<'s>,
    settings: &'c Settings,
    program: &'c Program,
    hooks_at: u32,
    losses: &'c mut Losses,
    /// The index of each definition by its upper-case name.
    indices: BTreeMap<String, usize>,
    kinds: BTreeMap<usize, Kind<'a>>,
    /// What is left for definitions to hold. They can all point at the same bytes.
    allowance: usize,
    model_indices: BTreeMap<String, usize>,
    pub models: Vec<Arc<Model>>,
}

impl<'c, 'a, 's> Cast<'c, 'a, 's> {
    /// The program holds RASC and then RAHK.
    pub fn new(
        map: &'c Map<'a>,
        shelf: &'c mut Shelf<'s>,
        settings: &'c Settings,
        program: &'c Program,
        losses: &'c mut Losses,
    ) -> Self {
        let numbered = map.definitions.iter().enumerate().rev();
        let indices =
            numbered.map(|(index, record)| (name(&record.name).to_ascii_uppercase(), index));
        Self {
            map,
            shelf,
            settings,
            program,
            hooks_at: map.section("RASC").rest().len() as u32,
            losses,
            indices: indices.collect(),
            kinds: BTreeMap::new(),
            allowance: ENTRIES_FOR_A_BYTE * map.size + SPARE_ENTRIES,
            model_indices: BTreeMap::new(),
            models: Vec::new(),
        }
    }

    /// One of the two players, whom no record places.
    pub fn role(&mut self, name: &str) -> Option<Template> {
        let index = *self.indices.get(name)?;
        let template = self.instance(index);
        Some(Template {
            persistent: true,
            ..template
        })
    }

    /// The actor of a placement, if it makes one.
    pub fn placed(&mut self, number: usize) -> Option<Template> {
        let (record, place) = (&self.map.actors[number], self.map.place_of_actor(number));
        let wanted = name(&record.definition).to_ascii_uppercase();
        let index = match self.indices.get(&wanted) {
            None => Err(format!("RAHD has no definition `{wanted}`")),
            Some(index) if self.allowance == 0 && !self.kinds.contains_key(index) => {
                Err("the definitions hold far more than the file does".into())
            }
            Some(&index) => Ok(index),
        };
        let index = self
            .losses
            .bear(index.map_err(|cause| place.fault(cause)), PLACEMENT_LOST)?;
        // Even a placement that makes no actor takes its share of the variables.
        let mut template = self.instance(index);
        if !record.makes_actor() {
            return None;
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
                    place,
                    model,
                    frame_count: record.frame_count,
                };
                template.look = match record.frame_count {
                    1 => Look::Static(self.model(&source)),
                    _ => self.frame_table(&[source]),
                };
                template.borrows_model = true;
                self.install_groups(index, &mut template);
            }
            _ => {}
        }
        Some(Template {
            position: record.position.q8(),
            angles: record.orientation(),
            persistent: record.is_persistent != 0,
            ..template
        })
    }

    fn instance(&mut self, index: usize) -> Template {
        let mut kind = (self.kinds.remove(&index)).unwrap_or_else(|| self.kind(index));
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
        template
    }

    fn kind(&mut self, index: usize) -> Kind<'a> {
        let mut blueprint =
            Blueprint::read(self.map, index, self.hooks_at, self.settings, self.losses);
        self.allowance = self.allowance.saturating_sub(blueprint.weight);
        let record = &self.map.definitions[index];
        let look = match &blueprint.sources[..] {
            _ if record.source_count == 0 => Look::None,
            [only] if record.is_static() => Look::Static(self.model(only)),
            sources => self.frame_table(sources),
        };
        let definition = Arc::make_mut(&mut blueprint.definition);
        if let Look::Animated(table) = &look {
            definition.groups = blueprint
                .groups
                .within(table.len(), &definition.name, self.losses);
        }
        if let Some((at, cause)) = self.program.survey(&definition.script).unreadable {
            self.losses.note(
                self.map.section("RASC").at(at).fault(cause),
                format_args!("the script of {} stops if it gets there", definition.name),
            );
        }
        Kind {
            blueprint,
            look,
            groups: BTreeMap::new(),
            instances: 0,
        }
    }

    /// Gives an instance the groups that the frames of its placement's model allow.
    fn install_groups(&mut self, index: usize, template: &mut Template) {
        if let (Look::Animated(table), Some(kind)) = (&template.look, self.kinds.get_mut(&index))
            && !kind.blueprint.groups.is_empty()
        {
            let (all, owner) = (&kind.blueprint.groups, &kind.blueprint.definition.name);
            let allowed = || all.within(table.len(), owner, self.losses);
            let groups = kind.groups.entry(table.len()).or_insert_with(allowed);
            Arc::make_mut(&mut template.definition).groups = groups.clone();
        }
    }

    /// Even an empty table makes an actor animated.
    fn frame_table(&mut self, sources: &[FrameSource]) -> Look {
        let mut table = Vec::new();
        for source in sources {
            let model = self.model(source);
            let (wanted, has) = (
                usize::from(source.frame_count),
                self.models[model].frames.len(),
            );
            if wanted > has && !self.models[model].faces.is_empty() {
                let cause = format!(
                    "{wanted} frames are taken from {}, which has {has}",
                    source.model
                );
                self.losses
                    .note(source.place.fault(cause), "its last frame is repeated");
            }
            table.extend((0..wanted).map(|frame| Pose {
                model,
                frame: frame.min(has - 1),
            }));
        }
        Look::Animated(table.into())
    }

    /// A missing model is an empty one, so that the frames after it keep their numbers.
    fn model(&mut self, source: &FrameSource) -> usize {
        let name = &source.model;
        *self
            .model_indices
            .entry(name.to_owned())
            .or_insert_with(|| {
                let empty = || Model {
                    name: name.to_owned(),
                    frames: vec![Vec::new()],
                    ..Model::default()
                };
                self.models.push(
                    self.shelf
                        .model(name, source.place)
                        .unwrap_or_else(|| Arc::new(empty())),
                );
                self.models.len() - 1
            })
    }
}
