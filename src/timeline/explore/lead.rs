//! What the search saw that may be worth a finding, ranked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;

use super::Exploration;
use super::archive::PlaceId;
use super::finding::FindingKind;
use super::quarry::Quarry;
use super::sighting::{Cluster, Sighting};
use super::trail::Trail;
use super::traps::Homeland;

/// The most leads of one kind that are followed up. Each subject gets a share, or at least that many.
const MOST_OF_A_KIND: usize = 20;
const LEAST_OF_A_SUBJECT: usize = 2;
/// How many ways to one thing may fail their replay before it is given up.
const MOST_WAYS: usize = 4;

pub(super) struct Lead {
    pub kind: FindingKind,
    pub level: usize,
    pub at: Vec3,
    /// The ways to it, the best first.
    pub ways: Vec<(Quarry, Trail)>,
    /// Where he would be out of it, if it may be a trap.
    pub outside: Option<Quarry>,
    /// At how many places it was seen, and how far the farthest is from the first.
    pub places: usize,
    pub spread: f32,
    /// How often.
    weight: usize,
    /// Whether it comes after a clip, and what it is about.
    subject: (bool, String),
}

impl From<Cluster<'_>> for Lead {
    fn from(Cluster { mishap, members }: Cluster) -> Self {
        let way = |it: &&Sighting| (Quarry::Mishap(mishap.clone(), it.at), it.trail.clone());
        Self {
            kind: mishap.kind,
            level: mishap.level,
            at: members[0].at,
            ways: members.iter().take(MOST_WAYS).map(way).collect(),
            outside: None,
            places: members.len(),
            spread: members
                .iter()
                .map(|it| it.at.distance(members[0].at))
                .fold(0.0, f32::max),
            weight: members.iter().map(|it| it.count).sum(),
            subject: (mishap.follows_clip, mishap.subject.clone()),
        }
    }
}

impl Exploration {
    /// The regions that a short search does not get him out of.
    pub(super) fn trap_leads(&self, homeland: &Homeland) -> Vec<Lead> {
        let lead = |(index, region): (usize, &Vec<PlaceId>)| {
            let places = region.iter().map(|it| &self.archive.places[*it]);
            let mut cells = Vec::from_iter(
                places.flat_map(|place| place.cells.iter().map(move |it| (place, &it.trail))),
            );
            cells.sort_by_key(|(_, it)| it.updates);
            let quarry = || homeland.inside(index);
            let spread = cells.iter().step_by(cells.len().div_ceil(MOST_WAYS));
            let mut settled = spread
                .clone()
                .filter_map(|(_, it)| self.settled(&quarry(), &it.inputs()));
            (!self.escapes_soon(&settled.next()?, &homeland.outside(index))).then(|| Lead {
                kind: FindingKind::Trap,
                level: cells[0].0.key.0,
                at: cells[0].0.feet,
                ways: spread.map(|(_, it)| (quarry(), (*it).clone())).collect(),
                outside: Some(homeland.outside(index)),
                places: 1,
                spread: 0.0,
                weight: region.len(),
                subject: Default::default(),
            })
        };
        homeland
            .regions
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .filter_map(lead)
            .collect()
    }

    /// These and the sightings' leads in order of rank, and the kinds of those that there is no room for.
    pub(super) fn ranked_leads(&self, mut leads: Vec<Lead>) -> (Vec<Lead>, Vec<FindingKind>) {
        leads.extend(self.sightings.clusters().into_iter().map(Lead::from));
        leads.sort_by_key(|it| (it.kind, it.subject.0, Reverse(it.weight)));
        let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
        let mut turn = |it: &Lead| {
            let count = counts
                .entry(it.kind)
                .or_default()
                .entry(it.subject.clone())
                .or_default();
            std::mem::replace(count, *count + 1)
        };
        // Every subject has a turn before any has a second.
        let mut leads = Vec::from_iter(leads.into_iter().map(|it| (turn(&it), it)));
        leads.sort_by_key(|(turn, it)| (it.kind, it.subject.0, *turn));
        let (mut shown, mut unshown) = (Vec::<Lead>::new(), Vec::new());
        for (turn, lead) in leads {
            let share = if lead.subject.0 {
                0
            } else {
                MOST_OF_A_KIND / counts[&lead.kind].len()
            };
            let has_room = shown.iter().filter(|it| it.kind == lead.kind).count() < MOST_OF_A_KIND;
            match has_room && turn < share.max(LEAST_OF_A_SUBJECT) {
                true => shown.push(lead),
                false => unshown.push(lead.kind),
            }
        }
        (shown, unshown)
    }
}
