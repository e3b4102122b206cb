//! What the names of objects and materials mean to the engines that levels are made for.

use std::collections::BTreeMap;

use super::soup::{Outline, Soup};
use super::terms;
use crate::engine::Solidity;

/// Unreal's prefixes for convex, box, sphere and capsule collision, and an older one.
const COLLISION_PREFIXES: [&str; 5] = ["ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"];
/// Godot's suffixes for collision, but for `col`.
const COLLISION_SUFFIXES: [&str; 3] = ["colonly", "convcol", "convcolonly"];
/// Godot's suffixes for meshes that become something other than geometry.
const HELPER_SUFFIXES: [&str; 2] = ["navmesh", "occonly"];
const KILL_AND_SKY_TERMS: &str = "killplane killz killzone killfloor killbox killvolume deathplane \
    deathzone deathfloor deathbarrier outofbounds skybox skydome skysphere toolsskybox";
const GROUND_TERMS: &str = "ground floor terrain landscape grass";

/// A texture that tells a map compiler what to do with a brush.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    /// A trigger's or a hint's, which nothing collides with.
    Passable,
    /// Only not drawn. A brush that has other textures too is solid all round.
    Skip,
}

/// Such as `common/trigger`, `HINT.001` or `tools/toolsskip`.
fn tool_of(material: &str) -> Option<Tool> {
    let name = material.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let name = name.split('.').next()?;
    match name.strip_prefix("tools").unwrap_or(name) {
        "trigger" | "aaatrigger" | "hint" => Some(Tool::Passable),
        "skip" | "hintskip" => Some(Tool::Skip),
        _ => None,
    }
}

/// Whether an object or a material is named as what catches a player who has left the level, or
/// as the sky. `Sky_Bridge` is neither.
pub fn names_a_kill_plane_or_sky(name: &str) -> bool {
    let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
    terms(last) == ["sky"] || has_term(name, KILL_AND_SKY_TERMS)
}

pub fn names_the_ground(name: &str) -> bool {
    has_term(name, GROUND_TERMS)
}

fn has_term(name: &str, known: &str) -> bool {
    (terms(name).iter()).any(|term| known.split_whitespace().any(|it| it == term))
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

/// What the names of one node say of it.
#[derive(Default)]
struct Named {
    is_collision: bool,
    /// It collides if others are named for collision, but is no sign that they are: `stone_col`
    /// can be a column.
    may_be_collision: bool,
    is_helper: bool,
}

impl Named {
    fn of(soup: &Soup, face: &Outline) -> Self {
        let lower = |name: &String| name.to_ascii_lowercase();
        let node = face.node.map(|node| &soup.nodes[node]);
        let parents = node.map_or(&[][..], |node| &node.ancestors);
        // Optimisers move a node's mesh into an unnamed child.
        let borrowed = node
            .filter(|node| !node.is_named)
            .and_then(|node| node.ancestors.first());
        let own = [
            Some(&soup.objects.all[face.object]),
            node.and_then(|it| it.mesh.as_ref()),
            borrowed,
        ];
        let own: Vec<_> = own.into_iter().flatten().map(lower).collect();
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

/// The faces of one node, or of one object of a file that has no nodes.
struct Part<'a> {
    name: &'a str,
    named: Named,
    has_ordinary_faces: bool,
    has_passable_faces: bool,
}

/// Whether each face collides, going by its names and materials.
pub fn solidities(soup: &Soup) -> Vec<Solidity> {
    let tools: Vec<_> = soup.materials.all.iter().map(|it| tool_of(it)).collect();
    let key = |face: &Outline| (face.object, face.node);
    let mut parts = BTreeMap::new();
    for face in &soup.faces {
        let part = parts.entry(key(face)).or_insert_with(|| Part {
            name: &soup.objects.all[face.object],
            named: Named::of(soup, face),
            has_ordinary_faces: false,
            has_passable_faces: false,
        });
        part.has_ordinary_faces |= tools[face.material].is_none();
        part.has_passable_faces |= tools[face.material] == Some(Tool::Passable);
    }
    let names_collision = (parts.values()).any(|it| it.named.is_collision && !it.named.is_helper);
    let solidity = |face: &Outline| {
        let part = &parts[&key(face)];
        let is_one_brush = part.name.starts_with("entity") && part.name.contains("_brush");
        let is_tool = !part.has_ordinary_faces
            || (is_one_brush && part.has_passable_faces)
            || tools[face.material] == Some(Tool::Passable);
        match &part.named {
            named if named.is_helper => Solidity::Helper,
            named if named.is_collision => Solidity::Solid,
            _ if is_tool => Solidity::ToolBrush,
            named if names_collision && !named.may_be_collision => Solidity::Visual,
            _ => Solidity::Solid,
        }
    };
    soup.faces.iter().map(solidity).collect()
}
