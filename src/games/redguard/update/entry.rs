//! Entering a world: creating or waking its actors, and placing the player.

use std::sync::Arc;

use super::{Lists, Turn};
use crate::engine::field::Hidden;
use crate::engine::{ActorId, Actors, Keys, LevelEdit, Observer};
use crate::games::redguard::actor::{Actor, Attr, Footing, Movement};
use crate::games::redguard::animation::Group;
use crate::games::redguard::level::{Cell, Level, Worlds};
use crate::games::redguard::math::{Angle, Angles, Position};
use crate::games::redguard::player::{Controller, FULL_HEALTH};
use crate::games::redguard::rules;
use crate::games::redguard::script::Channel;
use crate::games::redguard::settings::Settings;
use crate::games::redguard::state::{Outside, State, WorldSnapshot};

impl State {
    /// A new game, with the player at a marker of a world.
    pub fn new(
        atlas: Worlds,
        settings: Settings,
        world: u16,
        marker: i32,
        heading: Angle,
    ) -> Result<Self, String> {
        let level = atlas.level(world)?;
        let position = marker_position(&level, marker)?;
        let mut state = Self {
            actors: Actors::default(),
            clock: Default::default(),
            settings: Arc::new(settings.adjusted_on_load()),
            controller: Controller::default(),
            outside: Outside {
                items_ready: true,
                ..Outside::default()
            },
            cheats: Default::default(),
            lists: Lists::default(),
            scratch: Default::default(),
            relocations: Default::default(),
            random: Default::default(),
            flags: Arc::new(level.program.symbols.initial_flags()),
            channels: Vec::new(),
            travel: Default::default(),
            level: Hidden(level),
            atlas: Hidden(Arc::new(atlas)),
        };
        for _ in Controller::ROLES {
            state.actors.push(Actor::default());
        }
        state.populate(position, heading, &mut Observer::off());
        Ok(state)
    }

    /// Leaves the current world as it is and enters another, or the same one again.
    pub fn load_world(
        &mut self,
        world: i32,
        marker: i32,
        heading: Angle,
        observer: &mut Observer,
    ) -> Result<(), String> {
        let number = u16::try_from(world).map_err(|_| format!("there is no world {world}"))?;
        let level = self.atlas.level(number)?;
        let position = marker_position(&level, marker)?;
        if self.actors.issued() + level.templates.len() >= usize::from(u16::MAX) {
            return Err(format!(
                "world {world} would take the actors past their limit of {}",
                u16::MAX
            ));
        }
        let players = Controller::ROLES
            .iter()
            .filter_map(|&id| self.actors.get(id))
            .cloned()
            .collect();
        let snapshots = Arc::make_mut(&mut self.travel.snapshots);
        let world = self.level.number;
        snapshots.retain(|snapshot| !snapshot.is_of(world));
        snapshots.push(WorldSnapshot { world, players });
        let health = self
            .selected_player()
            .map(|player| player.attributes[Attr::HEALTH]);
        self.level = Hidden(level);
        self.populate(position, heading, observer);
        self.give_roles_health(health.unwrap_or(FULL_HEALTH));
        Ok(())
    }

    /// Changes an object of any world. Before play begins, the player settles on what is now there.
    pub fn adjust_level(&mut self, edit: &LevelEdit) -> Result<(), String> {
        let level = Arc::new(
            self.atlas
                .level(edit.world)?
                .adjusted(&edit.object, &edit.choice)?,
        );
        Arc::make_mut(&mut self.atlas).replace(level.clone());
        if level.number == self.level.number {
            self.level = Hidden(level);
            if self.clock.passes == 0 {
                self.act(Keys::NONE, &mut Observer::off(), |turn| {
                    turn.put_player_on_ground()
                });
            }
        }
        Ok(())
    }

    /// The player's health is kept outside the worlds, and both roles get it on entering one.
    pub fn give_roles_health(&mut self, health: u8) {
        for id in Controller::ROLES {
            if let Some(role) = self.actors.get_mut(id) {
                role.attributes[Attr::HEALTH] = health;
            }
        }
    }

    pub(super) fn enter_requested_world(&mut self, observer: &mut Observer) {
        self.travel.requested = false;
        self.relocations.0 = self.relocations.wrapping_add(1);
        let [world, marker, heading] = std::mem::take(&mut self.travel.request);
        if let Err(cause) = self.load_world(world, marker, Angle(heading), observer) {
            observer.event(rules::SCRIPT_LOAD_WORLD_IGNORED, || {
                format!("LoadWorld is ignored: {cause}")
            });
        }
    }

    fn populate(&mut self, position: Position, heading: Angle, observer: &mut Observer) {
        let level = Arc::clone(&self.level);
        let mut snapshots = self.travel.snapshots.iter();
        let own = snapshots.find(|snapshot| snapshot.is_of(level.number));
        let returning = own.map(|snapshot| snapshot.players.clone());
        let mut created = Vec::new();
        if returning.is_none() {
            let placed = Level::PLAYER_ROLES..level.templates.len();
            created.extend(placed.filter_map(|template| {
                self.add_actor(Actor::create(&level, template, &self.settings))
            }));
        }
        for (template, id) in Controller::ROLES.into_iter().enumerate() {
            let saved = returning
                .as_ref()
                .and_then(|players| players.get(template).cloned());
            let mut role = saved.unwrap_or_else(|| Actor::create(&level, template, &self.settings));
            self.lists.admit(&mut role, Cell::of(position.units()));
            let is_idle = id != Controller::ROLES[0];
            (role.presence.hidden, role.presence.excluded) = (is_idle, is_idle);
            role.teleport(position);
            role.assign_angles(Angles::upright(heading));
            if returning.is_none() {
                (role.history.start_position, role.history.start_angles) = (position, role.angles);
            }
            if let Some(slot) = self.actors.get_mut(id) {
                *slot = role;
            }
        }
        self.travel.world = level.number;
        self.controller.enter_world();
        self.scratch.family_generations = 0;
        self.channels = Channel::all_of(self.residents());
        self.clock.restart_countdown();
        self.act(Keys::NONE, observer, |turn| {
            if returning.is_none() {
                turn.start_new_actors(&created);
            }
            turn.settle_player();
        });
    }

    /// Adds an actor at the front of its list.
    pub fn add_actor(&mut self, mut actor: Actor) -> Option<ActorId> {
        let cell = Cell::of(actor.position.units());
        self.lists.admit(&mut actor, cell);
        self.lists.stale = true;
        self.actors.push(actor)
    }

    /// Puts the player somewhere alive and at rest, which no rule of the game does.
    pub fn restart_player_at(&mut self, position: Position, heading: Angle) {
        let (level, id) = (Arc::clone(&self.level), self.controller.player());
        let Some(player) = self.actors.get_mut(id) else {
            return;
        };
        if std::mem::take(&mut self.controller.death).dying {
            player.attributes[Attr::HEALTH] =
                level.template(*player.source).attributes[Attr::HEALTH];
            player.lifecycle = Default::default();
        }
        (player.movement, player.footing) = (Movement::default(), Footing::default());
        player.living_state = Default::default();
        player.teleport(position);
        player.assign_angles(Angles::upright(heading));
        player.animation.reset();
        self.act(Keys::NONE, &mut Observer::off(), |turn| {
            turn.with_actor(id, |turn| {
                turn.select_default_group();
                turn.force(turn.actor.default_group);
            });
            turn.settle_player();
        });
    }
}

impl WorldSnapshot {
    /// It goes by the players, since `world` can be edited.
    fn is_of(&self, world: u16) -> bool {
        (self.players.first()).is_some_and(|it| it.source.world == world)
    }
}

fn marker_position(level: &Level, number: i32) -> Result<Position, String> {
    let marker = level.marker(number);
    marker
        .map(|marker| marker.position.q8())
        .ok_or_else(|| format!("world {} has no marker {number}", level.number))
}

impl Turn<'_> {
    fn start_new_actors(&mut self, placed: &[ActorId]) {
        let mut queue = 0u8;
        for &id in placed.iter().chain(&Controller::ROLES) {
            self.with_actor(id, |turn| {
                if turn.has_animation() {
                    turn.actor.attributes[Attr::MESS_GROUP] = queue;
                    queue = queue.wrapping_add(1);
                }
                turn.request(Group::IDLE);
                turn.request(Group::IDLE);
                if Controller::ROLES.contains(&id) {
                    turn.force(turn.actor.default_group);
                }
            });
        }
        self.form_families();
    }

    /// Places the models around the player, so that he can settle on an actor's deck too.
    fn settle_player(&mut self) {
        self.state.lists.stale = true;
        self.select_region();
        self.refresh_families();
        self.for_each_active(Self::place_missing_model);
        self.put_player_on_ground();
    }

    fn put_player_on_ground(&mut self) {
        self.with_actor(self.player(), |turn| {
            turn.settle();
            let (position, history) = (turn.actor.position, &mut turn.actor.history);
            (
                history.previous_position,
                history.stable_position,
                history.dry_position,
            ) = (position, position, position);
        });
    }

    /// The next update presents every actor again, and must not find its last turn already made.
    fn place_missing_model(&mut self) {
        if self.actor.presence.model < 0 {
            let matrix = self.actor.matrix;
            self.present();
            self.actor.matrix = matrix;
        }
    }
}
