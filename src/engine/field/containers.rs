//! [`Field`] for the standard containers.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Field, Node, Value};

/// Keeps a level or a cache in a state without making it part of the field tree.
///
/// Whatever is hidden must be immutable, follow from the visible fields, or be read by no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden<T>(pub T);

impl<T> Field for Hidden<T> {
    fn node(&self) -> Node {
        Node::Hidden
    }
}

impl<T> Deref for Hidden<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Hidden<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Field + Clone> Field for Arc<T> {
    fn node(&self) -> Node {
        T::node(self)
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        T::child(self, index)
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        Arc::make_mut(self).child_mut(index)
    }

    fn get(&self) -> Option<Value> {
        T::get(self)
    }

    fn put(&mut self, value: Value) {
        Arc::make_mut(self).put(value);
    }
}

macro_rules! list_field {
    ($($head:tt)*) => {
        $($head)* {
            fn node(&self) -> Node {
                Node::List(self.len())
            }

            fn child(&self, index: usize) -> Option<&dyn Field> {
                Some(self.as_slice().get(index)?)
            }

            fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
                Some(self.as_mut_slice().get_mut(index)?)
            }
        }
    };
}

list_field!(impl<T: Field> Field for Vec<T>);
list_field!(impl<T: Field, const N: usize> Field for [T; N]);
list_field!(impl<T: Field, const N: usize> Field for arrayvec::ArrayVec<T, N>);
