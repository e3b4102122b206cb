//! Taking hold of an actor or an object to move it, and standing an actor somewhere else.

use eframe::egui::Pos2;
use glam::Vec3;

use super::arrows::{Arrows, Pull};
use super::lens::Lens;
use super::mesh::{Mesh, Pen};
use super::scene::{Hit, Scene};
use crate::engine::{ActorId, ActorView, Extent};
use crate::timeline::Command;
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::Request;

/// How near, in points, the pointer must be to the turning knob to take it.
const KNOB_REACH: f32 = 10.0;

/// A hold on the selected actor or object. No other can be held, so that orbiting never edits.
#[derive(Clone, Copy)]
pub enum Hold {
    /// By a point of its body, this far from its origin.
    Body(Vec3),
    Knob,
    /// By one of an object's arrows.
    Arrow(Pull),
}

impl Hold {
    pub fn at(scene: &Scene, arrows: &Arrows, pointer: Pos2) -> Option<Self> {
        if let Some(pull) = arrows.pull_at(scene, pointer) {
            return Some(Self::Arrow(pull));
        }
        let actor = selected_actor(scene)?;
        let knob = knob(actor, &scene.lens).and_then(|(_, knob)| scene.lens.project(knob));
        if knob.is_some_and(|knob| knob.distance(pointer) < KNOB_REACH) {
            return Some(Self::Knob);
        }
        let hit = scene.pick_solid(pointer, None)?;
        let is_on_it = hit.subject == Subject::Actor(actor.id) && !hit.on_face;
        is_on_it.then_some(Self::Body(hit.point - actor.position))
    }

    /// Drags it after the pointer. A body goes along the level, or up and down if `lifting`.
    pub fn drag_to(self, scene: &Scene, pointer: Pos2, lifting: bool) -> Option<()> {
        let (actor, lens) = (selected_actor(scene), &scene.lens);
        let ray = lens.ray(pointer);
        let offset = |from: Vec3, normal| {
            ray.plane(from, normal)
                .map(|distance| ray.at(distance) - from)
        };
        let (position, facing) = match self {
            Self::Arrow(pull) => return pull.drag_to(scene, pointer),
            Self::Knob => (
                actor?.position,
                offset(knob(actor?, lens)?.0, lens.vertical)?.try_normalize()?,
            ),
            Self::Body(grip) => {
                let (held, upright) = (
                    actor?.position + grip,
                    lens.forward.reject_from(lens.vertical),
                );
                // The ground is edge-on in a side view, so there it moves across the screen.
                let edge_on = lens.toward_eye(held).dot(lens.vertical).abs() < 0.08;
                let shift = match (lifting, edge_on) {
                    (true, _) => offset(held, upright)?.project_onto(lens.vertical),
                    (false, true) => offset(held, upright)?,
                    (false, false) => offset(held, lens.vertical)?,
                };
                // Near the horizon a point of the screen is most of the level.
                (
                    actor?.position + shift.clamp_length_max(lens.distance),
                    actor?.facing,
                )
            }
        };
        place(scene, actor?.id, position, facing);
        Some(())
    }
}

/// Asks for the edits that put an actor somewhere.
pub fn place(scene: &Scene, actor: ActorId, position: Vec3, facing: Vec3) {
    let bench = scene.bench;
    match bench.moment.world().placement(actor, position, facing) {
        Ok(edits) => edits
            .into_iter()
            .for_each(|edit| bench.send(Command::Drag(edit))),
        Err(error) => bench.send(Request::error(error)),
    }
}

/// Where an actor stands on a point, clear of the face if that is a wall.
pub fn standing_at(scene: &Scene, actor: &ActorView, hit: Hit) -> Vec3 {
    let (extent, vertical) = (Extent::of_actor(actor), scene.lens.vertical);
    let lift = (actor.position - extent.foot(vertical)).project_onto(vertical);
    let normal = match hit.subject {
        Subject::Face(id) => scene.face(id).map_or(vertical, |(face, _)| face.normal),
        _ => vertical,
    };
    let away = normal.reject_from(vertical);
    hit.point + lift + away * extent.reach(away)
}

/// Draws the ring and knob that turn the selected actor.
pub fn draw(scene: &Scene, mesh: &mut Mesh) {
    let (color, lens) = (scene.look.colors.edit, &scene.lens);
    if let Some((foot, knob)) = selected_actor(scene).and_then(|actor| knob(actor, lens)) {
        let arm = knob - foot;
        mesh.marks.circle(
            foot,
            arm,
            arm.cross(lens.vertical),
            Pen(color.gamma_multiply(0.7), 1.5),
        );
        mesh.marks.dot(knob, Pen(color, 12.0));
    }
}

fn selected_actor<'a>(scene: &'a Scene) -> Option<&'a ActorView> {
    match scene.bench.focus.selected? {
        Subject::Actor(id) => scene.actor(id),
        _ => None,
    }
}

/// The middle of the ring at an actor's feet and the knob on it, if the actor has a front.
fn knob(actor: &ActorView, lens: &Lens) -> Option<(Vec3, Vec3)> {
    let extent = Extent::of_actor(actor);
    let foot =
        actor.position + (extent.foot(lens.vertical) - actor.position).project_onto(lens.vertical);
    (actor.facing != Vec3::ZERO).then(|| (foot, foot + actor.facing * extent.radius() * 0.9))
}
