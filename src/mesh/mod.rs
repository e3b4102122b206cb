//! Reads OBJ and glTF files as named polygons. It knows no game.

pub mod conventions;
mod gltf;
mod obj;
pub mod soup;
mod terms;

use std::path::Path;

use self::soup::Soup;
pub use self::terms::terms;
use crate::engine::{FileError, SourceFile};

pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

pub fn read(path: &Path) -> Result<Soup, FileError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match extension.to_ascii_lowercase().as_str() {
        "obj" => obj::read(
            &SourceFile::read(path)?,
            &path.file_stem().unwrap_or_default().to_string_lossy(),
        ),
        "gltf" | "glb" => gltf::read(path),
        _ => Err(FileError::new(
            path.display().to_string(),
            "a mesh is an .obj, .gltf or .glb file",
        )),
    }
}
