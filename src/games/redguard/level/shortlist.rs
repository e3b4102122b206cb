//! The few faces of a large model that a query may touch, in the order that it would come to them.

use arrayvec::ArrayVec;

use super::{Fence, Subobject};
use crate::engine::{Extent, FaceIndex};

/// Going through this many faces is quicker than searching for some.
const FEW: usize = 24;
const LONGEST: usize = 256;

/// A face as a subobject lists it. They sort in the order in which they are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    pub subobject: u32,
    pub slot: u32,
}

pub type Shortlist = ArrayVec<Listing, LONGEST>;

/// Every listing of a model, by place.
#[derive(Clone, Debug)]
pub struct Listings {
    all: Vec<(Listing, Fence)>,
    index: FaceIndex,
}

impl Listings {
    pub(super) fn of(subobjects: &[Subobject], fences: &[Fence]) -> Option<Self> {
        let all = (0..).zip(subobjects).flat_map(|(subobject, part)| {
            (0..).zip(&part.faces).map(move |(slot, &face)| {
                let fence = fences[face as usize].confined_to(part.bounds);
                (Listing { subobject, slot }, fence)
            })
        });
        let all: Vec<_> = all.collect();
        (all.len() > FEW).then(|| Self {
            index: FaceIndex::new(all.iter().map(|(_, fence)| Some(fence.extent()))),
            all,
        })
    }

    /// Fills an empty list, and says whether that is all. A long query, or one that finds too many,
    /// has to go through every face.
    pub fn shortlist(&self, reach: &Fence, list: &mut Shortlist) -> bool {
        if !reach.is_short() {
            return false;
        }
        let Extent { min, max } = reach.extent();
        let meets = |it: Extent| !(it.min.cmpgt(max) | min.cmpgt(it.max)).any();
        for place in self.index.passing(meets) {
            let (listing, fence) = &self.all[place];
            if !reach.misses(fence) && list.try_push(*listing).is_err() {
                return false;
            }
        }
        list.sort_unstable();
        true
    }
}
