//! Reads a script that comes with the game without running it, to tell what it could do.

use std::collections::BTreeSet;

use super::reader::Reader;
use super::{Fault, Program, Routine, Symbols, opcode};

/// The natives that cannot take the player out of the user's hands.
const HARMLESS: [&str; 9] = [
    "GetAttribute",
    "SetAttribute",
    "GetMyAttr",
    "SetMyAttr",
    "SetGlobalFlag",
    "TestGlobalFlag",
    "ResetGlobalFlag",
    "Rnd",
    "QuickRnd",
];

/// What a script could do, found by reading it from end to end without running it.
#[derive(Default)]
pub struct Survey<'p> {
    /// The functions that it calls and that are not modelled.
    pub lacking: BTreeSet<&'p str>,
    /// Whether it could keep its actor from running a controller.
    pub can_take_control: bool,
    /// The address of the first statement that cannot be read, and why.
    pub unreadable: Option<(u32, String)>,
}

impl Program {
    pub fn survey<'p>(&'p self, routine: &'p Routine) -> Survey<'p> {
        let reader = |at| Reader {
            code: &self.code,
            at,
            strings: routine,
        };
        let mut surveyor = Surveyor {
            reader: reader(routine.base),
            symbols: &self.symbols,
            found: Survey::default(),
        };
        let end = routine.base.saturating_add(routine.length);
        while surveyor.reader.at < end {
            let at = surveyor.reader.at;
            if let Err(Fault(cause)) = surveyor.statement() {
                surveyor.found.unreadable = Some((at, cause));
                // What cannot be read could do anything.
                surveyor.found.can_take_control = true;
                break;
            }
        }
        if let Some(hook) = routine.hook {
            surveyor.reader = reader(hook);
            surveyor.found.can_take_control |= surveyor.call(opcode::FUNCTION).is_err();
        }
        surveyor.found
    }
}

struct Surveyor<'p> {
    reader: Reader<'p>,
    symbols: &'p Symbols,
    found: Survey<'p>,
}

impl Surveyor<'_> {
    fn statement(&mut self) -> Result<(), Fault> {
        match self.reader.byte()? {
            opcode::IF => {
                self.chain(|surveyor| {
                    surveyor.side()?;
                    surveyor.reader.skip(1);
                    surveyor.side()
                })?;
                self.reader.skip(4);
            }
            opcode::OBJECT_CALL | opcode::OBJECT_FUNCTION => {
                self.reader.skip(2);
                let kind = self.reader.byte()?;
                self.call(kind)?;
            }
            opcode::GOTO | opcode::END | opcode::GOSUB => self.reader.skip(4),
            opcode::TASK_STOP | opcode::TASK_PAUSE | opcode::TASK_RESUME => self.reader.skip(4),
            opcode::ANCHOR | opcode::IF_RETURN_STATE => self.reader.skip(1),
            opcode::RETURN | opcode::END_ENTRY | opcode::YIELD => {}
            opcode::INCREMENT | opcode::DECREMENT => {
                self.found.can_take_control = true;
                self.reader.skip(4);
            }
            code => {
                self.found.can_take_control |= code == opcode::PROPERTY;
                if self.value(code)? {
                    self.chain(|surveyor| {
                        let code = surveyor.reader.byte()?;
                        surveyor.value(code).map(drop)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Items with a byte after each, which is 0 after the last.
    fn chain(&mut self, item: impl Fn(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        loop {
            item(self)?;
            if self.reader.byte()? == 0 {
                return Ok(());
            }
        }
    }

    fn side(&mut self) -> Result<(), Fault> {
        let code = self.reader.byte()?;
        if self.value(code)? && self.reader.byte()? != opcode::update::NONE {
            self.found.can_take_control |= code == opcode::PROPERTY;
        }
        Ok(())
    }

    /// Passes a value, and says whether it is a variable.
    fn value(&mut self, code: u8) -> Result<bool, Fault> {
        match code {
            opcode::LOCAL => self.reader.skip(1),
            opcode::FLAG => self.reader.skip(2),
            opcode::PROPERTY | opcode::NUMBER | opcode::SHORT_NUMBER | opcode::STRING => {
                self.reader.skip(4)
            }
            opcode::TASK | opcode::MULTITASK | opcode::FUNCTION => self.call(code)?,
            opcode::OBJECT_CALL | opcode::OBJECT_FUNCTION => {
                self.reader.skip(2);
                self.call(opcode::FUNCTION)?;
            }
            _ => return Err("unknown opcode".into()),
        }
        Ok(matches!(
            code,
            opcode::LOCAL | opcode::FLAG | opcode::PROPERTY
        ))
    }

    fn call(&mut self, kind: u8) -> Result<(), Fault> {
        let (id, ..) = self.reader.pass_call()?;
        match self.symbols.function(id) {
            // The script is parked there, which leaves the controller running.
            Some(function) if function.native.is_none() => {
                _ = self.found.lacking.insert(&function.name)
            }
            Some(function) => {
                let is_harmless = HARMLESS
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(&function.name));
                self.found.can_take_control |= kind != opcode::FUNCTION || !is_harmless;
            }
            None => self.found.can_take_control |= kind != opcode::FUNCTION,
        }
        Ok(())
    }
}
