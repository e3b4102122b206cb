//! Values that the game never has.

use stridescope::engine::field::{self, Value};
use stridescope::engine::{Detail, EventKind, Input, Observer, World};
use stridescope::unstable::earthsiege::TOOL;

use super::*;

/// Runs some frames at full throttle and steering, and asks for all that the window would.
pub fn run_and_show(mut world: Box<dyn World>) {
    let mut input = Input::default();
    input.axes[..2].fill(-256);
    for _ in 0..3 {
        world.update(&input, &mut Observer::new(Detail::Probes));
    }
    (TOOL.probes)(world.as_ref());
    for id in world.actor_ids() {
        assert!(world.actor_view(id).unwrap().position.is_finite());
    }
}

#[test]
fn every_field_survives_its_extremes_in_the_middle_of_a_collision() {
    let mut rig = scene(&format!(
        r#"fields: [(name: "hill", top: 2000, cells: [[255, 9], [9, 255]])],
        scenery: [(field: "hill", position: (0, -600, 0), pitch: 900)],
        hercs: [{SAMSON}, (profile: "HERCULES", position: (0, 2000, 0), yaw: 32768, goal: 150)],
        posts: [(position: (3000, 0, 0), radius: 500)], ray: (from: (0, 0, 9), to: (0, -2000, 9))"#
    ));
    let start = rig.mid_stride(PLAYER, 150).mid_stride(OTHER, 150).0.state();
    let mut paths = Vec::new();
    field::walk(start, &Path::root(), &mut |indices, _| {
        paths.push(
            indices
                .iter()
                .fold(Path::root(), |path, index| path.child(*index)),
        );
    });
    assert!(paths.len() > 100);
    for path in paths {
        let scalar = path.scalar(start).unwrap();
        for value in [scalar.min, scalar.max, 0] {
            let mut world = start.snapshot();
            path.set(world.as_mut(), Value::Int(value)).unwrap();
            run_and_show(world);
        }
    }
}

#[test]
fn where_the_original_is_undefined_there_is_a_hazard() {
    for (edits, is_hazard) in [
        ("profile.top_speed 47", false),
        ("profile.top_speed 46", true),
        ("profile.reverse_limit 151", true),
        ("profile.motion_set 5", true),
        ("animation.ahead.frame 7", false),
        ("animation.ahead.frame 8", true),
        ("animation.ahead.sequence 5", true),
    ] {
        let mut rig = scene(&format!("hercs: [{SAMSON}]"));
        rig.mid_stride(PLAYER, 45)
            .run("set player.profile.acceleration 0");
        rig.run(&format!("set player.{edits}; step"));
        assert_eq!(rig.raised(EventKind::Hazard), is_hazard, "{edits}");
    }
}

#[test]
fn the_actors_are_limited() {
    let mut rig = scene(&format!(
        "posts: [{}]",
        "(position: (0, 0, 0), radius: 1),".repeat(255)
    ));
    assert!(
        rig.run("spawn 0")
            .refusal("spawn 0")
            .contains("at most 256 actors")
    );
}
