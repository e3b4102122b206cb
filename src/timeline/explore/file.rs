//! An exploration as a file, so that it can be taken up again or merged with others.
//!
//! It holds inputs and no states. Reading it plays them, so what it reaches is proved again.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Exploration;
use super::archive::Key;
use super::tree::Twig;
use crate::engine::{FileError, Input, MAX_AXES, SourceFile};
use crate::system::files::{Replace, Target, WriteError};
use crate::timeline::recording::kind::{EXPLORATION as FORMAT, check_version};

const VERSION: u32 = 1;
/// The most inputs in one file, which bounds the memory and the time that reading it takes.
const MOST_INPUTS: usize = 50_000_000;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// The earlier leg that it leaves, the updates from the start at which it does, and its runs of
/// inputs as their place in the palette and their length.
type Leg = (Option<usize>, usize, Vec<(usize, u32)>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Notes {
    format: String,
    version: u32,
    /// A digest of the level and the state that the search started from.
    start: String,
    /// The updates that each seed has played.
    pub efforts: BTreeMap<u64, u64>,
    /// The recordings that were written beside it, with a digest of each one's text.
    pub recordings: BTreeMap<String, String>,
    /// Keys and axes.
    palette: Vec<(String, [i16; MAX_AXES])>,
    legs: Vec<Leg>,
    /// Each with the bursts that were played from it.
    places: Vec<(Key, u32)>,
    moves: Vec<(usize, usize)>,
}

impl Notes {
    pub fn read(source: &SourceFile) -> Result<Self, FileError> {
        let header = source
            .parse_json::<Header>()
            .ok()
            .filter(|it| it.format == FORMAT);
        let header = header.ok_or_else(|| source.error("this is not a whole exploration file"))?;
        check_version(FORMAT, header.version, VERSION).map_err(|cause| source.error(cause))?;
        source.parse_json()
    }

    pub fn write(&self, target: &Target) -> Result<(), WriteError> {
        target.write(|out| Ok(serde_json::to_writer(out, self)?))
    }

    fn is_of(&self, exploration: &Exploration) -> bool {
        self.start == format!("{:016x}", exploration.setting.fingerprint())
    }

    fn tree(&self, exploration: &Exploration) -> Result<Vec<Twig>, String> {
        let game = exploration.setting.start.state.game();
        let input = |(keys, axes): &(String, _)| {
            let input = Input {
                keys: game.keys_named(keys)?,
                axes: *axes,
                ..Input::default()
            };
            game.check_input(&input).map(|()| input)
        };
        let palette = self
            .palette
            .iter()
            .map(input)
            .collect::<Result<Vec<_>, _>>()?;
        if self
            .legs
            .iter()
            .flat_map(|it| &it.2)
            .map(|it| u64::from(it.1))
            .sum::<u64>()
            > MOST_INPUTS as u64
        {
            return Err(format!(
                "it has more than the limit of {MOST_INPUTS} inputs"
            ));
        }
        let twig = |(index, (parent, from, runs)): (usize, &Leg)| {
            let run =
                |&(input, length): &(usize, u32)| Some(vec![*palette.get(input)?; length as usize]);
            let inputs = runs.iter().map(run).collect::<Option<Vec<_>>>();
            let inputs = inputs.filter(|_| parent.is_none_or(|it| it < index));
            let inputs = inputs
                .ok_or_else(|| format!("leg {index} names a leg or an input that is not there"))?;
            Ok(Twig {
                parent: *parent,
                from: *from,
                inputs: inputs.concat(),
            })
        };
        self.legs.iter().enumerate().map(twig).collect()
    }
}

impl Exploration {
    pub(super) fn notes(&self) -> Notes {
        let (game, mut palette) = (self.setting.start.state.game(), Vec::new());
        let mut run = |run: &[Input]| {
            let known = palette.iter().position(|it| *it == run[0]);
            palette.extend(known.is_none().then_some(run[0]));
            (known.unwrap_or(palette.len() - 1), run.len() as u32)
        };
        let leg = |it: Twig| {
            (
                it.parent,
                it.from,
                it.inputs.chunk_by(PartialEq::eq).map(&mut run).collect(),
            )
        };
        let places = &self.archive.places;
        Notes {
            format: FORMAT.into(),
            version: VERSION,
            start: format!("{:016x}", self.setting.fingerprint()),
            efforts: self.efforts.clone(),
            recordings: BTreeMap::new(),
            legs: self.tree().into_iter().map(leg).collect(),
            palette: palette
                .iter()
                .map(|it| (game.key_names(it.keys).join(" "), it.axes))
                .collect(),
            places: places.node_weights().map(|it| (it.key, it.tries)).collect(),
            moves: places
                .raw_edges()
                .iter()
                .map(|it| (it.source().index(), it.target().index()))
                .collect(),
        }
    }

    /// Writes all that it has, whole or not at all. An existing file is refused.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.notes()
            .write(&Target::new(path, Replace::Nothing))
            .map_err(FileError::unwritten)
    }

    /// Takes in a saved exploration from the same start. One that it has already changes nothing.
    pub fn merge(&mut self, path: &Path) -> Result<(), FileError> {
        let source = SourceFile::read(path)?;
        self.merge_notes(&Notes::read(&source)?)
            .map_err(|cause| source.error(cause))
    }

    pub(super) fn merge_notes(&mut self, notes: &Notes) -> Result<(), String> {
        if !notes.is_of(self) {
            return Err("this exploration is of another level, start or frame rate".into());
        }
        // A merge that searched on counts for a seed too, so even then there can be new trails.
        let is_counted = (notes.efforts.iter())
            .all(|(seed, updates)| self.efforts.get(seed).is_some_and(|own| own >= updates));
        let tree = notes.tree(self)?;
        let key = |index: usize| notes.places.get(index).map(|it| it.0);
        let moves = notes
            .moves
            .iter()
            .map(|it| key(it.0).zip(key(it.1)))
            .collect::<Option<Vec<_>>>();
        let moves = moves.ok_or("a move names a place that is not there")?;
        self.options.pool().install(|| {
            self.begin();
            self.retrace(&tree);
        });
        moves
            .into_iter()
            .for_each(|(from, to)| self.archive.add_move(from, to));
        if is_counted {
            return Ok(());
        }
        for &(key, tries) in &notes.places {
            if let Some(id) = self.archive.id(key) {
                self.archive.places[id].tries = self.archive.places[id].tries.saturating_add(tries);
                self.archive
                    .put_back(id, tries.saturating_mul(super::rounds::USUAL_DELAY));
            }
        }
        for (seed, updates) in &notes.efforts {
            let own = self.efforts.entry(*seed).or_default();
            *own = (*own).max(*updates);
        }
        Ok(())
    }
}
