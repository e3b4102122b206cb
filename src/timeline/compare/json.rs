//! One line of a JSON Lines trace as cells, with its numbers just as they were written.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Objects and lists nest at most this deep.
const MAX_DEPTH: usize = 32;

/// The name and the text of each value. A name that the line repeats comes twice.
pub(super) fn json_cells(line: &str) -> Result<Vec<(String, String)>, String> {
    let mut cells = Vec::new();
    match serde_json::from_str::<&RawValue>(line.trim().trim_end_matches(',')) {
        Ok(value) if value.get().starts_with('{') => flatten(String::new(), value, 0, &mut cells),
        Ok(_) => return Err("this line is not a JSON object".into()),
        Err(error) if error.is_eof() => return Err("this line is cut short".into()),
        Err(error) => Err(error),
    }
    .map_err(|error| error.to_string().replace("line 1 ", ""))?;
    Ok(cells)
}

/// Nested objects and lists become paths. A list of names, such as keys, is one cell.
fn flatten(
    path: String,
    value: &RawValue,
    depth: usize,
    cells: &mut Vec<(String, String)>,
) -> serde_json::Result<()> {
    let text = value.get();
    if depth > MAX_DEPTH {
        return Err(serde::de::Error::custom("this line is nested too deeply"));
    } else if text.starts_with('{') {
        let dot = if path.is_empty() { "" } else { "." };
        for (name, value) in serde_json::Deserializer::from_str(text).deserialize_map(Members)? {
            flatten(format!("{path}{dot}{name}"), value, depth + 1, cells)?;
        }
    } else if text.starts_with('[') {
        let names = serde_json::from_str::<Vec<String>>(text).ok();
        let is_name = |name: &String| name.starts_with(char::is_alphabetic);
        if let Some(names) = names.filter(|names| names.iter().all(is_name)) {
            cells.push((path, names.join(" ")));
            return Ok(());
        }
        let items: Vec<&RawValue> = serde_json::from_str(text)?;
        for (index, value) in items.into_iter().enumerate() {
            flatten(format!("{path}[{index}]"), value, depth + 1, cells)?;
        }
    } else if text.starts_with('"') {
        cells.push((
            path,
            serde_json::from_str::<String>(text)?.trim().to_owned(),
        ));
    } else if text != "null" {
        cells.push((path, text.to_owned()));
    }
    Ok(())
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
