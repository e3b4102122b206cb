//! What scripts keep in the state.

use super::Routine;
use crate::engine::ActorId;
use crate::engine::field::{bits, fields};
use crate::games::redguard::actor::{Actor, Attr};

bits! {
    /// The parts of an actor's update that scripts have turned off.
    pub struct Disabled(u8) {
        SCRIPT = 0x01, HOOK = 0x02, TASKS = 0x04,
        /// The whole update.
        OBJECT = 0x08,
        COMBAT = 0x10,
    }
}

fields! {
    /// One actor's script.
    #[derive(Clone, Debug, Default)]
    pub struct Script {
        /// Whether it has stopped for good, at a fault or a function that is not modelled.
        pub parked: bool,
        /// The parts of the update that are turned off.
        pub disabled: Disabled,
        /// Where the main code goes on.
        pub main: u32 => unit("bytes"),
        /// Where the entry code goes on, if there is any.
        pub entry: u32 => unit("bytes"),
        /// Where a Return goes; 0 is nowhere.
        pub return_to: u32 => unit("bytes"),
        /// How the last task ended. Nonzero also keeps the actor from sliding.
        pub return_state: u8,
        /// That state as a Gosub saved it.
        pub saved_return_state: u8,
        /// A byte that scripts mark their progress with.
        pub anchor: u8,
        /// A mode that goes with the lifecycle.
        pub ai_mode: u8,
        /// Whether a script has killed the actor, which then takes no turn.
        pub killed: bool,
        /// Whether MoveAlongAxis uses the stored matrix. Nothing is known to set it.
        pub uses_matrix: bool,
        /// What it has posted on its channel; 128 is added while it waits.
        pub posted: u8,
        /// Its variables.
        pub locals: Vec<i32>,
        /// Its six task slots.
        pub tasks: [Task; 6],
    }
}

impl Script {
    pub fn new(routine: &Routine) -> Self {
        Self {
            main: routine.main,
            locals: routine.locals.clone(),
            ..Self::default()
        }
    }

    pub fn running_tasks(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.active && !task.paused)
    }

    pub fn has_running_task(&self) -> bool {
        self.running_tasks().next().is_some()
    }
}

fields! {
    /// A call that is made again in each update until it is done.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Task {
        /// Whether the slot is in use.
        pub active: bool,
        /// Whether the main code waits for it.
        pub blocking: bool,
        /// Whether it is passed over.
        pub paused: bool,
        /// Where its call is, counted over all the world's scripts.
        pub address: u32 => unit("bytes"),
        /// How often it has been called. Times the current frame scale, this is its elapsed time.
        pub calls: u16,
        /// What it keeps between calls.
        pub scratch: [i32; 4],
    }
}

fields! {
    /// A global flag.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Flag {
        /// Its value.
        pub value: i32,
        /// Whether SetGlobalFlag has been called since the last reset.
        pub latched: bool,
    }
}

fields! {
    /// A channel on which scripts wait for each other.
    #[derive(Clone, Copy, Debug)]
    pub struct Channel {
        /// The attr_group of its members.
        pub number: u8,
        /// The value that it has released; 128 is added when every member waits.
        pub released: u8,
    }
}

impl Channel {
    /// Marks a posted value as waiting.
    pub const WAITING: u8 = 0x80;

    /// The channels that these actors are members of.
    pub fn all_of<'a>(actors: impl Iterator<Item = (ActorId, &'a Actor)>) -> Vec<Self> {
        let mut numbers: Vec<_> = actors
            .map(|(_, actor)| actor.attributes[Attr::GROUP])
            .filter(|&number| number != 0)
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
            .into_iter()
            .map(|number| Self {
                number,
                released: 0,
            })
            .collect()
    }

    /// Releases the next value that a member holds; `held` has a bit for each.
    pub fn release(&mut self, held: u128, all_wait: bool) {
        let first = (self.released & !Self::WAITING) + u8::from(self.released >= Self::WAITING);
        let value = (0..Self::WAITING)
            .map(|ahead| (first + ahead) % Self::WAITING)
            .find(|value| held >> value & 1 == 1);
        self.released = value.unwrap_or_default() | if all_wait { Self::WAITING } else { 0 };
    }
}
