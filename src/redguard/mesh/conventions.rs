//! What the names of objects and materials mean to the engines that levels are made for.

use super::soup::Soup;
use crate::engine::Solidity;

/// Unreal's prefixes for convex, box, sphere and capsule collision, and an older one.
const COLLISION_PREFIXES: [&str; 5] = ["ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"];
/// Godot's suffixes for collision, but for `col`.
const COLLISION_SUFFIXES: [&str; 3] = ["colonly", "convcol", "convcolonly"];
/// Godot's suffixes for meshes that become something other than geometry.
const HELPER_SUFFIXES: [&str; 2] = ["navmesh", "occonly"];
const KILL_NAMES: [&str; 10] = [
    "killplane",
    "killz",
    "killfloor",
    "killbox",
    "killvolume",
    "deathplane",
    "deathzone",
    "deathfloor",
    "deathbarrier",
    "outofbounds",
];

/// A texture that tells a map compiler what to do with a brush.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// A trigger's or a hint's, which nothing collides with.
    Passable,
    /// Only not drawn. A brush that has other textures too is solid all round.
    Skip,
}

/// Such as `common/trigger`, `HINT.001` or `tools/toolsskip`.
pub fn tool_of(material: &str) -> Option<Tool> {
    let name = material.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let name = name.split('.').next()?;
    match name.strip_prefix("tools").unwrap_or(name) {
        "trigger" | "aaatrigger" | "hint" => Some(Tool::Passable),
        "skip" | "hintskip" => Some(Tool::Skip),
        _ => None,
    }
}

/// Whether an object or a material is named as what catches a player who has left the level.
pub fn names_a_kill_plane(name: &str) -> bool {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let letters = letters.collect::<String>().to_ascii_lowercase();
    KILL_NAMES.iter().any(|known| letters.contains(known))
}

/// Whether a lower-case name has a suffix of Godot's after one of these separators. Blender can
/// put `.001` after it, and in an OBJ file `_` and the name of the mesh.
fn has_suffix(name: &str, separators: &[char], suffix: &str) -> bool {
    name.match_indices(suffix).any(|(at, _)| {
        let (before, after) = (&name[..at], &name[at + suffix.len()..]);
        let is_numbered = after
            .chars()
            .all(|it| it.is_ascii_digit() || "._ ".contains(it));
        before.ends_with(separators)
            && (is_numbered || (after.starts_with(['_', '.']) && !before.ends_with('_')))
    })
}

const SEPARATORS: &[char] = &['-', '_', '$'];

/// What one object's names say of it.
#[derive(Default)]
struct Named {
    is_collision: bool,
    /// It collides if others are named for collision, but is no sign that they are: `stone_col`
    /// can be a column.
    may_be_collision: bool,
    is_helper: bool,
}

impl Named {
    fn of(soup: &Soup, object: usize) -> Self {
        let lower = |name: &String| name.to_ascii_lowercase();
        let parents = soup.parents.get(&object).map_or(&[][..], Vec::as_slice);
        let own = std::iter::once(&soup.objects.all[object]).chain(parents.last());
        let own: Vec<_> = own.map(lower).collect();
        let has = |separators, suffixes: &[&str]| {
            (own.iter()).any(|name| suffixes.iter().any(|it| has_suffix(name, separators, it)))
        };
        let is_prefixed = |name: &String| COLLISION_PREFIXES.iter().any(|it| name.starts_with(it));
        let is_dropped = |name: &String| has_suffix(&lower(name), SEPARATORS, "noimp");
        Self {
            is_collision: own.iter().any(is_prefixed)
                || has(SEPARATORS, &COLLISION_SUFFIXES)
                || has(&['-', '$'], &["col"]),
            may_be_collision: has(SEPARATORS, &["col", "rigid"]),
            is_helper: own.iter().chain(parents).any(is_dropped)
                || has(SEPARATORS, &HELPER_SUFFIXES),
        }
    }
}

/// How many of an object's faces there are of each kind.
#[derive(Clone, Copy, Default)]
struct Textures {
    ordinary: usize,
    passable: usize,
    skip: usize,
}

/// Whether each object collides, going by its names and materials.
pub fn solidities(soup: &Soup) -> Vec<Solidity> {
    let names = &soup.objects.all;
    let tools: Vec<_> = soup.materials.all.iter().map(|it| tool_of(it)).collect();
    let mut textures = vec![Textures::default(); names.len()];
    for face in &soup.faces {
        let counts = &mut textures[face.object];
        *match tools[face.material] {
            None => &mut counts.ordinary,
            Some(Tool::Passable) => &mut counts.passable,
            Some(Tool::Skip) => &mut counts.skip,
        } += 1;
    }
    let named: Vec<_> = (0..names.len()).map(|it| Named::of(soup, it)).collect();
    let names_collision = (named.iter().zip(&textures))
        .any(|(named, faces)| named.is_collision && !named.is_helper && faces.ordinary > 0);
    let solidity = |((name, named), faces): ((&String, &Named), &Textures)| {
        let is_one_brush = name.starts_with("entity") && name.contains("_brush");
        if named.is_helper {
            Solidity::Helper
        } else if named.is_collision {
            Solidity::Solid
        } else if faces.ordinary == 0 || (is_one_brush && faces.passable > 0) {
            Solidity::ToolBrush
        } else if names_collision && !named.may_be_collision {
            Solidity::Visual
        } else if faces.passable > 0 {
            Solidity::Partly
        } else {
            Solidity::Solid
        }
    };
    names
        .iter()
        .zip(&named)
        .zip(&textures)
        .map(solidity)
        .collect()
}
