//! Redguard's float rules, with 80-bit intermediates where the engine has `f64`.

use stridescope::unstable::redguard::isolated::rotation_table;

use crate::extended::{Ext, Vector, along, cross, dot, minus};

fn trig(angle: i32) -> (Ext, Ext) {
    let index = -angle & 2047;
    (
        Ext::of(rotation_table(index)),
        Ext::of(rotation_table(index + 512)),
    )
}

fn rounded(value: Ext) -> i32 {
    value.single().round_ties_even() as i32
}

fn loaded(words: [i32; 3]) -> Vector {
    words.map(|word| Ext::of(word as f32))
}

pub fn translate([x, y, z]: [i32; 3], heading: i32, distance: i32) -> [i32; 3] {
    let (sine, cosine) = trig(heading);
    let moved =
        |from: i32, sample| (Ext::of(from as f32) + Ext::of(distance) * sample).single() as i32;
    [moved(x, sine), y, moved(z, cosine)]
}

pub fn rotate_offset(x: i32, z: i32, heading: i32) -> [i32; 3] {
    let ((sine, cosine), [x, _, z]) = (trig(heading), loaded([x, 0, z]));
    [
        rounded(x * cosine + z * sine),
        0,
        rounded(z * cosine - x * sine),
    ]
}

pub fn transformed(
    vector: [i32; 3],
    [pitch, heading, roll]: [i32; 3],
    for_collision: bool,
) -> [i32; 3] {
    let rows = if for_collision {
        collision_matrix(pitch, heading, roll)
    } else {
        matrix(pitch, heading, roll)
    };
    rows.map(|row| rounded(dot(row.map(Ext::of), loaded(vector))))
}

fn matrix(pitch: i32, heading: i32, roll: i32) -> [[f32; 3]; 3] {
    let mut rows = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0f32]];
    for (angle, first, second) in [(heading, 2, 0), (pitch, 1, 2), (roll, 0, 1)] {
        let (sine, cosine) = trig(angle);
        for row in &mut rows {
            let (a, b) = (Ext::of(row[first]), Ext::of(row[second]));
            (row[first], row[second]) = (
                (a * cosine + b * sine).single(),
                (b * cosine - a * sine).single(),
            );
        }
    }
    rows
}

fn collision_matrix(pitch: i32, heading: i32, roll: i32) -> [[f32; 3]; 3] {
    let ((sp, cp), (sy, cy), (sr, cr), zero) = (trig(pitch), trig(heading), trig(roll), Ext::of(0));
    let rows = [
        [
            sp * sr * sy + cr * cy,
            zero - sr * cp,
            sr * sp * cy - sy * cr,
        ],
        [
            sr * cy - sp * sy * cr,
            cr * cp,
            zero - sr * sy - cr * sp * cy,
        ],
        [cp * sy, sp, cp * cy],
    ];
    rows.map(|row| row.map(Ext::single))
}

pub fn length(vector: [i32; 3]) -> i32 {
    rounded(Ext::root(
        dot(loaded(vector), loaded(vector)).double() as u64
    ))
}

pub struct Face {
    pub corners: Vec<Vector>,
    pub normal: Vector,
}

impl Face {
    fn depth(&self, point: Vector) -> Ext {
        dot(minus(self.corners[0], point), self.normal)
    }

    fn edges(&self) -> impl Iterator<Item = (Vector, Vector)> {
        self.corners
            .iter()
            .copied()
            .zip(self.corners.iter().copied().cycle().skip(1))
    }

    fn surrounds(&self, point: Vector) -> bool {
        self.edges().all(|(from, to)| {
            dot(cross(minus(from, point), minus(to, point)), self.normal) >= Ext::of(0)
        })
    }

    pub fn sphere_contact(&self, center: Vector, radius: Ext) -> Option<[f32; 3]> {
        let (depth, reach) = (self.depth(center), radius * radius);
        let square = |vector| dot(vector, vector);
        let touches_edge = |(from, to): (Vector, Vector)| {
            let (edge, offset) = (minus(to, from), minus(center, from));
            reach
                >= match dot(offset, edge) {
                    share if share <= Ext::of(0) => square(offset),
                    share if share >= square(edge) => square(minus(center, to)),
                    _ => square(cross(offset, edge)) / square(edge),
                }
        };
        let foot = along(center, self.normal, depth);
        let touches =
            depth * depth <= reach && (self.surrounds(foot) || self.edges().any(touches_edge));
        touches.then(|| foot.map(Ext::single))
    }

    pub fn segment_contact(&self, from: Vector, to: Vector) -> Option<[f32; 3]> {
        let (first, second) = (self.depth(from), self.depth(to));
        ((first < Ext::of(0)) != (second < Ext::of(0))).then_some(())?;
        let crossing = along(from, minus(to, from), first / (first - second));
        self.surrounds(crossing).then(|| crossing.map(Ext::single))
    }
}
