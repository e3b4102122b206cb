//! One line of play: what was pressed and edited at each frame.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::lookup::{BookmarkIndex, FreezeIndex, Lookup};
use crate::engine::field::{Path, Value};
use crate::engine::{
    Edit, EditError, Input, LevelEdit, ObjectChange, ObjectChoice, World, did_you_mean,
};

/// The name of a recording's first branch.
pub(in crate::timeline) const FIRST_BRANCH: &str = "main";

/// A condition that should hold at a frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Expectation {
    /// The frame.
    pub frame: usize,
    /// A console expression, or `never` and a [`Condition`](super::condition::Condition) that no update up to there may meet.
    pub that: String,
}

impl Expectation {
    /// What follows `never`, if it begins so.
    pub(in crate::timeline) fn forbidden(&self) -> Option<&str> {
        let text = self.that.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        word.eq_ignore_ascii_case("never").then_some(rest)
    }
}

/// A named frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bookmark {
    /// The frame.
    pub frame: usize,
    /// Its name.
    pub name: String,
}

/// A field that is put back to a value at the end of every frame of a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Freeze {
    /// The first frame it holds at.
    pub frame: usize,
    /// The first frame at which the field is free again, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<usize>,
    /// The field.
    pub path: String,
    /// Its value.
    pub value: Value,
    /// Where an actor's id goes to another in the next room: the visit to a room that it is meant for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::timeline) visit: Option<u32>,
}

impl Freeze {
    /// Whether it holds at a frame.
    pub(crate) fn covers(&self, frame: usize) -> bool {
        self.frame <= frame && self.until.is_none_or(|until| frame < until)
    }

    pub(in crate::timeline) fn apply(&self, world: &mut dyn World) -> Result<(), EditError> {
        let path = Path::parse(&self.path, world);
        // Past a door the path can name another actor, or none.
        if self.visit.is_some() && !path.as_ref().is_ok_and(|it| self.is_meant_for(it, world)) {
            return Ok(());
        }
        Ok(path?.set(world, self.value)?)
    }

    /// Whether its path still names the actor that it was made for.
    pub(in crate::timeline) fn is_meant_for(&self, path: &Path, world: &dyn World) -> bool {
        self.visit.is_none() || self.visit == path.tenancy(world)
    }
}

impl fmt::Display for Freeze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "freeze {} {}", self.path, self.value)?;
        self.visit
            .iter()
            .try_for_each(|_| f.write_str(" in that room"))?;
        let mut until = self.until.iter();
        until.try_for_each(|frame| write!(f, " until frame {frame}"))
    }
}

/// Names an edit or a freeze, until the branch next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EditId {
    /// An edit.
    Edit {
        /// Its frame.
        frame: usize,
        /// Its place among that frame's.
        index: usize,
    },
    /// A freeze, by its place in [`Branch::freezes`].
    Freeze(usize),
}

/// The edits and freezes of a frame that did nothing, and why.
pub(crate) type Refusals = Vec<(EditId, EditError)>;

/// One way of playing a scene.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// Its name, which no other branch of the recording has in any letter case.
    pub name: String,
    /// The input of each update.
    pub inputs: Vec<Input>,
    /// The edits made at each frame, in order.
    pub edits: BTreeMap<usize, Vec<Edit>>,
    /// The fields held at a value.
    pub freezes: Vec<Freeze>,
    /// What should hold along the way, by rising frame.
    pub expectations: Vec<Expectation>,
    /// The named frames, by rising frame.
    pub bookmarks: Vec<Bookmark>,
    pub(in crate::timeline) freeze_index: Lookup<FreezeIndex>,
    pub(in crate::timeline) bookmark_index: Lookup<BookmarkIndex>,
}

impl Branch {
    /// A branch with no updates yet.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// The number of the last frame.
    pub fn last_frame(&self) -> usize {
        self.inputs.len()
    }

    /// What it has up to a frame. A freeze that holds there goes on.
    pub(in crate::timeline) fn up_to(&self, frame: usize) -> Self {
        fn kept<T: Clone>(all: &[T], is_kept: impl Fn(&T) -> bool) -> Vec<T> {
            all.iter().filter(|it| is_kept(it)).cloned().collect()
        }
        Self {
            inputs: self.inputs[..frame].to_vec(),
            edits: self
                .edits
                .range(..=frame)
                .map(|(at, all)| (*at, all.clone()))
                .collect(),
            freezes: kept(&self.freezes, |it| it.frame <= frame),
            expectations: kept(&self.expectations, |it| it.frame <= frame),
            bookmarks: kept(&self.bookmarks, |it| it.frame <= frame),
            ..Self::named(&self.name)
        }
    }

    /// The edits made at a frame.
    pub fn edits_at(&self, frame: usize) -> &[Edit] {
        self.edits.get(&frame).map_or(&[], Vec::as_slice)
    }

    /// Its adjustments of the level.
    pub fn level_edits(&self) -> impl Iterator<Item = &LevelEdit> + Clone {
        self.edits.values().flatten().filter_map(|edit| match edit {
            Edit::Level(edit) => Some(&**edit),
            _ => None,
        })
    }

    /// Whether it adjusts the level just as another does.
    pub(crate) fn has_level_of(&self, other: &Self) -> bool {
        self.level_edits().eq(other.level_edits())
    }

    /// The edits of frame 0 with a change made to an object, and that object's edit if it has one.
    /// It comes first, so that `marker` finds the floor where it now is.
    pub(in crate::timeline) fn with_level_change(
        &self,
        world: u16,
        object: &str,
        change: &ObjectChange,
    ) -> (Vec<Edit>, Option<Edit>) {
        let mut edits = self.edits_at(0).to_vec();
        let is_own = |edit: &Edit| matches!(edit, Edit::Level(it) if (it.world, &*it.object) == (world, object));
        let place = edits.iter().position(is_own);
        let mut choice = match place.map(|place| edits.remove(place)) {
            Some(Edit::Level(old)) => old.choice,
            _ => ObjectChoice::default(),
        };
        change.apply(&mut choice);
        let object = object.to_owned();
        let own = (choice != ObjectChoice::default()).then(|| {
            Edit::Level(Box::new(LevelEdit {
                world,
                object,
                choice,
            }))
        });
        let place = place.unwrap_or(0);
        edits.splice(place..place, own.clone());
        (edits, own)
    }

    /// The freezes that hold at a frame.
    pub fn freezes_at(&self, frame: usize) -> impl Iterator<Item = &Freeze> {
        self.freezes.iter().filter(move |one| one.covers(frame))
    }

    /// As [`Self::freezes_at`] with their places, but without looking at the others.
    pub(crate) fn holding_at(&self, frame: usize) -> impl Iterator<Item = (usize, &Freeze)> {
        let places = self.freeze_index().covering(&self.freezes, frame);
        places.into_iter().map(|at| (at, &self.freezes[at]))
    }

    /// The first frame from this one on at which a wanted freeze begins.
    pub(crate) fn next_freeze(
        &self,
        frame: usize,
        is_wanted: impl Fn(&Freeze) -> bool,
    ) -> Option<usize> {
        self.freeze_index()
            .next_start(&self.freezes, frame, is_wanted)
    }

    fn freeze_index(&self) -> &FreezeIndex {
        self.freeze_index
            .0
            .get_or_init(|| FreezeIndex::new(&self.freezes))
    }

    /// Every edit and freeze with its frame, in the order they take effect.
    pub fn edit_ids(&self) -> Vec<(usize, EditId)> {
        let edits = self.edits.iter().flat_map(|(&frame, edits)| {
            (0..edits.len()).map(move |index| (frame, EditId::Edit { frame, index }))
        });
        let freezes = self.freezes.iter().enumerate();
        let freezes = freezes.map(|(index, freeze)| (freeze.frame, EditId::Freeze(index)));
        let mut all: Vec<_> = edits.chain(freezes).collect();
        all.sort_by_key(|(frame, _)| *frame);
        all
    }

    /// An edit or a freeze in words, if it exists.
    pub(crate) fn describe_edit(&self, id: EditId) -> Option<String> {
        match id {
            EditId::Edit { frame, index } => self.edits_at(frame).get(index).map(Edit::to_string),
            EditId::Freeze(index) => self.freezes.get(index).map(Freeze::to_string),
        }
    }

    /// The bookmark with this name, in any letter case.
    pub fn bookmark(&self, name: &str) -> Option<&Bookmark> {
        let mut all = self.bookmarks.iter();
        all.find(|bookmark| same_name(&bookmark.name, name))
    }

    /// The frame of [`Self::bookmark`], found without looking at the others.
    pub(crate) fn frame_named(&self, name: &str) -> Option<usize> {
        let build = || BookmarkIndex::new(&self.bookmarks);
        self.bookmark_index.0.get_or_init(build).frame_of(name)
    }

    /// The complaint about a name that no bookmark has.
    pub(crate) fn no_bookmark(&self, name: &str) -> String {
        let hint = did_you_mean(name, self.bookmarks.iter().map(|one| &one.name));
        format!("there is no bookmark `{name}`{hint}")
    }

    /// The bookmarks at a frame and after it.
    pub(crate) fn bookmarks_from(&self, frame: usize) -> &[Bookmark] {
        &self.bookmarks[self.bookmarks.partition_point(|one| one.frame < frame)..]
    }

    /// The first frame that the two branches do not reach in the same way, if there is one.
    pub fn parts_from(&self, other: &Self) -> Option<usize> {
        let inputs = first_unlike_input(&self.inputs, &other.inputs).map(|index| index + 1);
        let edits = first_unlike_edits(self.edits.iter(), other.edits.iter());
        let freezes = first_unlike_freezes(&self.freezes, &other.freezes);
        [inputs, edits, freezes].into_iter().flatten().min()
    }
}

pub(in crate::timeline) fn same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => one.to_lowercase() == other.to_lowercase(),
    }
}

pub(in crate::timeline) fn first_unlike_input(one: &[Input], other: &[Input]) -> Option<usize> {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    (shared < one.len().max(other.len())).then_some(shared)
}

fn first_unlike_edits<'a>(
    mut one: impl Iterator<Item = (&'a usize, &'a Vec<Edit>)>,
    mut other: impl Iterator<Item = (&'a usize, &'a Vec<Edit>)>,
) -> Option<usize> {
    loop {
        let pair = [one.next(), other.next()];
        if pair[0].is_none() || pair[0] != pair[1] {
            return pair.into_iter().flatten().map(|(frame, _)| *frame).min();
        }
    }
}

pub(in crate::timeline) fn first_unlike_freezes(one: &[Freeze], other: &[Freeze]) -> Option<usize> {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let lists = [&one[shared..], &other[shared..]];
    let indexes = lists.map(FreezeIndex::new);
    let held = |side: usize, frame| {
        let (all, index) = (lists[side], &indexes[side]);
        let places = index.covering(all, frame).into_iter();
        places.map(move |at| (&all[at].path, all[at].value))
    };
    let ends = lists.into_iter().flatten();
    let ends = ends.flat_map(|freeze| freeze.until.into_iter().chain([freeze.frame]));
    let mut ends = BTreeSet::from_iter(ends).into_iter();
    ends.find(|&frame| held(0, frame).ne(held(1, frame)))
}
