//! What each column of a table is.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::cells::is_blank;
use super::choice::Choice;
use super::gauge::Gauge;
use super::inputs::InputColumns;
use super::map::ColumnMap;
use super::table::{FRAME, STAGE, Table};
use super::units::{Formula, Units};
use crate::engine::field::{FieldError, Path};
use crate::engine::{FileError, World, did_you_mean};
use crate::timeline::Timeline;

/// The first words of the columns that are not fields.
const OTHER_ROOTS: [&str; 4] = ["keys", "key", "axis", "timing"];

/// A column that holds a field.
pub(super) struct Column {
    /// Its place in the trace.
    pub index: usize,
    /// What the trace calls it.
    pub label: String,
    /// What we call it.
    pub name: String,
    pub path: Path,
    pub gauge: Gauge,
    pub is_mapped: bool,
}

#[derive(Default)]
pub(super) struct Columns {
    /// With what the trace calls it.
    pub stage: Option<(usize, String)>,
    pub actor: Option<usize>,
    pub fields: Vec<Column>,
    pub inputs: InputColumns,
    /// The names of those that are not compared.
    pub left_out: Vec<String>,
    /// The fault of the first whose actor or element is in no frame of the recording.
    pub absent: Option<FileError>,
}

/// Each column of a table in our terms, once the map is known to fit it.
pub(super) fn formulas(table: &Table, map: &ColumnMap) -> Result<Vec<Formula>, FileError> {
    let fault = |cause: String| Err(FileError::new(&table.name, cause));
    let formula = |label: &String| map.get(label).cloned().unwrap_or(Formula::plain(label));
    let formulas: Vec<_> = table.header.iter().map(formula).collect();
    let mut labels = HashMap::new();
    for (label, Formula { name, .. }) in table.header.iter().zip(&formulas) {
        // Names that are nobody's field may have differed only in letters that decoding replaced.
        let could_be_ours = !name.is_empty() && !name.contains(char::REPLACEMENT_CHARACTER);
        match labels.insert(name, label).filter(|_| could_be_ours) {
            Some(other) if other == label => {
                return fault(format!("two columns are named `{label}`"));
            }
            Some(other) => {
                return fault(format!("columns `{other}` and `{label}` are both `{name}`"));
            }
            None => {}
        }
    }
    for mapping in map.0.iter().filter(|it| !it.ours.name.is_empty()) {
        // One map can serve two logs that have different names for a field.
        let supplier = labels.get(&mapping.ours.name);
        if supplier.is_none_or(|label| map.get(label).is_none()) {
            let (theirs, hint) = (
                &mapping.theirs,
                did_you_mean(&mapping.theirs, &table.header),
            );
            return fault(format!(
                "the map has `{mapping}`, but there is no column `{theirs}`{hint}"
            ));
        }
    }
    Ok(formulas)
}

impl Columns {
    pub fn new(
        table: &Table,
        formulas: &[Formula],
        map: &ColumnMap,
        choice: &Choice,
        timeline: &mut Timeline,
        frames: &RangeInclusive<usize>,
    ) -> Result<Self, FileError> {
        let names: Vec<_> = formulas.iter().map(|it| it.name.as_str()).collect();
        let found = timeline.locate_all(&names, frames);
        let (mut columns, game) = (Self::default(), timeline.game());
        for (index, (formula, found)) in formulas.iter().zip(found).enumerate() {
            let (label, name) = (&table.header[index], formula.name.as_str());
            let is_mapped = map.get(label).is_some();
            let fault = |cause: &dyn std::fmt::Display| {
                let remedy = format!("`--map {label}=` leaves the column out");
                FileError::new(
                    &table.name,
                    format!("column `{label}`: {cause}\n  {remedy}"),
                )
            };
            let field = found.and_then(|found| Ok((found.scalar?, found.path)));
            match (name, field) {
                (STAGE | "actor" | "keys", _) if formula.units != Units::RAW => {
                    return Err(fault(&format_args!("`{name}` takes no scale or offset")));
                }
                (FRAME, _) => {}
                ("", _) if label.is_empty() => {}
                ("", _) => columns.left_out.push(label.clone()),
                (STAGE, _) => columns.stage = Some((index, label.clone())),
                ("actor", _) => columns.actor = Some(index),
                (_, ref field) if columns.inputs.claim(index, formula, field.is_ok(), game) => {
                    let mut cells = table.rows.iter().filter_map(|(_, row)| row.get(index));
                    // An empty list of keys says that none is held.
                    if is_mapped && name != "keys" && cells.all(is_blank) {
                        return Err(fault(&"it is mapped, but has no value to compare"));
                    }
                }
                (_, Ok((_, path))) if !choice.includes(&path) => {
                    columns.left_out.push(label.clone());
                }
                (_, Ok((scalar, path))) => columns.fields.push(Column {
                    index,
                    label: label.clone(),
                    name: name.to_owned(),
                    gauge: choice.gauge(&path, scalar, formula.units),
                    path,
                    is_mapped,
                }),
                (_, Err(error)) if error.is_absence() && choice.could_include(name) => {
                    columns.absent.get_or_insert_with(|| fault(&error));
                }
                (_, Err(error)) if error.is_absence() => columns.left_out.push(label.clone()),
                (_, Err(error)) if is_mapped || is_misspelt(name, timeline.scene()) => {
                    return Err(fault(&complaint(name, &error, timeline.scene())));
                }
                (_, Err(_)) => columns.left_out.push(label.clone()),
            }
        }
        Ok(columns)
    }
}

/// Whether a name that is no field's begins like a path, or is a slip of the finger from one.
fn is_misspelt(name: &str, world: &dyn World) -> bool {
    let root = name.split(['.', '[']).next().unwrap_or_default();
    let mut roots = Path::root().member_names(world);
    roots.extend(OTHER_ROOTS);
    let is_dotted = root != name;
    let is_near = |known: &&str| {
        let slips = strsim::damerau_levenshtein(root, known);
        // A single word is somebody's own unless it is nearly a whole column's name.
        let is_column = || {
            let path = Path::parse(known, world);
            *known == "keys" || path.is_ok_and(|path| path.scalar(world).is_ok())
        };
        slips <= known.len().min(8) / 4 && (is_dotted || is_column())
    };
    (root.len() <= 64 && roots.iter().any(is_near)) || has_other_separators(name, world)
}

/// Whether it is a path or an input's name with something else for some of its dots, as
/// `player_position_x` and `key_jump` are, or the player's path without its first word.
fn has_other_separators(name: &str, world: &dyn World) -> bool {
    const MOST_SEPARATORS: usize = 6;
    let places = name
        .match_indices(['_', ' ', '-', ':', '/'])
        .map(|(at, _)| at);
    let places: Vec<_> = places.take(MOST_SEPARATORS).collect();
    let is_known = |text: &str| match text.split_once('.') {
        Some(("key", key)) => world.game().key(key).is_ok(),
        Some(("axis", axis)) => world.game().axis(axis).is_ok(),
        Some(("timing", part)) => ["scale", "ticks", "fps"].contains(&part),
        _ => Path::parse(text, world).is_ok(),
    };
    let with_dots = |chosen: usize| {
        let mut text = name.to_owned();
        for (_, &at) in places
            .iter()
            .enumerate()
            .filter(|(bit, _)| chosen >> bit & 1 == 1)
        {
            text.replace_range(at..=at, ".");
        }
        text
    };
    (1..1 << places.len()).any(|chosen| is_known(&with_dots(chosen)))
        || (name.contains('.') && is_known(&format!("player.{name}")))
}

fn complaint(name: &str, error: &FieldError, world: &dyn World) -> String {
    let game = world.game();
    let of_input = match name.split_once('.') {
        Some(("key", key)) => game.key(key).err(),
        Some(("axis", axis)) => game.axis(axis).err(),
        Some(("timing", _)) => Some("`timing` has `scale`, `ticks` and `fps`".into()),
        _ => None,
    };
    of_input.unwrap_or_else(|| error.to_string())
}
