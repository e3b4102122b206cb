//! Models that never move, the grid of cells, and the window of cells that is active.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Fence, Model};
use crate::games::redguard::actor::ModelFlags;
use crate::games::redguard::math::{Matrix, Point, Real, Units};

const CELL_SIZE: i32 = 512;
const GRID: usize = 128;
const WINDOW_CELLS: u8 = 18;

/// The column and row of a 512-unit square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub [u8; 2]);

impl Cell {
    /// The length of its side, for drawing.
    #[cfg(feature = "gui")]
    pub const SIZE: f32 = CELL_SIZE as f32;

    /// The cell that holds a point. The map repeats every 65536 units.
    pub fn of(point: Point) -> Self {
        Self([point.x, point.z].map(|part| ((part.0 & 0xffff) / CELL_SIZE) as u8))
    }

    /// Sorts cells in the order they are visited: along X within rows of rising Z.
    pub fn order(self) -> usize {
        usize::from(self.0[1]) * GRID + usize::from(self.0[0])
    }
}

/// The eighteen by eighteen cells around the view, less their four corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub first: Cell,
}

impl Window {
    pub fn around(center: Point) -> Self {
        let first = [center.x, center.z].map(|part| (Self::start(part).0 / CELL_SIZE) as u8);
        Self { first: Cell(first) }
    }

    /// The map coordinate at which the window starts along one axis.
    pub fn start(center: Units) -> Units {
        const HALF: i32 = 4608;
        Units(match center.0 {
            ..HALF => 0,
            center if center > 65535 - HALF => 56319,
            center => center - HALF,
        })
    }

    pub fn holds(self, cell: Cell) -> bool {
        self.borders(cell).is_some_and(|borders| borders < 2)
    }

    pub fn has_on_border(self, cell: Cell) -> bool {
        self.borders(cell) == Some(1)
    }

    /// Every cell that it holds.
    #[cfg(feature = "gui")]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let along = move |axis: usize| (self.first.0[axis]..=u8::MAX).take(WINDOW_CELLS.into());
        let square = along(1).flat_map(move |row| along(0).map(move |column| Cell([column, row])));
        square.filter(move |cell| self.holds(*cell))
    }

    /// On how many of the window's borders a cell lies, if it is inside them at all.
    fn borders(self, cell: Cell) -> Option<u8> {
        let along = |axis: usize| {
            let offset = cell.0[axis].checked_sub(self.first.0[axis])?;
            (offset < WINDOW_CELLS).then_some(u8::from(offset == 0 || offset == WINDOW_CELLS - 1))
        };
        Some(along(0)? + along(1)?)
    }
}

/// A model at a fixed place.
#[derive(Clone, Debug)]
pub struct Placed {
    pub name: String,
    pub model: Arc<Model>,
    pub position: Point,
    pub matrix: Matrix,
    /// The type that it has as a collision candidate.
    pub candidate_type: u8,
}

/// A static as the distance test needs it, small so that a cell's worth stays in the cache.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub index: u32,
    pub cell: Cell,
    pub position: Real,
    pub radius: f32,
}

/// The statics, indexed so that a query visits few of them, in the original's order.
#[derive(Debug, Default)]
pub struct Statics {
    placed: Vec<Placed>,
    /// For each of `placed`, made by the first query that comes near it.
    fences: Vec<OnceLock<Fence>>,
    /// Every tangible static: by cell, and within a cell the last record first.
    in_order: Vec<Entry>,
    /// For each cell, those of `in_order` that a short query from inside it can reach.
    reachable: Vec<Vec<Entry>>,
}

impl Statics {
    /// Queries up to this radius use the index.
    const SHORT_QUERY: f32 = 256.0;
    /// A huge model is listed in every cell, so a few thousand of them would fill memory.
    const MOST_INDEXED: usize = 1 << 21;

    pub fn new(placed: Vec<Placed>) -> Self {
        let tangible =
            |(_, placed): &(u32, &Placed)| !placed.model.flags.contains(ModelFlags::INTANGIBLE);
        let entries = (0..)
            .zip(&placed)
            .filter(tangible)
            .map(|(index, placed)| Entry {
                index,
                cell: Cell::of(placed.position),
                position: placed.position.real(),
                radius: placed.model.radius,
            });
        let mut in_order: Vec<_> = entries.collect();
        in_order.sort_by_key(|entry| (entry.cell.order(), Reverse(entry.index)));

        Self {
            reachable: Self::index(&in_order),
            fences: vec![OnceLock::new(); placed.len()],
            placed,
            in_order,
        }
    }

    /// Empty if it would be too large, so that every query visits every static.
    fn index(in_order: &[Entry]) -> Vec<Vec<Entry>> {
        let cells = |entry: &Entry| {
            // The slack covers the rounding of the real test.
            let reach = entry.radius + Self::SHORT_QUERY + 2.0;
            [entry.position.x, entry.position.z].map(|center| cells_within(center, reach))
        };
        let sizes = in_order.iter().map(cells).map(|[x, z]| x.len() * z.len());
        if sizes.sum::<usize>() > Self::MOST_INDEXED {
            return Vec::new();
        }
        let mut reachable = vec![Vec::new(); GRID * GRID];
        for entry in in_order {
            let [columns, rows] = cells(entry);
            for row in rows {
                for column in columns.clone() {
                    reachable[row * GRID + column].push(*entry);
                }
            }
        }
        reachable
    }

    /// Every static, in record order.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// The box that holds a static's faces, in world axes.
    #[inline]
    pub fn fence(&self, index: u32) -> Fence {
        *self.fences[index as usize].get_or_init(|| {
            let placed = &self.placed[index as usize];
            let local = placed.model.fences().model;
            local.placed(placed.position.real(), &placed.matrix)
        })
    }

    /// At least the statics that a query can reach, in the order that the original visits them.
    pub fn near(&self, origin: Point, radius: f32) -> &[Entry] {
        let on_map = [origin.x, origin.z]
            .iter()
            .all(|part| (0..65536).contains(&part.0));
        let indexed = self.reachable.get(Cell::of(origin).order());
        indexed
            .filter(|_| on_map && (0.0..=Self::SHORT_QUERY).contains(&radius))
            .unwrap_or(&self.in_order)
    }
}

fn cells_within(center: f32, reach: f32) -> Range<usize> {
    let cell = |at: f32| (at / CELL_SIZE as f32).floor().clamp(-1.0, GRID as f32);
    cell(center - reach).max(0.0) as usize..((cell(center + reach) + 1.0) as usize).min(GRID)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn statics(count: usize, radius: f32, x: i32) -> Statics {
        let placed = Placed {
            name: String::new(),
            model: Arc::new(Model {
                radius,
                ..Model::default()
            }),
            position: at(x),
            matrix: Matrix::default(),
            candidate_type: 0,
        };
        Statics::new(vec![placed; count])
    }

    fn at(x: i32) -> Point {
        Point::new(Units(x), Units::ZERO, Units(1000))
    }

    #[test]
    fn the_window_starts_4608_before_the_view_except_at_the_rims() {
        for (center, start) in [(4607, 0), (4609, 1), (60926, 56318), (60928, 56319)] {
            assert_eq!(Window::start(Units(center)), Units(start));
        }
    }

    #[test]
    fn the_window_is_eighteen_cells_wide_and_has_no_corners() {
        let window = Window {
            first: Cell([10, 20]),
        };
        for cell in [[10, 21], [11, 20], [27, 36], [26, 37]] {
            assert!(window.holds(Cell(cell)), "{cell:?}");
        }
        let corners = [[10, 20], [27, 20], [10, 37], [27, 37]];
        for cell in corners.into_iter().chain([[9, 25], [28, 25], [15, 38]]) {
            assert!(!window.holds(Cell(cell)), "{cell:?}");
        }
    }

    #[test]
    fn the_index_offers_a_static_to_every_query_that_can_reach_it() {
        for x in (1900..2700).step_by(7) {
            let statics = statics(1, 100.0, x);
            for radius in [0, 200, 256, 257, 1000] {
                for origin in [x - 100 - radius, x + 100 + radius] {
                    assert_eq!(statics.near(at(origin), radius as f32).len(), 1);
                }
            }
        }
    }

    #[test]
    fn the_index_gives_what_the_whole_list_does_in_the_same_order() {
        let mut random = fastrand::Rng::with_seed(1998);
        let mut compared = 0;
        for center in [0, 30000, 65535] {
            let spot = |random: &mut fastrand::Rng| {
                let [x, z] = [(); 2].map(|()| Units(center + random.i32(-1500..1500)));
                Point::new(x, Units::ZERO, z)
            };
            let mut placed = statics(150, 0.0, 0).placed;
            for one in &mut placed {
                one.position = spot(&mut random);
                one.model = Arc::new(Model {
                    radius: random.f32() * 600.0,
                    ..Model::default()
                });
            }
            let statics = Statics::new(placed);
            assert!(!statics.reachable.is_empty());
            for radius in [0.0, 200.0, 256.0, 257.0].repeat(100) {
                let origin = spot(&mut random);
                let reached = |entries: &[Entry]| {
                    let is_near = |entry: &&Entry| {
                        let distance = (entry.position - origin.real()).wide().magnitude();
                        distance <= f64::from(radius + entry.radius)
                    };
                    Vec::from_iter(entries.iter().filter(is_near).map(|entry| entry.index))
                };
                let plain = reached(&statics.in_order);
                assert_eq!(reached(statics.near(origin, radius)), plain);
                compared += plain.len();
            }
        }
        assert!(compared > 1000);
    }

    #[test]
    fn many_huge_statics_go_without_an_index() {
        let statics = statics(200, 65535.0, 30000);
        assert!(statics.reachable.is_empty());
        assert_eq!(statics.near(at(100), 200.0).len(), 200);
    }
}
