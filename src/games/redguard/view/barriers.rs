//! The actors and round models that are meant to stop the player.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::scenery::faces_of;
use crate::engine::{ActorId, Barrier, Face, Form};
use crate::games::redguard::actor::{Actor, Attr, ModelFlags};
use crate::games::redguard::collision::{Owner, PlacedSpheres, Solid, spheres_of};
use crate::games::redguard::level::{Look, Model};
use crate::games::redguard::math::{Matrix, Real, Units, truncate};
use crate::games::redguard::state::State;

impl State {
    /// Whether the player collides with another actor.
    pub(super) fn is_tangible(&self, id: ActorId, actor: &Actor) -> bool {
        let (presence, player) = (&actor.presence, self.controller.player());
        let is_absent = presence.hidden || presence.excluded || presence.animation_excluded;
        let is_his = [actor.attachment.master, actor.attachment.link_owner].contains(&Some(player));
        let is_role = [player, self.controller.idle_role()].contains(&id);
        !(is_absent || is_his || is_role || actor.attributes.is_set(Attr::NO_COLLIDE))
    }

    fn tangible_actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let active = self.lists.active.iter();
        let active = active.filter_map(|&id| Some((id, self.resident(id).ok()?)));
        active.filter(|(id, actor)| self.is_tangible(*id, actor))
    }

    pub(in crate::games::redguard) fn list_barriers(&self, list: &mut Vec<Barrier>) {
        for (id, actor) in self.tangible_actors() {
            if let Look::Static(model) = self.level.template(*actor.source).look {
                let matrix = Matrix::of(actor.effective_angles());
                let turned = |axis: Vec3| matrix.apply(Real::from(axis.to_array()).wide());
                let [x, y, z] = Vec3::AXES.map(|axis| turned(axis).stored().drawn());
                list.push(Barrier {
                    actor: id,
                    origin: actor.effective_position().drawn(),
                    axes: Mat3::from_cols(x, y, z),
                    form: Form::Model(own_faces(&self.level.models[model])),
                });
            }
        }
    }

    /// Other people are left out: they give way, and a fight starts at close quarters.
    pub(in crate::games::redguard) fn round_model_at_player(&self, depth: f32) -> Option<String> {
        let player = self.selected_player()?;
        let (origin, angles) = (
            player.effective_position().units(),
            player.effective_angles(),
        );
        let body = PlacedSpheres::new(spheres_of(player, &self.level), origin, angles);
        let size = |length: Units| length.0 as f32;
        let statics = &self.level.statics;
        body.spheres.iter().find_map(|sphere| {
            let center = body.center_of(sphere).stored();
            let near = statics.near(center.rounded(), size(sphere.radius)).iter();
            let mut placed = near.map(|entry| &statics.placed()[entry.index as usize]);
            let met = placed.find(|it| {
                let reach = size(sphere.radius) + truncate(it.model.radius) as f32;
                it.model.flags.contains(ModelFlags::ROUND)
                    && center.drawn().distance(it.position.drawn()) < reach - depth
            });
            met.map(|it| it.name.clone())
        })
    }
}

fn own_faces(model: &Model) -> Arc<[Face]> {
    let solid = || Solid::loose(&model.name, Owner::Transient(0), model, model.flags);
    let faces = || faces_of(solid(), true).collect();
    Arc::clone(model.own_faces.get_or_init(faces))
}
