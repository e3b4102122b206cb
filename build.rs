//! Lists the RON files in `saves/`, so that adding one there builds it into the program.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=saves");
    let mut names = Vec::new();
    collect(Path::new("saves"), "", &mut names)?;
    names.sort();

    let mut list = String::from("[\n");
    for name in names {
        let path = format!("/saves/{name}.ron");
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        writeln!(list, "BuiltIn {{ name: {name:?}, text: {text} }},")?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("built_in.rs"), list + "]")?)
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
