//! Redguard's rules at their boundaries, each on a small scene of its own.

mod air;
mod animation;
mod answers;
mod console;
mod contact;
mod damage;
mod exploring;
mod ground;
mod install;
mod mesh;
mod observing;
mod scenes;
mod scenes_with_files;
mod stations;
mod values;
mod yard;

use stridescope::engine::Probe;

use crate::rig::Rig;

/// The Q8 X and Z of a scene's origin, where the player starts.
pub const ORIGIN: i64 = 16384 * 256;

/// The text of a scene with level terrain at Y 0, on which the player stands at the origin and
/// looks along Z. `scene` and `world` are further fields of each, ending in a comma.
pub fn field_text(scene: &str, world: &str) -> String {
    format!(
        r#"(format: "scene", version: 1, engine: "redguard", {scene}
            worlds: [(
                terrain: (from: (-2048, -2048), to: (2048, 2048)),
                markers: [(name: "start", at: (0, -64, 0))],
                {world}
            )])"#
    )
}

/// A session on [`field_text`]. Placed actors are numbered from 2.
pub fn field(scene: &str, world: &str) -> Rig {
    Rig::from_text(&field_text(scene, world))
}

/// The first probe of this name in the last update.
#[track_caller]
fn probe(rig: &mut Rig, name: &str) -> Probe {
    let explanation = rig.0.explanation();
    let found = explanation.report.probes().find(|probe| probe.name == name);
    found.expect(name).clone()
}
