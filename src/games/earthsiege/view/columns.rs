//! Height fields as the stepped columns that they are, on a plain of tiles.

use glam::{Vec2, Vec3};

use super::shapes::cell_outline;
use crate::engine::{Extent, Face, FaceClass, FaceId, Scenery, Target};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::math::Vector;
use crate::games::earthsiege::scenery::{Cell, Object};

/// A column's top, and then its sides.
const FACES_PER_CELL: u32 = 5;
/// The neighbour beyond each edge of a cell's outline.
const NEIGHBOURS: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/// A negative height blocks like any other, so it is drawn as a low slab.
const LEAST_DRAWN_HEIGHT: i32 = 8;

const LEAST_TILE: f32 = 2048.0;
const MOST_TILES_ACROSS: f32 = 96.0;
/// How far the plain is drawn beyond everything on it.
const BORDER: f32 = 30_000.0;

pub fn scenery(level: &Level) -> Scenery {
    let mut faces = Vec::new();
    for (index, object) in level.objects.iter().enumerate() {
        let surface = if index < level.ground_count {
            "ground object"
        } else {
            "scenery"
        };
        for row in 0..object.field.rows {
            for column in 0..object.field.columns {
                add_column(
                    &mut faces,
                    index,
                    object,
                    [column.into(), row.into()],
                    surface,
                );
            }
        }
    }
    add_plain(&mut faces, level);
    let names = (0..level.objects.len()).map(|index| level.label(index));
    let mut scenery = Scenery {
        faces,
        owners: names.chain(["the ground".into()]).collect(),
        ..Scenery::default()
    };
    for (owner, name) in (0..).zip(level.distinct_names()) {
        scenery.add_run(FaceId { owner, index: 0 }, 0, name, None);
    }
    scenery
}

/// The top of a cell's column, if it has one.
pub(crate) fn cell_target(level: &Level, object: usize, cell: Cell) -> Option<Target> {
    top_face(object, &level.objects[object], cell).map(Target::Face)
}

/// The object and the cell whose column a face belongs to.
pub(crate) fn cell_of_face(level: &Level, face: FaceId) -> Option<(usize, Cell)> {
    let (object, index) = (face.owner as usize, i64::from(face.index / FACES_PER_CELL));
    let columns = i64::from(level.objects.get(object)?.field.columns);
    Some((object, [index.checked_rem(columns)?, index / columns]))
}

fn top_face(owner: usize, object: &Object, cell: Cell) -> Option<FaceId> {
    let index = object
        .field
        .index(cell)
        .filter(|_| object.field.cell_height(cell) != 0)?;
    Some(FaceId {
        owner: owner as u32,
        index: index as u32 * FACES_PER_CELL,
    })
}

fn add_column(
    faces: &mut Vec<Face>,
    owner: usize,
    object: &Object,
    cell: Cell,
    surface: &'static str,
) {
    let Some(top) = top_face(owner, object, cell) else {
        return;
    };
    let drawn_height = |cell| match object.field.cell_height(cell) {
        0 => 0,
        height => height.max(LEAST_DRAWN_HEIGHT),
    };
    let mut add = |side: usize, vertices: [Vec3; 4], [x, y, z]: [i32; 3]| {
        let outward = object
            .placement
            .matrix
            .rotate(Vector::new(x << 14, y << 14, z << 14));
        faces.push(Face {
            id: FaceId {
                index: top.index + side as u32,
                ..top
            },
            vertices: vertices.into(),
            normal: outward.drawn().normalize_or(Vec3::Z),
            // Even the top: nothing can be climbed.
            class: FaceClass::Wall,
            surface,
            terrain: false,
            is_solid: true,
        });
    };
    let height = drawn_height(cell);
    let high = cell_outline(object, cell, height);
    add(0, high, [0, 0, 1]);
    for (edge, [x, y]) in NEIGHBOURS.into_iter().enumerate() {
        let beside = drawn_height([cell[0] + i64::from(x), cell[1] + i64::from(y)]);
        if beside < height {
            let (low, next) = (cell_outline(object, cell, beside), (edge + 1) % 4);
            add(
                edge + 1,
                [low[edge], low[next], high[next], high[edge]],
                [x, y, 0],
            );
        }
    }
}

fn add_plain(faces: &mut Vec<Face>, level: &Level) {
    let corners = faces.iter().map(|face| face.vertices[0]);
    let starts = level.cast.iter().map(|member| member.start.drawn());
    let spots = level.spots.iter().map(|spot| spot.position.drawn());
    let bounds = Extent::around(corners.chain(starts).chain(spots));
    let (min, max) = bounds.map(|it| (it.min, it.max)).unwrap_or_default();
    let (min, max) = (min.truncate() - BORDER, max.truncate() + BORDER);
    let tile = ((max - min).max_element() / MOST_TILES_ACROSS / LEAST_TILE)
        .ceil()
        .max(1.0)
        * LEAST_TILE;
    let (first, last) = (
        (min / tile).floor().as_ivec2(),
        (max / tile).floor().as_ivec2(),
    );
    let tiles = (first.y..=last.y)
        .flat_map(|y| (first.x..=last.x).map(move |x| Vec2::new(x as f32, y as f32)));
    faces.extend((0..).zip(tiles).map(|(index, low)| {
        Face {
            id: FaceId {
                owner: level.objects.len() as u32,
                index,
            },
            vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|corner| ((low + corner) * tile).extend(0.0))
                .into(),
            normal: Vec3::Z,
            class: FaceClass::Ground,
            surface: "",
            terrain: true,
            is_solid: true,
        }
    }));
}
