//! The engine's own queries, run on a copy of the state to show what they would find.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::{ActorId, Detail, Keys, Observer, Probe, Role, Shape, View};
use crate::games::redguard::collision::{Round, Solid};
use crate::games::redguard::level::{Cell, Ellipsoid};
use crate::games::redguard::math::{Matrix, Real};
use crate::games::redguard::player::LedgeRecord;
use crate::games::redguard::state::State;
use crate::games::redguard::update::stages;

/// The models on an actor's candidate lists.
#[derive(Default)]
pub struct Listed {
    /// Their faces, or the sphere of one that collides as a sphere.
    pub surfaces: Vec<Shape>,
    /// The sphere that a query must touch to reach a model at all.
    pub model_bounds: Vec<Shape>,
    /// Three rings round each subobject's ellipsoid.
    pub subobject_bounds: Vec<Shape>,
}

impl State {
    /// The probes and the table of a ledge scan from where the player is.
    pub fn trial_scan(&self) -> (Vec<Probe>, Vec<LedgeRecord>) {
        let (mut copy, mut observer) = (self.clone(), Observer::new(Detail::Probes));
        copy.act(Keys::NONE, &mut observer, |turn| {
            turn.with_actor(turn.player(), |turn| {
                // An update would begin by catching the matrix up with his last turn.
                turn.actor.matrix = Matrix::of(turn.actor.effective_angles());
                turn.gather_candidates();
                turn.stage(&stages::LEDGE, |turn| turn.scan_for_ledges());
            })
        });
        let probes = observer.into_report().probes().cloned().collect();
        (probes, copy.scratch.ledges.to_vec())
    }

    /// What an actor would list if its turn began now.
    pub fn listed_for(&self, id: ActorId) -> Listed {
        let mut listed = Listed::default();
        self.clone().act_as(id, |turn| {
            turn.gather_candidates();
            turn.near.solids.iter().for_each(|solid| listed.add(solid));
            for round in &turn.near.rounds {
                match *round {
                    Round::Static(placed) => listed.surfaces.push(Shape::Sphere {
                        center: placed.position.drawn(),
                        radius: placed.model.radius,
                    }),
                    Round::Actor(id) => {
                        let parts = self.actor_view(id).into_iter().flat_map(|view| view.parts);
                        let spheres = parts.filter(|part| part.role == Role::Body);
                        listed.surfaces.extend(spheres.map(|part| part.shape));
                    }
                }
            }
        });
        listed
    }

    /// The outline of each active cell, level with the player's feet.
    pub fn active_cells(&self) -> Vec<Shape> {
        let feet = self.selected_player().map_or(0.0, |player| {
            player.effective_position().drawn().y + player.leg_height().0 as f32
        });
        let outline = |cell: Cell| {
            let [column, row] = cell.0.map(f32::from);
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            let corner = |(x, z): (f32, f32)| Vec3::new(column + x, 0.0, row + z) * Cell::SIZE;
            Shape::Polygon(corners.map(|at| corner(at).with_y(feet)).into())
        };
        self.lists.window().cells().map(outline).collect()
    }
}

impl Listed {
    fn add(&mut self, solid: &Solid) {
        let faces = 0..solid.model.faces.len() as u32;
        self.surfaces
            .extend(faces.map(|face| Shape::Polygon(solid.outline(face))));
        self.model_bounds.push(Shape::Sphere {
            center: solid.position.drawn(),
            radius: solid.model.radius,
        });
        let parts = solid.model.subobjects.iter();
        for bounds in parts.filter_map(|part| part.bounds) {
            self.subobject_bounds
                .extend((0..3).map(|axis| ring(solid, bounds, axis)));
        }
    }
}

fn ring(solid: &Solid, bounds: Ellipsoid, axis: usize) -> Shape {
    const STEPS: usize = 32;
    let corner = |step: usize| {
        let (sine, cosine) = libm::sincosf(TAU * step as f32 / STEPS as f32);
        let unit = Vec3::AXES[axis] * cosine + Vec3::AXES[(axis + 1) % 3] * sine;
        let local = bounds.center.drawn() + unit * bounds.stretch.drawn() * bounds.radius;
        let turned = solid.matrix.apply(Real::from(local.to_array()).wide());
        solid.position.drawn() + turned.stored().drawn()
    };
    Shape::Polygon((0..STEPS).map(corner).collect())
}
