//! Who touches whom, and how hard.

use stridescope::engine::{EventKind, Margin, Verdict};
use stridescope::unstable::earthsiege::contact::{Impact, Presence, first_contact};

use super::*;

fn post(position: [i32; 3], radius: i32) -> Presence {
    Presence {
        position: position.into(),
        radius,
        waiting: false,
    }
}

/// Which of the others a body of this radius touches at the origin.
fn touched(radius: i32, others: &[Presence]) -> Option<usize> {
    let mut mover = samson();
    mover.profile.radius = radius;
    first_contact(&mover, others.iter().copied().enumerate(), |_, _| ())
}

#[test]
fn contact_needs_the_approximate_distance_strictly_below_both_radii() {
    for (position, distance) in [
        ([0, 1400, 0], 1400),
        ([0, 0, -1400], 1400),
        ([1000, 1000, 0], 1343),
    ] {
        let met =
            [distance - 899, distance - 900].map(|radius| touched(900, &[post(position, radius)]));
        assert_eq!(met, [Some(0), None]);
    }
}

#[test]
fn the_first_that_is_neither_waiting_nor_without_radius_wins() {
    let waiting = Presence {
        waiting: true,
        ..post([0; 3], 500)
    };
    let others = [
        waiting,
        post([0; 3], 0),
        post([0, 1000, 0], 500),
        post([0; 3], 500),
    ];
    assert_eq!(touched(900, &others), Some(2));
    assert_eq!(touched(0, &others), Some(3));
}

fn body(speed: i16, weight: i32, yaw: u16) -> Body {
    let mut body = samson();
    (body.speed, body.profile.weight, body.yaw) = (speed, weight, Angle(yaw));
    body
}

fn amount(mover: Body, other: Body) -> Option<i16> {
    let dispatch = Impact::between(&mover, &other).dispatch();
    dispatch.map(|dispatch| dispatch.amount)
}

#[test]
fn damage_begins_at_a_relative_momentum_of_685() {
    let dealt = [684, 685, -3000].map(|speed| amount(body(speed, 1024, 0), samson()));
    assert_eq!(dealt, [None, Some(201), None]);
}

#[test]
fn the_others_speed_counts_along_the_movers_axis() {
    // The mover faces -X with a momentum of 2048, and the other has 1024.
    let dealt = [16384, 0, 49152].map(|yaw| amount(body(256, 8192, 16384), body(128, 8192, yaw)));
    assert_eq!(dealt, [Some(300), Some(600), Some(900)]);
}

#[test]
fn the_movers_momentum_and_the_amount_wrap_but_the_others_momentum_does_not() {
    assert_eq!(amount(body(1024, 32767, 0), samson()), Some(9600));
    assert_eq!(amount(body(1024, 32768, 0), samson()), None);
    assert_eq!(amount(samson(), body(1024, 32768, 32768)), Some(9600));
    assert_eq!(
        amount(samson(), body(1024, 131_072, 32768)),
        Some((38400 - 65536) as i16)
    );
}

#[test]
fn an_impact_is_centred_midway_at_the_lower_pivot_without_the_altitude() {
    let (mut mover, mut other) = (body(685, 1024, 0), samson());
    (mover.position, other.position) = (Vector::new(-3, 0, 400), Vector::new(0, 3, 400));
    other.profile.pivot_height = 1000;
    let dispatch = Impact::between(&mover, &other).dispatch().unwrap();
    assert_eq!(
        (dispatch.centre, dispatch.radius),
        (Vector::new(-2, 1, 1000), 1200)
    );
}

#[test]
fn every_default_weight_gives_both_harmless_and_damaging_impacts() {
    for (name, profile) in Profile::PLAYABLE {
        let [walking, running] = [profile.run_threshold, profile.top_speed]
            .map(|speed| amount(body(speed, profile.weight, 0), samson()));
        assert!(walking.is_none() && running.is_some(), "{name}");
    }
}

/// Samson has stepped to 260, which is 1740 from another like him.
fn bump(speed: i16) -> Rig {
    let mut rig = scene(&format!(
        r#"hercs: [{SAMSON}, (name: "other", profile: "HERCULES", position: (0, 2000, 0))]"#
    ));
    rig.mid_stride(PLAYER, speed).run("step");
    rig
}

#[test]
fn a_harmless_contact_still_marks_the_other_and_reports_its_margin() {
    // Q10(134, 5200) = 680.
    let mut rig = bump(134);
    rig.has(OTHER, &[("touched", 1)])
        .has(PLAYER, &[("touched", 0)]);
    assert!(!rig.raised(EventKind::Damage));
    let impact = &rig.probes_named("impact")[0];
    assert_eq!(impact.verdict, Verdict::Rejected);
    assert_eq!(
        impact.margin,
        Some(Margin::new("impact", 199, "above", 200))
    );
    let contact = &rig.probes_named("actor contact")[0];
    assert_eq!(
        contact.margin,
        Some(Margin::new("distance", 1740, "below", 1800))
    );
}

#[test]
fn damage_goes_to_the_mover_and_then_to_the_other() {
    let update = bump(135).0.explanation();
    let events = update.report.events();
    let damage: Vec<_> = events
        .filter(|event| event.kind == EventKind::Damage)
        .collect();
    let expected = ["HERCULES [0]", "other [1]"]
        .map(|victim| format!("{victim} is dealt 201 within 1200 of (0, 1130, 1860)"));
    assert_eq!(
        damage.iter().map(|event| &event.text).collect::<Vec<_>>(),
        expected.each_ref()
    );
}

#[test]
fn an_impact_is_an_event_of_the_player_only_if_it_is_made_on_him() {
    // The step ends 1740 from its victim, and does damage from a speed of 135.
    for (victim, speed, kind, is_his) in [
        (0, 134, "hit", true),
        (0, 134, "damage", false),
        (0, 135, "damage", true),
        (9000, 135, "hit", false),
        (9000, 135, "damage", false),
    ] {
        let mut rig = scene(&format!(
            r#"hercs: [{SAMSON}, (profile: "HERCULES", position: ({victim}, -2000, 0)),
                (profile: "HERCULES", position: (9000, 0, 0))]"#
        ));
        rig.mid_stride(OTHER, speed).run("step");
        assert!(rig.raised(EventKind::Hit));
        rig.run(&format!("step; seek 0; break event {kind}; continue"));
        assert_eq!(rig.0.frame() == 1, is_his, "{victim} {speed} {kind}");
    }
}

#[test]
fn actors_come_before_ground_objects_and_those_before_scenery() {
    let lists = [
        r#"scenery: [(name: "hill", field: "block", position: (0, 200, 0))]"#,
        r#"ground: [(name: "hut", field: "block", position: (0, 200, 0))]"#,
        r#"posts: [(name: "mast", position: (0, 1200, 0), radius: 100)]"#,
    ];
    for (count, obstacle) in (1..).zip(["hill", "hut", "mast"]) {
        let mut rig = scene(&format!(
            r#"fields: [(name: "block", top: 9, cells: [[255]])], hercs: [{SAMSON}], {}"#,
            lists[..count].join(", ")
        ));
        rig.mid_stride(PLAYER, 100).run("step");
        let summary = &rig.probes_named("first placement")[0].summary;
        assert!(
            summary.contains(&format!("blocked by {obstacle}")),
            "{summary}"
        );
    }
}

#[test]
fn a_herc_added_later_is_still_tested_before_a_post() {
    let mut rig = scene(&format!(
        "hercs: [{SAMSON}], posts: [(position: (0, 0, 0), radius: 9)]"
    ));
    rig.run("spawn player; step")
        .has("actors[2]", &[("touched", 1)]);
}
