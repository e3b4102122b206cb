//! One file of the miniature install. The first byte chooses which, and of which edition.

use std::sync::LazyLock;

use stridescope::timeline;

use crate::miniature::{Edition, Install};
use crate::{Target, play, scratch, seeds};

pub const TARGET: Target = Target {
    name: "install",
    seeds,
    vocabulary: &[],
    run,
};

/// Of a longer file, which is the terrain, an input replaces only the start.
const MOST_BYTES: usize = 8192;

struct File {
    root: String,
    path: String,
    sound: Vec<u8>,
}

/// Terrain is slow to load, so the files that do not bear on it are in installs without any.
static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let hall =
        |edition| Install::new(edition).with("WORLD.INI", "[world]\nworld_map[0]=maps\\hall.rgm");
    let mut files = Vec::new();
    let mut add = |root: &str, install: Install, is_wanted: fn(&str) -> bool| {
        install.write_to(root.as_ref());
        let wanted = install.0.into_iter().filter(|(path, _)| is_wanted(path));
        files.extend(wanted.map(|(path, sound)| File {
            root: root.into(),
            path: format!("{root}/{path}"),
            sound,
        }));
    };
    add("gog", hall(Edition::Gog), |path| {
        !path.contains("ISLE") && path != "WORLD.INI"
    });
    add("steam", hall(Edition::Steam), |path| {
        path.starts_with("3dart") && !path.contains("ISLE")
    });
    add("whole", Install::new(Edition::Gog), |path| {
        path.ends_with("WLD") || path == "WORLD.INI"
    });
    files
});

fn seeds() -> Vec<Vec<u8>> {
    let seed = |(index, file): (usize, &File)| {
        seeds::choosing(index, &file.sound[..file.sound.len().min(MOST_BYTES)])
    };
    FILES.iter().enumerate().map(seed).collect()
}

fn run(input: &[u8]) {
    let Some((&choice, content)) = input.split_first() else {
        return;
    };
    let file = &FILES[usize::from(choice) % FILES.len()];
    let rest = file.sound.get(content.len()..);
    let rest = rest.filter(|_| file.sound.len() > MOST_BYTES);
    scratch::put(&file.path, [content, rest.unwrap_or_default()].concat());
    play::outcome(timeline::open(file.root.as_ref()), 4);
    scratch::put(&file.path, &file.sound);
}
