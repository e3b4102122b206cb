//! A cache of the terrain, for one actor's turn. The original has none: it only saves time.

use crate::games::redguard::level::{Ground, OffGrid, Terrain};
use crate::games::redguard::math::Point;

/// The last two readings of the terrain. Several rules read it where the actor is, and one
/// between them where it was.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentGround {
    readings: [Option<(Point, Ground)>; 2],
    older: usize,
}

impl RecentGround {
    #[inline]
    pub fn at(&mut self, terrain: &Terrain, point: Point) -> Result<Option<Ground>, OffGrid> {
        let mut readings = self.readings.iter().flatten();
        if let Some(&(_, ground)) = readings.find(|(spot, _)| spot.same_spot(point)) {
            return Ok(Some(ground));
        }
        let ground = terrain.ground_at(point)?;
        self.readings[self.older] = ground.map(|ground| (point, ground));
        self.older ^= 1;
        Ok(ground)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::redguard::math::Units;

    #[test]
    fn any_order_of_readings_gives_what_the_terrain_does() {
        let mut random = fastrand::Rng::with_seed(1998);
        // Z 100 is off the grid, and X 3000 beside the patch.
        let mut terrain = Terrain::new(Some([0..8, 0..8]));
        terrain.set_height(5, 4, -192.0);
        let mut recent = RecentGround::default();
        for _ in 0..2000 {
            let parts = [[1125, 1200, 3000], [0, -50, 9], [924, 1000, 100]];
            let point = Point::from(parts.map(|choices| Units(choices[random.usize(..3)])));
            let (cached, plain) = (recent.at(&terrain, point), terrain.ground_at(point));
            assert_eq!(format!("{cached:?}"), format!("{plain:?}"));
        }
    }
}
