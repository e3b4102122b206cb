//! Commands that change the state from outside an update.

use super::animation::Group;
use super::math::Angle;
use super::state::State;
use crate::engine::{ActorId, CommandSpec, Keys, Observer, did_you_mean};

pub const SPECS: &[CommandSpec] = &[
    CommandSpec {
        name: "marker",
        arguments: "NAME",
        description: "Puts the player at a marker, alive and at rest",
    },
    CommandSpec {
        name: "load",
        arguments: "WORLD[,MARKER][,ANGLE]",
        description: "Enters a world, leaving this one as it is",
    },
    CommandSpec {
        name: "request",
        arguments: "GROUP [ACTOR]",
        description: "Asks for an animation group, as the rules do",
    },
    CommandSpec {
        name: "force",
        arguments: "GROUP [ACTOR]",
        description: "Starts an animation group whatever is playing",
    },
];

impl State {
    pub(super) fn run_command(&mut self, name: &str, arguments: &[String]) -> Result<(), String> {
        match (name, arguments) {
            ("marker", [_, ..]) => self.go_to_marker(&arguments.join(" ")),
            ("load", [_, ..]) => self.load(&arguments.join(" ")),
            ("request" | "force", [group, actor @ ..]) if actor.len() < 2 => {
                self.play(group, actor.first(), name == "force")
            }
            _ => Err(match SPECS.iter().find(|spec| spec.name == name) {
                Some(spec) => format!("usage: {name} {}", spec.arguments),
                None => format!("Redguard has no command `{name}`"),
            }),
        }
    }

    fn go_to_marker(&mut self, name: &str) -> Result<(), String> {
        let number = self.level.marker_number(name)?;
        if let Some(marker) = self.level.marker(number) {
            self.restart_player_at(marker.position.q8(), marker.heading);
        }
        Ok(())
    }

    fn load(&mut self, text: &str) -> Result<(), String> {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let numbers = words.map(|word| {
            word.parse()
                .map_err(|_| format!("`{word}` is not a whole number"))
        });
        let (world, marker, heading) = match numbers.collect::<Result<Vec<i32>, _>>()?[..] {
            [world] => (world, 0, 0),
            [world, marker] => (world, marker, 0),
            [world, marker, heading] => (world, marker, heading),
            _ => return Err("usage: load WORLD[,MARKER][,ANGLE]".into()),
        };
        self.load_world(
            world,
            marker,
            Angle(heading).wrapped(),
            &mut Observer::off(),
        )
    }

    fn play(&mut self, name: &str, actor: Option<&String>, forced: bool) -> Result<(), String> {
        let group = Group::parse(name).ok_or_else(|| {
            let names = Group::NAMES
                .iter()
                .map(|(_, name)| name.to_ascii_lowercase());
            format!("there is no group `{name}`{}", did_you_mean(name, names))
        })?;
        let id = match actor {
            Some(word) => ActorId(
                word.parse()
                    .map_err(|_| format!("`{word}` is not an actor's number"))?,
            ),
            None => self.controller.player(),
        };
        let template = self
            .level
            .template(*self.resident(id).map_err(|error| error.to_string())?.source);
        if template.definition.groups.get(group).is_none() {
            return Err(format!("{} has no group {group}", template.name));
        }
        self.act(Keys::NONE, &mut Observer::off(), |turn| {
            turn.with_actor(id, |turn| {
                if forced {
                    turn.force(group)
                } else {
                    turn.request(group)
                }
            })
        });
        Ok(())
    }
}
