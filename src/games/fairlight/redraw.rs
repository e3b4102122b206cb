//! The part of drawing that leaks into movement: it counts sprites in the byte that riders read.

use glam::IVec3;

use super::bytes::{Behaviour, Direction};
use super::pass::Turn;
use super::record::Record;
use super::room::KNIGHT;
use super::rules;
use crate::engine::ActorId;

/// A walking knight's sprite is placed afresh from this point of the room and of the screen.
const ANCHOR_PLACE: IVec3 = IVec3::new(50, 78, 50);
const ANCHOR_SCREEN: (u8, u8) = (116, 34);

/// The rows redrawn above and below a sprite.
const BORDER_ROWS: u8 = 3;

impl Record {
    /// This record, which has come from a place, with its sprite brought along.
    pub fn with_sprite_moved(mut self, from: IVec3) -> Self {
        let IVec3 { x, y, z } = self.place() - from;
        // Two halves lost the same way make a whole row.
        let lost_halves = (x % 2 + z % 2) / 2;
        self.screen_x = self.screen_x.wrapping_add((x - z) as u8);
        self.screen_y = self
            .screen_y
            .wrapping_add((y + x / 2 + z / 2 + lost_halves) as u8);
        self
    }

    /// This record after a step that is committed.
    pub fn moved_by(self, step: IVec3) -> Self {
        let mut moved = self.stepped(step);
        if self.state.behaviour() != Behaviour::WALKING {
            return moved.with_sprite_moved(self.place());
        }
        (moved.screen_x, moved.screen_y) = ANCHOR_SCREEN;
        moved.with_sprite_moved(ANCHOR_PLACE)
    }
}

impl Turn<'_> {
    /// Only a thing that lay and went nowhere is left alone.
    pub(super) fn needs_redraw(&self) -> bool {
        self.room.first_pass
            || self.mover.state.behaviour() != Behaviour::LYING
            || self.mover.is_hidden()
            || !self.attempt.axes.is_empty()
    }

    pub(super) fn redraw(&mut self, id: ActorId) {
        let Some(front) = self.room.actors.get(id).filter(|record| record.drawn) else {
            return;
        };
        let is_counted = |(other_id, other): &(ActorId, &Record)| {
            let is_shown = *other_id >= KNIGHT && other.drawn && !other.is_hidden();
            *other_id != id && is_shown && sprites_meet(front, other) && is_behind(other, front)
        };
        let count = self.room.actors.iter().filter(is_counted).count() as u8;
        self.room.carry = Direction::from_bits_retain(count.wrapping_sub(1));
        self.observer.event(rules::REDRAW_LEAVES_CARRY, || {
            let (name, carry) = (self.room.label(id), self.room.carry.bits());
            format!("sprites behind {name}: {count}, which leaves {carry} in `carry`")
        });
    }
}

fn sprites_meet(front: &Record, other: &Record) -> bool {
    let columns = |record: &Record| {
        let left = i32::from(record.screen_x);
        left..left + i32::from(record.sprite_w)
    };
    let rows = |top: u8, height: i32| i32::from(top) - height..i32::from(top);
    let meet =
        |a: std::ops::Range<i32>, b: std::ops::Range<i32>| a.start < b.end && b.start < a.end;
    let redrawn_rows = rows(
        front.screen_y.wrapping_add(BORDER_ROWS),
        i32::from(front.sprite_h) + 2 * i32::from(BORDER_ROWS),
    );
    meet(columns(front), columns(other))
        && meet(redrawn_rows, rows(other.screen_y, other.sprite_h.into()))
}

/// Unlike the collision test, this one wraps its edges.
fn is_behind(other: &Record, front: &Record) -> bool {
    front.x.wrapping_add(front.size_x) <= other.x
        || front.z.wrapping_add(front.size_z) <= other.z
        || front.top.wrapping_sub(front.height) >= other.top
}
