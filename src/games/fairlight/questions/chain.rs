//! What stopped a move, and what stopped that in its turn.

use std::rc::Rc;

use glam::IVec3;

use super::{actor_of, subject};
use crate::engine::{
    ActorId, Detail, Margin, Past, Probe, StageReport, Update, Verdict, actor_name,
};
use crate::games::fairlight::room::Room;
use crate::games::fairlight::rules;

/// The record that took an axis out of a move.
pub struct Block {
    pub other: ActorId,
    /// The part of the step that it stopped, as signs.
    pub way: IVec3,
    /// The index of its axis tests among the stage's probes.
    pub probe: usize,
}

impl Block {
    /// A stop along the floor comes before one overhead. What is only stood on is none.
    pub fn of(stage: &StageReport) -> Option<Self> {
        let wanted = stage.wanted_move?.as_ivec3().signum();
        let wanted = wanted.with_y(wanted.y.max(0));
        let tests = || {
            let probes = stage.probes.iter().enumerate();
            probes.filter(|(_, it)| it.rule == rules::AXIS_TESTS && it.verdict == Verdict::Hit)
        };
        // The first three candidates are x, y and z alone.
        let collides = |probe: &Probe, axis: usize| probe.candidates[axis].verdict == Verdict::Hit;
        let mut moving = [0, 2, 1].into_iter().filter(|axis| wanted[*axis] != 0);
        let alone = moving.find_map(|axis| {
            let found = tests().find(|(_, it)| collides(it, axis))?;
            Some((found, IVec3::AXES[axis] * wanted))
        });
        let on_a_corner = || {
            let way = if wanted.y > 0 { IVec3::Y } else { wanted };
            let is_diagonal = wanted.abs().element_sum() > 1;
            let found = tests().rfind(|(_, it)| is_diagonal && !collides(it, 1))?;
            Some((found, way))
        };
        let ((probe, tests), way) = alone.or_else(on_a_corner)?;
        let other = actor_of(tests.candidates.first()?)?;
        Some(Self { other, way, probe })
    }

    /// The test of whether the record was light enough to push, if one was made.
    pub fn push<'a>(&self, stage: &'a StageReport) -> Option<(usize, &'a Probe)> {
        let mut later = stage.probes.iter().enumerate().skip(self.probe);
        later.find(|(_, it)| it.rule == rules::PUSH_TEST && subject(it) == Some(self.other))
    }
}

/// Why the last record of a chain does or does not give way.
#[derive(Clone, Copy)]
pub enum End {
    Fixed,
    TooHeavy(Margin),
    /// It is pushed, but takes no turn.
    Inert,
    /// It is pushed, but its next move is not that way, or it is stopped by an earlier one.
    Contrary,
    Moves,
}

/// Records that each stand against the next.
pub struct Chain {
    pub links: Vec<ActorId>,
    pub end: End,
}

impl Chain {
    /// Follows a push from turn to turn. A record earlier in the list has its turn a pass later.
    pub fn behind(past: &dyn Past, update: &Rc<Update>, stage: usize) -> Option<Self> {
        let (room, _) = update.states::<Room>()?;
        let (mut update, mut stage, mut links) = (update.clone(), stage, Vec::new());
        let (frame, mover, mut ahead) = (update.frame, update.actor, 0);
        let mut block = Block::of(&update.report.stages[stage])?;
        let way = block.way;
        let end = loop {
            let id = block.other;
            if id == mover || links.contains(&id) {
                break End::Contrary;
            }
            links.push(id);
            match block.push(&update.report.stages[stage]) {
                None => break End::Fixed,
                Some((_, push)) if push.verdict != Verdict::Hit => {
                    break End::TooHeavy(push.margin?);
                }
                _ if !room.actors.get(id)?.drawn => break End::Inert,
                _ => {}
            }
            let turn = |update: &Update, from: usize| {
                let mut stages = update.report.stages.iter().enumerate().skip(from);
                let own = stages.find(|(_, it)| it.actor == Some(id) && it.wanted_move.is_some());
                own.map(|(index, _)| index)
            };
            let mut next = turn(&update, stage);
            if next.is_none() {
                ahead += 1;
                let later = past.idle_after(frame, ahead, Detail::Probes).pop();
                update = later.unwrap_or(update);
                next = turn(&update, 0);
            }
            let along = |at: &usize| {
                let wanted = update.report.stages[*at].wanted_move;
                wanted.is_some_and(|it| it.as_ivec3().dot(way) > 0)
            };
            let Some(next) = next.filter(along) else {
                break End::Contrary;
            };
            match Block::of(&update.report.stages[next]).filter(|it| it.way.dot(way) > 0) {
                Some(further) => (block, stage) = (further, next),
                None => break End::Moves,
            }
        };
        Some(Self { links, end })
    }

    /// Such as "the stool is against the table, which is against the wall".
    pub fn words(&self, room: &Room) -> Option<String> {
        let names = Vec::from_iter(self.links.iter().map(|id| actor_name(room, *id)));
        let (first, rest) = names.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let rest = rest.join(", which is against the ");
        Some(format!("the {first} is against the {rest}"))
    }
}
