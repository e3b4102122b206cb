//! Shapes, candidate lists, support, obstacles, walls, overlaps and bounces.
//!
//! The player stands with his origin at Y -64 and his two spheres, of radius 24, at -106 and -76.

mod bounce;
mod candidates;
mod obstacles;
mod overlap;
mod shapes;
mod support;
mod walls;

use stridescope::engine::{ActorId, Candidate, Probe, Shape};

use super::{ORIGIN, field};
use crate::rig::Rig;

/// Bits of attr_collide. Any value but zero runs the obstacle probes and the support query.
const BODY: u8 = 1;
const GROUND: u8 = 4;
const OVERLAP: u8 = 8;
const PROBES_ONLY: u8 = 16;

/// Bits of last_collide.
const SLID: i64 = 0x1;
const HIT_WALL: i64 = 0x2;
const PUSHED_OUT: i64 = 0x4;
const OVERLAPPED: i64 = 0x400;
const CROSSED: i64 = 0x800;
const JUMP_CUT: i64 = 0x1000;
const HIT_FALLING: i64 = 0x2000;

/// An actor's fields for a look of its own: a small box with a model radius of 50.
const BOXED: &str = r#"frames: ["box"], animation: "group idle\nagain: show 0; repeat again","#;

/// A scene whose player has no controller, and moves only when he is shoved.
fn puppet_with(collide: u8, settings: &str, player: &str, world: &str) -> Rig {
    let scene = format!(
        r#"settings: {{{settings}}},
        models: {{"box": [Block(size: (21, 10, 21)), Radius(50)]}},
        player: (hook: "", attributes: {{"collide": {collide}}}, {player}
            script: "Me.pos.vx = Me.pos.vx + Me.ov.vx; Me.pos.vy = Me.pos.vy + Me.ov.vy; Me.pos.vz = Me.pos.vz + Me.ov.vz"),"#
    );
    let mut rig = field(&scene, world);
    rig.run("timing fixed 256 1").put([0, -64, 0]);
    rig
}

fn puppet(collide: u8, world: &str) -> Rig {
    puppet_with(collide, "", "", world)
}

fn statics(list: &[String]) -> String {
    format!("statics: [{}],", list.concat())
}

/// One face through (0, 0, `z`) from Y 50 up to `top`, which is met squarely at this heading.
fn wall_to(name: &str, z: i32, heading: i32, top: i32) -> String {
    let face = format!("Face([(-99, 50, 0), (99, 50, 0), (99, {top}, 0), (-99, {top}, 0)])");
    format!(r#"(name: "{name}", at: (0, 0, {z}), heading: {heading}, model: [{face}]),"#)
}

fn wall(name: &str, z: i32) -> String {
    wall_to(name, z, 0, -200)
}

/// One level face about the origin that reaches to Z 50, after these other parts.
fn floor(name: &str, y: i32, parts: &str) -> String {
    let face = "Face([(-50, 0, -50), (50, 0, -50), (50, 0, 50), (-50, 0, 50)])";
    format!(r#"(name: "{name}", at: (0, {y}, 0), model: [{parts} {face}]),"#)
}

/// A round static of radius 20, level with the player's lower sphere.
fn barrel(name: &str, z: i32) -> String {
    let model = "[Block(size: (9, 9, 9)), Round, Radius(20)]";
    format!(r#"(name: "{name}", at: (0, -76, {z}), model: {model}),"#)
}

/// Someone of the player's shape who runs no collision stage, unless the attributes say so.
fn person(name: &str, z: i32, attributes: &str) -> String {
    format!(
        r#"(name: "{name}", like: "Cyrus", hook: "", at: (0, -64, {z}),
            attributes: {{"collide": 0, {attributes}}}),"#
    )
}

/// What these tests do to a [`puppet`] and ask of it.
trait Puppet {
    /// Places the player, in map units from the scene's origin.
    fn put(&mut self, place: [i64; 3]) -> &mut Self;
    /// Runs an update in which he tries to move by these map units.
    fn shove(&mut self, by: [i64; 3]) -> &mut Self;
    /// His Q8 X and Z from the scene's origin.
    fn spot(&mut self) -> (i64, i64);
    fn marks(&mut self) -> i64;
    /// The first probe of this name in an actor's last update.
    fn probe_of(&mut self, actor: u16, name: &str) -> Option<Probe>;
    /// The row of the player's probe whose label begins like this.
    fn row_of(&mut self, probe: &str, label: &str) -> Candidate;
    /// That row's reason and margin.
    fn says(&mut self, probe: &str, label: &str) -> String;
    /// The X, Y and Z from the scene's origin, and the radius, of each sphere of a probe.
    fn spheres(&mut self, actor: u16, probe: &str) -> Vec<[i64; 4]>;
}

impl Puppet for Rig {
    fn put(&mut self, place: [i64; 3]) -> &mut Self {
        for ((axis, origin), units) in [("x", ORIGIN), ("y", 0), ("z", ORIGIN)].iter().zip(place) {
            let value = origin + units * 256;
            self.run(&format!("set player.position.{axis} {value}"));
        }
        self
    }

    fn shove(&mut self, by: [i64; 3]) -> &mut Self {
        for (axis, units) in ["x", "y", "z"].iter().zip(by) {
            self.run(&format!("set player.launch.{axis} {}", units * 256));
        }
        self.run("step")
    }

    fn spot(&mut self) -> (i64, i64) {
        let [x, z] = ["player.position.x", "player.position.z"].map(|path| self.get(path));
        (x - ORIGIN, z - ORIGIN)
    }

    fn marks(&mut self) -> i64 {
        self.get("player.last_collide")
    }

    fn probe_of(&mut self, actor: u16, name: &str) -> Option<Probe> {
        let explanation = self.0.explanation();
        let stages = explanation.report.stages.iter();
        let own = stages.filter(|stage| stage.actor == Some(ActorId(actor)));
        let mut probes = own.flat_map(|stage| &stage.probes);
        probes.find(|probe| probe.name == name).cloned()
    }

    #[track_caller]
    fn row_of(&mut self, probe: &str, label: &str) -> Candidate {
        let rows = self.probe_of(0, probe).unwrap().candidates;
        let found = rows.iter().find(|row| row.label.starts_with(label));
        assert!(found.is_some(), "no {label} among {rows:?}");
        found.unwrap().clone()
    }

    #[track_caller]
    fn says(&mut self, probe: &str, label: &str) -> String {
        let Candidate { reason, margin, .. } = self.row_of(probe, label);
        margin.map_or(reason.clone(), |margin| format!("{reason}: {margin}"))
    }

    fn spheres(&mut self, actor: u16, probe: &str) -> Vec<[i64; 4]> {
        let origin = (ORIGIN / 256) as f32;
        let shapes = self.probe_of(actor, probe).unwrap().shapes;
        let numbers = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Sphere { center, radius } => {
                Some([center.x - origin, center.y, center.z - origin, radius])
            }
            _ => None,
        });
        numbers.map(|all| all.map(|n| n.round() as i64)).collect()
    }
}

#[test]
fn no_extreme_value_stops_a_contact() {
    let world = statics(&[wall("wall", 20), floor("floor", -8, ""), barrel("keg", -30)]);
    let other = person("other", 30, r#""bounce_power": 9"#);
    let world = format!("{world} actors: [{other}],");
    for path in [
        "settings.post_collide_height",
        "settings.poly_push_units",
        "settings.slide_range",
        "settings.fall_bounce_height",
        "player.position.x",
        "player.position.y",
        "player.launch.z",
        "player.heading",
        "player.fall_origin",
        "player.bounds.positive.y",
        "player.bounds.center.x",
        "player.body.spheres[0].radius",
        "player.body.spheres[1].center.z",
        "player.matrix.rows[0][0]",
        "actors[2].body.spheres[0].radius",
    ] {
        let mut rig = puppet(BODY | GROUND | OVERLAP, &world);
        for (value, state) in [(i32::MIN, 0), (i32::MAX, 0), (i32::MIN, 15), (i32::MAX, 28)] {
            rig.run(&format!("set player.living_state {state}"));
            rig.put([0, -64, 0]).run("set player.falling 1");
            rig.run(&format!("set {path} {value}; step"));
            assert!(rig.probe_of(0, "support segment").is_some(), "{path}");
        }
    }
}
