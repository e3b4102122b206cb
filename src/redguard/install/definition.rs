//! One kind of actor, gathered from the sections of a map that its record points into.

use std::sync::Arc;

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, name, records};
use super::map::{DefinitionRecord, Map, model_stem};
use crate::engine::FileError;
use crate::redguard::actor::{Attributes, Body, Bounds};
use crate::redguard::animation::{Command, Group, GroupType, Groups, Sequence};
use crate::redguard::level::{Definition, VertexSphere};
use crate::redguard::math::{Point, Units};
use crate::redguard::script::Routine;
use crate::redguard::settings::Settings;

/// Of variables, strings, locations, spheres or frame sources. Scripts index them by a byte.
const MOST_ENTRIES: u32 = 1024;
const MOST_TEXT: usize = 1024;

records! {
    /// RAEX.
    Extras (30) { grip_vertex: I16, _weapon_and_looks: [I16; 8], radius_scale: I16, _combat: [I16; 5] }

    /// RAVC.
    SphereRecord (9) { offset: [i8; 3], vertex: U16, radius: I32 }

    /// RAAN, where a path follows it.
    SourceHeader (6) { _face_count: U32, frame_count: u8, letter: u8 }

    /// RAGR, after the size of each entry.
    GroupHeader (8) { number: U16, speed: [u8; 2], kind: [u8; 2], command_count: U16 }
}

/// A model that gives frames to a definition's frame table.
pub struct FrameSource {
    pub model: String,
    pub frame_count: u8,
    pub is_marked_static: bool,
}

/// A definition before its models are found.
pub struct Blueprint<'a> {
    pub definition: Arc<Definition>,
    /// The name that other scripts know it by, if that is not its own.
    pub alias: Option<String>,
    pub attributes: Attributes,
    pub sources: Vec<FrameSource>,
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
    ) -> Result<Self, FileError> {
        let reader = Reader {
            map,
            record: &map.definitions[index],
            place: map.place_of_definition(index),
        };
        let record = reader.record;
        let extras = reader
            .list::<Extras>("RAEX", record.extras_at, record.extras_length.get().min(1))?
            .first();
        let radius_scale = extras.map_or(0, |extras| extras.radius_scale.get().into());
        let [bounds, fighting_bounds, fallen] = record.bounds.map(|index| reader.bounds(index));
        let locations = reader.list("RALC", record.locations_at, record.location_count.get())?;
        let definition = Definition {
            name: name(&record.name),
            groups: reader.groups()?,
            bounds: bounds?,
            fighting_bounds: fighting_bounds?,
            fallen: fallen?.map(|fallen| (fallen, Body::fitted(&fallen, radius_scale, settings))),
            radius_scale,
            vertex_spheres: reader.spheres()?,
            grip_vertex: extras.map_or(0, |extras| extras.grip_vertex.get() as usize),
            script: reader.routine(hooks_at)?,
            locations: locations.iter().copied().map(Xyz::q8).collect(),
            ..Definition::default()
        };
        let alias = match record.alias_length.get() {
            0 => None,
            length => Some(name(
                map.section("RANM")
                    .at(record.alias_at)
                    .array(length.min(MOST_TEXT as u32))?,
            )),
        };
        let variables = match record
            .variable_count
            .get()
            .saturating_mul(record.instances.get())
        {
            0 => &[],
            count => map.section("RAVA").at(record.variables_at).array(count)?,
        };
        let commands = definition
            .groups
            .iter()
            .map(|(_, group)| group.commands.len());
        let texts = definition.script.strings.iter().map(String::len);
        Ok(Self {
            weight: commands.chain(texts).sum::<usize>() + definition.script.length as usize,
            definition: Arc::new(definition),
            alias: alias.filter(|alias| !alias.is_empty()),
            attributes: Attributes(*map.section("RAAT").at(record.attributes_at).read()?),
            sources: reader.sources()?,
            variables,
        })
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

struct Reader<'m, 'a> {
    map: &'m Map<'a>,
    record: &'a DefinitionRecord,
    place: Bytes<'a>,
}

impl<'a> Reader<'_, 'a> {
    fn fault(&self, cause: String) -> FileError {
        self.place
            .fault(format_args!("{} {cause}", name(&self.record.name)))
    }

    fn count(&self, tag: &str, count: impl Into<i64>) -> Result<u32, FileError> {
        let count = count.into();
        let checked = u32::try_from(count)
            .ok()
            .filter(|&count| count <= MOST_ENTRIES);
        checked.ok_or_else(|| {
            self.fault(format!(
                "has {count} entries in {tag}, not 0 to {MOST_ENTRIES}"
            ))
        })
    }

    /// The offset of an empty list is stale, and is never followed.
    fn list<T: Record>(
        &self,
        tag: &'a str,
        at: U32,
        count: impl Into<i64>,
    ) -> Result<&'a [T], FileError> {
        self.map.section(tag).at(at).array(self.count(tag, count)?)
    }

    fn bounds(&self, index: I32) -> Result<Option<Bounds>, FileError> {
        let Ok(index) = usize::try_from(index.get()) else {
            return Ok(None);
        };
        match self.map.bounds.get(index) {
            Some(record) => Ok(Some(record.bounds())),
            None => Err(self.fault(format!(
                "names bounds {index} of {} in MPSZ",
                self.map.bounds.len()
            ))),
        }
    }

    /// A mod manager drops RAVC when it rewrites a map, and leaves the counts.
    fn spheres(&self) -> Result<Vec<VertexSphere>, FileError> {
        if self.map.section("RAVC").rest().is_empty() || self.record.spheres_at == U32::MAX_VALUE {
            return Ok(Vec::new());
        }
        let sphere = |record: &SphereRecord| VertexSphere {
            vertex: record.vertex.get().into(),
            offset: Point::from(record.offset.map(|part| Units(part.into()))),
            radius: Units(record.radius.get()),
        };
        let records = self.list(
            "RAVC",
            self.record.spheres_at,
            self.record.sphere_count.get(),
        )?;
        Ok(records.iter().map(sphere).collect())
    }

    fn sources(&self) -> Result<Vec<FrameSource>, FileError> {
        let mut bytes = self.map.section("RAAN").at(self.record.sources_at);
        let source = |_| {
            let header: &SourceHeader = bytes.read()?;
            Ok(FrameSource {
                model: model_stem(short_text(&mut bytes)?.as_bytes()),
                frame_count: header.frame_count,
                is_marked_static: header.letter.eq_ignore_ascii_case(&b's'),
            })
        };
        (0..self.count("RAAN", self.record.source_count.get().max(0))?)
            .map(source)
            .collect()
    }

    fn groups(&self) -> Result<Groups, FileError> {
        let mut groups = Groups::default();
        let mut bytes = self.map.section("RAGR").at(self.record.groups_at);
        if self.record.highest_group.get() < 0 || self.map.section("RAGR").rest().is_empty() {
            return Ok(groups);
        }
        for _ in 0..=MOST_ENTRIES {
            let (start, size) = (bytes, bytes.read::<U16>()?.get());
            if size == 0 {
                return Ok(groups);
            }
            let mut entry = bytes.part(size)?;
            let header: &GroupHeader = entry.read()?;
            if usize::from(header.number.get()) >= Group::COUNT {
                return Err(start.fault(format_args!("there is no group {}", header.number)));
            }
            let commands = entry.array(header.command_count.get())?.iter().copied();
            let sequence = Sequence {
                speed: header.speed[0],
                kind: GroupType::from_number(header.kind[0]),
                commands: commands.map(Command::decode).collect(),
            };
            entry.end()?;
            groups.insert(Group(header.number.get() as i16), Arc::new(sequence));
        }
        Err(self.fault(format!("has over {MOST_ENTRIES} entries in RAGR")))
    }

    fn routine(&self, hooks_at: u32) -> Result<Routine, FileError> {
        let record = self.record;
        self.map
            .section("RASC")
            .at(record.script_at)
            .array::<u8>(record.script_length)?;
        let hook = Some(record.hook_at.get()).filter(|&at| at != 0);
        if let Some(at) = hook {
            self.map.section("RAHK").at(at).read::<U16>()?;
        }
        let strings = self.list("RASB", record.strings_at, record.string_count.get())?;
        let string = |&at: &U32| short_text(&mut self.map.section("RAST").at(at));
        let locals = match record.instances.get() {
            // With no instance the file holds no values, yet the two players are created anyway.
            0 => vec![0; self.count("RAVA", record.variable_count.get())? as usize],
            _ => {
                let values = self.list("RAVA", record.variables_at, record.variable_count.get())?;
                values.iter().copied().map(I32::get).collect()
            }
        };
        Ok(Routine {
            base: record.script_at.get(),
            length: record.script_length.get(),
            main: record.script_start.get(),
            hook: hook.map(|at| hooks_at + at),
            strings: strings.iter().map(string).collect::<Result<_, _>>()?,
            locals,
            ..Routine::default()
        })
    }
}

fn short_text(bytes: &mut Bytes) -> Result<String, FileError> {
    let (start, text) = (*bytes, bytes.text()?);
    match bytes.offset() - start.offset() {
        ..=MOST_TEXT => Ok(text),
        _ => Err(start.fault(format_args!("a text is over {MOST_TEXT} bytes long"))),
    }
}
