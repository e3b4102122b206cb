//! A seeded route that runs, turns, jumps and meets walls, starting from each marker in turn.

use std::hint::black_box;

use stridescope::engine::{Detail, EventKind, Input, Observer, World, field};

/// The player is 128 units tall.
pub const METRES_PER_UNIT: f32 = 1.8 / 128.0;
const UPDATES_PER_LEG: usize = 240;
/// A level with few markers has each played several times.
const LEAST_LEGS: usize = 24;

pub struct Route {
    pub legs: Vec<Leg>,
    hits: usize,
    motions: usize,
    /// Of every leg's last state, to show that tuning changes no result.
    digest: u64,
}

pub struct Leg {
    pub start: Box<dyn World>,
    pub inputs: Vec<Input>,
    /// The player's origin before each update, and after the last.
    pub places: Vec<[f32; 3]>,
    /// The move that he meant to make in each update.
    pub wanted: Vec<[f32; 3]>,
}

impl Route {
    pub fn over(scene: Box<dyn World>) -> Self {
        let (mut random, game) = (fastrand::Rng::with_seed(3), scene.game());
        let key = |name| game.key(name).expect("one of Redguard's keys");
        let mut route = Self {
            legs: Vec::new(),
            hits: 0,
            motions: 0,
            digest: 0,
        };
        let markers = scene.markers();
        let scenery = scene.scenery();
        let corners = scenery.faces.iter().flat_map(|face| &face.vertices);
        let bottom = corners.map(|corner| corner.y).fold(f32::MIN, f32::max);
        for marker in markers.iter().cycle().take(markers.len().max(LEAST_LEGS)) {
            let mut start = scene.snapshot();
            start
                .command("marker", std::slice::from_ref(&marker.name))
                .expect("its own marker");
            let mut inputs = Vec::new();
            while inputs.len() < UPDATES_PER_LEG {
                let (extra, updates) = [
                    ("forward", 10),
                    ("forward", 6),
                    ("left", 6),
                    ("right", 5),
                    ("jump", 2),
                ][random.usize(..5)];
                let keys = key("forward") | key(extra);
                inputs.extend(std::iter::repeat_n(
                    Input {
                        keys,
                        ..Input::default()
                    },
                    updates,
                ));
            }
            route.record(start, inputs, bottom);
        }
        route
    }

    /// A leg ends early if the player dies or leaves the level, where updates are cheaper.
    fn record(&mut self, start: Box<dyn World>, mut inputs: Vec<Input>, bottom: f32) {
        let mut world = start.snapshot();
        let place = |world: &dyn World| {
            world
                .player()
                .and_then(|id| world.actor_view(id))
                .expect("a player")
                .position
                .to_array()
        };
        let (mut places, mut wanted) = (vec![place(&*world)], Vec::new());
        for input in &inputs {
            let mut observer = Observer::new(Detail::Probes);
            world.update(input, &mut observer);
            let (report, now) = (observer.into_report(), place(&*world));
            if world.ending().is_some() || now[1] > bottom {
                break;
            }
            let raised = |kind| usize::from(report.events().any(|event| event.kind == kind));
            (self.hits, self.motions) = (
                self.hits + raised(EventKind::Hit),
                self.motions + raised(EventKind::Motion),
            );
            wanted.push(
                report
                    .stages
                    .iter()
                    .filter(|stage| stage.actor == world.player())
                    .find_map(|stage| stage.wanted_move)
                    .unwrap_or_default()
                    .to_array(),
            );
            places.push(now);
        }
        inputs.truncate(wanted.len());
        self.digest = self.digest.rotate_left(1) ^ field::digest(&*world);
        self.legs.push(Leg {
            start,
            inputs,
            places,
            wanted,
        });
    }

    pub fn play(&self) {
        for leg in &self.legs {
            let mut world = leg.start.snapshot();
            leg.inputs
                .iter()
                .for_each(|input| world.update(input, &mut Observer::off()));
            black_box(world);
        }
    }

    /// As a search plays it: each update is of a snapshot, whose original is still held.
    pub fn play_on_snapshots(&self) {
        for leg in &self.legs {
            let mut world = leg.start.snapshot();
            for input in &leg.inputs {
                let mut next = world.snapshot();
                next.update(input, &mut Observer::off());
                world = next;
            }
            black_box(world);
        }
    }

    pub fn updates(&self) -> usize {
        self.legs.iter().map(|leg| leg.inputs.len()).sum()
    }

    /// The level distance covered.
    pub fn metres(&self) -> f32 {
        let steps = self.legs.iter().flat_map(|leg| leg.places.windows(2));
        steps
            .map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][2] - pair[0][2]))
            .sum::<f32>()
            * METRES_PER_UNIT
    }

    pub fn summary(&self) -> String {
        let faces = self.legs[0]
            .start
            .scenery()
            .faces
            .iter()
            .filter(|face| !face.terrain)
            .count();
        let Self {
            hits,
            motions,
            digest,
            ..
        } = self;
        format!(
            "{faces} faces besides terrain; {} updates, {hits} with a hit, {motions} starting a jump, fall or climb; digest {digest:016x}",
            self.updates()
        )
    }
}
