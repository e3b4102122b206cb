//! The Console pane: the same commands as `stridescope run`, with history.

use std::collections::VecDeque;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Context, Event, Id, Key, Label, Layout, Modifiers, RichText, TextEdit, TextStyle, Ui,
};

use crate::console::Attention;
use crate::console::{ConsoleError, Pending, Reply, complete, overtakes, take_log};
use crate::timeline::Session;
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{pane_scroll, progress};
use crate::ui::model::focus::Subject;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request};

pub const PANE: PaneKind = PaneKind::of::<ConsolePane>("Console", "Console");

const MAX_LINES: usize = 5000;

#[derive(Clone, Copy)]
enum Voice {
    User,
    Answer,
    Notice,
    Error,
}

#[derive(Default)]
struct ConsolePane {
    log: VecDeque<(Voice, String)>,
    line: String,
    history: Vec<String>,
    /// How far back in the history the line comes from; 0 is the line being written.
    recalled: usize,
    /// The line being written, while an older one is on show.
    draft: String,
    /// Lines entered during a long replay, which running them now would have to wait for.
    waiting: VecDeque<String>,
    /// The line that is being worked on. Later ones wait for it too.
    pending: Option<Pending>,
    /// What was typed after Enter within one slow frame, and belongs to the next line.
    typed_ahead: Vec<Event>,
    /// Whether the waiting lines were pasted, and so end at the first error as a script does.
    is_pasting: bool,
    /// The session and the frame that the waiting lines were meant for.
    meant_for: Option<(u64, usize)>,
    wants_focus: bool,
    /// Whether it was drawn in the last pass, and so did its work there.
    was_shown: bool,
    /// An error that has come since it was last drawn.
    unseen_error: Option<String>,
}

fn line_id() -> Id {
    Id::unique("console line")
}

fn take_after_enter(events: &mut Vec<Event>) -> Vec<Event> {
    let is_enter = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                ..
            }
        )
    };
    let Some(enter) = events.iter().position(is_enter) else {
        return Vec::new();
    };
    let is_typing = |event: &mut Event| {
        matches!(
            event,
            Event::Text(_) | Event::Paste(_) | Event::Key { pressed: true, .. }
        )
    };
    events.extract_if(enter + 1.., is_typing).collect()
}

impl Pane for ConsolePane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            self.prompt(ui, &bench.session);
            let ran = self.work(bench) | self.offer_to_stop(ui, bench);
            self.show_waiting(ui, &bench.session);
            ui.with_layout(Layout::top_down(Align::Min), |ui| self.transcript(ui, ran));
        });
        (self.was_shown, self.unseen_error) = (true, None);
    }

    fn tend(&mut self, ctx: &Context, bench: &mut Desk) {
        if !std::mem::take(&mut self.was_shown) && self.is_busy() {
            self.work(bench);
            if let Some(error) = self.unseen_error.take() {
                bench.send(Request::Complain(format!("In the console: {error}")));
            }
            ctx.request_repaint_after_secs(0.05);
        }
    }

    /// Takes the keyboard, or gives it back to the game.
    fn serve(&mut self, ctx: &Context, request: &Request, _: &mut Desk) -> bool {
        let is_called = matches!(request, Request::Action(Action::Console));
        if is_called {
            self.wants_focus = !ctx.memory(|memory| memory.has_focus(line_id()));
            ctx.memory_mut(|memory| memory.surrender_focus(line_id()));
        }
        is_called
    }
}

impl ConsolePane {
    fn prompt(&mut self, ui: &mut Ui, session: &Session) {
        let typed_ahead = std::mem::take(&mut self.typed_ahead);
        if ui.memory(|memory| memory.has_focus(line_id())) {
            self.typed_ahead = ui.input_mut(|input| {
                input.events.splice(0..0, typed_ahead);
                take_after_enter(&mut input.events)
            });
            if !self.typed_ahead.is_empty() {
                ui.request_repaint();
            }
            self.take_pasted_lines(ui);
            let count =
                |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            let steps = count(Key::ArrowUp) as isize - count(Key::ArrowDown) as isize;
            self.recall(ui.ctx(), steps);
            if count(Key::Tab) > 0 {
                let completion = complete(session, &self.line);
                self.say(Voice::Notice, &completion.choices.join("  "));
                self.line = completion.line;
                self.put_cursor_at_end(ui.ctx());
            }
        }
        let hint = match Action::Console.shortcut_text(ui.ctx()) {
            none if none.is_empty() => "Type a command".into(),
            key => format!("Type a command ({key})"),
        };
        let field = TextEdit::singleline(&mut self.line)
            .id(line_id())
            .font(TextStyle::Monospace)
            .hint_text(hint)
            .return_key(None)
            .lock_focus(true)
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Command");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let line = std::mem::take(&mut self.line).trim().to_owned();
            self.recalled = 0;
            if !line.is_empty() {
                self.history.retain(|old| *old != line);
                self.history.push(line.clone());
                self.waiting.push_back(line);
            }
        }
    }

    /// The field would join several lines into one.
    fn take_pasted_lines(&mut self, ui: &Ui) {
        let take = |event: &Event| {
            let Event::Paste(text) = event else {
                return true;
            };
            let lines: Vec<_> = text
                .split(['\r', '\n'])
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .collect();
            if lines.len() > 1 {
                self.waiting
                    .extend(lines.iter().map(|&line| line.to_owned()));
                self.is_pasting = true;
            }
            lines.len() <= 1
        };
        ui.input_mut(|input| input.events.retain(take));
    }

    fn recall(&mut self, ctx: &Context, steps: isize) {
        let depth = self
            .recalled
            .saturating_add_signed(steps)
            .min(self.history.len());
        if depth == self.recalled {
            return;
        }
        if self.recalled == 0 {
            self.draft = std::mem::take(&mut self.line);
        }
        self.recalled = depth;
        self.line = self
            .history
            .get(self.history.len() - depth)
            .unwrap_or(&self.draft)
            .clone();
        self.put_cursor_at_end(ctx);
    }

    fn put_cursor_at_end(&self, ctx: &Context) {
        let mut state = TextEdit::load_state(ctx, line_id()).unwrap_or_default();
        let end = CCursor::new(self.line.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ctx, line_id());
    }

    fn is_busy(&self) -> bool {
        self.pending.is_some() || !self.waiting.is_empty()
    }

    /// Takes a long line's outcome and runs the next line, and says whether it did either.
    fn work(&mut self, bench: &mut Desk) -> bool {
        self.drop_overtaken_lines(&bench.session);
        let ran = self.finish_pending(bench) | self.run_waiting(bench);
        let log = bench.with_console(|_, it| take_log(it));
        self.say(Voice::Answer, &log.join("\n"));
        self.meant_for = (self.is_busy()).then(|| (bench.session.id(), bench.session.frame()));
        ran
    }

    fn finish_pending(&mut self, bench: &mut Desk) -> bool {
        let poll = |it: &mut Pending| bench.with_console(|_, session| it.poll(session));
        let Some(outcome) = self.pending.as_mut().and_then(poll) else {
            return false;
        };
        self.pending = None;
        self.hear(outcome);
        true
    }

    /// Lines must not run on another recording, nor the rest of a script at another frame.
    fn drop_overtaken_lines(&mut self, session: &Session) {
        let Some((id, frame)) = self.meant_for else {
            return;
        };
        let has_moved = self.is_pasting && self.pending.is_none() && frame != session.frame();
        if id != session.id() || has_moved {
            self.pending = None;
            self.drop_waiting();
        }
    }

    fn drop_waiting(&mut self) {
        if !std::mem::take(&mut self.waiting).is_empty() {
            self.say(Voice::Notice, "the rest was not run");
        }
    }

    /// Runs the next line if the session is ready for it, and says whether it did.
    fn run_waiting(&mut self, bench: &mut Desk) -> bool {
        let Some(line) = self.waiting.pop_front_if(|line| {
            self.pending.is_none() && (!bench.session.is_catching_up() || overtakes(line))
        }) else {
            self.is_pasting &= !self.waiting.is_empty() || self.pending.is_some();
            return false;
        };
        self.say(Voice::User, &format!("> {line}"));
        let (session, frame) = (bench.session.id(), bench.session.frame());
        let actor = bench.focus.actor;

        let selected = bench.with_console(|console, session| {
            Attention::of(session).selected = actor;
            self.hear(console.start(session, &line));
            Attention::of(session).selected
        });
        if bench.session.id() != session {
            return true;
        }
        if let Some(id) = selected.filter(|&id| Some(id) != actor) {
            bench.send(Request::Select(Subject::Actor(id)));
        }
        if self.is_pasting
            || bench.session.frame() != frame
            || bench.session.search_progress().is_some()
        {
            bench.send(Request::Pause);
        }
        true
    }

    fn show_waiting(&self, ui: &mut Ui, session: &Session) {
        let Some(line) = self
            .waiting
            .front()
            .filter(|_| self.pending.is_some() || session.is_catching_up())
        else {
            return;
        };
        let cause = match self.pending {
            Some(_) => "the line before".into(),
            None => format!("frame {}", session.frame()),
        };
        let more = match self.waiting.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let note = RichText::new(format!("waiting for {cause}: {line}{more}")).monospace();
        ui.add(Label::new(note.color(palette(ui).changed)).truncate());
    }

    /// Shows how far a long line has come, and says whether it has been stopped.
    fn offer_to_stop(&mut self, ui: &mut Ui, bench: &mut Desk) -> bool {
        let is_stopped = |it: &mut Pending| progress(ui, it.fraction(&bench.session));
        let Some(pending) = self.pending.take_if(is_stopped) else {
            return false;
        };
        bench.with_console(|_, session| pending.cancel(session));
        self.meant_for = None;
        self.say(Voice::Notice, "cancelled");
        self.drop_waiting();
        true
    }

    fn hear(&mut self, outcome: Result<Reply, ConsoleError>) {
        let has_failed = matches!(outcome, Err(_) | Ok(Reply::Mismatch(_)));
        match outcome {
            Ok(Reply::Done) => {}
            Ok(Reply::Pending(pending)) => self.pending = Some(pending),
            Ok(Reply::Answer(text) | Reply::Mismatch(text)) => self.say(Voice::Answer, &text),
            Ok(Reply::Notice(text)) => self.say(Voice::Notice, &text),
            Err(error) => {
                self.say(Voice::Error, &error.to_string());
                self.unseen_error = Some(error.to_string());
            }
        }
        if has_failed && self.is_pasting {
            self.drop_waiting();
        }
    }

    fn say(&mut self, voice: Voice, text: &str) {
        if text.is_empty() {
            return;
        }
        let lines: Vec<_> = text.lines().collect();
        // A label for each few lines keeps long answers cheap to lay out and to skip.
        let blocks = lines[lines.len().saturating_sub(MAX_LINES)..].chunks(50);
        self.log
            .extend(blocks.map(|block| (voice, block.join("\n"))));
        let mut total: usize = self.log.iter().map(|(_, text)| text.lines().count()).sum();
        while let Some((_, oldest)) = self.log.pop_front_if(|_| total > MAX_LINES) {
            total -= oldest.lines().count();
        }
    }

    fn transcript(&self, ui: &mut Ui, scroll_to_end: bool) {
        let colors = palette(ui);
        pane_scroll().stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if self.log.is_empty() {
                ui.weak("Type help for the commands. Tab completes, Up and Down recall, and Esc returns to the game.");
            }
            for (voice, text) in &self.log {
                let color = match voice {
                    Voice::User => colors.accent,
                    Voice::Answer => colors.text,
                    Voice::Notice => colors.weak,
                    Voice::Error => colors.record,
                };
                ui.add(Label::new(RichText::new(text).monospace().color(color)).selectable(true));
            }
            if scroll_to_end {
                ui.scroll_to_cursor(Some(Align::Max));
                ui.ctx().request_repaint();
            }
        });
    }
}
