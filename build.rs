//! Lists the RON files in `saves/`, so that adding one there builds it into the program.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What stands before the extension of a sweep file.
const SWEEP: &str = ".sweep";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=saves");
    let mut names = Vec::new();
    collect(Path::new("saves"), "", &mut names)?;
    names.sort();

    let (sweeps, others): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.ends_with(SWEEP));
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("built_in.rs"), list(&others)?)?;
    Ok(fs::write(out.join("sweeps.rs"), list(&sweeps)?)?)
}

fn list(names: &[&String]) -> Result<String, std::fmt::Error> {
    let mut list = String::from("[\n");
    for name in names {
        let path = format!("/saves/{name}.ron");
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        let name = name.trim_end_matches(SWEEP);
        writeln!(list, "BuiltIn {{ name: {name:?}, text: {text} }},")?;
    }
    Ok(list + "]")
}

fn collect(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{name}/"), names)?;
        } else if let Some(name) = name.strip_suffix(".ron") {
            names.push(name.to_owned());
        }
    }
    Ok(())
}
