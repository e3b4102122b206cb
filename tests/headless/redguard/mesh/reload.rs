//! An author's loop: try a ledge, move it, and see again.

use stridescope::engine::EventKind;

use super::{Desk, block, floor, ground_under, object};
use crate::rig::Rig;

fn level(height: f32) -> String {
    floor() + &object("Ledge.003", &block([-2.0, 0.0, -4.0], [2.0, height, -0.45]))
}

/// By how many metres the first scan finds the ledge too high.
fn excess(rig: &mut Rig) -> Option<f32> {
    rig.run("seek 3");
    let explanation = rig.0.explanation();
    let mut misses = explanation
        .report
        .events()
        .filter(|event| event.kind == EventKind::NearMiss);
    misses.find_map(|event| {
        event
            .text
            .split_once("Ledge.003 is ")?
            .1
            .strip_suffix(" m too high")?
            .parse()
            .ok()
    })
}

#[test]
fn lowering_a_ledge_by_what_the_margin_says_makes_the_climb_work() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", level(2.7));
    rig.run("step 2; hold jump; step; release; step 60");
    // Too high to climb from the ground, so he jumps and hangs.
    rig.has("player", &[("living_state", 15)]);
    let needed = excess(&mut rig).unwrap();

    desk.put("a.obj", level(2.7 - needed + 0.03));
    assert!(excess(rig.run("reload")).is_some_and(|left| left < 0.05));

    desk.put("a.obj", level(2.7 - needed));
    assert_eq!(excess(rig.run("reload")), None);
    assert!(ground_under(rig.run("seek 63")) < -128);
}

#[test]
fn a_reload_keeps_the_frame_and_undo_and_a_failed_one_keeps_the_scene() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor());
    rig.run("step 5; set player.attr_health 40; step 5; seek 7");
    assert!(matches!(&rig.0.scene_files()[..], [file] if file.ends_with("a.obj")));

    desk.put("a.obj", floor() + "f 1 2 99\n");
    assert!(rig.refusal("reload").contains("there is no vertex 99"));

    desk.put(
        "a.obj",
        object("Floor", &block([-9.0, 0.0, -9.0], [9.0, 0.9, 9.0])),
    );
    rig.run("reload")
        .has("", &[("frame", 7), ("player.attr_health", 40)]);
    assert_eq!(ground_under(&mut rig), -64);
    rig.run("undo; undo").has("player", &[("attr_health", 100)]);
}

#[test]
fn a_near_miss_of_a_face_is_also_given_in_metres() {
    // His spheres have a radius of 24, and the wall is 36 from their centres.
    let mut rig = Desk::new().open(
        "a.obj",
        floor()
            + &object(
                "Wall",
                &block([-2.0, 0.0, -4.0], [2.0, 3.0, -36.0 / super::METRE]),
            ),
    );
    let explanation = rig.run("step").0.explanation();
    let mut rows = explanation
        .report
        .probes()
        .flat_map(|probe| &probe.candidates);
    assert!(
        rows.any(|row| row.label.starts_with("Wall, face") && row.reason.ends_with(", by 0.17 m"))
    );
}
