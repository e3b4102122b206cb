//! Makes an actor from a placement.

use super::{Actor, Attr, Attributes, Body, Bounds, Source};
use crate::engine::field::Hidden;
use crate::games::redguard::level::{Level, Look, Template};
use crate::games::redguard::math::Units;
use crate::games::redguard::script::Script;
use crate::games::redguard::settings::Settings;
use crate::games::redguard::weapons::Combat;

impl Actor {
    /// An actor as the loader leaves it, before it joins a list or starts an animation.
    pub fn create(level: &Level, template: usize, settings: &Settings) -> Self {
        let source = Source {
            world: level.number,
            template,
        };
        let template = level.template(source);
        let (bounds, body) = first_shape(level, template, settings);
        let attributes = loaded(template.attributes.clone(), settings);
        let is_animated = matches!(template.look, Look::Animated(_));
        let mut actor = Self {
            bounds,
            body,
            combat: Combat::new(is_animated && attributes.is_set(Attr::COMBAT), bounds),
            script: Script::new(&template.definition.script),
            attributes,
            source: Hidden(source),
            ..Self::default()
        };
        actor.teleport(template.position);
        actor.assign_angles(template.angles);
        actor.history.start_position = actor.position;
        actor.history.dry_position = actor.position;
        actor.history.start_angles = actor.angles;
        actor.presence.persistent = template.persistent;
        actor.presence.model = -1;
        if let Look::Static(model) = template.look {
            actor.presence.model_flags = level.models[model].flags;
        }
        actor
    }
}

fn first_shape(level: &Level, template: &Template, settings: &Settings) -> (Bounds, Body) {
    let definition = &template.definition;
    let bounds = match (&template.look, definition.bounds) {
        _ if template.borrows_model => None,
        (Look::Static(model), None) => {
            Some(Bounds::around(level.models[*model].vertices(), settings))
        }
        (Look::None, _) => None,
        (_, recorded) => recorded,
    };
    match bounds {
        Some(bounds) => (
            bounds,
            Body::fitted(&bounds, definition.radius_scale, settings),
        ),
        None => (Bounds::PLACEHOLDER, Body::ball(Units(12))),
    }
}

fn loaded(mut attributes: Attributes, settings: &Settings) -> Attributes {
    if attributes[Attr::JUMP_TIME] as i8 <= 0 {
        attributes[Attr::JUMP_TIME] = settings.jump_time as u8;
    }
    for (attr, in_place_of_zero) in [
        (Attr::JUMP_HEIGHT, settings.jump_height.0 as u8),
        (Attr::SHEATH_FRAME, 10),
        (Attr::DRAW_FRAME, 2),
    ] {
        if !attributes.is_set(attr) {
            attributes[attr] = in_place_of_zero;
        }
    }
    if settings.disable_family == 1 {
        (attributes[Attr::MASTER], attributes[Attr::SLAVE]) = (0, 0);
    }
    for attr in [Attr::WEIGHT, Attr::COLLIDE] {
        attributes.set_mirrored(attr, attributes[attr]);
    }
    attributes
}
