//! The native functions that are modelled. Each runs with its receiver as the acting actor.

mod actions;
mod movers;
mod queries;
mod rotators;
mod tasks;

use super::Fault;
use super::opcode::MOST_PARAMETERS;
use crate::engine::ActorId;
use crate::redguard::math::{Position, Q8};
use crate::redguard::update::Turn;

/// Nonzero keeps a task going.
type Outcome = Result<i32, Fault>;
type Run = fn(&mut Turn, &mut Call) -> Outcome;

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

/// The native with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Native> {
    let tables = [
        actions::TABLE,
        movers::TABLE,
        queries::TABLE,
        rotators::TABLE,
        tasks::TABLE,
    ];
    tables
        .into_iter()
        .flatten()
        .find(|native| native.name.eq_ignore_ascii_case(name))
}

/// One call of a native.
pub struct Call {
    pub arguments: [i32; MOST_PARAMETERS],
    pub scratch: [i32; 4],
    /// Nominal ticks since the task began.
    elapsed: i32,
    is_first: bool,
    caller: ActorId,
}

impl Call {
    pub fn first(caller: ActorId) -> Self {
        Self {
            is_first: true,
            ..Self::again(caller, 0, [0; 4])
        }
    }

    pub fn again(caller: ActorId, elapsed: i32, scratch: [i32; 4]) -> Self {
        Self {
            arguments: [0; MOST_PARAMETERS],
            scratch,
            elapsed,
            is_first: false,
            caller,
        }
    }

    /// The first few arguments.
    fn take<const N: usize>(&self) -> [i32; N] {
        std::array::from_fn(|index| self.arguments[index])
    }

    /// The first three arguments.
    fn position(&self) -> Position {
        Position::from(self.take().map(Q8))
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
    Ok(dividend
        .checked_div(divisor)
        .ok_or("divides by zero, which crashes the original")?)
}
