//! How the knight gets about, for a search that plays by itself.

use glam::Vec3;

use super::room::{KNIGHT, Room};
use super::view;
use crate::engine::{Control, Posture, Roaming, Stance, Steering, View, World};

pub const ROAMING: Roaming = Roaming {
    tile: 8.0,
    headroom: 28.0,
    beat_seconds: 1.0,
    steering: Steering::Compass([
        (Control::Right, Vec3::X),
        (Control::Left, Vec3::NEG_X),
        (Control::Up, Vec3::Z),
        (Control::Down, Vec3::NEG_Z),
    ]),
    deadly_surfaces: &[],
    stance,
    coordinates: [
        "player.x + player.size_x / 2",
        "player.top - player.height / 2",
        "player.z + player.size_z / 2",
    ],
    standing: "!(player.state & in_air)",
};

fn stance(world: &dyn World) -> Option<Stance> {
    let room = world.downcast_ref::<Room>()?;
    let (knight, position) = (room.actors.get(KNIGHT)?, room.actor_position(KNIGHT)?);
    let carrier = room.on_safe_ground().then(|| room.support()).flatten();
    Some(Stance {
        position,
        feet: position.with_y(knight.bounds().min.y as f32),
        facing: view::facing(knight),
        posture: carrier.map_or(Posture::Busy, |_| Posture::Standing),
        carrier,
    })
}
