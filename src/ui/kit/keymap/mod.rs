//! Which key does what: the defaults, and the user's changes to them.

mod caps;
mod keystroke;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Context, Id, Key, Modifiers};
use serde::{Deserialize, Serialize};

use super::action::{Action, bindings};
use crate::engine::Control;
pub use caps::{note_press, read_layout};
pub use keystroke::{Keystroke, is_chord};

/// Something that a key can be given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    Game(Control),
    Window(Action),
}

/// [`Control::Walk`] needs none, as Shift always walks.
const GAME_KEYS: [(Control, Key); 14] = [
    (Control::Up, Key::W),
    (Control::Down, Key::S),
    (Control::Left, Key::A),
    (Control::Right, Key::D),
    (Control::Jump, Key::Space),
    (Control::Action, Key::E),
    (Control::Look, Key::C),
    (Control::Weapon, Key::Q),
    (Control::Use, Key::X),
    (Control::Place(1), Key::Num6),
    (Control::Place(2), Key::Num7),
    (Control::Place(3), Key::Num8),
    (Control::Place(4), Key::Num9),
    (Control::Place(5), Key::Num0),
];

/// Second keys, which work until they are given to something else.
const SPARE_KEYS: [(Target, Keystroke); 5] = [
    spare(Control::Up, Key::ArrowUp),
    spare(Control::Down, Key::ArrowDown),
    spare(Control::Left, Key::ArrowLeft),
    spare(Control::Right, Key::ArrowRight),
    (
        Target::Window(Action::Redo),
        Keystroke::new(Modifiers::COMMAND, Key::Y),
    ),
];

const fn spare(control: Control, key: Key) -> (Target, Keystroke) {
    (Target::Game(control), Keystroke::single(key))
}

/// How a keymap differs from the default. This is what is saved, so that a new default reaches
/// those who have not changed it.
pub type Changes = BTreeMap<Target, Option<Keystroke>>;

/// Each target has one key at most, and no two have the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(BTreeMap<Target, Keystroke>);

impl Default for Keymap {
    fn default() -> Self {
        let game = GAME_KEYS.map(|(control, key)| spare(control, key));
        let window = bindings().filter_map(|b| Some((Target::Window(b.action), b.default_key?)));
        Self(window.chain(game).collect())
    }
}

impl Target {
    /// Escape also closes menus and leaves fields, so it stays where it is.
    pub fn is_fixed(self) -> bool {
        self == Self::Window(Action::Deselect)
    }

    /// Whether version 1 of the preferences can name it. What came later stands last in its list.
    pub fn is_in_version_1(self) -> bool {
        match self {
            Self::Game(control) => !matches!(control, Control::Use | Control::Place(_)),
            Self::Window(action) => action <= Action::Shortcuts,
        }
    }

    /// Its key as this platform writes it, or nothing.
    pub fn key_text(self, ctx: &Context) -> String {
        match Keymap::of(ctx).0.get(&self) {
            Some(keystroke) => keystroke.text(ctx),
            None if self == Self::Game(Control::Walk) => "Shift".into(),
            None => String::new(),
        }
    }
}

impl Keymap {
    /// The one in use. It is kept with the theme and the zoom, where every widget can see it.
    pub fn of(ctx: &Context) -> Arc<Self> {
        ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default::<Arc<Self>>(Self::id())))
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Self::id(), Arc::new(self)));
    }

    fn id() -> Id {
        Id::unique("keymap")
    }

    pub fn target(&self, pressed: Keystroke) -> Option<Target> {
        let own = self.0.iter().map(|(target, key)| (*target, *key));
        let found = own.chain(SPARE_KEYS).find(|(_, key)| *key == pressed);
        found.map(|(target, _)| target)
    }

    /// Gives a target a key or none. Returns the other target that loses the key, if one does.
    pub fn bind(
        &mut self,
        target: Target,
        key: Option<Keystroke>,
    ) -> Result<Option<Target>, String> {
        if target.is_fixed() {
            return Err("Escape always deselects".into());
        }
        let Some(key) = key else {
            self.0.remove(&target);
            return Ok(None);
        };
        if let Some(purpose) = key.reserved_for() {
            return Err(format!("{key} is kept for {purpose}"));
        }
        if key.is_chord() && matches!(target, Target::Game(_)) {
            return Err(format!("{key} is a chord, and the game takes single keys"));
        }
        let loser = self.target(key).filter(|other| *other != target);
        let loser = loser.filter(|other| self.0.get(other) == Some(&key));
        self.0.retain(|_, taken| *taken != key);
        self.0.insert(target, key);
        Ok(loser)
    }

    pub fn with_changes(changes: &Changes) -> Result<Self, String> {
        let mut keymap = Self::default();
        for (&target, &key) in changes {
            keymap.bind(target, key)?;
        }
        Ok(keymap)
    }

    pub fn changes(&self) -> Changes {
        let default = Self::default();
        let targets = self.0.keys().chain(default.0.keys());
        targets
            .filter(|target| self.0.get(target) != default.0.get(target))
            .map(|target| (*target, self.0.get(target).copied()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_reaches_its_own_target_and_could_be_given_back() {
        let keymap = Keymap::default();
        for (target, key) in keymap.0.clone().into_iter().chain(SPARE_KEYS) {
            assert_eq!(keymap.target(key), Some(target));
            assert_eq!(key.reserved_for().is_some(), target.is_fixed(), "{key}");
        }
    }

    #[test]
    fn the_manual_lists_every_target_with_its_default_keys() {
        let manual = include_str!("../../../../docs/window.md");
        let (_, section) = manual.split_once("\n## Keys").unwrap();
        let (section, _) = section.split_once("\n### ").unwrap();
        let rows = section.lines().filter(|line| line.ends_with(")` |"));
        let listed = rows.map(|row| {
            let cells: Vec<_> = row.split('|').map(|cell| cell.replace('`', "")).collect();
            let target = ron::from_str::<Target>(&cells[3]).unwrap();
            if let Target::Window(action) = target {
                assert_eq!(cells[2].trim(), action.label());
            }
            let keys = cells[1].trim().split(" or ");
            let keys = keys.filter(|key| !["none", "Shift"].contains(key));
            let keys = keys.map(|key| Keystroke::try_from(key.to_owned()).unwrap());
            (target, keys.collect::<Vec<_>>())
        });

        let games = crate::registry::GAMES.iter().flat_map(|game| game.keys);
        let targets = games.map(|key| Target::Game(key.control));
        let targets = targets.chain(bindings().map(|binding| Target::Window(binding.action)));
        let mut wanted: BTreeMap<_, _> = targets.map(|target| (target, Vec::new())).collect();
        for (target, key) in Keymap::default().0.into_iter().chain(SPARE_KEYS) {
            wanted.entry(target).or_default().push(key);
        }
        assert_eq!(listed.collect::<BTreeMap<_, _>>(), wanted);
    }

    #[test]
    fn single_keys_go_by_place_and_chords_by_letter() {
        let target =
            |letter, place, held| Keymap::default().target(Keystroke::pressed(letter, place, held));
        let with_shift = target(Key::Colon, Key::Period, Modifiers::SHIFT);
        assert_eq!(with_shift, Some(Target::Window(Action::StepForward)));
        let undo = target(Key::Z, Key::W, Modifiers::COMMAND);
        assert_eq!(undo, Some(Target::Window(Action::Undo)));
        assert_eq!(target(Key::P, Key::P, Modifiers::COMMAND), None);
    }

    #[test]
    fn two_keys_that_are_swapped_stay_so_when_saved() {
        let jump = Target::Game(Control::Jump);
        let play = Target::Window(Action::PlayPause);
        let [p, space] = [Key::P, Key::Space].map(|key| Some(Keystroke::single(key)));
        let mut keymap = Keymap::default();
        assert_eq!(keymap.bind(play, space), Ok(Some(jump)));
        assert_eq!(keymap.bind(jump, p), Ok(None));
        assert_eq!(keymap.changes(), [(jump, p), (play, space)].into());
        assert_eq!(Keymap::with_changes(&keymap.changes()), Ok(keymap));
    }
}
