//! Earthsiege's rules at their boundaries. Every expected value is worked out from the rules.

mod animation;
mod answers;
mod contact;
mod controls;
mod damage;
mod primitives;
mod ray_tool;
mod response;
mod scenery;
mod scenes;
mod values;

use stridescope::engine::Probe;
use stridescope::engine::field::Path;
use stridescope::unstable::earthsiege::locomotion::{Body, Cursor, Profile, Sequence};
use stridescope::unstable::earthsiege::math::{Angle, Vector};

use crate::rig::Rig;

const PLAYER: &str = "player";
const OTHER: &str = "actors[1]";

const WALK: Sequence = Sequence::WALK;
const RUN: Sequence = Sequence::RUN;
const STAND: Sequence = Sequence::STAND;
const STAND_BACK: Sequence = Sequence::STAND_BACK;
const PIVOT: Sequence = Sequence::PIVOT;
const FALL: Sequence = Sequence::FALL;

/// The player at the origin, facing +Y.
const SAMSON: &str = r#"(profile: "HERCULES", position: (0, 0, 0), player: true)"#;

fn scene_text(members: &str) -> String {
    format!(r#"(format: "scene", version: 1, engine: "earthsiege", {members})"#)
}

fn scene(members: &str) -> Rig {
    Rig::from_text(&scene_text(members))
}

/// Top speed 150, reverse limit -100, run threshold 125 and run exit speed -125. His walk's frames
/// carry 0, 360, 260, 160, 100, 360, 260 and 260.
fn samson() -> Body {
    let profile = Profile::named("HERCULES").unwrap();
    Body::new(profile, Vector::default(), Angle(0))
}

fn at(sequence: Sequence, frame: i16) -> Cursor {
    Cursor { sequence, frame }
}

/// Samson at the start of a frame that is not its sequence's last, with his rate at his speed.
fn playing(sequence: Sequence, frame: i16, speed: i16) -> Body {
    let mut body = samson();
    (body.speed, body.rate) = (speed, speed);
    let channel = &mut body.animation;
    (channel.here, channel.ahead) = (at(sequence, frame), at(sequence, frame + 1));
    channel.motion = body.profile.motion_set.motion(channel.here).unwrap();
    channel.rate = speed;
    body
}

impl Rig {
    /// Has a HERC of Samson's kind about to play one whole frame of its walk, which carries 260.
    /// The frame before it carries 360.
    fn mid_stride(&mut self, herc: &str, speed: i16) -> &mut Self {
        for field in [
            "animation.here.sequence walk",
            "animation.here.frame 2",
            "animation.ahead.sequence walk",
            "animation.ahead.frame 3",
            "animation.motion.distance 260",
            "rate 256",
            &format!("speed {speed}"),
        ] {
            self.run(&format!("set {herc}.{field}"));
        }
        self
    }

    /// The last update's stages for one actor.
    fn stages_of(&mut self, actor: u16) -> Vec<&'static str> {
        let update = self.0.explanation();
        let stages = update.report.stages.iter();
        let own = stages.filter(|stage| stage.actor.is_some_and(|id| id.0 == actor));
        own.map(|stage| stage.stage.name).collect()
    }

    /// Some fields as the first stage with this name left them.
    fn after<const N: usize>(&mut self, stage: &str, paths: [&str; N]) -> [i64; N] {
        let update = self.0.explanation();
        let mut stages = update.report.stages.iter();
        let index = stages.position(|it| it.stage.name == stage).unwrap();
        let world = update.state_after(index).unwrap();
        let get = |path| Path::parse(path, world).unwrap().get(world).unwrap();
        paths.map(|path| get(path).as_int())
    }

    /// The last update's probes with this name.
    fn probes_named(&mut self, name: &str) -> Vec<Probe> {
        let update = self.0.explanation();
        let probes = update.report.probes().filter(|probe| probe.name == name);
        probes.cloned().collect()
    }
}
