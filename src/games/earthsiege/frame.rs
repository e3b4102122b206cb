//! A frame: every HERC moves on the controls that the frame before left it.

use super::actor::Actor;
use super::locomotion::Course;
use super::turn::Turn;
use super::{Battle, STEER_AXIS, THROTTLE_AXIS};
use crate::engine::{ActorId, Input, Observer, World, stages};

stages! {
    CLOCK "clock" "The frame's length becomes its ratio, which scales animation time and recovery."
    BLAST "blast" "A rammer that met something, or was touched, damages every HERC near it and then itself."
    CONTROLS "controls" "The speed moves toward its goal and picks an animation and a rate for the next frame, and steering turns the body."
    RAY "ray" "The ray tool is cast against the hills and buildings, and notes what it met. It is no part of the game's frame."
}

pub(super) fn run(battle: &mut Battle, input: &Input, observer: &mut Observer) {
    observer.begin_stage(&CLOCK, None);
    battle.clock.advance(input.timing);
    observer.end_stage(|| battle.snapshot());

    let ratio = battle.clock.ratio;
    for id in battle.ids() {
        Turn::take(battle, observer, id, |turn| {
            if !turn.mover.ramming {
                turn.make_move(ratio);
            } else if turn.charge(ratio) || turn.mover.touched {
                // A blast is everyone's concern, so it is drawn and marked whoever is selected.
                turn.stage_for(None, &BLAST, Turn::explode);
            }
            if !turn.is_piloted() && !turn.mover.dead {
                let (goal, steer) = (turn.mover.goal.into(), turn.mover.steer);
                turn.stage(&CONTROLS, |turn| {
                    turn.mover.body.drive(goal, steer, ratio, turn.observer)
                });
            }
        });
    }
    if let Some(player) = battle.piloted {
        let (throttle, steer) = (input.axes[THROTTLE_AXIS], input.axes[STEER_AXIS]);
        Turn::take(battle, observer, player, |turn| {
            turn.stage(&CONTROLS, |turn| {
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
        observer.begin_stage(&RAY, Some(id));
        tool.cast(&battle.level, observer);
        battle.actors.store(id, Actor::Ray(tool));
        observer.end_stage(|| battle.snapshot());
    }
}
