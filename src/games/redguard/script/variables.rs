//! Objects, flags, locals and properties: what bytecode can read and assign to.

use super::Fault;
use super::opcode::{self, object};
use super::properties::{self, Property};
use super::reader::Reader;
use crate::engine::ActorId;
use crate::games::redguard::actor::Actor;
use crate::games::redguard::update::Turn;

/// Something that can be assigned to.
#[derive(Clone, Copy)]
pub enum Variable<'a> {
    Flag(usize),
    Local(usize),
    Property(ActorId, &'a Property),
}

impl<'a> Turn<'a> {
    pub(super) fn read_object(&self, reader: &mut Reader) -> Result<ActorId, Fault> {
        let (kind, index) = (reader.byte()?, usize::from(reader.byte()?));
        let found = match kind {
            object::ME => Some(self.id),
            object::PLAYER => Some(self.player()),
            object::CAMERA => return Err("the camera is not modelled".into()),
            object::IN_LOCAL => properties::dereference(self.load(Variable::Local(index))?),
            object::NAMED => {
                let name = reader
                    .strings
                    .strings
                    .get(index)
                    .ok_or("an object's name is missing")?;
                let mut residents = self.residents();
                let found = residents
                    .find(|(_, actor)| self.level.name_of(actor).eq_ignore_ascii_case(name));
                Some(
                    found
                        .ok_or_else(|| format!("no actor is named `{name}`"))?
                        .0,
                )
            }
            _ => return Err(format!("object kind {kind:#04x} is unknown").into()),
        };
        Ok(found
            .filter(|&id| self.other(id).is_some())
            .ok_or("a variable holds no actor")?)
    }

    /// Reads the variable that follows this opcode, if it is one of the three that name one.
    pub(super) fn read_variable(
        &self,
        code: u8,
        reader: &mut Reader,
    ) -> Result<Option<Variable<'a>>, Fault> {
        Ok(Some(match code {
            opcode::FLAG => Variable::Flag(reader.short()?.into()),
            opcode::LOCAL => Variable::Local(reader.byte()?.into()),
            opcode::PROPERTY => self.read_property(reader)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn read_property(&self, reader: &mut Reader) -> Result<Variable<'a>, Fault> {
        let (id, number) = (self.read_object(reader)?, reader.short()?);
        let property = self
            .level
            .program
            .symbols
            .properties
            .get(usize::from(number));
        Ok(Variable::Property(
            id,
            property.ok_or_else(|| format!("there is no property {number}"))?,
        ))
    }

    /// A property of the playback record that the actor lacks reads as 0 and keeps nothing.
    fn is_absent(&self, variable: Variable) -> bool {
        let is_animated = |actor: &Actor| self.level.is_animated(actor);
        matches!(variable, Variable::Property(id, property)
            if property.is_of_playback() && !self.other(id).is_some_and(is_animated))
    }

    pub(super) fn load(&self, variable: Variable) -> Result<i32, Fault> {
        let value = match variable {
            _ if self.is_absent(variable) => Some(0),
            Variable::Flag(index) => self.state.flags.get(index).map(|flag| flag.value),
            Variable::Local(index) => self.actor.script.locals.get(index).copied(),
            Variable::Property(id, property) => {
                self.other(id).and_then(|actor| property.read(id, actor))
            }
        };
        value.ok_or_else(|| unusable(variable))
    }

    pub(super) fn store(&mut self, variable: Variable, value: i32) -> Result<i32, Fault> {
        let stored = match variable {
            _ if self.is_absent(variable) => Some(()),
            Variable::Flag(index) => self.flag_mut(index).map(|flag| flag.value = value),
            Variable::Local(index) => self
                .actor
                .script
                .locals
                .get_mut(index)
                .map(|local| *local = value),
            Variable::Property(id, property) => self
                .with_actor(id, |turn| {
                    property.write(&mut turn.actor, value).then_some(())
                })
                .flatten(),
        };
        stored.map(|()| value).ok_or_else(|| unusable(variable))
    }

    pub(super) fn flag_mut(&mut self, index: usize) -> Option<&mut super::Flag> {
        std::sync::Arc::make_mut(&mut self.state.flags).get_mut(index)
    }

    pub(super) fn add_to(&mut self, variable: Variable, change: i32) -> Result<i32, Fault> {
        self.store(variable, self.load(variable)?.wrapping_add(change))
    }
}

fn unusable(variable: Variable) -> Fault {
    match variable {
        Variable::Flag(index) => format!("there is no flag {index}").into(),
        Variable::Local(index) => format!("there is no variable {index}").into(),
        Variable::Property(_, property) => {
            format!("this use of the property {} is not modelled", property.name).into()
        }
    }
}
