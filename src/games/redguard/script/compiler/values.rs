//! Compiles values, calls, formulas and conditions.

use super::{Compiler, Parsed};
use crate::engine::{counted, did_you_mean, place_of};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::animation::Group;
use crate::games::redguard::script::opcode;
use crate::games::redguard::script::opcode::{object, update};
use crate::games::redguard::script::program::Function;
use crate::games::redguard::text::{TextError, Token, Words};

/// Where a value stands, which decides the bytes after a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Formula,
    Comparison,
    Parameter,
}

impl<'t> Compiler<'t> {
    pub(super) fn call_or_assignment(&mut self, words: &mut Words<'t>) -> Parsed {
        let kinds = [
            ("task", opcode::TASK),
            ("multitask", opcode::MULTITASK),
            ("call", opcode::FUNCTION),
        ];
        let kind = words.choose(&kinds);
        let object = self.object(words)?;
        if kind.is_some() || words.peek(1).is("(") {
            let takes_time = self
                .function(words.peek(0))?
                .1
                .native
                .is_some_and(|native| native.takes_time);
            if let Some(object) = object {
                self.code.push(opcode::OBJECT_CALL);
                self.code.extend(object);
            }
            self.code.push(kind.unwrap_or(if takes_time {
                opcode::TASK
            } else {
                opcode::FUNCTION
            }));
            return self.call(words);
        }
        let start = self.code.len();
        self.variable(object, words)?;
        let changes = [("++", opcode::INCREMENT), ("--", opcode::DECREMENT)];
        if let Some(code) = object.and_then(|_| words.choose(&changes)) {
            self.code[start] = code;
            return Ok(());
        }
        words.expect("=")?;
        self.joined(words, &opcode::OPERATORS, |compiler, words| {
            compiler.value(words, Context::Formula)
        })
    }

    pub(super) fn condition(&mut self, words: &mut Words<'t>) -> Parsed {
        self.joined(words, &opcode::JOINS, |compiler, words| {
            compiler.value(words, Context::Comparison)?;
            match opcode::COMPARISONS.iter().position(|sign| words.take(sign)) {
                Some(comparison) => {
                    compiler.code.push(comparison as u8);
                    compiler.value(words, Context::Comparison)
                }
                // A bare value is compared with zero.
                None => {
                    compiler.code.push(opcode::NOT_EQUAL);
                    compiler.emit(opcode::NUMBER, 0);
                    Ok(())
                }
            }
        })
    }

    /// Parts with the number of a sign between them, and a zero at the end.
    fn joined(
        &mut self,
        words: &mut Words<'t>,
        signs: &[&str],
        part: impl Fn(&mut Self, &mut Words<'t>) -> Parsed,
    ) -> Parsed {
        loop {
            part(self, words)?;
            let sign = signs.iter().position(|sign| words.take(sign));
            self.code.push(sign.map_or(0, |index| index as u8 + 1));
            if sign.is_none() {
                return Ok(());
            }
        }
    }

    pub(super) fn call(&mut self, words: &mut Words<'t>) -> Parsed {
        let name = words.word("a function")?;
        let (id, function) = self.function(name)?;
        self.code.extend(id.to_le_bytes());
        self.code.push(function.parameters as u8);
        words.expect("(")?;
        let mut given = 0;
        while !words.take(")") {
            if given > 0 && !words.take(",") {
                return Err(words.error(
                    "expected `,` or `)`; a parameter is one number, variable or property",
                ));
            }
            let end = self.code.len() + opcode::PARAMETER_BYTES;
            self.value(words, Context::Parameter)?;
            self.code.resize(end, 0);
            given += 1;
        }
        if given != function.parameters {
            let wanted = counted(function.parameters, "parameter");
            return Err(name.error(format!("{} takes {wanted}, not {given}", function.name)));
        }
        Ok(())
    }

    fn function(&self, name: Token) -> Parsed<(u16, &'t Function)> {
        let functions = &*self.symbols.functions;
        let place = place_of("function", name.text, functions.iter().map(|it| &it.name));
        let place = place.map_err(|cause| name.error(cause))?;
        Ok((place as u16 + 1, &functions[place]))
    }

    fn value(&mut self, words: &mut Words<'t>, context: Context) -> Parsed {
        if let Some(number) = self.constant(words)? {
            self.emit(opcode::NUMBER, number as u32);
            return Ok(());
        }
        let changes = [("++", update::INCREMENT), ("--", update::DECREMENT)];
        let change = match context {
            Context::Comparison => words.choose(&changes),
            _ => None,
        };
        let object = self.object(words)?;
        if words.peek(1).is("(") && change.is_none() {
            if context == Context::Parameter {
                return Err(
                    words.error("a parameter cannot be a call; put its result in a variable first")
                );
            }
            self.code.push(if object.is_some() {
                opcode::OBJECT_FUNCTION
            } else {
                opcode::FUNCTION
            });
            self.code.extend(object.into_iter().flatten());
            return self.call(words);
        }
        self.variable(object, words)?;
        if context == Context::Comparison {
            self.code.push(change.unwrap_or(update::NONE));
        }
        Ok(())
    }

    /// A number, an attribute's index, a group's number, or a flag's number after `&`.
    fn constant(&mut self, words: &mut Words<'t>) -> Parsed<Option<i32>> {
        if words.is_at_number() {
            return Ok(Some(
                words.number(i64::from(i32::MIN)..=i64::from(u32::MAX))? as i32,
            ));
        }
        if words.take("&") {
            let name = words.word("a flag")?;
            return Ok(Some(
                self.flag(name)
                    .ok_or_else(|| self.unknown_name(name))?
                    .into(),
            ));
        }
        let name = words.peek(0).text.to_ascii_lowercase();
        let attr = Attr::parse(&name)
            .filter(|_| name.starts_with("attr_"))
            .map(|attr| attr.0.into());
        let number = attr.or_else(|| Some(Group::parse(name.strip_prefix("anim_")?)?.0.into()));
        Ok(number.filter(|_| words.take(&name)))
    }

    /// Passes `OBJECT.` if it is next.
    fn object(&mut self, words: &mut Words<'t>) -> Parsed<Option<[u8; 2]>> {
        if !words.peek(1).is(".") {
            return Ok(None);
        }
        let name = words.word("an object")?;
        words.expect(".")?;
        let kinds = [
            ("me", object::ME),
            ("player", object::PLAYER),
            ("camera", object::CAMERA),
        ];
        if let Some((_, kind)) = kinds.into_iter().find(|(word, _)| name.is(word)) {
            return Ok(Some([kind, 0]));
        }
        let Some(string) = name.string() else {
            let cause = "an object is Me, Player, an actor's name in quotes, or a variable";
            return Ok(Some([
                object::IN_LOCAL,
                self.local(name).ok_or_else(|| name.error(cause))?,
            ]));
        };
        let strings = &mut self.routine.strings;
        let index = strings
            .iter()
            .position(|known| known == string)
            .unwrap_or(strings.len());
        if index == strings.len() {
            strings.push(string.to_owned());
        }
        let index =
            u8::try_from(index).map_err(|_| name.error("a script names at most 256 actors"))?;
        Ok(Some([object::NAMED, index]))
    }

    fn variable(&mut self, object: Option<[u8; 2]>, words: &mut Words<'t>) -> Parsed {
        let first = words.word("a value")?;
        if let Some(object) = object {
            let mut name = first.text.to_ascii_lowercase();
            while words.take(".") {
                name = format!(
                    "{name}.{}",
                    words.word("a property")?.text.to_ascii_lowercase()
                );
            }
            let names = self.symbols.properties.iter().map(|it| &it.name);
            let number = place_of("property", &name, names).map_err(|cause| first.error(cause))?;
            self.code.push(opcode::PROPERTY);
            self.code
                .extend(object.into_iter().chain((number as u16).to_le_bytes()));
        } else if let Some(index) = self.local(first) {
            self.code.extend([opcode::LOCAL, index]);
        } else {
            let number = self.flag(first).ok_or_else(|| self.unknown_name(first))?;
            self.code.push(opcode::FLAG);
            self.code.extend(number.to_le_bytes());
        }
        Ok(())
    }

    pub(super) fn local(&self, name: Token) -> Option<u8> {
        self.routine
            .local_names
            .iter()
            .position(|known| name.is(known))
            .map(|index| index as u8)
    }

    fn flag(&self, name: Token) -> Option<u16> {
        self.symbols
            .flags
            .iter()
            .position(|flag| name.is(&flag.name))?
            .try_into()
            .ok()
    }

    fn unknown_name(&self, name: Token) -> TextError {
        let flags = self.symbols.flags.iter().map(|flag| &flag.name);
        let groups = Group::words().map(|group| format!("anim_{group}"));
        let known = self
            .routine
            .local_names
            .iter()
            .chain(flags)
            .cloned()
            .chain(Attr::names().map(String::from))
            .chain(groups);
        name.error(format!(
            "`{}` is no variable, flag or constant{}",
            name.text,
            did_you_mean(name.text, known)
        ))
    }
}
