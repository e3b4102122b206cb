//! The bytes of the language: what they mean, and that none can panic or hang the interpreter.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{FlagKind, FlagSpec, Program, Routine, Symbols, compiler};
use crate::engine::Input;
use crate::games::redguard::level::Definition;
use crate::games::redguard::state::State;
use crate::games::redguard::update::test_rig::{for_any, placed, update, world};

/// `End 0`.
const END: [u8; 5] = [5, 0, 0, 0, 0];

fn running(code: Vec<u8>, main: u32, hook: Option<u32>) -> State {
    let script = Routine {
        length: code.len() as u32,
        main,
        hook,
        strings: vec!["IT".into()],
        locals: vec![0, 7, 3],
        ..Routine::default()
    };
    let flag = FlagSpec {
        name: "flag".into(),
        kind: FlagKind::Number,
        value: 9,
    };
    let symbols = Arc::new(Symbols::with_flags(vec![flag]));
    world(
        Definition {
            script,
            ..Definition::default()
        },
        Program { code, symbols },
    )
}

#[test]
fn the_flag_of_the_island_compiles_to_its_61_bytes() {
    let text =
        "PushAnimation(1, 25); PushAnimation(10, 1); PushAnimation(1, 3); PushAnimation(10, 2)";
    let mut program = Program::default();
    compiler::compile(text, "", &mut program).unwrap();
    let calls = [(1, 25), (10, 1), (1, 3), (10, 2)]
        .map(|(group, count)| [0, 136, 0, 2, 7, group, 0, 0, 0, 7, count, 0, 0, 0]);
    assert_eq!(program.code, [calls.as_flattened(), &END].concat());
    assert_eq!(program.code.len(), 61);
}

#[test]
fn each_kind_of_value_has_its_own_width_and_padding() {
    // SpeedScale, which is function 124, gives its parameter back at the nominal frame scale.
    let parameter = |bytes: [u8; 5]| [&[2, 124, 0, 1], &bytes[..]].concat();
    for (value, expected) in [
        (vec![0x16, 1, 2, 3, 0], 0x03_0201),
        (vec![0x06, 0, 0, 3, 0x0a, 1], 9 * 7),
        (vec![2, 0, 0, 1, 0x0a, 2], 3),
        (parameter([0x07, 0xff, 0xff, 0xff, 0xff]), -1),
        (parameter([0x16, 0xff, 0xff, 0xff, 0xff]), 0xffff),
        (parameter([0x15, 4, 1, 1, 1]), 4),
        (parameter([0x06, 0, 0, 1, 1]), 9),
        (parameter([0x0a, 1, 1, 1, 1]), 7),
        // The record's count is used, and a missing parameter is 0.
        (vec![2, 124, 0, 0, 1, 0x0a, 2], 3),
        (vec![0x19, 1, 0, 124, 0, 1, 7, 5, 0, 0, 0], 5),
    ] {
        let mut state = running([&[0x0a, 0], &value[..], &[0], &END].concat(), 0, None);
        assert_eq!(update(&mut state, &Input::default()), [""; 0], "{value:?}");
        assert_eq!(placed(&mut state).script.locals[0], expected, "{value:?}");
    }
}

#[test]
fn a_matching_return_state_before_a_return_byte_skips_four_bytes() {
    let mut state = running(
        [&[0x1e, 0, 0x12, 0xff, 0xff, 0xff, 0x17, 6][..], &END].concat(),
        0,
        None,
    );
    update(&mut state, &Input::default());
    assert_eq!(placed(&mut state).script.anchor, 6);
}

#[test]
fn what_is_fatal_in_the_game_parks_the_script_and_says_why() {
    for (code, cause) in [
        (&[0x08][..], "opcode 0x08 is unknown (offset 0)"),
        (&[0x17, 1, 0x1f], "opcode 0x1f is unknown (offset 2)"),
        (&[0x17], "the code runs past its end"),
        (&[0x0a, 0, 0x0a, 1, 10], "operator 10 is unknown"),
        (&[0x0a, 3, 0x0a, 1, 0], "there is no variable 3"),
        (&[0x06, 1, 0, 0x0a, 1, 0], "there is no flag 1"),
        (&[3, 0x0a, 0, 0, 6, 0x0a, 0, 0], "comparison 6 is unknown"),
        (&[3, 0x0a, 0, 0, 0, 0x0a, 0, 0, 3], "join 3 is unknown"),
        (&[3, 0x0a, 0, 1], "update 1 is unknown"),
        (&[2, 124, 0, 9], "a call has 9 parameters"),
        (
            &[2, 124, 0, 1, 2, 123, 0, 0, 0],
            "opcode 0x02 cannot be a parameter",
        ),
        (&[2, 111, 1, 0], "there is no function 367"),
        (&[0x19, 0, 0, 3], "call kind 3 is unknown"),
        (&[0x0f, 3, 0], "object kind 0x03 is unknown"),
        (&[0x0f, 0, 0, 0, 1], "there is no property 256"),
    ] {
        let mut state = running(code.to_vec(), 0, None);
        let hazards = update(&mut state, &Input::default());
        assert!(hazards[0].contains(cause), "{hazards:?}");
        assert!(placed(&mut state).script.parked);
    }
}

/// Pieces that are mostly well formed, as bare noise would fault on its first byte.
fn piece() -> impl Strategy<Value = Vec<u8>> {
    let symbols = Symbols::default();
    let modelled = (1u16..)
        .zip(symbols.functions.iter())
        .filter(|(_, function)| function.native.is_some());
    let ids: Vec<_> = modelled.map(|(id, _)| id).collect();
    let number = || {
        let value = prop_oneof![
            -2..12,
            select(vec![i32::MIN, i32::MAX, 127, 255, 2048]),
            any::<i32>()
        ];
        value.prop_map(|value: i32| [&[7], &value.to_le_bytes()[..]].concat())
    };
    let object = || select(vec![[0, 0], [1, 0], [4, 0], [0x0a, 2]]);
    let call = (
        any::<bool>(),
        object(),
        0..3u8,
        select(ids),
        vec(number(), 0..5),
    );
    let call = call.prop_map(|(on_object, [kind, index], how, id, parameters)| {
        let head = if on_object {
            vec![0x19, kind, index, how]
        } else {
            vec![how]
        };
        [
            head,
            id.to_le_bytes().into(),
            vec![parameters.len() as u8],
            parameters.concat(),
        ]
        .concat()
    });
    let store = (
        object(),
        0..symbols.properties.len() as u8,
        number(),
        1..10u8,
        number(),
    );
    let store = store.prop_map(|([kind, index], property, left, operator, right)| {
        [
            vec![0x14, kind, index, property, 0],
            left,
            vec![operator],
            right,
            vec![0],
        ]
        .concat()
    });
    let jump = (
        select(vec![4, 5, 0x11, 0x1b, 0x1c, 0x1d]),
        prop_oneof![Just(0u32), 0..64u32, any::<u32>()],
    );
    let jump =
        jump.prop_map(|(code, target): (u8, u32)| [&[code], &target.to_le_bytes()[..]].concat());
    prop_oneof![
        12 => call,
        6 => store,
        1 => jump,
        1 => vec(0..0x20u8, 1..12),
        1 => vec(any::<u8>(), 1..12),
    ]
}

#[test]
fn any_bytecode_comes_to_an_end_in_every_update() {
    let hook = proptest::option::weighted(0.2, 0..4u32);
    for_any(
        (vec(piece(), 0..3), vec(piece(), 1..8), hook),
        |(entry, main, hook)| {
            let entry = if entry.is_empty() {
                Vec::new()
            } else {
                [entry.concat(), vec![0x13]].concat()
            };
            let start = entry.len() as u32;
            let mut state = running([entry, main.concat(), END.into()].concat(), start, hook);
            for _ in 0..6 {
                update(&mut state, &Input::default());
            }
        },
    );
}
