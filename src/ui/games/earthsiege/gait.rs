//! The Gait pane: a HERC's sequences frame by frame, with the animation cursor on them.

use eframe::egui::{Align2, FontId, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::battle;
use crate::games::earthsiege::locomotion::{
    Body, Channel, Cursor, FRAME_TIME, MotionSet, Sequence,
};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{empty_note, list_scroll, paragraph, swatch};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;

pub const PANE: PaneKind = PaneKind::new("EarthsiegeGait", "Gait", |_| Box::new(show));

const SEQUENCES: [Sequence; 6] = [
    Sequence::WALK,
    Sequence::RUN,
    Sequence::STAND,
    Sequence::STAND_BACK,
    Sequence::PIVOT,
    Sequence::FALL,
];
const NAME_WIDTH: f32 = 74.0;
const ROW_HEIGHT: f32 = 22.0;

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let herc = battle(moment).zip(bench.actor());
    let Some((id, herc)) = herc.and_then(|(battle, id)| Some((id, battle.herc(id)?))) else {
        return empty_note(ui, "Select a HERC.");
    };
    let (body, set) = (&herc.body, herc.body.profile.motion_set);
    list_scroll(ui, 1.0, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.strong(moment.actor_name(id));
            let Body {
                throttle,
                speed,
                rate,
                turn,
                ..
            } = body;
            ui.weak(format!(
                "throttle {throttle}  ·  speed {speed}  ·  rate {rate}  ·  turn {turn}"
            ));
        });
        ui.add_space(3.0);
        for sequence in SEQUENCES {
            strip(ui, set, sequence, &body.animation);
        }
        let colors = palette(ui);
        ui.horizontal_wrapped(|ui| {
            swatch(ui, colors.accent, "here");
            swatch(ui, colors.weak, "ahead");
            swatch(ui, colors.changed, "exit and entry");
            ui.weak("Numbers are distances.");
        });
        ui.add_space(3.0);
        paragraph(ui, position(&body.animation));
        if let Some(request) = request(&body.animation) {
            paragraph(ui, RichText::new(request).color(colors.changed));
        }
    });
}

fn position(channel: &Channel) -> String {
    let (here, ahead, elapsed) = (channel.here, channel.ahead, channel.elapsed);
    let motion = &channel.motion;
    let kind = if channel.blending {
        "transition"
    } else {
        "frame"
    };
    let carried = match motion.yaw {
        0 => format!("carries {}", motion.distance),
        yaw => format!("turns by {yaw}"),
    };
    format!("{elapsed}% of the way from {here} to {ahead}. The {kind} {carried}.")
}

fn request(channel: &Channel) -> Option<String> {
    let (wanted, route) = (channel.wanted, channel.route);
    let is_met = [
        Sequence::NONE,
        channel.here.sequence,
        channel.ahead.sequence,
    ]
    .contains(&wanted);
    match exit(channel) {
        Some(exit) => Some(format!(
            "It will leave {exit} for {}, which carries {}.",
            route.to, route.distance
        )),
        None if is_met => None,
        None => Some(format!(
            "It wants {}, and has no route there.",
            wanted.name()
        )),
    }
}

fn exit(channel: &Channel) -> Option<Cursor> {
    (channel.exit >= 0).then_some(Cursor {
        frame: channel.exit,
        ..channel.here
    })
}

/// A sequence's name and its frames.
fn strip(ui: &mut Ui, set: MotionSet, sequence: Sequence, channel: &Channel) {
    let (colors, size) = (palette(ui), vec2(ui.available_width(), ROW_HEIGHT));
    let (row, _) = ui.allocate_exact_size(size, Sense::hover());
    let color = if channel.here.sequence == sequence {
        colors.strong
    } else {
        colors.weak
    };
    let font = FontId::proportional(12.5);
    ui.painter().text(
        row.left_center(),
        Align2::LEFT_CENTER,
        sequence.name(),
        font,
        color,
    );
    let longest = SEQUENCES
        .map(|sequence| set.frames(sequence))
        .into_iter()
        .fold(1, i16::max);
    let width = ((row.width() - NAME_WIDTH) / f32::from(longest)).clamp(6.0, 48.0);
    for frame in 0..set.frames(sequence) {
        let corner = row.min + vec2(NAME_WIDTH + width * f32::from(frame), 0.0);
        let rect = Rect::from_min_size(corner, vec2(width, ROW_HEIGHT)).shrink(1.0);
        frame_box(ui, rect, set, Cursor { sequence, frame }, channel);
    }
}

fn frame_box(ui: &Ui, rect: Rect, set: MotionSet, at: Cursor, channel: &Channel) {
    let (colors, painter) = (palette(ui), ui.painter());
    painter.rect_filled(rect, 3.0, colors.tint(colors.control, 0.7));
    if at == channel.here {
        let played = (f32::from(channel.elapsed) / f32::from(FRAME_TIME)).clamp(0.0, 1.0);
        let part = rect.with_max_x(rect.left() + rect.width() * played);
        painter.rect_filled(part, 3.0, colors.tint(colors.accent, 0.5));
        painter.rect_stroke(
            rect,
            3.0,
            Stroke::new(1.5, colors.accent),
            StrokeKind::Inside,
        );
    } else if at == channel.ahead {
        painter.rect_stroke(rect, 3.0, Stroke::new(1.0, colors.weak), StrokeKind::Inside);
    }
    if exit(channel).is_some_and(|exit| at == exit || at == channel.route.to) {
        painter.rect_filled(rect.with_min_y(rect.bottom() - 3.0), 1.0, colors.changed);
    }
    let motion = set.motion(at).unwrap_or_default();
    if matches!(at.sequence, Sequence::WALK | Sequence::RUN) && rect.width() > 20.0 {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            motion.distance,
            FontId::monospace(10.5),
            colors.text,
        );
    }
    let response = ui.interact(
        rect,
        ui.make_persistent_id((at.sequence.0, at.frame)),
        Sense::hover(),
    );
    response.on_hover_ui(|ui| {
        ui.label(format!(
            "{at} carries {} and turns by {}",
            motion.distance, motion.yaw
        ));
        for route in SEQUENCES.into_iter().filter_map(|to| set.route(at, to)) {
            ui.weak(format!("→ {}, which carries {}", route.to, route.distance));
        }
    });
}
