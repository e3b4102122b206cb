//! The height map and what it is made of.

use std::ops::Range;

use crate::games::redguard::actor::Surface;
use crate::games::redguard::math::{Normal, Point, Real, Units, Wide, round_even, truncate};

/// Vertices along each side of the grid.
const SIDE: i32 = 256;
const TILE: i32 = 256;
/// The image that a lookup outside the grid gives.
const NO_IMAGE: u8 = 63;
/// The number of a triangle outside the grid.
const NO_FACE: u32 = u32::MAX;
/// The coverage of open water.
const FLOODED: i32 = 256;
/// The normal of a level triangle, which needs no root or division.
const UPWARD: Normal = Normal::new(0, -256, 0);

/// A grid of 256-unit tiles, each cut into two triangles.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The Y of each vertex, laid out as in the game's file: rows run toward lower Z.
    heights: Vec<f32>,
    /// The image of each tile in the low six bits, and its quarter turns in the high two.
    materials: Vec<u8>,
    /// The surface of each image.
    pub surfaces: [Surface; 64],
    /// The columns and rows of the tiles that exist, when a scene has less than the whole grid.
    patch: Option<[Range<i32>; 2]>,
}

/// The terrain under a point.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub height: f32,
    pub normal: Normal,
    pub triangle: [Real; 3],
    /// Numbers the triangle within the grid.
    pub face: u32,
}

impl Ground {
    /// The height as most rules take it.
    pub fn whole_height(&self) -> Units {
        Units(truncate(self.height))
    }
}

/// The original would read outside its height array. Holds the ground that play was seen to find
/// there, if any.
#[derive(Clone, Copy, Debug)]
pub struct OffGrid(pub Option<Ground>);

impl Terrain {
    /// Level terrain at Y 0, over the whole grid or only these columns and rows of tiles.
    pub fn new(patch: Option<[Range<i32>; 2]>) -> Self {
        let vertices = (SIDE * SIDE) as usize;
        Self {
            heights: vec![0.0; vertices],
            materials: vec![NO_IMAGE; vertices],
            surfaces: [Surface::UNKNOWN; 64],
            patch,
        }
    }

    /// Sets the Y of the vertex at X = 256 × column, Z = 256 × row, if the grid has it.
    pub fn set_height(&mut self, column: i32, row: i32, y: f32) {
        if let Some(index) = index(column, row) {
            self.heights[index] = y;
        }
    }

    /// Sets the material of the tile that spreads toward higher X and lower Z from that vertex.
    pub fn set_material(&mut self, column: i32, row: i32, material: u8) {
        if let Some(index) = index(column, row) {
            self.materials[index] = material;
        }
    }

    /// The column and row of the tile under a point. On a border between tiles the even one wins.
    pub fn tile_at(point: Point) -> (i32, i32) {
        let tiles = point.real().map(|part| part / TILE as f32);
        (round_even(tiles.x - 0.5), round_even(tiles.z + 0.5))
    }

    /// The ground under a point; none beside a scene's patch.
    pub fn ground_at(&self, point: Point) -> Result<Option<Ground>, OffGrid> {
        let (column, row) = Self::tile_at(point);
        let outside =
            |[columns, rows]: &[Range<i32>; 2]| !columns.contains(&column) || !rows.contains(&row);
        if self.patch.as_ref().is_some_and(outside) {
            return Ok(None);
        }
        let upper = point.x - Units(column) * TILE > Units(row) * TILE - point.z;
        if let Some((face, triangle)) = self.triangle(column, row, upper) {
            return Ok(Some(Self::ground_on(face, triangle, point)));
        }
        let seen = corners(column, row, upper, |column, row| {
            self.seen_height(column, row)
        });
        Err(OffGrid(
            seen.map(|triangle| Self::ground_on(NO_FACE, triangle, point)),
        ))
    }

    /// A swimmer stays up for one row past the array's end, and before its start lies level ground.
    fn seen_height(&self, column: i32, row: i32) -> Option<f32> {
        if place_in_line(column, row) < 0 {
            return Some(0.0);
        }
        let at = index(column, row).or_else(|| index(column, row.checked_add(1)?))?;
        Some(self.heights[at])
    }

    #[inline]
    fn ground_on(face: u32, triangle: [Real; 3], point: Point) -> Ground {
        let normal = Self::plane_normal(triangle);
        let is_level = normal.x == 0.0 && normal.z == 0.0;
        let from_corner = point.real().wide() - triangle[0].wide();
        let rise = (normal.x * from_corner.x + normal.z * from_corner.z) / normal.y;
        Ground {
            height: (f64::from(triangle[0].y) - rise) as f32,
            normal: match is_level {
                true => UPWARD,
                false => normal.unit().times(256.0).stored().rounded(),
            },
            triangle,
            face,
        }
    }

    /// Every triangle, with its number.
    pub fn triangles(&self) -> impl Iterator<Item = (u32, [Real; 3])> {
        let [columns, rows] = self.patch.clone().unwrap_or([0..SIDE - 1, 2..SIDE + 1]);
        let tiles = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
        let halves = tiles.flat_map(|(column, row)| [(column, row, false), (column, row, true)]);
        halves.filter_map(|(column, row, upper)| self.triangle(column, row, upper))
    }

    /// The upward normal of a triangle, of no particular length.
    pub fn plane_normal([first, second, third]: [Real; 3]) -> Wide {
        (second - first).wide().cross((third - second).wide())
    }

    #[inline]
    fn triangle(&self, column: i32, row: i32, upper: bool) -> Option<(u32, [Real; 3])> {
        let height = |column, row| Some(self.heights[index(column, row)?]);
        let triangle = corners(column, row, upper, height)?;
        Some((index(column, row)? as u32 * 2 + u32::from(upper), triangle))
    }

    /// The surface at a point, and how far water covers it there, from 0 to 256.
    pub fn surface_at(&self, point: Point) -> (Surface, i32) {
        let (column, row) = Self::tile_at(point);
        let inside = (0..SIDE - 1).contains(&column) && (1..SIDE).contains(&row);
        let material = index(column, row)
            .filter(|_| inside)
            .map_or(u8::MAX, |at| self.materials[at]);
        let (image, coverage) = (material & 63, coverage(material, point));
        let assigned = self.surfaces[usize::from(image)];
        let surface = match (coverage, image) {
            (FLOODED, _) => Surface::SCAPEDEEPWATER,
            (1.., _) => Surface::SCAPEWATER,
            (_, 6 | 52) => Surface::SAND,
            (_, 31 | 32) => Surface::ROCK,
            (_, 5 | 7 | 30) if matches!(assigned, Surface::WATER | Surface::DEEPWATER) => {
                Surface::SAND
            }
            _ => assigned,
        };
        (surface, coverage)
    }
}

/// One half of a tile, with the heights that `height` gives for columns and rows.
#[inline]
fn corners(
    column: i32,
    row: i32,
    upper: bool,
    height: impl Fn(i32, i32) -> Option<f32>,
) -> Option<[Real; 3]> {
    let corner = |east: i32, south: i32| {
        let (column, row) = (column.checked_add(east)?, row.checked_sub(south)?);
        let [x, z] = [column, row].map(|line| line as f32 * TILE as f32);
        Some(Real::new(x, height(column, row)?, z))
    };
    Some(match upper {
        true => [corner(0, 0)?, corner(1, 1)?, corner(1, 0)?],
        false => [corner(0, 0)?, corner(0, 1)?, corner(1, 1)?],
    })
}

/// The array is addressed as one line, so a column past an edge runs on into the next row.
fn place_in_line(column: i32, row: i32) -> i64 {
    (i64::from(SIDE) - i64::from(row)) * i64::from(SIDE) + i64::from(column)
}

fn index(column: i32, row: i32) -> Option<usize> {
    let index = place_in_line(column, row);
    (0..i64::from(SIDE * SIDE))
        .contains(&index)
        .then_some(index as usize)
}

/// The shore images blend into water by fixed masks.
fn coverage(material: u8, point: Point) -> i32 {
    let (u, v) = ((point.x.0 >> 1) & 127, 127 - ((point.z.0 >> 1) & 127));
    let (a, b) = match material >> 6 {
        0 => (u, v),
        1 => (127 - v, u),
        2 => (127 - u, 127 - v),
        _ => (v, 127 - u),
    };
    let diagonal = |shift: i32| (2 * (a + b + 2 * shift - 254)).clamp(0, 255);
    match material & 63 {
        0 => FLOODED,
        5 => diagonal(109),
        6 | 52 if a >= 100 => FLOODED,
        6 | 52 => ((a - 28).max(0) * 455) >> 7,
        7 => diagonal(32),
        30 => diagonal(128),
        31 if a >= 5 => FLOODED,
        32 if diagonal(64) > 0 => FLOODED,
        _ => 0,
    }
}

crate::engine::digested! {
    Terrain { heights, materials, surfaces, patch }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, z: i32) -> Point {
        Point::new(Units(x), Units::ZERO, Units(z))
    }

    /// The surface and coverage at mask coordinates U and V of a tile of wood with this material.
    fn blend(image: u8, turns: u8, (u, v): (i32, i32)) -> (Surface, i32) {
        let mut terrain = Terrain::new(None);
        terrain.surfaces.fill(Surface::WOOD);
        terrain.surfaces[7] = Surface::DEEPWATER;
        terrain.set_material(4, 4, image | turns << 6);
        terrain.surface_at(at(1024 + 2 * u + 1, 1023 - 2 * v))
    }

    #[test]
    fn a_border_between_tiles_belongs_to_the_even_one() {
        for (place, tile) in [(511, (1, 2)), (512, (2, 2)), (768, (2, 4)), (769, (3, 4))] {
            assert_eq!(Terrain::tile_at(at(place, place)), tile, "{place}");
        }
    }

    #[test]
    fn the_diagonal_belongs_to_the_triangle_with_the_lower_x() {
        let mut terrain = Terrain::new(None);
        terrain.set_height(5, 4, -192.0);
        let ground = |x, z| {
            let ground = terrain.ground_at(at(x, z)).unwrap().unwrap();
            (ground.height, ground.normal.to_array())
        };
        assert_eq!(ground(1124, 924), (0.0, [0, -256, 0]));
        // The normal is along (-3, -4, -3).
        assert_eq!(ground(1125, 924), (-0.75, [-132, -176, -132]));
    }

    #[test]
    fn every_normal_is_its_triangles_own_level_or_not() {
        for raised in [&[][..], &[(5, 4), (5, 3)], &[(4, 3), (5, 3)], &[(4, 4)]] {
            let mut terrain = Terrain::new(None);
            for &(column, row) in raised {
                terrain.set_height(column, row, -100.0);
            }
            for point in [at(1200, 1000), at(1030, 800)] {
                let ground = terrain.ground_at(point).unwrap().unwrap();
                let plain = Terrain::plane_normal(ground.triangle).unit().times(256.0);
                assert_eq!(ground.normal, plain.stored().rounded());
            }
        }
    }

    #[test]
    fn heights_run_on_into_the_next_row_and_end_with_the_array() {
        let mut terrain = Terrain::new(None);
        terrain.set_height(0, 9, -64.0);
        let height = |x, z| terrain.ground_at(at(x, z)).map(|g| g.unwrap().height).ok();
        assert_eq!(height(65536, 2560), Some(-64.0));
        assert_eq!((height(300, 257), height(300, 255)), (Some(0.0), None));
        assert_eq!((height(300, 65535), height(300, 65537)), (Some(0.0), None));
    }

    #[test]
    fn off_the_array_the_ground_goes_on_to_z_0_and_is_level_past_the_other_end() {
        let mut terrain = Terrain::new(None);
        for (column, row) in [(1, 1), (2, 1), (1, 256), (2, 256)] {
            terrain.set_height(column, row, -64.0);
        }
        let seen = |z| {
            terrain
                .ground_at(at(300, z))
                .unwrap_err()
                .0
                .map(|ground| ground.height)
        };
        assert_eq!([255, 1, -1].map(seen), [Some(-64.0), Some(-64.0), None]);
        assert_eq!([65536 + 128, 70000].map(seen), [Some(-32.0), Some(0.0)]);
    }

    #[test]
    fn materials_end_at_column_254_and_at_rows_1_and_255() {
        for (column, row, inside) in [
            (0, 1, true),
            (254, 255, true),
            (-1, 9, false),
            (255, 9, false),
            (9, 0, false),
            (9, 256, false),
        ] {
            let mut terrain = Terrain::new(None);
            terrain.surfaces[63] = Surface::TILE;
            terrain.set_material(column, row, 0);
            let (surface, _) = terrain.surface_at(at(column * 256 + 9, row * 256 - 9));
            assert_eq!(surface == Surface::SCAPEDEEPWATER, inside);
            assert_eq!(surface == Surface::TILE, !inside);
        }
    }

    #[test]
    fn each_shore_image_has_its_own_coverage_and_dry_surface() {
        let (shallow, deep) = (Surface::SCAPEWATER, Surface::SCAPEDEEPWATER);
        for (image, place, expected) in [
            (0, (0, 0), (deep, 256)),
            (1, (127, 127), (Surface::WOOD, 0)),
            (5, (18, 18), (Surface::WOOD, 0)),
            (5, (18, 19), (shallow, 2)),
            (5, (127, 127), (shallow, 255)),
            (6, (28, 0), (Surface::SAND, 0)),
            (6, (29, 0), (shallow, 3)),
            (52, (99, 0), (shallow, 252)),
            (52, (100, 0), (deep, 256)),
            (7, (95, 95), (Surface::SAND, 0)),
            (7, (95, 96), (shallow, 2)),
            (30, (0, 0), (shallow, 4)),
            (31, (4, 0), (Surface::ROCK, 0)),
            (31, (5, 0), (deep, 256)),
            (32, (63, 63), (Surface::ROCK, 0)),
            (32, (63, 64), (deep, 256)),
        ] {
            assert_eq!(blend(image, 0, place), expected, "{image} at {place:?}");
        }
    }

    #[test]
    fn a_tiles_quarter_turns_turn_its_mask() {
        // Image 6 reads only the first coordinate, which is then 40, 77, 87 and 50.
        let coverage = [0, 1, 2, 3].map(|turns| blend(6, turns, (40, 50)).1);
        assert_eq!(coverage, [42, 174, 209, 78]);
        // Image 30 reads the sum of both.
        let coverage = [0, 1, 2, 3].map(|turns| blend(30, turns, (90, 100)).1);
        assert_eq!(coverage, [255, 238, 132, 255]);
    }
}
