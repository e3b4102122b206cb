//! Actors that are carried by a master or a link.

use std::cmp::Reverse;

use super::Turn;
use crate::engine::ActorId;
use crate::games::redguard::actor::{Actor, Attr};
use crate::games::redguard::math::{Angles, Matrix, Position};
use crate::games::redguard::rules;

/// Deeper than any real family, and the end of the walk up a circular one.
const DEEPEST_FAMILY: usize = 16;

/// Where a master or an owner is in the world.
#[derive(Clone, Copy)]
pub struct Frame {
    pub position: Position,
    pub angles: Angles,
    pub matrix: Matrix,
}

impl Actor {
    pub fn frame(&self) -> Frame {
        Frame {
            position: self.effective_position(),
            angles: self.effective_angles(),
            matrix: self.matrix,
        }
    }

    /// Turns its pose in the world into one relative to a master.
    fn become_local(&mut self, master: Frame, keeps_angles: bool) {
        self.position = master.matrix.to_local(self.position - master.position);
        if !keeps_angles {
            self.angles = self.angles.minus(master.angles);
        }
        self.history.previous_position = self.position;
        self.history.previous_angles = self.angles;
    }
}

impl Turn<'_> {
    /// The actor that leads a family: one that is not itself attached, and then the first in the
    /// lists. Here the cells go in the order that they were first used, not by their places.
    fn leader_of(&self, family: u8) -> Option<ActorId> {
        let first_in_cell = |cell| {
            let in_cell = |actor: &Actor| !actor.presence.persistent && actor.presence.cell == cell;
            self.residents().position(|(_, actor)| in_cell(actor))
        };
        let leaders = self
            .residents()
            .filter(|(id, actor)| *id != self.id && actor.attributes[Attr::MASTER] == family);
        let leader = leaders.min_by_key(|(_, actor)| {
            let presence = &actor.presence;
            let cell = (!presence.persistent).then(|| first_in_cell(presence.cell));
            (
                actor.is_attached(),
                presence.persistent,
                cell,
                Reverse(presence.arrival),
            )
        });
        leader.map(|(id, _)| id)
    }

    /// Attaches the actors of a new world, while all their poses are still in world axes.
    pub(super) fn form_families(&mut self) {
        let attached: Vec<_> = self
            .residents()
            .filter(|(_, actor)| actor.is_attached())
            .map(|(id, _)| id)
            .collect();
        for &id in &attached {
            self.state.lists.note_carried(id);
            self.with_actor(id, |turn| {
                let actor = &mut turn.actor;
                (actor.attachment.position, actor.attachment.angles) =
                    (actor.position, actor.angles);
                turn.actor.attachment.master = turn.leader_of(turn.actor.attributes[Attr::SLAVE]);
            });
        }
        for &id in &attached {
            self.with_actor(id, |turn| {
                let Some(master) = turn.actor.attachment.master.and_then(|id| turn.other(id))
                else {
                    return;
                };
                // At load the original asks the master about rotation, and afterward the slave.
                let (frame, keeps_angles) =
                    (master.frame(), master.attributes.is_set(Attr::NO_SLAVE_ROT));
                turn.actor.become_local(frame, keeps_angles);
            });
        }
        // Until the first refresh the original keeps the offset where the place in the world goes.
        for id in attached {
            self.with_actor(id, |turn| {
                turn.actor.attachment.position = turn.actor.position
            });
        }
    }

    pub fn attach_to_family(&mut self, family: u8) {
        let attributes = &self.actor.attributes;
        if [0, attributes[Attr::SLAVE], attributes[Attr::MASTER]].contains(&family) {
            return;
        }
        self.detach_from_family();
        let Some((master, frame)) = self
            .leader_of(family)
            .and_then(|id| Some((id, self.other(id)?.frame())))
        else {
            return;
        };
        let actor = &mut self.actor;
        (actor.attachment.position, actor.attachment.angles) = (actor.position, actor.angles);
        (actor.attributes[Attr::SLAVE], actor.attachment.master) = (family, Some(master));
        actor.become_local(frame, actor.attributes.is_set(Attr::NO_SLAVE_ROT));
        self.state.lists.note_carried(self.id);
    }

    /// A master that is detached keeps its local pose as if that were in world axes.
    pub fn detach_from_family(&mut self) {
        let actor = &mut self.actor;
        if actor.is_attached() && !actor.attributes.is_set(Attr::MASTER) {
            (actor.position, actor.angles) = (actor.attachment.position, actor.attachment.angles);
            actor.history.previous_angles = actor.angles;
        }
        (actor.attributes[Attr::SLAVE], actor.attachment.master) = (0, None);
    }

    /// Makes the actor keep its place relative to `owner`, moved by `extra`.
    pub fn link_to(&mut self, owner: ActorId, extra: Position) {
        if self.actor.is_attached() {
            return self.event(rules::SCRIPT_LINKS_ATTACHED_ACTOR, || {
                "an attached actor cannot be linked, which stops the original".into()
            });
        }
        let Some(frame) = self.other(owner).map(Actor::frame) else {
            return;
        };
        if self.actor.attachment.link_owner == Some(owner) {
            return;
        }
        self.unlink();
        let (position, attachment) = (
            std::mem::take(&mut self.actor.position),
            &mut self.actor.attachment,
        );
        attachment.link_offset = frame.matrix.to_local(position - frame.position + extra);
        (attachment.position, attachment.previous_position) = (position + extra, position + extra);
        attachment.link_owner = Some(owner);
        self.state.lists.note_carried(self.id);
    }

    pub fn unlink(&mut self) {
        if let Some(position) = self.linked_position() {
            self.actor.position = position;
        }
        self.actor.attachment.link_owner = None;
    }

    pub(super) fn linked_position(&self) -> Option<Position> {
        let owner = self.other(self.actor.attachment.link_owner?)?.frame();
        Some(
            owner.position
                + owner.matrix.to_world(self.actor.attachment.link_offset)
                + self.actor.position,
        )
    }

    /// Places every carried actor, masters before their slaves.
    pub(super) fn refresh_families(&mut self) {
        let generations = &mut self.state.scratch.family_generations;
        *generations = generations.saturating_add(1);
        for depth in 1..=DEEPEST_FAMILY {
            let mut goes_deeper = false;
            for index in 0..self.state.lists.carried.len() {
                let id = self.state.lists.carried[index];
                let own_depth = self.family_depth(id);
                goes_deeper |= own_depth > depth;
                if own_depth == depth {
                    self.with_actor(id, Self::follow_carrier);
                }
            }
            if !goes_deeper {
                break;
            }
        }
    }

    fn family_depth(&self, id: ActorId) -> usize {
        let carrier = |id: &ActorId| {
            let actor = self.other(*id)?;
            if actor.is_attached() {
                actor.attachment.master
            } else {
                actor.attachment.link_owner
            }
        };
        std::iter::successors(carrier(&id), carrier)
            .take(DEEPEST_FAMILY)
            .count()
    }

    fn follow_carrier(&mut self) {
        self.actor.attachment.previous_position = self.actor.attachment.position;
        if !self.actor.is_attached() {
            self.actor.attachment.position = self.linked_position().unwrap_or(self.actor.position);
            return self.register_move();
        }
        let Some(master) = self
            .actor
            .attachment
            .master
            .and_then(|id| self.other(id))
            .map(Actor::frame)
        else {
            return;
        };
        let actor = &mut self.actor;
        actor.attachment.previous_angles = actor.attachment.angles;
        actor.attachment.position = master.position + master.matrix.to_world(actor.position);
        (actor.matrix, actor.attachment.angles) = if actor.attributes.is_set(Attr::NO_SLAVE_ROT) {
            (
                actor
                    .matrix
                    .turned(actor.angles.minus(actor.history.previous_angles)),
                actor.angles.wrapped(),
            )
        } else {
            (
                master.matrix.turned(actor.angles),
                master.angles.plus(actor.angles),
            )
        };
    }
}
