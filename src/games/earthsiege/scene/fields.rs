//! Height fields as a scene writes them, and the objects made of them.

use std::array::from_fn;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

use super::{AngleFile, Catalogue, Fault, Point};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::math::Transform;
use crate::games::earthsiege::scenery::{HeightField, Object};

const USUAL_SHIFT: u8 = 9;
/// Finer cells would make one sample of a thick ray slow, and coarser ones overflow the spacing.
const SHIFTS: RangeInclusive<u8> = 6..=14;
const MAX_CELLS_ACROSS: usize = 256;
const MAX_OBJECTS: usize = 4096;
/// The cells of all objects together, each of which can become five faces.
const MAX_PLACED_CELLS: usize = 500_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FieldFile {
    name: String,
    origin: Option<[i16; 2]>,
    shift: Option<u8>,
    radius: Option<i32>,
    top: Option<i32>,
    heights: Option<Vec<i32>>,
    cells: Vec<Vec<Byte>>,
}

#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct Byte(u8);

impl TryFrom<i64> for Byte {
    type Error = String;

    fn try_from(raw: i64) -> Result<Self, String> {
        let cause = |_| format!("a cell holds 0 to 255, which picks a height, and not {raw}");
        raw.try_into().map(Self).map_err(cause)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObjectFile {
    name: Option<String>,
    field: String,
    position: Point,
    #[serde(default)]
    pitch: AngleFile,
    #[serde(default)]
    roll: AngleFile,
    #[serde(default)]
    yaw: AngleFile,
    radius: Option<i32>,
}

/// Adds objects to a level.
pub(super) fn place<'a>(
    fields: &[FieldFile],
    objects: impl Iterator<Item = &'a ObjectFile>,
    level: &mut Level,
) -> Result<(), Fault> {
    let mut models = Catalogue::new("field");
    for file in fields {
        let name = &file.name;
        let field = file
            .field()
            .map_err(|cause| Fault::at_name(name, format!("field `{name}`: {cause}")))?;
        let radius = file.radius.unwrap_or_else(|| covering_radius(&field));
        models.add(name, (Arc::new(field), radius))?;
    }
    let mut cells = 0;
    for file in objects {
        let (field, radius) = models.get(&file.field)?;
        cells += field.cells.len();
        if level.objects.len() == MAX_OBJECTS || cells > MAX_PLACED_CELLS {
            let cause = format!(
                "a scene holds at most {MAX_OBJECTS} objects, with {MAX_PLACED_CELLS} cells among them"
            );
            return Err(Fault::at_key("scenery", cause));
        }
        level
            .object_names
            .push(file.name.as_ref().unwrap_or(&file.field).clone());
        level.objects.push(Object {
            field: field.clone(),
            radius: file.radius.unwrap_or(*radius),
            placement: Transform::new(
                file.position.into(),
                [file.pitch.0, file.roll.0, file.yaw.0],
            ),
        });
    }
    Ok(())
}

impl FieldFile {
    fn field(&self) -> Result<HeightField, String> {
        let (rows, columns) = (self.cells.len(), self.cells.first().map_or(0, Vec::len));
        if let Some(row) = self.cells.iter().position(|row| row.len() != columns) {
            return Err(format!(
                "row {row} has {} cells, but row 0 has {columns}",
                self.cells[row].len()
            ));
        }
        if rows.max(columns) > MAX_CELLS_ACROSS {
            return Err(format!(
                "{columns} by {rows} cells is over the limit of {MAX_CELLS_ACROSS} each way"
            ));
        }
        let shift = self.shift.unwrap_or(USUAL_SHIFT);
        if !SHIFTS.contains(&shift) {
            return Err(format!(
                "shift {shift} is out of range ({} to {})",
                SHIFTS.start(),
                SHIFTS.end()
            ));
        }
        Ok(HeightField {
            columns: columns as u16,
            rows: rows as u16,
            origin: self
                .origin
                .unwrap_or([columns, rows].map(|cells| cells as i16 / 2)),
            shift,
            heights: self.heights()?,
            cells: self.cells.iter().flatten().map(|byte| byte.0).collect(),
        })
    }

    fn heights(&self) -> Result<[i32; 256], String> {
        match (self.top, &self.heights) {
            (Some(top), None) => Ok(from_fn(|byte| (byte as i64 * i64::from(top) / 255) as i32)),
            (None, Some(heights)) => heights[..]
                .try_into()
                .map_err(|_| format!("`heights` has {} entries, and needs 256", heights.len())),
            _ => Err("give either `top` or `heights`".into()),
        }
    }
}

/// A radius that cuts no corner off the grid, whichever way it is turned.
fn covering_radius(field: &HeightField) -> i32 {
    let [low, high] =
        [[0, 0], [field.columns.into(), field.rows.into()]].map(|cell| field.corner(cell));
    let [x, y] = [0, 1].map(|axis| low[axis].abs().max(high[axis].abs()));
    // The approximate distance is up to 11.8% over the true one.
    ((x * x + y * y).isqrt() * 9 / 8) as i32
}
