//! The rules that releases have corrected, and where each can show.

use std::any::Any;

use super::actor::{Actor, Attr, Collide};
use super::animation::Group;
use super::player::Controller;
use super::state::State;
use crate::engine::{Correction, World};

/// Each guess costs a hash of the whole state.
const LONGEST_GUESS: i32 = 1024;

pub static ALL: &[Correction] = &[
    Correction {
        changes_scene: true,
        ..Correction::new(2, "more of an install is read", |_, now| {
            is(now, |state| state.level.is_of_an_install)
        })
    },
    Correction {
        // It used to run only while he was armed, so it was at most what it is now.
        guess_old: Some(|world, guess| {
            let Some(state) = (world as &mut dyn Any).downcast_mut::<State>() else {
                return false;
            };
            let (time, guess) = (&mut state.controller.defend_time, guess as i32);
            guess <= std::mem::replace(time, guess).min(LONGEST_GUESS)
        }),
        ..Correction::new(
            2,
            "the defence counter runs in every update",
            |before, now| {
                let time = |world: &dyn World| {
                    world
                        .downcast_ref()
                        .map_or(0, |it: &State| it.controller.defend_time)
                };
                let is_armed = |it: &Actor| {
                    it.attributes.is_set(Attr::HOLDING_WEAPON) || it.equipment.weapon_drawn
                };
                time(now) < time(before) || (time(now) > LONGEST_GUESS && player_is(now, is_armed))
            },
        )
    },
    Correction::new(
        2,
        "ledge offsets round once, and stance comes before hanging",
        |_, now| player_is(now, |player| player.living_state.is_on_ledge()),
    ),
    Correction::new(2, "health carries between worlds", |before, now| {
        let carried = |world: &dyn World| {
            let state = world.downcast_ref::<State>()?;
            let gremlin = state.actors.get(Controller::ROLES[1])?;
            Some((state.level.number, gremlin.attributes[Attr::HEALTH]))
        };
        carried(before) != carried(now)
    }),
    Correction::new(2, "torches burn down", |before, now| {
        let holds = |actor: &Actor| actor.has_torch() || actor.equipment.hand_item != 0;
        anyone_is(before, holds) || anyone_is(now, holds)
    }),
    Correction::new(2, "IsDead ignores the death override", |_, now| {
        is(now, |state| {
            state.controller.death.group != Group::IDLE && !state.controller.death.dying
        })
    }),
    Correction::new(
        2,
        "attached and excluded actors animate and collide by the rules",
        attachment_shows,
    ),
    Correction::new(
        2,
        "pre_validate goes by the measured frame rate",
        |_, now| is(now, |state| state.settings.pre_validate != 0),
    ),
    Correction::new(2, "terrain goes on to the ends of the map", |_, now| {
        player_is(now, |player| {
            !(256..65536).contains(&player.position.units().z.0)
        })
    }),
];

fn attachment_shows(before: &dyn World, now: &dyn World) -> bool {
    let (Some(before), Some(now)) = (before.downcast_ref::<State>(), now.downcast_ref::<State>())
    else {
        return false;
    };
    // The role that is not played is always excluded, and asks for no animation.
    let mut others = now
        .residents()
        .filter(|(id, _)| !Controller::ROLES.contains(id));
    others.any(|(id, actor)| {
        let is_animated = now.level.is_animated(actor);
        let has_selected =
            (before.actors.get(id)).is_some_and(|it| it.default_group != actor.default_group);
        actor.presence.excluded
            || (actor.is_attached() && actor.collides(Collide::BODY))
            || (has_selected && (actor.is_attached() || !is_animated))
    })
}

fn is(world: &dyn World, test: impl Fn(&State) -> bool) -> bool {
    world.downcast_ref().is_some_and(test)
}

fn player_is(world: &dyn World, test: impl Fn(&Actor) -> bool) -> bool {
    is(world, |state| state.selected_player().is_some_and(&test))
}

fn anyone_is(world: &dyn World, test: impl Fn(&Actor) -> bool) -> bool {
    is(world, |state| {
        state.residents().any(|(_, actor)| test(actor))
    })
}
