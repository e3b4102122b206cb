//! A world's bytecode, and the names that it was compiled against.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::Flag;
use super::function_names::FUNCTIONS;
use super::natives::{self, Native};
use super::properties::Property;

/// The scripts of all of a world's actors, one after another.
#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<u8>,
    pub symbols: Arc<Symbols>,
}

/// The script of one kind of actor.
#[derive(Clone, Debug, Default)]
pub struct Routine {
    /// Where it starts in the program. Its jump targets count from here.
    pub base: u32,
    pub length: u32,
    /// Where its main code starts. Anything before that is entry code.
    pub main: u32,
    /// Where in the program the call is that is made in every update.
    pub hook: Option<u32>,
    pub strings: Vec<String>,
    /// The first values of its variables.
    pub locals: Vec<i32>,
    /// The text that it was compiled from, if any.
    pub source: String,
    /// The offset and the line in that text of each statement.
    pub lines: Vec<(u32, usize)>,
    /// The names of its variables in that text.
    pub local_names: Vec<String>,
}

impl Routine {
    pub fn is_empty(&self) -> bool {
        self.length == 0 && self.hook.is_none()
    }

    /// The line of the statement that holds this offset.
    pub fn line_at(&self, offset: u32) -> Option<usize> {
        let before = self.lines.iter().rev().find(|(start, _)| *start <= offset);
        before
            .filter(|_| offset < self.length)
            .map(|(_, line)| *line)
    }
}

/// What the numbers in bytecode stand for.
#[derive(Clone, Debug)]
pub struct Symbols {
    /// By id, less one.
    pub(super) functions: Arc<[Function]>,
    pub(super) properties: Arc<[Property]>,
    pub flags: Vec<FlagSpec>,
}

#[derive(Debug)]
pub(super) struct Function {
    pub name: String,
    pub parameters: usize,
    /// None if it is not modelled.
    pub native: Option<&'static Native>,
}

impl Function {
    fn new(name: &str, parameters: usize) -> Self {
        Self {
            name: name.to_owned(),
            parameters,
            native: natives::find(name),
        }
    }
}

/// The shipped functions, our own order of properties, and no flags. Every level starts from these.
static SHIPPED: LazyLock<Symbols> = LazyLock::new(|| {
    let functions = FUNCTIONS.split_whitespace().map(|entry| {
        let (name, count) = entry.split_once('/').unwrap_or((entry, "0"));
        Function::new(name, count.parse().unwrap_or_default())
    });
    Symbols {
        functions: functions.collect(),
        properties: Property::names().map(|name| Property::new(&name)).collect(),
        flags: Vec::new(),
    }
});

impl Default for Symbols {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl Symbols {
    /// The shipped functions with a scene's own flags.
    pub fn with_flags(flags: Vec<FlagSpec>) -> Self {
        Self {
            flags,
            ..Self::default()
        }
    }

    /// Functions with their parameter counts, properties and flags, each in the order of its ids.
    pub fn declared(
        functions: Vec<(&str, usize)>,
        properties: Vec<&str>,
        flags: Vec<FlagSpec>,
    ) -> Self {
        let function = |(name, parameters)| Function::new(name, parameters);
        Self {
            functions: functions.into_iter().map(function).collect(),
            properties: properties.into_iter().map(Property::new).collect(),
            flags,
        }
    }

    /// With the functions of the shipped game in place of its own.
    pub fn with_shipped_functions(self) -> Self {
        Self {
            functions: Arc::clone(&SHIPPED.functions),
            ..self
        }
    }

    /// The record of a call of a function with no arguments.
    pub fn bare_call(&self, name: &str) -> Option<[u8; 3]> {
        let mut functions = self.functions.iter();
        let index = functions.position(|function| function.name.eq_ignore_ascii_case(name))?;
        let [low, high] = (index as u16 + 1).to_le_bytes();
        Some([low, high, 0])
    }

    pub fn initial_flags(&self) -> Vec<Flag> {
        let flag = |spec: &FlagSpec| Flag {
            value: spec.value,
            latched: false,
        };
        self.flags.iter().map(flag).collect()
    }

    pub(super) fn function(&self, id: u16) -> Option<&Function> {
        self.functions.get(usize::from(id).checked_sub(1)?)
    }
}

impl Program {
    /// The name of the function whose call is at this address.
    pub fn function_at(&self, address: u32) -> Option<&str> {
        let id = self.code.get(address as usize..)?.first_chunk()?;
        Some(&self.symbols.function(u16::from_le_bytes(*id))?.name)
    }
}

/// A global flag as it is declared.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlagSpec {
    pub name: String,
    #[serde(default)]
    pub kind: FlagKind,
    #[serde(default)]
    pub value: i32,
}

/// What SetGlobalFlag does to a flag's value.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
pub enum FlagKind {
    /// Toggles it, once until the flag is reset.
    Bool,
    /// Toggles it every time.
    FlipFlop,
    /// Counts it down to zero.
    Counter,
    /// Nothing.
    #[default]
    Number,
}

crate::engine::digested! {
    Symbols { functions, properties, flags }
    Function { name, parameters; native }
}

crate::engine::digested_as! {
    FlagSpec: |it| (it.kind as u8, it.value);
    Property: |it| &it.name;
}
