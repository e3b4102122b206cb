//! The working folder, which is the only one that an input may name files in.

use std::path::Path;
use std::{env, fs};

/// Makes an empty folder the working one. It is two deep, so that `..` is scratch as well.
pub fn enter(parent: &Path) {
    let folder = parent.join("scratch/files");
    fs::create_dir_all(&folder).expect("the folder is writable");
    env::set_current_dir(folder).expect("it has just been made");
    clear();
}

pub fn clear() {
    for entry in fs::read_dir(".").expect("it exists").flatten() {
        let removed = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        removed.expect("the folder is writable");
    }
}

pub fn put(name: &str, content: impl AsRef<[u8]>) -> &Path {
    fs::write(name, content).expect("the folder is writable");
    Path::new(name)
}

/// Whether a RON or JSON string in a file could name a path outside, in any encoding or escape.
pub fn could_lead_out(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file).replace('\0', "");
    let text = text.to_ascii_lowercase();
    let mut signs = ["\"/", "../", "\\", "%2e", "%2f"].iter();
    signs.any(|sign| text.contains(sign))
}
