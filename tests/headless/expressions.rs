//! The expression language, against Fairlight's room 2, where the knight starts at x 116.

use stridescope::timeline::{Expression, ExpressionError, Session};

use crate::rig::Rig;

fn evaluate(text: &str) -> Result<f64, ExpressionError> {
    let session = Session::open("fairlight").unwrap();
    Expression::compile(text, session.state())?.evaluate(7, session.state())
}

#[track_caller]
fn assert_values(cases: &[(&str, f64)]) {
    for (text, value) in cases {
        assert_eq!(evaluate(text), Ok(*value), "{text}");
    }
}

#[test]
fn operators_bind_as_in_rust() {
    assert_values(&[
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("10 - 4 - 3", 3.0),
        ("7 / 2 + .5", 4.0),
        ("-7 % 4", -3.0),
        ("6 & 4 == 4", 1.0),
        ("1 | 6 ^ 3 & 0x0E", 5.0),
        ("1 || 0 && 0", 1.0),
        ("!0 + !5", 1.0),
        ("2 < 2 || 2 > 2 || 2 != 2", 0.0),
        ("2 <= 2 && 2 >= 2 && 1 < 2 && 2 > 1", 1.0),
        ("abs(-3) + MIN(1, 2) * 10 + max(1, 2) * 100", 213.0),
        ("16777217 - 16777216", 1.0),
    ]);
}

#[test]
fn words_are_fields_or_the_names_of_their_values() {
    assert_values(&[
        ("frame", 7.0),
        ("Player.X - actors[13].x", -14.0),
        ("player.kind == fighter | mortal", 1.0),
        ("HURTS & actors[18].kind", 16.0),
        ("player.state & in_air || player.dir & bounce", 1.0),
        ("first_pass == yes && !false", 1.0),
    ]);
}

#[test]
fn the_right_side_is_skipped_once_the_left_decides() {
    assert_values(&[("0 && 1 / 0", 0.0), ("2 || 1 / 0", 1.0)]);
}

#[test]
fn errors_give_the_column_and_the_cause() {
    for (text, column, cause) in [
        ("", 1, "expected a value"),
        ("1 +", 4, "the expression ends"),
        ("(1 + 2", 7, "expected `)`"),
        ("1 2", 3, "expected an operator"),
        ("life = 3", 6, "`==`"),
        ("1 + é", 5, "unexpected `é`"),
        ("1.2.3", 1, "not a number"),
        ("1 < 2 < 3", 7, "chained"),
        ("sin(1)", 1, "no function `sin`"),
        ("min(1)", 6, "expected `,`"),
        ("2 * player.tpo", 5, "did you mean `top`?"),
        ("player > 1", 1, "group of fields"),
        ("player.state & in_iar", 16, "did you mean `in_air`?"),
        ("player.x == in_air", 13, "no field `in_air`"),
        ("1 / (life - 99)", 3, "division by zero"),
        ("0.5 & 1", 5, "whole numbers"),
    ] {
        let error = evaluate(text).unwrap_err();
        assert_eq!(error.column, column, "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
    let shown = evaluate("1 + ?").unwrap_err().to_string();
    assert_eq!(shown, "column 5: unexpected `?`\n  1 + ?\n      ^");
}

#[test]
fn nesting_and_length_are_bounded() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(evaluate(&nested(32)), Ok(1.0));
    assert!(evaluate(&nested(33)).unwrap_err().cause.contains("nested"));
    assert!(evaluate(&"-".repeat(900)).is_err());
    assert_eq!(evaluate(&["1"; 500].join("+")), Ok(500.0));
    let too_long = evaluate(&["1"; 501].join("+")).unwrap_err();
    assert!(too_long.cause.contains("1000 characters"));
}

#[test]
fn one_compilation_serves_every_frame_until_its_actor_is_gone() {
    let mut rig = Rig::open("fairlight");
    let gap = Expression::compile("actors[13].x - player.x", rig.0.state()).unwrap();
    rig.run("hold x_plus; step 3");
    assert_eq!(gap.evaluate(3, rig.0.state()), Ok(130.0 - 120.0));
    rig.run("remove 13");
    assert!(gap.evaluate(3, rig.0.state()).unwrap_err().depends_on_state);
}

#[test]
fn an_exponent_can_have_a_sign() {
    assert_values(&[
        ("25e-2", 0.25),
        ("1e+2-1", 99.0),
        ("1e2-1", 99.0),
        ("0x1e-3", 27.0),
    ]);
}

#[test]
fn roots_and_lengths() {
    assert_values(&[("sqrt(49)", 7.0), ("hypot(3, -4)", 5.0)]);
    assert!(evaluate("sqrt(-1)").is_err());
}

/// The knight walks 2 units in each of 12 passes a second, from frame 1 to 4.
fn after_a_walk() -> Rig {
    let mut rig = Rig::quiet_room();
    rig.run("step; hold z_plus; step 3; release; step 3");
    rig
}

#[test]
fn the_frame_before_can_be_read_wherever_an_expression_stands() {
    let mut rig = after_a_walk();
    for (frame, text, value) in [
        (3, "prev(player.z)", "112"),
        (3, "prev(prev(player.z))", "110"),
        (3, "delta(player.z)", "2"),
        (2, "delta(delta(player.z))", "2"),
        (0, "delta(player.z)", "0"),
        (3, "speed", "24"),
        (6, "speed", "0"),
    ] {
        assert_eq!(
            rig.run(&format!("seek {frame}"))
                .ask(&format!("eval {text}")),
            value,
            "{text}"
        );
    }
    rig.run("seek 3; break delta(player.z) == 0; continue");
    assert_eq!(rig.0.frame(), 5);
    rig.run("seek 4; until prev(speed) == 0; seek 4; expect delta(player.z) == 2");
    assert!(rig.0.timeline().check().is_empty());
    rig.run("paint 3 none");
    assert_eq!(rig.0.timeline().check().len(), 1);
}

#[test]
fn up_is_up_though_redguards_y_points_down() {
    let mut rig = Rig::open("course");
    rig.run("step 2; hold jump; step; release; until altitude > 100");
    assert!(rig.get("player.position.y") < -100 * 256);
    assert_eq!(
        rig.ask(
            "eval abs(climb_rate + delta(player.position.y) / 256 * 12) < 0.1 && climb_rate > 0"
        ),
        "1"
    );
}
