//! The connected pieces of each object, and whether they enclose anything.

use fnv::FnvHashMap;
use glam::DVec3;

use super::facets::{area_vector, class_of};
use super::objects::Objects;
use crate::engine::{DExtent, FaceClass, Sides};
use crate::mesh::soup::Soup;

/// Faces of one object that share corners.
pub struct Shell {
    pub object: usize,
    pub extent: DExtent,
    /// Negative if its faces point inward.
    pub volume: f64,
    /// Whether it has a hole at its lowest level, as a prop that stands on a floor often has.
    pub is_open_below: bool,
    /// Whether it has a hole anywhere else.
    pub is_open: bool,
    /// Whether such a hole borders on a wall, whose back can then be reached.
    pub has_open_wall: bool,
    /// Twice the area of its faces, as a sum of vectors and of lengths.
    area: (DVec3, f64),
}

impl Shell {
    /// Whether its faces all look about one way.
    pub fn is_flat(&self) -> bool {
        self.area.0.length() > 0.9 * self.area.1
    }
}

pub struct Shells {
    pub all: Vec<Shell>,
    /// By the number of a face that collides.
    pub of_face: Vec<usize>,
}

pub fn of(soup: &Soup, objects: &Objects) -> Shells {
    let faces = soup.faces.iter().enumerate();
    let faces: Vec<_> = faces
        .filter(|&(number, _)| objects.collides(soup, number))
        .collect();
    // Exporters split a vertex wherever its normal or its texture changes.
    let (mut numbers, mut places) = (FnvHashMap::default(), Vec::new());
    let mut welded = vec![0; soup.corners.len()];
    for (_, face) in &faces {
        for (slot, corner) in face.corners.clone().zip(soup.corners_of(face)) {
            let key = (face.object as u32, (corner * 256.0).as_ivec3().to_array());
            welded[slot] = *numbers.entry(key).or_insert_with(|| {
                places.push(corner);
                places.len() - 1
            });
        }
    }
    let mut sets = Sets((0..places.len()).collect());
    for (_, face) in &faces {
        (welded[face.corners.clone()].windows(2)).for_each(|pair| sets.join(pair[0], pair[1]));
    }

    let (mut all, mut of_face) = (Vec::<Shell>::new(), vec![0; soup.faces.len()]);
    let mut of_root = vec![None; places.len()];
    for &(number, face) in faces.iter().filter(|(_, face)| !face.corners.is_empty()) {
        let shell = *of_root[sets.root(welded[face.corners.start])].get_or_insert_with(|| {
            all.push(Shell {
                object: face.object,
                extent: DExtent::EMPTY,
                volume: 0.0,
                is_open_below: false,
                is_open: false,
                has_open_wall: false,
                area: (DVec3::ZERO, 0.0),
            });
            all.len() - 1
        });
        all[shell].extent = all[shell].extent.union(DExtent::of(soup.corners_of(face)));
        of_face[number] = shell;
    }

    let (mut edges, mut corners) = (Vec::new(), Vec::new());
    for &(number, face) in faces.iter().filter(|(_, face)| !face.corners.is_empty()) {
        corners.clear();
        corners.extend(soup.corners_of(face));
        let (shell, area) = (&mut all[of_face[number]], area_vector(&corners));
        let sign = match objects.all[face.object].sides {
            Sides::Front => 1.0,
            Sides::Flipped => -1.0,
            Sides::Both => continue,
        };
        // Measured from its lowest level, so that a missing bottom makes no difference.
        shell.volume += sign * (corners[0] - shell.extent.max).dot(area) / 6.0;
        shell.area = (shell.area.0 + area, shell.area.1 + area.length());
        let ends = &welded[face.corners.clone()];
        for (&from, &to) in ends.iter().zip(ends.iter().cycle().skip(1)) {
            edges.push(Edge {
                ends: [from.min(to) as u32, from.max(to) as u32],
                way: from.cmp(&to) as i8,
                shell: of_face[number] as u32,
                is_wall: class_of(area * sign) == FaceClass::Wall,
            });
        }
    }
    edges.sort_unstable_by_key(|edge| edge.ends);
    for uses in edges.chunk_by(|a, b| a.ends == b.ends) {
        if uses.iter().map(|edge| i32::from(edge.way)).sum::<i32>() != 0 {
            let shell = &mut all[uses[0].shell as usize];
            let is_low = |end: u32| shell.extent.max.y - places[end as usize].y < 1.0;
            let is_below = uses[0].ends.into_iter().all(is_low);
            shell.is_open_below |= is_below;
            shell.is_open |= !is_below;
            shell.has_open_wall |= !is_below && uses.iter().any(|edge| edge.is_wall);
        }
    }
    Shells { all, of_face }
}

/// One face's use of an edge. In a closed shell, as many run along it one way as the other.
struct Edge {
    ends: [u32; 2],
    way: i8,
    shell: u32,
    is_wall: bool,
}

/// Disjoint sets, as the parent of each member.
struct Sets(Vec<usize>);

impl Sets {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
