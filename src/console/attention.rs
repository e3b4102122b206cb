//! Which actors the user is attending to. None of it is recorded or changes a result.

use crate::engine::ActorId;
use crate::timeline::Session;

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

impl Attention {
    pub fn of(session: &mut Session) -> &mut Self {
        let memory = session
            .console_memory
            .get_or_insert_with(|| Box::new(Self::default()));
        memory
            .downcast_mut()
            .expect("only the console puts anything there")
    }

    pub fn read(session: &Session) -> Self {
        let memory = session.console_memory.as_deref();
        memory
            .and_then(|it| it.downcast_ref().copied())
            .unwrap_or_default()
    }
}

/// Where a line about an actor goes after each update.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Log {
    pub to_console: bool,
    pub to_screen: bool,
}
