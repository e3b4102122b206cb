//! How large an actor is and what he can reach, as heights above the floor in map units.

use glam::Vec3;

use crate::engine::{Keys, Observer, Update};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::collision::spheres_of;
use crate::games::redguard::state::State;

#[derive(Clone, Copy)]
pub struct Build {
    pub radius: f32,
    /// His origin.
    pub waist: f32,
    pub head: f32,
    /// The highest step that he takes in his stride.
    pub step: f32,
    /// The highest top that he climbs from the ground, and that he catches at the peak of a jump.
    pub climb: f32,
    pub catch: f32,
    /// His hanging hand, and how far from it a top is caught.
    pub hand: f32,
    pub grasp: f32,
    /// How far from his feet the ground holds him in a fall.
    pub footing: f32,
}

impl Build {
    pub fn of(update: &Update) -> Option<Self> {
        let mut state = update.before.downcast_ref::<State>()?.clone();
        state.clock = update.after.downcast_ref::<State>()?.clock.clone();
        state.act(Keys::NONE, &mut Observer::off(), |turn| {
            turn.with_actor(update.actor, |turn| {
                let ((hand, reach), footing) = (turn.hand_and_reach(), turn.support_reach());
                let (actor, settings) = (&turn.actor, turn.settings());
                let spheres = spheres_of(actor, turn.level);
                let waist = (actor.leg_height() - settings.standing_height).0;
                let ends = |sign: i32| {
                    spheres.iter().map(move |it| {
                        waist
                            .saturating_sub(it.center.y.0)
                            .saturating_add(sign.saturating_mul(it.radius.0))
                            as f32
                    })
                };
                let stride = (settings.post_collide_height - settings.standing_height).0 as f32;
                let (waist, grasp) = (waist as f32, reach.0 as f32 - 1.0);
                let hand = waist + hand.0 as f32;
                Self {
                    radius: spheres.first().map_or(0.0, |it| it.radius.0 as f32),
                    head: ends(1).fold(waist, f32::max),
                    step: ends(-1).map(|knee| knee - 1.0).fold(stride, f32::min),
                    climb: waist + actor.bounds.negative.y.0 as f32 + reach.0 as f32,
                    catch: hand + actor.jump_height().units().0 as f32 + grasp,
                    footing: footing.0 as f32,
                    waist,
                    hand,
                    grasp,
                }
            })
        })
    }
}

/// The actor before an update, and after it.
pub fn ends(update: &Update) -> Option<[&Actor; 2]> {
    let (before, after) = update.states::<State>()?;
    Some([
        before.actors.get(update.actor)?,
        after.actors.get(update.actor)?,
    ])
}

/// Where his origin was before an update, and after it.
pub fn path(update: &Update) -> [Vec3; 2] {
    [&update.before, &update.after].map(|it| it.actor_position(update.actor).unwrap_or_default())
}

/// A vector without its vertical part.
pub fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}
