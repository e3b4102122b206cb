//! Finding the faces near a place without going through them all.

use super::Extent;

/// The most faces that are not told apart any further.
const LEAF: usize = 4;

/// A tree of extents over a list of faces, which may be in any order.
#[derive(Clone, Debug)]
pub struct FaceIndex {
    /// Each node is followed by those within it.
    nodes: Vec<Node>,
    /// The faces' places in their list, leaf by leaf.
    places: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Node {
    extent: Extent,
    /// The first node that is not within it.
    next: u32,
    /// Its part of `places`, which is empty unless it is a leaf.
    faces: std::ops::Range<u32>,
}

impl FaceIndex {
    /// Takes the extent of each face of a list. A face with none is never found.
    pub fn new(extents: impl IntoIterator<Item = Option<Extent>>) -> Self {
        let faces = extents.into_iter().zip(0..);
        let mut faces: Vec<_> = faces.filter_map(|(it, place)| Some((it?, place))).collect();
        let (nodes, places) = (Vec::new(), Vec::with_capacity(faces.len()));
        let mut index = Self { nodes, places };
        index.add(&mut faces);
        index
    }

    fn add(&mut self, faces: &mut [(Extent, u32)]) {
        let Some(extent) = faces.iter().map(|it| it.0).reduce(Extent::union) else {
            return;
        };
        let (node, first) = (self.nodes.len(), self.places.len() as u32);
        self.nodes.push(Node {
            extent,
            next: 0,
            faces: first..first,
        });
        if faces.len() <= LEAF {
            self.places.extend(faces.iter().map(|it| it.1));
            self.nodes[node].faces.end = self.places.len() as u32;
        } else {
            let cut = set_apart_large(faces, extent).unwrap_or_else(|| halve(faces));
            let (low, high) = faces.split_at_mut(cut);
            self.add(low);
            self.add(high);
        }
        self.nodes[node].next = self.nodes.len() as u32;
    }

    /// The place of each face whose extent passes a test, and of a few neighbours, once each and in
    /// no order. Any extent around one that passes must pass too. It does not allocate.
    pub fn passing(&self, test: impl Fn(Extent) -> bool) -> impl Iterator<Item = usize> {
        let mut at = 0;
        let passed = std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(at)?;
                if test(node.extent) {
                    at += 1;
                    return Some(node.faces.clone());
                }
                at = node.next as usize;
            }
        });
        passed.flatten().map(|it| self.places[it as usize] as usize)
    }
}

/// Puts first the few faces that span most of an extent, and counts them. Among small ones, each
/// would swell every node that holds it.
fn set_apart_large(faces: &mut [(Extent, u32)], extent: Extent) -> Option<usize> {
    let half = extent.size().max_element() / 2.0;
    let is_large = |it: &(Extent, u32)| it.0.size().max_element() >= half;
    let count = faces.iter().filter(|it| is_large(it)).count();
    (1..=faces.len() / 2).contains(&count).then(|| {
        faces.select_nth_unstable_by_key(count, |it| !is_large(it));
        count
    })
}

fn halve(faces: &mut [(Extent, u32)]) -> usize {
    // The centres choose the axis, or one long face would choose it at every depth.
    let spread = Extent::of(faces.iter().map(|it| it.0.center())).size();
    let (axis, half) = (spread.max_position(), faces.len() / 2);
    let key = |it: &(Extent, u32)| it.0.min[axis] + it.0.max[axis];
    faces.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
    half
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::Vec3;

    use super::*;

    #[test]
    fn a_search_of_shuffled_faces_misses_none_and_tests_few() {
        let square = |cell: usize| {
            let min = Vec3::new((cell % 100) as f32, 0.0, (cell / 100) as f32);
            Extent::around([min, min + Vec3::new(1.0, 0.0, 1.0)]).filter(|_| cell != 0)
        };
        let mut squares: Vec<_> = (0..10_000).map(square).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut squares);
        let index = FaceIndex::new(squares.iter().copied());
        for (x, z, count) in [
            (1.0, 1.0, 3),
            (50.0, 50.0, 4),
            (99.5, 7.5, 1),
            (-3.0, 0.0, 0),
        ] {
            let is_at = |it: Extent| it.distance_to(Vec3::new(x, 0.0, z)) == 0.0;
            let tests = Cell::new(0);
            let found = index.passing(|extent| {
                tests.set(tests.get() + 1);
                is_at(extent)
            });
            assert_eq!(
                found.filter(|it| is_at(squares[*it].unwrap())).count(),
                count
            );
            assert!(tests.get() < 150, "{} tests", tests.get());
        }
        assert_eq!(FaceIndex::new([]).passing(|_| true).count(), 0);
    }
}
