//! A key with its modifiers, as it is pressed, shown and saved.

use std::fmt;

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

const MODIFIERS: [(&str, Modifiers); 3] = [
    ("Ctrl", Modifiers::COMMAND),
    ("Alt", Modifiers::ALT),
    ("Shift", Modifiers::SHIFT),
];

/// A chord goes by the letter on its key. A single key goes by its place, with or without Shift,
/// which the games use for walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Keystroke {
    modifiers: Modifiers,
    key: Key,
}

/// Whether the modifiers make a key part of a shortcut, and so never game input.
pub fn is_chord(held: Modifiers) -> bool {
    held.command || held.ctrl || held.alt
}

impl Keystroke {
    pub const fn new(modifiers: Modifiers, key: Key) -> Self {
        Self { modifiers, key }
    }

    pub const fn single(key: Key) -> Self {
        Self::new(Modifiers::NONE, key)
    }

    pub fn pressed(letter: Key, place: Key, held: Modifiers) -> Self {
        if !is_chord(held) {
            return Self::single(place);
        }
        let modifiers = Modifiers {
            command: held.command || held.ctrl,
            alt: held.alt,
            shift: held.shift,
            ..Modifiers::NONE
        };
        Self::new(modifiers, letter)
    }

    pub fn is_chord(self) -> bool {
        is_chord(self.modifiers)
    }

    /// Whether a text field has no use for it.
    pub fn is_free_while_typing(self) -> bool {
        self.is_chord() || (Key::F1..=Key::F35).contains(&self.key)
    }

    /// Whether its key only ever goes with another.
    pub fn is_modifier(self) -> bool {
        use Key::*;
        let left = [ShiftLeft, ControlLeft, AltLeft, SuperLeft];
        let right = [ShiftRight, ControlRight, AltRight, SuperRight];
        left.contains(&self.key) || right.contains(&self.key)
    }

    /// What it is kept for, if it cannot be given to anything else.
    pub fn reserved_for(self) -> Option<&'static str> {
        use Key::*;
        match (self.modifiers.command, self.key) {
            _ if self.is_modifier() => Some("going with other keys"),
            (_, Escape) => Some("cancelling"),
            (_, Tab | Enter | Backspace) => Some("fields and buttons"),
            (_, Insert | Delete) | (true, C | X | V) => Some("editing frames"),
            (true, Plus | Equals | Minus | Num0) => Some("zooming"),
            _ => None,
        }
    }

    /// As this platform writes it.
    pub fn text(self, ctx: &Context) -> String {
        use Key::*;
        match self.key {
            _ if self.is_chord() => {
                ctx.format_shortcut(&KeyboardShortcut::new(self.modifiers, self.key))
            }
            key if let Some(cap) = super::caps::of(ctx, key) => cap.into(),
            Minus => "-".into(),
            ArrowUp | ArrowDown | ArrowLeft | ArrowRight => self.key.name().into(),
            key => key.symbol_or_name().into(),
        }
    }
}

impl fmt::Display for Keystroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, modifier) in MODIFIERS {
            if self.modifiers.plus(modifier) == self.modifiers {
                write!(f, "{name}+")?;
            }
        }
        f.write_str(self.key.name())
    }
}

impl From<Keystroke> for String {
    fn from(keystroke: Keystroke) -> Self {
        keystroke.to_string()
    }
}

impl TryFrom<String> for Keystroke {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unknown = || format!("`{text}` is not a key such as `J`, `F2` or `Ctrl+Shift+S`");
        let mut words = text.split('+').map(str::trim);
        let name = words.next_back().unwrap_or_default();
        let named = |key: &Key| key.name().eq_ignore_ascii_case(name);
        let key = Key::ALL.iter().copied().find(named);
        let key = key.or(Key::from_name(name)).ok_or_else(unknown)?;
        let mut held = Modifiers::NONE;
        for word in words {
            let modifier = MODIFIERS
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word));
            held = held.plus(modifier.ok_or_else(unknown)?.1);
        }
        Ok(Self::pressed(key, key, held))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keystroke_reads_back_as_it_is_written() {
        let all = Modifiers::COMMAND | Modifiers::ALT | Modifiers::SHIFT;
        for &key in Key::ALL {
            for held in [Modifiers::NONE, Modifiers::COMMAND, Modifiers::ALT, all] {
                let keystroke = Keystroke::pressed(key, key, held);
                assert_eq!(keystroke.to_string().try_into(), Ok(keystroke));
            }
        }
    }
}
