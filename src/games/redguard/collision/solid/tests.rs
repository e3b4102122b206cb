//! The order and the limits of a search through a model, which no scene file can vary.

use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::{Detail, Observer};
use crate::games::redguard::actor::Sphere;
use crate::games::redguard::collision::{SegmentQuery, SphereQuery};
use crate::games::redguard::level::{Ellipsoid, Polygon};
use crate::games::redguard::math::{Angle, Angles};
use crate::games::redguard::rules;

/// Floors of 20 by 20 units at these Ys, reached through these lists.
fn floors(heights: &[f32], lists: &[&[u32]]) -> Model {
    let plan = [(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)];
    let floor = |&y: &f32| plan.map(|(x, z)| Real::new(x, y, z));
    let vertices: Vec<_> = heights.iter().flat_map(floor).collect();
    let face = |number: u32| {
        let corners = (number * 4..number * 4 + 4).collect();
        Polygon::through(corners, &vertices, Surface::UNKNOWN)
    };
    let part = |faces: &&[u32]| Subobject {
        bounds: None,
        faces: faces.to_vec(),
    };
    Model {
        radius: 1000.0,
        faces: (0..heights.len() as u32).filter_map(face).collect(),
        subobjects: lists.iter().map(part).collect(),
        frames: vec![vertices],
        ..Model::default()
    }
}

fn solid(model: &Model) -> Solid<'_> {
    Solid {
        name: "floors",
        owner: Owner::Static(0),
        model,
        position: Real::default(),
        matrix: Matrix::default(),
        candidate_type: Solid::STATIC,
        flags: ModelFlags::empty(),
        fence: Fence::BOUNDLESS,
    }
}

fn at(place: [i32; 3]) -> Point {
    place.map(Units).into()
}

fn cross(model: &Model, from: [i32; 3], to: [i32; 3], sides: Sides) -> Vec<Touch> {
    let (from, to) = (at(from), at(to));
    SegmentQuery::new(Segment { from, to }, sides)
        .against(&solid(model), &mut Log::default())
        .to_vec()
}

/// With spheres of radius 5.
fn touch(model: &Model, centers: &[[i32; 3]], sides: Sides) -> Vec<Touch> {
    let sphere = |&center: &[i32; 3]| Sphere {
        center: at(center),
        radius: Units(5),
    };
    let spheres = centers.iter().map(sphere).collect();
    let body = PlacedSpheres::new(spheres, Point::default(), Angles::default());
    SphereQuery::new(&body, sides)
        .against(&solid(model), &mut Log::default())
        .to_vec()
}

fn faces(touches: Vec<Touch>) -> Vec<u32> {
    touches.iter().map(|touch| touch.face).collect()
}

#[test]
fn a_segment_crosses_from_in_front_to_on_or_behind_a_face() {
    let model = floors(&[0.0], &[&[0]]);
    for (from, to, sides, rank) in [
        (-10, 20, Sides::Front, Some(10923)),
        (-10, 0, Sides::Front, Some(32768)),
        (-10, -1, Sides::Front, None),
        (0, 10, Sides::Front, None),
        (0, -10, Sides::Front, Some(0)),
        (4, -4, Sides::Front, Some(16384)),
        (5, -5, Sides::Front, None),
        (5, -5, Sides::Both, Some(16384)),
    ] {
        let touches = cross(&model, [0, from, 0], [0, to, 0], sides);
        let found = touches.first().map(|touch| touch.rank);
        assert_eq!(found, rank, "{from} to {to}");
    }
    assert!(cross(&model, [-5, 0, 0], [5, 0, 0], Sides::Both).is_empty());
}

#[test]
fn a_segment_crosses_on_an_edge_and_not_beside_it() {
    let model = floors(&[0.0], &[&[0]]);
    let count = |x| cross(&model, [x, -5, 0], [x, 5, 0], Sides::Front).len();
    assert_eq!((count(10), count(11)), (1, 0));
}

#[test]
fn a_sphere_touches_by_the_plane_an_edge_or_a_corner_and_reports_its_foot() {
    let model = floors(&[0.0], &[&[0]]);
    for (center, sides, touches) in [
        ([0, -5, 0], Sides::Front, true),
        ([0, -6, 0], Sides::Front, false),
        ([0, 4, 0], Sides::Front, true),
        ([0, 5, 0], Sides::Front, false),
        ([0, 5, 0], Sides::Both, true),
        ([14, -3, 0], Sides::Front, true),
        ([14, -4, 0], Sides::Front, false),
        ([13, 0, 14], Sides::Front, true),
        ([13, -1, 14], Sides::Front, false),
    ] {
        let found = touch(&model, &[center], sides).first().map(|t| t.point);
        let foot = at(center).level();
        assert_eq!(found, touches.then_some(foot), "{center:?}");
    }
}

#[test]
fn contacts_round_to_even_and_a_stretched_normal_stays_stretched() {
    let model = floors(&[0.25, 0.75], &[&[0, 1]]);
    let doubled = Solid {
        matrix: Matrix {
            rows: [[1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]],
        },
        ..solid(&model)
    };
    let ball = PlacedSpheres::ball(Point::default(), Units(5));
    let mut query = SphereQuery::new(&ball, Sides::Front);
    let touches = query.against(&doubled, &mut Log::default());
    let found: Vec<_> = touches.iter().map(|t| (t.point.y.0, t.normal.y)).collect();
    assert_eq!(found, [(0, -512), (2, -512)]);
}

#[test]
fn a_segment_meets_listed_faces_in_order_and_as_often_as_they_are_listed() {
    let model = floors(&[0.0, 1.0, 2.0], &[&[2, 0], &[2]]);
    let touches = cross(&model, [0, -9, 0], [0, 9, 0], Sides::Front);
    assert_eq!(faces(touches), [2, 0, 2]);
}

#[test]
fn spheres_meet_each_face_once_in_the_order_of_first_success() {
    let model = floors(&[0.0, 8.0, 1.0], &[&[1, 0], &[0, 1]]);
    let touches = touch(&model, &[[0, -2, 0], [0, 4, 0]], Sides::Front);
    assert_eq!(faces(touches), [0, 1]);
}

#[test]
fn a_search_of_one_model_stops_at_32_contacts() {
    let all: Vec<_> = (0..33).collect();
    let model = floors(&[0.0; 33], &[&all]);
    let crossed = cross(&model, [0, -9, 0], [0, 9, 0], Sides::Front);
    assert_eq!(faces(crossed), all[..32]);
    assert_eq!(faces(touch(&model, &[[0; 3]], Sides::Front)), all[..32]);
}

#[test]
fn more_than_24_spheres_touch_nothing() {
    let model = floors(&[0.0], &[&[0]]);
    let count = |spheres| touch(&model, &vec![[0; 3]; spheres], Sides::Front).len();
    assert_eq!((count(24), count(25)), (1, 0));
}

/// Warped, concave, degenerate and wrongly wound faces are among them, with normals of any length.
fn odd_model() -> impl Strategy<Value = Model> {
    let vertices = vec(uniform3(-8..=8i8), 8);
    let faces = vec(
        (
            vec(0..8u32, 0..6),
            prop_oneof![4 => Just(1.0f32), 1 => 0.9..1.1f32, 1 => -2.0..2.0f32],
        ),
        1..80,
    );
    (vertices, faces).prop_map(|(vertices, faces)| {
        let vertices: Vec<_> = vertices
            .into_iter()
            .map(|vertex| Real::from(vertex.map(|part| f32::from(part) * 8.0)))
            .collect();
        let face = |(corners, length): (Vec<u32>, f32)| {
            let flat = Polygon::through(corners.clone(), &vertices, Surface::UNKNOWN);
            let normal = flat.map_or(Real::new(0.0, -1.0, 0.0), |flat| flat.normal);
            Polygon {
                corners,
                normal: normal.map(|part| part * length),
                surface: Surface::UNKNOWN,
            }
        };
        let faces: Vec<_> = faces.into_iter().map(face).collect();
        let indices: Vec<_> = (0..faces.len() as u32).collect();
        // Tight bounds, as they decide where a degenerate face can be met.
        let ball = |corner: u32| Ellipsoid {
            center: vertices[corner as usize % 8],
            radius: 20.0,
            stretch: Real::new(1.0, 1.0, 1.0),
        };
        let part = |faces: &[u32]| Subobject {
            bounds: faces[0].is_multiple_of(2).then(|| ball(faces[0])),
            faces: faces.to_vec(),
        };
        Model {
            radius: 150.0,
            subobjects: indices.chunks(3).map(part).collect(),
            faces,
            frames: vec![vertices],
            ..Model::default()
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_faces_by_their_boxes_changes_no_contact_and_no_order(
        model in odd_model(),
        angles in uniform3(0..2048),
        stretch in prop_oneof![3 => Just(1.0f32), 1 => 0.9999..1.0001f32, 1 => 0.2..2.0f32],
        place in prop_oneof![uniform3(0..65536), uniform3(-1 << 28..1 << 28)],
        queries in vec((uniform3(-150..150), uniform3(-60..60), 0..40), 20),
    ) {
        let rows = Matrix::of(Angles::from(angles.map(Angle))).rows;
        let matrix = Matrix { rows: rows.map(|row| row.map(|entry| entry * stretch)) };
        let position = at(place).real();
        let fence = model.fences().model.placed(position, &matrix);
        let solid = Solid { position, matrix, fence, ..solid(&model) };
        let observer = Observer::new(Detail::Probes);
        for (from, offset, radius) in queries {
            let from = at(place) + at(from);
            let segment = Segment { from, to: from + at(offset) };
            let sphere = |center| Sphere { center, radius: Units(radius) };
            let spheres = [Point::default(), at(offset)].map(sphere).into_iter().collect();
            let body = PlacedSpheres::new(spheres, from, Angles::default());
            let ask = |mut log: Log| {
                let crossed = SegmentQuery::new(segment, Sides::Both).against(&solid, &mut log).to_vec();
                let touched = SphereQuery::new(&body, Sides::Both).against(&solid, &mut log).to_vec();
                format!("{crossed:?} {touched:?}")
            };
            prop_assert_eq!(ask(Log::default()), ask(Log::open(&observer, rules::BODY_SPHERES, Vec::new)));
        }
    }

    /// One degenerate face lifts the model's boxes, so this takes a model of sound ones.
    #[test]
    fn skipping_a_model_by_its_box_in_the_world_changes_no_contact(
        angles in uniform3(0..2048),
        stretch in prop_oneof![Just(1.0f32), 0.99995..1.00005f32, 0.2..2.0f32],
        size in prop_oneof![Just(1), 1..3000],
        place in prop_oneof![uniform3(-1 << 20..1 << 20), uniform3(-1 << 28..1 << 28)],
        queries in vec((uniform3(-25..25), uniform3(-30..30), 0..20, uniform3(0..2048)), 40),
    ) {
        let model = enlarged(floors(&[-7.0, 12.0], &[&[0, 1]]), size as f32);
        let rows = Matrix::of(Angles::from(angles.map(Angle))).rows;
        let matrix = Matrix { rows: rows.map(|row| row.map(|entry| entry * stretch)) };
        let plain = Solid { position: at(place).real(), matrix, ..solid(&model) };
        for (from, offset, radius, turn) in queries {
            let (from, offset) = (at(place) + at(from.map(|it| it * size)), at(offset.map(|it| it * size)));
            let sphere = |center| Sphere { center, radius: Units(radius * size) };
            let spheres = [Point::default(), offset].map(sphere).into_iter().collect();
            let body = PlacedSpheres::new(spheres, from, Angles::from(turn.map(Angle)));
            let ask = |solid: &Solid| {
                let (log, segment) = (&mut Log::default(), Segment { from, to: from + offset });
                let crossed = SegmentQuery::new(segment, Sides::Both).against(solid, log).to_vec();
                format!("{crossed:?} {:?}", SphereQuery::new(&body, Sides::Both).against(solid, log))
            };
            prop_assert_eq!(ask(&fenced(plain)), ask(&plain));
        }
    }
}

fn enlarged(mut model: Model, factor: f32) -> Model {
    for vertex in &mut model.frames[0] {
        *vertex = vertex.map(|part| part * factor);
    }
    model.radius *= factor;
    model
}

fn fenced(solid: Solid) -> Solid {
    let local = solid.model.fences().model;
    Solid {
        fence: local.placed(solid.position, &solid.matrix),
        ..solid
    }
}

/// The face tests undo a matrix by its transpose, so one that shrinks makes a model reach further.
#[test]
fn a_box_in_the_world_allows_for_a_matrix_that_shrinks() {
    for (size, shrink, x) in [(3000.0, 0.99996, 30001), (1.0, 0.5, 15)] {
        let model = enlarged(floors(&[0.0], &[&[0]]), size);
        let rows = Matrix::default().rows.map(|row| row.map(|it| it * shrink));
        let solid = fenced(Solid {
            matrix: Matrix { rows },
            ..solid(&model)
        });
        let (from, to) = (at([x, -5, 0]), at([x, 5, 0]));
        let mut query = SegmentQuery::new(Segment { from, to }, Sides::Both);
        assert_eq!(query.against(&solid, &mut Log::default()).len(), 1, "{x}");
    }
    let (model, far) = (floors(&[0.0], &[&[0]]), at([12, 0, 0]).real());
    assert!(Fence::of_world_segment(far, far).misses(&fenced(solid(&model)).fence));
}
