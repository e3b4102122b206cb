//! An actor's spheres, bounds, figure and faces.
//!
//! They are drawn where the actor is now. Others collide with its model where that was placed
//! before the update, which is one move behind.

use glam::Vec3;

use super::scenery::faces_of;
use crate::engine::{ActorId, ActorView, Part, Role, Shape};
use crate::games::redguard::actor::{Actor, LivingState};
use crate::games::redguard::collision::{Owner, Solid, spheres_of};
use crate::games::redguard::level::{Look, Template};
use crate::games::redguard::math::{Matrix, Real, trig};
use crate::games::redguard::stand_in;
use crate::games::redguard::state::State;

/// With more active actors than this, those beyond the distance below are drawn as lines.
const CROWD: usize = 32;
const FAR_IN_A_CROWD: f32 = 1024.0;

impl Actor {
    /// The level unit vector along its heading, for drawing.
    pub fn facing(&self) -> Vec3 {
        let (sine, cosine) = trig(-self.effective_angles().heading);
        Vec3::new(sine as f32, 0.0, cosine as f32)
    }

    fn doing(&self) -> String {
        match &self.movement {
            _ if self.living_state != LivingState::ORDINARY => self.living_state.to_string(),
            movement if movement.sliding != 0 => "sliding".into(),
            movement if movement.queued.is_some() => "jumping".into(),
            movement if movement.falling.is_some() => "falling".into(),
            _ => "ordinary".into(),
        }
    }
}

/// An actor's own axes.
struct Frame {
    origin: Vec3,
    matrix: Matrix,
}

impl Frame {
    fn place(&self, local: Real) -> Vec3 {
        self.origin + self.matrix.apply(local.wide()).stored().drawn()
    }
}

/// A line from an actor's head to its feet.
fn stick(actor: &Actor, frame: &Frame) -> Part {
    let head = frame.origin - Vec3::Y * actor.bounds.negative.drawn().y;
    let feet = frame.origin + Vec3::Y * actor.bounds.positive.drawn().y;
    Role::Figure.of(Shape::Segment(head, feet))
}

impl State {
    pub(in crate::games::redguard) fn tracks_of(
        &self,
        actor: &Actor,
    ) -> Vec<(&'static str, String)> {
        let template = self.level.template(*actor.source);
        let group = matches!(template.look, Look::Animated(_)).then(|| actor.group().to_string());
        vec![
            ("state", actor.doing()),
            ("group", group.unwrap_or_default()),
        ]
    }

    pub(in crate::games::redguard) fn view_of(&self, id: ActorId, actor: &Actor) -> ActorView {
        let template = self.level.template(*actor.source);
        let frame = Frame {
            origin: actor.effective_position().drawn(),
            matrix: Matrix::of(actor.effective_angles()),
        };
        let [column, row] = actor.presence.cell;
        let mut columns = self.tracks_of(actor);
        columns.push(("surface", actor.footing.surface.to_string()));
        columns.push(("cell", format!("{column}, {row}")));
        let skipped = self
            .lists
            .reason_to_omit(actor)
            .or_else(|| self.reason_to_skip(id, actor));
        let mut view = ActorView {
            id,
            name: template.name.clone(),
            columns,
            skipped: skipped.map(str::to_owned),
            position: frame.origin,
            facing: actor.facing(),
            parts: Vec::new(),
            faces: Vec::new(),
        };
        match template.look {
            _ if actor.presence.hidden => {}
            _ if self.is_remote(actor, template) => view.parts.push(stick(actor, &frame)),
            Look::Static(model) => {
                let (model, flags) = (&self.level.models[model], actor.presence.model_flags);
                let solid = Solid {
                    position: Real::from(frame.origin.to_array()),
                    matrix: frame.matrix,
                    ..Solid::loose(&template.name, Owner::Actor(id), model, flags)
                };
                view.faces = faces_of(solid, self.is_tangible(id, actor)).collect();
            }
            _ => {
                view.parts = [
                    self.volumes(actor, &frame),
                    self.figure(actor, template, frame),
                ]
                .concat()
            }
        }
        view
    }

    /// Whether it is asleep, or a far figure in a crowd. A real map has too many to draw them all.
    fn is_remote(&self, actor: &Actor, template: &Template) -> bool {
        let is_crowded =
            self.lists.active.len() > CROWD && matches!(template.look, Look::Animated(_));
        let center = self
            .selected_player()
            .map_or(Vec3::ZERO, |player| player.effective_position().drawn());
        let is_far = actor.effective_position().drawn().distance(center) > FAR_IN_A_CROWD;
        is_far && (is_crowded || self.lists.reason_to_omit(actor).is_some())
    }

    fn volumes(&self, actor: &Actor, frame: &Frame) -> Vec<Part> {
        let spheres = spheres_of(actor, &self.level).into_iter().map(|sphere| {
            let (center, radius) = (frame.place(sphere.center.real()), sphere.radius.0 as f32);
            Role::Body.of(Shape::Sphere { center, radius })
        });
        let ends = [
            -actor.bounds.negative.drawn(),
            actor.bounds.positive.drawn(),
        ];
        let corner = |bits: usize| {
            frame.place(Real::new(
                ends[bits & 1].x,
                ends[bits >> 1 & 1].y,
                ends[bits >> 2].z,
            ))
        };
        let edges = (0..8)
            .flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis)))
            .filter(|(from, to)| from != to);
        let outline = edges.map(|(a, b)| Role::Bounds.of(Shape::Segment(corner(a), corner(b))));
        spheres.chain(outline).collect()
    }

    fn figure(&self, actor: &Actor, template: &Template, mut frame: Frame) -> Vec<Part> {
        let Some(pose) = template.pose(actor.animation.frame) else {
            return Vec::new();
        };
        let surface = actor.footing.surface;
        if actor.presence.model >= 0 && (surface.is_water() || surface.is_lethal()) {
            frame.origin.y +=
                actor.presence.model_position.y - actor.previous_effective_position().drawn().y;
        }
        let model = &self.level.models[pose.model];
        let vertex = |index: usize| Some(frame.place(*model.frames.get(pose.frame)?.get(index)?));
        let is_stand_in = template.definition.is_stand_in;
        let polygons = model.faces.iter().map(|face| {
            let corners = face.corners.iter().map(|&index| index as usize);
            let first = corners.clone().next().filter(|_| is_stand_in);
            let role = first.map_or(Role::Figure, stand_in::role_of);
            role.of(Shape::Polygon(corners.filter_map(vertex).collect()))
        });
        let sword = vertex(stand_in::GRIP_VERTEX)
            .zip(vertex(stand_in::TIP_VERTEX))
            .filter(|_| actor.equipment.weapon_drawn && is_stand_in);
        let sword = sword.map(|(grip, tip)| Role::Figure.of(Shape::Segment(grip, tip)));
        polygons.chain(sword).collect()
    }
}
