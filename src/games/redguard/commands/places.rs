//! Commands that put the player somewhere else.

use std::sync::Arc;

use crate::engine::{ActorId, Observer};
use crate::games::redguard::math::{Angle, Angles, Position};
use crate::games::redguard::state::{SavedPose, State};

impl State {
    pub(super) fn go_to_marker(&mut self, name: &str) -> Result<(), String> {
        if let Some(marker) = self.level.marker(self.level.marker_number(name)?) {
            self.restart_player_at(marker.position.q8(), marker.heading);
        }
        Ok(())
    }

    pub(super) fn move_to_marker(&mut self, number: i32) -> Result<(), String> {
        let marker = self
            .level
            .marker(number)
            .ok_or_else(|| format!("there is no marker {number}"))?;
        self.put_player(marker.position.q8(), None)
    }

    /// Where the original puts him is not known.
    pub(super) fn move_to_actor(&mut self, id: ActorId) -> Result<(), String> {
        let actor = self.resident(id).map_err(|error| error.to_string())?;
        self.put_player(actor.effective_position(), None)
    }

    pub(super) fn save_pose(&mut self, number: i32) -> Result<(), String> {
        let player = self.selected_player().ok_or("there is no player")?;
        let pose = SavedPose {
            world: self.level.number,
            number,
            position: player.position,
            angles: player.angles,
        };
        let poses = Arc::make_mut(&mut self.travel.saved_poses);
        poses.retain(|old| (old.world, old.number) != (pose.world, number));
        poses.push(pose);
        Ok(())
    }

    pub(super) fn restore_pose(&mut self, number: i32) -> Result<(), String> {
        let mut poses = self.travel.saved_poses.iter();
        let pose = poses.find(|pose| (pose.world, pose.number) == (self.level.number, number));
        let pose =
            pose.ok_or_else(|| format!("`setmarker {number}` has saved no pose in this world"))?;
        self.put_player(pose.position, Some(pose.angles))
    }

    pub(super) fn load(&mut self, world: &str, rest: &[&str]) -> Result<(), String> {
        let optional = |index: usize| rest.get(index).map_or(Ok(0), |word| self.number(word));
        let (world, marker, heading) = (self.number(world)?, optional(0)?, Angle(optional(1)?));
        self.load_world(world, marker, heading.wrapped(), &mut Observer::off())
    }

    fn put_player(&mut self, position: Position, angles: Option<Angles>) -> Result<(), String> {
        let player = self
            .actors
            .get_mut(self.controller.player())
            .ok_or("there is no player")?;
        player.teleport(position);
        if let Some(angles) = angles {
            player.assign_angles(angles);
        }
        Ok(())
    }
}
