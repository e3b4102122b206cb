//! Everything a menu, a button or a key can ask for, with its name and default key.

use eframe::egui::{Context, Key, Modifiers};
use serde::{Deserialize, Serialize};

use super::keymap::{Keystroke, Target};

/// Something the user asks for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
    PlayPause,
    StepForward,
    StepBack,
    StageForward,
    StageBack,
    Tick,
    NextEvent,
    PreviousEvent,
    FirstFrame,
    LastFrame,
    TakeOver,
    Continue,
    ContinueBack,
    Loop,
    Slower,
    Faster,
    BackToSafeGround,
    Undo,
    Redo,
    Restart,
    Bookmark,
    Fork,
    Duplicate,
    Remove,
    Deselect,
    Open,
    OpenGameFolder,
    Reload,
    Accept,
    Save,
    SaveAs,
    Export,
    Compare,
    Quit,
    FrameSelection,
    Follow,
    Look(Viewpoint),
    Measure,
    Console,
    Shortcuts,
    LeapForward,
    LeapBack,
    FrameLevel,
    Maximise,
    CopyPicture,
    SavePicture,
    SaveFilm,
}

/// A ready-made way of looking at the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Viewpoint {
    /// The game's own camera style, in perspective.
    Game,
    /// From behind his shoulder, where the probes along his heading do not hide each other.
    Close,
    Top,
    Side,
    Isometric,
}

/// One row of the action table.
pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    pub default_key: Option<Keystroke>,
}

const fn unbound(action: Action, label: &'static str) -> Binding {
    Binding {
        action,
        label,
        default_key: None,
    }
}

const fn chord(action: Action, label: &'static str, modifiers: Modifiers, key: Key) -> Binding {
    Binding {
        action,
        label,
        default_key: Some(Keystroke::new(modifiers, key)),
    }
}

const fn key(action: Action, label: &'static str, key: Key) -> Binding {
    chord(action, label, Modifiers::NONE, key)
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const RUN: &[Binding] = &[
    key(Action::PlayPause, "Play or pause", Key::P),
    key(Action::StepForward, "Next update", Key::Period),
    key(Action::StepBack, "Previous update", Key::Comma),
    chord(Action::LeapForward, "Ten updates on", CTRL, Key::Period),
    chord(Action::LeapBack, "Ten updates back", CTRL, Key::Comma),
    key(Action::StageForward, "Next stage", Key::CloseBracket),
    key(Action::StageBack, "Previous stage", Key::OpenBracket),
    key(Action::Tick, "Run one tick", Key::T),
    key(Action::NextEvent, "Next event", Key::PageDown),
    key(Action::PreviousEvent, "Previous event", Key::PageUp),
    key(Action::FirstFrame, "First frame", Key::Home),
    key(Action::LastFrame, "Last frame", Key::End),
    key(Action::TakeOver, "Take over from here", Key::R),
    key(Action::Continue, "Continue to a breakpoint", Key::F5),
    key(Action::ContinueBack, "Back to a breakpoint", Key::F4),
    key(Action::Loop, "Loop the selection", Key::L),
    key(Action::Slower, "Slower", Key::Minus),
    key(Action::Faster, "Faster", Key::Equals),
    key(
        Action::BackToSafeGround,
        "Back to the last safe ground",
        Key::B,
    ),
];

pub const EDIT: &[Binding] = &[
    chord(Action::Undo, "Undo", CTRL, Key::Z),
    chord(Action::Redo, "Redo", CTRL_SHIFT, Key::Z),
    chord(Action::Restart, "Restart", CTRL, Key::R),
    key(Action::Bookmark, "Bookmark this frame", Key::K),
    chord(Action::Fork, "Fork a branch", CTRL, Key::B),
    chord(Action::Duplicate, "Duplicate actor", CTRL, Key::D),
    unbound(Action::Remove, "Remove actor"),
    key(Action::Deselect, "Deselect", Key::Escape),
];

pub const FILE: &[Binding] = &[
    chord(Action::Open, "Open…", CTRL, Key::O),
    unbound(Action::OpenGameFolder, "Open game folder…"),
    unbound(Action::Reload, "Reload the scene"),
    unbound(Action::Accept, "Accept the replay as it is"),
    chord(Action::Save, "Save", CTRL, Key::S),
    chord(Action::SaveAs, "Save as…", CTRL_SHIFT, Key::S),
    chord(Action::Export, "Export a trace…", CTRL, Key::E),
    chord(Action::Compare, "Compare with…", CTRL, Key::K),
    chord(Action::Quit, "Quit", CTRL, Key::Q),
];

pub const CAMERA: &[Binding] = &[
    key(Action::Look(Viewpoint::Game), "Game view", Key::Num1),
    key(Action::Look(Viewpoint::Top), "Top view", Key::Num2),
    key(Action::Look(Viewpoint::Side), "Side view", Key::Num3),
    key(
        Action::Look(Viewpoint::Isometric),
        "Isometric view",
        Key::Num4,
    ),
    key(Action::Look(Viewpoint::Close), "Close view", Key::Num5),
    key(Action::FrameSelection, "Frame the selection", Key::F),
    key(Action::FrameLevel, "Show the whole level", Key::H),
    key(Action::Follow, "Follow the player", Key::G),
    key(Action::Measure, "Measure", Key::M),
];

pub const SHOWING: &[Binding] = &[
    key(Action::CopyPicture, "Copy the picture", Key::F8),
    unbound(Action::SavePicture, "Save the picture…"),
    unbound(Action::SaveFilm, "Save frames as a GIF…"),
];

pub const WINDOW: &[Binding] = &[
    key(Action::Maximise, "Maximise or restore a pane", Key::Z),
    key(Action::Console, "Go to the console", Key::F12),
    key(Action::Shortcuts, "Keys and mouse", Key::F1),
];

/// The whole table, under the headings of the shortcut sheet.
pub const SECTIONS: &[(&str, &[Binding])] = &[
    ("Run", RUN),
    ("File", FILE),
    ("Edit", EDIT),
    ("Camera", CAMERA),
    ("Pictures", SHOWING),
    ("Window", WINDOW),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.iter().flat_map(|(_, bindings)| *bindings)
}

impl Action {
    pub fn label(self) -> &'static str {
        self.binding().map_or("", |binding| binding.label)
    }

    /// The shortcut as this platform writes it, or nothing.
    pub fn shortcut_text(self, ctx: &Context) -> String {
        Target::Window(self).key_text(ctx)
    }

    /// What a sentence calls it: its key, or its name in the menus if it has none.
    pub fn mention(self, ctx: &Context) -> String {
        match self.shortcut_text(ctx) {
            none if none.is_empty() => format!("“{}”", self.label()),
            key if key.starts_with(char::is_alphanumeric) => key,
            mark => format!("“{mark}”"),
        }
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(
            self,
            StepForward
                | StepBack
                | LeapForward
                | LeapBack
                | StageForward
                | StageBack
                | Tick
                | NextEvent
                | PreviousEvent
        )
    }

    /// Whether it can hand the keyboard to a field or a dialog.
    pub fn takes_keyboard(self) -> bool {
        self.works_while_typing()
            || matches!(
                self,
                Self::OpenGameFolder | Self::SavePicture | Self::SaveFilm
            )
    }

    /// Whether its key still works while a text field has the keyboard.
    pub fn works_while_typing(self) -> bool {
        use Action::*;
        matches!(self, Open | Save | SaveAs | Quit | Console | Shortcuts)
    }

    fn binding(self) -> Option<&'static Binding> {
        bindings().find(|binding| binding.action == self)
    }
}
