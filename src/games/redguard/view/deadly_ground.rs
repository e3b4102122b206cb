//! Names the object of a mesh that killed the player, and why it is deadly.

use crate::games::redguard::actor::Actor;
use crate::games::redguard::collision::{
    Log, Owner, PlacedSpheres, Segment, SegmentQuery, Sides, Solid, SphereQuery,
};
use crate::games::redguard::level::Level;
use crate::games::redguard::math::Units;

/// How far from the feet the face is sought. He can be held at an edge that is not under him.
const REACH: Units = Units(48);

impl Level {
    /// Such as "Floor is lava, by its material Lava_Rock", if the actor stands on such a mesh.
    pub fn deadly_ground_under(&self, actor: &Actor) -> Option<String> {
        let surface = actor.footing.surface;
        let feet = actor
            .effective_position()
            .units()
            .lowered(actor.leg_height());
        let statics = (0..).map(Owner::Static).zip(self.statics.placed());
        let meshes = statics.filter(|(_, placed)| {
            let mesh = placed.model.mesh.as_ref();
            mesh.is_some_and(|mesh| !mesh.deadly_materials.is_empty())
        });
        let solids = meshes.map(|(owner, placed)| Solid::of(placed, owner, placed.model.flags));
        let ball = PlacedSpheres::ball(feet, REACH);
        let mut below = SegmentQuery::new(Segment::vertical(feet, REACH), Sides::Front);
        let mut around = SphereQuery::new(&ball, Sides::Both);
        [true, false].into_iter().find_map(|is_below| {
            solids.clone().find_map(|solid| {
                let touches = match is_below {
                    true => below.against(&solid, &mut Log::default()),
                    false => around.against(&solid, &mut Log::default()),
                };
                let face = touches
                    .iter()
                    .find(|it| solid.surface(it.face) == surface)?
                    .face;
                let why = match solid.model.mesh.as_ref()?.deadly_materials.get(&face)? {
                    Some(material) => format!("by its material {material}"),
                    None => "by your choice".into(),
                };
                Some(format!(
                    "{} is {}, {why}",
                    solid.name_at(face),
                    surface.word()
                ))
            })
        })
    }
}
