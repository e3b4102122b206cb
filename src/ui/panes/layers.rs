//! The Layers pane: switches for what the viewport draws, and the legend.

use eframe::egui::{Color32, RichText, Sense, Ui, vec2};

use crate::engine::EventKind;
use crate::timeline::MARKED;
use crate::ui::kit::theme::{CLASSES, VERDICTS, class_name, event_name, palette, verdict_name};
use crate::ui::kit::widgets::{block, caption, event_sign, pane_scroll, swatch, verdict_sign};
use crate::ui::model::extras::{Extras, GameLayer};
use crate::ui::model::faces::Faces;
use crate::ui::model::layers::{Coloring, Layer, Layers};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::{Request, Workbench};

pub const PANE: PaneKind = PaneKind::new("Layers", "Layers", |_| Box::new(show));

type Switch = (Layer, &'static str, &'static str);

const LEVEL: &[Switch] = &[
    (Layer::TERRAIN, "Terrain", "The faces of the height map"),
    (Layer::MODELS, "Models", "All other faces that stay put"),
    (
        Layer::DECOR,
        "Not solid",
        "A mesh's objects that collide with nothing, drawn faintly",
    ),
    (
        Layer::BACKS,
        "Backs",
        "Tints and stripes every face that is seen from behind",
    ),
    (Layer::EDGES, "Edges", "The outline of every face"),
    (
        Layer::NORMALS,
        "Normals",
        "Which way the nearby faces point",
    ),
    (
        Layer::MODEL_BOUNDS,
        "Extents",
        "A box around each model's faces",
    ),
    (
        Layer::LIQUIDS,
        "Water",
        "Liquids in their own colours, whatever colours the rest",
    ),
    (
        Layer::SHADOWS,
        "Shadows",
        "The sun's shadows, and the squares on floors",
    ),
    (Layer::LABELS, "Labels", "The names of the level's markers"),
    (
        Layer::CUT_AWAY,
        "Cut away",
        "Opens ceilings and walls that would hide the player",
    ),
];

const ACTORS: &[Switch] = &[
    (Layer::BODIES, "Bodies", "The volumes that collide"),
    (
        Layer::FIGURES,
        "Figures",
        "The visible figures, which collide with nothing",
    ),
    (Layer::BOUNDS, "Bounds", "Outlines that are not solid"),
    (
        Layer::PATH,
        "Path",
        "Where the player has been, and where the recording takes him",
    ),
];

const PROBES: &[Switch] = &[
    (Layer::PROBES, "Probes", "The tests of the last update"),
    (
        Layer::ALL_ACTORS,
        "Everyone's",
        "Every actor's probes and stages, and not only the selected one's",
    ),
    (
        Layer::X_RAY,
        "X-ray",
        "Shows probes and paths faintly through whatever hides them",
    ),
    (
        Layer::TRAILS,
        "Trails",
        "The probes of earlier updates, fading",
    ),
];

fn show(ui: &mut Ui, bench: &Workbench) {
    let (game, extras, moment) = (bench.session.game(), bench.extras(), bench.moment.clone());
    let mut draft = bench.layers.clone();
    let layers = &mut draft;
    pane_scroll().show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        coloring(ui, layers, &moment.faces, extras);
        own_layers(ui, layers, game.title, extras.layers);
        for (title, switches) in [("Level", LEVEL), ("Actors", ACTORS), ("Probes", PROBES)] {
            caption(ui, title);
            grid(ui, switches.iter(), |ui, &(layer, name, tip)| {
                if ui
                    .checkbox(&mut layers.has(layer), name)
                    .on_hover_text(tip)
                    .clicked()
                {
                    layers.shown.toggle(layer);
                }
            });
        }
        grid(ui, layers.topics.iter_mut(), |ui, (topic, shown)| {
            ui.checkbox(shown, *topic)
                .on_hover_text(format!("The {topic} probes"));
        });
        caption(ui, "Arrows and lines");
        let colors = palette(ui);
        let lines = [
            (colors.changed, "wanted"),
            (colors.path, "travelled"),
            (colors.edit, "before edit"),
            (colors.ghost, "ghost"),
            (colors.record, "compared"),
        ];
        swatches(ui, lines.into());
        caption(ui, "Verdicts and events");
        grid(ui, VERDICTS.into_iter(), |ui, verdict| {
            verdict_sign(ui, verdict, palette(ui).verdict(verdict));
            ui.label(verdict_name(verdict));
        });
        // A hit has the same sign as a verdict and as an event.
        let events = MARKED.into_iter().filter(|kind| *kind != EventKind::Hit);
        grid(ui, events, |ui, kind| {
            let (rect, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
            ui.painter()
                .add(event_sign(rect.center(), kind, palette(ui).event(kind)));
            ui.label(event_name(kind));
        });
    });
    if draft != bench.layers {
        bench.send(Request::ShowLayers(draft));
    }
}

fn own_layers(ui: &mut Ui, layers: &mut Layers, title: &str, own: &[GameLayer]) {
    if !own.is_empty() {
        caption(ui, title);
    }
    grid(ui, own.iter(), |ui, layer| {
        let mut shown = layers.own.contains(layer.name);
        let mut name = RichText::new(layer.name);
        if shown {
            name = name.color((layer.color)(palette(ui)));
        }
        let switch = ui.checkbox(&mut shown, name).on_hover_text(layer.tip);
        if switch.clicked() && !layers.own.remove(layer.name) {
            layers.own.insert(layer.name);
        }
    });
}

fn coloring(ui: &mut Ui, layers: &mut Layers, faces: &Faces, extras: &Extras) {
    let colors = palette(ui);
    let (surfaces, has_decor) = (&faces.surfaces, !faces.scenery.decor.is_empty());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (coloring, name, tip) in [
            (
                Coloring::Class,
                "Class",
                "Colour faces by how the engine treats them",
            ),
            (
                Coloring::Surface,
                "Surface",
                "Colour faces by what they are made of",
            ),
            (
                Coloring::Tested,
                "Tested",
                "Colour the faces that this update's probes were tested against",
            ),
        ] {
            ui.selectable_value(&mut layers.coloring, coloring, name)
                .on_hover_text(tip);
        }
    });
    let mut legend = Vec::new();
    match layers.coloring {
        Coloring::Class => legend.extend(CLASSES.map(|it| (colors.class(it), class_name(it)))),
        Coloring::Surface => {
            legend.extend(surfaces.iter().map(|it| (extras.color_of(it, colors), *it)));
            legend.push((colors.neutral, "plain"));
        }
        Coloring::Tested => {
            legend.extend(VERDICTS.map(|it| (colors.verdict(it), verdict_name(it))));
            legend.push((colors.neutral, "not tested"));
        }
    }
    if layers.has(Layer::BACKS) {
        legend.push((colors.back, "back"));
    }
    if layers.has(Layer::DECOR) && has_decor {
        legend.push((colors.tint(colors.text, 0.3), "not solid"));
    }
    swatches(ui, legend);
}

fn swatches(ui: &mut Ui, legend: Vec<(Color32, &str)>) {
    grid(ui, legend.into_iter(), |ui, it| swatch(ui, it.0, it.1));
}

/// Lays items out in as many even columns as fit.
fn grid<T>(ui: &mut Ui, items: impl Iterator<Item = T>, mut cell: impl FnMut(&mut Ui, T)) {
    let columns = (ui.available_width() / 88.0).floor().max(1.0);
    let width = ui.available_width() / columns;
    let mut items = items.peekable();
    block(ui, ui.next_auto_id(), |ui| {
        while items.peek().is_some() {
            ui.horizontal(|ui| {
                let left = ui.cursor().left();
                for (column, item) in items.by_ref().take(columns as usize).enumerate() {
                    ui.add_space(left + column as f32 * width - ui.cursor().left());
                    cell(ui, item);
                }
            });
        }
    });
}
