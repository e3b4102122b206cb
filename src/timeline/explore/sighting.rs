//! What went wrong in bursts, gathered by place.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::archive::Key;
use super::finding::FindingKind;
use super::setting::Setting;
use super::trail::Trail;
use super::walker::{End, Walker};

/// Sightings that are this many places apart are of one thing.
const SAME_THING: i32 = 3;

/// What went wrong, wherever it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mishap {
    pub kind: FindingKind,
    /// What he went into, or the game's words for his death.
    pub subject: String,
    /// Whether he had been through something solid before.
    pub follows_clip: bool,
    pub level: usize,
}

#[derive(Clone)]
pub(super) struct Sighting {
    pub trail: Trail,
    /// Where he went in, or else where he last stood.
    pub at: Vec3,
    /// What he went into, or else what he last stood on.
    pub object: Option<String>,
    pub count: usize,
}

impl Mishap {
    /// That of the last update. Behind a clip, only leaving the world is news.
    pub fn of(walker: &Walker, follows_clip: bool) -> Option<Self> {
        let (kind, subject) = match (&walker.clip, &walker.end) {
            (Some(clip), _) if !follows_clip => (FindingKind::Clip, clip.object.clone()),
            (_, Some(End::OutOfWorld)) => (FindingKind::OutOfWorld, String::new()),
            (_, Some(End::Death(words))) if !follows_clip => (FindingKind::Death, words.clone()),
            _ => return None,
        };
        Some(Self {
            kind,
            subject,
            follows_clip,
            level: walker.area.level,
        })
    }
}

impl Sighting {
    pub fn of(walker: &Walker, trail: &Trail, follows_clip: bool) -> Option<(Mishap, Self)> {
        let (mishap, area) = (Mishap::of(walker, follows_clip)?, walker.area);
        let (at, object) = match mishap.kind {
            FindingKind::Clip => (walker.stance.position, Some(mishap.subject.clone())),
            _ => (walker.footing.position, area.name_under(&walker.footing)),
        };
        Some((
            mishap,
            Self {
                trail: trail.clone(),
                at,
                object,
                count: 1,
            },
        ))
    }
}

/// The earliest sighting of each mishap at each place.
#[derive(Default)]
pub(super) struct Sightings(BTreeMap<Mishap, BTreeMap<Key, Sighting>>);

/// Sightings of one mishap at neighbouring places, the earliest first.
pub(super) struct Cluster<'a> {
    pub mishap: &'a Mishap,
    pub members: Vec<&'a Sighting>,
}

impl Sightings {
    pub fn add(&mut self, setting: &Setting, mishap: Mishap, new: Sighting) {
        let key = Key::of(setting, mishap.level, new.at);
        let old = self
            .0
            .entry(mishap)
            .or_default()
            .entry(key)
            .or_insert_with(|| Sighting {
                count: 0,
                ..new.clone()
            });
        let count = old.count + 1;
        if new.trail.updates < old.trail.updates {
            *old = new;
        }
        old.count = count;
    }

    pub fn trails(&self) -> impl Iterator<Item = &Trail> {
        self.0
            .values()
            .flat_map(BTreeMap::values)
            .map(|it| &it.trail)
    }

    pub fn clusters(&self) -> Vec<Cluster<'_>> {
        let mut clusters = Vec::new();
        for (mishap, places) in &self.0 {
            for keys in patches(places.keys().copied().collect(), |it: Key| {
                it.around(SAME_THING)
            }) {
                let mut members = Vec::from_iter(keys.iter().map(|it| &places[it]));
                members.sort_by_key(|it| it.trail.updates);
                clusters.push(Cluster { mishap, members });
            }
        }
        clusters
    }
}

/// Splits a set into the parts that hang together.
pub(super) fn patches<T: Copy + Ord, N: IntoIterator<Item = T>>(
    mut rest: BTreeSet<T>,
    neighbours: impl Fn(T) -> N,
) -> Vec<Vec<T>> {
    let mut patches = Vec::new();
    while let Some(first) = rest.pop_first() {
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(&next) = patch.get(done) {
            patch.extend(neighbours(next).into_iter().filter(|it| rest.remove(it)));
            done += 1;
        }
        patches.push(patch);
    }
    patches
}
