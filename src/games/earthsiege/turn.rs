//! One HERC's turn, and the full contact test.

use std::ops::Range;

use super::Battle;
use super::actor::{Actor, Herc};
use super::contact::{Impact, first_contact};
use super::explain::{self, Notes};
use super::locomotion::{Attempt, Body, Course};
use super::rules;
use super::scenery::occupancy;
use crate::engine::{ActorId, Observer, Rule, Stage, World};

pub(super) struct Turn<'a> {
    pub battle: &'a mut Battle,
    pub observer: &'a mut Observer,
    pub id: ActorId,
    /// The HERC itself, which is written back when the turn ends or a state is captured.
    pub mover: Herc,
}

/// What a contact test reported.
#[derive(Clone, Copy)]
enum Obstacle {
    Actor(ActorId),
    Object { index: usize, height: i32 },
}

impl Turn<'_> {
    /// Runs a turn, if the actor is a HERC that takes one.
    pub fn take(
        battle: &mut Battle,
        observer: &mut Observer,
        id: ActorId,
        run: impl FnOnce(&mut Turn),
    ) {
        let Some(&mover) = battle
            .herc(id)
            .filter(|herc| herc.reason_to_skip().is_none())
        else {
            return;
        };
        let mut turn = Turn {
            battle,
            observer,
            id,
            mover,
        };
        run(&mut turn);
        turn.battle.actors.store(id, Actor::Herc(turn.mover));
    }

    pub fn is_piloted(&self) -> bool {
        self.battle.piloted == Some(self.id)
    }

    /// A HERC as it now is, the mover included.
    pub fn herc(&self, id: ActorId) -> Option<Herc> {
        match id == self.id {
            true => Some(self.mover),
            false => self.battle.herc(id).copied(),
        }
    }

    pub fn store(&mut self, id: ActorId, herc: Herc) {
        match id == self.id {
            true => self.mover = herc,
            false => self.battle.actors.store(id, Actor::Herc(herc)),
        }
    }

    /// Runs a part of the turn under a name, for an actor or for the whole world.
    pub fn stage_for<T>(
        &mut self,
        actor: Option<ActorId>,
        stage: &'static Stage,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.observer.begin_stage(stage, actor);
        let outcome = run(self);
        self.observer.end_stage(|| {
            self.battle.actors.store(self.id, Actor::Herc(self.mover));
            self.battle.snapshot()
        });
        outcome
    }

    fn contact_test(&mut self) -> Option<Obstacle> {
        let (split, end) = (
            self.battle.level.ground_count,
            self.battle.level.objects.len(),
        );
        self.touch_actors()
            .or_else(|| self.stand_in(rules::SCENERY_GROUND_OBJECTS, 0..split))
            .or_else(|| self.stand_in(rules::SCENERY_OBJECTS, split..end))
    }

    fn touch_actors(&mut self) -> Option<Obstacle> {
        let (battle, body) = (&*self.battle, &self.mover.body);
        let others = battle.contact_order().filter(|(id, _)| *id != self.id);
        let others = others.filter_map(|(id, actor)| Some((id, actor.presence()?)));
        let mut gaps = Notes::new(self.observer);
        let touched = first_contact(body, others, |id, gap| gaps.keep((id, gap)));
        self.observer
            .probe(|| explain::contact::actors(battle, body, &gaps));
        self.strike(touched?);
        touched.map(Obstacle::Actor)
    }

    /// The damage stands even if the step is undone.
    fn strike(&mut self, id: ActorId) {
        let Some(other) = self.herc(id) else { return };
        self.store(
            id,
            Herc {
                touched: true,
                ..other
            },
        );
        let bodies = [self.mover.body, other.body];
        let impact = Impact::between(&bodies[0], &bodies[1]);
        self.observer
            .probe(|| explain::contact::impact(self.battle, [self.id, id], &bodies, &impact));
        if let Some(dispatch) = impact.dispatch() {
            self.dispatch(self.id, dispatch);
            self.dispatch(id, dispatch);
        }
    }

    fn stand_in(&mut self, list: &'static Rule, range: Range<usize>) -> Option<Obstacle> {
        if range.is_empty() {
            return None;
        }
        let (level, position, first) = (&self.battle.level, self.mover.body.position, range.start);
        let mut footings = Notes::new(self.observer);
        let found = occupancy(&level.objects[range], position, |index, footing| {
            footings.keep((first + index, footing));
        });
        self.observer
            .probe(|| explain::footing::objects(level, list, position, &footings));
        found.map(|(index, height)| Obstacle::Object {
            index: first + index,
            height,
        })
    }
}

impl Obstacle {
    fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(id) => Some(id),
            Self::Object { .. } => None,
        }
    }

    fn describe(self, battle: &Battle) -> String {
        match self {
            Self::Actor(id) => battle.label(id),
            Self::Object { index, height } => {
                format!("{}, {height} high there", battle.level.label(index))
            }
        }
    }
}

impl Course for Turn<'_> {
    fn mover(&mut self) -> (&mut Body, &mut Observer) {
        (&mut self.mover.body, self.observer)
    }

    fn is_blocked(&mut self, attempt: Attempt) -> bool {
        let placed = self.mover.body;
        if !attempt.is_second {
            self.observer
                .wanted_move(|| (placed.position - attempt.from).drawn());
        }
        let obstacle = self.contact_test();
        let name = || obstacle.map(|obstacle| obstacle.describe(self.battle));
        self.observer
            .probe(|| explain::contact::placement(attempt, &placed, name()));
        if let Some(obstacle) = obstacle {
            let victim = obstacle.actor();
            self.observer
                .event_on(victim, rules::PLACEMENT_BLOCKED, || {
                    let step = if attempt.is_second {
                        "the second step"
                    } else {
                        "the step"
                    };
                    // The actor that was met lists this event too, so it must say whose step it was.
                    let whose = victim.map(|_| format!(" of {}", self.battle.label(self.id)));
                    let (whose, met) = (whose.unwrap_or_default(), obstacle.describe(self.battle));
                    format!("{step}{whose} meets {met}")
                });
        }
        obstacle.is_some()
    }

    fn ai_draw(&mut self) -> Option<u16> {
        (!self.is_piloted()).then(|| self.battle.random.draw())
    }

    fn stage<T>(&mut self, stage: &'static Stage, run: impl FnOnce(&mut Self) -> T) -> T {
        self.stage_for(Some(self.id), stage, run)
    }
}
