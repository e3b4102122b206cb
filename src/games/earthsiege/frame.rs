//! A frame: every HERC moves on the controls that the frame before left it.

use super::actor::Actor;
use super::locomotion::Course;
use super::stages;
use super::turn::Turn;
use super::{Battle, STEER_AXIS, THROTTLE_AXIS};
use crate::engine::{ActorId, Input, Observer, World};

pub(super) fn run(battle: &mut Battle, input: &Input, observer: &mut Observer) {
    observer.begin_stage(&stages::CLOCK, None);
    battle.clock.advance(input.timing);
    observer.end_stage(|| battle.snapshot());

    let ratio = battle.clock.ratio;
    for id in battle.ids() {
        Turn::take(battle, observer, id, |turn| {
            if !turn.mover.ramming {
                turn.make_move(ratio);
            } else if turn.charge(ratio) || turn.mover.touched {
                // A blast is everyone's concern, so it is drawn and marked whoever is selected.
                turn.stage_for(None, &stages::BLAST, Turn::explode);
            }
            if !turn.is_piloted() && !turn.mover.dead {
                let (goal, steer) = (turn.mover.goal.into(), turn.mover.steer);
                turn.stage(&stages::CONTROLS, |turn| {
                    turn.mover.body.drive(goal, steer, ratio, turn.observer)
                });
            }
        });
    }
    if let Some(player) = battle.piloted {
        let (throttle, steer) = (input.axes[THROTTLE_AXIS], input.axes[STEER_AXIS]);
        Turn::take(battle, observer, player, |turn| {
            turn.stage(&stages::CONTROLS, |turn| {
                turn.mover.body.pilot(throttle, steer, ratio, turn.observer)
            });
        });
    }
    for id in battle.ids() {
        cast_ray(battle, observer, id);
    }
}

fn cast_ray(battle: &mut Battle, observer: &mut Observer, id: ActorId) {
    if let Some(&Actor::Ray(mut tool)) = battle.actors.get(id) {
        observer.begin_stage(&stages::RAY, Some(id));
        tool.cast(&battle.level, observer);
        battle.actors.store(id, Actor::Ray(tool));
        observer.end_stage(|| battle.snapshot());
    }
}
