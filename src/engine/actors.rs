//! Stable actor ids, and a copy-on-write store for actors.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::EditError;
use super::field::{Field, Format, Node, Scalar, Value, newtype_field};

/// The `N` of `actors[N]`. It says nothing about update order, and is reused only by a game whose
/// rooms each have their own records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActorId(pub u16);

impl ActorId {
    /// The id as an index into the `actors` list.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "actors[{}]", self.0)
    }
}

newtype_field!(ActorId(u16), Format::Actor);

impl Field for Option<ActorId> {
    fn node(&self) -> Node {
        Node::Scalar(Scalar::new(-1, u16::MAX.into(), Format::Actor))
    }

    fn get(&self) -> Option<Value> {
        Some(Value::Int(self.map_or(-1, |id| id.0.into())))
    }

    fn put(&mut self, value: Value) {
        *self = u16::try_from(value.as_int()).ok().map(ActorId);
    }
}

const PAGE: usize = 32;

type Page<T> = [Option<Arc<T>>; PAGE];

/// Actors by id. A clone copies one pointer per page, and a write copies one page and one actor,
/// so sleeping actors cost a snapshot almost nothing.
#[derive(Clone, Debug)]
pub struct Actors<T> {
    pages: Vec<Arc<Page<T>>>,
    issued: u16,
}

impl<T> Default for Actors<T> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            issued: 0,
        }
    }
}

impl<T: Clone> Actors<T> {
    /// Adds an actor under the next id, unless the ids have run out.
    pub fn push(&mut self, actor: T) -> Option<ActorId> {
        let id = ActorId(self.issued);
        self.issued = self.issued.checked_add(1)?;
        if id.index().is_multiple_of(PAGE) {
            self.pages.push(Arc::default());
        }
        *self.slot_mut(id)? = Some(Arc::new(actor));
        Some(id)
    }

    /// Removes an actor.
    pub fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        let removed = self.slot_mut(id).and_then(Option::take);
        removed.map(drop).ok_or(EditError::NoActor(id))
    }

    /// The actor with this id.
    pub fn get(&self, id: ActorId) -> Option<&T> {
        self.pages.get(id.index() / PAGE)?[id.index() % PAGE].as_deref()
    }

    /// The actor with this id, unshared from any snapshot.
    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut T> {
        self.slot_mut(id)?.as_mut().map(Arc::make_mut)
    }

    /// Every actor, by rising id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ActorId, &T)> {
        (0..self.issued).filter_map(|id| Some((ActorId(id), self.get(ActorId(id))?)))
    }

    /// How many ids have been given out, removed actors included.
    pub fn issued(&self) -> usize {
        self.issued.into()
    }

    /// About how many bytes a snapshot costs if every actor changes.
    pub fn snapshot_bytes(&self) -> usize {
        self.issued() * (size_of::<T>() + 3 * size_of::<usize>())
    }

    fn slot_mut(&mut self, id: ActorId) -> Option<&mut Option<Arc<T>>> {
        let page = self.pages.get_mut(id.index() / PAGE)?;
        Some(&mut Arc::make_mut(page)[id.index() % PAGE])
    }
}

impl<T: Clone + PartialEq> Actors<T> {
    /// Writes an actor back. An unchanged one stays shared with snapshots.
    pub fn store(&mut self, id: ActorId, actor: T) {
        if self.get(id) != Some(&actor)
            && let Some(slot) = self.get_mut(id)
        {
            *slot = actor;
        }
    }
}

impl<T: Field + Clone> Field for Actors<T> {
    fn node(&self) -> Node {
        Node::List(self.issued())
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        Some(Actors::get(self, ActorId(index.try_into().ok()?))?)
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        Some(self.get_mut(ActorId(index.try_into().ok()?))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_not_reused() {
        let mut actors = Actors::default();
        let first = actors.push('a').unwrap();
        assert!(actors.remove(first).is_ok());
        assert_eq!(actors.push('b'), Some(ActorId(1)));
        assert_eq!(actors.get(first), None);
    }

    #[test]
    fn a_write_copies_only_the_actor_written() {
        let mut actors = Actors::default();
        for number in 0..100 {
            actors.push(number);
        }
        let snapshot = actors.clone();
        *actors.get_mut(ActorId(40)).unwrap() = -1;

        let shared = |id| std::ptr::eq(actors.get(id).unwrap(), snapshot.get(id).unwrap());
        assert_eq!(snapshot.get(ActorId(40)), Some(&40));
        assert_eq!((0..100).filter(|&id| shared(ActorId(id))).count(), 99);
    }
}
