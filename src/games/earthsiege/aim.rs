//! Aiming the ray tool, in words or at a point of the level.

use std::slice::Iter;

use glam::Vec3;

use super::actor::Actor;
use super::math::{Angle, Vector};
use super::ray_tool::{RayTool, Reach};
use super::{Battle, explain};
use crate::engine::field::{Format, Scalar};
use crate::engine::{CommandSpec, Edit, EditError, Observer, Probe, Tool, World};

/// The ray tool.
pub const TOOL: Tool = Tool {
    probes,
    edits_for_point,
};

pub(crate) const AIM: CommandSpec = CommandSpec {
    name: "aim",
    arguments: "[from X Y Z] [to X Y Z] [toward X Y Z] [yaw A] [pitch A] [roll A] [reach N] [radius N]",
    description: "Aims the ray tool, adding it if there is none. `to` makes it the line of sight to a point, and `toward` only turns it. What is left out stays as it is.",
};

/// The end is never sampled, so a ray that is to meet a point goes this far past it.
const OVERSHOOT: i64 = 2048;

/// The `aim` command with these options.
pub(crate) fn edit(options: &str) -> Edit {
    Edit::Command(
        AIM.name.into(),
        options.split_whitespace().map(str::to_owned).collect(),
    )
}

fn probes(world: &dyn World) -> Vec<Probe> {
    let Some(battle) = world.downcast_ref::<Battle>() else {
        return Vec::new();
    };
    let rays = battle.ray_tools().map(|(_, tool)| tool.ray());
    rays.flat_map(|ray| explain::ray::cast(&battle.level, &ray))
        .collect()
}

fn edits_for_point(world: &dyn World, point: Vec3) -> Vec<(&'static str, Edit)> {
    let Some(battle) = world.downcast_ref::<Battle>() else {
        return Vec::new();
    };
    let point = Vector::nearest(point);
    let ray = current_tool(battle).ray();
    let reach = (point - ray.position).dist3() + OVERSHOOT;
    let start = if point.z == 0 {
        RayTool::at(point).position
    } else {
        point
    };
    vec![
        (
            "Aim the ray through here",
            edit(&format!("toward {point} reach {reach}")),
        ),
        (
            "Test the line of sight to here",
            edit(&format!("to {point}")),
        ),
        (
            "Start the ray here",
            edit(&format!("from {start} to {}", ray.end())),
        ),
    ]
}

pub(super) fn run(battle: &mut Battle, words: &[String]) -> Result<(), EditError> {
    let existing = battle.ray_tools().next().map(|(id, _)| id);
    let mut tool = current_tool(battle);
    adjust(&mut tool, &mut words.iter()).map_err(EditError::Refused)?;
    tool.cast(&battle.level, &mut Observer::off());
    match existing {
        Some(id) => battle.actors.store(id, Actor::Ray(tool)),
        None => drop(battle.add(Actor::Ray(tool))?),
    }
    Ok(())
}

/// The first ray tool, or else a new one that looks where the player does.
fn current_tool(battle: &Battle) -> RayTool {
    if let Some((_, tool)) = battle.ray_tools().next() {
        return *tool;
    }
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

/// A target is applied last, so that it can come before `from`.
fn adjust(tool: &mut RayTool, words: &mut Iter<String>) -> Result<(), String> {
    let (mut target, mut has_angle, mut has_reach) = (None, false, false);
    while let Some(word) = words.next() {
        let option = word.to_ascii_lowercase();
        has_angle |= matches!(&*option, "yaw" | "pitch" | "roll");
        has_reach |= option == "reach";
        match &*option {
            "from" => tool.position = point(word, words)?,
            "to" | "toward" => target = Some((point(word, words)?, option == "to")),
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
        Some((_, true)) if has_angle || has_reach => {
            Err("`to` sets the angles and the reach; give one or the other".into())
        }
        Some((end, true)) => tool.point_at(end),
        Some(_) if has_angle => Err("`toward` sets the angles; give one or the other".into()),
        Some((target, false)) => {
            tool.turn_toward(target);
            Ok(())
        }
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
