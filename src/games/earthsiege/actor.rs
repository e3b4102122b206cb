//! The kinds of actor.

use super::contact::Presence;
use super::locomotion::Body;
use super::math::Vector;
use super::ray_tool::RayTool;
use crate::engine::field::{Field, Hidden, Node, fields};

/// Where a HERC goes when it is removed.
const REMOVED_Z: i32 = -100_000;

fields! {
    /// A walking machine.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Herc {
        /// How it moves.
        pub body: Body => inline(),
        /// The speed that its AI asks for. The AI's own decisions are not modelled.
        pub goal: i16,
        /// The steering that its AI asks for, up to 256 either way. Positive raises the yaw.
        pub steer: i16,
        /// Whether it is ramming: its steps are never undone, and any contact sets off its blast.
        pub ramming: bool,
        /// Whether its group has yet to be activated. It takes no turn, and nothing touches or damages it.
        pub waiting: bool,
        /// Whether another HERC has ever walked into it. This sets off a rammer.
        pub touched: bool,
        /// Whether it has died. It takes no turn, but is still an obstacle unless it was removed.
        pub dead: bool,
        /// A bit for each armour section that is gone, and causes no draw.
        pub lost_sections: u32,
        /// Its entry in the level's cast.
        pub role: Hidden<usize>,
    }
}

impl Herc {
    pub fn new(body: Body, role: usize) -> Self {
        Self {
            body,
            goal: 0,
            steer: 0,
            ramming: false,
            waiting: false,
            touched: false,
            dead: false,
            lost_sections: 0,
            role: Hidden(role),
        }
    }

    pub fn reason_to_skip(&self) -> Option<&'static str> {
        match (self.dead, self.waiting) {
            (true, _) if self.body.position.z == REMOVED_Z => Some("removed"),
            (true, _) => Some("dead"),
            (_, true) => Some("its group is waiting"),
            _ => None,
        }
    }

    /// Kills it, and says what became of it.
    pub fn die(&mut self) -> String {
        self.dead = true;
        if !self.body.profile.remove_on_death {
            return "dies, and stays as an obstacle".into();
        }
        self.body.position.z = REMOVED_Z;
        format!("dies and is removed: its Z becomes {REMOVED_Z}")
    }
}

fields! {
    /// A fixed thing with a contact radius. Touching it blocks a move and does no damage.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Post {
        /// Where its origin is.
        pub position: Vector,
        /// How near other actors can come. At 0 it is never touched.
        pub radius: i32,
        /// Whether its group has yet to be activated, so that nothing touches it.
        pub waiting: bool,
        /// Its entry in the level's cast.
        pub role: Hidden<usize>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    Herc(Herc),
    Post(Post),
    /// Ours, not the game's: nothing collides with it.
    Ray(RayTool),
}

impl Actor {
    /// What other actors can touch of it.
    pub fn presence(&self) -> Option<Presence> {
        let (position, radius, waiting) = match self {
            Self::Herc(herc) => (herc.body.position, herc.body.profile.radius, herc.waiting),
            Self::Post(post) => (post.position, post.radius, post.waiting),
            Self::Ray(_) => return None,
        };
        Some(Presence {
            position,
            radius,
            waiting,
        })
    }

    fn record(&self) -> &dyn Field {
        match self {
            Self::Herc(herc) => herc,
            Self::Post(post) => post,
            Self::Ray(ray) => ray,
        }
    }
}

impl Field for Actor {
    fn node(&self) -> Node {
        self.record().node()
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        self.record().child(index)
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        match self {
            Self::Herc(herc) => herc.child_mut(index),
            Self::Post(post) => post.child_mut(index),
            Self::Ray(ray) => ray.child_mut(index),
        }
    }
}
