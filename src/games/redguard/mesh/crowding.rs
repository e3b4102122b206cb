//! Finds the places from which more models are near than a candidate list holds.

use glam::DVec3;

use crate::engine::DExtent;
use crate::games::redguard::collision::{CANDIDATES, SETTLING_SEARCH};
use crate::games::redguard::level::{Placed, some_of};

/// How far the built-in player looks for candidates, which is twice his model's radius.
const SEARCH: f64 = 2.0 * crate::games::redguard::stand_in::RADIUS as f64;
/// Space is not divided into cubes smaller than this.
const FINEST: f64 = 128.0;

/// A model's origin and radius.
#[derive(Clone, Copy)]
pub struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    fn reaches(&self, point: DVec3, search: f64) -> bool {
        self.center.distance_squared(point) <= (self.radius + search).powi(2)
    }
}

pub struct Crowded {
    /// The middle of each crowded place, with how many are near it.
    pub spots: Vec<(DVec3, usize)>,
    /// For each ball, whether it is near such a place.
    pub is_involved: Vec<bool>,
}

/// Errs toward finding too much, by at most the size of the finest cube.
pub fn find(balls: &[Ball], most: usize, entrances: &[DVec3]) -> Crowded {
    let mut crowded = Crowded {
        spots: Vec::new(),
        is_involved: vec![false; balls.len()],
    };
    let all: Vec<_> = (0..balls.len()).collect();
    // Any place within reach of some balls is no nearer to them than one among their centres.
    let extent = DExtent::of(balls.iter().map(|ball| ball.center));
    crowded.search(balls, &all, most, extent);
    for &entrance in entrances {
        let near: Vec<_> = all
            .iter()
            .copied()
            .filter(|&index| balls[index].reaches(entrance, SETTLING_SEARCH.into()))
            .collect();
        if near.len() > most {
            crowded.note(entrance, &near);
        }
    }
    crowded
}

impl Crowded {
    fn search(&mut self, balls: &[Ball], among: &[usize], most: usize, space: DExtent) {
        let touches = |&it: &usize| balls[it].reaches(space.nearest(balls[it].center), SEARCH);
        let near: Vec<_> = among.iter().copied().filter(touches).collect();
        if near.len() <= most {
            return;
        }
        let (size, center) = (space.size(), space.center());
        let covers = |&&index: &&usize| {
            let ball = &balls[index];
            ball.reaches(
                ball.center + (center - ball.center).abs() + size / 2.0,
                SEARCH,
            )
        };
        if size.max_element() <= FINEST || near.iter().filter(covers).count() > most {
            return self.note(center, &near);
        }
        let (axis, mut first, mut second) = (size.max_position(), space, space);
        (first.max[axis], second.min[axis]) = (center[axis], center[axis]);
        self.search(balls, &near, most, first);
        self.search(balls, &near, most, second);
    }

    fn note(&mut self, spot: DVec3, near: &[usize]) {
        self.spots.push((spot, near.len()));
        near.iter()
            .for_each(|&index| self.is_involved[index] = true);
    }
}

/// Says where a level's statics can overflow the list, if they can.
pub fn warning(statics: &[Placed], entrances: &[DVec3]) -> Option<String> {
    let solids: Vec<_> = statics
        .iter()
        .filter(|placed| placed.model.collides_by_faces())
        .collect();
    let ball = |placed: &&Placed| Ball {
        center: placed.position.drawn().as_dvec3(),
        radius: placed.model.radius.into(),
    };
    let balls: Vec<_> = solids.iter().map(ball).collect();
    let crowded = find(&balls, CANDIDATES, entrances);
    let &(spot, count) = crowded.spots.iter().max_by_key(|(_, count)| count)?;
    let mut nearest: Vec<_> = balls.iter().zip(&solids).collect();
    nearest.sort_by(|a, b| {
        a.0.center
            .distance(spot)
            .total_cmp(&b.0.center.distance(spot))
    });
    let [x, y, z] = spot.round().as_ivec3().to_array();
    Some(format!(
        "{count} models are near ({x}, {y}, {z}), and the engine tests only {CANDIDATES}, so a floor or wall can vanish there: {}",
        some_of(nearest.iter().take(count).map(|(_, placed)| &placed.name))
    ))
}
