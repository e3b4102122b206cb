//! The group that plays when no other is asked for, and the bounds that go with a group.

use super::{Group, GroupClass};
use crate::games::redguard::actor::{Attr, Lifecycle, LivingState};
use crate::games::redguard::update::Turn;

/// Keeps the death animation from taking an exit.
const DEATH_LOOPS: u8 = 32;

impl Turn<'_> {
    /// A death group alone does not count: a fatal fall leaves one on an invulnerable player.
    pub fn is_dead(&self) -> bool {
        self.actor.lifecycle == Lifecycle::DEAD
            || (self.is_player() && self.state.controller.death.dying)
    }

    pub fn select_default_group(&mut self) {
        let death = self.state.controller.death;
        if self.is_player() && death.dying && death.group != Group::IDLE {
            return self.keep_dying(death.group);
        }
        let group = if self.is_dead() {
            self.dead_default()
        } else {
            self.living_default()
        };
        self.change_default_group(group);
    }

    /// The new default takes the old one's place, whether that is playing or pending.
    pub fn change_default_group(&mut self, group: Group) {
        let old = std::mem::replace(&mut self.actor.default_group, group);
        if old == group || self.state.outside.shell_script {
            return;
        }
        if self.actor.group() == old && !self.actor.animation.exiting {
            self.force(group);
        }
        if self.actor.animation.pending == old {
            self.request(group);
        }
    }

    fn keep_dying(&mut self, group: Group) {
        self.actor.default_group = group;
        let playback = &mut self.actor.animation;
        if playback.group == group {
            (playback.pending, playback.exiting, playback.loops) =
                (Group::NONE, false, DEATH_LOOPS);
        } else {
            self.force(group);
        }
    }

    fn living_default(&mut self) -> Group {
        let idle = Group(self.actor.attributes[Attr::PANIC_GROUP].into());
        if self.is_player() && self.actor.footing.surface.is_deep() {
            self.put_weapon_away();
            Group::SWIM_IDLE
        } else if self.actor.movement.on_rope {
            Group::ROPE_HANG
        } else if self.actor.living_state == LivingState::HANGING {
            Group::IDLE_LEDGE
        } else if self.is_sheathing() {
            idle
        } else if self.is_drawing() || self.holds_weapon() {
            Group::FIGHT_IDLE
        } else {
            self.actor.by_torch(idle, Group::IDLE_TORCH)
        }
    }

    fn dead_default(&self) -> Group {
        if self.actor.combat.capable {
            self.actor.combat.death_group
        } else if self.has_group(Group::DEATH_FIGHT_STAB_END) {
            Group::DEATH_FIGHT_STAB_END
        } else {
            Group::DEATH_FIGHT_HARD_END
        }
    }

    /// Gives a fighter the bounds of its group's class. Its spheres stay as they are.
    pub fn refresh_bounds(&mut self) {
        if !self.actor.combat.capable || !self.has_animation() {
            return;
        }
        let definition = &self.template.definition;
        let special = match self.actor.group().class() {
            GroupClass::Fallen => definition.fallen.as_ref().map(|(bounds, _)| *bounds),
            GroupClass::Fighting => definition.fighting_bounds,
            GroupClass::Ordinary => None,
        };
        self.actor.bounds = special.unwrap_or(self.actor.combat.ordinary_bounds);
    }
}
