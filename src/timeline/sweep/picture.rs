//! The map as a PNG: a panel for each value of the third dimension, if it has few.

use std::io;
use std::path::Path;

use glam::Vec2;
use plotters::prelude::*;

use super::prepare::{MAX_MAP_SIDE, Sweep};
use super::results::Results;
use super::tiles::{Tile, heat};
use crate::system::canvas::{self, Drawn, FAINT_INK, INK, LINE, MARGIN, Page, pen, rgb, write};
use crate::system::files::{Replace, Target, WriteError};

/// Cells that missed the goal go from the first of these to the second as their floor rises.
const MISSED: [[u8; 3]; 2] = [[42, 50, 64], [92, 106, 128]];

const MAX_PANELS: usize = 16;
/// The size that the panels aim for: the width of a row of them, and the height of one.
const ROOM: [i32; 2] = [1040, 480];
const LARGEST_CELL: i32 = 24;
/// The space for one value on an axis.
const LABEL: i32 = 80;
const LEAST_PANEL_WIDTH: i32 = 256;
const LEAST_WIDTH: i32 = 840;

/// The middles of some of an axis's cells, about `room` apart, and at least two if it has two.
fn ticks(count: i32, cell: i32, room: i32) -> Vec<i32> {
    let stride = ((room + cell - 1) / cell).min(count - 1).max(1);
    let cells = (0..count).step_by(stride as usize);
    cells.map(|index| index * cell + cell / 2).collect()
}

/// Draws one map, with its rows running upward and the axes to its left and below it.
fn draw_panel(area: &Page, sweep: &Sweep, tiles: &[Tile], cell: i32) -> Drawn {
    let [columns, rows] = sweep.map_size().map(|it| it as i32);
    // The chart counts pixels, so that ticks can be put on the middles of chosen cells.
    let axis = |count: i32, room: i32| (0..count * cell).with_key_points(ticks(count, cell, room));
    let mut chart = ChartBuilder::on(area)
        .y_label_area_size(LABEL)
        .x_label_area_size(LINE)
        .build_cartesian_2d(axis(columns, LABEL), axis(rows, 2 * LINE))?;
    let label = |side: usize, at: i32| {
        let side = sweep.dimensions().get(side);
        side.map_or(String::new(), |it| {
            it.value((at / cell) as usize).to_string()
        })
    };
    // Two labels with no room between their ticks stand to either side of them.
    let spread = |at: &i32| match label(0, *at) {
        text if columns == 1 || (columns - 1) * cell >= LABEL => text,
        text if *at < cell => format!("{text:0$}", 2 * text.len()),
        text => format!("{text:>0$}", 2 * text.len()),
    };
    chart
        .configure_mesh()
        .disable_mesh()
        .axis_style(FAINT_INK)
        .set_all_tick_mark_size(4)
        .label_style(pen(&FAINT_INK))
        .x_label_formatter(&spread)
        .y_label_formatter(&|at| label(1, *at))
        .draw()?;

    let missed = sweep.missed_colors();
    // Placed by the pixel, so that all cells have one size.
    let pixels = chart.plotting_area().strip_coord_spec();
    for (index, tile) in tiles.iter().enumerate().filter(|(_, it)| it.played > 0) {
        let (column, row) = (index as i32 % columns, rows - 1 - index as i32 / columns);
        let square = pixels
            .clone()
            .shrink((column * cell, row * cell), (cell, cell));
        square.fill(&rgb(tile.heat.map_or(missed[index], heat)))?;
    }

    let pixel = |it: Vec2| (it * cell as f32).as_ivec2().into();
    chart.draw_series(
        sweep
            .walls()
            .into_iter()
            .map(|ends| PathElement::new(ends.map(pixel), INK)),
    )?;
    Ok(())
}

impl Sweep {
    /// For each cell, its colour if no run met the goal there: lighter where the floor is higher.
    pub(crate) fn missed_colors(&self) -> Vec<[u8; 3]> {
        let cells = 0..self.map_size().iter().product();
        let height = |index: usize| {
            Some(
                (*self.floors().get(index)?)?
                    .point
                    .dot(self.ground.plane.up),
            )
        };
        let heights = cells.clone().filter_map(height);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| {
            (low.min(it), high.max(it))
        });
        let rise = |index| height(index).map_or(0.0, |it| (it - low) / (high - low).max(1.0));
        cells
            .map(|index| canvas::ramp(&MISSED.map(|it| it.map(f32::from)), rise(index)))
            .collect()
    }

    /// The walls under a map of an area, in cells from its first corner, and cut to it.
    pub(crate) fn walls(&self) -> Vec<[Vec2; 2]> {
        let (Some(_), [across, along, ..]) = (self.plan.area, self.dimensions()) else {
            return Vec::new();
        };
        let (step, first) = (
            across.step() as f32,
            Vec2::new(across.value(0) as f32, along.value(0) as f32),
        );
        let min = first - step / 2.0;
        let max = min + Vec2::new(across.count as f32, along.count as f32) * step;
        let cut = |[from, to]: [Vec2; 2]| {
            let (to_min, to_max) = ((min - from) / (to - from), (max - from) / (to - from));
            let enter = to_min.min(to_max).max_element().max(0.0);
            let leave = to_min.max(to_max).min_element().min(1.0);
            (from != to && enter < leave)
                .then(|| [enter, leave].map(|part| (from.lerp(to, part) - min) / step))
        };
        self.ground.wall_lines(min, max).filter_map(cut).collect()
    }

    /// Refuses a map that is too large to draw.
    pub(crate) fn check_map(&self) -> io::Result<()> {
        let [columns, rows] = self.map_size();
        match self.has_map() {
            true => Ok(()),
            false => Err(io::Error::other(format!(
                "a map has at most {MAX_MAP_SIDE} cells a side, and this one is {columns} by {rows}"
            ))),
        }
    }
}

impl Results {
    /// Writes the map as a PNG, whole or not at all. An existing file is refused.
    pub fn save_map(&self, path: &Path) -> io::Result<()> {
        Ok(self.write_map(&Target::new(path, Replace::Nothing))?)
    }

    /// As [`Self::save_map`], over any file.
    pub fn save_map_over(&self, path: &Path) -> io::Result<()> {
        Ok(self.write_map(&Target::new(path, Replace::Anything))?)
    }

    pub(crate) fn write_map(&self, target: &Target) -> Result<(), WriteError> {
        self.sweep().check_map().map_err(|it| target.failure(it))?;
        let sweep = self.sweep().as_ref();
        let [columns, rows] = sweep.map_size().map(|it| it as i32);
        let split = sweep
            .dimensions()
            .get(2)
            .filter(|it| it.count <= MAX_PANELS);
        let count = split.map_or(1, |third| third.count as i32);
        let tallest = if count > 1 { ROOM[1] / 2 } else { ROOM[1] };
        let cell = (ROOM[0] / columns)
            .min(tallest / rows)
            .clamp(1, LARGEST_CELL);
        let panel = (LABEL + columns * cell, rows * cell + LINE);
        let pitch = (panel.0.max(LABEL + LEAST_PANEL_WIDTH), panel.1 + 2 * LINE);
        let across = ((ROOM[0] + LABEL) / pitch.0).clamp(1, count);
        let head = MARGIN + 4 * LINE;
        let size = (
            (across * pitch.0 + LABEL / 2).max(LEAST_WIDTH),
            head + (count + across - 1) / across * pitch.1,
        );
        canvas::write_png(target, size, |page| {
            self.draw_head(page, 2 + usize::from(split.is_some()))?;
            for index in 0..count {
                let (left, top) = (index % across * pitch.0, head + index / across * pitch.1);
                let tiles = self.tiles(&[split.map(|_| index as usize)]);
                let name = split.map(|it| format!("{} {}", it.name, it.value(index as usize)));
                let met: usize = tiles.iter().map(|tile| tile.met).sum();
                let played: usize = tiles.iter().map(|tile| tile.played).sum();
                let tally = sweep
                    .plan
                    .goal
                    .as_ref()
                    .map(|_| format!("{met} of {played}"));
                let title = Vec::from_iter(name.into_iter().chain(tally)).join(": ");
                write(page, (left + LABEL, top), &title, INK)?;
                let area = page.clone().shrink((left, top + LINE), panel);
                draw_panel(&area, sweep, &tiles, cell)?;
            }
            Ok(())
        })
    }

    /// The title, what the axes are, and the legend. Dimensions after those `shown` share a cell.
    fn draw_head(&self, page: &Page, shown: usize) -> Drawn {
        let (sweep, mut left) = (self.sweep(), MARGIN);
        write(page, (left, MARGIN), &sweep.describe(), INK)?;
        for (way, side) in ["across", "up"].iter().zip(sweep.dimensions()) {
            let (first, last) = (side.value(0), side.value(side.count - 1));
            let text = format!("{way}: {} {first} to {last}", side.name);
            left = write(page, (left, MARGIN + LINE), &text, FAINT_INK)?;
        }
        let merged = sweep.dimensions().iter().skip(shown);
        let merged = Vec::from_iter(merged.map(|it| it.name.as_str())).join(", ");
        let ramp = Vec::from_iter((0..=16_u8).map(|step| rgb(heat(f32::from(step) / 16.0))));
        let mut legend = vec![match self.score_range() {
            Some([least, greatest]) => (ramp, format!("score {least} to {greatest}")),
            None if merged.is_empty() => (vec![rgb(heat(1.0))], "met".into()),
            None => (ramp, format!("met for few to all of {merged}")),
        }];
        legend.extend(sweep.plan.goal.as_ref().map(|_| match sweep.plan.area {
            Some(_) => (MISSED.map(rgb).into(), "missed (lighter is higher)".into()),
            None => (vec![rgb(MISSED[0])], "missed".into()),
        }));
        legend.extend(sweep.plan.area.map(|_| (vec![INK], "wall".into())));
        canvas::legend(page, MARGIN + 2 * LINE, legend)
    }
}
