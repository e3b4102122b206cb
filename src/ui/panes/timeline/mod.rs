//! The Timeline pane: a scrubber that zooms, over tracks of all that happens in the recording.

mod frame;
mod lanes;
mod scale;

use eframe::egui::{
    Align2, Button, CursorIcon, FontId, Id, PointerButton, Pos2, Rangef, Rect, Response, Role,
    Sense, Stroke, TextWrapMode, Ui, WidgetInfo, pos2,
};

use super::parts::{action_button, action_item};
use super::{branches, roll};
use crate::engine::Detail;
use crate::timeline::{Command, marked_events};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::{event_name, palette};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;
use frame::RULER_HEIGHT;
use lanes::{Canvas, HeldInputs, Lane, MIN_TEXT_HEIGHT};
use scale::{Scale, Zoom};

pub const PANE: PaneKind = PaneKind::of::<TimelinePane>("Timeline", "Timeline");

const LABEL_WIDTH: f32 = 72.0;

/// A click this near a mark, in points, means the mark.
const SNAP: f32 = 5.0;
/// A tooltip lists at most this many events, and as many edits.
const MAX_LISTED: usize = 6;

/// What the button that is down is doing.
#[derive(Clone, Copy)]
enum Grip {
    Scrub,
    /// Selecting from this frame.
    Select(usize),
    /// Moving this frame's edits.
    Edits(usize),
}

#[derive(Default)]
struct TimelinePane {
    zoom: Zoom,
    grip: Option<Grip>,
    held: HeldInputs,
    /// The session and the frame that the view last turned to.
    followed: (usize, usize),
    menu_frame: usize,
}

impl Pane for TimelinePane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.horizontal(|ui| self.toolbar(ui, bench));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, bench.session.frame() as f64, "Scrubber"));
        let scale = self.steer(ui, bench, rect, &response);
        self.held.refresh(&bench.session, &scale);
        let room = Rangef::new(rect.top() + RULER_HEIGHT, rect.bottom() - 2.0);
        let lanes = Lane::arrange(bench, &self.held, room);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pointed =
            pointer.map(|pointer| self.point(ui, bench, &response, &scale, &lanes, pointer));
        self.grip.take_if(|_| !response.is_pointer_button_down_on());
        self.paint(ui, bench, rect, scale, &lanes, pointed);

        if response.hovered() {
            roll::clipboard_keys(ui, bench);
        }
        self.menu_frame = pointed
            .filter(|_| response.secondary_clicked())
            .unwrap_or(self.menu_frame);
        response.context_menu(|ui| menu(ui, bench, self.menu_frame));
        if let Some(frame) = pointed.filter(|_| self.grip.is_none()) {
            response.on_hover_ui_at_pointer(|ui| describe_frame(ui, bench, frame));
        }
    }
}

impl TimelinePane {
    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Desk) {
        branches::switcher(ui, bench);
        let flat = |name| Button::new(name).frame_when_inactive(false);
        action_button(ui, bench, Action::Fork, flat("Fork"));
        action_button(ui, bench, Action::Bookmark, flat("Bookmark"));
        action_button(
            ui,
            bench,
            Action::Loop,
            Button::selectable(bench.looping, "Loop"),
        );
        let all = ui.add_enabled(self.zoom.is_some(), flat("Show all"));
        if all.on_disabled_hover_text("The wheel zooms in").clicked() {
            self.zoom = None;
        }
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        match &bench.selection {
            Some(frames) => ui.weak(format!("selected: {} to {}", frames.start, frames.end - 1)),
            None => ui.weak("Shift+drag selects"),
        };
    }

    /// Zooms and pans as the mouse asks, and keeps a moving playhead in sight.
    fn steer(&mut self, ui: &Ui, bench: &Workbench, rect: Rect, response: &Response) -> Scale {
        let now = (bench.opened, bench.session.frame());
        let before = std::mem::replace(&mut self.followed, now);
        let left = rect.left() + LABEL_WIDTH;
        let x = Rangef::new(left, (rect.right() - 12.0).max(left + 1.0));
        let zoom = self.zoom.filter(|_| before.0 == now.0);
        let mut scale = Scale::new(x, bench.session.last_frame(), zoom);
        if before != now && self.grip.is_none() {
            scale = scale.showing(now.1);
        }
        if let Some(pointer) = response.hover_pos() {
            let (wheel, pinch) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            scale = scale
                .zoomed(pinch * (wheel.y / 120.0).exp(), pointer.x)
                .panned(wheel.x);
        }
        if response.dragged_by(PointerButton::Middle) {
            scale = scale.panned(response.drag_delta().x);
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| self.grip.is_some())
        {
            let beyond = x.clamp(pointer.x) - pointer.x;
            if beyond != 0.0 && zoom.is_some() {
                scale = scale.panned(beyond * 0.3);
                ui.ctx().request_repaint();
            }
        }
        self.zoom = scale.zoom();
        scale
    }

    /// Does what the first button asks, and returns the frame that the pointer means.
    fn point(
        &mut self,
        ui: &Ui,
        bench: &mut Desk,
        response: &Response,
        scale: &Scale,
        lanes: &[(Lane, Rangef)],
        pointer: Pos2,
    ) -> usize {
        let x = scale.x.clamp(pointer.x);
        let lane = lanes.iter().find(|(_, y)| y.contains(pointer.y));
        let lane = lane.map(|(lane, _)| *lane).filter(|_| !response.dragged());
        let mark = lane.and_then(|lane| nearest_mark(bench, scale, lane, x));
        let frame = mark
            .unwrap_or(scale.frame_at(x))
            .min(bench.session.last_frame());
        let edit = mark.filter(|_| lane == Some(Lane::Edits));
        if edit.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let (is_down, shift) =
            ui.input(|input| (input.pointer.primary_down(), input.modifiers.shift));
        let is_down = is_down && response.is_pointer_button_down_on();
        if (is_down || response.clicked()) && self.grip.is_none() {
            self.grip = Some(match edit {
                _ if shift => Grip::Select(frame),
                Some(frame) => Grip::Edits(frame),
                None => Grip::Scrub,
            });
        }
        match self.grip {
            None => {}
            Some(Grip::Select(from)) => {
                bench.send(Request::SelectFrames(
                    (from != frame).then(|| from.min(frame)..from.max(frame)),
                ));
            }
            Some(Grip::Edits(_)) if is_down => {}
            Some(Grip::Edits(from)) if from != frame => {
                bench.send(Command::MoveEdits { from, to: frame });
            }
            Some(_) if frame != bench.session.frame() || bench.playback.is_playing() => {
                bench.send(Request::Seek(frame))
            }
            Some(_) => {}
        }
        frame
    }

    fn paint(
        &self,
        ui: &Ui,
        bench: &Workbench,
        rect: Rect,
        scale: Scale,
        lanes: &[(Lane, Rangef)],
        pointed: Option<usize>,
    ) {
        let (colors, room) = (palette(ui), rect.with_min_x(scale.x.min - 5.0));
        let canvas = Canvas {
            painter: ui.painter_at(room),
            colors,
            scale,
            bench,
        };
        canvas.background(rect);
        lane_names(ui, bench, scale.x.min - 8.0, lanes);
        for &(lane, y) in lanes {
            canvas.lane(lane, y, &self.held);
            if let (Lane::Edits, Some(Grip::Edits(_)), Some(frame)) = (lane, self.grip, pointed) {
                canvas.edit_flag(frame, y, colors.strong);
            }
        }
        if let Some(frame) = pointed {
            let y = rect.top() + RULER_HEIGHT..=rect.bottom();
            canvas
                .painter
                .vline(scale.x_of(frame), y, Stroke::new(1.0, colors.weak));
        }
        canvas.foreground(rect);
    }
}

/// Inputs that are too thin for names of their own share one.
fn lane_names(ui: &Ui, bench: &Workbench, right: f32, lanes: &[(Lane, Rangef)]) {
    let is_thin = |y: Rangef| y.span().round() < MIN_TEXT_HEIGHT;
    for group in lanes.chunk_by(|(lane, y), _| lane.is_input() && is_thin(*y)) {
        let lane = group[0].0;
        let y = Rangef::new(group[0].1.min, group[group.len() - 1].1.max);
        if is_thin(y) {
            continue;
        }
        let names: Vec<_> = group.iter().map(|(lane, _)| lane.name(bench)).collect();
        let (name, about) = match names[..] {
            [name] => (name, lane.about().map(str::to_owned)),
            _ => (
                "inputs",
                Some(format!("From the top: {}", names.join(", "))),
            ),
        };
        let (at, font) = (pos2(right, y.center()), FontId::proportional(11.0));
        let rect = ui
            .painter()
            .text(at, Align2::RIGHT_CENTER, name, font, palette(ui).weak);
        let label = ui.interact(rect, Id::unique(("lane", name)), Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Track of {name}")));
        if let Some(about) = about {
            label.on_hover_text(about);
        }
    }
}

fn nearest_mark(bench: &Workbench, scale: &Scale, lane: Lane, x: f32) -> Option<usize> {
    let next = |from| lane.next_mark(bench, from);
    let near = [next(scale.frame_at(x - SNAP)), next(scale.frame_at(x))];
    let distance = |mark: &usize| (scale.x_of(*mark) - x).abs();
    let near = near
        .into_iter()
        .flatten()
        .filter(|mark| distance(mark) <= SNAP);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn menu(ui: &mut Ui, bench: &mut Desk, frame: usize) {
    ui.button(format!("Bookmark frame {frame}"))
        .sends(bench, Request::Bookmark(frame));
    action_item(ui, bench, Action::Loop);
    ui.separator();
    roll::frame_menu(ui, bench);
}

fn describe_frame(ui: &mut Ui, bench: &mut Desk, frame: usize) {
    ui.strong(format!("Frame {frame}"));
    let (colors, branch) = (palette(ui), bench.branch());
    let later = branch.bookmarks_from(frame).iter();
    for bookmark in later.take_while(|one| one.frame == frame).take(MAX_LISTED) {
        ui.colored_label(colors.changed, &bookmark.name);
    }
    let edits = branch
        .edits_at(frame)
        .iter()
        .map(|it| bench.edit_in_words(it));
    let freezes = branch.holding_at(frame).map(|(_, it)| it.to_string());
    for edit in edits.chain(freezes).take(MAX_LISTED) {
        ui.colored_label(colors.edit, edit);
    }
    // A frame that the survey has not reached could be a long replay away.
    if frame >= bench.survey.frames_done() {
        return;
    }
    for track in bench.survey.tracks() {
        if let Some(run) = track.run_at(frame) {
            ui.label(format!("{}: {}", track.name, track.runs[run].1));
        }
    }
    let update = bench.timeline().explain(frame, Detail::Events);
    for event in marked_events(&update.report, update.before.player()).take(MAX_LISTED) {
        let text = format!("{}: {}", event_name(event.kind), event.text);
        ui.colored_label(colors.event(event.kind), text);
    }
}
