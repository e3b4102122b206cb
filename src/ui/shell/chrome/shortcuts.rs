//! The sheet that lists every key and mouse gesture, and on which keys are changed.

use eframe::egui::{
    Align, Button, Context, Event, FocusDirection, Key, Label, Layout, RichText, ScrollArea, Ui,
    vec2,
};

use crate::engine::{Control, Game};
use crate::registry;
use crate::ui::kit::action::{Action, SECTIONS};
use crate::ui::kit::keymap::{Keymap, Keystroke, Target};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{Icon, capitalised, caption, dialog, icon_button};

const COLUMN_WIDTH: f32 = 350.0;
const KEY_WIDTH: f32 = 108.0;

const MOUSE: &[(&str, &str)] = &[
    ("Click", "Select a face, actor or probe"),
    ("Drag", "Orbit the point picked last"),
    ("Middle drag", "Pan; so does Shift+drag"),
    ("Wheel", "Zoom to the cursor"),
    ("Right drag", "Look; the game's keys fly"),
    ("Right click", "Place, orbit or measure here"),
    ("Drag actor", "Move it once selected; Shift lifts"),
    ("Drag its knob", "Turn it"),
];

const MOUSE_IN_TIME: &[(&str, &str)] = &[
    ("Wheel", "Zoom the timeline"),
    ("Middle drag", "Pan the timeline"),
    ("Shift+drag", "Select frames to loop or copy"),
    ("Game key", "Toggle it on the selected frames"),
    ("Drag an edit", "Move it to another frame"),
    ("Drag in Inputs", "Paint or erase a key"),
    ("Right click", "On a value: why, plot, freeze"),
];

/// What stands at the start of a row.
#[derive(Clone, Copy, PartialEq)]
enum Means {
    Key(Target),
    Fixed(&'static str),
}

type Section = (&'static str, Vec<(Means, String)>);

#[derive(Default)]
pub struct KeySheet {
    pub is_open: bool,
    /// What the next key pressed is for.
    waiting: Option<Target>,
    /// Why the last key was refused, or what lost it.
    warning: Option<String>,
}

impl KeySheet {
    pub fn show(&mut self, ctx: &Context, game: &Game) {
        if !self.is_open {
            return;
        }
        let sections = sections(game);
        self.read_keys(ctx, &sections);
        let room = ctx.content_rect().size() - vec2(60.0, 110.0);
        let count = ((room.x / COLUMN_WIDTH) as usize).clamp(1, 3);
        let modal = dialog(ctx, "shortcuts").show(ctx, |ui| {
            ui.set_width(count as f32 * COLUMN_WIDTH);
            self.heading(ui, &sections);
            let scroll = ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y);
            scroll.show(ui, |ui| {
                ui.columns(count, |columns| {
                    for section in &sections {
                        let height = |ui: &&mut Ui| ui.cursor().top() as i32;
                        if let Some(shortest) = columns.iter_mut().min_by_key(height) {
                            self.section(shortest, section);
                        }
                    }
                });
            });
        });
        if modal.should_close() || !self.is_open {
            *self = Self::default();
        }
    }

    /// Takes a key that is waited for before any widget can act on it.
    fn read_keys(&mut self, ctx: &Context, sections: &[Section]) {
        let events = ctx.input(|input| input.events.clone());
        for pressed in events.iter().filter_map(keystroke) {
            let Some(target) = self.waiting else {
                let toggle = Some(Target::Window(Action::Shortcuts));
                self.is_open &= Keymap::of(ctx).target(pressed) != toggle;
                continue;
            };
            ctx.input_mut(|input| input.events.retain(|event| keystroke(event).is_none()));
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            self.give(ctx, target, pressed, sections);
        }
    }

    fn give(&mut self, ctx: &Context, target: Target, pressed: Keystroke, sections: &[Section]) {
        let mut keymap = Keymap::clone(&Keymap::of(ctx));
        let outcome = if pressed == Keystroke::single(Key::Escape) {
            Ok(None)
        } else {
            let clears = pressed == Keystroke::single(Key::Backspace);
            keymap.bind(target, (!clears).then_some(pressed))
        };
        self.waiting.take_if(|_| outcome.is_ok());
        self.warning = match outcome {
            Ok(loser) => loser.map(|loser| {
                let (key, loser) = (pressed.text(ctx), name(loser, sections));
                format!("{key} was the key of “{loser}”, which now has none.")
            }),
            Err(refusal) => Some(format!("{refusal}. Press another, or Esc.")),
        };
        keymap.install(ctx);
    }

    fn heading(&mut self, ui: &mut Ui, sections: &[Section]) {
        ui.horizontal(|ui| {
            ui.heading("Keys and mouse");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::Close, "Close the sheet").clicked() {
                    ui.close();
                }
                let is_changed = *Keymap::of(ui.ctx()) != Keymap::default();
                let reset = ui.add_enabled(is_changed, Button::new("Reset all keys"));
                if reset.clicked() {
                    Keymap::default().install(ui.ctx());
                    (self.waiting, self.warning) = (None, None);
                }
            });
        });
        match (&self.warning, self.waiting) {
            (Some(warning), _) => ui.colored_label(palette(ui).changed, warning),
            (None, Some(target)) => ui.label(format!(
                "Press the new key for “{}”. Backspace leaves it none, and Esc cancels.",
                name(target, sections)
            )),
            (None, None) => ui.weak("Click a key to change it."),
        };
    }

    fn section(&mut self, ui: &mut Ui, (title, rows): &Section) {
        ui.add_space(6.0);
        caption(ui, title);
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().button_padding = vec2(5.0, 0.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        for (means, effect) in rows {
            ui.horizontal(|ui| {
                let end = ui.cursor().left() + KEY_WIDTH + 10.0;
                match *means {
                    Means::Key(target) => self.key_button(ui, target, effect),
                    Means::Fixed(text) => drop(ui.label(RichText::new(text).monospace().weak())),
                }
                ui.add_space((end - ui.cursor().left()).max(0.0));
                ui.add(Label::new(effect).truncate());
            });
        }
    }

    fn key_button(&mut self, ui: &mut Ui, target: Target, effect: &str) {
        let is_waiting = self.waiting == Some(target);
        let text = match target.key_text(ui.ctx()) {
            _ if is_waiting => RichText::new("Press a key"),
            none if none.is_empty() => RichText::new("none").weak(),
            key => RichText::new(key).color(palette(ui).accent),
        };
        let button = Button::new(text.monospace()).selected(is_waiting);
        let button = ui
            .add_enabled(!target.is_fixed(), button.min_size(vec2(KEY_WIDTH, 16.0)))
            .accessible_name(format!("Key for {effect}"));
        if button.clicked() {
            (self.waiting, self.warning) = ((!is_waiting).then_some(target), None);
            ui.request_repaint();
        }
    }
}

/// The keystroke that an event begins, if it begins one.
fn keystroke(event: &Event) -> Option<Keystroke> {
    let Event::Key {
        key,
        physical_key,
        pressed: true,
        repeat: false,
        modifiers,
    } = *event
    else {
        return None;
    };
    let pressed = Keystroke::pressed(key, physical_key.unwrap_or(key), modifiers);
    (!pressed.is_modifier()).then_some(pressed)
}

/// A control that the open game lacks is named after a game that has it.
fn name(target: Target, sections: &[Section]) -> String {
    let mut rows = sections.iter().flat_map(|(_, rows)| rows);
    let row = rows.find(|(means, _)| *means == Means::Key(target));
    let elsewhere = registry::GAMES.iter().find_map(|game| {
        let key = game
            .keys
            .iter()
            .find(|key| Target::Game(key.control) == target)?;
        Some(format!("{} in {}", key.name, game.title))
    });
    row.map(|(_, name)| name.to_string())
        .or(elsewhere)
        .unwrap_or_default()
}

/// Which way a control works an axis. The sign would mislead, as forward can be negative.
fn way(control: Control) -> &'static str {
    match control {
        Control::Up => "up",
        Control::Down => "down",
        Control::Left => "left",
        Control::Right => "right",
        _ => "",
    }
}

fn sections(game: &Game) -> Vec<Section> {
    let row = |control, name: &str| (Means::Key(Target::Game(control)), capitalised(name));
    let keys = game.keys.iter().map(|key| row(key.control, key.name));
    let axes = game.axes.iter().flat_map(|axis| {
        axis.controls
            .map(|control| row(control, &format!("{} {}", axis.name, way(control))))
    });
    let arrows = (Means::Fixed("Arrows"), "Also move".into());
    let mouse = |rows: &[(&'static str, &str)]| {
        let rows = rows.iter();
        rows.map(|&(gesture, effect)| (Means::Fixed(gesture), effect.into()))
            .collect()
    };
    let mut all: Vec<Section> = vec![(game.title, keys.chain(axes).chain([arrows]).collect())];
    for &(title, bindings) in SECTIONS {
        let rows = bindings
            .iter()
            .map(|b| (Means::Key(Target::Window(b.action)), b.label.into()));
        all.push((title, rows.collect()));
    }
    all.insert(2, ("Mouse in the viewport", mouse(MOUSE)));
    all.insert(3, ("Mouse in time", mouse(MOUSE_IN_TIME)));
    all
}
