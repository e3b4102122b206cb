//! The raw fields that scripts read and write, under the game's names.

use crate::engine::ActorId;
use crate::engine::field::{Path, Value};
use crate::games::redguard::actor::Actor;

const SCALARS: &[(&str, &str)] = &[
    ("last_valid_flag", "stable_valid"),
    ("slide_flag", "sliding"),
    ("fall_flag", "falling"),
    ("jump_flag", "queued"),
    ("extra_flag", "living_state"),
    ("extra_time", "state_timer"),
    ("origin", "fall_origin"),
    ("origin_time", "fall_timer"),
    ("origin_accum", "carried"),
    ("last_direction", "direction"),
    ("move_counter", "step_counters"),
    ("action_flag", "pending_actions"),
    ("action", "accepted_actions"),
    ("action_time", "action_timer"),
    ("arms_time", "arms_timer"),
    ("rope_wait", "rope_timer"),
    ("last_collide", "last_collide"),
    ("last_collide_count", "last_collide_age"),
    ("under_surface", "surface"),
    ("sflags", "presence.model_flags"),
    ("hide", "presence.hidden"),
    ("panic_group", "default_group"),
    ("weapon_drawn", "weapon_drawn"),
    ("torch_timer", "torch_timer"),
    ("hand_item", "hand_item"),
    ("ai_type", "lifecycle"),
    ("ai_mode", "script.ai_mode"),
    ("anchor", "script.anchor"),
    ("disable_script", "script.disabled"),
    ("dead", "script.killed"),
    ("script_rv", "script.return_state"),
    ("anim.current", "animation.group"),
    ("anim.next", "animation.pending"),
    ("anim.next_speed", "animation.pending_speed"),
    ("anim.frame", "animation.cursor"),
    ("anim.speed", "animation.speed"),
    ("anim.speed_count", "animation.countdown"),
    ("anim.stop_flag", "animation.exiting"),
    ("anim.halt_flag", "animation.halted"),
    ("anim.hold_flag", "animation.delay"),
    ("anim.rep_count", "animation.count"),
    ("anim.rewind_flag", "animation.reversed"),
    ("anim.loop_count", "animation.loops"),
    ("anim.real_frame", "animation.real_frame"),
];

/// The bytes that the rules only test for zero.
const SWITCHES: &[&str] = &[
    "last_valid_flag",
    "hide",
    "weapon_drawn",
    "dead",
    "anim.stop_flag",
    "anim.halt_flag",
];

const XYZ: [&str; 3] = ["x", "y", "z"];
const ANGLES: [&str; 3] = ["pitch", "heading", "roll"];

/// Each has `.vx`, `.vy` and `.vz`.
const VECTORS: &[(&str, &str, [&str; 3])] = &[
    ("pos", "position", XYZ),
    ("last_pos", "previous_position", XYZ),
    ("start_pos", "start_position", XYZ),
    ("last_valid_pos", "stable_position", XYZ),
    ("slave_pos", "attachment.position", XYZ),
    ("last_slave_pos", "attachment.previous_position", XYZ),
    ("angle", "angles", ANGLES),
    ("last_angle", "previous_angles", ANGLES),
    ("start_angle", "start_angles", ANGLES),
    ("slave_angle", "attachment.angles", ANGLES),
    ("last_slave_angle", "attachment.previous_angles", ANGLES),
    ("move", "drift", XYZ),
    ("ov", "launch", XYZ),
    ("size.pos", "bounds.center", XYZ),
    ("size.psize", "bounds.positive", XYZ),
    ("size.msize", "bounds.negative", XYZ),
    ("anim.pos", "animation.shift", XYZ),
    ("anim.angle", "animation.turn", XYZ),
    ("anim.last_angle", "animation.previous_turn", XYZ),
];

/// A property that bytecode can name.
#[derive(Debug)]
pub struct Property {
    pub name: String,
    access: Access,
}

#[derive(Debug)]
enum Access {
    Whole(Path),
    LowByte(Path),
    /// A byte that is kept as yes or no, with the test that makes it a yes.
    Switch(Path, fn(u8) -> bool),
    /// A reference to the actor, for a variable to hold.
    Address,
    Id,
    NotModelled,
}

/// Each name with the path of its field in an actor.
fn fields() -> impl Iterator<Item = (String, String)> {
    let scalars = SCALARS
        .iter()
        .map(|&(name, field)| (name.to_owned(), field.to_owned()));
    let vectors = VECTORS.iter().flat_map(|(name, field, parts)| {
        XYZ.into_iter()
            .zip(parts)
            .map(move |(axis, part)| (format!("{name}.v{axis}"), format!("{field}.{part}")))
    });
    scalars.chain(vectors)
}

/// The actor that a reference in a variable names. Zero names nobody.
pub fn dereference(reference: i32) -> Option<ActorId> {
    Some(ActorId(u16::try_from(reference.checked_sub(1)?).ok()?))
}

impl Property {
    /// Every property that is modelled.
    pub fn names() -> impl Iterator<Item = String> {
        fields()
            .map(|(name, _)| name)
            .chain(["address", "id"].map(String::from))
    }

    pub fn new(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let field = fields().find(|(known, _)| *known == name);
        let blank = Actor::default();
        let path = field.and_then(|(_, field)| Path::within(&blank, &field));
        let access = match (name.as_str(), path) {
            ("last_collide", Some(path)) => Access::LowByte(path),
            ("anim.rewind_flag", Some(path)) => Access::Switch(path, |byte| byte == 1),
            (name, Some(path)) if SWITCHES.contains(&name) => {
                Access::Switch(path, |byte| byte != 0)
            }
            (_, Some(path)) => Access::Whole(path),
            ("address", _) => Access::Address,
            ("id", _) => Access::Id,
            _ => Access::NotModelled,
        };
        Self { name, access }
    }

    /// Whether it lies in the playback record, which only an animated actor has.
    pub fn is_of_playback(&self) -> bool {
        self.name.starts_with("anim.")
    }

    pub fn read(&self, id: ActorId, actor: &Actor) -> Option<i32> {
        let raw = |path: &Path| Some(path.get(actor)?.as_int() as i32);
        match &self.access {
            Access::Whole(path) | Access::Switch(path, _) => raw(path),
            Access::LowByte(path) => Some(raw(path)? & 0xff),
            Access::Address => Some(i32::from(id.0) + 1),
            Access::Id => Some(id.0.into()),
            Access::NotModelled => None,
        }
    }

    /// Stores a value, cut to the field's width, and says whether the property can be written.
    pub fn write(&self, actor: &mut Actor, value: i32) -> bool {
        let (path, value) = match &self.access {
            Access::Whole(path) => (path, value.into()),
            Access::LowByte(path) => {
                let old = path.get(actor).map_or(0, Value::as_int);
                (path, old & !0xff | i64::from(value as u8))
            }
            Access::Switch(path, is_on) => (path, is_on(value as u8).into()),
            _ => return false,
        };
        path.put(actor, Value::Int(value));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_property_names_a_field() {
        for name in Property::names() {
            let value = Property::new(&name).read(ActorId(0), &Actor::default());
            assert!(value.is_some(), "{name}");
        }
    }
}
