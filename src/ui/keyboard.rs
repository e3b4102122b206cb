//! Sorts key events into actions, game input and what is left for the widgets.

use eframe::egui::{Context, Event, FocusDirection, Key, Popup};

use super::action::Action;
use super::controls::Controls;
use super::keymap::{Keymap, Keystroke, Target, is_chord};

/// Who has first claim on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Game,
    TextField,
    Dialog,
}

/// Takes this frame's key events, one by one so that none is lost in a slow frame.
pub fn read(ctx: &Context, owner: Owner, controls: &mut Controls) -> Vec<Action> {
    let (keymap, menu_is_open) = (Keymap::of(ctx), Popup::is_any_open(ctx));
    let mut actions = Vec::new();
    let mut steered = false;
    // A letter that opens the console must not also be typed into it.
    let mut owns_next_text = false;
    ctx.input_mut(|input| {
        let held = input.modifiers;
        controls.shift = held.shift && !is_chord(held);
        input.events.retain(|event| match *event {
            Event::WindowFocused(false) => {
                controls.release_all();
                true
            }
            Event::Text(_) => !std::mem::take(&mut owns_next_text),
            Event::Key {
                key,
                physical_key,
                pressed: false,
                ..
            } => {
                controls.release(physical_key.unwrap_or(key));
                true
            }
            Event::Key {
                key,
                physical_key,
                repeat,
                modifiers,
                ..
            } => {
                let place = physical_key.unwrap_or(key);
                let pressed = Keystroke::pressed(key, place, modifiers);
                owns_next_text = false;
                match keymap.target(pressed) {
                    Some(Target::Window(action)) => {
                        let allowed = match owner {
                            Owner::Game => !(menu_is_open && key == Key::Escape),
                            Owner::TextField => {
                                action.works_while_typing() && pressed.is_free_while_typing()
                            }
                            Owner::Dialog => false,
                        };
                        if allowed && (!repeat || action.repeats()) {
                            actions.push(action);
                        }
                        steered |= allowed;
                        owns_next_text = allowed && !pressed.is_free_while_typing();
                        !allowed
                    }
                    Some(Target::Game(control)) if owner == Owner::Game && !menu_is_open => {
                        if !repeat {
                            controls.press(place, control);
                        }
                        steered = true;
                        false
                    }
                    _ => true,
                }
            }
            _ => true,
        });
    });
    if owner != Owner::Game {
        controls.release_all();
    }
    if steered {
        // egui has already read the arrows as a wish to move the focus.
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    actions
}
