//! The same triangles and displacements, given to rapier's character controller as it comes.

use rapier3d::control::KinematicCharacterController;
use rapier3d::prelude::*;

use crate::route::{METRES_PER_UNIT, Route};

const RADIUS: f32 = 24.0;
/// How far the ball's centre is below the player's origin, to start just clear of the ground.
const DROP: f32 = 64.0 - RADIUS - 1.0;
/// A controller needs a push toward the ground to follow it.
const SETTLING: f32 = 2.0;

pub struct Peer(PhysicsWorld);

/// From Redguard's axes and units.
fn metres([x, y, z]: [f32; 3]) -> Vector {
    Vector::new(x, -y, -z) * METRES_PER_UNIT
}

impl Peer {
    pub fn new(route: &Route) -> Self {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for face in &route.legs[0].start.scenery().faces {
            let first = vertices.len() as u32;
            vertices.extend(face.vertices.iter().map(|vertex| metres(vertex.to_array())));
            triangles
                .extend((first + 2..vertices.len() as u32).map(|last| [first, last - 1, last]));
        }
        let mut world = PhysicsWorld::new();
        world.insert_collider(
            ColliderBuilder::trimesh(vertices, triangles).expect("triangles"),
            None,
        );
        world.step();
        Self(world)
    }

    /// Makes one move for each update, and returns the level distance covered.
    pub fn follow(&self, route: &Route) -> f32 {
        let (controller, queries) = (
            KinematicCharacterController::default(),
            self.0.query_pipeline(),
        );
        let (ball, mut covered) = (Ball::new(RADIUS * METRES_PER_UNIT), 0.0);
        for leg in &route.legs {
            for (&[x, y, z], (&[across, _, along], next)) in leg
                .places
                .iter()
                .zip(leg.wanted.iter().zip(&leg.places[1..]))
            {
                // Each move starts where ours did, so that both meet the same walls.
                let pose = Pose::from_translation(metres([x, y + DROP, z]));
                let wanted = metres([across, next[1] - y + SETTLING, along]);
                let moved = controller
                    .move_shape(1.0 / 12.0, &queries, &ball, &pose, wanted, |_| {})
                    .translation;
                covered += moved.x.hypot(moved.z);
            }
        }
        covered
    }
}
