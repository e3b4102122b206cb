//! Falloff within a victim, and the ramming blast.

use stridescope::engine::{EventKind, Verdict};
use stridescope::unstable::earthsiege::damage::Dispatch;
use stridescope::unstable::earthsiege::random::Random;

use super::*;

/// The first draws, cut to 12 bits, are 2571, 2737, 432 and 261. Gives the next draw too.
fn fall_off(seed: i16, distances: &[Option<i32>]) -> (Vec<(usize, Option<i16>)>, u16) {
    let dispatch = Dispatch {
        centre: Vector::default(),
        radius: 1200,
        amount: 1000,
    };
    let (mut random, mut dealt) = (Random::new(seed), Vec::new());
    let sections = distances
        .iter()
        .map(|distance| distance.map(Vector::forward));
    dispatch.fall_off(sections, &mut random, |index, it| {
        dealt.push((index, it.damage))
    });
    (dealt, random.draw())
}

#[test]
fn damage_falls_to_nothing_at_the_radius() {
    for (distance, damage) in [
        (0, Some(1000)),
        (1, Some(999)),
        (1199, Some(0)),
        (1200, None),
    ] {
        assert_eq!(fall_off(2, &[Some(distance)]).0, [(0, damage)]);
    }
}

#[test]
fn every_section_that_is_present_draws_however_far_away() {
    let outcome = fall_off(0, &[Some(0), None, Some(90_000), Some(600)]);
    assert_eq!(outcome, (vec![(0, None), (2, None), (3, Some(500))], 33029));
}

/// HERCs without radii on the Y axis, each with one section at its origin. One is a rammer that has
/// been touched.
fn pool(positions: &[i32], rammer: usize, profile: &str) -> Rig {
    let hercs = positions.iter().enumerate().map(|(index, y)| {
        format!(
            r#"(profile: "point", position: (0, {y}, 0), ramming: {}),"#,
            index == rammer
        )
    });
    let mut rig = scene(&format!(
        r#"profiles: [(name: "point", base: "HERCULES", radius: 0, sections: [(0, 0, 0)], {profile})],
        hercs: [{}]"#,
        hercs.collect::<String>()
    ));
    rig.run(&format!("set actors[{rammer}].touched 1"));
    rig
}

/// Whether the next update's blast reaches each HERC, and the Z of the centre that it sees.
fn visits(rig: &mut Rig) -> Vec<(bool, f64)> {
    let blast = rig.run("step").probes_named("blast").remove(0);
    let visits = blast.candidates.iter();
    visits
        .map(|visit| (visit.verdict == Verdict::Hit, visit.facts[2].1))
        .collect()
}

#[test]
fn a_roll_of_2050_spares_a_section() {
    for (draw, reason) in [
        (2049, "takes 1000"),
        (2050, "spared by its draw"),
        (4096, "takes 1000"),
    ] {
        let mut rig = pool(&[1500, 0], 1, "");
        rig.run(&format!(
            "set random.words[24] 0; set random.words[55] {draw}; step"
        ));
        assert_eq!(rig.probes_named("falloff")[0].candidates[0].reason, reason);
    }
}

#[test]
fn a_blast_reaches_what_is_nearer_than_3000_and_not_waiting() {
    let mut rig = pool(&[2999, 3000, 0, -2999, 5], 2, "");
    let visits = visits(rig.run("set actors[4].waiting 1"));
    assert_eq!(
        visits,
        [true, false, true, true, false].map(|hit| (hit, 0.0))
    );
    rig.has("actors[2]", &[("dead", 1), ("position.z", 0)]);
    rig.has("random", &[("added", 24 + 3)]);
}

#[test]
fn the_centre_sinks_with_a_rammer_that_its_blast_removes() {
    let mut rig = pool(&[500, 0, 500, 900], 1, "remove_on_death: true");
    rig.run("set actors[1].profile.lethal_amount 2000; set actors[3].position.z -99000");
    let sunk = -100_000.0;
    assert_eq!(
        visits(&mut rig),
        [(true, 0.0), (true, 0.0), (false, sunk), (true, sunk)]
    );
    assert!(rig.raised(EventKind::NearMiss));
    rig.has("random", &[("added", 24 + 3)]);
}

#[test]
fn a_rammer_that_outlives_its_blast_is_removed_only_afterwards() {
    let mut rig = pool(&[0, 500], 0, "remove_on_death: true, lethal_amount: 2001");
    assert_eq!(visits(&mut rig), [(true, 0.0); 2]);
    rig.has("actors[0]", &[("position.z", -100_000)]);
    rig.has(OTHER, &[("dead", 0)]);
}

#[test]
fn a_rammer_explodes_where_its_step_ends_and_only_on_contact() {
    for (post, blasts) in [(1170, 0), (1169, 1)] {
        let mut rig = scene(&format!(
            r#"hercs: [(profile: "HERCULES", position: (0, 0, 0), ramming: true)],
            posts: [(position: (0, {post}, 0), radius: 10)]"#
        ));
        rig.mid_stride("actors[0]", 100).run("step");
        assert_eq!(rig.probes_named("blast").len(), blasts);
        rig.has("actors[0]", &[("position.y", 260), ("recovery", 0)]);
    }
}

#[test]
fn a_wreck_blocks_unless_it_was_removed() {
    for (removed, y) in [(false, -360), (true, 260)] {
        let mut rig = scene(&format!(
            r#"profiles: [(name: "bomb", base: "HERCULES", remove_on_death: {removed})],
            hercs: [{SAMSON}, (profile: "bomb", position: (0, 2000, 0), ramming: true)]"#
        ));
        rig.run("set actors[1].touched 1; step")
            .mid_stride(PLAYER, 100);
        rig.run("step").has(PLAYER, &[("position.y", y)]);
    }
}
