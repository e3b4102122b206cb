//! What a pane is.
//!
//! To add one, give its file a `PANE`, and list that in `panes::ALL` or in its game's `PANES`. It
//! opens beside the panes that share its tabs in the files of `layouts/`, or else beside Update.

use super::workbench::{Desk, Request, Workbench};
use eframe::CreationContext;
use eframe::egui::{Context, Ui};

/// A pane, with what it remembers for itself. It outlives its tab.
pub trait Pane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk);

    /// Runs once in each pass, whether or not the pane is on show.
    fn tend(&mut self, _ctx: &Context, _bench: &mut Desk) {}

    /// Says whether the request was for this pane, which then comes to the front.
    fn serve(&mut self, _ctx: &Context, _request: &Request, _bench: &mut Desk) -> bool {
        false
    }

    /// Puts away the tool that it has out, and says whether there was one.
    fn put_tool_away(&mut self) -> bool {
        false
    }
}

/// A pane that remembers nothing is a function.
impl<F: Fn(&mut Ui, &Workbench)> Pane for F {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        self(ui, bench);
    }
}

/// A pane's registration.
#[derive(Clone, Copy, Debug)]
pub struct PaneKind {
    /// What layout files call it, so it never changes.
    pub name: &'static str,
    pub title: &'static str,
    pub make: Make,
}

type Make = fn(&CreationContext) -> Box<dyn Pane>;

impl PaneKind {
    pub const fn new(name: &'static str, title: &'static str, make: Make) -> Self {
        Self { name, title, make }
    }

    /// A pane that starts as its default.
    pub const fn of<P: Pane + Default + 'static>(name: &'static str, title: &'static str) -> Self {
        Self::new(name, title, |_| Box::<P>::default())
    }
}

/// A pane that starts afresh in each session.
#[derive(Default)]
pub struct PerSession<P>(usize, P);

impl<P: Pane + Default> Pane for PerSession<P> {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        if self.0 != bench.opened {
            *self = Self(bench.opened, P::default());
        }
        self.1.show(ui, bench);
    }
}

impl PartialEq for PaneKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
