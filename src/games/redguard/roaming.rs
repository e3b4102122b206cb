//! How the player gets about, for a search that plays by itself.

use glam::Vec3;

use super::actor::LivingState;
use super::state::State;
use crate::engine::{Posture, Roaming, Stance, Steering, View, World};

pub const ROAMING: Roaming = Roaming {
    tile: 64.0,
    headroom: 96.0,
    beat_seconds: 1.0,
    steering: Steering::Turning,
    deadly_surfaces: &["lava", "gloop"],
    stance,
    coordinates: [
        "player.position.x / 256",
        "player.position.y / 256",
        "player.position.z / 256",
    ],
    standing: "player.living_state == ordinary && !player.queued && !player.falling && !player.sliding",
    errands: None,
};

fn stance(world: &dyn World) -> Option<Stance> {
    let state = world.downcast_ref::<State>()?;
    let player = state.selected_player()?;
    let position = player.effective_position().drawn();
    Some(Stance {
        position,
        feet: position + Vec3::Y * player.leg_height().0 as f32,
        facing: player.facing(),
        posture: match player.living_state {
            LivingState::HANGING => Posture::Hanging,
            _ if state.on_safe_ground() => Posture::Standing,
            _ => Posture::Busy,
        },
        carrier: player.footing.support_owner,
        keys: 0,
        vigour: 0,
    })
}
