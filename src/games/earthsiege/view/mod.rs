//! How a battle is named and drawn.

mod columns;
mod figure;
pub(crate) mod shapes;

use glam::Vec3;

use super::Battle;
use super::actor::{Actor, Herc};
use super::math::{Angle, Vector};
use crate::engine::field::{Path, Value};
use crate::engine::{ActorId, ActorView, Edit, Role, Shape};
pub(crate) use columns::cell_of_face;
pub(crate) use columns::cell_target;
pub(super) use columns::scenery;

/// The size of the ball by which a ray is dragged.
const RAY_HANDLE: f32 = 260.0;

pub(super) fn actor(battle: &Battle, id: ActorId) -> Option<ActorView> {
    let actor = battle.actors.get(id)?;
    let (position, yaw) = pose(actor);
    let volume = actor
        .presence()
        .into_iter()
        .flat_map(|it| shapes::dist3_dome(it.position, it.radius));
    let role = match actor.presence().is_some_and(|it| it.waiting) {
        true => Role::Bounds,
        false => Role::Body,
    };
    let mut parts: Vec<_> = volume.map(|shape| role.of(shape)).collect();
    let (kind, state, skipped) = match actor {
        Actor::Herc(herc) => {
            let shapes = figure::herc(&herc.body, herc.dead).into_iter();
            parts.extend(shapes.map(|shape| Role::Figure.of(shape)));
            (
                &*battle.level.cast[*herc.role].kind,
                activity(herc),
                herc.reason_to_skip(),
            )
        }
        Actor::Post(_) => ("post", String::new(), Some("it is fixed")),
        Actor::Ray(_) => {
            let (center, radius) = (position.drawn(), RAY_HANDLE);
            parts.push(Role::Body.of(Shape::Sphere { center, radius }));
            ("tool", String::new(), None)
        }
    };
    Some(ActorView {
        id,
        name: battle.name(id).to_owned(),
        columns: vec![("state", state), ("kind", kind.to_owned())],
        skipped: skipped.map(str::to_owned),
        position: position.drawn(),
        facing: yaw.map_or(Vec3::ZERO, shapes::forward),
        parts,
        faces: Vec::new(),
    })
}

/// The edits that move an actor to a place, and turn it toward a direction.
pub(super) fn placement(battle: &Battle, id: ActorId, to: Vec3, toward: Vec3) -> Option<Vec<Edit>> {
    let (position, yaw) = pose(battle.actors.get(id)?);
    let (path, to) = (Path::actor(battle, id).text(battle), Vector::nearest(to));
    let axes = [
        ("position.x", position.x, to.x),
        ("position.y", position.y, to.y),
        ("position.z", position.z, to.z),
    ];
    let mut edits = Edit::changes(&path, axes);
    if yaw.is_some_and(|yaw| toward != shapes::forward(yaw)) && toward != Vec3::ZERO {
        let yaw = Value::Int(shapes::yaw_of(toward).0.into());
        edits.push(Edit::Set(format!("{path}.yaw"), yaw));
    }
    Some(edits)
}

pub(super) fn pose(actor: &Actor) -> (Vector, Option<Angle>) {
    match actor {
        Actor::Herc(herc) => (herc.body.position, Some(herc.body.yaw)),
        Actor::Post(post) => (post.position, None),
        Actor::Ray(tool) => (tool.position, Some(tool.yaw)),
    }
}

pub(super) fn activity(herc: &Herc) -> String {
    if herc.reason_to_skip().is_some() {
        return String::new();
    }
    let doing = match (herc.ramming, herc.body.recovery > 0) {
        (true, _) => "ramming".into(),
        (_, true) => "recovering".into(),
        _ => herc.body.animation.here.sequence.name(),
    };
    match herc.body.speed {
        0 => doing,
        speed => format!("{doing} {speed}"),
    }
}
