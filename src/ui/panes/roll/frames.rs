//! Inserting, deleting, copying and pasting the selected frames.

use std::ops::Range;

use eframe::egui::{Button, Context, Event, Id, Key, Response, Ui, ViewportCommand};

use crate::console::{read_inputs, write_inputs};
use crate::timeline::Command;
use crate::ui::kit::widgets::counted;
use crate::ui::model::workbench::{Request, Workbench};

#[derive(Clone, Copy)]
enum Operation {
    Insert,
    Delete,
    Copy,
    Paste,
    PasteBefore,
    Fill,
}

/// Each operation with its short name, its long one and its key.
const OPERATIONS: [(Operation, &str, &str, &str); 6] = [
    (Operation::Insert, "Insert", "Insert empty frames", "Insert"),
    (Operation::Delete, "Delete", "Delete the frames", "Delete"),
    (Operation::Copy, "Copy", "Copy the frames", "Ctrl+C"),
    (Operation::Paste, "Paste", "Paste over the frames", "Ctrl+V"),
    (
        Operation::PasteBefore,
        "Paste before",
        "Paste before the frames",
        "Ctrl+Shift+V",
    ),
    (
        Operation::Fill,
        "Repeat",
        "Repeat the copied frames over the selection",
        "",
    ),
];

/// The selection, or else the next update.
fn chosen(bench: &Workbench) -> Range<usize> {
    let frame = bench.session.frame();
    bench.selection.clone().unwrap_or(frame..frame + 1)
}

impl Operation {
    fn command(self, bench: &Workbench) -> Option<Command> {
        let (frames, last) = (chosen(bench), bench.session.last_frame());
        let recorded = Some(frames.start..frames.end.min(last)).filter(|frames| !frames.is_empty());
        let place = Some(frames.start).filter(|frame| *frame <= last);
        let paste = place.filter(|_| !bench.session.copied().is_empty());
        match self {
            Self::Insert => place.map(|_| Command::InsertFrames(frames)),
            Self::Delete => recorded.map(Command::DeleteFrames),
            Self::Copy => recorded.map(Command::Copy),
            Self::Paste => paste.map(Command::Paste),
            Self::Fill => paste
                .and(bench.selection.clone())
                .map(Command::PasteRepeating),
            Self::PasteBefore => paste.map(Command::PasteInserting),
        }
    }

    fn perform(self, ui: &Ui, bench: &Workbench) {
        let Some(command) = self.command(bench) else {
            return;
        };
        let rest = match &command {
            Command::DeleteFrames(_) => Request::SelectFrames(None),
            &(Command::Paste(start) | Command::PasteInserting(start)) => {
                Request::SelectFrames(Some(start..start + bench.session.copied().len()))
            }
            Command::Copy(frames) => {
                let copied = &bench.branch().inputs[frames.clone()];
                let text = write_inputs(copied, frames.start, bench.session.game());
                ui.ctx().copy_text(text.collect::<Vec<_>>().join("\n"));
                Request::Inform(format!("Copied {}", counted(frames.len(), "frame")))
            }
            _ => return bench.send(command),
        };
        bench.send(Request::RunThen(command, vec![rest]));
    }

    fn button(self, ui: &mut Ui, bench: &Workbench, button: Button) -> Response {
        let response = ui.add_enabled(self.command(bench).is_some(), button);
        if response.clicked() {
            self.perform(ui, bench);
        }
        response
    }
}

/// Pastes the frames that the system's clipboard holds as text.
fn paste(bench: &Workbench, text: &str, command: fn(usize) -> Command) {
    let inputs = match read_inputs(text, bench.session.game()) {
        Ok(inputs) => inputs,
        Err(cause) => {
            return bench.send(Request::error(format!(
                "The clipboard holds no frames: {cause}"
            )));
        }
    };
    let (start, count) = (chosen(bench).start, inputs.len());
    let select = Request::SelectFrames(Some(start..start + count));
    let fits = count > 0 && start <= bench.session.last_frame();
    let rest = Vec::from_iter(fits.then(|| Request::RunThen(command(start), vec![select])));
    bench.send(Request::RunThen(Command::CopyInputs(inputs), rest));
}

pub fn toolbar(ui: &mut Ui, bench: &Workbench) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (operation, name, tip, key) in OPERATIONS {
        let response = operation.button(ui, bench, Button::new(name));
        response.on_hover_text(if key.is_empty() {
            tip.into()
        } else {
            format!("{tip}   [ {key} ]")
        });
    }
}

pub fn frame_menu(ui: &mut Ui, bench: &Workbench) {
    let frames = chosen(bench);
    ui.weak(match frames.len() {
        1 => format!("Frame {}", frames.start),
        _ => format!("Frames {} to {}", frames.start, frames.end - 1),
    });
    for (operation, _, name, key) in OPERATIONS {
        operation.button(ui, bench, Button::new(name).shortcut_text(key));
    }
}

/// What a key asks for.
enum Wish<'a> {
    Do(&'static [Operation]),
    Paste(&'a str),
    /// Only plain Ctrl+V comes with the clipboard's text, so for this it has to be asked for.
    PasteBefore,
}

impl<'a> Wish<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        Some(match event {
            Event::Copy => Self::Do(&[Operation::Copy]),
            Event::Cut => Self::Do(&[Operation::Copy, Operation::Delete]),
            Event::Paste(text) => Self::Paste(text),
            Event::PasteImage(_) => Self::Paste(""),
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => match key {
                Key::Delete => Self::Do(&[Operation::Delete]),
                Key::Insert => Self::Do(&[Operation::Insert]),
                Key::V if modifiers.command && modifiers.shift => Self::PasteBefore,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// Whether [`clipboard_keys`] would answer it.
pub fn is_clipboard_key(event: &Event) -> bool {
    Wish::of(event).is_some()
}

/// Text that is asked for comes within this many displayed frames, or never.
const ANSWER_FRAMES: u64 = 3;

/// Under it lies the last displayed frame in which the clipboard's text is awaited.
fn deadline_id() -> Id {
    Id::unique("paste before")
}

/// Whether the clipboard's text has been asked for, and can still come.
pub fn awaits_clipboard(ctx: &Context) -> bool {
    let deadline = ctx.data(|data| data.get_temp::<u64>(deadline_id()));
    deadline.is_some_and(|last| ctx.cumulative_frame_nr() <= last)
}

/// Answers the keys of the operations. The pane under the pointer calls this.
pub fn clipboard_keys(ui: &Ui, bench: &Workbench) {
    if ui.ctx().text_edit_focused() {
        return;
    }
    let (ctx, id, now) = (ui.ctx(), deadline_id(), ui.ctx().cumulative_frame_nr());
    let events = ui.input(|input| input.events.clone());
    for wish in events.iter().filter_map(Wish::of) {
        match wish {
            Wish::Do(operations) => operations.iter().for_each(|one| one.perform(ui, bench)),
            Wish::Paste(text) if awaits_clipboard(ctx) => {
                ui.data_mut(|data| data.remove::<u64>(id));
                paste(bench, text, Command::PasteInserting);
            }
            Wish::Paste(text) => paste(bench, text, Command::Paste),
            Wish::PasteBefore => {
                ui.data_mut(|data| data.insert_temp(id, now + ANSWER_FRAMES));
                ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }
    if ui.data(|data| data.get_temp(id)) == Some(now) {
        paste(bench, "", Command::PasteInserting);
    }
    if awaits_clipboard(ctx) {
        ctx.request_repaint();
    }
}
