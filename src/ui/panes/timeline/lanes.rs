//! The timeline's tracks, and how each is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use eframe::egui::{Align2, Color32, FontId, Painter, Rangef, Rect, Shape, Stroke, pos2, vec2};

use super::scale::Scale;
use crate::engine::{EventKind, Input, Keys};
use crate::timeline::{MARKED, Session};
use crate::ui::kit::theme::Palette;
use crate::ui::kit::widgets::event_sign;
use crate::ui::model::workbench::Workbench;

/// A lane lower than this, in points, has no text.
pub const MIN_TEXT_HEIGHT: f32 = 11.0;
const MAX_HEIGHT: f32 = 17.0;
const MIN_HEIGHT: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Bookmarks,
    Edits,
    Events,
    Hazards,
    /// One of the survey's tracks.
    Track(usize),
    Key(usize),
    Axis(usize),
}

impl Lane {
    /// Stacks the lanes. Where room is short the empty ones go, and then the inputs grow thin.
    pub fn arrange(bench: &Workbench, held: &HeldInputs, room: Rangef) -> Vec<(Self, Rangef)> {
        let mut lanes = Self::all(bench, held);
        if room.span() < lanes.len() as f32 * MIN_TEXT_HEIGHT {
            let may_go =
                |lane: &Self| matches!(lane, Self::Bookmarks | Self::Edits | Self::Hazards);
            lanes.retain(|lane| !may_go(lane) || lane.next_mark(bench, 0).is_some());
        }
        let inputs = lanes.iter().filter(|lane| lane.is_input()).count();
        let others = lanes.len() - inputs;
        let even = room.span() / lanes.len() as f32;
        let named = even.max(MIN_TEXT_HEIGHT.min(room.span() / (others + 1) as f32));
        let thin = (room.span() - named * others as f32) / inputs.max(1) as f32;
        let mut top = room.min;
        let place = |lane: Self| {
            let height = if lane.is_input() { thin } else { named };
            let y = Rangef::new(top, top + height.clamp(MIN_HEIGHT, MAX_HEIGHT));
            top = y.max;
            (lane, y)
        };
        lanes.into_iter().map(place).collect()
    }

    pub fn is_input(self) -> bool {
        matches!(self, Self::Key(_) | Self::Axis(_))
    }

    /// Every lane, with one for each key and axis that the recording uses.
    fn all(bench: &Workbench, held: &HeldInputs) -> Vec<Self> {
        let game = bench.session.game();
        let keys = (0..game.keys.len()).map(Self::Key);
        let inputs = keys.chain((0..game.axes.len()).map(Self::Axis));
        [Self::Bookmarks, Self::Edits, Self::Events, Self::Hazards]
            .into_iter()
            .chain((0..bench.survey.tracks().len()).map(Self::Track))
            .chain(inputs.filter(|lane| lane.is_held(&held.ever)))
            .collect()
    }

    pub fn name(self, bench: &Workbench) -> &'static str {
        match self {
            Self::Bookmarks => "bookmarks",
            Self::Edits => "edits",
            Self::Events => "events",
            Self::Hazards => "hazards",
            Self::Track(index) => bench.survey.tracks()[index].name,
            Self::Key(index) => bench.session.game().keys[index].name,
            Self::Axis(index) => bench.session.game().axes[index].name,
        }
    }

    /// What its marks mean, where the name does not say.
    pub fn about(self) -> Option<&'static str> {
        match self {
            Self::Edits => Some("Values that you set, and actors that you moved"),
            Self::Events => Some("The player's hits, near misses, jumps, landings and damage"),
            Self::Hazards => Some(
                "Where the original's behaviour is undefined, so that a safe result is assumed. \
                 It is no fault of yours, but the real game may differ there.",
            ),
            _ => None,
        }
    }

    /// The first frame from this one on at which the lane has a mark.
    pub fn next_mark(self, bench: &Workbench, frame: usize) -> Option<usize> {
        let event = |kind| next_of(bench.survey.marks(kind), frame);
        match self {
            Self::Bookmarks => Some(bench.branch().bookmarks_from(frame).first()?.frame),
            Self::Edits => {
                let freeze = bench.branch().next_freeze(frame, |_| true);
                let edit = bench.branch().edits.range(frame..).next();
                freeze.into_iter().chain(edit.map(|(at, _)| *at)).min()
            }
            Self::Events => event_kinds().filter_map(event).min(),
            Self::Hazards => event(EventKind::Hazard),
            Self::Track(_) | Self::Key(_) | Self::Axis(_) => None,
        }
    }

    fn is_held(self, input: &Input) -> bool {
        match self {
            Self::Key(index) => input.keys.contains(Keys::single(index)),
            Self::Axis(index) => input.axes[index] != 0,
            _ => false,
        }
    }
}

fn event_kinds() -> impl Iterator<Item = EventKind> {
    MARKED.into_iter().filter(|kind| *kind != EventKind::Hazard)
}

fn next_of(frames: &[usize], from: usize) -> Option<usize> {
    frames
        .get(frames.partition_point(|frame| *frame < from))
        .copied()
}

/// Everything held in each column of the screen. It is kept, since it reads every input.
#[derive(Default)]
pub struct HeldInputs {
    serial: u64,
    frames: Range<usize>,
    size: usize,
    columns: Vec<Input>,
    ever: Input,
}

impl HeldInputs {
    pub fn refresh(&mut self, session: &Session, scale: &Scale) {
        let (inputs, visible) = (&session.recording().current.inputs, scale.visible());
        let size = (scale.frames_in(1.0) as usize).max(1);
        let frames = visible.start.min(inputs.len())..visible.end.min(inputs.len());
        if (self.serial, &self.frames, self.size) == (session.serial(), &frames, size) {
            return;
        }
        self.columns = inputs[frames.clone()].chunks(size).map(merged).collect();
        if self.serial != session.serial() {
            let parts = [
                &inputs[..frames.start],
                &self.columns,
                &inputs[frames.end..],
            ];
            self.ever = merged(&parts.map(merged));
        }
        (self.serial, self.frames, self.size) = (session.serial(), frames, size);
    }
}

fn merged(inputs: &[Input]) -> Input {
    let mut all = Input::default();
    for run in inputs.chunk_by(|a, b| a == b) {
        all.keys = all.keys | run[0].keys;
        all.axes
            .iter_mut()
            .zip(run[0].axes)
            .for_each(|(all, one)| *all |= one);
    }
    all
}

pub struct Canvas<'a> {
    pub painter: Painter,
    pub colors: &'a Palette,
    pub scale: Scale,
    pub bench: &'a Workbench,
}

impl Canvas<'_> {
    pub fn lane(&self, lane: Lane, y: Rangef, held: &HeldInputs) {
        match lane {
            Lane::Bookmarks => self.bookmarks(y),
            Lane::Edits => self.edits(y),
            Lane::Events => event_kinds().for_each(|kind| self.events(kind, y)),
            Lane::Hazards => self.events(EventKind::Hazard, y),
            Lane::Track(index) => self.track(index, y),
            Lane::Key(_) | Lane::Axis(_) => {
                let mut frame = held.frames.start;
                for run in held
                    .columns
                    .chunk_by(|a, b| lane.is_held(a) == lane.is_held(b))
                {
                    let end = (frame + run.len() * held.size).min(held.frames.end);
                    if lane.is_held(&run[0]) {
                        let color = self.colors.tint(self.colors.accent, 0.65);
                        self.bar(frame..end, y.shrink(y.span() * 0.2), color);
                    }
                    frame = end;
                }
            }
        }
    }

    pub fn edit_flag(&self, frame: usize, y: Rangef, color: Color32) {
        let x = Rangef::point(self.scale.x_of(frame)).expand(2.0);
        self.painter
            .rect_filled(Rect::from_x_y_ranges(x, y.shrink(1.0)), 1.5, color);
    }

    fn bar(&self, frames: Range<usize>, y: Rangef, color: Color32) -> Rect {
        let (left, right) = (self.scale.x_of(frames.start), self.scale.x_of(frames.end));
        let rect = Rect::from_x_y_ranges(left..=right.max(left + 1.0), y);
        self.painter.rect_filled(rect, 2.0, color);
        rect
    }

    /// Writes as much of a text as fits.
    fn text(&self, room: Rect, text: &str, color: Color32) {
        let room = room
            .intersect(self.painter.clip_rect())
            .shrink2(vec2(3.0, -2.0));
        if room.width() >= 14.0 && room.height() >= MIN_TEXT_HEIGHT {
            let painter = self.painter.with_clip_rect(room);
            let font = FontId::proportional(11.0);
            painter.text(room.left_center(), Align2::LEFT_CENTER, text, font, color);
        }
    }

    fn bookmarks(&self, y: Rangef) {
        let (branch, color) = (&self.bench.session.recording().current, self.colors.changed);
        let frames = self
            .scale
            .spaced(2.0, |from| Lane::Bookmarks.next_mark(self.bench, from));
        for bookmark in frames.filter_map(|frame| branch.bookmarks_from(frame).first()) {
            let (x, y) = (self.scale.x_of(bookmark.frame), y.shrink(1.5));
            let flag = vec![pos2(x, y.min), pos2(x + 7.0, y.center()), pos2(x, y.max)];
            self.painter
                .add(Shape::convex_polygon(flag, color, Stroke::NONE));
            let next = branch.bookmarks_from(bookmark.frame + 1).first();
            let end = next.map_or(f32::MAX, |next| self.scale.x_of(next.frame));
            self.text(
                Rect::from_x_y_ranges(x + 7.0..=end, y),
                &bookmark.name,
                color,
            );
        }
    }

    fn edits(&self, y: Rangef) {
        let (recording, colors) = (self.bench.session.recording(), self.colors);
        // Of more freezes than the lane has room for, those that hold at some spaced frames stand for all.
        let (branch, first) = (&recording.current, self.scale.visible().start);
        let starts = self
            .scale
            .spaced(1.0, |from| branch.next_freeze(from, |_| true));
        let shown = starts
            .chain([first])
            .flat_map(|frame| branch.holding_at(frame));
        for freeze in BTreeMap::from_iter(shown).into_values() {
            let frames = freeze.frame..freeze.until.unwrap_or(recording.current.last_frame());
            let bar = self.bar(frames, y.shrink(1.5), colors.tint(colors.edit, 0.25));
            self.text(bar.with_min_x(bar.left() + 3.0), &freeze.path, colors.edit);
        }
        for frame in self
            .scale
            .spaced(2.0, |from| Lane::Edits.next_mark(self.bench, from))
        {
            self.edit_flag(frame, y, colors.edit);
        }
    }

    fn events(&self, kind: EventKind, y: Rangef) {
        let marks = self.bench.survey.marks(kind);
        for frame in self.scale.spaced(4.0, |from| next_of(marks, from)) {
            let center = pos2(self.scale.x_of(frame), y.center());
            self.painter
                .add(event_sign(center, kind, self.colors.event(kind)));
        }
    }

    fn track(&self, index: usize, y: Rangef) {
        let (survey, visible) = (&self.bench.survey, self.scale.visible());
        let (track, known) = (&survey.tracks()[index], survey.frames_done());
        let gap = (self.scale.frames_in(2.0) as usize).max(1);
        let mut frame = visible.start;
        while let Some(run) = track
            .run_at(frame)
            .filter(|_| frame < visible.end.min(known))
        {
            let next = track.runs.get(run + 1).map_or(known, |(start, _)| *start);
            let (text, end) = (&track.runs[run].1, next.max(frame + gap));
            let color = self.bench.extras().color_of(text, self.colors);
            let color = self.colors.tint(color, 0.55);
            let bar = self.bar(frame..end.min(known - 1), y.shrink(1.0), color);
            self.text(bar, text, self.colors.text);
            frame = end;
        }
    }
}
