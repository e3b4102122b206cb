//! Gives each level a cell of a grid, so that most doors lead to the next cell their way.
//!
//! A castle has storeys and need not add up, so no arrangement is exact.

use std::collections::{HashMap, VecDeque};

use glam::{IVec2, Mat3};

use crate::engine::LevelInfo;

/// How often each level is tried in another cell.
const TRIES: usize = 1500;
/// The worsening that is taken lightly at first.
const FIRST_HEAT: f32 = 1.2;

/// Another level, and the way to it on the map. A hole has none.
type Link = (usize, IVec2);

/// Right and down on a map, for a direction of the level.
pub fn on_map(view_from_engine: Mat3, way: glam::Vec3) -> IVec2 {
    let seen = view_from_engine * way;
    glam::Vec2::new(seen.x, seen.z).round().as_ivec2()
}

/// The cells, from 0, 0. The same levels always get the same.
pub fn arrange(levels: &[LevelInfo], view_from_engine: Mat3) -> Vec<IVec2> {
    let mut links = vec![Vec::<Link>::new(); levels.len()];
    for (from, level) in levels.iter().enumerate() {
        for (to, exit) in level.exits.iter().filter_map(|it| Some((it.to?, it))) {
            let way = on_map(view_from_engine, exit.way);
            links[from].push((to, way));
            links[to].push((from, -way));
        }
    }
    let mut cells = spread(&links);
    anneal(&mut cells, &links);
    let least = cells.iter().copied().reduce(IVec2::min).unwrap_or_default();
    cells.into_iter().map(|it| it - least).collect()
}

/// Walks through the doors, and takes the nearest free cell for each new level.
fn spread(links: &[Vec<Link>]) -> Vec<IVec2> {
    let mut cells = vec![None; links.len()];
    for first in 0..links.len() {
        let mut queue = VecDeque::from([(first, IVec2::ZERO)]);
        while let Some((level, wanted)) = queue.pop_front() {
            if cells[level].is_none() {
                let square = |reach: i32| {
                    (-reach..=reach)
                        .flat_map(move |x| (-reach..=reach).map(move |y| wanted + IVec2::new(x, y)))
                };
                cells[level] = (0..)
                    .flat_map(square)
                    .find(|it| !cells.contains(&Some(*it)));
                queue.extend(
                    links[level]
                        .iter()
                        .filter_map(|(to, way)| Some((*to, cells[level]? + way))),
                );
            }
        }
    }
    cells.into_iter().flatten().collect()
}

fn anneal(cells: &mut [IVec2], links: &[Vec<Link>]) {
    let mut holders: HashMap<_, _> = cells.iter().copied().zip(0..).collect();
    let (mut random, count) = (fastrand::Rng::with_seed(0), TRIES * cells.len());
    for done in 0..count {
        let level = random.usize(..cells.len());
        let near = random
            .choice(&links[level])
            .map_or(cells[level], |(to, way)| cells[*to] - way);
        let (from, to) = (
            cells[level],
            near + IVec2::new(random.i32(-1..=1), random.i32(-1..=1)),
        );
        let other = holders.get(&to).copied();
        let cost = |cells: &[IVec2]| -> f32 {
            [Some(level), other]
                .into_iter()
                .flatten()
                .map(|it| strain(it, cells, links))
                .sum()
        };
        let put = |cells: &mut [IVec2], own, others| {
            other.into_iter().for_each(|it: usize| cells[it] = others);
            cells[level] = own;
        };
        let before = cost(cells);
        put(cells, to, from);
        let heat = FIRST_HEAT * (1.0 - done as f32 / count as f32);
        if cost(cells) - before > -heat * random.f32().ln() {
            put(cells, from, to);
        } else {
            holders.remove(&from);
            holders.extend(other.map(|it| (from, it)).into_iter().chain([(to, level)]));
        }
    }
}

/// How badly a level's doors are drawn. One that points backward is worst.
fn strain(level: usize, cells: &[IVec2], links: &[Vec<Link>]) -> f32 {
    let of_link = |(to, way): &Link| {
        let offset = cells[*to] - cells[level];
        let (along, length) = (offset.dot(*way), offset.as_vec2().length());
        let astray = match *way == IVec2::ZERO {
            true => 0,
            false => offset.perp_dot(*way).abs() + 2 * (1 - along).max(0),
        };
        length + 0.15 * length * length + astray as f32
    };
    links[level].iter().map(of_link).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::Session;

    #[test]
    fn the_keeps_rooms_lie_as_its_doors_lead() {
        let session = Session::open("fairlight-keep").unwrap();
        let cells = arrange(
            &session.state().contents().levels,
            session.game().view_from_engine,
        );
        assert_eq!(
            cells,
            [(0, 1), (1, 1), (1, 0), (2, 1), (0, 0)].map(IVec2::from)
        );
    }
}
