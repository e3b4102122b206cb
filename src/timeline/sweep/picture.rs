//! The map as a PNG: a panel for each value of the third dimension, if it has few.

use std::io;
use std::path::Path;

use font8x8::legacy::BASIC_LEGACY;
use glam::Vec2;

use super::prepare::{MAX_MAP_SIDE, Sweep};
use super::results::Results;
use super::tiles::{Tile, heat};
use crate::system::files::{Replace, Target, WriteError};

type Color = [u8; 3];

const PAPER: Color = [18, 20, 24];
const INK: Color = [222, 226, 232];
const FAINT_INK: Color = [147, 156, 171];
/// Cells that missed the goal go from the first of these to the second as their floor rises.
const MISSED: [Color; 2] = [[42, 50, 64], [92, 106, 128]];

const MAX_PANELS: usize = 16;
/// The size that the panels aim for: the width of a row of them, and the height of one.
const ROOM: [usize; 2] = [1040, 480];
const LARGEST_CELL: usize = 24;
const LETTER: usize = 8;
const LINE: usize = 14;
const MARGIN: usize = 16;
/// The space to the left of a panel for the values of its rows.
const GUTTER: usize = 11 * LETTER;
const LEAST_LABEL_WIDTH: usize = 32 * LETTER;
const LEAST_WIDTH: usize = 840;

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Color>,
}

impl Canvas {
    fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], color: Color) {
        for y in top..(top + height).min(self.height) {
            for x in left..(left + width).min(self.width) {
                self.pixels[y * self.width + x] = color;
            }
        }
    }

    /// Returns where the text ends.
    fn text(&mut self, [mut left, top]: [usize; 2], text: &str, color: Color) -> usize {
        for letter in text.chars() {
            let glyph = BASIC_LEGACY.get(letter as usize);
            let glyph = glyph.unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            for (y, x) in (0..LETTER * LETTER).map(|dot| (dot / LETTER, dot % LETTER)) {
                if glyph[y] >> x & 1 == 1 {
                    self.fill([left + x, top + y], [1, 1], color);
                }
            }
            left += LETTER;
        }
        left
    }

    fn text_ending_at(&mut self, [right, top]: [usize; 2], text: &str, color: Color) {
        self.text(
            [right.saturating_sub(text.len() * LETTER), top],
            text,
            color,
        );
    }
}

/// Where one map lies on the canvas. Its rows run upward.
#[derive(Clone, Copy)]
struct Panel {
    corner: [usize; 2],
    cell: usize,
    size: [usize; 2],
}

impl Panel {
    fn paint_cells(self, canvas: &mut Canvas, sweep: &Sweep, tiles: &[Tile]) {
        let [columns, rows] = sweep.map_size();
        let height = |cell: usize| {
            Some(
                (*sweep.floors().get(cell)?)?
                    .point
                    .dot(sweep.ground.plane.up),
            )
        };
        let heights = (0..tiles.len()).filter_map(height);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| {
            (low.min(it), high.max(it))
        });
        for (cell, tile) in tiles.iter().enumerate().filter(|(_, it)| it.played > 0) {
            let rise = height(cell).map_or(0.0, |it| (it - low) / (high - low).max(1.0));
            let missed = [0, 1, 2].map(|part| {
                MISSED[0][part] + (f32::from(MISSED[1][part] - MISSED[0][part]) * rise) as u8
            });
            let (column, row) = (cell % columns, rows - 1 - cell / columns);
            let at = [
                self.corner[0] + column * self.cell,
                self.corner[1] + row * self.cell,
            ];
            canvas.fill(at, [self.cell; 2], tile.heat.map_or(missed, heat));
        }
    }

    fn paint_walls(self, canvas: &mut Canvas, sweep: &Sweep) {
        let (Some(_), [across, along, ..]) = (sweep.plan.area, sweep.dimensions()) else {
            return;
        };
        let step = across.step() as f32;
        let min = Vec2::new(across.value(0) as f32, along.value(0) as f32) - step / 2.0;
        let (size, scale) = (
            Vec2::from(self.size.map(|it| it as f32)),
            self.cell as f32 / step,
        );
        for ends in sweep.ground.wall_lines(min, min + size / scale) {
            let [from, to] = ends.map(|end| (end - min) * scale);
            // Only the part of a long wall that is near the panel is walked along.
            let direction = (to - from).normalize_or_zero();
            let (middle, reach) = ((size / 2.0 - from).dot(direction), size.length() / 2.0);
            let (first, last) = (
                (middle - reach).max(0.0),
                (middle + reach).min(from.distance(to)),
            );
            for distance in first as usize..last as usize {
                let at = from + direction * distance as f32;
                if at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all() {
                    let up = self.size[1] - 1 - at.y as usize;
                    canvas.fill(
                        [self.corner[0] + at.x as usize, self.corner[1] + up],
                        [1, 1],
                        INK,
                    );
                }
            }
        }
    }

    fn label_sides(self, canvas: &mut Canvas, sweep: &Sweep) {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let mut sides = sweep.dimensions().iter();
        if let Some(side) = sides.next() {
            let [first, last] = [0, side.count - 1].map(|index| side.value(index));
            let (first, last) = (format!("{} {first}", side.name), last.to_string());
            let end = canvas.text([left, top + height + 4], &first, FAINT_INK);
            let right = (left + width).max(end + (last.len() + 2) * LETTER);
            canvas.text_ending_at([right, top + height + 4], &last, FAINT_INK);
        }
        if let Some(side) = sides.next() {
            let name = side.name.rsplit('.').next().unwrap_or_default();
            let [first, last] = [0, side.count - 1].map(|index| side.value(index).to_string());
            let bottom = height.max(3 * LINE) - LETTER;
            for (down, text) in [
                (0, last.as_str()),
                (bottom / 2, name),
                (bottom, first.as_str()),
            ] {
                canvas.text_ending_at([left - 6, top + down], text, FAINT_INK);
            }
        }
    }
}

impl Sweep {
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
        target.write(|out| {
            self.sweep().check_map()?;
            let canvas = self.paint();
            let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(canvas.pixels.as_flattened())?;
            Ok(writer.finish()?)
        })
    }

    fn paint(&self) -> Canvas {
        let sweep = self.sweep().as_ref();
        let ([columns, rows], third) = (sweep.map_size(), sweep.dimensions().get(2));
        let split = third.filter(|third| third.count <= MAX_PANELS);
        let count = split.map_or(1, |third| third.count);
        let tallest = if count > 1 { ROOM[1] / 2 } else { ROOM[1] };
        let cell = (ROOM[0] / columns)
            .min(tallest / rows)
            .clamp(1, LARGEST_CELL);
        let size = [columns * cell, rows * cell];
        let pitch = [
            GUTTER + size[0].max(LEAST_LABEL_WIDTH),
            size[1].max(3 * LINE) + 3 * LINE,
        ];
        let across = ((ROOM[0] + GUTTER) / pitch[0]).clamp(1, count);
        let (width, head) = (
            (across * pitch[0] + MARGIN).max(LEAST_WIDTH),
            MARGIN + 4 * LINE,
        );
        let height = head + count.div_ceil(across) * pitch[1];
        let mut canvas = Canvas {
            width,
            height,
            pixels: vec![PAPER; width * height],
        };
        canvas.text([MARGIN, MARGIN], &sweep.describe(), INK);
        let merged = sweep
            .dimensions()
            .iter()
            .skip(2 + usize::from(split.is_some()));
        let merged: Vec<_> = merged.map(|it| it.name.as_str()).collect();
        self.paint_legend(&mut canvas, MARGIN + LINE + 4, &merged.join(", "));
        for index in 0..count {
            let top = head + index / across * pitch[1];
            let corner = [GUTTER + index % across * pitch[0], top + LINE];
            let (panel, tiles) = (
                Panel { corner, cell, size },
                self.tiles(&[split.map(|_| index)]),
            );
            let name = split.map(|third| format!("{} {}  ", third.name, third.value(index)));
            let end = canvas.text([corner[0], top], &name.unwrap_or_default(), INK);
            if sweep.plan.goal.is_some() {
                let met: usize = tiles.iter().map(|tile| tile.met).sum();
                let played: usize = tiles.iter().map(|tile| tile.played).sum();
                canvas.text([end, top], &format!("{met} of {played}"), FAINT_INK);
            }
            panel.paint_cells(&mut canvas, sweep, &tiles);
            panel.paint_walls(&mut canvas, sweep);
            panel.label_sides(&mut canvas, sweep);
        }
        canvas
    }

    /// `merged` names the dimensions whose values share a cell.
    fn paint_legend(&self, canvas: &mut Canvas, top: usize, merged: &str) {
        const SWATCH: usize = 2 * LETTER;
        let (sweep, mut left) = (self.sweep(), MARGIN);
        let mut entry = |colors: &[Color], meaning: &str| {
            for color in colors {
                let width = (SWATCH / colors.len()).max(4);
                canvas.fill([left, top], [width, LETTER], *color);
                left += width;
            }
            left = canvas.text([left + 6, top], meaning, FAINT_INK) + 3 * LETTER;
        };
        let ramp: Vec<_> = (0..=16_u8)
            .map(|step| heat(f32::from(step) / 16.0))
            .collect();
        match self.score_range() {
            Some([least, greatest]) => entry(&ramp, &format!("score {least} to {greatest}")),
            None if merged.is_empty() => entry(&[heat(1.0)], "met"),
            None => entry(&ramp, &format!("met for few to all of {merged}")),
        }
        match (&sweep.plan.goal, sweep.plan.area) {
            (Some(_), Some(_)) => entry(&MISSED, "missed (lighter is higher)"),
            (Some(_), None) => entry(&MISSED[..1], "missed"),
            (None, _) => {}
        }
        if sweep.plan.area.is_some() {
            entry(&[INK], "wall");
        }
    }
}
