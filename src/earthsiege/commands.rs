//! The engine's own commands.

use std::slice::Iter;

use super::Battle;
use super::actor::{Actor, Herc};
use super::locomotion::Body;
use super::math::{Angle, Vector};
use super::ray_tool::{RayTool, Reach};
use crate::engine::field::{Format, Scalar};
use crate::engine::{CommandSpec, EditError, Observer, World, did_you_mean};

pub(crate) const AIM: CommandSpec = CommandSpec {
    name: "aim",
    arguments: "[from X Y Z] [to X Y Z] [yaw A] [pitch A] [roll A] [reach N] [radius N]",
    description: "Aims the ray tool, adding it if there is none. What is left out stays as it is.",
};
const MARKER: CommandSpec = CommandSpec {
    name: "marker",
    arguments: "NAME",
    description: "Stands the player at a marker, at rest.",
};
pub(super) const ALL: &[CommandSpec] = &[AIM, MARKER];

pub(super) fn run(battle: &mut Battle, name: &str, words: &[String]) -> Result<(), EditError> {
    match name {
        _ if name == AIM.name => aim(battle, words),
        _ if name == MARKER.name => marker(battle, &words.join(" ")).map_err(EditError::Refused),
        _ => Err(EditError::Refused(format!(
            "Earthsiege has no command `{name}`"
        ))),
    }
}

fn marker(battle: &mut Battle, name: &str) -> Result<(), String> {
    let spots = &battle.level.spots;
    let spot = spots
        .iter()
        .find(|spot| spot.name.eq_ignore_ascii_case(name));
    let spot = spot.ok_or_else(|| {
        let names: Vec<_> = spots.iter().map(|spot| spot.name.as_str()).collect();
        let known = if names.is_empty() {
            "none".into()
        } else {
            names.join(", ")
        };
        format!(
            "no marker `{name}` (the scene has: {known}){}",
            did_you_mean(name, &names)
        )
    })?;
    let player = battle.player().and_then(|id| Some((id, *battle.herc(id)?)));
    let (id, herc) = player.ok_or("there is no player")?;
    let Body { profile, legs, .. } = herc.body;
    let position = spot.position + Vector::new(0, 0, profile.stand_height.into());
    let body = Body {
        legs,
        ..Body::new(profile, position, spot.yaw)
    };
    battle.store(id, Actor::Herc(Herc { body, ..herc }));
    Ok(())
}

fn aim(battle: &mut Battle, words: &[String]) -> Result<(), EditError> {
    let existing = battle.ray_tools().next().map(|(id, tool)| (id, *tool));
    let mut tool = existing.map_or_else(|| new_tool(battle), |(_, tool)| tool);
    adjust(&mut tool, &mut words.iter()).map_err(EditError::Refused)?;
    tool.cast(&battle.level, &mut Observer::off());
    match existing {
        Some((id, _)) => battle.store(id, Actor::Ray(tool)),
        None => drop(battle.add(Actor::Ray(tool))?),
    }
    Ok(())
}

/// A ray that looks where the player does.
fn new_tool(battle: &Battle) -> RayTool {
    let body = battle
        .piloted
        .and_then(|id| battle.herc(id))
        .map(|herc| herc.body);
    let (foot, yaw) = body
        .map(|body| (body.position, body.yaw))
        .unwrap_or_default();
    RayTool {
        yaw,
        ..RayTool::at(foot)
    }
}

/// `to` is applied last, so that it can come before `from`.
fn adjust(tool: &mut RayTool, words: &mut Iter<String>) -> Result<(), String> {
    let (mut target, mut has_course) = (None, false);
    while let Some(word) = words.next() {
        let option = word.to_ascii_lowercase();
        has_course |= matches!(&*option, "yaw" | "pitch" | "roll" | "reach");
        match &*option {
            "from" => tool.position = point(word, words)?,
            "to" => target = Some(point(word, words)?),
            "yaw" => tool.yaw = angle(word, words)?,
            "pitch" => tool.pitch = angle(word, words)?,
            "roll" => tool.roll = angle(word, words)?,
            "reach" => tool.reach = Reach::new(number(word, words, i64::MIN, i64::MAX)?)?,
            "radius" => tool.radius = number(word, words, i16::MIN, i16::MAX)? as i16,
            _ => {
                return Err(format!(
                    "unexpected `{word}`; the options are {}",
                    AIM.arguments
                ));
            }
        }
    }
    match target {
        Some(_) if has_course => {
            Err("`to` sets the angles and the reach; give one or the other".into())
        }
        Some(target) => tool.point_at(target),
        None => Ok(()),
    }
}

fn point(option: &str, words: &mut Iter<String>) -> Result<Vector, String> {
    let mut next = || number(option, words, i32::MIN, i32::MAX).map(|number| number as i32);
    Ok(Vector::new(next()?, next()?, next()?))
}

/// A negative angle is the same as that many short of a turn.
fn angle(option: &str, words: &mut Iter<String>) -> Result<Angle, String> {
    number(option, words, -i32::from(u16::MAX), u16::MAX.into()).map(|raw| Angle(raw as u16))
}

fn number<T: Into<i64>>(
    option: &str,
    words: &mut Iter<String>,
    min: T,
    max: T,
) -> Result<i64, String> {
    let word = words
        .next()
        .ok_or_else(|| format!("`{option}` lacks a number"))?;
    // Points can be pasted as probes print them.
    let word = word.trim_matches(['(', ')', ',']);
    let value = Scalar::new(min.into(), max.into(), Format::Plain).parse(word);
    value
        .map(|value| value.as_int())
        .map_err(|cause| format!("{option}: {cause}"))
}
