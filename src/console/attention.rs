//! What the console remembers between lines. None of it is recorded or changes a result.

use crate::engine::ActorId;
use crate::timeline::Session;
use crate::timeline::explore::{Exploration, Finding};

/// The actors that commands act on and report about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attention {
    pub selected: Option<ActorId>,
    pub monitored: Option<ActorId>,
    pub player_log: Log,
    pub monitor_log: Log,
    /// The frame that the console last logged up to.
    pub logged: usize,
}

#[derive(Default)]
pub(super) struct Memory {
    attention: Attention,
    /// The last exploration, with its findings and the [`Session::reloads`] that they are of.
    pub explored: Option<(Exploration, Vec<Finding>, usize)>,
}

impl Memory {
    pub fn of(session: &mut Session) -> &mut Self {
        let memory = session
            .console_memory
            .get_or_insert_with(|| Box::new(Self::default()));
        memory
            .downcast_mut()
            .expect("only the console puts anything there")
    }
}

impl Attention {
    pub fn of(session: &mut Session) -> &mut Self {
        &mut Memory::of(session).attention
    }

    pub fn read(session: &Session) -> Self {
        let memory = session
            .console_memory
            .as_deref()
            .and_then(|it| it.downcast_ref::<Memory>());
        memory.map(|it| it.attention).unwrap_or_default()
    }
}

/// Where a line about an actor goes after each update.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Log {
    pub to_console: bool,
    pub to_screen: bool,
}
