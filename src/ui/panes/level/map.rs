//! The map of levels that doors join: a box for each, a line for each door, and a click goes there.

use eframe::egui::{
    Align2, FontId, Id, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use glam::IVec2;

use super::grid::{arrange, on_map};
use crate::engine::{Exit, LevelInfo};
use crate::timeline::Command;
use crate::timeline::explore::{Landmark, reach_color};
use crate::ui::kit::theme::{Palette, palette};
use crate::ui::kit::widgets::{capitalised, picture, small_print};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::Sends;

/// The side of a cell, in points.
const CELLS: std::ops::RangeInclusive<f32> = 22.0..=72.0;
/// The share of it that a box takes.
const FILLED: Vec2 = vec2(0.7, 0.56);

/// In cells.
const MARGIN: f32 = 0.2;

#[derive(Default)]
pub struct LevelMap {
    /// The cells, with the count of reloads that they are for.
    cells: (Option<usize>, Vec<IVec2>),
}

impl LevelMap {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let (world, colors) = (bench.moment.world(), palette(ui));
        let (levels, view) = (&world.contents().levels, world.game().view_from_engine);
        let reloads = Some(bench.session.reloads());
        if self.cells.0 != reloads || self.cells.1.len() != levels.len() {
            self.cells = (reloads, arrange(levels, view));
        }
        let extent = self
            .cells
            .1
            .iter()
            .fold(IVec2::ONE, |all, it| all.max(it + 1))
            .as_vec2();
        let room = vec2(
            ui.available_width(),
            ui.clip_rect().bottom() - ui.cursor().top() - 24.0,
        );
        // The stubs of doors that lead nowhere stand out of their cells.
        let extent = extent + MARGIN * 2.0;
        let cell = (room / vec2(extent.x, extent.y))
            .min_elem()
            .clamp(*CELLS.start(), *CELLS.end());
        eframe::egui::ScrollArea::horizontal().show(ui, |ui| {
            let (rect, _) = picture(
                ui,
                vec2(extent.x, extent.y) * cell,
                Sense::hover(),
                "The map",
            );
            let middle = |it: &IVec2| {
                rect.min + (vec2(it.x as f32, it.y as f32) + Vec2::splat(0.5 + MARGIN)) * cell
            };
            let boxes = Vec::from_iter(
                self.cells
                    .1
                    .iter()
                    .map(|it| Rect::from_center_size(middle(it), FILLED * cell)),
            );
            let pointed_at = boxes.iter().position(|it| ui.rect_contains_pointer(*it));
            let mut locks = Vec::new();
            for (from, level) in levels.iter().enumerate() {
                for exit in &level.exits {
                    let way = on_map(view, exit.way).as_vec2();
                    let stub = boxes[from].center()
                        + if way == glam::Vec2::ZERO {
                            vec2(0.4, 0.5)
                        } else {
                            vec2(way.x, way.y) * 0.55
                        } * cell;
                    let ends = [
                        boxes[from].center(),
                        exit.to.map_or(stub, |it| boxes[it].center()),
                    ];
                    let is_lit = pointed_at.is_some_and(|it| it == from || Some(it) == exit.to);
                    door(ui.painter(), colors, ends, exit, is_lit);
                    locks.extend(exit.key.as_ref().map(|_| {
                        if exit.to.is_some() {
                            ends[0].lerp(ends[1], 0.5)
                        } else {
                            stub
                        }
                    }));
                }
            }
            let chart = bench.explorer.map(&bench.session);
            let reached = chart.map_or(Vec::new(), |it| it.levels());
            let longest = chart.map_or(0.0, |it| it.longest_seconds());
            for (index, level) in levels.iter().enumerate() {
                let is_current = world.level_index() == Some(index);
                level_box(
                    ui,
                    bench,
                    boxes[index],
                    level,
                    is_current,
                    reached.get(index).map(|it| (it, longest)),
                );
            }
            locks
                .into_iter()
                .for_each(|at| lock(ui.painter(), colors, at));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            lock(
                &ui.painter().clone(),
                colors,
                ui.allocate_space(Vec2::splat(10.0)).1.center(),
            );
            small_print(ui, "lock  ");
            ui.painter().clone().circle_filled(
                ui.allocate_space(Vec2::splat(8.0)).1.center(),
                3.0,
                colors.changed,
            );
            small_print(ui, "key   - - hole   Click to go there.");
        });
    }
}

fn door(painter: &Painter, colors: &Palette, ends: [Pos2; 2], exit: &Exit, is_lit: bool) {
    let stroke = if is_lit {
        Stroke::new(2.0, colors.strong)
    } else {
        Stroke::new(1.2, colors.weak)
    };
    // From one end only, or the dashes of the two ways would fill each other's gaps.
    let ordered = if (ends[0].x, ends[0].y) < (ends[1].x, ends[1].y) {
        ends
    } else {
        [ends[1], ends[0]]
    };
    match exit.way.y == 0.0 {
        true => _ = painter.line_segment(ends, stroke),
        false => _ = painter.add(Shape::dashed_line(&ordered, stroke, 3.0, 3.0)),
    }
    if exit.to.is_none() {
        painter.circle_filled(ends[1], 2.5, stroke.color);
    }
}

fn lock(painter: &Painter, colors: &Palette, at: Pos2) {
    painter.circle(
        at - vec2(0.0, 2.0),
        2.4,
        colors.panel,
        Stroke::new(1.2, colors.changed),
    );
    painter.rect_filled(
        Rect::from_center_size(at + vec2(0.0, 1.5), vec2(7.0, 5.0)),
        1.0,
        colors.changed,
    );
}

/// `explored` is how an exploration has fared there, with its longest time.
fn level_box(
    ui: &Ui,
    bench: &Workbench,
    rect: Rect,
    level: &LevelInfo,
    is_current: bool,
    explored: Option<(&Landmark, f64)>,
) {
    let (colors, painter) = (palette(ui), ui.painter());
    let response = ui.interact(rect, Id::unique(("level", &level.name)), Sense::click());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Go to {}", level.name)));
    let (fill, ink) = match explored.filter(|it| it.0.reach.is_some()) {
        _ if is_current => (colors.accent, colors.panel),
        Some((it, longest)) => {
            let [red, green, blue] = reach_color(it.reach, longest);
            (
                colors.tint(eframe::egui::Color32::from_rgb(red, green, blue), 0.55),
                colors.strong,
            )
        }
        None => (colors.control, colors.text),
    };
    let edge = if response.hovered() {
        colors.strong
    } else {
        colors.outline
    };
    painter.rect(rect, 3.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let font = FontId::proportional((rect.height() * 0.8).min(14.0));
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        &level.label,
        font,
        ink,
    );
    if !level.keys.is_empty() {
        painter.circle(
            rect.right_top(),
            3.0,
            colors.changed,
            Stroke::new(1.0, colors.panel),
        );
    }
    let response = response.on_hover_ui(|ui| {
        ui.strong(capitalised(&level.name));
        ui.weak(level.summary());
        level
            .keys
            .iter()
            .for_each(|key| _ = ui.colored_label(colors.changed, format!("Has {key}")));
        for exit in &level.exits {
            let sort = if exit.way.y == 0.0 {
                "Door"
            } else if exit.way.y > 0.0 {
                "Hole up"
            } else {
                "Hole down"
            };
            let lock = exit
                .key
                .as_ref()
                .map_or(String::new(), |key| format!(", needs {key}"));
            ui.label(format!("{sort} to {}{lock}", exit.name));
        }
        if let Some((it, _)) = explored {
            ui.weak(it.reach.map_or("Not reached by exploring".into(), |it| {
                format!("Reached by exploring in {it}")
            }));
        }
    });
    if let Some(entrance) = level.entrances.first() {
        response.sends(bench, Command::Edit(entrance.edit.clone()));
    }
}
