//! Reads values, formulas, conditions and calls out of bytecode.

use super::Fault;
use super::natives::Call;
use super::opcode::{self, update};
use super::reader::Reader;
use crate::engine::ActorId;
use crate::games::redguard::update::Turn;

impl<'a> Turn<'a> {
    pub(super) fn reader_at(&self, at: u32) -> Reader<'a> {
        Reader {
            code: &self.level.program.code,
            at,
            strings: &self.template.definition.script,
        }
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
        let mut call = Call::once(self.id);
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
