//! Leans the game's camera away from where the user has put it: to a side from which the deciding
//! probes show, and in from walls. The user's own gestures hold the lean still.

use glam::Vec3;

use super::camera::{Camera, Pose, ease, short_way};
use super::lens::Lens;
use crate::engine::{ActorView, Contact, Extent, Verdict};
use crate::ui::kit::geometry::Ray;
use crate::ui::model::faces::Faces;
use crate::ui::model::workbench::Workbench;

/// How quickly it leans, per second.
const RATE: f32 = 10.0;
/// The angles from a contact's normal that show it, best first, and the pitches for each.
const SIDE_TURNS: [f32; 4] = [1.2, 0.85, 0.5, 0.0];
const SIDE_PITCHES: [f32; 3] = [-0.22, -0.6, -1.0];
/// What a chasing camera climbs to when a wall is close behind him.
const STEEP_PITCHES: [f32; 3] = [-0.55, -0.85, -1.2];
/// With this share of its distance free, a view is good enough.
const ENOUGH_ROOM: f32 = 0.6;
/// In the game's own camera distances: it comes no nearer, and farther off it looks at the level and not at him.
const NEAREST: f32 = 0.25;
const FARTHEST: f32 = 2.5;

#[derive(Clone, Default)]
pub struct Director {
    /// What is added to the user's pose.
    lean: Pose,
    /// The lean that shows the last probes that decided. It stays until play goes on, so that
    /// stepping does not swing the picture to and fro.
    aside: Option<Pose>,
    is_overruled: bool,
}

impl Director {
    /// Directs again, after the user has asked for the game's view.
    fn resume(&mut self) {
        (self.aside, self.is_overruled) = (None, false);
    }

    /// Makes a change to the camera that the picture then glides to.
    pub fn glide(&mut self, camera: &mut Camera, change: impl FnOnce(&mut Camera)) {
        let shown = camera.pose + self.lean;
        change(camera);
        self.lean = if camera.is_directed() {
            shown - camera.pose
        } else {
            Pose::default()
        };
        self.resume();
    }

    /// Has the camera show its leaning pose until [`Self::release`]. Says whether it has further to go.
    pub fn direct(
        &mut self,
        camera: &mut Camera,
        bench: &Workbench,
        player: Option<&ActorView>,
        seconds: f32,
        is_held: bool,
    ) -> bool {
        if bench.playback.is_playing() && !is_held {
            self.resume();
        }
        self.is_overruled |= is_held;
        let (own, level) = (camera.pose, &bench.moment.faces);
        let is_free = camera.is_directed() && !self.is_overruled;
        let sight = player.filter(|_| own.distance() <= camera.usual_distance() * FARTHEST);
        let sight = sight
            .filter(|it| Extent::of_actor(it).radius() < camera.usual_distance())
            .map(|it| Sight {
                camera,
                level,
                body: Extent::of_actor(it),
                facing: it.facing,
            });
        let mut is_moving = false;
        if is_free {
            // He may have gone where the old side has no room.
            self.aside.take_if(|aside| {
                sight
                    .as_ref()
                    .is_some_and(|it| it.room(own + *aside) < ENOUGH_ROOM.min(it.room(own)))
            });
            if let Some(side) = sight
                .as_ref()
                .and_then(|it| it.side_view(bench, own + self.aside.unwrap_or_default()))
            {
                self.aside = Some(side - own);
            }
            let wanted = sight.as_ref().map_or(own, |it| {
                it.out_of_walls(own + self.aside.unwrap_or_default())
            }) - own;
            let eased = self.lean + (wanted - self.lean) * ease(RATE, seconds);
            // Far from the origin a small step can be lost to rounding.
            is_moving = !(wanted - self.lean).is_slight(own.distance())
                && (eased != self.lean || seconds == 0.0);
            self.lean = if is_moving { eased } else { wanted };
        }
        camera.pose = own + self.lean;
        is_moving
    }

    /// Takes the lean off again. `shown` is the pose that [`Self::direct`] left.
    pub fn release(&mut self, camera: &mut Camera, shown: Pose) {
        self.is_overruled |= camera.pose != shown;
        match camera.is_directed() {
            true => camera.pose = camera.pose - self.lean,
            false => self.lean = Pose::default(),
        }
    }
}

/// What a camera can see of the player.
struct Sight<'a> {
    camera: &'a Camera,
    level: &'a Faces,
    body: Extent,
    facing: Vec3,
}

impl Sight<'_> {
    /// The share of the way from him to the eye that is free.
    fn room(&self, pose: Pose) -> f32 {
        let (origin, eye) = (self.body.center(), self.camera.eye_at(pose));
        let (direction, length) = (eye - origin).normalize_and_length();
        let ray = Ray { origin, direction };
        let near = self
            .level
            .passing(|extent| ray.extent(extent).is_some_and(|it| it < length));
        near.filter_map(|face| ray.polygon(&face.vertices))
            .fold(length, f32::min)
            / length
    }

    fn out_of_walls(&self, pose: Pose) -> Pose {
        if !self.camera.chases() {
            return pose;
        }
        let steeper = STEEP_PITCHES.into_iter().filter(|it| *it < pose.pitch);
        let tries = [pose.pitch]
            .into_iter()
            .chain(steeper)
            .map(|pitch| Pose { pitch, ..pose });
        let (mut best, mut room) = (pose, 0.0);
        for tried in tries {
            let free = self.room(tried);
            if free > room + 0.05 {
                (best, room) = (tried, free);
            }
            if room >= ENOUGH_ROOM {
                break;
            }
        }
        if room >= 1.0 {
            return best;
        }
        // Along the line that was tested, and short of the wall.
        let least = self.camera.usual_distance() * NEAREST / pose.distance();
        let share = (room * 0.9).max(least).min(1.0);
        Pose {
            target: self.body.center().lerp(best.target, share),
            zoom: best.zoom + share.ln(),
            ..best
        }
    }

    /// The pose that shows him with what decided the update, if anything did. Of the two sides it
    /// takes the one nearer to `now`.
    fn side_view(&self, bench: &Workbench, now: Pose) -> Option<Pose> {
        let is_his = bench.actor() == bench.moment.world().player();
        (is_his && bench.gist.text.is_some() && !bench.playback.is_playing()).then_some(())?;
        let probes = bench
            .gist
            .probes
            .iter()
            .filter_map(|id| bench.moment.probe(*id));
        let touched = probes
            .flat_map(|it| &it.candidates)
            .filter(|it| it.verdict != Verdict::Miss);
        let is_near = |it: &Contact| self.body.distance_to(it.point) < self.body.radius() * 3.0;
        let contacts = Vec::from_iter(touched.filter_map(|it| it.contact).filter(is_near));
        let held = self
            .body
            .union(Extent::of(contacts.iter().map(|it| it.point)));
        let usual = self.camera.usual_distance();
        let zoom = (Lens::distance_to_fit(held.radius()) * 1.25)
            .clamp(usual * 0.5, usual * FARTHEST)
            .ln();
        // A game with a fixed camera is known from that side alone.
        if !self.camera.chases() {
            return Some(Pose {
                target: held.center(),
                zoom,
                ..now
            });
        }
        let is_tilted = |normal: &Vec3| normal.reject_from(self.camera.up()).length() > 0.3;
        let normal = contacts.iter().map(|it| it.normal).find(is_tilted);
        let (straight, _) = self.camera.angles(normal.map_or(self.facing, |it| -it))?;
        let gap = |yaw: f32| short_way(yaw - now.yaw).abs();
        let mut best = (0.0, None);
        for (turn, pitch) in SIDE_PITCHES
            .iter()
            .flat_map(|&pitch| SIDE_TURNS.map(|turn| (turn, pitch)))
        {
            let mut yaws = [straight + turn, straight - turn];
            if gap(yaws[1]) < gap(yaws[0]) - 0.1 {
                yaws.reverse();
            }
            for yaw in yaws {
                let pose = Pose {
                    target: held.center(),
                    yaw,
                    pitch,
                    zoom,
                };
                let worth = self.room(pose) * (1.0 + turn * 0.5) * (2.0 + pitch);
                if worth > best.0 {
                    best = (worth, Some(pose));
                }
            }
        }
        best.1
    }
}
