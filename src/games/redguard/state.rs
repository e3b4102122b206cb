//! Everything that the engine remembers between updates.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::actor::{Actor, ModelFlags};
use super::clock::Clock;
use super::level::{Level, Worlds};
use super::math::{Angles, Normal, Position, Random};
use super::player::{Controller, LedgeRecord};
use super::script::{Channel, Flag};
use super::settings::Settings;
use super::update::Lists;
use crate::engine::field::{Hidden, fields};
use crate::engine::{ActorId, Actors};

fields! {
    /// The state of a Redguard scene.
    #[derive(Clone)]
    pub struct State {
        /// The actors of every world that has been entered. The first two are the player roles.
        pub actors: Actors<Actor>,
        /// How much time each update covers.
        pub clock: Clock,
        /// The values of SYSTEM.INI.
        pub settings: Arc<Settings>,
        /// What is kept about the selected player outside his actor.
        pub controller: Controller,
        /// Systems that are not simulated, as far as movement reads them.
        pub outside: Outside,
        /// The original's cheats.
        pub cheats: Cheats,
        /// Which actors update, and in what order.
        pub lists: Lists,
        /// Results that one actor's queries leave for the next.
        pub scratch: Scratch,
        /// The generator that all random numbers come from.
        pub random: Random,
        /// The global flags of scripts.
        pub flags: Arc<Vec<Flag>>,
        /// The channels on which scripts wait for each other.
        pub channels: Vec<Channel>,
        /// The worlds that have been entered.
        pub travel: Travel,
        /// The current world.
        pub level: Hidden<Arc<Level>>,
        /// Where other worlds come from.
        pub atlas: Hidden<Arc<Worlds>>,
        /// Counts the times that the player was put somewhere. No rule reads it.
        pub relocations: Hidden<u32>,
    }
}

impl State {
    pub fn selected_player(&self) -> Option<&Actor> {
        self.actors.get(self.controller.player())
    }

    /// The actors of the current world, by rising id.
    pub fn residents(&self) -> impl DoubleEndedIterator<Item = (ActorId, &Actor)> {
        self.actors
            .iter()
            .filter(|(_, actor)| actor.source.world == self.level.number)
    }
}

fields! {
    /// Systems that are not simulated, as far as movement reads them.
    #[derive(Clone, Debug, Default)]
    pub struct Outside {
        /// Nonzero ignores the keys and makes the player immovable. Scripts set it.
        pub lockout: i16,
        /// 1 while a dialogue takes the keys.
        pub dialogue: i16,
        /// 1 while a topic menu takes the keys.
        pub topic_menu: i16,
        /// Whether a script is lining the player up, which makes him immovable.
        pub lining_up: bool,
        /// Whether the camera is changing over, which suspends recovery from inside the terrain.
        pub camera_transition: bool,
        /// Whether the item system is ready. No weapon works without it.
        pub items_ready: bool,
        /// Whether the item system is paused, which frees the keys while the sword is handled.
        pub items_paused: bool,
        /// Whether a shell script is running, which suspends weapons and default groups.
        pub shell_script: bool,
        /// Whether the player skips the obstacle probes.
        pub alternate_collision: bool,
        /// Whether the player's surface is left as it is.
        pub surface_exclusion: bool,
        /// Whether the player survives losing all his health.
        pub death_suppressed: bool,
        /// Whether a rope has just been let go.
        pub rope_released: bool,
    }
}

impl Outside {
    pub fn takes_the_keys(&self) -> bool {
        self.lockout != 0 || self.dialogue == 1 || self.topic_menu == 1
    }
}

fields! {
    /// The cheats. `task` and `animation` are the settings task_system and animation_system.
    #[derive(Clone, Debug, Default)]
    pub struct Cheats {
        /// 1 keeps the player at his height, with no fall.
        pub magiccarpet: i32,
        /// Nonzero keeps the player from harm.
        pub drevil: i32,
        /// Nonzero stops every actor but the player.
        pub drno: i32,
        /// Nonzero keeps a burning torch from running out.
        pub goldfinger: i32,
        /// Nonzero makes the player seem far away to scripts.
        pub neversaydie: i32,
        /// Nonzero lets the three switches below fly the player.
        pub yeahbaby: i32,
        /// With yeahbaby: -1 holds Page Up and 1 Page Down, for 16 units an update.
        pub fly_vertical: i8,
        /// With yeahbaby: holds Insert, which flies forward.
        pub fly_forward: bool,
        /// With yeahbaby: the switch of the Home key, which turns the ground off.
        pub fly_hover: bool,
        /// Its effect is not known, so it has none.
        pub moonraker: i32,
        /// Shows navigation nodes in the original, so it has no effect.
        pub nodemarker: i32,
        /// It has no effect in the original either.
        pub oddjob: i32,
    }
}

fields! {
    /// Results that one actor's queries leave for the next.
    #[derive(Clone, Debug, Default)]
    pub struct Scratch {
        /// Whether the last surface that was stored is deadly.
        pub surface_veto: bool,
        /// The normal of the last support that was found.
        pub support_normal: Normal,
        /// The collision flags of that support.
        pub support_flags: ModelFlags,
        /// How many faces the last body query touched. Any ends a slide.
        pub body_contacts: u8,
        /// The ledges that the last scan found.
        pub ledges: ArrayVec<LedgeRecord, 4>,
        /// How often attached actors have been placed, up to 255.
        pub family_generations: u8,
        /// The actor whose strings a script's parameters name.
        pub script_source: Option<ActorId>,
    }
}

fields! {
    /// The worlds that have been entered.
    #[derive(Clone, Debug, Default)]
    pub struct Travel {
        /// The number of the current world. It is for reading; `load` changes worlds.
        pub world: u16,
        /// Whether a script has asked for another world, to be entered when this update ends.
        pub requested: bool,
        /// The world, marker and heading that it asked for.
        pub request: [i32; 3],
        /// 1 if a script has asked for the gremlin, 2 for Cyrus, 3 for both in that order.
        pub role_request: u8,
        /// The player records of the worlds that have been left. Their other actors just sleep.
        pub snapshots: Arc<Vec<WorldSnapshot>>,
        /// The poses that `setmarker` has saved.
        pub saved_poses: Arc<Vec<SavedPose>>,
    }
}

fields! {
    /// The player records of a world that has been left.
    #[derive(Clone, Debug)]
    pub struct WorldSnapshot {
        /// The world's number.
        pub world: u16,
        /// Cyrus and the gremlin as they left it.
        pub players: Vec<Actor>,
    }
}

fields! {
    /// A pose of the player that `getmarker` returns to.
    #[derive(Clone, Debug)]
    pub struct SavedPose {
        /// The world that it is in.
        pub world: u16,
        /// Its number.
        pub number: i32,
        /// Where he was.
        pub position: Position => unit("1/256 map unit"),
        /// How he was turned.
        pub angles: Angles,
    }
}
