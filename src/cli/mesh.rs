//! The options of every command that can open a mesh.

use std::path::Path;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::{MeshOptions, UpAxis};
use crate::timeline::{self, Document, SceneRef};

#[derive(clap::Args)]
pub struct MeshArguments {
    /// For a mesh: the metres in one of its units [default: 1]
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// For a mesh: its axis that points up [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = up_axis())]
    up: Option<UpAxis>,
}

fn up_axis() -> impl TypedValueParser<Value = UpAxis> {
    PossibleValuesParser::new(["y", "z"]).map(|name| match name.eq_ignore_ascii_case("z") {
        true => UpAxis::Z,
        false => UpAxis::Y,
    })
}

impl MeshArguments {
    pub fn open(&self, path: &Path) -> anyhow::Result<Document> {
        let usual = MeshOptions::default();
        let options = MeshOptions {
            scale: self.scale.unwrap_or(usual.scale),
            up: self.up.unwrap_or(usual.up),
        };
        let document = timeline::open_with(path, options)?;
        let is_mesh =
            document.file.is_none() && matches!(document.recording.scene, SceneRef::Mesh(..));
        ensure!(
            is_mesh || (self.scale.is_none() && self.up.is_none()),
            "{}: --scale and --up are only for a mesh",
            path.display()
        );
        Ok(document)
    }
}
