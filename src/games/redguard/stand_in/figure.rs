//! A figure of boxes, posed by where its hips, hands and feet are. Y grows downward.

use glam::{Vec3, vec3};

use crate::engine::Role::{self, Figure, Livery, Trim};

/// How each box of the trunk and head is drawn, and each box of one side's limbs.
const TRUNK: [Role; 7] = [Livery, Trim, Figure, Figure, Figure, Trim, Trim];
const LIMBS: [Role; 6] = [Livery, Figure, Figure, Trim, Trim, Trim];
const BOXES: usize = TRUNK.len() + 2 * LIMBS.len();
/// The middle of the right hand.
pub const GRIP_VERTEX: usize = BOXES * 8;
/// The point of the sword.
pub const TIP_VERTEX: usize = GRIP_VERTEX + 1;

const BONE_OF_ARM: f32 = 26.0;
const BONE_OF_LEG: f32 = 30.0;
const BLADE: f32 = 60.0;
/// The Y of the ankles when standing.
pub(super) const ANKLE: f32 = 60.0;

/// One pose. Pairs are left, then right.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    pub hips: Vec3,
    /// The direction from the hips to the head.
    pub spine: Vec3,
    pub hands: [Vec3; 2],
    pub feet: [Vec3; 2],
    /// The direction of the sword.
    pub blade: Vec3,
}

/// A point on the right and its mirror image.
pub(super) const fn pair(x: f32, y: f32, z: f32) -> [Vec3; 2] {
    [vec3(-x, y, z), vec3(x, y, z)]
}

impl Posture {
    pub const STANDING: Self = Self {
        hips: vec3(0.0, 1.0, 0.0),
        spine: Vec3::NEG_Y,
        hands: pair(20.0, 10.0, 3.0),
        feet: pair(8.0, ANKLE, 0.0),
        blade: vec3(0.0, -0.6, 1.0),
    };

    pub fn toward(self, other: Self, share: f32) -> Self {
        let both =
            |from: [Vec3; 2], to: [Vec3; 2]| [0, 1].map(|side| from[side].lerp(to[side], share));
        Self {
            hips: self.hips.lerp(other.hips, share),
            spine: self.spine.lerp(other.spine, share),
            hands: both(self.hands, other.hands),
            feet: both(self.feet, other.feet),
            blade: self.blade.lerp(other.blade, share),
        }
    }

    /// Eight corners for each box, then the grip and the tip.
    pub fn vertices(&self) -> Vec<Vec3> {
        let up = self.spine.normalize_or(Vec3::NEG_Y);
        let (neck, front) = (self.hips + up * 46.0, up.cross(Vec3::X));
        let head = |height: f32, ahead: f32| neck + up * height + front * ahead;
        // Chest, hips, neck, head, nose, and the hair on top and behind.
        let mut boxes = vec![
            prism(self.hips + up * 7.0, neck - up, [10.0, 14.5], 7.0),
            prism(
                self.hips - up * 6.0,
                self.hips + up * 7.0,
                [12.5, 10.5],
                7.4,
            ),
            prism(head(-1.0, 0.0), head(3.0, 0.5), [3.5, 3.0], 3.2),
            prism(head(3.0, 1.0), head(16.0, 1.0), [5.2, 6.6], 6.6),
            prism(head(9.0, 7.0), head(8.0, 10.0), [1.6, 1.0], 1.6),
            prism(head(15.0, 0.5), head(20.0, 0.5), [7.4, 5.6], 7.6),
            prism(head(5.0, -4.0), head(15.0, -4.0), [6.2, 7.4], 3.1),
        ];
        let mut grip = Vec3::ZERO;
        for (side, across) in [-Vec3::X, Vec3::X].into_iter().enumerate() {
            let (shoulder, hip) = (neck - up * 4.0 + across * 17.0, self.hips + across * 7.0);
            let (elbow, hand) = bend(
                shoulder,
                self.hands[side],
                BONE_OF_ARM,
                across * 0.6 - front - up * 0.4,
            );
            let (knee, ankle) = bend(hip, self.feet[side], BONE_OF_LEG, front + up * 0.3);
            boxes.extend([
                prism(shoulder.lerp(elbow, -0.1), elbow, [4.4, 3.8], 4.4),
                prism(elbow, elbow.lerp(hand, 0.85), [3.3, 2.2], 2.8),
                prism(
                    elbow.lerp(hand, 0.82),
                    elbow.lerp(hand, 1.08),
                    [3.2, 2.8],
                    3.2,
                ),
                prism(hip, knee, [5.6, 4.8], 5.8),
                prism(knee, ankle, [4.6, 3.2], 4.2),
                prism(
                    ankle + vec3(0.0, 1.0, -4.0),
                    ankle + vec3(0.0, 1.0, 12.0),
                    [4.0, 4.0],
                    2.5,
                ),
            ]);
            grip = hand;
        }
        let tip = grip + self.blade.normalize_or(Vec3::Z) * BLADE;
        boxes.into_iter().flatten().chain([grip, tip]).collect()
    }
}

/// How the box that has this vertex is drawn.
pub fn role_of(vertex: usize) -> Role {
    let mut roles = TRUNK.iter().chain(&LIMBS).chain(&LIMBS);
    roles.nth(vertex / 8).copied().unwrap_or(Figure)
}

/// The corners of every face.
pub(super) fn faces() -> impl Iterator<Item = [u32; 4]> {
    const SIDES: [[u32; 4]; 6] = [
        [3, 2, 1, 0],
        [4, 5, 6, 7],
        [0, 1, 5, 4],
        [1, 2, 6, 5],
        [2, 3, 7, 6],
        [3, 0, 4, 7],
    ];
    (0..BOXES as u32).flat_map(|index| SIDES.map(|side| side.map(|corner| index * 8 + corner)))
}

/// The middle joint and the end of a limb of two equal bones that reaches for a target.
fn bend(root: Vec3, target: Vec3, bone: f32, outward: Vec3) -> (Vec3, Vec3) {
    let reach = (target - root).clamp_length_max(2.0 * bone);
    let end = if reach == target - root {
        target
    } else {
        root + reach
    };
    let aside = (bone * bone - reach.length_squared() / 4.0).max(0.0).sqrt();
    (
        root + reach / 2.0 + outward.reject_from(reach).normalize_or_zero() * aside,
        end,
    )
}

/// A box between two points, whose half width can differ at its ends.
fn prism(from: Vec3, to: Vec3, half_widths: [f32; 2], half_depth: f32) -> [Vec3; 8] {
    let along = (to - from).normalize_or(Vec3::Y);
    let across = Vec3::X.reject_from_normalized(along).normalize_or(Vec3::Z);
    let through = along.cross(across) * half_depth;
    std::array::from_fn(|corner| {
        let (end, width) = if corner < 4 {
            (from, half_widths[0])
        } else {
            (to, half_widths[1])
        };
        let (x, z) = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)][corner % 4];
        end + across * width * x + through * z
    })
}
