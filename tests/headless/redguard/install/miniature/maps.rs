//! Writes maps.

use std::collections::BTreeMap;

use super::{Record, words};

#[derive(Clone, Default)]
pub struct Definition {
    pub name: String,
    pub alias: &'static str,
    pub attributes: Vec<(usize, u8)>,
    /// A path, its frame count and its letter.
    pub sources: Vec<(&'static str, u8, u8)>,
    /// A number, a speed, a type and the commands.
    pub groups: Vec<(i16, i16, i16, Vec<i32>)>,
    pub script: Vec<u8>,
    pub hook: Vec<u8>,
    pub strings: Vec<&'static str>,
    /// For each instance.
    pub variables: Vec<Vec<i32>>,
    pub locations: Vec<[i32; 3]>,
    /// The positive and negative extents.
    pub bounds: Option<[[i32; 3]; 2]>,
    /// An offset, a vertex and a radius.
    pub spheres: Vec<([i8; 3], i16, i32)>,
    pub grip_vertex: i16,
    pub radius_scale: i16,
}

#[derive(Clone, Default)]
pub struct Actor {
    pub kind: u8,
    pub is_persistent: bool,
    pub definition: String,
    pub model: String,
    pub frame_count: u8,
    /// In map units.
    pub at: [i32; 3],
    pub angles: [i32; 3],
}

#[derive(Clone, Default)]
pub struct Map {
    pub definitions: Vec<Definition>,
    pub actors: Vec<Actor>,
    /// A model, its place and its matrix, whose entries are 28-bit fractions.
    pub statics: Vec<(String, [i32; 3], [i32; 9])>,
    pub markers: Vec<Option<[i32; 3]>>,
    pub ropes: usize,
}

const ORDER: &str = "RAHD RAFS RAST RASB RAVA RASC RAHK RALC RAEX RAVC RAAT RAAN RAGR RANM \
                     MPOB MPRP MPSO MPSL MPSF MPMK MPSZ WDNM FLAT";

#[derive(Default)]
struct Sections(BTreeMap<&'static str, Record>);

impl Sections {
    /// Returns the offset that the bytes were put at.
    fn add(&mut self, tag: &'static str, bytes: impl AsRef<[u8]>) -> i32 {
        self.0.entry(tag).or_default().append(bytes)
    }

    /// Returns their length and their offset.
    fn list(&mut self, tag: &'static str, bytes: Vec<u8>) -> [i32; 2] {
        [bytes.len() as i32, self.add(tag, bytes)]
    }
}

impl Map {
    pub fn bytes(&self) -> Vec<u8> {
        let mut out = Sections::default();
        out.add("RAHD", words([self.definitions.len() as i32, 0x37_801b]));
        // An offset of 0 means none in these.
        for (tag, filler) in [
            ("RAFS", 1),
            ("RAVA", 4),
            ("RASC", 16),
            ("RAHK", 4),
            ("RALC", 12),
            ("RAGR", 2),
        ] {
            out.add(tag, vec![0; filler]);
        }
        let counts = [
            self.actors.len(),
            self.ropes,
            self.statics.len(),
            self.markers.len(),
            0,
            0,
            0,
        ];
        for (tag, count) in ["MPOB", "MPRP", "MPSO", "MPMK", "MPSL", "MPSF", "WDNM"]
            .into_iter()
            .zip(counts)
        {
            out.add(tag, words([count as i32]));
        }
        for definition in &self.definitions {
            let record = definition.write(&mut out);
            out.add("RAHD", record.0);
        }
        for actor in &self.actors {
            let record = Record::new(66)
                .bytes(4, &[actor.kind, actor.is_persistent.into()])
                .text(6, &actor.definition);
            let record = record
                .text(0x0f, &actor.model[..actor.model.len().min(9)])
                .bytes(0x18, &[actor.frame_count]);
            out.add(
                "MPOB",
                record
                    .ints(0x1a, actor.at.map(|part| part * 256))
                    .ints(0x26, actor.angles)
                    .shorts(0x38, [-1])
                    .0,
            );
        }
        for (model, at, matrix) in &self.statics {
            out.add(
                "MPSO",
                Record::new(66)
                    .text(4, model)
                    .ints(0x10, *at)
                    .ints(0x1c, *matrix)
                    .0,
            );
        }
        out.add("MPRP", vec![0; 80 * self.ropes]);
        out.add(
            "MPMK",
            words(
                self.markers
                    .iter()
                    .flat_map(|marker| marker.unwrap_or_default()),
            ),
        );
        out.add(
            "MPMK",
            Vec::from_iter(self.markers.iter().map(|marker| u8::from(marker.is_some()))),
        );
        let section = |tag: &str| {
            let payload = out.0.get(tag).map_or(&[][..], |record| &record.0);
            [
                tag.as_bytes(),
                &(payload.len() as u32).to_be_bytes(),
                payload,
            ]
            .concat()
        };
        ORDER
            .split_whitespace()
            .flat_map(section)
            .chain(*b"END ")
            .collect()
    }
}

impl Definition {
    fn write(&self, out: &mut Sections) -> Record {
        let ended = |text: &str| [text.as_bytes(), &[0]].concat();
        let mut attributes = [0; 256];
        self.attributes
            .iter()
            .for_each(|&(index, value)| attributes[index] = value);
        let sources = self.sources.iter().flat_map(|&(path, frames, letter)| {
            [vec![0, 0, 0, 0, frames, letter], ended(path)].concat()
        });
        let groups = self
            .groups
            .iter()
            .flat_map(|(number, speed, kind, commands)| {
                let count = commands.len() as i16;
                let head = Record::new(10)
                    .shorts(0, [8 + 3 * count, *number, *speed, *kind, count])
                    .0;
                head.into_iter().chain(
                    commands
                        .iter()
                        .flat_map(|command| command.to_le_bytes().into_iter().take(3)),
                )
            });
        let highest_group = self
            .groups
            .iter()
            .map(|group| group.0.into())
            .max()
            .unwrap_or(-1);
        let strings: Vec<_> = self
            .strings
            .iter()
            .map(|text| out.add("RAST", ended(text)))
            .collect();
        let spheres = self.spheres.iter().flat_map(|&(offset, vertex, radius)| {
            Record::new(9)
                .bytes(0, &offset.map(|part| part as u8))
                .shorts(3, [vertex])
                .ints(5, [radius])
                .0
        });
        let bounds = self.bounds.map_or(-1, |[positive, negative]| {
            let totals = [0, 1, 2].map(|axis| positive[axis] + negative[axis]);
            out.add(
                "MPSZ",
                Record::new(49)
                    .ints(1, totals)
                    .ints(0x19, positive)
                    .ints(0x25, negative)
                    .0,
            ) / 49
        });
        let extras = Record::new(30)
            .shorts(0, [self.grip_vertex])
            .shorts(0x12, [self.radius_scale]);
        let count = |length: usize| [length as i32];
        Record::new(165)
            .text(0x04, &self.name)
            .ints(0x0d, count(self.variables.len()))
            .ints(
                0x15,
                if self.alias.is_empty() {
                    [0, 0]
                } else {
                    out.list("RANM", ended(self.alias))
                },
            )
            .ints(0x1d, [out.add("RAAT", attributes)])
            .ints(0x21, count(self.sources.len()))
            .ints(0x25, out.list("RAAN", sources.collect()))
            .ints(
                0x2d,
                [
                    highest_group,
                    out.add("RAGR", Vec::from_iter(groups.chain([0, 0]))),
                ],
            )
            .ints(0x41, count(strings.len()))
            .ints(0x45, out.list("RASB", words(strings)))
            .ints(0x4d, out.list("RASC", self.script.clone()))
            .ints(
                0x59,
                if self.hook.is_empty() {
                    [0, 0]
                } else {
                    out.list("RAHK", self.hook.clone())
                },
            )
            .ints(0x61, count(self.locations.len()))
            .ints(0x65, out.list("RALC", words(self.locations.concat())))
            .ints(0x6d, out.list("RAEX", extras.0))
            .ints(0x75, count(self.variables.first().map_or(0, Vec::len)))
            .ints(0x79, out.list("RAVA", words(self.variables.concat())))
            .ints(
                0x85,
                [self.sources.iter().map(|source| i32::from(source.1)).sum()],
            )
            .ints(0x89, [bounds, -1, -1])
            .ints(
                0x9d,
                [if self.spheres.is_empty() {
                    -1
                } else {
                    out.add("RAVC", Vec::from_iter(spheres))
                }],
            )
            .ints(0xa1, count(self.spheres.len()))
    }
}
