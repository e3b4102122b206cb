//! Inserting, deleting, copying and pasting the selected frames.

use std::ops::Range;

use eframe::egui::{Button, Event, Key, Response, Ui};

use crate::timeline::Command;
use crate::ui::widgets::counted;
use crate::ui::workbench::Workbench;

#[derive(Clone, Copy)]
enum Operation {
    Insert,
    Delete,
    Copy,
    Paste,
    PasteBefore,
}

/// Each operation with its short name, its long one and its key.
const OPERATIONS: [(Operation, &str, &str, &str); 5] = [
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
        let paste = place.filter(|_| bench.session.copied_frames() > 0);
        match self {
            Self::Insert => place.map(|_| Command::InsertFrames(frames)),
            Self::Delete => recorded.map(Command::DeleteFrames),
            Self::Copy => recorded.map(Command::Copy),
            Self::Paste => paste.map(Command::Paste),
            Self::PasteBefore => paste.map(Command::PasteInserting),
        }
    }

    fn perform(self, ui: &Ui, bench: &mut Workbench) {
        let start = chosen(bench).start;
        if !self
            .command(bench)
            .is_some_and(|command| bench.run(command))
        {
            return;
        }
        let copied = bench.session.copied_frames();
        match self {
            Self::Insert => {}
            Self::Delete => bench.selection = None,
            Self::Paste | Self::PasteBefore => bench.selection = Some(start..start + copied),
            Self::Copy => {
                // Ctrl+V reaches a window only while the system's clipboard has some text.
                ui.ctx()
                    .copy_text(format!("{start}..{}", start + copied - 1));
                bench.inform(format!("Copied {}", counted(copied, "frame")));
            }
        }
    }

    fn button(self, ui: &mut Ui, bench: &mut Workbench, button: Button) -> Response {
        let response = ui.add_enabled(self.command(bench).is_some(), button);
        if response.clicked() {
            self.perform(ui, bench);
        }
        response
    }
}

pub fn toolbar(ui: &mut Ui, bench: &mut Workbench) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (operation, name, tip, key) in OPERATIONS {
        let response = operation.button(ui, bench, Button::new(name));
        response.on_hover_text(format!("{tip}   [ {key} ]"));
    }
}

pub fn frame_menu(ui: &mut Ui, bench: &mut Workbench) {
    let frames = chosen(bench);
    ui.weak(match frames.len() {
        1 => format!("Frame {}", frames.start),
        _ => format!("Frames {} to {}", frames.start, frames.end - 1),
    });
    for (operation, _, name, key) in OPERATIONS {
        operation.button(ui, bench, Button::new(name).shortcut_text(key));
    }
}

/// Answers the keys of the operations. The pane under the pointer calls this.
pub fn clipboard_keys(ui: &Ui, bench: &mut Workbench) {
    if ui.ctx().text_edit_focused() {
        return;
    }
    let (events, shift) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
    for event in events {
        let operations: &[_] = match event {
            Event::Copy => &[Operation::Copy],
            Event::Cut => &[Operation::Copy, Operation::Delete],
            Event::Paste(_) if shift => &[Operation::PasteBefore],
            Event::Paste(_) => &[Operation::Paste],
            Event::Key {
                key: Key::Delete,
                pressed: true,
                ..
            } => &[Operation::Delete],
            Event::Key {
                key: Key::Insert,
                pressed: true,
                ..
            } => &[Operation::Insert],
            _ => &[],
        };
        operations
            .iter()
            .for_each(|operation| operation.perform(ui, bench));
    }
}
