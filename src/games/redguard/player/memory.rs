//! What the engine keeps about the selected player outside his actor.

use arrayvec::ArrayVec;

use super::{Death, Latch};
use crate::engine::ActorId;
use crate::engine::field::fields;
use crate::games::redguard::math::{Angle, Position};

const CYRUS: ActorId = ActorId(0);
const GREMLIN: ActorId = ActorId(1);

fields! {
    /// The controller's own state.
    #[derive(Clone, Debug, Default)]
    pub struct Controller {
        /// Whether the gremlin is the selected player in place of Cyrus.
        pub second_role: bool,
        /// The rate of a left turn, which grows while the key is held.
        pub turn_left: Angle,
        /// The rate of a right turn, which grows while the key is held.
        pub turn_right: Angle,
        /// Counts taps of the forward key.
        pub forward_taps: Latch,
        /// Counts taps of the action key.
        pub action_taps: Latch,
        /// Whether the sword key was held in the last update.
        pub sword_key_held: bool,
        /// How long the player has stood idle.
        pub idle_time: i32 => unit("seconds"),
        /// No jump starts until this has run out on the ground.
        pub jump_rest: u32 => unit("ticks"),
        /// Two more countdowns, whose purpose is not known.
        pub countdowns: [u32; 2] => unit("ticks"),
        /// Nonzero for a while after standing on a narrow support, which suspends slope checks.
        pub support_history: u8 => unit("ticks"),
        /// The ledge that he holds.
        pub ledge: HeldLedge,
        /// How long look and action have been held together.
        pub sheath_time: i32 => unit("ticks"),
        /// The time since the last defence.
        pub defend_time: i32 => unit("ticks"),
        /// Whether an attack waits for the jump to peak.
        pub jump_attack: bool,
        /// The actors that he touched in his last update.
        pub contacts: Contacts,
        /// His death, and the end of play.
        pub death: Death,
    }
}

impl Controller {
    /// Cyrus and the gremlin, who are the first two actors of every scene.
    pub const ROLES: [ActorId; 2] = [CYRUS, GREMLIN];

    /// What entering a world clears. Turn rates, taps and the idle time carry over.
    pub fn enter_world(&mut self) {
        self.second_role = false;
        (self.death, self.jump_rest, self.countdowns) = Default::default();
        (self.ledge, self.contacts) = Default::default();
    }

    pub fn player(&self) -> ActorId {
        if self.second_role { GREMLIN } else { CYRUS }
    }

    /// The role that is not selected.
    pub fn idle_role(&self) -> ActorId {
        if self.second_role { CYRUS } else { GREMLIN }
    }
}

fields! {
    /// The ledge that the player holds or climbs.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct HeldLedge {
        /// The point on its edge.
        pub point: Position => unit("1/256 map unit"),
        /// The heading that faces its wall.
        pub heading: Angle,
        /// The actor whose model he hangs from.
        pub hanging_from: Option<ActorId>,
        /// He cannot let go until this has run out.
        pub hold_time: i32 => unit("ticks"),
    }
}

fields! {
    /// The actors that the player touched.
    #[derive(Clone, Debug, Default)]
    pub struct Contacts {
        /// With his body or his feet.
        pub any: ArrayVec<ActorId, 17>,
        /// With his body.
        pub body: ArrayVec<ActorId, 33>,
    }
}

impl Contacts {
    pub fn touched(&mut self, id: ActorId) {
        add_once(&mut self.any, id);
        add_once(&mut self.body, id);
    }

    pub fn stood_on(&mut self, id: ActorId) {
        add_once(&mut self.any, id);
    }

    pub fn clear(&mut self) {
        self.any.clear();
        self.body.clear();
    }
}

fn add_once<const N: usize>(list: &mut ArrayVec<ActorId, N>, id: ActorId) {
    if !list.is_full() && !list.contains(&id) {
        list.push(id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contact_lists_take_each_actor_once_up_to_17_and_33() {
        let mut contacts = Contacts::default();
        (0..80).for_each(|touch| contacts.touched(ActorId(touch / 2)));
        let ids = |count| (0..count).map(ActorId).collect::<Vec<_>>();
        assert_eq!(contacts.any[..], ids(17));
        assert_eq!(contacts.body[..], ids(33));
    }
}
