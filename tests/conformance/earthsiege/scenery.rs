//! The queries of height fields.

use std::sync::Arc;

use serde::Deserialize;
use stridescope::unstable::earthsiege::scenery::{HeightField, Object, Ray, occupancy};

use super::{angles, check_table, fit, json, read, transform, vector};

#[derive(Deserialize)]
struct FieldEntry {
    columns: u16,
    rows: u16,
    origin: [i16; 2],
    shift: u8,
    heights: Vec<i32>,
    cells: Vec<u8>,
}

pub fn fields() -> Vec<Arc<HeightField>> {
    let entries: Vec<FieldEntry> = json(&read("fields.json"));
    let field = |entry: FieldEntry| HeightField {
        columns: entry.columns,
        rows: entry.rows,
        origin: entry.origin,
        shift: entry.shift,
        heights: entry.heights.try_into().unwrap(),
        cells: entry.cells,
    };
    entries.into_iter().map(field).map(Arc::new).collect()
}

fn scenes() -> Vec<Vec<Object>> {
    let (fields, scenes): (_, Vec<Vec<[i64; 8]>>) = (fields(), json(&read("scenes.json")));
    let object = |row: &[i64; 8]| Object {
        field: fields[row[0] as usize].clone(),
        radius: fit(row[1]),
        placement: transform(&row[2..]),
    };
    scenes
        .iter()
        .map(|scene| scene.iter().map(object).collect())
        .collect()
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn points_and_segments_match() {
    let fields = fields();
    check_table("point.tsv", |[field, x, y, radius]| {
        vec![
            fields[field as usize]
                .height(fit(x), fit(y), fit(radius))
                .into(),
        ]
    });
    check_table::<8>("segment.tsv", |row| {
        let ends = [vector(&row[1..]), vector(&row[4..])];
        let hit = fields[row[0] as usize]
            .segment(ends, fit(row[7]), drop)
            .unwrap();
        [&[hit.is_some().into()], &hit.unwrap_or_default().wide()[..]].concat()
    });
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn occupancy_and_rays_match() {
    let scenes = scenes();
    check_table::<4>("occupancy.tsv", |row| {
        let found = occupancy(&scenes[row[0] as usize], vector(&row[1..]), |_, _| ());
        vec![found.map_or(0, |(_, height)| height.into())]
    });
    let cast = |scene: i64, ray: Ray| {
        let hit = ray.cast(&scenes[scene as usize], |_, _| ()).unwrap();
        hit.map_or(vec![-1, 0], |hit| vec![hit.object as i64, hit.distance])
    };
    check_table::<9>("ray.tsv", |row| {
        let (position, angles) = (vector(&row[1..]), angles(&row[4..]));
        cast(
            row[0],
            Ray {
                position,
                angles,
                reach: row[7],
                radius: fit(row[8]),
            },
        )
    });
    check_table::<8>("line.tsv", |row| {
        cast(
            row[0],
            Ray::between(vector(&row[1..]), vector(&row[4..]), fit(row[7])),
        )
    });
}
