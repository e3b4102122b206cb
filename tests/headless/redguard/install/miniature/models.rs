//! Writes models, archives and terrain.

use super::{Record, words};

/// Q8 coordinates.
pub type Vertex = [i32; 3];

#[derive(Clone)]
pub struct Shape {
    pub frames: Vec<Vec<Vertex>>,
    pub faces: Vec<Vec<u32>>,
    /// The set and the image of every face.
    pub texture: (u32, u32),
}

impl Shape {
    /// A block between two corners, in map units.
    pub fn block(min: [i32; 3], max: [i32; 3]) -> Self {
        let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis] * 256);
        let faces = [
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        Self {
            frames: vec![(0..8).map(corner).collect()],
            faces: faces.map(Vec::from).into(),
            texture: (114, 63),
        }
    }

    /// One level face at Y 0 that looks up, with its corners on a circle.
    pub fn disc(corners: u32, radius: i32) -> Self {
        let corner = |number: u32| {
            let angle = std::f64::consts::TAU * f64::from(number) / f64::from(corners);
            [angle.cos(), 0.0, angle.sin()].map(|part| (part * f64::from(radius * 256)) as i32)
        };
        Self {
            frames: vec![(0..corners).map(corner).collect()],
            faces: vec![(0..corners).collect()],
            texture: (114, 63),
        }
    }

    /// With more frames, in each of which every vertex has moved by whole units of its own.
    pub fn animated(mut self, frames: i32) -> Self {
        for frame in 1..frames {
            let moved = |(&[x, y, z], n): (&Vertex, i32)| {
                [x + 256 * frame, y - 256 * (n % 3), z + 512 * (n % 2)]
            };
            self.frames
                .push(self.frames[0].iter().zip(0..).map(moved).collect());
        }
        self
    }

    pub fn normals(&self) -> Vec<Vertex> {
        let normal = |face: &Vec<u32>| {
            let [a, b, c] =
                [0, 1, 2].map(|corner| self.frames[0][face[corner] as usize].map(f64::from));
            let cross = [(1, 2), (2, 0), (0, 1)]
                .map(|(i, j)| (b[i] - a[i]) * (c[j] - b[j]) - (b[j] - a[j]) * (c[i] - b[i]));
            cross.map(|part| (part * 256.0 / length(cross)).round() as i32)
        };
        self.faces.iter().map(normal).collect()
    }

    fn radius(&self) -> i32 {
        let lengths = self.frames[0]
            .iter()
            .map(|vertex| length(vertex.map(f64::from)));
        lengths.fold(0.0, f64::max) as i32 + 16 * 256
    }

    /// The header's common fields, and then the faces. Also gives the offset of each face.
    fn begin(&self, version: &str, gap: usize) -> (Record, Vec<i32>) {
        let counts = [
            self.frames[0].len() as i32,
            self.faces.len() as i32,
            self.radius(),
        ];
        let mut file = Record::new(64 + gap)
            .text(0, version)
            .ints(4, counts)
            .ints(0x3c, [64 + gap as i32]);
        let (set, image) = self.texture;
        let digits = [
            10 + set / 100,
            set / 10 % 10,
            set % 10,
            image / 100,
            image / 10 % 10,
            image % 10,
        ];
        let name = digits.iter().fold(0, |word, digit| word * 40 + digit);
        let offsets = self.faces.iter().map(|face| {
            let (head, stride) = match version.starts_with("v2") {
                true => (Record::new(8).shorts(2, [(set * 128 + image) as i16]), 12),
                false => (Record::new(10).ints(2, [name as i32]), 1),
            };
            let offset = file.append(head.bytes(0, &[face.len() as u8]).0);
            file.append(words(
                face.iter().flat_map(|&corner| [corner as i32 * stride, 0]),
            ));
            offset
        });
        let offsets = offsets.collect();
        (file, offsets)
    }

    /// A v4.0 or v5.0 file with this frame type, and a subobject for each six faces.
    pub fn glide(&self, version: &str, frame_type: i32) -> Vec<u8> {
        let (mut file, face_offsets) = self.begin(version, 0);
        let mut table = Vec::new();
        for (number, frame) in self.frames.iter().enumerate() {
            let deltas = self.frames[0]
                .as_flattened()
                .iter()
                .zip(frame.as_flattened())
                .map(|(base, now)| base - now);
            let vertices = file.append(match frame_type {
                _ if number == 0 => whole(frame),
                1 => deltas.map(|delta| (delta / 256) as u8).collect(),
                2 => deltas
                    .flat_map(|delta| (delta as i16).to_le_bytes())
                    .collect(),
                0x12 => deltas
                    .flat_map(|delta| ((delta / 256) as i16).to_le_bytes())
                    .collect(),
                _ => whole(frame),
            });
            let normals = file.append(match number == 0 || frame_type == 0 {
                true => whole(&self.normals()),
                false => packed(&self.normals(), [0, 10, 20]),
            });
            table.extend([
                vertices,
                normals,
                0,
                if number == 0 { frame_type } else { 0 },
            ]);
        }
        let (table_at, subobjects_at) = (file.append(words(table.clone())), file.append([]));
        let numbered: Vec<_> = face_offsets.into_iter().zip(0..).collect();
        for faces in numbered.chunks(6) {
            let head = Record::new(0x1e)
                .ints(0, [256, -512, 768, self.radius() + 1024])
                .shorts(0x10, [faces.len() as i16]);
            let head = head.ints(
                0x12,
                [1.0f32, 1.25, 1.5].map(|factor| factor.to_bits() as i32),
            );
            file.append(&head.0[..if version == "v5.0" { 0x1e } else { 0x12 }]);
            for &(offset, index) in faces {
                file.append(Record::new(6).ints(0, [offset]).shorts(4, [index * 4]).0);
            }
        }
        let subobjects = [subobjects_at, numbered.len().div_ceil(6) as i32];
        file.ints(0x10, [self.frames.len() as i32, table_at])
            .ints(0x1c, subobjects)
            .ints(0x30, [table[0], table[1]])
            .0
    }

    /// A v2.6 or v2.7 file. If it is animated and has a reference frame, it is compressed.
    pub fn software(&self, version: &str, reference: Option<usize>) -> Vec<u8> {
        const SHIFT: u8 = 3;
        if self.frames.len() == 1 {
            let (mut file, _) = self.begin(version, 0);
            let offsets = [
                file.append(whole(&self.frames[0])),
                file.append(whole(&self.normals())),
            ];
            return file.ints(0x30, offsets).0;
        }
        let entry_words = if reference.is_some() { 3 } else { 4 };
        let (mut file, _) = self.begin(version, 24 + 4 * entry_words * self.frames.len());
        let mut table = Vec::new();
        for (number, frame) in self.frames.iter().enumerate() {
            let vertices = file.append(match reference.filter(|&reference| reference != number) {
                None => whole(frame),
                Some(reference) => {
                    let pairs = self.frames[reference]
                        .as_flattened()
                        .iter()
                        .zip(frame.as_flattened());
                    pairs
                        .flat_map(|(base, now)| (((now - base) >> SHIFT) as i16).to_le_bytes())
                        .collect()
                }
            });
            let normals = file.append(reference.map_or(whole(&self.normals()), |_| {
                packed(&self.normals(), [20, 10, 0])
            }));
            table.extend(&[vertices, normals, 0, 0][..entry_words]);
        }
        let compression = reference.map_or([0, 0], |reference| [0x2011, reference as i16]);
        // The header's own offsets are wrong in an animated file.
        let file = file
            .ints(0x10, [self.frames.len() as i32, 64])
            .ints(0x2c, [1, 7, 7]);
        file.ints(64, [88])
            .shorts(64 + 0x0c, compression)
            .bytes(64 + 0x17, &[0xe0 | SHIFT])
            .ints(88, table)
            .0
    }
}

fn length(vector: [f64; 3]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

fn whole(triples: &[Vertex]) -> Vec<u8> {
    words(triples.as_flattened().iter().copied())
}

fn packed(normals: &[Vertex], first_bits: [u32; 3]) -> Vec<u8> {
    words(normals.iter().map(|normal| {
        (0..3)
            .map(|axis| (normal[axis] & 0x3ff) << first_bits[axis])
            .sum()
    }))
}

/// A name, a collision byte and a model, which is empty for an external one.
pub type Segment = (String, u8, Vec<u8>);

pub fn archive(segments: &[Segment]) -> Vec<u8> {
    let segment = |(name, collision, model): &Segment| {
        let size = model.len() as i32;
        let header = Record::new(80)
            .ints(0, [80 + size])
            .text(4, name)
            .ints(0x4c, [size]);
        let header = header
            .bytes(0x0d, &[if model.is_empty() { 2 } else { 0 }])
            .bytes(0x11, &[*collision]);
        [header.0, model.clone()].concat()
    };
    archive_of(
        segments.len(),
        &segments.iter().flat_map(segment).collect::<Vec<_>>(),
    )
}

pub fn archive_of(count: usize, segments: &[u8]) -> Vec<u8> {
    let header = Record::new(20)
        .text(0, "OARC")
        .bytes(4, &4u32.to_be_bytes())
        .ints(8, [count as i32]);
    let header = header
        .text(12, "OARD")
        .bytes(16, &(segments.len() as u32).to_be_bytes());
    [&header.0[..], segments, b"END "].concat()
}

/// `vertex` gives the bytes of the first and third maps at a column and row of the source grid.
pub fn terrain(vertex: impl Fn(usize, usize) -> (u8, u8)) -> Vec<u8> {
    let tiles = [1184, 66742, 132_300, 197_858];
    let mut file = Record::new(263_432)
        .ints(0, [16, 2, 2, 0, 160, 1, 22, 263_416])
        .ints(0x90, tiles)
        .text(263_416, "TULO")
        .0;
    for row in 0..256 {
        for column in 0..256 {
            let at =
                tiles[2 * (row / 128) + column / 128] as usize + 128 * (row % 128) + column % 128;
            (file[at + 22], file[at + 32_790]) = vertex(column, row);
        }
    }
    file
}
