//! What the rest of the engine asks of ledges: to take hold, climb up, move along and let go.

use crate::games::redguard::actor::{Attr, LivingState};
use crate::games::redguard::math::{Position, Q8};
use crate::games::redguard::motion::Side;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// A caught ledge cannot be let go for this many ticks, so a held jump key does not drop it.
const HOLD_TIME: i32 = 16;

impl Turn<'_> {
    pub(super) fn uses_ledges(&self) -> bool {
        self.is_player() && !self.actor.is_gremlin()
    }

    pub(super) fn is_busy_with_torch(&self) -> bool {
        self.actor.has_torch()
            || (self.is_handling_torch() && self.animates() && !self.state.outside.shell_script)
    }

    /// Tries to catch a ledge from the air, and says whether one is held.
    pub fn serve_edge(&mut self) -> bool {
        let state = self.actor.living_state;
        if self.actor.footing.surface.is_deep() {
            if state == LivingState::HANGING && self.uses_ledges() && !self.is_busy_with_torch() {
                self.release_ledge();
                self.run_ledge_transition();
            }
            return false;
        }
        let Some(holds) = self.try_ledge() else {
            return false;
        };
        if state == LivingState::ORDINARY {
            if self.actor.living_state != LivingState::ORDINARY {
                self.state.controller.ledge.hold_time = HOLD_TIME;
            } else if self.actor.movement.arms_timer != 0 {
                self.actor.movement.lower_arms();
            }
        }
        holds
    }

    /// Tries to climb a ledge in place of a jump.
    pub fn enter_ledge(&mut self) -> bool {
        self.try_ledge().unwrap_or_default()
    }

    /// With the auto_grab setting, meeting a wall tries a ledge.
    pub fn auto_grab(&mut self) -> bool {
        self.settings().auto_grab == 1 && self.serve_edge()
    }

    /// Whether a ledge is held afterward; none if the actor cannot even look for one.
    fn try_ledge(&mut self) -> Option<bool> {
        self.uses_ledges().then_some(())?;
        if self.is_busy_with_torch() {
            self.report_no_scan("a torch is in the hand");
            return None;
        }
        if self.actor.living_state != LivingState::ORDINARY {
            return Some(self.actor.living_state.is_on_ledge());
        }
        self.actor.footing.ledge_owner = None;
        Some(self.enter_ledge_state(LivingState::ENTERING_LEDGE))
    }

    fn enter_ledge_state(&mut self, state: LivingState) -> bool {
        self.actor.living_state = state;
        let holds = self.run_ledge_transition();
        if self.actor.living_state != LivingState::ORDINARY {
            self.actor.movement.steady();
        }
        holds
    }

    /// Drops from a hang, unless the ledge was only just caught.
    pub fn release_ledge(&mut self) {
        let hangs = self.is_player() && self.actor.living_state == LivingState::HANGING;
        match self.state.controller.ledge.hold_time {
            _ if !hangs => {}
            0 => {
                self.actor.footing.ledge_owner = None;
                self.enter_ledge_state(LivingState::DROPPING);
            }
            ticks => self.event(rules::LEDGE_TOO_SOON_TO_DROP, || {
                format!("no drop: the ledge was only just caught (ticks left: {ticks})")
            }),
        }
    }

    /// Starts to climb if there is room on top, and says whether the ledge is still held.
    pub fn climb_from_hang(&mut self) -> bool {
        self.scan_for_ledges();
        let Some(record) = self.nearest_to_hand().filter(|record| record.has_room) else {
            self.event(rules::LEDGE_NO_ROOM_TO_CLIMB, || {
                "no climb: there is no room on top".into()
            });
            return true;
        };
        self.actor.footing.ledge_owner = record.wall_owner;
        self.enter_ledge_state(LivingState::LEAVING_HANG)
    }

    /// Whether the ledge goes on for one more step to this side.
    pub fn may_shimmy(&mut self, side: Side) -> bool {
        let (bounds, step) = (
            &self.actor.bounds,
            self.actor.attributes.length(Attr::SIDE_SPEED),
        );
        let across = side.pick(-(bounds.negative.x + step), bounds.positive.x + step);
        let shift = self
            .actor
            .matrix
            .to_world(Position::new(across.q8(), Q8::ZERO, Q8::ZERO));
        let position = self.actor.position;
        self.actor.position += shift.level();
        self.scan_for_ledges();
        self.actor.position = position;
        self.nearest_to_hand().is_some()
    }
}
