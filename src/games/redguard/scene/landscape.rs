//! Builds a patch of terrain from a scene's description.

use std::ops::RangeInclusive;

use super::file::{FeatureFile, TerrainFile, Xz};
use super::heightmap::Heightmap;
use super::point;
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::Terrain;
use crate::games::redguard::math::Point;

const TILE: i32 = 256;
/// A material has its image in this many low bits, and its quarter turns above them.
const IMAGE_BITS: u8 = 6;
/// The tiles outside these grid lines have no material in the game's file.
const LINES: RangeInclusive<i32> = 1..=255;

/// `heightmaps` are those that the features name, in their order.
pub fn build(
    file: &TerrainFile,
    origin: Point,
    heightmaps: Vec<Heightmap>,
    warnings: &mut Vec<String>,
) -> Result<Terrain, String> {
    let mut heightmaps = heightmaps.into_iter();
    let rectangle = |from: Xz, to: Xz| -> Result<_, String> {
        let ([x0, z0], [x1, z1]) = (vertex(from, origin)?, vertex(to, origin)?);
        Ok((x0.min(x1)..x0.max(x1), z0.min(z1)..z0.max(z1)))
    };
    let height = |y: i32| point((0, y, 0)).map(|offset| (origin.y + offset.y).0 as f32);
    let (columns, rows) = rectangle(file.from, file.to)?;
    let lines = [columns.start..=columns.end, rows.start..=rows.end];
    // A tile is numbered by its edge with the higher Z.
    let mut terrain = Terrain::new(Some([columns, rows.start + 1..rows.end + 1]));
    terrain.surfaces.fill(Surface::SCAPE);
    for (&image, name) in &file.surfaces {
        terrain.surfaces[usize::from(checked_image(image)?)] = Surface::named(name)?;
    }
    let (from, to) = (file.from, file.to);
    for feature in std::iter::once(&FeatureFile::Level { from, to, y: 0 }).chain(&file.features) {
        match *feature {
            FeatureFile::Level { from, to, y } => {
                let ((columns, rows), y) = (rectangle(from, to)?, height(y)?);
                for row in rows.start..=rows.end {
                    (columns.start..=columns.end)
                        .for_each(|column| terrain.set_height(column, row, y));
                }
            }
            FeatureFile::Heights { from, ref rows } => {
                let name = format!("the table of heights at {from:?}");
                let first = vertex(from, origin)?;
                warnings.extend(overrun(&name, first, rows, &lines));
                lay(&mut terrain, first, rows, height)?;
            }
            FeatureFile::Heightmap {
                ref file,
                from,
                black,
                white,
            } => {
                let (first, black, white) = (vertex(from, origin)?, height(black)?, height(white)?);
                let mut rows = heightmaps.next().map_or_else(Vec::new, |image| image.0);
                rows.reverse();
                let name = format!("{file}: the picture");
                warnings.extend(overrun(&name, first, &rows, &lines));
                let height = |brightness: f32| Ok((black + (white - black) * brightness).round());
                lay(&mut terrain, first, &rows, height)?;
            }
            FeatureFile::Material {
                from,
                to,
                image,
                turns,
            } => {
                let ((columns, rows), material) = (
                    rectangle(from, to)?,
                    checked_image(image)? | turns << IMAGE_BITS,
                );
                for row in rows {
                    columns
                        .clone()
                        .for_each(|column| terrain.set_material(column, row + 1, material));
                }
            }
        }
    }
    Ok(terrain)
}

/// Sets a block of heights, in rows of rising Z from the `first` grid lines.
fn lay<T: Copy>(
    terrain: &mut Terrain,
    first: [i32; 2],
    rows: &[Vec<T>],
    height: impl Fn(T) -> Result<f32, String>,
) -> Result<(), String> {
    for (row, values) in (first[1]..=*LINES.end()).zip(rows) {
        for (column, &value) in (first[0]..=*LINES.end()).zip(values) {
            terrain.set_height(column, row, height(value)?);
        }
    }
    Ok(())
}

/// A warning if some of such a block is on none of the terrain's `lines`.
fn overrun<T>(
    name: &str,
    first: [i32; 2],
    rows: &[Vec<T>],
    lines: &[RangeInclusive<i32>; 2],
) -> Option<String> {
    let size = [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()];
    let count = |axis: usize, lines: &RangeInclusive<i32>| {
        (first[axis]..)
            .take(size[axis])
            .filter(|line| lines.contains(line))
            .count()
    };
    let used = [0, 1].map(|axis| count(axis, &lines[axis]));
    let edge = match [0, 1].map(|axis| count(axis, &LINES)) == size {
        true => "terrain",
        false => "map",
    };
    (used != size).then(|| {
        format!(
            "{name} runs off the {edge}: it has {} by {} heights, one to a vertex, and only {} by {} are used",
            size[0], size[1], used[0], used[1]
        )
    })
}

/// The column and row of the grid lines that cross at a place.
fn vertex((x, z): Xz, origin: Point) -> Result<[i32; 2], String> {
    let place = origin + point((x, 0, z))?;
    let line = |at: i32| Some(at / TILE).filter(|line| at % TILE == 0 && LINES.contains(line));
    let found = line(place.x.0).zip(line(place.z.0));
    found.map(Into::into).ok_or_else(|| {
        let last = LINES.end() * TILE;
        format!("({x}, {z}) is not on the terrain's grid: with the origin added, each must be a multiple of {TILE} from {TILE} to {last}")
    })
}

fn checked_image(image: u8) -> Result<u8, String> {
    const LAST: u8 = (1 << IMAGE_BITS) - 1;
    if image <= LAST {
        Ok(image)
    } else {
        Err(format!("image {image} is out of range (0 to {LAST})"))
    }
}
