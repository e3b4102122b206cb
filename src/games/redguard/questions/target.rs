//! The top that a flight was headed for, and what counts as getting onto it.

use glam::Vec3;

use super::build::Build;
use super::flight::Flight;
use super::leads;
use super::site::nearest_on;
use crate::engine::{Face, FaceClass, FaceId, Failure, Lead};
use crate::games::redguard::collision::{Log, Owner, Segment, SegmentQuery, Sides, Solid, face_of};
use crate::games::redguard::keys;
use crate::games::redguard::math::{Real, Units};
use crate::games::redguard::player::SCAN_REACH;
use crate::games::redguard::state::State;

/// How far ahead, and how far above his feet, a ledge is worth a mention.
const FARTHEST: f32 = 1000.0;
const HIGHEST: f32 = 1200.0;
const STRIDE: f32 = 4.0;

/// The edge of some ground, on the line along which he flew.
pub struct Target<'a> {
    pub top: &'a Face,
    pub y: f32,
    /// From where he took off: to the edge, and to the end of his own floor if that comes first.
    pub distance: f32,
    pub brink: Option<f32>,
}

impl Target<'_> {
    /// From where he took off to where its ground ends again.
    pub fn far_edge(&self, flight: &Flight, way: Vec3) -> Option<f32> {
        let mut distances = (1..FARTHEST as u32).map(|it| self.distance + it as f32);
        distances.find(|it| !has_height(&grounds_ahead(flight, way, *it), self.y, &flight.build))
    }
}

/// The grounds over and under a point so far from where he took off, each with its Y.
fn grounds_ahead<'a>(flight: &'a Flight, way: Vec3, distance: f32) -> Vec<(f32, &'a Face)> {
    let column = flight
        .site
        .column(flight.takeoff + way * distance)
        .into_iter();
    Vec::from_iter(column.filter(|(_, it)| it.class == FaceClass::Ground))
}

/// Whether one of them is within a step of a Y.
fn has_height(grounds: &[(f32, &Face)], y: f32, build: &Build) -> bool {
    grounds.iter().any(|it| (it.0 - y).abs() <= build.step)
}

pub fn target<'a>(flight: &'a Flight, way: Vec3) -> Option<Target<'a>> {
    let (site, build, start) = (&flight.site, &flight.build, flight.takeoff);
    let grounds = |distance| grounds_ahead(flight, way, distance);
    let has = |column: &[(f32, &Face)], y| has_height(column, y, build);
    let flown = (flight.end() - start).dot(way).max(0.0);
    let (mut before, mut own, mut brink) = (grounds(-STRIDE), Some(start.y), None);
    for distance in (0..=(FARTHEST / STRIDE) as u32).map(|it| it as f32 * STRIDE) {
        let here = grounds(distance);
        let is_worth_it = |y: f32| {
            let is_near = distance <= flown + 2.0 * SCAN_REACH.0 as f32;
            let in_reach = if brink.is_some() {
                start.y - y <= build.catch || is_near
            } else {
                is_near
            };
            in_reach
                && y < flight.end().y - build.step
                && (-2.0 * build.step..HIGHEST).contains(&(start.y - y))
        };
        if let Some(&(y, top)) = here
            .iter()
            .rfind(|(y, _)| !has(&before, *y) && is_worth_it(*y))
        {
            let is_over = |it: f32| has(&grounds(it), y);
            let edge = (0..=40)
                .map(|it| distance - STRIDE + it as f32 * STRIDE / 40.0)
                .find(|it| is_over(*it));
            return Some(Target {
                distance: edge.unwrap_or(distance),
                top,
                y,
                brink,
            });
        }
        let last_own = own;
        own = own.and_then(|own| {
            here.iter()
                .map(|it| it.0)
                .filter(|y| (y - own).abs() <= build.step)
                .min_by(f32::total_cmp)
        });
        if let (Some(y), None) = (last_own, own) {
            // He can stand a little past an edge.
            let mut back = (0..=(build.radius * 10.0).min(FARTHEST) as u32)
                .map(|it| distance - it as f32 / 10.0);
            brink = Some(back.find(|it| has(&grounds(*it), y)).unwrap_or(distance));
        }
        let eye = (start + way * distance).with_y(own.unwrap_or(start.y) - build.head);
        // Whatever lies behind a wall was not what he was after. A top begins at its own wall.
        let behind = site.crossings(eye - way * 4.0 * STRIDE, eye - way * 3.0 * STRIDE);
        if distance > flown
            && distance >= 4.0 * STRIDE
            && behind
                .iter()
                .any(|it| it.1.class != FaceClass::Ground && it.1.normal.dot(way) < 0.0)
        {
            return None;
        }
        before = here;
    }
    None
}

/// To hold or stand on the top that has this point near its edge, wherever that has been moved.
pub fn getting_onto(
    flight: &Flight,
    frame: usize,
    (top, point): (&Face, Vec3),
    leads: Vec<Lead>,
) -> Failure {
    let (
        site,
        Build {
            waist, step, head, ..
        },
    ) = (&flight.site, flight.build);
    let is_part = |it: &&Face| {
        let offset = nearest_on(it, point) - point;
        it.class == FaceClass::Ground
            && site.name(it) == site.name(top)
            && offset.y.abs() <= step
            && offset.length() <= 2.0 * head
    };
    let faces: Vec<_> = site
        .near(point, point, 2.0 * head)
        .filter(is_part)
        .map(|it| it.id)
        .collect();
    let own = flight.floor().map(|it| it.id);
    let is_static = site.scenery.object_of(top.id).is_some();
    Failure {
        frame,
        persistence: leads::holding(keys::FORWARD),
        aim: format!("catches {} or stands on it", site.name(top)),
        made_it: Box::new(move |world| {
            let Some((state, player)) = world
                .downcast_ref::<State>()
                .and_then(|it| Some((it, it.selected_player()?)))
            else {
                return false;
            };
            let spot = match player.living_state.is_on_ledge() {
                true => state.controller.ledge.point.drawn() + player.facing() * 8.0,
                false if world.on_safe_ground() => player.position.drawn() + Vec3::Y * waist,
                false => return false,
            };
            match is_static {
                true => {
                    static_faces_at(state, spot).any(|it| faces.contains(&it) && Some(it) != own)
                }
                false => (spot.y - point.y).abs() <= step / 2.0 && spot.distance(point) <= head,
            }
        }),
        leads,
    }
}

/// The faces of statics that lie within a few units above or below a point.
fn static_faces_at(state: &State, spot: Vec3) -> impl Iterator<Item = FaceId> {
    let (statics, spot) = (&state.level.statics, Real::from(spot.to_array()).rounded());
    statics.near(spot, 0.0).iter().flat_map(move |entry| {
        let (placed, owner) = (
            &statics.placed()[entry.index as usize],
            Owner::Static(entry.index),
        );
        let mut query = SegmentQuery::new(Segment::vertical(spot, Units(8)), Sides::Both);
        let touches = query.against(
            &Solid::of(placed, owner, placed.model.flags),
            &mut Log::default(),
        );
        Vec::from_iter(touches.iter().map(|it| face_of(Some(owner), it.face)))
    })
}
