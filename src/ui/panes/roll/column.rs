//! The columns of the input roll, and how their cells look.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use eframe::egui::{Color32, FontId, Painter, Rangef, Rect, pos2, vec2};
use eframe::epaint::TextShape;

use super::ROW_HEIGHT;
use crate::engine::field::{Format, Value};
use crate::engine::{Input, Keys, Timing};
use crate::timeline::{Brush, Session};
use crate::ui::kit::theme::Palette;
use crate::ui::model::workbench::Desk;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Frame,
    Key(usize),
    Axis(usize),
    Time,
    Watch(usize),
}

/// The rows on show, and where.
pub struct Rows {
    pub frames: Range<usize>,
    /// The top of the first.
    pub top: f32,
}

impl Rows {
    pub fn y_of(&self, frame: usize) -> Rangef {
        let top = self.top + (frame as f64 - self.frames.start as f64) as f32 * ROW_HEIGHT;
        Rangef::new(top, top + ROW_HEIGHT)
    }

    pub fn frame_at(&self, y: f32) -> usize {
        let row = ((y - self.top) / ROW_HEIGHT) as usize;
        (self.frames.start + row).min(self.frames.end - 1)
    }
}

impl Column {
    pub fn all(session: &Session) -> Vec<Self> {
        let game = session.game();
        std::iter::once(Self::Frame)
            .chain((0..game.keys.len()).map(Self::Key))
            .chain((0..game.axes.len()).map(Self::Axis))
            .chain(game.has_clock.then_some(Self::Time))
            .chain((0..session.recording().watches.len()).map(Self::Watch))
            .collect()
    }

    pub fn width(self) -> f32 {
        match self {
            Self::Frame => 62.0,
            Self::Key(_) => 19.0,
            Self::Axis(_) | Self::Time => 54.0,
            Self::Watch(_) => 88.0,
        }
    }

    /// Its name, and what it is for.
    pub fn heading(self, session: &Session) -> (String, &'static str) {
        let game = session.game();
        let (name, about) = match self {
            Self::Frame => ("frame", "A row's input drives the update to the next frame"),
            Self::Key(index) => (game.keys[index].name, game.keys[index].description),
            Self::Axis(index) => (game.axes[index].name, game.axes[index].description),
            Self::Time => (
                "time",
                "The frame scale and ticks, or the machine's frame rate",
            ),
            Self::Watch(index) => (&*session.recording().watches[index], "A watch"),
        };
        (name.to_owned(), about)
    }

    /// What dragging from a cell with this input paints: the opposite for a key, else the same.
    pub fn brush(self, input: &Input) -> Option<Brush> {
        Some(match self {
            Self::Key(index) => match Keys::single(index) {
                key if input.keys.contains(key) => Brush::Release(key),
                key => Brush::Press(key),
            },
            Self::Axis(index) => Brush::Axis(index, input.axes[index]),
            Self::Time => Brush::Timing(input.timing),
            Self::Frame | Self::Watch(_) => return None,
        })
    }

    pub fn paint_heading(self, painter: &Painter, rect: Rect, name: &str, color: Color32) {
        let font = FontId::proportional(11.5);
        if let Self::Key(_) = self {
            // Slanted, so that a narrow column can have its whole name.
            let name = painter.layout_no_wrap(name.into(), font, color);
            let at = rect.center_bottom() - vec2(8.0, 12.0);
            painter.add(TextShape::new(at, name, color).with_angle(-FRAC_PI_4));
        } else {
            let name = name.strip_prefix("player.").unwrap_or(name);
            write(
                painter,
                rect.with_min_y(rect.bottom() - ROW_HEIGHT),
                name,
                font,
                color,
            );
        }
    }

    pub fn paint_cells(
        self,
        painter: &Painter,
        colors: &Palette,
        bench: &mut Desk,
        x: Rangef,
        rows: &Rows,
    ) {
        let (inputs, cell) = (&bench.branch().inputs, |frame| {
            Rect::from_x_y_ranges(x, rows.y_of(frame))
        });
        if let Self::Key(index) = self {
            for frame in rows.frames.clone() {
                let color = match inputs.get(frame) {
                    Some(input) if input.keys.contains(Keys::single(index)) => colors.accent,
                    Some(_) => colors.control.gamma_multiply(0.8),
                    None => colors.control.gamma_multiply(0.25),
                };
                painter.rect_filled(cell(frame).shrink(2.0), 3.0, color);
            }
            return;
        }
        let texts = self.texts(bench, rows.frames.clone());
        for (row, (frame, text)) in rows.frames.clone().zip(&texts).enumerate() {
            let color = match self {
                Self::Frame if frame == bench.session.frame() => colors.strong,
                Self::Frame if frame > bench.session.last_frame() => {
                    colors.weak.gamma_multiply(0.45)
                }
                Self::Frame => colors.weak,
                // What stays as it was is quiet, so that changes stand out.
                _ if row > 0 && texts[row - 1] == *text => colors.weak.gamma_multiply(0.8),
                _ => colors.strong,
            };
            write(painter, cell(frame), text, FontId::monospace(11.0), color);
        }
    }

    fn texts(self, bench: &mut Desk, frames: Range<usize>) -> Vec<String> {
        let inputs = bench.branch().inputs.iter();
        let inputs = inputs.skip(frames.start).take(frames.len());
        let timing = |input: &Input| match input.timing {
            Timing::Fixed { scale, ticks } => format!("{scale}/{ticks}"),
            Timing::Fps(fps) => format!("{fps} fps"),
        };
        match self {
            Self::Key(_) => Vec::new(),
            Self::Frame => frames.map(|frame| frame.to_string()).collect(),
            Self::Axis(index) => inputs.map(|input| input.axes[index].to_string()).collect(),
            Self::Time => inputs.map(timing).collect(),
            Self::Watch(index) => {
                let text = bench.session.recording().watches[index].clone();
                let timeline = bench.timeline();
                let format = timeline.series(&text).and_then(|series| series.format());
                let values = timeline.values(&text, frames).into_iter();
                values.map(|value| brief(value, format)).collect()
            }
        }
    }
}

/// Aligns a text to the right of a cell. One that is too long loses its end.
fn write(painter: &Painter, cell: Rect, text: &str, font: FontId, color: Color32) {
    let room = cell.shrink2(vec2(4.0, 0.0));
    let text = painter.layout_no_wrap(text.into(), font, color);
    let left = (room.right() - text.size().x).max(room.left());
    let at = pos2(left, room.center().y - text.size().y / 2.0);
    painter.with_clip_rect(room).galley(at, text, color);
}

/// A value's meaning, or the value where it means itself.
fn brief(value: f64, format: Option<Format>) -> String {
    match format.map(|format| format.meaning(Value::Int(value as i64))) {
        _ if value.is_nan() => String::new(),
        Some(meaning) if !meaning.is_empty() => meaning,
        _ if value.fract() == 0.0 => value.to_string(),
        _ => format!("{value:.3}"),
    }
}
