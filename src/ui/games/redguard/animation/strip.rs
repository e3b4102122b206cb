//! The groups that an actor played round the current frame.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use eframe::egui::{Align2, FontId, Rect, Sense, Stroke, Ui, vec2};

use crate::engine::{ActorId, Detail, World};
use crate::games::redguard::animation::Group;
use crate::games::redguard::state::State;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::picture;
use crate::ui::model::workbench::{Desk, Request};
use crate::ui::panes::parts::Sends;

const FRAME_WIDTH: f32 = 7.0;
/// The share of the strip that lies before the current frame.
const PAST: f32 = 0.75;

#[derive(Default)]
pub struct Strip {
    /// For each frame in view, the group and whether a BreakPoint held the actor.
    frames: BTreeMap<usize, (Group, bool)>,
    /// The `Workbench::opened` and the actor that they belong to.
    owner: Option<(usize, ActorId)>,
    revision: usize,
}

impl Strip {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Desk, actor: ActorId) {
        let (rect, response) = picture(
            ui,
            vec2(ui.available_width(), 26.0),
            Sense::CLICK,
            "Groups over time",
        );
        let now = bench.moment.stamp.frame;
        let count = (rect.width() / FRAME_WIDTH) as usize;
        let first = now.saturating_sub((count as f32 * PAST) as usize);
        self.gather(
            bench,
            actor,
            first..(first + count).min(bench.session.last_frame() + 1),
        );

        let (colors, painter) = (palette(ui), ui.painter_at(rect));
        let x = |frame: usize| rect.left() + (frame - first) as f32 * FRAME_WIDTH;
        painter.rect_filled(rect, 4.0, colors.well);
        let frames: Vec<_> = self.frames.iter().collect();
        for run in frames.chunk_by(|a, b| a.1.0 == b.1.0) {
            let (&start, &(group, _)) = run[0];
            let block = Rect::from_x_y_ranges(
                x(start)..=x(start + run.len()) - 1.0,
                rect.top()..=rect.bottom() - 5.0,
            );
            let name = group.to_string();
            painter.rect_filled(
                block,
                3.0,
                colors.tint(bench.extras().color_of(&name, colors), 0.55),
            );
            let at = block.left_center() + vec2(3.0, 0.0);
            let font = FontId::proportional(11.5);
            let fits = |text: &&str| text.len() as f32 * 6.0 + 3.0 < block.width();
            if let Some(text) = [Some(&*name), name.split(' ').next()]
                .into_iter()
                .flatten()
                .find(fits)
            {
                painter.text(at, Align2::LEFT_CENTER, text, font, colors.strong);
            }
        }
        for (&frame, _) in self.frames.iter().filter(|(_, (_, halted))| *halted) {
            painter.hline(
                x(frame)..=x(frame + 1) - 1.0,
                rect.bottom() - 2.0,
                Stroke::new(3.0, colors.record),
            );
        }
        painter.vline(
            x(now) + FRAME_WIDTH / 2.0,
            rect.y_range(),
            Stroke::new(1.5, colors.strong),
        );

        let pointed = response
            .hover_pos()
            .map(|at| first + ((at.x - rect.left()) / FRAME_WIDTH) as usize);
        if let Some((&frame, &(group, halted))) =
            pointed.and_then(|frame| self.frames.get_key_value(&frame))
        {
            let held = if halted { ", under a BreakPoint" } else { "" };
            response
                .on_hover_text_at_pointer(format!("Frame {frame}: {group}{held}"))
                .sends(bench, Request::Seek(frame));
        }
    }

    fn gather(&mut self, bench: &mut Desk, actor: ActorId, wanted: Range<usize>) {
        let (moment, is_behind) = (bench.moment.clone(), bench.session.is_catching_up());
        let owner = (bench.opened, actor);
        let timeline = bench.timeline();
        let outdated = match self.owner.replace(owner) == Some(owner) {
            true => timeline
                .first_change_since(self.revision)
                .unwrap_or(usize::MAX),
            false => 0,
        };
        self.revision = timeline.revision();
        self.frames
            .retain(|frame, _| wanted.contains(frame) && *frame < outdated);
        let read = |world: &dyn World| {
            let found = world
                .downcast_ref::<State>()
                .and_then(|state| state.actors.get(actor));
            found.map_or((Group::NONE, false), |actor| {
                (actor.group(), actor.animation.halted)
            })
        };
        // In play this is the only new frame, so nothing need be replayed.
        let stamp = moment.stamp;
        if stamp.stage.is_none() && stamp.revision == self.revision && wanted.contains(&stamp.frame)
        {
            self.frames.insert(stamp.frame, read(moment.world()));
        }
        let missing = wanted.filter(|frame| !self.frames.contains_key(frame));
        let ends = missing.clone().min().zip(missing.max());
        if let Some((first, last)) = ends.filter(|_| !is_behind) {
            timeline.scan(first..=last, Detail::Off, |frame, world, _| {
                self.frames.insert(frame, read(world));
                ControlFlow::Continue(())
            });
        }
    }
}
