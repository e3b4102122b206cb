//! The playing group's commands, with the cursor and a line for each jump.

use eframe::egui::{
    Align, Id, Label, Layout, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder, pos2, vec2,
};

use crate::games::redguard::animation::{Command, Group, GroupType};
use crate::ui::games::redguard::Sitter;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::caption;

const ROW_HEIGHT: f32 = 16.0;
const GUTTER: f32 = 26.0;
const LEAST_HEIGHT: f32 = 130.0;

pub(super) fn show(ui: &mut Ui, sitter: Sitter, height: f32) {
    let (playback, colors) = (sitter.actor.animation, palette(ui));
    let template = sitter.state.level.template(*sitter.actor.source);
    let Some(sequence) = template.definition.groups.get(playback.group) else {
        caption(ui, "No group is playing");
        return;
    };
    let kind = match sequence.kind {
        GroupType::PlaysOut => "type 0: plays out",
        GroupType::GivesWay => "type 1: gives way",
        GroupType::IgnoresDefault => "type 2: ignores the default",
    };
    caption(ui, &format!("{}  ·  {kind}", playback.group));
    let (commands, cursor) = (&sequence.commands, usize::try_from(playback.cursor).ok());
    let is_waiting = ![Group::NONE, playback.group].contains(&playback.pending);
    let is_way_out = |&index: &usize| matches!(commands[index], Command::Exit(_) | Command::End);
    let way_out = cursor
        .filter(|_| is_waiting)
        .and_then(|at| (at..commands.len()).find(is_way_out));
    let height = height.max(LEAST_HEIGHT);
    let place = Some((sitter.id, playback.group.0, playback.cursor, height as u32));
    let has_moved = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("cursor")), place)
    }) != place;

    let mut area = ScrollArea::vertical()
        .id_salt("commands")
        .auto_shrink([false, true])
        .animated(false);
    if let Some(cursor) = cursor.filter(|_| has_moved) {
        let last = commands.len() as f32 * ROW_HEIGHT - height;
        let offset = cursor as f32 * ROW_HEIGHT - height * 0.3;
        area = area.vertical_scroll_offset(offset.min(last).max(0.0));
    }
    area.max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            let (_, list) = ui.allocate_space(vec2(
                ui.available_width(),
                commands.len() as f32 * ROW_HEIGHT,
            ));
            let row = |index: usize| {
                Rect::from_min_size(
                    list.min + vec2(0.0, index as f32 * ROW_HEIGHT),
                    vec2(list.width(), ROW_HEIGHT),
                )
            };
            if let Some(cursor) = cursor.filter(|at| *at < commands.len()) {
                ui.painter()
                    .rect_filled(row(cursor), 3.0, colors.tint(colors.accent, 0.28));
            }
            jumps(ui, commands, row);
            for (index, command) in commands.iter().enumerate() {
                if !ui.is_rect_visible(row(index)) {
                    continue;
                }
                let cell = UiBuilder::new().max_rect(row(index).with_min_x(list.left() + GUTTER));
                let mut cell = ui.new_child(cell.layout(Layout::left_to_right(Align::Center)));
                let color = match command {
                    Command::Show(_) => colors.text,
                    Command::Halt => colors.record,
                    _ => colors.accent,
                };
                cell.label(
                    RichText::new(format!("{index:2} {command}"))
                        .monospace()
                        .color(color),
                );
                let remark = match way_out == Some(index) {
                    true => RichText::new(format!("{} waits for this", playback.pending))
                        .color(colors.changed),
                    false => RichText::new(remark(sitter, *command)).weak(),
                };
                cell.add(Label::new(remark.small()).truncate());
            }
        });
}

fn remark(sitter: Sitter, command: Command) -> String {
    let level = &sitter.state.level;
    match command {
        Command::Show(frame) => {
            let pose = level.template(*sitter.actor.source).pose(frame);
            pose.map_or("no such frame".into(), |pose| {
                format!("{} {}", level.models[pose.model].name, pose.frame)
            })
        }
        Command::Halt => "BreakPoint: the next frame does not move".into(),
        Command::Exit(_) => "if another group waits".into(),
        _ => String::new(),
    }
}

/// Jumps to one target share a lane, which ends in an arrow at the target.
fn jumps(ui: &Ui, commands: &[Command], row: impl Fn(usize) -> Rect) {
    let (colors, mut lanes) = (palette(ui), Vec::new());
    for (index, command) in commands.iter().enumerate() {
        let target = command
            .target()
            .and_then(|target| usize::try_from(target).ok());
        let Some(target) = target.filter(|target| *target < commands.len()) else {
            continue;
        };
        if !lanes.contains(&target) {
            lanes.push(target);
        }
        let lane = lanes.iter().take_while(|other| **other != target).count() % 4;
        let (from, to) = (row(index).left_center(), row(target).left_center());
        let (x, end) = (from.x + 2.5 + lane as f32 * 4.0, from.x + GUTTER - 3.0);
        let stroke = Stroke::new(
            1.0,
            if target > index {
                colors.accent
            } else {
                colors.path
            },
        );
        let corners = [
            pos2(end, from.y),
            pos2(x, from.y),
            pos2(x, to.y),
            pos2(end, to.y),
        ];
        ui.painter().line(corners.into(), stroke);
        let head = [
            pos2(end - 4.0, to.y - 3.0),
            corners[3],
            pos2(end - 4.0, to.y + 3.0),
        ];
        ui.painter().line(head.into(), stroke);
    }
}
