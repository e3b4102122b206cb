//! Sorts key events into actions, game input and what is left for the widgets.

use eframe::egui::{Context, Event, FocusDirection, Key, Popup};

use super::action::{Action, is_chord};
use super::controls::{Controls, control_at};

/// Who has first claim on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Game,
    TextField,
    Dialog,
}

/// Takes this frame's key events, one by one so that none is lost in a slow frame.
pub fn read(ctx: &Context, owner: Owner, controls: &mut Controls) -> Vec<Action> {
    let menu_is_open = Popup::is_any_open(ctx);
    let mut actions = Vec::new();
    let mut steered = false;
    ctx.input_mut(|input| {
        let held = input.modifiers;
        controls.shift = held.shift && !is_chord(held);
        input.events.retain(|event| match *event {
            Event::WindowFocused(false) => {
                controls.release_all();
                true
            }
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
                if let Some(action) = Action::for_key(key, place, modifiers) {
                    let allowed = match owner {
                        Owner::Game => !(menu_is_open && key == Key::Escape),
                        Owner::TextField => action.works_while_typing(),
                        Owner::Dialog => false,
                    };
                    if allowed && (!repeat || action.repeats()) {
                        actions.push(action);
                    }
                    return !allowed;
                }
                let is_for_game = owner == Owner::Game && !menu_is_open && !is_chord(modifiers);
                let Some(control) = control_at(place).filter(|_| is_for_game) else {
                    return true;
                };
                if !repeat {
                    controls.press(place, control);
                }
                steered = true;
                false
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
