//! No floor or wall of a mesh is lost to the engine's admission tests or its limits.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Desk, METRE, block, floor, ground_under, in_engine, object};
use crate::rig::Rig;

/// The heights at which a vertical line meets the triangles, and how far it is from the nearest edge.
fn ray(triangles: &[[Vec3; 3]], spot: Vec2) -> (Vec<f32>, f32) {
    let (mut heights, mut clearance) = (Vec::new(), f32::MAX);
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| corner.xz() - spot);
        let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        if weights.min_element() * weights.max_element() > 0.0 {
            heights.push(
                weights.dot(Vec3::from(corners.map(|corner| corner.y))) / weights.element_sum(),
            );
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let along = (-from.dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            clearance = clearance.min(from.lerp(to, along).length());
        }
    }
    (heights, clearance)
}

/// A gently tilted triangle that faces up, from half a metre to 400 m across.
fn triangle(spread: f32) -> impl Strategy<Value = [Vec3; 3]> {
    let unit = || -1.0f32..1.0;
    (
        [unit(), unit(), unit()],
        -1.0f32..5.3,
        [unit(), unit(), unit()],
    )
        .prop_map(move |(center, size, [turn, x, z])| {
            let center = Vec3::from(center) * vec3(spread, 30.0, spread);
            [0.0, -2.0, -4.2].map(|angle| {
                let offset = Vec2::from_angle(angle + 3.0 * turn) * size.exp();
                center + vec3(offset.x, offset.dot(vec2(x, z)) * 0.25, offset.y)
            })
        })
}

/// Spread out or crowded, and in few objects or many.
fn level() -> impl Strategy<Value = (Vec<[Vec3; 3]>, usize)> {
    let triangles = prop_oneof![Just(3.0f32), Just(40.0), Just(250.0)]
        .prop_flat_map(|spread| prop::collection::vec(triangle(spread), 1..160));
    (triangles, prop_oneof![Just(1usize), Just(7), Just(1000)])
}

fn drop_from(rig: &mut Rig, place: Vec3) -> &mut Rig {
    let [x, y, z] = place.to_array().map(|part| part as i64 * 256);
    rig.run(&format!("marker spawn; set player.position.x {x}; set player.position.y {y}; set player.position.z {z}; step 10"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, max_shrink_iters: 20, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_dropped_player_finds_the_floor_wherever_a_ray_does(
        (triangles, per_object) in level(),
        drops in prop::collection::vec((any::<prop::sample::Index>(), [0.02f32..1.0, 0.02f32..1.0, 0.02f32..1.0]), 24),
    ) {
        let faces: Vec<_> = triangles.iter().map(|corners| corners.to_vec()).collect();
        let objects = faces.chunks(per_object).enumerate().map(|(number, faces)| object(&format!("Part.{number}"), faces));
        let mut rig = Desk::new().open("a.obj", objects.collect::<String>());
        prop_assume!(!rig.ask("warnings").contains("can vanish"));
        // Floors cross at all angles here, and this is about finding them, not bumping into them.
        rig.run("set player.attr_collide 4");
        let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(in_engine)).collect();
        let mut tested = 0;
        for (index, weights) in drops {
            // Cubed, so that many drops are near a corner, where the radii are tightest.
            let (corners, weights) = (index.get(&triangles), Vec3::from(weights).powf(3.0));
            let spot = ((0..3).map(|corner| corners[corner] * weights[corner]).sum::<Vec3>() / weights.element_sum()).round();
            let (heights, clearance) = ray(&triangles, spot.xz());
            let floor = heights.iter().copied().filter(|&y| y >= spot.y - 150.0).min_by(f32::total_cmp);
            let Some(floor) = floor.filter(|&y| clearance > 0.1 && heights.iter().all(|&other| other >= y || other < y - 150.0)) else { continue };
            let ground = ground_under(drop_from(&mut rig, spot.with_y(floor - 64.0 - 70.0))) as f32;
            // The edge of a higher floor nearby may catch him first, but he must never fall through.
            prop_assert!(ground <= floor + 1.5 && (ground >= floor - 1.5 || clearance < 16.0), "at {spot}: {ground} for {floor}");
            tested += 1;
        }
        prop_assert!(tested > 0);
    }
}

#[test]
fn the_ends_of_a_very_long_wall_still_stop_him() {
    let text = object("Plain", &block([-450.0, -1.0, -450.0], [450.0, 0.0, 450.0]))
        + &object("Wall", &block([-450.0, 0.0, -3.0], [450.0, 4.0, -2.0]));
    let mut rig = Desk::new().open("a.obj", text);
    for x in [-449.0, -230.4, 0.0, 57.6, 449.0] {
        drop_from(&mut rig, in_engine(vec3(x, 1.0, 0.0))).run("hold forward; step 30; release");
        let travelled = (rig.get("player.position.z") / 256 - 32768) as f32 / METRE;
        assert!(
            (1.0..2.0).contains(&travelled) && ground_under(&mut rig) == 0,
            "{x}: {travelled}"
        );
    }
}

#[test]
fn crowded_objects_share_models_and_keep_their_names() {
    let tile = |number: i32| {
        let [x, z] = [number % 20, number / 20].map(|place| place as f32 * 0.25 - 2.6);
        object(
            &format!("Tile.{number}"),
            &block([x, -0.1, z], [x + 0.25, 0.0, z + 0.25]),
        )
    };
    let mut rig = Desk::new().open("a.obj", (0..400).map(tile).collect::<String>());
    let warnings = rig.ask("warnings");
    assert!(
        warnings.contains("crowded objects share models") && !warnings.contains("can vanish"),
        "{warnings}"
    );
    assert!(
        rig.run("step")
            .ask("probes")
            .contains("stands on Tile.210,")
    );
}

#[test]
fn a_list_that_would_still_overflow_is_warned_of() {
    let desk = Desk::new();
    desk.put("a.obj", floor());
    for (posts, overflows) in [(63, false), (64, true)] {
        let statics =
            r#"(name: "post", at: (300, 0, 0), model: [Block(size: (9, 9, 9))]),"#.repeat(posts);
        let scene = format!(
            r#"(format: "scene", version: 1, engine: "redguard", worlds: [(meshes: [(file: "a.obj")], statics: [{statics}])])"#
        );
        assert_eq!(
            desk.open("a.ron", scene)
                .ask("warnings")
                .contains("65 models are near"),
            overflows
        );
    }
}
