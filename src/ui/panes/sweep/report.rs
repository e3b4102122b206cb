//! The results: sliders, the map, and the run that was opened.

use eframe::egui::{
    Color32, CursorIcon, Rect, Sense, Slider, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::engine::grouped;
use crate::timeline::Session;
use crate::timeline::sweep::{Flaw, Grade, heat};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{picture, quoted, rounded, small_print, swatch};
use crate::ui::model::sweeper::{Gesture, Map};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

const MAP_HEIGHT: f32 = 170.0;
const LEAST_MAP_SIDE: f32 = 24.0;

pub fn show(ui: &mut Ui, map: &Map, bench: &Workbench) {
    match map.sweep().plan().about.as_str() {
        "" => ui.weak(map.sweep().describe()),
        about => ui.weak(quoted(about)).on_hover_text(map.sweep().describe()),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(map.results.summary());
        let left = map.sweep().run_count() - map.results.done();
        if left > 0 && !map.is_running() {
            ui.weak(format!("Cancelled with {} to go.", grouped(left)));
        }
        let tip = "The highest score, or else the quickest success";
        if let Some(best) = map.best {
            let open = ui.button("Open the best").on_hover_text(tip);
            open.sends(bench, Gesture::Run(best));
        }
    });
    if !map.sweep().is_of_level(bench.branch()) {
        let text = "This branch adjusts the level differently. These results are not of it.";
        ui.colored_label(palette(ui).changed, text);
    }
    for failure in map.results.failures() {
        ui.colored_label(ui.visuals().error_fg_color, failure);
    }
    sliders(ui, map, bench);
    if let Some(run) = drawn_map(ui, map) {
        bench.send(Gesture::Run(run));
    }
    legend(ui, map);
    match &map.chosen {
        Some((run, lines)) => chosen(ui, map, *run, lines, bench),
        None => drop(ui.weak("Click a cell to open its run as a branch.")),
    }
}

fn sliders(ui: &mut Ui, map: &Map, bench: &Workbench) {
    let dimensions = map.results.sweep().dimensions().iter().skip(2);
    for (place, dimension) in dimensions.enumerate().filter(|(_, it)| it.count > 1) {
        let shown = map.slice[place];
        ui.horizontal_wrapped(|ui| {
            let (mut index, mut takes_all) = (shown.unwrap_or(0), shown.is_none());
            ui.label(&dimension.name);
            let all = ui.checkbox(&mut takes_all, "all");
            all.accessible_name(format!("All of {}", dimension.name));
            ui.spacing_mut().slider_width = 150.0;
            let slider = Slider::new(&mut index, 0..=dimension.count - 1).show_value(false);
            let slider = ui
                .add(slider)
                .accessible_name(format!("Shown {}", dimension.name));
            takes_all &= !(slider.changed() || slider.is_pointer_button_down_on());
            let wanted = (!takes_all).then_some(index);
            if wanted != shown {
                bench.send(Gesture::Slice(place, wanted));
            }
            match wanted {
                Some(index) => ui.strong(dimension.describe(index)),
                None => ui.weak(format!("{} values", dimension.count)),
            };
        });
    }
}

/// The map with its rows running upward. Returns the run that was clicked.
fn drawn_map(ui: &mut Ui, map: &Map) -> Option<usize> {
    let Some(texture) = &map.texture else {
        if !map.sweep().has_map() {
            ui.weak("The first two variables have too many values for a map.");
        }
        return None;
    };
    let [columns, rows] = map.sweep().map_size();
    let cells = vec2(columns as f32, rows as f32);
    let room = vec2(ui.available_width(), MAP_HEIGHT);
    let size = match map.sweep().plan().area {
        Some(_) => cells * (room / cells).min_elem(),
        None => room.min(vec2(room.x, cells.y * LEAST_MAP_SIDE)),
    };
    let (rect, response) = picture(
        ui,
        size.max(Vec2::splat(LEAST_MAP_SIDE)),
        Sense::CLICK,
        "The sweep's map",
    );
    let (colors, painter) = (palette(ui), ui.painter());
    painter.rect_filled(rect, 0.0, colors.well);
    let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
    painter.image(texture.id(), rect, upside_down, Color32::WHITE);
    let cell_size = rect.size() / cells;
    for wall in &map.walls {
        let ends = wall.map(|it| rect.left_bottom() + vec2(it.x, -it.y) * cell_size);
        painter.line_segment(ends, Stroke::new(1.2, Color32::WHITE));
    }
    let hovered = response.hover_pos().map(|pointer| {
        let at = (pointer - rect.min) / cell_size;
        (at.x as usize).min(columns - 1) + (rows - 1).saturating_sub(at.y as usize) * columns
    });
    for cell in map.chosen_cell().into_iter().chain(hovered) {
        let at = vec2((cell % columns) as f32, (rows - 1 - cell / columns) as f32);
        let frame = Rect::from_min_size(rect.min + at * cell_size, cell_size);
        for (width, color) in [(3.0, Color32::BLACK), (1.5, Color32::WHITE)] {
            painter.rect_stroke(frame, 0.0, Stroke::new(width, color), StrokeKind::Outside);
        }
    }
    let sides = map.sweep().dimensions().iter().zip(["across", "up"]);
    let sides = sides.map(|(side, way)| {
        let [first, last] = [0, side.count - 1].map(|index| side.value(index));
        format!("{} {first} to {last} {way}", side.name)
    });
    small_print(ui, sides.collect::<Vec<_>>().join(", "));
    let (cell, is_clicked) = (hovered?, response.clicked());
    let response = response.on_hover_text_at_pointer(map.describe_cell(cell)?);
    response.on_hover_cursor(CursorIcon::PointingHand);
    map.tiles[cell].run.filter(|_| is_clicked)
}

fn legend(ui: &mut Ui, map: &Map) {
    let color = |amount: f32| {
        let [red, green, blue] = heat(amount);
        Color32::from_rgb(red, green, blue)
    };
    ui.horizontal_wrapped(|ui| {
        if let Some([least, greatest]) = map.results.score_range() {
            swatch(ui, color(0.0), &format!("score {}", rounded(least)));
            swatch(ui, color(1.0), &format!("score {}", rounded(greatest)));
        } else if map.slice.contains(&None) {
            ui.label("Met:");
            let shares = [
                (1.0, "always"),
                (0.75, "¾"),
                (0.5, "½"),
                (0.25, "¼"),
                (0.0, "seldom"),
            ];
            for (share, meaning) in shares {
                swatch(ui, color(share), meaning);
            }
        } else {
            swatch(ui, color(1.0), "met");
        }
        if map.results.count(Grade::Missed) > map.results.count_flawed(Flaw::NotJudged) {
            let missed = map
                .tiles
                .iter()
                .position(|it| it.played > 0 && it.heat.is_none());
            if let Some(color) = missed.and_then(|it| map.color_of(it)) {
                swatch(ui, color, "missed");
            }
        }
    });
}

fn chosen(ui: &mut Ui, map: &Map, run: usize, lines: &str, bench: &Workbench) {
    let outcome = map.results.get(run).map(|outcome| outcome.describe());
    ui.horizontal_wrapped(|ui| {
        ui.strong(format!("Run {run} {}", outcome.unwrap_or_default()));
        let tip = "Console lines that play this run again";
        if ui.button("Copy the set-up").on_hover_text(tip).clicked() {
            ui.ctx().copy_text(set_up(map, run, lines, &bench.session));
            bench.send(Request::Inform(
                "Copied. Paste it into the console to play it.".into(),
            ));
        }
    });
    let windows = map.results.windows(run);
    for (place, (dimension, index)) in map.sweep().indices(run).enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.strong(format!("{} {}", dimension.name, dimension.describe(index)));
            if let Some(window) = windows.get(place) {
                ui.label(format!("works for {}", window.describe(dimension)));
            }
        });
    }
    if let Some(note) = &map.stand_in_note {
        ui.colored_label(ui.visuals().warn_fg_color, note);
    }
    ui.monospace(lines);
}

/// A run's console lines, under comments that say where it starts and what its values are.
fn set_up(map: &Map, run: usize, lines: &str, session: &Session) -> String {
    let start = session.name().replace(char::is_control, " ");
    let mut comments = vec![format!("With {start} open:")];
    if session.is_modified() {
        comments.push("To play this elsewhere, save the recording and open that.".into());
    }
    let values = map.sweep().indices(run);
    comments.extend(values.map(|(it, index)| format!("{} {}", it.name, it.describe(index))));
    comments.extend(map.stand_in_note.clone());
    let comments = comments.iter().map(|text| format!("# {text}\n"));
    comments.collect::<String>() + lines + "\n"
}
