//! The results as a map of the first two dimensions.

use std::cmp::Reverse;

use super::outcome::Grade;
use super::results::Results;

/// A ramp that gets lighter all the way, so that it reads without colour vision.
const RAMP: [[f32; 3]; 4] = [
    [112.0, 60.0, 190.0],
    [214.0, 76.0, 128.0],
    [250.0, 146.0, 56.0],
    [255.0, 228.0, 72.0],
];

/// The colour of a share or a score, from 0 to 1.
pub fn heat(amount: f32) -> [u8; 3] {
    crate::system::canvas::ramp(&RAMP, amount)
}

/// One cell of a map, which stands for every run of a slice that has its first two values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    /// How many of them have been played.
    pub played: usize,
    /// How many of those met the goal.
    pub met: usize,
    /// The one to show for the cell: the best scoring, else the quickest success, else the first.
    pub run: Option<usize>,
    /// Where it lies on [`heat`]: by its greatest score, or else by the share that met the goal.
    /// There is none if it has neither a score nor a success.
    pub heat: Option<f32>,
}

impl Results {
    /// The map, row by row. `slice` has an index for each dimension after the first two, or none
    /// to take all of its values together.
    pub fn tiles(&self, slice: &[Option<usize>]) -> Vec<Tile> {
        let sweep = self.sweep();
        let cells: usize = sweep.map_size().iter().product();
        let mut tiles = vec![Tile::default(); cells];
        let mut ranks = vec![None; cells];
        let is_in_slice = |first: &usize| {
            let mut indices = sweep.indices(*first).skip(2).zip(slice);
            indices.all(|((_, index), wanted)| wanted.is_none_or(|wanted| wanted == index))
        };
        for first in (0..sweep.run_count()).step_by(cells).filter(is_in_slice) {
            for (run, (tile, rank)) in (first..).zip(tiles.iter_mut().zip(&mut ranks)) {
                let Some(outcome) = self.get(run).filter(|it| it.counts()) else {
                    continue;
                };
                let is_met = outcome.grade == Grade::Met;
                tile.played += 1;
                tile.met += usize::from(is_met);
                let new = Some((is_met, outcome.standing_score(), Reverse(outcome.updates)));
                if new > *rank {
                    (*rank, tile.run) = (new, Some(run));
                }
            }
        }
        for (tile, rank) in tiles.iter_mut().zip(ranks) {
            let score = rank.and_then(|(_, score, _)| score);
            tile.heat = match score.zip(self.score_range()) {
                Some((_, [least, greatest])) if least == greatest => Some(1.0),
                Some((score, [least, greatest])) => {
                    Some(((score - least) / (greatest - least)) as f32)
                }
                None => (tile.met > 0).then(|| tile.met as f32 / tile.played as f32),
            };
        }
        tiles
    }
}
