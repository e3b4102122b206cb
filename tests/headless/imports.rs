//! Imports point one way, as docs/architecture.md draws them.

use std::fs;
use std::path::{Path, PathBuf};

use stridescope::registry::GAMES;

fn is_game(module: &str) -> bool {
    GAMES.iter().any(|game| game.name == module)
}

/// Whether a file, given as its module path, may name a top-level module.
fn may_use(file: &[&str], module: &str) -> bool {
    const LOWER: [&str; 4] = ["engine", "registry", "timeline", "console"];
    match file[0] {
        own if own == module => true,
        "lib" | "main" | "unstable" => true,
        "system" => false,
        _ if module == "system" => true,
        "engine" => false,
        "registry" => module == "engine" || is_game(module),
        "timeline" => LOWER[..2].contains(&module),
        "cli" if module == "ui" => file == ["cli", "window"],
        "console" | "ui" if is_game(module) => file[1] == module,
        "console" | "ui" | "cli" => LOWER.contains(&module),
        own => is_game(own) && module == "engine",
    }
}

fn first_word(text: &str) -> &str {
    let mut words = text
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}

/// The first names of what follows a `::`: one, or each of a group in braces.
fn first_names(text: &str) -> Vec<&str> {
    let Some(group) = text.strip_prefix('{') else {
        return vec![first_word(text)];
    };
    let (mut names, mut depth) = (vec![first_word(group)], 0);
    for (at, letter) in group.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => names.push(first_word(&group[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The top-level modules that a file names and may not, through `crate` or enough `super`s.
fn wrong_imports<'a>(path: &str, text: &'a str) -> Vec<&'a str> {
    let file: Vec<_> = path.trim_end_matches(".rs").split('/').collect();
    let depth = file.iter().filter(|part| **part != "mod").count();
    let supers = "super::".repeat(depth);
    // In a file's own test module, one `super` leads no further than the file.
    let outside_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let paths = text
        .split("crate::")
        .skip(1)
        .chain(outside_tests.split(&supers).skip(1));
    paths
        .flat_map(first_names)
        .filter(|module| !may_use(&file, module))
        .collect()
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

#[test]
fn no_source_imports_against_the_arrows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (files, mut faults) = (sources(&root), Vec::new());
    assert!(files.len() > 100);
    for file in files {
        let name = file
            .strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let text = fs::read_to_string(file).unwrap().replace('\r', "");
        let wrong = wrong_imports(&name, &text);
        faults.extend(
            wrong
                .iter()
                .map(|module| format!("src/{name} uses `{module}`")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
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
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in sources(&root) {
        let mut parts = file.strip_prefix(&root).unwrap().iter();
        if parts.any(|part| part == "system" || part == "tests" || part == "tests.rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap().replace('\r', "");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let way = WAYS.iter().find(|way| code.contains(**way));
        assert_eq!(way, None, "{}", file.display());
    }
}

#[test]
fn a_wrong_import_is_seen_however_it_is_written() {
    for (path, text, module) in [
        (
            "engine/edit.rs",
            "use crate::timeline::Session;",
            "timeline",
        ),
        ("system/files.rs", "use crate::engine::FileError;", "engine"),
        ("timeline/mod.rs", "use super::console::execute;", "console"),
        (
            "timeline/sweep/run.rs",
            "crate::redguard::GAME.name",
            "redguard",
        ),
        (
            "fairlight/room.rs",
            "use super::super::earthsiege;",
            "earthsiege",
        ),
        (
            "ui/plot.rs",
            "use crate::{engine::{Edit, World}, redguard};",
            "redguard",
        ),
        (
            "ui/earthsiege/ray.rs",
            "use crate::fairlight::GAME;",
            "fairlight",
        ),
        ("cli/run.rs", "use crate::unstable::Autosave;", "unstable"),
    ] {
        assert_eq!(wrong_imports(path, text), [module], "{path}");
    }
}
