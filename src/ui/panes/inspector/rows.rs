//! Flattens a field tree into the lines that the inspector shows.

use std::collections::BTreeSet;

use eframe::egui::Id;

use crate::engine::field::{self, Field, Node, Path};
use crate::engine::{ActorId, World};
use crate::ui::model::extras::Knob;

/// Groups directly under a heading start open if they have no more members than this.
const SMALL_GROUP: usize = 4;

const COLUMNS: [&str; 2] = ["raw", "means"];

pub enum Row {
    /// With the names of its two columns of values.
    Heading(String, [&'static str; 2]),
    Group {
        line: Line,
        open: bool,
    },
    Value(Line),
}

pub struct Line {
    pub path: Path,
    pub label: String,
    pub depth: usize,
    /// Whether it is the copy in the pinned section.
    pub pinned: bool,
    /// What its slider covers, if it is the copy in the tuning section.
    pub slider: Option<std::ops::RangeInclusive<i64>>,
}

impl Line {
    fn new(path: Path, label: String, depth: usize, pinned: bool) -> Self {
        Self {
            path,
            label,
            depth,
            pinned,
            slider: None,
        }
    }

    pub fn id(&self) -> Id {
        Id::unique(("field", &self.path, self.pinned, self.slider.is_some()))
    }
}

/// Which groups the user has opened or closed against their default.
///
/// An actor's groups are remembered without its id, so that the next actor opens alike.
#[derive(Default)]
pub struct Folds(BTreeSet<(bool, Vec<usize>)>);

impl Folds {
    pub fn toggle(&mut self, world: &dyn World, path: &Path) {
        let key = Self::key(world, path);
        if !self.0.remove(&key) {
            self.0.insert(key);
        }
    }

    fn key(world: &dyn World, path: &Path) -> (bool, Vec<usize>) {
        let in_actor = path.owner(world).is_some();
        (
            in_actor,
            path.indices()[if in_actor { 2 } else { 0 }..].to_vec(),
        )
    }
}

pub struct Rows<'a> {
    pub world: &'a dyn World,
    pub folds: &'a Folds,
    /// Lower-case words that a field's path or description must all contain.
    pub search: Vec<String>,
    pub list: Vec<Row>,
}

impl Rows<'_> {
    pub fn add_pins(&mut self, pins: &[Path]) {
        let existing = pins.iter().filter(|path| path.get(self.world).is_some());
        let lines = existing.map(|path| Line::new(path.clone(), path.text(self.world), 0, true));
        let rows: Vec<_> = lines.map(Row::Value).collect();
        if !rows.is_empty() {
            self.list.push(Row::Heading("Pinned".into(), COLUMNS));
            self.list.extend(rows);
        }
    }

    pub fn add_knobs(&mut self, knobs: &[Knob], actor: Option<ActorId>) {
        let owner = actor
            .map(|id| Path::actor(self.world, id).text(self.world))
            .unwrap_or_default();
        let line = |knob: &Knob| {
            let text = if knob.path.starts_with('.') {
                owner.clone() + knob.path
            } else {
                knob.path.into()
            };
            let path = Path::parse(&text, self.world)
                .ok()
                .filter(|it| it.get(self.world).is_some())?;
            Some(Row::Value(Line {
                slider: Some(knob.range.clone()),
                ..Line::new(path, knob.label.into(), 0, false)
            }))
        };
        let rows = Vec::from_iter(knobs.iter().filter_map(line));
        if self.search.is_empty() && !rows.is_empty() {
            self.list.push(Row::Heading("Tuning".into(), ["raw", ""]));
            self.list.extend(rows);
        }
    }

    pub fn add_actor(&mut self, id: ActorId, name: &str) {
        let path = Path::actor(self.world, id);
        let mut members = self.members(&path);
        // An actor that begins with an inline group is mostly that group, which must not start folded.
        if let Some(Node::Record([first, ..])) = path.field(self.world).map(Field::node)
            && first.inline
        {
            members.splice(..1, self.members(&path.child(0)));
        }
        self.add_section(format!("{name}  ·  {id}"), &path, members);
    }

    /// Everything but the actors: the clock, the settings and whatever else is shared.
    pub fn add_world(&mut self) {
        let mut members = self.members(&Path::root());
        members.retain(|(_, label)| label != "actors");
        self.add_section("World".into(), &Path::root(), members);
    }

    fn add_section(&mut self, heading: String, root: &Path, members: Vec<(Path, String)>) {
        self.list.push(Row::Heading(heading, COLUMNS));
        let start = self.list.len();
        for (path, label) in members {
            match self.search.is_empty() {
                true => self.add_branch(path, label, 0),
                false => self.add_matches(root, &path),
            }
        }
        if self.list.len() == start {
            self.list.pop();
        }
    }

    fn add_branch(&mut self, path: Path, label: String, depth: usize) {
        let line = Line::new(path.clone(), label, depth, false);
        match path.field(self.world).map(Field::node) {
            None | Some(Node::Hidden) => {}
            Some(Node::Scalar(_)) => self.list.push(Row::Value(line)),
            Some(node) => {
                let by_default =
                    depth == 0 && matches!(node, Node::Record(all) if all.len() <= SMALL_GROUP);
                let open = by_default != self.folds.0.contains(&Folds::key(self.world, &path));
                self.list.push(Row::Group { line, open });
                if open {
                    for (path, label) in self.members(&path) {
                        self.add_branch(path, label, depth + 1);
                    }
                }
            }
        }
    }

    fn add_matches(&mut self, root: &Path, under: &Path) {
        let prefix = root.text(self.world);
        field::walk(self.world, under, &mut |indices, _| {
            let path = Path::from(indices);
            let text = path.text(self.world);
            let label = text
                .strip_prefix(&prefix)
                .unwrap_or(&text)
                .trim_start_matches('.');
            let description = path.info(self.world).map_or("", |info| info.description);
            let haystack = format!("{label} {description}").to_lowercase();
            if self.search.iter().all(|word| haystack.contains(word)) {
                let line = Line::new(path, label.to_owned(), 0, false);
                self.list.push(Row::Value(line));
            }
        });
    }

    fn members(&self, path: &Path) -> Vec<(Path, String)> {
        let label = |node: Node, index: usize| match node {
            Node::Record(members) => members[index].name.to_owned(),
            _ => format!("[{index}]"),
        };
        let node = path.field(self.world).map_or(Node::Hidden, Field::node);
        (0..node.child_count())
            .map(|index| (path.child(index), label(node, index)))
            .collect()
    }
}
