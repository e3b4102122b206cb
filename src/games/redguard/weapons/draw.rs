//! Whether a weapon is held, and the ways it comes out and goes back.

use super::CombatFlags;
use crate::engine::ActorId;
use crate::games::redguard::actor::{Actor, Attr, Lifecycle, LivingState};
use crate::games::redguard::animation::Group;
use crate::games::redguard::level::Level;
use crate::games::redguard::rules;
use crate::games::redguard::script::Disabled;
use crate::games::redguard::state::Outside;
use crate::games::redguard::update::Turn;

const SHEATHING_COOLDOWN: i32 = 24;

/// The gates that every weapon rule shares.
fn can_carry(actor: &Actor, level: &Level, outside: &Outside) -> bool {
    outside.items_ready && !outside.shell_script && level.is_animated(actor)
}

pub fn is_sheathing(actor: &Actor, level: &Level, outside: &Outside) -> bool {
    let sheathes =
        actor.living_state == LivingState::SHEATHING || actor.group() == Group::SHEATH_SWORD;
    sheathes && can_carry(actor, level, outside)
}

pub fn holds_weapon(actor: &Actor, level: &Level, outside: &Outside) -> bool {
    let is_drawn = actor.equipment.weapon_drawn && actor.combat.capable;
    actor.attributes.is_set(Attr::HOLDING_WEAPON)
        || (is_drawn && can_carry(actor, level, outside) && !is_sheathing(actor, level, outside))
}

impl Turn<'_> {
    pub fn holds_weapon(&self) -> bool {
        holds_weapon(&self.actor, self.level, &self.state.outside)
    }

    pub fn is_armed(&self, id: ActorId) -> bool {
        self.other(id)
            .is_some_and(|actor| holds_weapon(actor, self.level, &self.state.outside))
    }

    pub fn is_in_stance(&self) -> bool {
        self.holds_weapon() || self.actor.combat.has(CombatFlags::STANCE)
    }

    pub fn is_sheathing(&self) -> bool {
        is_sheathing(&self.actor, self.level, &self.state.outside)
    }

    pub fn is_drawing(&self) -> bool {
        let draws = self.actor.living_state == LivingState::DRAWING
            || self.actor.group() == Group::DRAW_SWORD;
        draws && self.can_carry()
    }

    pub fn is_handling_sword(&self) -> bool {
        self.is_drawing() || self.is_sheathing()
    }

    pub(super) fn can_carry(&self) -> bool {
        can_carry(&self.actor, self.level, &self.state.outside)
    }

    /// Why the actor is in no state even to reach for its weapon.
    fn reason_not_to_reach(&self) -> Option<&'static str> {
        let (state, movement) = (self.actor.living_state, &self.actor.movement);
        let reasons = [
            (!self.can_carry(), "it cannot carry a weapon now"),
            (movement.on_rope, "it is on a rope"),
            (state.is_bouncing(), "it is bouncing"),
            (
                self.is_handling_sword(),
                "it is already drawing or sheathing",
            ),
            (self.holds_weapon(), "it holds one already"),
            (movement.is_airborne(), "it is jumping or falling"),
            (state == LivingState::HANGING, "it is hanging"),
            (
                self.is_player() && self.actor.is_gremlin(),
                "the gremlin has none",
            ),
        ];
        reasons
            .into_iter()
            .find_map(|(holds, reason)| holds.then_some(reason))
    }

    fn refuse_to_draw(&mut self, reason: &str) {
        self.event(rules::SWORD_NOT_DRAWN, || {
            format!("draws no sword: {reason}")
        });
    }

    /// Starts to draw. Until the sword is out the body meets no walls and the feet no ground.
    pub fn draw_weapon(&mut self) {
        if let Some(reason) = self.reason_not_to_reach() {
            return self.refuse_to_draw(reason);
        }
        if self.actor.equipment.hand_item != 0 || !self.actor.attributes.is_set(Attr::WEAPON) {
            self.refuse_to_draw("its hand is full, or attr_weapon is 0");
            return self.put_weapon_away();
        }
        if self.actor.living_state.is_on_ledge() || self.actor.footing.surface.is_deep() {
            return self.refuse_to_draw("it is on a ledge or in deep water");
        }
        self.actor.living_state = LivingState::DRAWING;
        if self.is_player() {
            self.actor.combat.flags |= CombatFlags::STANCE;
        }
        self.event(rules::SWORD_DRAWS, || "starts to draw the sword".into());
    }

    /// In place of the ground response the original runs the draw admission, which always refuses
    /// in these two states. So nothing happens, and that is how a draw gets past a wall.
    pub fn handle_sword_in_place_of_ground(&mut self) {
        self.event(rules::SWORD_SKIPS_COLLISION, || {
            "meets neither ground nor walls while drawing or sheathing".into()
        });
    }

    pub fn sheathe(&mut self) {
        let combat = &self.actor.combat;
        let is_ready = self.settings().task_system == 1
            && self.has_animation()
            && combat.capable
            && combat.cooldown == 0;
        if !is_ready
            || self.actor.living_state.is_bouncing()
            || self.is_handling_sword()
            || !self.holds_weapon()
        {
            return;
        }
        self.actor.living_state = LivingState::SHEATHING;
        self.actor.movement.state_timer = 0;
        self.actor.combat.flags -= CombatFlags::STANCE;
        self.actor.combat.cooldown = SHEATHING_COOLDOWN;
        self.event(rules::SWORD_SHEATHES, || {
            "starts to sheathe the sword".into()
        });
    }

    /// Sheathes at once, with no animation.
    pub fn put_weapon_away(&mut self) {
        if self.is_player() && matches!(self.actor.group(), Group::DRAW_SWORD | Group::SHEATH_SWORD)
        {
            self.force(self.actor.default_group);
        }
        if self.actor.living_state.is_handling_sword() {
            self.actor.living_state = LivingState::ORDINARY;
            self.actor.movement.state_timer = 0;
        }
        if std::mem::take(&mut self.actor.equipment.weapon_drawn) {
            self.actor.combat.flags -= CombatFlags::STANCE;
        }
    }

    /// The pass that shows the weapon, which is also what ends a draw or a sheathing.
    pub fn present_weapon(&mut self) {
        if !self.can_carry() || !self.actor.attributes.is_set(Attr::WEAPON) {
            return;
        }
        self.actor.equipment.weapon_drawn &= self.actor.combat.capable;
        let state = self.actor.living_state;
        match state {
            LivingState::DRAWING if self.plays_up_to(Group::DRAW_SWORD, Attr::DRAW_FRAME) => {
                self.finish_handling(true)
            }
            LivingState::SHEATHING if self.actor.group() != Group::SHEATH_SWORD => {
                self.request(Group::SHEATH_SWORD)
            }
            LivingState::SHEATHING if self.has_reached(Group::SHEATH_SWORD, Attr::SHEATH_FRAME) => {
                self.finish_handling(false);
                if self.actor.animation.pending == Group::SHEATH_SWORD {
                    self.actor.animation.pending = Group::NONE;
                }
            }
            _ => {}
        }
    }

    /// Requests a group, and says whether it has come to the frame that an attribute names.
    pub(super) fn plays_up_to(&mut self, group: Group, frame: Attr) -> bool {
        self.request(group);
        self.has_reached(group, frame)
    }

    fn has_reached(&self, group: Group, frame: Attr) -> bool {
        self.actor.group() == group
            && self.actor.animation.real_frame >= self.actor.attributes[frame]
    }

    fn finish_handling(&mut self, drawn: bool) {
        self.actor.equipment.weapon_drawn = drawn;
        self.actor.living_state = LivingState::ORDINARY;
    }

    pub fn begin_combat(&mut self) {
        if !self.is_player() {
            self.actor.script.disabled |= Disabled::HOOK;
        }
        if std::mem::replace(&mut self.actor.lifecycle, Lifecycle::COMBAT) == Lifecycle::COMBAT {
            return;
        }
        if !self.actor.attributes.is_set(Attr::WEAPON) {
            self.finish_handling(true);
        } else if !self.has_group(Group::DRAW_SWORD) {
            self.put_weapon_away();
            self.finish_handling(true);
        } else if !self.actor.equipment.weapon_drawn {
            self.draw_weapon();
            self.request(Group::DRAW_SWORD);
        }
        self.actor.combat.flags |= CombatFlags::STANCE;
        self.event(rules::COMBAT_OPENING_TAUNT, || {
            "the taunt that opens a fight".into()
        });
    }

    pub fn end_combat(&mut self) {
        if !self.actor.combat.capable {
            self.event(rules::COMBAT_RECORD_MISSING, || {
                "endCombat on an actor with no combat record, which crashes the original".into()
            });
        }
        self.sheathe();
        self.actor.lifecycle = Lifecycle::AT_EASE;
        self.actor.script.ai_mode = 0;
        self.actor.script.disabled -= Disabled::HOOK;
        self.actor.combat.flags -= CombatFlags::STANCE;
    }
}
