//! Puts one world together from its map, its archive and its terrain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::art::Shelf;
use super::cast::Cast;
use super::config::WorldEntry;
use super::folder::File;
use super::losses::Losses;
use super::map::{Map, model_stem};
use super::{Install, archive, terrain};
use crate::engine::FileError;
use crate::games::redguard::collision::Solid;
use crate::games::redguard::level::{Level, MapMarker, Placed, Statics, Template, limits, some_of};
use crate::games::redguard::math::Angle;
use crate::games::redguard::script::Program;
use crate::games::redguard::stand_in::Character;

const CONTROLLER: &str = "PlayerMain";

impl Install {
    pub(super) fn load_world(
        &mut self,
        entry: &WorldEntry,
        warnings: &mut Vec<String>,
    ) -> Result<Level, FileError> {
        let (file, name) = (
            File::read(&self.root.find(entry.map)?)?,
            model_stem(entry.map.as_bytes()),
        );
        let mut losses = Losses::default();
        let map = Map::read(&file.name, &file.data, &mut losses)?;
        let too_many = |tag| {
            let section = map.section(tag);
            move |cause: String| section.fault(cause)
        };
        limits::ACTORS
            .check(map.actors.len())
            .map_err(too_many("MPOB"))?;
        limits::STATICS
            .check(map.statics.len())
            .map_err(too_many("MPSO"))?;
        limits::MARKERS
            .check(map.markers.len())
            .map_err(too_many("MPMK"))?;
        let terrain = entry.terrain.map(|reference| {
            let file = File::read(&self.root.find(reference)?)?;
            terrain::read(
                &file.name,
                &file.data,
                entry.terrain_shift,
                &self.art.surfaces,
                &mut losses,
            )
        });
        let terrain = terrain.and_then(|terrain| losses.bear(terrain, "the world has no terrain"));
        let archive = self.art.folder.find(&format!("{name}.ROB"));
        let archive = archive.and_then(|path| File::read(&path));
        let archive = losses.bear(archive, "only loose models are found");
        let segments = archive
            .as_ref()
            .map(|file| archive::read(&file.name, &file.data, &mut losses));
        let segments = segments.unwrap_or_default();
        let mut shelf = Shelf::new(&mut self.art, &segments);

        let place = |index| placed(&map, index, &mut shelf);
        let statics: Vec<_> = (0..map.statics.len()).filter_map(place).collect();
        limits::check_statics(&statics).map_err(too_many("MPSO"))?;

        let mut program = Program {
            code: ["RASC", "RAHK"].map(|tag| map.section(tag).rest()).concat(),
            symbols: Arc::clone(&self.symbols),
        };
        let mut cast = Cast::new(&map, &mut shelf, &self.settings, &program, &mut losses);
        let placements = (0..map.actors.len()).filter_map(|number| cast.placed(number));
        let placements: Vec<_> = placements.collect();
        let (cyrus, gremlin) = (cast.role("CYRUS"), cast.role("GREMLIN"));
        let mut models = cast.models;
        let cyrus = cyrus.ok_or_else(|| map.section("RAHD").fault("no definition is named CYRUS"));
        let cyrus = losses.bear(
            cyrus,
            "the player is our stand-in, who does not move as he does",
        );
        let cyrus = cyrus.unwrap_or_else(|| Character::Cyrus.template(&mut models));
        let gremlin = gremlin.unwrap_or_else(|| cyrus.clone());
        warnings.extend(losses.into_warnings());
        let mut templates = vec![cyrus, gremlin];
        templates
            .iter_mut()
            .for_each(|role| keep_controllable(role, &mut program, warnings));
        templates.extend(placements);

        warnings.extend(shelf.into_warnings());
        warnings.extend(without_subobjects(&statics));
        warnings.extend(script_summary(&templates[Level::PLAYER_ROLES..], &program));
        if !map.ropes.is_empty() {
            warnings.push(format!(
                "ropes are not modelled; the map has {}",
                map.ropes.len()
            ));
        }
        let marker = |(number, position): (usize, &Option<_>)| {
            position.map(|position| MapMarker {
                name: number.to_string(),
                about: String::new(),
                position,
                heading: Angle::ZERO,
            })
        };
        Ok(Level {
            number: entry.number,
            name,
            models,
            statics: Statics::new(statics),
            terrain,
            templates,
            markers: map.markers.iter().enumerate().map(marker).collect(),
            program: Arc::new(program),
            moves: Arc::clone(&self.moves),
            is_of_an_install: true,
            ..Level::default()
        })
    }
}

fn placed(map: &Map, index: usize, shelf: &mut Shelf) -> Option<Placed> {
    let record = &map.statics[index];
    let name = model_stem(&record.model);
    Some(Placed {
        model: shelf.model(&name, map.place_of_static(index))?,
        name,
        position: record.position(),
        matrix: record.matrix(),
        candidate_type: Solid::STATIC,
    })
}

/// Gives a player the controller as his hook, and drops a script that could suspend it.
fn keep_controllable(role: &mut Template, program: &mut Program, warnings: &mut Vec<String>) {
    let script = &mut Arc::make_mut(&mut role.definition).script;
    script.hook = None;
    if program.survey(script).can_take_control {
        (script.length, script.main) = (0, 0);
        warnings.push(format!(
            "the script of {} could take the controls away, so it is not run",
            role.name
        ));
    }
    if let Some(call) = program.symbols.bare_call(CONTROLLER) {
        script.hook = Some(program.code.len() as u32);
        program.code.extend(call);
    } else {
        warnings.push(format!(
            "SOUP386.DEF lacks {CONTROLLER}, so {} cannot be controlled",
            role.name
        ));
    }
}

fn without_subobjects(statics: &[Placed]) -> Option<String> {
    let bare = statics
        .iter()
        .filter(|placed| placed.model.collides_by_faces() && placed.model.subobjects.is_empty());
    let names: BTreeSet<_> = bare.map(|placed| &placed.name).collect();
    (!names.is_empty()).then(|| {
        format!(
            "nothing collides with statics that have no version 5 subobjects: {}",
            some_of(names)
        )
    })
}

/// One line for all the actors whose scripts can reach a function that is not modelled.
fn script_summary(actors: &[Template], program: &Program) -> Option<String> {
    let mut kinds = BTreeMap::new();
    for Template { definition, .. } in actors {
        kinds
            .entry(&definition.name)
            .or_insert((&definition.script, 0))
            .1 += 1;
    }
    let (mut callers, mut affected) = (BTreeMap::<_, usize>::new(), 0);
    for (script, instances) in kinds.into_values() {
        let lacking = program.survey(script).lacking;
        affected += if lacking.is_empty() { 0 } else { instances };
        lacking
            .into_iter()
            .for_each(|name| *callers.entry(name).or_default() += instances);
    }
    let mut names: Vec<_> = callers.keys().collect();
    names.sort_by_key(|name| Reverse(callers[*name]));
    (affected > 0).then(|| {
        format!(
            "the scripts of {affected} of {} actors stop if they reach a function that is not \
             modelled, and those actors stay visible and solid: {}",
            actors.len(),
            some_of(names)
        )
    })
}
