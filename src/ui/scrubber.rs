//! The Timeline pane: a scrubber with marks for events and edits, and a track for each key.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::survey::marked_events;
use super::theme::{Palette, event_name, palette};
use super::widgets::event_sign;
use super::workbench::Workbench;
use crate::engine::{Detail, EventKind, Input, Keys};
use crate::timeline::Mode;

const LABEL_WIDTH: f32 = 62.0;
const RULER_HEIGHT: f32 = 20.0;
const MARKS_HEIGHT: f32 = 18.0;
/// A short recording still gets this many frames of ruler, so that it can be seen to grow.
const MIN_FRAMES: usize = 40;
/// A click this near a mark, in points, means the mark.
const SNAP: f32 = 5.0;

/// Maps frames to the screen.
struct Scale {
    x: Rangef,
    frames: usize,
}

impl Scale {
    fn x_of(&self, frame: usize) -> f32 {
        self.x.min + self.x.span() * (frame as f64 / self.frames as f64) as f32
    }

    fn frame_at(&self, x: f32) -> usize {
        (f64::from((x - self.x.min) / self.x.span()) * self.frames as f64).round() as usize
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    let (frame, last) = (bench.session.frame(), bench.session.last_frame());
    response.widget_info(|| WidgetInfo::slider(true, frame as f64, "Scrubber"));
    let left = rect.left() + LABEL_WIDTH;
    let scale = Scale {
        x: Rangef::new(left, (rect.right() - 12.0).max(left + 1.0)),
        frames: last.max(MIN_FRAMES),
    };
    let (painter, colors) = (ui.painter(), palette(ui));

    let tracks = Rangef::new(rect.top() + RULER_HEIGHT, rect.bottom());
    painter.rect_filled(Rect::from_x_y_ranges(scale.x, tracks), 3.0, colors.well);
    let recorded = Rect::from_x_y_ranges(scale.x.min..=scale.x_of(last), tracks);
    painter.rect_filled(recorded, 3.0, colors.tint(colors.control, 0.55));
    ruler(painter, colors, &scale, rect);
    let marks_y = tracks.min + MARKS_HEIGHT / 2.0;
    marks(painter, colors, &scale, marks_y, bench);
    key_tracks(
        painter,
        colors,
        &scale,
        Rangef::new(tracks.min + MARKS_HEIGHT, tracks.max - 2.0),
        bench,
    );
    playhead(painter, colors, &scale, rect, bench);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let mut pointed = scale.frame_at(pointer.x).min(last);
    if (pointer.y - marks_y).abs() < MARKS_HEIGHT / 2.0 && !response.dragged() {
        pointed = snap(bench, &scale, pointed, pointer.x);
    }
    if response.is_pointer_button_down_on() || response.clicked() {
        if pointed != frame || bench.playback.is_playing() {
            bench.seek(pointed);
        }
    } else {
        painter.vline(scale.x_of(pointed), tracks, Stroke::new(1.0, colors.weak));
        response.on_hover_ui_at_pointer(|ui| describe_frame(ui, bench, pointed));
    }
}

fn snap(bench: &Workbench, scale: &Scale, frame: usize, x: f32) -> usize {
    let edits = &bench.session.recording().edits;
    let near = [
        bench.survey.mark_before(frame + 1),
        bench.survey.mark_after(frame),
        edits.range(..=frame).next_back().map(|(frame, _)| *frame),
        edits.range(frame..).next().map(|(frame, _)| *frame),
    ];
    let near = near
        .into_iter()
        .flatten()
        .filter(|mark| (scale.x_of(*mark) - x).abs() <= SNAP);
    near.min_by_key(|mark| mark.abs_diff(frame))
        .unwrap_or(frame)
}

fn describe_frame(ui: &mut Ui, bench: &mut Workbench, frame: usize) {
    ui.strong(format!("Frame {frame}"));
    let colors = palette(ui);
    // A frame that the survey has not reached could be a long replay away.
    if frame < bench.survey.samples.len() {
        let update = bench.session.timeline().explain(frame, Detail::Events);
        for event in marked_events(&update.report, update.before.player()).take(6) {
            let text = format!("{}: {}", event_name(event.kind), event.text);
            ui.colored_label(colors.event(event.kind), text);
        }
    }
    for edit in bench.session.recording().edits_at(frame).iter().take(6) {
        ui.colored_label(colors.edit, edit.to_string());
    }
}

fn label(painter: &Painter, at: Pos2, align: Align2, text: impl ToString, color: Color32) {
    painter.text(at, align, text, FontId::proportional(11.0), color);
}

fn ruler(painter: &Painter, colors: &Palette, scale: &Scale, rect: Rect) {
    let steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let mut roomy = steps.filter(|step| scale.x_of(*step) - scale.x.min >= 56.0);
    for frame in (0..=scale.frames).step_by(roomy.next().unwrap_or(scale.frames)) {
        let x = scale.x_of(frame);
        let line = Stroke::new(1.0, colors.outline);
        painter.vline(x, rect.top() + RULER_HEIGHT - 4.0..=rect.bottom(), line);
        label(
            painter,
            pos2(x, rect.top() + 8.0),
            Align2::CENTER_CENTER,
            frame,
            colors.weak,
        );
    }
}

fn marks(painter: &Painter, colors: &Palette, scale: &Scale, y: f32, bench: &Workbench) {
    label(
        painter,
        pos2(scale.x.min - 8.0, y),
        Align2::RIGHT_CENTER,
        "events",
        colors.weak,
    );
    let mut drawn: Vec<(i32, EventKind)> = Vec::new();
    for mark in &bench.survey.marks {
        let x = scale.x_of(mark.frame);
        // In a long recording thousands of marks share each column.
        drawn.retain(|(column, _)| *column == x as i32);
        if !drawn.contains(&(x as i32, mark.kind)) {
            drawn.push((x as i32, mark.kind));
            painter.add(event_sign(pos2(x, y), mark.kind, colors.event(mark.kind)));
        }
    }
    let edited = bench
        .session
        .recording()
        .edits
        .range(..=bench.session.last_frame());
    for (frame, _) in edited {
        let flag =
            Rect::from_center_size(pos2(scale.x_of(*frame), y), vec2(3.0, MARKS_HEIGHT - 2.0));
        painter.rect_filled(flag, 1.0, colors.edit);
    }
}

/// One track for each key and axis that the recording uses.
fn key_tracks(painter: &Painter, colors: &Palette, scale: &Scale, y: Rangef, bench: &Workbench) {
    let (game, inputs) = (bench.session.game(), &bench.session.recording().inputs);
    let size = (scale.frames / scale.x.span() as usize).max(1);
    let columns: Vec<Input> = inputs.chunks(size).map(merged).collect();
    let track = |used: &dyn Fn(&Input) -> bool| columns.iter().map(used).collect::<Vec<_>>();
    let keys = game.keys.iter().enumerate();
    let keys = keys.map(|(i, key)| {
        (
            key.name,
            track(&|input| input.keys.contains(Keys::single(i))),
        )
    });
    let axes = game.axes.iter().enumerate();
    let axes = axes.map(|(i, axis)| (axis.name, track(&|input| input.axes[i] != 0)));
    let tracks: Vec<_> = keys
        .chain(axes)
        .filter(|(_, held)| held.contains(&true))
        .collect();

    let height = (y.span() / tracks.len() as f32).clamp(2.0, 16.0);
    for (row, (name, held)) in tracks.iter().enumerate() {
        let middle = y.min + (row as f32 + 0.5) * height;
        if height >= 9.0 {
            label(
                painter,
                pos2(scale.x.min - 8.0, middle),
                Align2::RIGHT_CENTER,
                name,
                colors.weak,
            );
        }
        let mut column = 0;
        for run in held.chunk_by(|a, b| a == b) {
            let [left, right] = [column, column + run.len()].map(|at| scale.x_of(at * size));
            if run[0] {
                let bar =
                    Rect::from_x_y_ranges(left..=right, Rangef::point(middle).expand(height * 0.3));
                painter.rect_filled(bar, 2.0, colors.tint(colors.accent, 0.65));
            }
            column += run.len();
        }
    }
}

/// Everything held in a run of inputs. A long run is sampled, since this is done in every pass.
fn merged(inputs: &[Input]) -> Input {
    let sampled = inputs.iter().step_by(inputs.len() / 64 + 1);
    sampled.fold(Input::default(), |all, input| Input {
        keys: all.keys | input.keys,
        axes: std::array::from_fn(|axis| all.axes[axis] | input.axes[axis]),
        ..all
    })
}

fn playhead(painter: &Painter, colors: &Palette, scale: &Scale, rect: Rect, bench: &Workbench) {
    let color = match bench.session.mode() {
        Mode::Record => colors.record,
        Mode::Replay => colors.accent,
    };
    let (frame, top) = (bench.session.frame(), rect.top());
    let x = scale.x_of(frame);
    painter.vline(x, top + 8.0..=rect.bottom(), Stroke::new(1.5, color));
    let number = painter.layout_no_wrap(frame.to_string(), FontId::monospace(11.0), colors.panel);
    let size = number.size() + vec2(10.0, 3.0);
    let tag = Rect::from_center_size(pos2(x.min(rect.right() - size.x / 2.0), top + 8.0), size);
    painter.rect_filled(tag, 4.0, color);
    painter.galley(tag.center() - number.size() / 2.0, number, colors.panel);
}
