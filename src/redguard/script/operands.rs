//! Reads values, variables and calls out of bytecode.

use super::natives::Call;
use super::opcode::{self, object, update};
use super::properties::{self, Property};
use super::{Fault, Routine};
use crate::engine::ActorId;
use crate::redguard::update::Turn;

/// A place in a program.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub code: &'a [u8],
    pub at: u32,
    /// The script whose strings name objects here.
    pub strings: &'a Routine,
}

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let bytes = self
            .code
            .get(self.at as usize..)
            .and_then(<[u8]>::first_chunk);
        let bytes = *bytes.ok_or("the code runs past its end")?;
        self.at += N as u32;
        Ok(bytes)
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<u16, Fault> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u32, Fault> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at = self.at.saturating_add(bytes as u32);
    }

    /// Passes a call without making it, and returns its function, its parameter count and a
    /// reader at its parameters.
    pub fn pass_call(&mut self) -> Result<(u16, usize, Self), Fault> {
        let function = self.short()?;
        let count = if function == 0 {
            0
        } else {
            self.byte()?.into()
        };
        if count > opcode::MOST_PARAMETERS {
            return Err(format!("a call has {count} parameters").into());
        }
        let parameters = *self;
        self.skip(count * opcode::PARAMETER_BYTES);
        Ok((function, count, parameters))
    }
}

/// Something that can be assigned to.
#[derive(Clone, Copy)]
pub enum Variable<'a> {
    Flag(usize),
    Local(usize),
    Property(ActorId, &'a Property),
}

impl<'a> Turn<'a> {
    pub(super) fn reader_at(&self, at: u32) -> Reader<'a> {
        Reader {
            code: &self.level.program.code,
            at,
            strings: &self.template.definition.script,
        }
    }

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
                let found = residents.find(|(_, actor)| {
                    self.level
                        .template(*actor.source)
                        .name
                        .eq_ignore_ascii_case(name)
                });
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

    pub(super) fn load(&self, variable: Variable) -> Result<i32, Fault> {
        let value = match variable {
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

    /// A value inside a formula.
    fn read_value(&mut self, reader: &mut Reader<'a>) -> Result<i32, Fault> {
        let code = reader.byte()?;
        match self.read_variable(code, reader)? {
            Some(variable) => self.load(variable),
            None => self.read_constant_or_call(code, reader),
        }
    }

    pub(super) fn read_constant_or_call(
        &mut self,
        code: u8,
        reader: &mut Reader<'a>,
    ) -> Result<i32, Fault> {
        let receiver = match code {
            opcode::NUMBER | opcode::SHORT_NUMBER | opcode::STRING => {
                return Ok(reader.word()? as i32);
            }
            opcode::TASK | opcode::MULTITASK | opcode::FUNCTION => self.id,
            opcode::OBJECT_CALL | opcode::OBJECT_FUNCTION => self.read_object(reader)?,
            _ => return Err(format!("opcode {code:#04x} is unknown").into()),
        };
        self.call_on(receiver, reader)
    }

    /// Makes the call under the reader once, with another actor acting.
    pub(super) fn call_on(
        &mut self,
        receiver: ActorId,
        reader: &mut Reader<'a>,
    ) -> Result<i32, Fault> {
        let mut call = Call::first(self.id);
        self.with_actor(receiver, |turn| turn.call(reader, &mut call))
            .unwrap_or(Ok(0))
    }

    /// Evaluates the parameters of the call under the reader, and makes it.
    pub(super) fn call(&mut self, reader: &mut Reader<'a>, call: &mut Call) -> Result<i32, Fault> {
        let (id, count, mut parameters) = reader.pass_call()?;
        if id == 0 {
            return Ok(0);
        }
        let function = self
            .level
            .program
            .symbols
            .function(id)
            .ok_or_else(|| format!("there is no function {id}"))?;
        let native = function
            .native
            .ok_or_else(|| format!("{} is not modelled", function.name))?;
        if let Some(source) = self
            .state
            .scratch
            .script_source
            .and_then(|id| self.other(id))
        {
            parameters.strings = &self.level.template(*source.source).definition.script;
        }
        for index in (0..count).rev() {
            let mut parameter = parameters;
            parameter.skip(index * opcode::PARAMETER_BYTES);
            call.arguments[index] = self.read_parameter(&mut parameter)?;
        }
        (native.run)(self, call).map_err(|Fault(cause)| format!("{} {cause}", function.name).into())
    }

    fn read_parameter(&self, reader: &mut Reader) -> Result<i32, Fault> {
        let code = reader.byte()?;
        match (code, self.read_variable(code, reader)?) {
            (_, Some(variable)) => self.load(variable),
            (opcode::NUMBER, _) => Ok(reader.word()? as i32),
            (opcode::SHORT_NUMBER, _) => Ok(reader.short()?.into()),
            (opcode::STRING, _) => Ok(reader.byte()?.into()),
            _ => Err(format!("opcode {code:#04x} cannot be a parameter").into()),
        }
    }

    /// Left to right, with no precedence.
    pub(super) fn read_formula(&mut self, reader: &mut Reader<'a>) -> Result<i32, Fault> {
        let mut total = self.read_value(reader)?;
        loop {
            let operator = match reader.byte()? {
                0 => return Ok(total),
                number => opcode::OPERATORS
                    .get(usize::from(number) - 1)
                    .ok_or_else(|| format!("operator {number} is unknown"))?,
            };
            let value = self.read_value(reader)?;
            total = match *operator {
                "+" => total.wrapping_add(value),
                "-" => total.wrapping_sub(value),
                "*" => total.wrapping_mul(value),
                "/" => (total as u32)
                    .checked_div(value as u32)
                    .ok_or("a formula divides by zero")? as i32,
                "<<" => total.wrapping_shl(value as u32),
                ">>" => total.wrapping_shr(value as u32),
                "&" => total & value,
                "|" => total | value,
                _ => total ^ value,
            };
        }
    }

    /// Left to right, with no precedence and no short cut.
    pub(super) fn read_condition(&mut self, reader: &mut Reader<'a>) -> Result<bool, Fault> {
        let mut holds = self.read_comparison(reader)?;
        loop {
            match reader.byte()? {
                0 => return Ok(holds),
                1 => holds &= self.read_comparison(reader)?,
                2 => holds |= self.read_comparison(reader)?,
                join => return Err(format!("join {join} is unknown").into()),
            }
        }
    }

    fn read_comparison(&mut self, reader: &mut Reader<'a>) -> Result<bool, Fault> {
        let (left, comparison, right) = (
            self.read_side(reader)?,
            reader.byte()?,
            self.read_side(reader)?,
        );
        let outcomes = [
            left == right,
            left != right,
            left < right,
            left > right,
            left <= right,
            left >= right,
        ];
        Ok(*outcomes
            .get(usize::from(comparison))
            .ok_or_else(|| format!("comparison {comparison} is unknown"))?)
    }

    fn read_side(&mut self, reader: &mut Reader<'a>) -> Result<i32, Fault> {
        let code = reader.byte()?;
        let Some(variable) = self.read_variable(code, reader)? else {
            return self.read_constant_or_call(code, reader);
        };
        match reader.byte()? {
            update::NONE => self.load(variable),
            update::INCREMENT => self.add_to(variable, 1),
            update::DECREMENT => self.add_to(variable, -1),
            other => Err(format!("update {other} is unknown").into()),
        }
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
