//! Tells a backdrop that does not fit the map from a level whose scale is wrong.

use glam::DVec3;

use super::objects::Objects;
use super::placement::UNITS_PER_METRE;
use crate::engine::DExtent;
use crate::mesh::soup::Soup;

/// A crate of a metre, read in centimetres, has faces four times this tall.
const GIANT_FACE: f64 = 10.0 * UNITS_PER_METRE;
const MOST_BASES: usize = 16;

/// An object that has faces.
struct Part {
    object: usize,
    extent: DExtent,
    faces: usize,
}

/// The objects without which the mesh fits, if they are a small part of it: each is either too
/// large by itself, or far from all the rest.
pub fn find(soup: &Soup, objects: &Objects, fits: impl Fn(DExtent) -> bool) -> Option<Vec<usize>> {
    let part = |object| Part {
        object,
        extent: DExtent::EMPTY,
        faces: 0,
    };
    let mut parts: Vec<_> = (0..objects.all.len()).map(part).collect();
    for face in &soup.faces {
        let part = &mut parts[face.object];
        part.extent = part.extent.union(DExtent::of(soup.corners_of(face)));
        part.faces += usize::from(!face.corners.is_empty());
    }
    parts.retain(|part| part.faces > 0);
    let (mut kept, mut left): (Vec<_>, Vec<_>) = parts.iter().partition(|it| fits(it.extent));

    let middle = middle_of(&kept)?;
    let reach = |part: &Part| {
        let corners = [part.extent.min, part.extent.max].map(|it| (it - middle).abs());
        corners[0].max(corners[1]).max_element()
    };
    kept.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
    let mut whole = DExtent::EMPTY;
    let fitting = kept.iter().take_while(|part| {
        whole = whole.union(part.extent);
        fits(whole)
    });
    let fitting = fitting.count();
    if fitting < kept.len() {
        // A level at the wrong scale has no such gap between its objects.
        let is_gap = |&count: &usize| reach(kept[count]) > 3.0 * reach(kept[count - 1]);
        let count = (1..=fitting).rev().find(is_gap)?;
        left.extend(kept.split_off(count));
    }

    // Huge plain things that stand on what is too large are a level in the wrong unit.
    let is_giant = |part: &Part| part.extent.size().y / (part.faces as f64).sqrt() > GIANT_FACE;
    let stands_on = |part: &Part, base: &Part| {
        (part.extent.max.y - base.extent.min.y).abs() <= part.extent.size().y / 20.0
    };
    let giants = kept
        .iter()
        .filter(|it| is_giant(it) && left.iter().take(MOST_BASES).any(|base| stands_on(it, base)));
    if giants.count() * 2 >= kept.len() {
        return None;
    }
    let faces = |parts: &[&Part]| parts.iter().map(|part| part.faces).sum::<usize>();
    let is_minor = left.len() <= kept.len() || faces(&left) <= faces(&kept);
    let treatment = |part: &&Part| &objects.all[part.object];
    let has_level = (kept.iter().map(treatment)).any(|it| it.solidity.collides() && !it.is_marker);
    let is_needed = left.iter().map(treatment).any(|it| it.is_wanted);
    (is_minor && has_level && !is_needed).then(|| left.iter().map(|part| part.object).collect())
}

/// The median of the parts' centres on each axis, counting each face, which outliers cannot move.
fn middle_of(parts: &[&Part]) -> Option<DVec3> {
    let half = parts
        .iter()
        .map(|part| part.faces)
        .sum::<usize>()
        .div_ceil(2);
    let median = |axis: usize| {
        let mut sorted = parts.to_vec();
        sorted.sort_by(|a, b| a.extent.center()[axis].total_cmp(&b.extent.center()[axis]));
        let mut passed = 0;
        let part = sorted.into_iter().find(|part| {
            passed += part.faces;
            passed >= half
        });
        Some(part?.extent.center()[axis])
    };
    Some(DVec3::new(median(0)?, median(1)?, median(2)?))
}
