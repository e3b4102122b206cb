//! Layouts as RON files that people can read and write.

use std::fmt;
use std::sync::LazyLock;

use eframe::egui::Id;
use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::every_pane;
use crate::engine::{FileError, SourceFile};
use crate::timeline::Header;
use crate::ui::model::pane::PaneKind;
use crate::ui::shell::settings::Settings;

/// The newest version of the layout format.
const VERSION: u32 = 2;
/// The panes that version 1 does not have.
const NEWER_PANES: [&str; 1] = ["Explore"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    format: String,
    version: u32,
    /// Whose arrangement the last run's is, where its shape would not tell.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    workspace: String,
    root: Node,
}

/// A part of the window. The parts of a row or column come with their shares of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Node {
    Row(Vec<(f32, Node)>),
    Column(Vec<(f32, Node)>),
    Tabs {
        panes: Vec<PaneKind>,
        /// The tab on top; the first if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        front: Option<PaneKind>,
    },
}

/// A pane is written as its bare name.
impl Serialize for PaneKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Pane", 0, self.name)
    }
}

impl<'de> Deserialize<'de> for PaneKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(PaneName)
    }
}

struct PaneName;

impl de::Visitor<'_> for PaneName {
    type Value = PaneKind;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a pane")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<PaneKind, E> {
        static NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| every_pane().map(|pane| pane.name).collect());
        let pane = every_pane().find(|pane| pane.name == name);
        pane.ok_or_else(|| E::unknown_variant(name, &NAMES))
    }
}

impl Layout {
    pub fn parse(file: &SourceFile) -> Result<Self, FileError> {
        let header: Header = file.parse_ron()?;
        if header.format.as_deref() != Some("layout") {
            return Err(file.error_near("format:", "this is not a layout"));
        }
        header.check(file, "file", VERSION)?;
        let layout: Self = file.parse_ron()?;
        layout
            .root
            .check(&mut Vec::new())
            .map_err(|cause| file.error(cause))?;
        Ok(layout)
    }

    /// Reads a file of the settings, if it is there.
    pub fn read(settings: &Settings, name: &str) -> Result<Option<Self>, FileError> {
        settings.read(name)?.as_ref().map(Self::parse).transpose()
    }

    /// The arrangement of a tree as it stands.
    pub fn of(tree: &Tree<PaneKind>) -> Self {
        let root = tree.root().and_then(|root| Node::of(&tree.tiles, root));
        let is_newer = |it: &Tile<PaneKind>| matches!(it, Tile::Pane(pane) if NEWER_PANES.contains(&pane.name));
        Self {
            format: "layout".into(),
            version: if tree.tiles.tiles().any(is_newer) {
                VERSION
            } else {
                1
            },
            workspace: String::new(),
            root: root.unwrap_or(Node::Row(Vec::new())),
        }
    }

    pub fn workspace(&self) -> &str {
        &self.workspace
    }

    pub fn in_workspace(self, name: &str) -> Self {
        Self {
            version: VERSION,
            workspace: name.into(),
            ..self
        }
    }

    /// The panes of each group of tabs.
    pub fn groups(&self) -> Vec<&[PaneKind]> {
        self.root.groups()
    }

    pub fn to_tree(&self) -> Tree<PaneKind> {
        let mut tiles = Tiles::default();
        let root = self.root.insert(&mut tiles);
        Tree::new(Id::unique("dock"), root, tiles)
    }
}

impl Node {
    fn groups(&self) -> Vec<&[PaneKind]> {
        match self {
            Self::Row(parts) | Self::Column(parts) => {
                parts.iter().flat_map(|(_, part)| part.groups()).collect()
            }
            Self::Tabs { panes, .. } => vec![panes],
        }
    }

    fn check(&self, seen: &mut Vec<PaneKind>) -> Result<(), String> {
        match self {
            Self::Row(parts) | Self::Column(parts) => parts.iter().try_for_each(|(share, part)| {
                if !(1e-6..=1e6).contains(share) {
                    return Err(format!("{share} is not a usable share; it must be above 0"));
                }
                part.check(seen)
            }),
            Self::Tabs { panes, .. } => panes.iter().try_for_each(|pane| {
                if seen.contains(pane) {
                    return Err(format!("the pane {} is there twice", pane.name));
                }
                seen.push(*pane);
                Ok(())
            }),
        }
    }

    fn insert(&self, tiles: &mut Tiles<PaneKind>) -> TileId {
        let (direction, parts) = match self {
            Self::Row(parts) => (LinearDir::Horizontal, parts),
            Self::Column(parts) => (LinearDir::Vertical, parts),
            Self::Tabs { panes, front } => {
                let mut tabs =
                    Tabs::new(panes.iter().map(|pane| tiles.insert_pane(*pane)).collect());
                if let Some(index) = panes.iter().position(|pane| Some(*pane) == *front) {
                    tabs.set_active(tabs.children[index]);
                }
                return tiles.insert_container(tabs);
            }
        };
        let mut linear = Linear::new(direction, Vec::new());
        // egui_tiles gives a newly docked pane a share of 1, so the others must be near that.
        let mean = parts.iter().map(|(share, _)| share).sum::<f32>() / parts.len() as f32;
        for (share, part) in parts {
            let child = part.insert(tiles);
            linear.add_child(child);
            linear.shares.set_share(child, share / mean);
        }
        tiles.insert_container(linear)
    }

    fn of(tiles: &Tiles<PaneKind>, id: TileId) -> Option<Self> {
        Some(match tiles.get(id)? {
            Tile::Container(Container::Linear(linear)) => {
                let part = |&child: &TileId| Some((linear.shares[child], Self::of(tiles, child)?));
                let parts = linear.children.iter().filter_map(part).collect();
                match linear.dir {
                    LinearDir::Horizontal => Self::Row(parts),
                    LinearDir::Vertical => Self::Column(parts),
                }
            }
            tile => {
                let active = match tile {
                    Tile::Container(Container::Tabs(tabs)) => tabs.active,
                    _ => None,
                };
                let front = active.and_then(|id| tiles.get_pane(&id)).copied();
                Self::Tabs {
                    panes: panes_under(tiles, id),
                    front,
                }
            }
        })
    }
}

fn panes_under(tiles: &Tiles<PaneKind>, id: TileId) -> Vec<PaneKind> {
    match tiles.get(id) {
        Some(Tile::Pane(pane)) => vec![*pane],
        Some(Tile::Container(container)) => container
            .children()
            .flat_map(|child| panes_under(tiles, *child))
            .collect(),
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Layout, FileError> {
        Layout::parse(&SourceFile::new("layout.ron", text))
    }

    #[test]
    fn every_built_in_layout_reads_and_every_pane_is_in_one() {
        let presets = &crate::ui::shell::dock::PRESETS;
        assert_eq!(presets.len(), std::fs::read_dir("layouts").unwrap().count());
        for pane in every_pane() {
            assert!(
                presets
                    .iter()
                    .any(|it| it.layout.groups().concat().contains(&pane)),
                "{}",
                pane.name
            );
        }
    }

    #[test]
    fn no_two_panes_share_a_name() {
        for pane in every_pane() {
            let namesakes = every_pane().filter(|other| other.name == pane.name);
            assert_eq!(namesakes.count(), 1, "{}", pane.name);
        }
    }

    #[test]
    fn a_layout_survives_the_dock() {
        let layout = parse(
            r#"(format: "layout", version: 1, root: Row([
                (1.5, Tabs(panes: [Viewport], front: Viewport)),
                (0.5, Tabs(panes: [Plot, Console], front: Console)),
            ]))"#,
        );
        let layout = layout.unwrap();
        assert_eq!(Layout::of(&layout.to_tree()), layout);
    }

    #[test]
    fn faults_are_named() {
        for (version, root, complaint) in [
            (3, "Wheel()", "from a newer Stridescope"),
            (1, "Tabs(panes: [Veiwport])", "did you mean `Viewport`?"),
            (1, "Tabs(panes: [Plot, Plot])", "Plot is there twice"),
            (1, "Row([(0, Tabs(panes: [Plot]))])", "must be above 0"),
        ] {
            let text = format!(r#"(format: "layout", version: {version}, root: {root})"#);
            let error = parse(&text).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
