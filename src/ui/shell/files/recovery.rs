//! Autosaving, and the offer of what an earlier run left behind.

use std::time::Duration;

use eframe::egui::{Button, Context, Ui};

use crate::engine::FileError;
use crate::timeline::{Autosave, Leftover, Session};
use crate::ui::kit::widgets::{counted, dialog, dialog_width, error_note};
use crate::ui::model::workbench::Workbench;
use crate::ui::shell::settings::Settings;

const FOLDER: &str = "autosave";

/// How long after a change an idle window wakes, to tell if its autosave failed.
const REPORT_DELAY: Duration = Duration::from_secs(3);

pub struct Recovery {
    autosave: Option<Autosave>,
    /// Those not offered yet, the newest last.
    leftovers: Vec<Leftover>,
    offer: Option<(Leftover, Result<Session, FileError>)>,
    serial: u64,
}

enum Choice {
    Recover,
    Delete,
    Later,
}

impl Recovery {
    pub fn new(settings: &Settings) -> Self {
        let folder = settings.path(FOLDER);
        let mut leftovers = folder.as_deref().map(Leftover::find).unwrap_or_default();
        leftovers.reverse();
        let mut recovery = Self {
            autosave: folder.map(Autosave::new),
            leftovers,
            offer: None,
            serial: 0,
        };
        recovery.offer_next();
        recovery
    }

    pub fn is_asking(&self) -> bool {
        self.offer.is_some()
    }

    pub fn autosave(&mut self, ctx: &Context, bench: &mut Workbench) {
        let Some(autosave) = &mut self.autosave else {
            return;
        };
        if let Some(wait) = autosave.tick(&mut bench.session) {
            ctx.request_repaint_after(wait);
        } else if std::mem::replace(&mut self.serial, bench.session.serial()) != self.serial {
            ctx.request_repaint_after(REPORT_DELAY);
        }
        if let Some(error) = autosave.take_failure() {
            bench.complain(format!(
                "Autosave failed, so save your work elsewhere. {error}"
            ));
        }
    }

    pub fn autosave_now(&mut self, bench: &mut Workbench) {
        if let Some(autosave) = &mut self.autosave {
            autosave.offer(&mut bench.session);
        }
    }

    /// The user is leaving, and has saved or given up the work.
    pub fn discard(&mut self) {
        self.autosave.take().into_iter().for_each(Autosave::discard);
    }

    pub fn show(&mut self, ctx: &Context, bench: &mut Workbench) {
        let Some((leftover, work)) = &self.offer else {
            return;
        };
        let modal = dialog(ctx, "recovery").show(ctx, |ui| question(ui, leftover, work));
        let dismissed = modal.should_close().then_some(Choice::Later);
        let Some(choice) = modal.inner.or(dismissed) else {
            return;
        };
        match (choice, self.offer.take()) {
            (Choice::Recover, Some((leftover, Ok(session)))) => {
                self.autosave = Some(Autosave::resume(leftover, &session));
                bench.session = session;
                bench.session_replaced();
                bench.seek(usize::MAX);
                // One window holds one recording, so the others wait for the next start.
                self.leftovers.clear();
            }
            (Choice::Delete, Some((leftover, _))) => leftover.discard(),
            _ => {}
        }
        self.offer_next();
        ctx.request_repaint();
    }

    fn offer_next(&mut self) {
        self.offer = self.leftovers.pop().map(|leftover| {
            let work = Session::open(leftover.path());
            (leftover, work)
        });
    }
}

fn question(ui: &mut Ui, leftover: &Leftover, work: &Result<Session, FileError>) -> Option<Choice> {
    dialog_width(ui);
    ui.heading("Recover unsaved work?");
    match work {
        Ok(session) => ui.label(format!(
            "Stridescope ended without saving {}, which runs to frame {}. It was last changed {}.",
            session.name(),
            session.last_frame(),
            ago(leftover.age())
        )),
        Err(error) => error_note(ui, &error.to_string()),
    };
    let mut choice = None;
    ui.horizontal(|ui| {
        for (label, meaning, enabled) in [
            ("Recover", Choice::Recover, work.is_ok()),
            ("Ask me next time", Choice::Later, true),
            ("Delete it", Choice::Delete, true),
        ] {
            if ui.add_enabled(enabled, Button::new(label)).clicked() {
                choice = Some(meaning);
            }
        }
    });
    choice
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    match minutes {
        0 => "less than a minute ago".into(),
        1..120 => counted(minutes, "minute") + " ago",
        120..2880 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
