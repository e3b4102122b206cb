//! One kind of actor, gathered from the sections of a map that its record points into.

use std::sync::Arc;

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, name, records};
use super::groups::GroupList;
use super::losses::Losses;
use super::map::{DefinitionRecord, Map, model_stem};
use crate::engine::FileError;
use crate::games::redguard::actor::{Attributes, Body, Bounds};
use crate::games::redguard::level::{Definition, VertexSphere};
use crate::games::redguard::math::{Point, Units};
use crate::games::redguard::script::Routine;
use crate::games::redguard::settings::Settings;

/// Of variables, strings, locations, spheres or frame sources. Scripts index them by a byte.
const MOST_ENTRIES: u32 = 1024;
const MOST_ALIAS: u32 = 1024;

records! {
    /// RAEX.
    Extras (30) { grip_vertex: I16, _weapon_and_looks: [I16; 8], radius_scale: I16, _combat: [I16; 5] }

    /// RAVC.
    SphereRecord (9) { offset: [i8; 3], vertex: U16, radius: I32 }

    /// RAAN, where a path follows it.
    SourceHeader (6) { _face_count: U32, frame_count: u8, _letter: u8 }
}

/// A model that gives frames to a definition's frame table.
pub struct FrameSource<'a> {
    pub place: Bytes<'a>,
    pub model: String,
    pub frame_count: u8,
}

/// A definition before its models are found.
pub struct Blueprint<'a> {
    /// Without its groups, which depend on the frame table.
    pub definition: Arc<Definition>,
    pub groups: GroupList<'a>,
    /// The name that other scripts know it by, if that is not its own.
    pub alias: Option<String>,
    pub attributes: Attributes,
    pub sources: Vec<FrameSource<'a>>,
    /// The first values of the variables of each instance, one after another.
    variables: &'a [I32],
    /// About how many entries it holds, all told.
    pub weight: usize,
}

impl<'a> Blueprint<'a> {
    /// Hooks are called from where RAHK is put in the program, which is `hooks_at`.
    pub fn read(
        map: &Map<'a>,
        index: usize,
        hooks_at: u32,
        settings: &Settings,
        losses: &mut Losses,
    ) -> Self {
        let record = &map.definitions[index];
        let mut reader = Reader {
            map,
            record,
            name: name(&record.name),
            place: map.place_of_definition(index),
            losses,
        };
        let has_extras = record.extras_length.get().min(1);
        let extras = reader
            .list::<Extras>("RAEX", record.extras_at.get(), has_extras)
            .first();
        let radius_scale = extras.map_or(0, |extras| extras.radius_scale.get().into());
        let [bounds, fighting_bounds, fallen] = record.bounds.map(|index| reader.bounds(index));
        let locations_at = start_of::<Xyz>(record.locations_at);
        let locations = reader.list("RALC", locations_at, record.location_count.get());
        let (locals, variables) = reader.variables();
        let definition = Definition {
            name: reader.name.clone(),
            bounds,
            fighting_bounds,
            fallen: fallen.map(|fallen| (fallen, Body::fitted(&fallen, radius_scale, settings))),
            radius_scale,
            vertex_spheres: reader.spheres(),
            grip_vertex: extras.map_or(0, |extras| extras.grip_vertex.get() as usize),
            script: reader.routine(hooks_at, locals),
            locations: locations.iter().copied().map(Xyz::q8).collect(),
            ..Definition::default()
        };
        let (groups, sources) = (reader.groups(), reader.sources());
        let texts = definition.script.strings.iter().map(String::len);
        let frames = sources.iter().map(|source| usize::from(source.frame_count));
        Self {
            weight: groups.weight
                + texts.chain(frames).sum::<usize>()
                + definition.script.length as usize,
            definition: Arc::new(definition),
            alias: reader.alias(),
            attributes: reader.attributes(),
            groups,
            sources,
            variables,
        }
    }

    /// The definition with the variables of one instance. They are handed out in load order.
    pub fn for_instance(&self, instance: usize) -> Arc<Definition> {
        let mut definition = Arc::clone(&self.definition);
        let usual = &self.definition.script.locals;
        let own = self
            .variables
            .chunks_exact(usual.len().max(1))
            .nth(instance);
        if let Some(own) = own.filter(|own| *own != usual) {
            Arc::make_mut(&mut definition).script.locals =
                own.iter().copied().map(I32::get).collect();
        }
        definition
    }
}

/// The loader turns some offsets into indices, which rounds them down.
fn start_of<T>(offset: U32) -> u32 {
    offset.get() - offset.get() % size_of::<T>() as u32
}

/// Reads the parts of a definition. A damaged part costs only itself.
struct Reader<'m, 'a> {
    map: &'m Map<'a>,
    record: &'a DefinitionRecord,
    name: String,
    place: Bytes<'a>,
    losses: &'m mut Losses,
}

impl<'a> Reader<'_, 'a> {
    fn fault(&self, cause: String) -> FileError {
        self.place.fault(format_args!("{} {cause}", self.name))
    }

    /// The value, or none with a note that the definition lacks this part.
    fn part<T>(&mut self, result: Result<T, FileError>, part: &str) -> Option<T> {
        self.losses
            .bear(result, format_args!("{} lacks {part}", self.name))
    }

    fn count(&mut self, tag: &str, count: impl Into<i64>) -> u32 {
        let count = count.into();
        let kept = count.clamp(0, MOST_ENTRIES.into());
        if kept != count {
            let fault = self.fault(format!(
                "has {count} entries in {tag}, not 0 to {MOST_ENTRIES}"
            ));
            self.losses
                .note(fault, format_args!("at most {kept} are read"));
        }
        kept as u32
    }

    /// The offset of an empty list is stale, and is never followed.
    fn list<T: Record>(&mut self, tag: &'a str, at: u32, count: impl Into<i64>) -> &'a [T] {
        let count = self.count(tag, count);
        let outcome = format_args!("{} lacks what is missing", self.name);
        self.map
            .section(tag)
            .at(at)
            .salvage(count, self.losses, outcome)
    }

    fn alias(&mut self) -> Option<String> {
        let length = self.record.alias_length.get().min(MOST_ALIAS);
        let alias = name(self.list("RANM", self.record.alias_at.get(), length));
        Some(alias).filter(|alias| !alias.is_empty())
    }

    fn attributes(&mut self) -> Attributes {
        let mut attributes = Attributes::default();
        let count = attributes.0.len() as u32;
        let found = self.list("RAAT", self.record.attributes_at.get(), count);
        attributes.0[..found.len()].copy_from_slice(found);
        attributes
    }

    fn bounds(&mut self, index: I32) -> Option<Bounds> {
        let (index, all) = (usize::try_from(index.get()).ok()?, self.map.bounds);
        let record = all
            .get(index)
            .ok_or_else(|| self.fault(format!("names bounds {index} of {} in MPSZ", all.len())));
        Some(self.part(record, "them")?.bounds())
    }

    /// A mod manager drops RAVC when it rewrites a map, and leaves the counts.
    fn spheres(&mut self) -> Vec<VertexSphere> {
        let record = self.record;
        if self.map.section("RAVC").rest().is_empty() || record.spheres_at == U32::MAX_VALUE {
            return Vec::new();
        }
        let sphere = |record: &SphereRecord| VertexSphere {
            vertex: record.vertex.get().into(),
            offset: Point::from(record.offset.map(|part| Units(part.into()))),
            radius: Units(record.radius.get()),
        };
        let records = self.list("RAVC", record.spheres_at.get(), record.sphere_count.get());
        records.iter().map(sphere).collect()
    }

    fn sources(&mut self) -> Vec<FrameSource<'a>> {
        let mut bytes = self.map.section("RAAN").at(self.record.sources_at);
        let mut source = || {
            let (place, header) = (bytes, bytes.read::<SourceHeader>()?);
            Ok(FrameSource {
                place,
                model: model_stem(bytes.text()?.as_bytes()),
                frame_count: header.frame_count,
            })
        };
        (0..self.count("RAAN", self.record.source_count.get()))
            .map_while(|_| self.part(source(), "its frames from there on"))
            .collect()
    }

    fn groups(&mut self) -> GroupList<'a> {
        let section = self.map.section("RAGR");
        if self.record.highest_group.get() < 0 || section.rest().is_empty() {
            return GroupList::default();
        }
        GroupList::read(section.at(self.record.groups_at), &self.name, self.losses)
    }

    /// The variables of the first instance, and those of all the instances.
    fn variables(&mut self) -> (Vec<i32>, &'a [I32]) {
        let record = self.record;
        let count = self.count("RAVA", record.variable_count.get());
        let all = self
            .map
            .section("RAVA")
            .at(start_of::<I32>(record.variables_at))
            .salvage(
                count * u32::from(record.instances.get()),
                self.losses,
                format_args!("{} lacks some first values", self.name),
            );
        // With no instance the file holds no values, yet the two players are created anyway.
        let first = all
            .iter()
            .copied()
            .map(I32::get)
            .chain(std::iter::repeat(0));
        (first.take(count as usize).collect(), all)
    }

    fn routine(&mut self, hooks_at: u32, locals: Vec<i32>) -> Routine {
        let record = self.record;
        let (base, length, main) = (
            record.script_at.get(),
            record.script_length.get(),
            record.script_start.get(),
        );
        let code = match self.map.section("RASC").at(base).array::<u8>(length) {
            Ok(_) if length != 0 && main > length => {
                Err(self.fault(format!("starts at byte {main} of a script of {length}")))
            }
            code => code,
        };
        let has_code = self
            .part(code, "its script")
            .is_some_and(|code| !code.is_empty());
        let (base, length, main) = if has_code {
            (base, length, main)
        } else {
            (0, 0, 0)
        };
        let hook = Some(record.hook_at.get()).filter(|&at| {
            let mut call = self.map.section("RAHK").at(at);
            at != 0 && self.part(call.read::<U16>(), "its hook").is_some()
        });
        let offsets: &[U32] = self.list("RASB", record.strings_at.get(), record.string_count.get());
        let string = |&at: &U32| {
            let text = self.map.section("RAST").at(at).text();
            self.part(text, "that string").unwrap_or_default()
        };
        Routine {
            base,
            length,
            main,
            hook: hook.map(|at| hooks_at + at),
            strings: offsets.iter().map(string).collect(),
            locals,
            ..Routine::default()
        }
    }
}
