//! Sorts key events into actions, game input and what is left for the widgets.

use std::collections::VecDeque;
use std::time::Duration;

use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

use crate::ui::kit::action::Action;
use crate::ui::kit::keymap::{Keymap, Keystroke, Target, is_chord, note_press};
use crate::ui::model::controls::Controls;
use crate::ui::panes::roll::{awaits_clipboard, is_clipboard_key};

const FIRST_REPEAT_SECONDS: f64 = 0.5;
const REPEAT_SECONDS: f64 = 1.0 / 30.0;

/// Who has first claim on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Game,
    TextField,
    Dialog,
}

/// A key that is held to do its action again and again. The system's own repeats will not do, as
/// they end when a game key is pressed.
struct Repeat {
    place: Key,
    action: Action,
    is_chord: bool,
    due: f64,
}

/// A slow frame brings many events at once. They are taken one by one, so that each action meets
/// the game keys as they were when it was asked for.
#[derive(Default)]
pub struct Keyboard {
    unread: VecDeque<Event>,
    repeat: Option<Repeat>,
    /// A letter that opens the console must not also be typed into it.
    owns_next_text: bool,
    /// Whether a key has been read that takes effect only as the panes are drawn. The keys after
    /// it wait for the next pass.
    is_waiting: bool,
}

impl Keyboard {
    /// Takes this pass's key events from egui. Those meant for widgets are given back as they come up.
    pub fn begin_pass(&mut self, ctx: &Context) {
        // The text that a paste key had to ask for comes before the keys that followed that key.
        self.is_waiting = awaits_clipboard(ctx);
        let is_answer = |event: &Event| self.is_waiting && matches!(event, Event::Paste(_));
        ctx.input_mut(|input| {
            let is_taken = |event: &mut Event| is_of_keyboard(event) && !is_answer(event);
            self.unread.extend(input.events.extract_if(.., is_taken));
        });
    }

    /// Reads on to the next action, which is to be performed before this is called again.
    pub fn next_action(
        &mut self,
        ctx: &Context,
        owner: Owner,
        controls: &mut Controls,
    ) -> Option<Action> {
        while !self.is_waiting
            && let Some(event) = self.unread.pop_front()
        {
            if let Some(action) = self.read(ctx, event, owner, controls) {
                self.is_waiting = action.takes_keyboard();
                return Some(action);
            }
        }
        if owner != Owner::Game {
            controls.release_all();
            self.repeat = None;
        }
        if !self.unread.is_empty() {
            ctx.request_repaint();
            return None;
        }
        let now = ctx.input(|input| input.time);
        let repeat = self.repeat.as_mut()?;
        if now < repeat.due {
            ctx.request_repaint_after(Duration::from_secs_f64(repeat.due - now));
            return None;
        }
        // A stall is not made up for.
        repeat.due = (repeat.due + REPEAT_SECONDS).max(now + REPEAT_SECONDS / 2.0);
        Some(repeat.action)
    }

    fn read(
        &mut self,
        ctx: &Context,
        event: Event,
        owner: Owner,
        controls: &mut Controls,
    ) -> Option<Action> {
        match event {
            Event::WindowFocused(false) => {
                controls.release_all();
                self.repeat = None;
            }
            Event::ModifiersChanged(held) => self.note_modifiers(held, controls),
            Event::Text(_) if std::mem::take(&mut self.owns_next_text) => return None,
            Event::Key {
                key,
                physical_key,
                pressed: false,
                ..
            } => {
                let place = physical_key.unwrap_or(key);
                controls.release(place);
                self.repeat.take_if(|repeat| repeat.place == place);
            }
            Event::Key {
                key,
                physical_key,
                repeat,
                modifiers,
                ..
            } => {
                let (place, menu_is_open) = (physical_key.unwrap_or(key), Popup::is_any_open(ctx));
                let pressed = Keystroke::pressed(key, place, modifiers);
                self.note_modifiers(modifiers, controls);
                self.owns_next_text = false;
                if modifiers.is_none() {
                    note_press(ctx, place, key);
                }
                let is_allowed = |action: Action| match owner {
                    Owner::Game => !(menu_is_open && key == Key::Escape),
                    Owner::TextField => {
                        action.works_while_typing() && pressed.is_free_while_typing()
                    }
                    Owner::Dialog => false,
                };
                match Keymap::of(ctx).target(pressed) {
                    Some(Target::Window(action)) if is_allowed(action) => {
                        keep_focus(ctx);
                        self.owns_next_text = !pressed.is_free_while_typing();
                        // egui takes a press for a repeat if Shift changed the key's letter before its release.
                        let is_held = self.repeat.as_ref().is_some_and(|held| held.place == place);
                        if repeat && (is_held || !action.repeats()) {
                            return None;
                        }
                        self.repeat = action.repeats().then(|| Repeat {
                            place,
                            action,
                            is_chord: pressed.is_chord(),
                            due: ctx.input(|input| input.time) + FIRST_REPEAT_SECONDS,
                        });
                        return Some(action);
                    }
                    Some(Target::Game(control)) if owner == Owner::Game && !menu_is_open => {
                        keep_focus(ctx);
                        if !repeat {
                            controls.press(place, control);
                        }
                        return None;
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        self.is_waiting = owner == Owner::Game && is_clipboard_key(&event);
        ctx.input_mut(|input| input.events.push(event));
        None
    }

    fn note_modifiers(&mut self, held: Modifiers, controls: &mut Controls) {
        controls.shift = held.shift && !is_chord(held);
        self.repeat
            .take_if(|repeat| repeat.is_chord != is_chord(held));
    }
}

fn is_of_keyboard(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Key { .. }
            | ModifiersChanged(_)
            | Text(_)
            | Ime(_)
            | Copy
            | Cut
            | Paste(_)
            | PasteImage(_)
            | WindowFocused(_)
    )
}

/// egui has already read the arrows as a wish to move the focus.
fn keep_focus(ctx: &Context) {
    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
}
