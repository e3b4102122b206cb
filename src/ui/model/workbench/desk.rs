//! What a pane may touch.

use std::ops::Deref;

use super::Workbench;
use crate::console::Console;
use crate::timeline::{Session, Timeline};
use crate::ui::model::explorer::Wish;

/// The [`Workbench`] as a pane gets it: to read, and to [`send`](Workbench::send) requests to.
/// It is borrowed mutably for the console and for the cache that reading other frames fills.
pub struct Desk<'a>(pub(super) &'a mut Workbench);

impl Deref for Desk<'_> {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        self.0
    }
}

impl Desk<'_> {
    pub fn timeline(&mut self) -> &mut Timeline {
        self.0.session.timeline()
    }

    pub fn ghost_timeline(&mut self) -> Option<&mut Timeline> {
        Some(self.0.ghost.as_mut()?.session.timeline())
    }

    /// Lends the session to the console, whose lines are commands too and can open another.
    pub fn with_console<T>(&mut self, work: impl FnOnce(&mut Console, &mut Session) -> T) -> T {
        let (id, mut console) = (self.session.id(), Console::default());
        (console.errands, console.has_sweep) = (Some(Vec::new()), self.sweeper.has_own_results());
        let outcome = work(&mut console, &mut self.0.session);
        for errand in console.errands.into_iter().flatten() {
            self.send(Wish::Errand(errand));
        }
        if self.session.id() != id {
            self.0.sweeper.brought = console.opened_plan;
            self.0.session_replaced();
        }
        outcome
    }
}
