//! The item in the hand, and a torch: lighting it, burning it down and putting it out.

use crate::games::redguard::actor::{Attr, LivingState};
use crate::games::redguard::animation::Group;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// One and a half times the `torch_time` of the game's ITEM.INI.
const NEW_TORCH: u8 = 90;
/// What the goldfinger cheat keeps the player's torch at.
const ENDLESS_TORCH: u8 = 100;
/// A torch burns in one of this many passes of the world loop.
const BURN_PERIOD: u32 = 8;

impl Turn<'_> {
    /// Whether it is lighting or dousing a torch, or still plays the group for that.
    pub fn is_handling_torch(&self) -> bool {
        self.actor.living_state.is_handling_torch()
            || matches!(
                self.actor.group(),
                Group::LIGHT_TORCH | Group::UNLIGHT_TORCH
            )
    }

    /// Puts an item in the actor's hand, if that is free to take one.
    pub fn take_in_hand(&mut self, item: u8) {
        let outside = &self.state.outside;
        let is_busy = self.actor.living_state.is_on_ledge() || self.actor.is_in_air();
        if outside.items_ready && !outside.shell_script && !is_busy && self.can_hold_item() {
            self.actor.equipment.hand_item = item;
        }
    }

    fn can_hold_item(&self) -> bool {
        !self.actor.footing.surface.is_deep() && !self.holds_weapon()
    }

    /// Starts to light the torch, if the actor stands dry and unarmed.
    pub fn light_torch(&mut self) {
        let actor = &self.actor;
        let is_unable = actor.footing.surface.is_water()
            || actor.living_state.is_on_ledge()
            || actor.has_torch()
            || actor.movement.is_airborne()
            || self.holds_weapon();
        if !is_unable {
            self.start_handling_torch(Group::LIGHT_TORCH, LivingState::LIGHTING_TORCH);
        }
    }

    /// Starts to put the torch out.
    pub fn douse_torch(&mut self) {
        self.start_handling_torch(Group::UNLIGHT_TORCH, LivingState::DOUSING_TORCH);
    }

    fn start_handling_torch(&mut self, group: Group, state: LivingState) {
        let is_busy = self.actor.living_state.is_bouncing()
            || self.is_handling_torch()
            || self.is_handling_sword();
        if is_busy || !self.can_carry() || !self.has_group(group) {
            return;
        }
        self.request(group);
        self.actor.living_state = state;
        if self.actor.equipment.hand_item == 0 {
            self.event(rules::TORCH_NEVER_ENDS, || {
                format!("{state} never ends while hand_item is 0")
            });
        }
    }

    /// What each update does to the item in the hand and to a burning torch.
    pub fn tend_torch(&mut self) {
        if self.actor.equipment.hand_item != 0 {
            self.go_on_handling_torch();
        }
        let burns = self.actor.has_torch() && self.actor.living_state != LivingState::DOUSING_TORCH;
        if burns && self.state.clock.passes.is_multiple_of(BURN_PERIOD) {
            self.burn_torch();
        }
    }

    fn go_on_handling_torch(&mut self) {
        if !self.can_hold_item() {
            return self.drop_item();
        }
        let state = self.actor.living_state;
        match state {
            LivingState::LIGHTING_TORCH
                if self.plays_up_to(Group::LIGHT_TORCH, Attr::LIGHT_FRAME) =>
            {
                self.finish_lighting()
            }
            LivingState::DOUSING_TORCH
                if self.plays_up_to(Group::UNLIGHT_TORCH, Attr::UNLIGHT_FRAME) =>
            {
                self.finish_dousing()
            }
            _ => {}
        }
    }

    fn finish_lighting(&mut self) {
        let equipment = &mut self.actor.equipment;
        let saved = equipment.saved_torch.first().filter(|&&left| left != 0);
        equipment.torch_timer = saved.copied().unwrap_or(NEW_TORCH);
        self.actor.living_state = LivingState::ORDINARY;
        self.event(rules::TORCH_LIT, || "lights the torch".into());
    }

    fn finish_dousing(&mut self) {
        let equipment = &mut self.actor.equipment;
        let left = std::mem::take(&mut equipment.torch_timer);
        equipment.saved_torch = (left != 0).then_some(left).into_iter().collect();
        self.drop_item();
    }

    fn drop_item(&mut self) {
        let item = std::mem::take(&mut self.actor.equipment.hand_item);
        if self.actor.living_state.is_handling_torch() {
            self.actor.living_state = LivingState::ORDINARY;
        }
        self.event(rules::TORCH_ITEM_PUT_AWAY, || {
            format!("puts item {item} away")
        });
    }

    fn burn_torch(&mut self) {
        let (surface, ticks) = (self.actor.footing.surface, self.ticks().clamp(0, 255) as u8);
        let is_endless = self.is_player() && self.state.cheats.goldfinger != 0;
        let timer = &mut self.actor.equipment.torch_timer;
        if is_endless {
            *timer = ENDLESS_TORCH;
        } else if surface.is_deep() {
            *timer = 0;
        } else if surface.is_water() {
            self.douse_torch();
        } else {
            *timer = timer.saturating_sub(ticks);
            if *timer == 0 {
                self.douse_torch();
            }
        }
    }
}
