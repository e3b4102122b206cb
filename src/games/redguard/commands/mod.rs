//! Commands that change the state from outside an update. Most are the original console's.

mod places;
pub mod words;

use std::sync::Arc;

use super::animation::Group;
use super::player::Cause;
use super::state::State;
use crate::engine::{ActorId, CommandSpec, did_you_mean};
use words::matches_pattern;

const MORE_THAN_ANY_HEALTH: i32 = 256;

pub const SPECS: &[CommandSpec] = &[
    spec(
        "marker",
        "NAME",
        "Puts the player at a marker, alive and at rest.",
    ),
    spec(
        "getmapmarker",
        "NUMBER",
        "Moves the player to a marker, and changes nothing else.",
    ),
    spec(
        "setmarker",
        "NUMBER",
        "Saves the player's pose under a number.",
    ),
    spec(
        "getmarker",
        "NUMBER",
        "Gives the player a saved pose of this world.",
    ),
    spec("goto", "ACTOR", "Moves the player to an actor."),
    spec(
        "load",
        "WORLD[,MARKER][,ANGLE]",
        "Enters a world, leaving this one as it is.",
    ),
    spec(
        "setflag",
        "PATTERN,VALUE[,1]",
        "Sets each script flag that matches; with 1, marks it as set.",
    ),
    spec(
        "script",
        "disable [NAME]",
        "Stops the actors that have this script; with no name, none.",
    ),
    spec("kill", "ACTOR", "Takes all of an actor's health."),
    spec(
        "warmclock",
        "FPS",
        "Sets the clock as if it had long been measuring this frame rate.",
    ),
    spec(
        "request",
        "GROUP [ACTOR]",
        "Asks for an animation group, as the rules do.",
    ),
    spec(
        "force",
        "GROUP [ACTOR]",
        "Starts an animation group whatever is playing.",
    ),
];

const fn spec(
    name: &'static str,
    arguments: &'static str,
    description: &'static str,
) -> CommandSpec {
    CommandSpec {
        name,
        arguments,
        description,
    }
}

impl State {
    pub(super) fn run_command(&mut self, name: &str, arguments: &[String]) -> Result<(), String> {
        let line = arguments.join(" ");
        let text = words::before_semicolon(&line);
        match (name, &words::split(text)[..]) {
            ("marker", [_, ..]) => self.go_to_marker(text),
            ("getmapmarker", [number]) => self.move_to_marker(self.number(number)?),
            ("setmarker", [number]) => self.save_pose(self.number(number)?),
            ("getmarker", [number]) => self.restore_pose(self.number(number)?),
            ("goto", [actor]) => self.move_to_actor(self.actor_numbered(actor)?),
            ("load", [world, rest @ ..]) if rest.len() <= 2 => self.load(world, rest),
            ("setflag", [pattern, value, status @ ..]) if status.len() <= 1 => {
                self.set_flags(pattern, value, status.first().copied())
            }
            ("script", [action, script @ ..]) if action.eq_ignore_ascii_case("disable") => {
                self.disable_script(&script.join(" "))
            }
            ("kill", [actor]) => self.kill(self.actor_numbered(actor)?),
            ("warmclock", [fps]) => self.clock.warm_up(fps, &self.settings),
            ("request" | "force", [group]) => {
                self.play(group, self.controller.player(), name == "force")
            }
            ("request" | "force", [group, actor]) => {
                self.play(group, self.actor_numbered(actor)?, name == "force")
            }
            _ => Err(match SPECS.iter().find(|spec| spec.name == name) {
                Some(spec) => format!("usage: {name} {}", spec.arguments),
                None => format!("Redguard has no command `{name}`"),
            }),
        }
    }

    fn actor_numbered(&self, word: &str) -> Result<ActorId, String> {
        let id = ActorId(
            word.parse()
                .map_err(|_| format!("`{word}` is not an actor's number"))?,
        );
        self.resident(id)
            .map(|_| id)
            .map_err(|error| error.to_string())
    }

    /// The index of each script flag whose name fits a pattern; an error if there is none.
    pub fn flags_matching(&self, pattern: &str) -> Result<Vec<usize>, String> {
        let names = self
            .level
            .program
            .symbols
            .flags
            .iter()
            .take(self.flags.len())
            .map(|flag| &flag.name);
        let numbered = names.clone().enumerate();
        let found: Vec<_> = numbered
            .filter(|(_, name)| matches_pattern(name, pattern))
            .map(|(index, _)| index)
            .collect();
        if found.is_empty() {
            return Err(format!(
                "no flag matches `{pattern}`{}",
                did_you_mean(pattern, names)
            ));
        }
        Ok(found)
    }

    fn set_flags(
        &mut self,
        pattern: &str,
        value: &str,
        status: Option<&str>,
    ) -> Result<(), String> {
        let (found, value) = (self.flags_matching(pattern)?, self.number(value)?);
        if status.map(|status| self.number(status)).transpose()? == Some(0) {
            return Err("a status of 0 corrupts the flag in the original; clear `flags[N].latched` with `set`".into());
        }
        for index in found {
            let flag = &mut Arc::make_mut(&mut self.flags)[index];
            (flag.value, flag.latched) = (value, flag.latched || status.is_some());
        }
        Ok(())
    }

    fn disable_script(&mut self, name: &str) -> Result<(), String> {
        let scripts = || {
            self.residents()
                .map(|(id, actor)| (id, &self.level.template(*actor.source).definition.name))
        };
        let found = scripts().find(|(_, script)| script.eq_ignore_ascii_case(name));
        self.lists.disabled_like = match found {
            _ if name.is_empty() => None,
            Some((id, _)) => Some(id),
            None => {
                return Err(format!(
                    "no actor has the script `{name}`{}",
                    did_you_mean(name, scripts().map(|(_, script)| script))
                ));
            }
        };
        Ok(())
    }

    fn kill(&mut self, id: ActorId) -> Result<(), String> {
        self.act_as(id, |turn| {
            turn.change_health(-MORE_THAN_ANY_HEALTH, Cause::NONE)
        });
        Ok(())
    }

    fn play(&mut self, name: &str, id: ActorId, forced: bool) -> Result<(), String> {
        let group = Group::named(name)?;
        let actor = self.resident(id).map_err(|error| error.to_string())?;
        let template = self.level.template(*actor.source);
        if template.definition.groups.get(group).is_none() {
            return Err(format!("{} has no group {group}", template.name));
        }
        self.act_as(id, |turn| match forced {
            true => turn.force(group),
            false => turn.request(group),
        });
        Ok(())
    }
}
