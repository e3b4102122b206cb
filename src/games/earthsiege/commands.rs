//! The engine's own commands.

use super::Battle;
use super::actor::{Actor, Herc};
use super::aim::{self, AIM};
use super::locomotion::Body;
use super::math::Vector;
use crate::engine::{CommandSpec, EditError, View, place_among};

const MARKER: CommandSpec = CommandSpec {
    name: "marker",
    arguments: "NAME",
    description: "Stands the player at a marker, at rest.",
};
pub(super) const ALL: &[CommandSpec] = &[AIM, MARKER];

pub(super) fn run(battle: &mut Battle, name: &str, words: &[String]) -> Result<(), EditError> {
    match name {
        _ if name == AIM.name => aim::run(battle, words),
        _ if name == MARKER.name => marker(battle, &words.join(" ")).map_err(EditError::Refused),
        _ => Err(EditError::Refused(format!(
            "Earthsiege has no command `{name}`"
        ))),
    }
}

fn marker(battle: &mut Battle, name: &str) -> Result<(), String> {
    let spots = &battle.level.spots;
    let names: Vec<_> = spots.iter().map(|spot| spot.name.as_str()).collect();
    let spot = &spots[place_among("marker", name, &names, "the scene")?];
    let player = battle.player().and_then(|id| Some((id, *battle.herc(id)?)));
    let (id, herc) = player.ok_or("there is no player")?;
    let Body { profile, legs, .. } = herc.body;
    let position = spot.position + Vector::new(0, 0, profile.stand_height.into());
    let body = Body {
        legs,
        ..Body::new(profile, position, spot.yaw)
    };
    battle.actors.store(id, Actor::Herc(Herc { body, ..herc }));
    Ok(())
}
