//! What SYSTEM.INI, WORLD.INI and COMBAT.INI say.

use std::collections::BTreeMap;

use super::ini::{Ini, Section};
use super::losses::Losses;
use crate::engine::FileError;
use crate::games::redguard::animation::Group;
use crate::games::redguard::level::some_of;
use crate::games::redguard::math::{Angle, Q8};
use crate::games::redguard::settings::Settings;
use crate::games::redguard::weapons::{AttackMotion, Defence, Moves};

/// The game lists 29.
const MOST_WORLDS: usize = 256;
/// Attributes name a move's section by one byte.
const MOVES: i32 = 256;
/// The type of an attack that is made of others.
const COMBO: i32 = 2;
const MOST_IN_A_COMBO: i32 = 3;
/// The one setting that COMBAT.INI holds.
const DEFEND_INTERVAL: &str = "cyrus_defend_interval";

/// The section of SYSTEM.INI that the game seeks a setting in.
fn home_of(key: &str) -> &'static str {
    match key {
        "swim_depth"
        | "rope_jump_add"
        | "rope_attach_angle"
        | "player_fall_dead_time"
        | "combat_sphere_scale"
        | "lineup_distance" => "game",
        "turn_speed" | "turn_max_speed" | "walk_mode" | "mouse_turn" | "tap_time"
        | "poly_push_units" | "auto_grab" | "auto_defend" | "sheath_sword_delay" => "cyrus",
        "slide_range" => "system",
        _ if key.starts_with("fall_") || key.starts_with("slide_") => "game",
        _ if key.starts_with("disable_") => "debug",
        _ => "system",
    }
}

/// The settings of a SYSTEM.INI. As in the game, a key that it lacks is 0.
pub fn settings(ini: &Ini, warnings: &mut Vec<String>) -> Result<Settings, FileError> {
    ini.require("system")?;
    let mut settings = Settings::default();

    let mut missing = Vec::new();
    for key in settings.keys().filter(|&key| key != DEFEND_INTERVAL) {
        let section = ini.section(home_of(key));
        if !section.has(key) {
            missing.push(format!("[{}] {key}", home_of(key)));
        }
        let value = section.integer(key, warnings);
        settings
            .set(key, value)
            .map_err(|cause| FileError::new(&ini.name, cause))?;
    }
    if !missing.is_empty() {
        let missing = some_of(missing);
        warnings.push(format!(
            "{}: missing, and so read as 0: {missing}",
            ini.name
        ));
    }
    Ok(settings)
}

/// One world of the list.
pub struct WorldEntry<'a> {
    pub number: u16,
    pub map: &'a str,
    pub terrain: Option<&'a str>,
    pub terrain_shift: i16,
}

pub struct WorldList<'a> {
    pub worlds: Vec<WorldEntry<'a>>,
    pub start_world: i32,
    pub start_marker: i32,
}

pub fn world_list<'a>(
    ini: &'a Ini,
    warnings: &mut Vec<String>,
) -> Result<WorldList<'a>, FileError> {
    // The file has one section, so a damaged heading hides nothing.
    let section = ini.section_or_others("world");
    let (mut worlds, mut losses) = (BTreeMap::new(), Losses::default());
    for key in section.keys() {
        let (Some(index), Some(map)) = (key.strip_prefix("world_map["), section.text(key)) else {
            continue;
        };
        let number = match index.strip_suffix(']').map(str::parse) {
            Some(Ok(number)) if worlds.contains_key(&number) => {
                Err(format!("world {number} is listed twice"))
            }
            Some(Ok(number)) if worlds.len() < MOST_WORLDS => Ok(number),
            Some(Ok(_)) => Err(format!("an install has at most {MOST_WORLDS} worlds")),
            _ => Err(format!("`{key}` has no world's number")),
        };
        let number = number.map_err(|cause| section.fault(key, cause));
        if let Some(number) = losses.bear(number, "that line is left out") {
            let entry = WorldEntry {
                number,
                map,
                terrain: section.text(&format!("world_world[{index}")),
                terrain_shift: section.integer(&format!("world_scapeshift[{index}"), warnings)
                    as i16,
            };
            worlds.insert(number, entry);
        }
    }
    warnings.extend(losses.into_warnings());
    if worlds.is_empty() {
        return Err(FileError::new(&ini.name, "no `world_map[N]` names a map"));
    }
    Ok(WorldList {
        worlds: worlds.into_values().collect(),
        start_world: section.integer("start_world", warnings),
        start_marker: section.integer("start_marker", warnings),
    })
}

/// Reads the attacks and defences, and the one setting beside them.
pub fn combat(ini: &Ini, settings: &mut Settings, warnings: &mut Vec<String>) -> Moves {
    settings.cyrus_defend_interval = ini.section("misc").integer(DEFEND_INTERVAL, warnings);
    let attack = |number: i32| ini.section(&format!("attack{number:02}"));
    let is_attack = |section: &Section| section.text("type").or(section.text("damage")).is_some();
    let mut moves = Moves::default();
    for section in (0..MOVES).map(attack).take_while(is_attack) {
        let motions = match section.integer("type", warnings) {
            COMBO => (0..section
                .integer("num_attacks", warnings)
                .min(MOST_IN_A_COMBO))
                .map(|index| {
                    let key = format!("attack{index:02}");
                    let number = section.integer(&key, warnings);
                    let part = attack(number);
                    if part.keys().next().is_none() {
                        let cause = format!("there is no attack {number}, so that swing is empty");
                        warnings.push(section.fault(&key, cause).to_string());
                    }
                    motion(&part, warnings)
                })
                .collect(),
            _ => vec![motion(&section, warnings)],
        };
        moves.attacks.push(motions);
    }
    for section in (0..MOVES).map(|number| ini.section(&format!("defend{number:02}"))) {
        let mut value = |key| section.integer(key, warnings);
        if value("max_range") == 0 {
            break;
        }
        moves.defences.push(Defence {
            group: group(value("animation")),
            first_collide_frame: value("first_collide_frame"),
            collide_duration: value("collide_duration"),
        });
    }
    moves
}

fn motion(section: &Section, warnings: &mut Vec<String>) -> AttackMotion {
    let mut value = |key| section.integer(key, warnings);
    AttackMotion {
        group: group(value("animation")),
        arc: Angle(value("arc")),
        arc_center: Angle(value("arc_center")),
        min_range: Q8(value("min_range")),
        max_range: Q8(value("max_range")),
        first_collide_frame: value("first_collide_frame"),
        first_defend_frame: value("first_defend_frame"),
        counter: value("defense").wrapping_sub(1) as i8,
    }
}

fn group(animation: i32) -> Group {
    Group(Group::FIGHT_TURN_RIGHT.0.wrapping_add(animation as i16))
}
