//! Runs statements until one of them ends the invocation.

use std::ops::ControlFlow::{self, Break, Continue};

use super::reader::Reader;
use super::{Fault, Task, opcode};
use crate::games::redguard::update::Turn;

/// The original would hang on a loop that never yields.
const STATEMENT_BUDGET: usize = 10_000;
/// What follows the opcode of a jump.
const TARGET_BYTES: usize = 4;

impl<'a> Turn<'a> {
    /// Runs the actor's code from an offset, and returns the offset to go on from next time.
    pub(super) fn run_code(&mut self, from: u32) -> Result<u32, Fault> {
        let routine = &self.template.definition.script;
        let mut reader = self.reader_at(routine.base.wrapping_add(from));
        for _ in 0..STATEMENT_BUDGET {
            let address = reader.at;
            let flow = self
                .run_statement(&mut reader, routine.base)
                .map_err(|fault| fault.at(address, routine))?;
            if flow.is_break() {
                return Ok(reader.at.wrapping_sub(routine.base));
            }
        }
        let cause = format!("it ran {STATEMENT_BUDGET} statements without yielding");
        Err(Fault(cause).at(reader.at, routine))
    }

    fn run_statement(
        &mut self,
        reader: &mut Reader<'a>,
        base: u32,
    ) -> Result<ControlFlow<()>, Fault> {
        let target = |reader: &mut Reader| reader.word().map(|offset| base.wrapping_add(offset));
        let code = reader.byte()?;
        let script = &mut self.actor.script;
        match code {
            opcode::TASK | opcode::MULTITASK => {
                let blocking = code == opcode::TASK;
                if self.start_task(self.id, reader, blocking)? && blocking {
                    return Ok(Break(()));
                }
            }
            opcode::OBJECT_CALL | opcode::OBJECT_FUNCTION => self.run_object_call(reader)?,
            opcode::IF => {
                let (holds, otherwise) = (self.read_condition(reader)?, target(reader)?);
                reader.at = if holds { reader.at } else { otherwise };
            }
            opcode::GOTO => reader.at = target(reader)?,
            opcode::GOSUB => {
                let routine = target(reader)?;
                script.return_to = std::mem::replace(&mut reader.at, routine).wrapping_sub(base);
            }
            opcode::RETURN if script.return_to != 0 => {
                reader.at = base.wrapping_add(script.return_to);
                script.return_state = script.saved_return_state;
            }
            opcode::END | opcode::RETURN | opcode::END_ENTRY | opcode::YIELD => {
                match code {
                    opcode::END => (reader.at, script.posted) = (target(reader)?, 0),
                    opcode::RETURN => (reader.at, script.main) = (base, 0),
                    opcode::END_ENTRY => reader.at = base,
                    _ => {}
                }
                return Ok(Break(()));
            }
            opcode::ANCHOR => script.anchor = reader.byte()?,
            opcode::TASK_STOP | opcode::TASK_PAUSE | opcode::TASK_RESUME => {
                let address = target(reader)?.wrapping_add(1);
                for task in script
                    .tasks
                    .iter_mut()
                    .filter(|task| task.active && task.address == address)
                {
                    match code {
                        opcode::TASK_STOP => *task = Task::default(),
                        _ => task.paused = code == opcode::TASK_PAUSE,
                    }
                }
            }
            opcode::IF_RETURN_STATE => {
                let matches = reader.byte()? == script.return_state;
                match { *reader }.byte() {
                    _ if !matches => reader.skip(1 + TARGET_BYTES),
                    Ok(opcode::RETURN) => reader.skip(TARGET_BYTES),
                    Ok(opcode::GOSUB) => script.saved_return_state = script.return_state,
                    _ => {}
                }
            }
            _ => self.run_assignment_or_value(code, reader)?,
        }
        Ok(Continue(()))
    }

    /// The caller goes on even after a blocking task, and even if the object is itself.
    fn run_object_call(&mut self, reader: &mut Reader<'a>) -> Result<(), Fault> {
        let receiver = self.read_object(reader)?;
        match reader.byte()? {
            kind @ (opcode::TASK | opcode::MULTITASK) => self
                .start_task(receiver, reader, kind == opcode::TASK)
                .map(drop),
            opcode::FUNCTION => self.call_on(receiver, reader).map(drop),
            kind => Err(format!("call kind {kind} is unknown").into()),
        }
    }

    fn run_assignment_or_value(&mut self, code: u8, reader: &mut Reader<'a>) -> Result<(), Fault> {
        if let opcode::INCREMENT | opcode::DECREMENT = code {
            let property = self.read_property(reader)?;
            return self
                .add_to(property, if code == opcode::INCREMENT { 1 } else { -1 })
                .map(drop);
        }
        let Some(variable) = self.read_variable(code, reader)? else {
            return self.read_constant_or_call(code, reader).map(drop);
        };
        let value = self.read_formula(reader)?;
        self.store(variable, value).map(drop)
    }
}
