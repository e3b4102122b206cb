//! Natives that change something at once.

use super::{Call, DONE, NO_SUCH_FLAG, Native, Outcome, done, function, task, unchecked_attribute};
use crate::games::redguard::actor::{Actions, Attr, Lifecycle};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::Angle;
use crate::games::redguard::player::Cause;
use crate::games::redguard::script::{Disabled, Flag, FlagKind};
use crate::games::redguard::update::{TO_CYRUS, TO_GREMLIN, Turn};

pub(super) const TABLE: &[Native] = &[
    function("PlayerMain", |turn, _| {
        done(turn.is_player().then(|| turn.run_controller()))
    }),
    function("Jump", |turn, _| run(turn, Turn::jump)),
    function("SetAction", |turn, call| {
        let action = actions(call);
        done(
            [Actions::JUMP_RIGHT, Actions::JUMP_LEFT]
                .contains(&action)
                .then(|| turn.ask_for_jump(action)),
        )
    }),
    function("ResetAction", |turn, call| {
        run(turn, |turn| turn.actor.movement.forget(actions(call)))
    }),
    function("ResetAllAction", |turn, _| {
        run(turn, |turn| turn.actor.movement.forget(Actions::all()))
    }),
    function("LockoutPlayer", lock_out),
    function("DrawSword", |turn, _| run(turn, Turn::draw_weapon)),
    function("SheathSword", |turn, _| run(turn, Turn::sheathe)),
    function("HandItem", |turn, call| {
        run(turn, |turn| turn.take_in_hand(call.arguments[0] as u8))
    }),
    function("LightTorch", |turn, _| run(turn, Turn::light_torch)),
    function("UnlightTorch", |turn, _| run(turn, Turn::douse_torch)),
    function("beginCombat", |turn, _| run(turn, Turn::begin_combat)),
    function("endCombat", |turn, _| run(turn, Turn::end_combat)),
    function("SetAttribute", set_attribute),
    function("SetMyAttr", set_own_attribute),
    function("SetAiType", |turn, call| {
        run(turn, |turn| {
            turn.actor.lifecycle = Lifecycle(call.arguments[0] as u8)
        })
    }),
    function("SetAiMode", |turn, call| {
        run(turn, |turn| {
            turn.actor.script.ai_mode = call.arguments[0] as u8
        })
    }),
    function("SetGlobalFlag", set_flag),
    function("ResetGlobalFlag", |turn, call| {
        done(std::mem::take(&mut flag(turn, call)?.latched))
    }),
    function("setHealth", |turn, call| {
        let change = call.arguments[0].wrapping_sub(turn.actor.attributes.number(Attr::HEALTH));
        run(turn, |turn| turn.change_health(change, Cause::SCRIPT))
    }),
    function("adjustHealth", adjust_health),
    function("HideMe", |turn, _| run(turn, |turn| turn.hide())),
    function("ShowMe", |turn, _| run(turn, Turn::show)),
    function("EnableScript", |turn, _| {
        switch(turn, Disabled::SCRIPT, false)
    }),
    function("DisableScript", |turn, _| {
        switch(turn, Disabled::SCRIPT, true)
    }),
    function("EnableHook", |turn, _| switch(turn, Disabled::HOOK, false)),
    function("DisableHook", |turn, _| switch(turn, Disabled::HOOK, true)),
    function("EnableTasks", |turn, _| {
        switch(turn, Disabled::TASKS, false)
    }),
    function("DisableTasks", |turn, _| {
        switch(turn, Disabled::TASKS, true)
    }),
    function("EnableObject", |turn, _| {
        switch(turn, Disabled::OBJECT, false)
    }),
    function("DisableObject", |turn, _| {
        switch(turn, Disabled::OBJECT, true)
    }),
    function("EnableCombat", |turn, _| {
        switch(turn, Disabled::COMBAT, false)
    }),
    function("DisableCombat", |turn, _| {
        switch(turn, Disabled::COMBAT, true)
    }),
    function("LoadWorld", |turn, call| {
        run(turn, |turn| {
            (turn.state.travel.requested, turn.state.travel.request) = (true, call.take())
        })
    }),
    function("PushPlayer", |turn, _| {
        run(turn, |turn| turn.state.travel.role_request |= TO_GREMLIN)
    }),
    function("PopPlayer", |turn, _| {
        run(turn, |turn| turn.state.travel.role_request |= TO_CYRUS)
    }),
    function("AttachMe", |turn, call| {
        run(turn, |turn| turn.attach_to_family(call.arguments[0] as u8))
    }),
    function("DetachMe", |turn, _| run(turn, Turn::detach_from_family)),
    function("FixSlaveAngle", fix_slave_angle),
    function("Offset", |turn, call| {
        let owner = turn.id;
        done(turn.with_actor(call.caller, |caller| caller.link_to(owner, call.position())))
    }),
    function("UnOffset", |turn, _| run(turn, Turn::unlink)),
    function("PlayerOffset", |turn, call| hold_player(turn, call, false)),
    task("PlayerOffsettask", |turn, call| {
        hold_player(turn, call, true)
    }),
    // The original looks for the slaves in a way that never finds one.
    function("DetachSlaves", |_, _| DONE),
    function("KillSlaves", |_, _| DONE),
    function("HideSlaves", |_, _| DONE),
    function("ShowSlaves", |_, _| DONE),
    function("EnableSlaves", |_, _| DONE),
    function("DisableSlaves", |_, _| DONE),
];

fn run<'a>(turn: &mut Turn<'a>, action: impl FnOnce(&mut Turn<'a>)) -> Outcome {
    action(turn);
    DONE
}

fn actions(call: &Call) -> Actions {
    Actions::from_bits_retain(call.arguments[0] as u32)
}

fn switch(turn: &mut Turn, part: Disabled, off: bool) -> Outcome {
    turn.actor.script.disabled.set(part, off);
    DONE
}

fn set_attribute(turn: &mut Turn, call: &mut Call) -> Outcome {
    let (Some(attr), value) = (unchecked_attribute(turn, call), call.arguments[1]) else {
        return DONE;
    };
    turn.actor.attributes.set_mirrored(attr, value as u8);
    if attr == Attr::PANIC_GROUP && turn.is_dead() {
        turn.actor.combat.death_group = Group(value as i16);
    }
    DONE
}

fn set_own_attribute(turn: &mut Turn, call: &mut Call) -> Outcome {
    let (Ok(attr), value) = (
        u8::try_from(call.arguments[0]).map(Attr),
        call.arguments[1] as u8,
    ) else {
        return DONE;
    };
    let actor = &mut turn.actor;
    actor.attributes[attr] = value;
    if attr == Attr::PANIC_GROUP && actor.combat.capable && actor.presence.excluded {
        actor.combat.death_group = Group(value.into());
    }
    DONE
}

fn lock_out(turn: &mut Turn, call: &mut Call) -> Outcome {
    turn.state.outside.lockout = call.arguments[0] as i16;
    if turn.state.outside.lockout == 1 {
        return done(turn.with_actor(turn.player(), |player| {
            player.actor.attributes[Attr::NO_NODE_COMBAT] = 1
        }));
    }
    let is_marked = |turn: &Turn| {
        turn.residents()
            .find(|(_, actor)| actor.attributes.is_set(Attr::NO_NODE_COMBAT))
            .map(|(id, _)| id)
    };
    while let Some(id) = is_marked(turn) {
        turn.with_actor(id, |marked| {
            marked.actor.attributes[Attr::NO_NODE_COMBAT] = 0
        });
    }
    DONE
}

fn flag<'t>(turn: &'t mut Turn, call: &Call) -> Result<&'t mut Flag, &'static str> {
    turn.flag_mut(call.arguments[0] as usize)
        .ok_or(NO_SUCH_FLAG)
}

fn set_flag(turn: &mut Turn, call: &mut Call) -> Outcome {
    let spec = turn
        .level
        .program
        .symbols
        .flags
        .get(call.arguments[0] as usize);
    let flag = flag(turn, call)?;
    match spec.map(|spec| spec.kind).unwrap_or_default() {
        FlagKind::Bool if !flag.latched => flag.value = (flag.value == 0).into(),
        FlagKind::FlipFlop => flag.value = (flag.value == 0).into(),
        FlagKind::Counter if flag.value != 0 => flag.value = flag.value.wrapping_sub(1),
        _ => {}
    }
    flag.latched = true;
    DONE
}

fn adjust_health(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [change, mode] = call.take();
    let source = turn
        .state
        .scratch
        .script_source
        .filter(|&source| source != turn.id);
    match (turn.is_player(), mode) {
        (true, 0) => turn.adjust_player_health(change),
        (true, _) => turn.change_player_health(change, Cause::SCRIPT, source),
        (false, 1) => turn.change_health(change, Cause::SCRIPT),
        (false, _) => {
            _ = turn
                .is_vulnerable()
                .then(|| turn.add_health(change, u8::MAX))
        }
    }
    DONE
}

fn fix_slave_angle(turn: &mut Turn, call: &mut Call) -> Outcome {
    let [axis, angle] = call.take();
    let master = turn
        .actor
        .attachment
        .master
        .filter(|_| turn.actor.is_attached());
    if let Some(mut master) = master.and_then(|id| Some(turn.other(id)?.effective_angles())) {
        *turn.actor.angles.axis_mut(axis) = (Angle(angle) - *master.axis_mut(axis)).wrapped();
    }
    DONE
}

/// The task form never ends, and turns the player with the receiver too.
fn hold_player(turn: &mut Turn, call: &Call, for_ever: bool) -> Outcome {
    let (frame, angles, previous) = (
        turn.actor.frame(),
        turn.actor.angles,
        turn.actor.history.previous_angles,
    );
    turn.with_actor(turn.player(), |player| {
        player.relocate(frame.position + frame.matrix.to_world(call.position()));
        let actor = &mut player.actor;
        if for_ever {
            (actor.matrix, actor.angles, actor.history.previous_angles) =
                (frame.matrix, angles, previous);
        }
    });
    Ok(for_ever.into())
}
