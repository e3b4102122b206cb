//! Words for what the faces that a body still touches did to it. Nothing here decides anything.

use crate::engine::{FaceClass, Ruler, listed};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::collision::{Solid, Touch};
use crate::games::redguard::math::{Normal, Position};

/// How far to the side a contact may lie for the body to have met the face itself, not its edge.
const MOST_ASIDE: f32 = 2.0;

/// The faces of one separation.
#[derive(Default)]
pub(super) struct Pushers<'a> {
    names: Vec<&'a str>,
    normals: Vec<Normal>,
    /// A wall that the actor was behind when the update began.
    passed: Option<&'a str>,
    ruler: Ruler,
}

impl<'a> Pushers<'a> {
    pub fn add(&mut self, solid: &Solid<'a>, touch: &Touch, actor: &Actor) {
        let name = solid.name_at(touch.face);
        if !self.names.contains(&name) {
            self.names.push(name);
        }
        self.normals.push(touch.normal);
        if !self.ruler.is_of_mesh() {
            self.ruler = solid.ruler();
        }
        if touch.class() == FaceClass::Wall && came_through(actor, touch) {
            self.passed = Some(name);
        }
    }

    pub fn describe(&self, push: Position) -> String {
        let names = listed(&self.names, 2);
        if push == Position::default() {
            let all_level = |sign: i32| {
                (self.normals.iter()).all(|it| (it.x, it.y.signum(), it.z) == (0, sign, 0))
            };
            let reason = match (all_level(1), all_level(-1)) {
                (true, _) => "a level ceiling neither pushes nor stops the body",
                (_, true) => "level ground does not push the body",
                _ => "the pushes add up to nothing",
            };
            return format!("not pushed out of a face of {names}: {reason}");
        }
        let length = push.length();
        let metres = self.ruler.aside(length);
        let passed = self.passed.map_or_else(String::new, |name| {
            format!(", having come through {name} from behind, where it is not solid")
        });
        format!("pushed {length} units{metres} out of a face of {names}{passed}")
    }
}

fn came_through(actor: &Actor, touch: &Touch) -> bool {
    let [before, now] = [
        actor.previous_effective_position(),
        actor.effective_position(),
    ]
    .map(|position| (position.drawn() - touch.point.drawn()).with_y(0.0));
    let normal = touch.normal.real().drawn().with_y(0.0).normalize_or_zero();
    before.dot(normal) < 0.0 && now.reject_from(normal).length() < MOST_ASIDE
}
