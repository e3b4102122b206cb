//! The sheet that lists every key and mouse gesture.

use eframe::egui::{Align, Context, Key, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::engine::Game;
use crate::ui::action::SECTIONS;
use crate::ui::controls::key_cap;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, caption, dialog, icon_button};

const COLUMN_WIDTH: f32 = 330.0;

const MOUSE: &[(&str, &str)] = &[
    ("Click", "Select a face, actor or probe"),
    ("Drag", "Orbit the point picked last"),
    ("Middle drag", "Pan; so does Shift+drag"),
    ("Wheel", "Zoom to the cursor"),
    ("Right drag", "Look; fly with WASD, E and Q"),
    ("Right click", "Place, orbit or measure here"),
    ("Drag actor", "Move it once selected; Shift lifts"),
    ("Drag its knob", "Turn it"),
];

const MOUSE_IN_TIME: &[(&str, &str)] = &[
    ("Wheel", "Zoom the timeline"),
    ("Middle drag", "Pan the timeline"),
    ("Shift+drag", "Select frames to loop or copy"),
    ("Drag an edit", "Move it to another frame"),
    ("Drag in Inputs", "Paint or erase a key"),
    ("Right click", "On a value: why, plot, freeze"),
];

type Section = (String, Vec<(String, String)>);

pub fn shortcut_sheet(ctx: &Context, open: &mut bool, game: &Game) {
    if !*open {
        return;
    }
    let room = ctx.content_rect().size() - vec2(60.0, 100.0);
    let count = ((room.x / COLUMN_WIDTH) as usize).clamp(1, 3);
    let modal = dialog(ctx, "shortcuts").show(ctx, |ui| {
        ui.set_width(count as f32 * COLUMN_WIDTH);
        ui.horizontal(|ui| {
            ui.heading("Keys and mouse");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::Close, "Close the sheet").clicked() {
                    ui.close();
                }
            });
        });
        let scroll = ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y);
        scroll.show(ui, |ui| {
            ui.columns(count, |columns| {
                for section in sections(ctx, game) {
                    let height = |ui: &&mut Ui| ui.cursor().top() as i32;
                    if let Some(shortest) = columns.iter_mut().min_by_key(height) {
                        section_ui(shortest, section);
                    }
                }
            });
        });
    });
    let toggled = ctx.input(|input| input.key_pressed(Key::F1));
    *open = !modal.should_close() && !toggled;
}

fn sections(ctx: &Context, game: &Game) -> Vec<Section> {
    let keys = game
        .keys
        .iter()
        .map(|key| (key_cap(key.control).into(), key.name.into()));
    let axes = game
        .axes
        .iter()
        .map(|axis| (axis.controls.map(key_cap).join(" "), axis.name.into()));
    let arrows = ("Arrows".into(), "The same as WASD".into());
    let mouse = |rows: &[(&str, &str)]| {
        let rows = rows.iter();
        rows.map(|&(gesture, effect)| (gesture.into(), effect.into()))
            .collect()
    };
    let mut all = vec![(
        game.title.into(),
        keys.chain(axes).chain([arrows]).collect(),
    )];
    for (title, bindings) in SECTIONS {
        let rows = bindings
            .iter()
            .map(|b| (b.action.shortcut_text(ctx), b.label.into()));
        all.push(((*title).into(), rows.collect()));
    }
    all.insert(2, ("Mouse in the viewport".into(), mouse(MOUSE)));
    all.insert(3, ("Mouse in time".into(), mouse(MOUSE_IN_TIME)));
    all
}

fn section_ui(ui: &mut Ui, (title, rows): Section) {
    ui.add_space(6.0);
    caption(ui, &title);
    ui.spacing_mut().interact_size.y = 16.0;
    for (keys, effect) in rows {
        ui.horizontal(|ui| {
            let end = ui.cursor().left() + 104.0;
            ui.label(RichText::new(keys).monospace().color(palette(ui).accent));
            ui.add_space(end - ui.cursor().left());
            ui.add(Label::new(effect).truncate());
        });
    }
}
