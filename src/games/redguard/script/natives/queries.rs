//! Natives that only answer.

use super::{Call, NO_SUCH_FLAG, Native, Outcome, answer, function, unchecked_attribute};
use crate::games::redguard::actor::{Actor, Attr, LivingState, Surface};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Position, Q8};
use crate::games::redguard::update::Turn;

/// What the neversaydie cheat makes of any distance to the player.
const FAR_AWAY: i32 = 9_999_999;

pub(super) const TABLE: &[Native] = &[
    function("Rnd", |turn, call| {
        answer(turn.random_below(call.arguments[0]))
    }),
    function("QuickRnd", |turn, call| {
        answer(turn.state.random.draw() & call.arguments[0])
    }),
    function("GetAttribute", |turn, call| {
        answer(unchecked_attribute(turn, call).map_or(0, |attr| turn.actor.attributes[attr]))
    }),
    function("GetMyAttr", |turn, call| {
        answer(u8::try_from(call.arguments[0]).map_or(0, |attr| turn.actor.attributes[Attr(attr)]))
    }),
    function("TestGlobalFlag", |turn, call| {
        answer(
            turn.state
                .flags
                .get(call.arguments[0] as usize)
                .ok_or(NO_SUCH_FLAG)?
                .latched,
        )
    }),
    function("MyId", |turn, _| answer(turn.id.0)),
    function("MyAiType", |turn, _| answer(turn.actor.lifecycle.0)),
    function("MyAiMode", |turn, _| answer(turn.actor.script.ai_mode)),
    function("health", |turn, _| {
        answer(turn.actor.attributes[Attr::HEALTH])
    }),
    function("GetMovementSpeed", movement_speed),
    function("GetFramePassed", |turn, _| answer(turn.ticks())),
    function("SpeedScale", |turn, call| {
        answer(Q8(call.arguments[0]).scaled(turn.scale()).0)
    }),
    function("IsDead", |turn, _| answer(turn.is_dead())),
    function("IsHoldingWeapon", |turn, _| answer(turn.holds_weapon())),
    function("IsDrawingSword", |turn, _| answer(turn.is_drawing())),
    function("IsSheathingSword", |turn, _| answer(turn.is_sheathing())),
    function("IsDrawingOrSheathing", |turn, _| {
        answer(turn.is_handling_sword())
    }),
    function("IsInWater", |turn, _| {
        answer(turn.actor.footing.surface.is_water())
    }),
    function("IsInDeepWater", |turn, _| {
        answer(turn.actor.footing.surface.is_deep())
    }),
    function("IsInLava", |turn, _| {
        answer(turn.actor.footing.surface == Surface::LAVA)
    }),
    function("IsOnEdge", |turn, _| {
        answer(turn.actor.living_state.is_on_ledge())
    }),
    function("IsBouncing", |turn, _| {
        answer(turn.actor.living_state.is_bouncing())
    }),
    function("IsInAir", |turn, _| answer(turn.actor.is_in_air())),
    function("PlayerStand", |turn, _| answer(bears_player(turn))),
    function("PlayerHanging", |turn, _| {
        let hangs = player(turn).living_state == LivingState::HANGING;
        answer(hangs && turn.state.controller.ledge.hanging_from == Some(turn.id))
    }),
    function("PlayerCollide", |turn, _| {
        answer(bears_player(turn) || turn.state.controller.contacts.any.contains(&turn.id))
    }),
    function("PlayerCollideStatic", |turn, _| {
        answer(turn.state.controller.contacts.body.contains(&turn.id))
    }),
    function("PlayerDistance", |turn, _| {
        player_distance(turn, |gap| gap.x.abs() + gap.y.abs() + gap.z.abs())
    }),
    function("AcuratePlayerDistance", |turn, _| {
        player_distance(turn, Position::length)
    }),
    function("PlayerFacing", |turn, call| {
        let [offset, tolerance] = call.take().map(Angle);
        let own = turn.actor.effective_angles().heading + offset;
        answer(own.turn_from(player(turn).angles.heading).abs() <= tolerance)
    }),
    function("DistanceFromStart", |turn, call| {
        let gaps = (turn.actor.history.start_position - turn.actor.position)
            .units()
            .to_array();
        answer(gaps.get(call.arguments[0] as usize).map_or(0, |gap| gap.0))
    }),
];

pub(super) fn player<'t>(turn: &'t Turn) -> &'t Actor {
    turn.other(turn.player()).unwrap_or(&turn.actor)
}

fn bears_player(turn: &Turn) -> bool {
    player(turn).footing.support_owner == Some(turn.id)
}

fn player_distance(turn: &Turn, measure: fn(Position) -> Q8) -> Outcome {
    let distance = measure(turn.actor.effective_position() - player(turn).position);
    answer(if turn.state.cheats.neversaydie != 0 {
        FAR_AWAY
    } else {
        distance.0
    })
}

fn movement_speed(turn: &mut Turn, _: &mut Call) -> Outcome {
    let attr = match turn.actor.group() {
        Group::RUN | Group::RUN_TORCH | Group::SWIM_FORWARD => Attr::FORWARD_SPEED,
        Group::RUN_BACKWARD | Group::SWIM_BACKWARD => Attr::BACKWARD_SPEED,
        Group::WALK | Group::WALK_TORCH => Attr::FORWARD_WALK,
        Group::WALK_BACKWARD | Group::WALK_BACKWARD_TORCH => Attr::BACKWARD_WALK,
        group if group.is_between(Group::STEP_LEFT, Group::STEP_RIGHT_TORCH) => Attr::SIDE_SPEED,
        Group::FIGHT_RUN => Attr::FIGHT_FORWARD_WALK,
        Group::FIGHT_FORWARD | Group::FIGHT_BACKWARD => Attr::FIGHT_FORWARD_SPEED,
        _ => return answer(0),
    };
    answer(turn.actor.attributes[attr])
}
