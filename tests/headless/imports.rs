//! Imports point one way, as docs/architecture.md draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The layers of each folder that has them, from the bottom. Those that share a string stand side by
/// side, and do not know each other.
const LAYERS: [(&[&str], &[&str]); 3] = [
    (
        &[],
        &[
            "system", "engine", "mesh", "games", "registry", "timeline", "console", "ui", "cli",
            "unstable",
        ],
    ),
    (
        &["timeline"],
        &[
            "recording",
            "replay",
            "query",
            "compare explore export sweep",
            "session",
        ],
    ),
    (&["ui"], &["kit", "model", "panes", "games", "shell"]),
];

const UNIT_TESTS: &str = "#[cfg(test)]\nmod tests {";

/// Whether a module may name an item, both given by their paths from the crate's root.
fn may_use(module: &[&str], item: &[&str]) -> bool {
    let points_down = LAYERS.iter().all(|(folder, layers)| {
        let height = |name: &str| {
            layers
                .iter()
                .position(|it| it.split(' ').any(|it| it == name))
        };
        match (module.strip_prefix(*folder), item.strip_prefix(*folder)) {
            (Some([own, ..]), Some([other, ..])) if own != other => {
                height(other).is_some() && height(other) < height(own)
            }
            _ => true,
        }
    });
    points_down
        && match (module, item) {
            (["registry" | "unstable"] | ["games"] | ["ui", "games"], _) => true,
            // A game is known only in the folders that bear its name.
            (_, ["games", game, ..]) => module.contains(game),
            (_, ["mesh", ..]) => matches!(module, ["mesh" | "games", ..]),
            (["cli", ..], ["ui", ..]) => matches!(module, ["cli", "window" | "render"]),
            _ => true,
        }
}

/// The words and signs of some code, without its comments.
fn tokens(code: &str) -> Vec<&str> {
    let is_sign = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let lines = code.lines().filter(|it| !it.trim_start().starts_with("//"));
    let pieces = lines.flat_map(|line| line.split_inclusive(is_sign));
    let halves = pieces.flat_map(|piece| {
        let (word, sign) = piece.split_at(piece.trim_end_matches(is_sign).len());
        [word, sign.trim()]
    });
    halves.filter(|token| !token.is_empty()).collect()
}

/// Reads one path from `base`, or each of those in its braces, and returns the tokens after it.
fn read_paths<'a, 't>(
    mut base: Vec<&'a str>,
    mut rest: &'t [&'a str],
    found: &mut Vec<Vec<&'a str>>,
) -> &'t [&'a str] {
    while let [first, after @ ..] = rest {
        rest = after;
        match *first {
            "{" => {
                while !matches!(rest, [] | ["}", ..]) {
                    rest = read_paths(base.clone(), rest, found);
                    rest = rest.strip_prefix(&[","]).unwrap_or(rest);
                }
                return rest.get(1..).unwrap_or_default();
            }
            "crate" => base.clear(),
            "super" => drop(base.pop()),
            "self" => {}
            name => base.push(name),
        }
        match rest {
            [":", ":", after @ ..] => rest = after,
            _ => break,
        }
    }
    found.push(base);
    match rest {
        ["as", _, after @ ..] => after,
        _ => rest,
    }
}

/// The paths of all that a module's code imports or names through `crate` or `super`.
fn named_items<'a>(module: &[&'a str], code: &'a str) -> Vec<Vec<&'a str>> {
    let (tokens, mut found) = (tokens(code), Vec::new());
    let mut rest = &tokens[..];
    while let [_, after @ ..] = rest {
        rest = match rest {
            ["use", ..] => read_paths(module.to_vec(), after, &mut found),
            ["crate" | "super", ":", ":", ..] => read_paths(module.to_vec(), rest, &mut found),
            _ => after,
        };
    }
    found
}

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A file's module, and all that it and its tests name.
fn imports<'a>(file: &'a str, text: &'a str) -> (Vec<&'a str>, Vec<Vec<&'a str>>) {
    let parts = file.trim_end_matches(".rs").split('/');
    let module: Vec<_> = parts
        .filter(|it| !["mod", "lib", "main"].contains(it))
        .collect();
    let (code, tests) = text.split_once(UNIT_TESTS).unwrap_or((text, ""));
    let mut items = named_items(&module, code);
    items.extend(named_items(&[&module[..], &["tests"]].concat(), tests));

    (module, items)
}

/// The items that a file names and may not. One that a layered folder re-exports counts as being
/// where it is defined.
fn wrong_imports(file: &str, text: &str) -> Vec<String> {
    let (module, items) = imports(file, text);
    let folder = &module[..module.len().min(1)];
    let front = match folder {
        [name] if LAYERS.iter().any(|(layered, _)| *layered == folder) => {
            fs::read_to_string(source_root().join(name).join("mod.rs")).unwrap()
        }
        _ => String::new(),
    };
    let exports = named_items(folder, &front);
    let homes = items.iter().map(|item| {
        let is_it = |it: &&Vec<_>| item.starts_with(folder) && it.last() == item.get(1);
        exports.iter().find(is_it).unwrap_or(item)
    });
    let wrong = homes.filter(|item| !may_use(&module, item));
    wrong.map(|item| item.join("::")).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| {
        if path.is_dir() {
            sources(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .collect()
}

/// Each source's path under `src`, and its text.
fn texts() -> Vec<(String, String)> {
    let root = source_root();
    let read = |file: PathBuf| {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        let text = fs::read_to_string(&file).unwrap();
        (name.replace('\\', "/"), text.replace('\r', ""))
    };
    let texts: Vec<_> = sources(&root).into_iter().map(read).collect();
    assert!(texts.len() > 100);
    texts
}

/// The modules of a folder that are in a cycle of imports or lead to one, with those they import.
fn entangled<'a>(
    folder: &[&str],
    texts: &'a [(String, String)],
) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let child = |path: &[&'a str]| {
        path.get(folder.len())
            .copied()
            .filter(|_| path[..folder.len()] == *folder)
    };
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, text) in texts {
        let (module, items) = imports(file, text);
        if let Some(own) = child(&module) {
            let others = items.iter().filter_map(|item| child(item));
            uses.entry(own)
                .or_default()
                .extend(others.filter(|other| *other != own));
        }
    }
    assert!(!uses.is_empty(), "nothing is in {folder:?}");
    for _ in 0..uses.len() {
        let left: BTreeSet<_> = uses.keys().copied().collect();
        uses.retain(|_, others| !others.is_disjoint(&left));
    }
    uses
}

#[test]
fn no_source_imports_against_the_arrows() {
    let mut faults = Vec::new();
    for (name, text) in texts() {
        let wrong = wrong_imports(&name, &text).into_iter();
        faults.extend(wrong.map(|item| format!("src/{name} uses `{item}`")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn neither_the_panes_nor_what_they_share_import_in_a_cycle() {
    for folder in [["ui", "panes"], ["ui", "model"]] {
        assert_eq!(entangled(&folder, &texts()), BTreeMap::new(), "{folder:?}");
    }
}

#[test]
fn a_cycle_is_seen_through_any_file_of_a_module() {
    let texts = [
        ("ui/panes/a.rs", "use super::b::PANE;"),
        ("ui/panes/b/mod.rs", "use super::d;"),
        ("ui/panes/b/row.rs", "use crate::ui::panes::{c, d};"),
        ("ui/panes/d.rs", ""),
        ("ui/panes/c.rs", "super::a::show(ui)"),
    ];
    let texts = texts.map(|(file, text)| (file.to_owned(), text.to_owned()));
    let cycle = entangled(&["ui", "panes"], &texts);
    assert_eq!(Vec::from_iter(cycle.into_keys()), ["a", "b", "c"]);
    assert!(entangled(&["ui", "panes"], &texts[..4]).is_empty());
}

#[test]
fn only_the_bottom_layer_writes_files() {
    const WAYS: [&str; 7] = [
        "fs::write",
        "fs::copy",
        "fs::rename",
        "File::create",
        "File::options",
        "OpenOptions",
        ".persist(",
    ];
    let root = source_root();
    for file in sources(&root) {
        let mut parts = file.strip_prefix(&root).unwrap().iter();
        if parts.any(|part| part == "system" || part == "tests" || part == "tests.rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap().replace('\r', "");
        let code = text.split(UNIT_TESTS).next().unwrap();
        let way = WAYS.iter().find(|way| code.contains(**way));
        assert_eq!(way, None, "{}", file.display());
    }
}

#[test]
fn a_wrong_import_is_seen_however_it_is_written() {
    const CASES: &str = "\
        engine/edit.rs | use crate::timeline::Session; | timeline::Session
        system/files.rs | use crate::engine::FileError; | engine::FileError
        mesh/obj.rs | use crate::games::redguard; | games::redguard
        cli/run.rs | use crate::unstable::Autosave; | unstable::Autosave
        cli/run.rs | crate::ui::run(session) | ui::run
        console/files.rs | use crate::mesh::Soup; | mesh::Soup
        games/fairlight/room.rs | use super::super::earthsiege; | games::earthsiege
        ui/panes/plot.rs | use crate::{engine::{Edit as E, World}, games::redguard,}; | games::redguard
        ui/games/earthsiege/ray.rs | use crate::games::fairlight::GAME; | games::fairlight::GAME
        ui/model/focus.rs | use crate::ui::panes::Plot; | ui::panes::Plot
        ui/kit/theme.rs | use crate::ui::App; | ui::shell::app::App
        timeline/mod.rs | use super::console::execute; | console::execute
        timeline/sweep/run.rs | crate::games::redguard::GAME.name | games::redguard::GAME
        timeline/sweep/run.rs | use crate::timeline::{Branch, Session}; | timeline::session::Session
        timeline/sweep/run.rs | use super::super::compare::Table; | timeline::compare::Table
        timeline/replay/mod.rs | impl super::Session {} | timeline::session::Session
        timeline/replay/mod.rs | use crate::timeline::*; | timeline::*
        timeline/stray.rs | use super::replay::Timeline; | timeline::replay::Timeline";
    for case in CASES.lines() {
        let cells: Vec<_> = case.trim().split(" | ").collect();
        assert_eq!(wrong_imports(cells[0], cells[1]), [cells[2]], "{case}");
    }
}
