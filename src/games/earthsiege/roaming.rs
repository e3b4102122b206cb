//! How the piloted HERC gets about, for a search that plays by itself.

use super::Battle;
use super::view::shapes;
use crate::engine::{Posture, Roaming, Stance, Steering, View, World};

pub const ROAMING: Roaming = Roaming {
    tile: 1024.0,
    headroom: 5000.0,
    beat_seconds: 2.5,
    steering: Steering::Turning,
    deadly_surfaces: &[],
    stance,
    coordinates: [
        "player.position.x",
        "player.position.y",
        "player.position.z",
    ],
    standing: "",
    errands: None,
};

fn stance(world: &dyn World) -> Option<Stance> {
    let battle = world.downcast_ref::<Battle>()?;
    let body = &battle.herc(battle.player()?)?.body;
    Some(Stance {
        position: body.position.drawn(),
        feet: body.position.drawn(),
        facing: shapes::forward(body.yaw),
        posture: Posture::Standing,
        carrier: None,
        keys: 0,
        vigour: 0,
    })
}
