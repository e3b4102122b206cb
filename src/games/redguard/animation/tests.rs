//! No stream of commands can panic or hang the interpreter.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Command, Group, GroupType, Sequence};
use crate::engine::{Input, Keys, Observer, Timing};
use crate::games::redguard::keys;
use crate::games::redguard::level::Definition;
use crate::games::redguard::script::Program;
use crate::games::redguard::update::test_rig::{for_any, update, world};

/// The run is among them because a transition command starts it.
const GROUPS: [Group; 4] = [Group::IDLE, Group::IDLE1, Group::RUN, Group::FALL];

fn group() -> impl Strategy<Value = Group> {
    prop_oneof![9 => proptest::sample::select(&GROUPS[..]), 1 => any::<i16>().prop_map(Group)]
}

fn command() -> impl Strategy<Value = Command> {
    let index = || prop_oneof![9 => 0..10i16, 1 => any::<i16>()];
    let operands = (0..20, index(), index(), any::<i32>(), 0..10u8, group());
    operands.prop_map(|(opcode, first, second, wide, small, group)| match opcode {
        1 => Command::End,
        2 => Command::Repeat(first),
        3 => Command::Exit(first),
        4 => Command::Sound {
            effect: first,
            rate_step: second,
        },
        5 => Command::Halt,
        6 => Command::Shift([first, second, wide as i16]),
        7 => Command::ShiftAxis(small, wide),
        8 => Command::Turn([first, second, wide as i16]),
        9 => Command::TurnAxis(small, wide),
        10 => Command::Switch(group, first),
        11 => Command::Event(wide),
        12 => Command::Delay(first as u8),
        13 => Command::Count(wide as u8),
        14 => Command::Loop(first),
        15 | 16 => Command::Transition {
            trigger: 1 << (small % 5),
            start: first,
            target: second,
        },
        _ => Command::Show(wide),
    })
}

fn sequence() -> impl Strategy<Value = Sequence> {
    let speed = prop_oneof![4 => Just(1), 1 => any::<u8>()];
    (speed, 0..4u8, vec(command(), 0..10)).prop_map(|(speed, kind, commands)| Sequence {
        speed,
        kind: GroupType::from_number(kind),
        commands,
    })
}

#[test]
fn any_commands_under_any_requests_and_ticks_come_to_an_end() {
    let ticks = prop_oneof![4 => 0..4u8, 1 => any::<u8>()];
    let round = (group(), 0..8, any::<u8>(), ticks, any::<bool>());
    for_any(
        (vec(sequence(), GROUPS.len()), vec(round, 1..12)),
        |(sequences, rounds)| {
            let mut definition = Definition::default();
            for (group, sequence) in GROUPS.into_iter().zip(sequences) {
                definition.groups.insert(group, Arc::new(sequence));
            }
            let mut state = world(definition, Program::default());
            for (group, action, byte, ticks, holds_forward) in rounds {
                let keys = if holds_forward {
                    keys::FORWARD
                } else {
                    Keys::NONE
                };
                state.act(keys, &mut Observer::off(), |turn| {
                    turn.with_actor(turn.player(), |turn| match action {
                        0 | 1 => turn.request_slowed(group, byte & 1),
                        2 | 3 => turn.force_slowed(group, 0),
                        4 => turn.actor.animation.reversed ^= true,
                        5 => turn.actor.animation.loops = byte,
                        6 => turn.actor.movement.falling.0 = byte & 1,
                        _ => turn.change_default_group(group),
                    });
                    assert_eq!(turn.animation_nesting, 0);
                });
                let timing = Timing::Fixed { scale: 256, ticks };
                update(
                    &mut state,
                    &Input {
                        keys,
                        timing,
                        ..Input::default()
                    },
                );
            }
        },
    );
}
