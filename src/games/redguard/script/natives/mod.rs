//! The native functions that are modelled. Each runs with its receiver as the acting actor.

mod actions;
mod movers;
mod queries;
mod rotators;
mod tasks;

use super::Fault;
use super::opcode::MOST_PARAMETERS;
use crate::engine::ActorId;
use crate::games::redguard::actor::Attr;
use crate::games::redguard::math::{Position, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// Nonzero keeps a task going.
type Outcome = Result<i32, Fault>;
type Run = fn(&mut Turn, &mut Call) -> Outcome;

const NO_SUCH_FLAG: &str = "names a flag that there is not";
const DONE: Outcome = Ok(0);
const GOES_ON: Outcome = Ok(1);

/// A function of the engine.
#[derive(Debug)]
pub struct Native {
    name: &'static str,
    /// Whether it takes time, so that the text form makes a bare call of it a blocking task.
    pub takes_time: bool,
    pub run: Run,
}

const fn task(name: &'static str, run: Run) -> Native {
    let takes_time = true;
    Native {
        name,
        takes_time,
        run,
    }
}

const fn function(name: &'static str, run: Run) -> Native {
    let takes_time = false;
    Native {
        name,
        takes_time,
        run,
    }
}

const TABLES: [&[Native]; 5] = [
    actions::TABLE,
    movers::TABLE,
    queries::TABLE,
    rotators::TABLE,
    tasks::TABLE,
];

/// The native with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Native> {
    let mut natives = TABLES.into_iter().flatten();
    natives.find(|native| native.name.eq_ignore_ascii_case(name))
}

/// One call of a native.
pub struct Call {
    pub arguments: [i32; MOST_PARAMETERS],
    pub scratch: [i32; 4],
    /// Nominal ticks since the task began.
    elapsed: i32,
    occasion: Occasion,
    caller: ActorId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    Function,
    TaskStart,
    TaskPass,
}

impl Call {
    /// The one call of a function.
    pub fn once(caller: ActorId) -> Self {
        Self {
            occasion: Occasion::Function,
            ..Self::first(caller)
        }
    }

    /// The call that starts a task.
    pub fn first(caller: ActorId) -> Self {
        Self {
            occasion: Occasion::TaskStart,
            ..Self::again(caller, 0, [0; 4])
        }
    }

    /// A later call of a task.
    pub fn again(caller: ActorId, elapsed: i32, scratch: [i32; 4]) -> Self {
        Self {
            arguments: [0; MOST_PARAMETERS],
            scratch,
            elapsed,
            occasion: Occasion::TaskPass,
            caller,
        }
    }

    fn is_first(&self) -> bool {
        self.occasion != Occasion::TaskPass
    }

    /// The first few arguments.
    fn take<const N: usize>(&self) -> [i32; N] {
        std::array::from_fn(|index| self.arguments[index])
    }

    /// The first three arguments.
    fn position(&self) -> Position {
        Position::from(self.take().map(Q8))
    }

    /// Each axis whose argument is not 0, with that argument.
    fn named_axes(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        (0..).zip(self.take::<3>()).filter(|&(_, value)| value != 0)
    }

    fn has_time_left(&self, duration: i32) -> bool {
        duration.wrapping_sub(1) > self.elapsed
    }

    /// Goes on until the duration is over.
    fn timed(&self, duration: i32) -> Outcome {
        answer(self.has_time_left(duration))
    }
}

fn answer(value: impl Into<i32>) -> Outcome {
    Ok(value.into())
}

/// Ends a call whose work is in its argument.
fn done<T>(_: T) -> Outcome {
    DONE
}

fn divide(dividend: i32, divisor: i32) -> Result<i32, Fault> {
    let quotient = dividend.checked_div(divisor);
    quotient.ok_or_else(|| {
        format!("divides {dividend} by {divisor}, which crashes the original").into()
    })
}

/// The attribute that a call names first, for the natives that do not check its index.
fn unchecked_attribute(turn: &mut Turn, call: &Call) -> Option<Attr> {
    let index = call.arguments[0];
    let attr = u8::try_from(index).ok().map(Attr);
    if attr.is_none() {
        turn.event(rules::SCRIPT_ATTRIBUTE_OUTSIDE_TABLE, || {
            format!("attribute {index} is outside the table; it reads as 0 and keeps nothing")
        });
    }
    attr
}

/// The `s` movers and rotators take their time on any axis, but act only on the first three.
fn strict_axis(axis: i32) -> Option<i32> {
    (0..3).contains(&axis).then_some(axis)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::games::redguard::script::Symbols;

    #[test]
    fn every_native_is_a_shipped_function_and_the_manual_lists_exactly_them() {
        let functions = Symbols::default().functions;
        let modelled = functions
            .iter()
            .filter(|function| function.native.is_some());
        let modelled: BTreeSet<_> = modelled
            .map(|function| function.name.to_ascii_lowercase())
            .collect();
        assert_eq!(modelled.len(), TABLES.into_iter().flatten().count());

        let manual = include_str!("../../../../../docs/redguard-scripts.md");
        let rows = manual.lines().skip_while(|line| *line != "## Natives");
        let names = rows.filter_map(|row| row.strip_prefix("| `")?.split('|').next());
        let quoted = names.flat_map(|cell| cell.split('`').step_by(2));
        let listed = quoted.filter_map(|call| Some(call.split_once('(')?.0.to_ascii_lowercase()));
        assert_eq!(listed.collect::<BTreeSet<_>>(), modelled);
    }
}
