//! Visits to every scalar of a field tree.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::{Field, Path, Value};

/// Calls `visit` with the child indices from `root` and the value of every scalar under `path`.
pub fn walk(root: &dyn Field, path: &Path, visit: &mut dyn FnMut(&[usize], Value)) {
    if let Some(field) = path.field(root) {
        descend(
            field,
            &mut path.indices().to_vec(),
            None,
            &mut |indices, value, _| visit(indices, value),
        );
    }
}

/// `visit` is also told whether the value is its member's [`rest`](super::Member::rest).
fn descend(
    field: &dyn Field,
    indices: &mut Vec<usize>,
    rest: Option<i64>,
    visit: &mut dyn FnMut(&[usize], Value, bool),
) {
    if let Some(value) = field.get() {
        return visit(indices, value, rest.map(Value::Int) == Some(value));
    }
    let node = field.node();
    for index in 0..node.child_count() {
        if let Some(child) = field.child(index) {
            indices.push(index);
            descend(
                child,
                indices,
                node.members().get(index).map_or(rest, |it| it.rest),
                visit,
            );
            indices.pop();
        }
    }
}

/// A digest of every value and its place, the same on every platform.
pub fn digest(root: &dyn Field) -> u64 {
    let mut hasher = FnvHasher::default();
    descend(
        root,
        &mut Vec::new(),
        None,
        &mut |indices, value, is_at_rest| {
            if !is_at_rest {
                indices
                    .iter()
                    .for_each(|index| hasher.write(&(*index as u32).to_le_bytes()));
                hasher.write(&value.to_bits().to_le_bytes());
            }
        },
    );
    hasher.finish()
}

/// A scalar that differs between two states.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The scalar.
    pub path: Path,
    /// Its value in the first state, if it existed.
    pub old: Option<Value>,
    /// Its value in the second state, if it exists.
    pub new: Option<Value>,
}

/// Every scalar that differs, in tree order.
pub fn changes(old: &dyn Field, new: &dyn Field) -> Vec<Change> {
    let mut found = Vec::new();
    compare(Some(old), Some(new), &mut Vec::new(), &mut found);
    found
}

fn compare(
    old: Option<&dyn Field>,
    new: Option<&dyn Field>,
    indices: &mut Vec<usize>,
    found: &mut Vec<Change>,
) {
    // What both states still share cannot differ.
    if matches!((old, new), (Some(old), Some(new)) if std::ptr::addr_eq(old, new)) {
        return;
    }
    let (old_value, new_value) = (old.and_then(Field::get), new.and_then(Field::get));
    if old_value.map(Value::to_bits) != new_value.map(Value::to_bits) {
        found.push(Change {
            path: Path::from(&indices[..]),
            old: old_value,
            new: new_value,
        });
    }
    let count = |field: Option<&dyn Field>| field.map_or(0, |field| field.node().child_count());
    for index in 0..count(old).max(count(new)) {
        indices.push(index);
        let (old, new) = (
            old.and_then(|field| field.child(index)),
            new.and_then(|field| field.child(index)),
        );
        compare(old, new, indices, found);
        indices.pop();
    }
}
