//! All the trails of a search as plain data, and playing them again.

use fnv::FnvHashMap;
use rayon::prelude::*;

use super::Exploration;
use super::scout::Outset;
use super::trail::{Arrival, Leg, Trail};
use crate::engine::Input;

/// How many legs are played side by side. More would hold more states at once.
const BATCH: usize = 256;

/// A leg, and the earlier one that it leaves at so many updates from the start.
pub(super) struct Twig {
    pub parent: Option<usize>,
    pub from: usize,
    pub inputs: Vec<Input>,
}

impl Exploration {
    /// Each leg comes after its parent.
    pub(super) fn tree(&self) -> Vec<Twig> {
        let cells = self.archive.places.node_weights().flat_map(|it| &it.cells);
        let arrivals = self.atlas.arrivals.iter().flatten().map(|it| &it.trail);
        let (mut twigs, mut numbers) = (Vec::new(), FnvHashMap::<*const Leg, usize>::default());
        for trail in cells
            .map(|it| &it.trail)
            .chain(arrivals)
            .chain(self.sightings.trails())
        {
            let legs = std::iter::successors(trail.leg.as_deref(), |it| it.from.leg.as_deref());
            let new = Vec::from_iter(
                legs.take_while(|it| !numbers.contains_key(&std::ptr::from_ref(*it))),
            );
            for leg in new.into_iter().rev() {
                let parent = leg
                    .from
                    .leg
                    .as_deref()
                    .map(|it| numbers[&std::ptr::from_ref(it)]);
                numbers.insert(leg, twigs.len());
                twigs.push(Twig {
                    parent,
                    from: leg.from.updates,
                    inputs: leg.inputs.to_vec(),
                });
            }
        }
        twigs
    }

    /// Plays a tree from this search's start, and takes in whatever it leads to here.
    pub(super) fn retrace(&mut self, twigs: &[Twig]) {
        let (mut children, mut waiting) = (vec![Vec::new(); twigs.len()], Vec::new());
        let way = Arrival {
            trail: Trail::default(),
            is_clipped: false,
        };
        for (index, twig) in twigs.iter().enumerate() {
            match twig.parent {
                Some(parent) => children[parent].push(index),
                None => waiting.push((
                    index,
                    Outset {
                        state: self.setting.start.clone(),
                        way: way.clone(),
                    },
                )),
            }
        }
        while !waiting.is_empty() {
            let batch = waiting.split_off(waiting.len().saturating_sub(BATCH));
            let hauls = batch.par_iter().map(|(index, outset)| {
                let mut forks = Vec::from_iter(children[*index].iter().map(|it| twigs[*it].from));
                forks.sort_unstable();
                forks.dedup();
                let timing = self.setting.pad.idle.timing;
                let inputs = twigs[*index]
                    .inputs
                    .iter()
                    .map(|it| Input { timing, ..*it });
                self.scout(outset.clone(), None, &forks, |_| inputs)
            });
            for (mut haul, (index, outset)) in hauls.collect::<Vec<_>>().into_iter().zip(batch) {
                // A leg that leads to a new level is played again once that is known.
                if haul.new_level.is_some() {
                    waiting.push((index, outset));
                    haul.forks.clear();
                }
                for &child in &children[index] {
                    let fork = haul
                        .forks
                        .iter()
                        .find(|it| it.way.trail.updates == twigs[child].from);
                    waiting.extend(fork.map(|it| (child, it.clone())));
                }
                self.take_in(haul, None);
            }
            self.spent.clear();
            self.archive.thin();
        }
    }
}
