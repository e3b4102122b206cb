//! A miniature install, written byte by byte with no help from the readers. All of it is made up.

#![allow(
    dead_code,
    reason = "the tests and the benchmark that share this each use a part"
)]

pub mod maps;
pub mod models;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use maps::{Actor, Definition, Map};
use models::{Segment, Shape};

/// Bytes that are filled in by offset.
#[derive(Default)]
pub struct Record(pub Vec<u8>);

impl Record {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    pub fn bytes(mut self, at: usize, bytes: &[u8]) -> Self {
        self.0[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn text(self, at: usize, text: &str) -> Self {
        self.bytes(at, text.as_bytes())
    }

    pub fn ints(self, at: usize, values: impl IntoIterator<Item = i32>) -> Self {
        self.bytes(at, &words(values))
    }

    pub fn shorts(self, at: usize, values: impl IntoIterator<Item = i16>) -> Self {
        self.bytes(
            at,
            &Vec::from_iter(values.into_iter().flat_map(i16::to_le_bytes)),
        )
    }

    /// Returns the offset that they were put at.
    pub fn append(&mut self, bytes: impl AsRef<[u8]>) -> i32 {
        self.0.extend(bytes.as_ref());
        (self.0.len() - bytes.as_ref().len()) as i32
    }
}

pub fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}

pub const SYSTEM_INI: &str = "\
[system]\nworld_ini=WORLD.INI\nnormal_frame_rate=12\nuse_smooth_fps=yes\nuse_smooth_divisor=yes
min_frame_rate=6\nmax_frame_rate=300\njump_time=6\njump_height=80\npost_collide_height=50
standing_height=-3 ; not as shipped\nslide_range=-60000\nsphere_object_scale=256\npre_validate=no
animation_system=yes\ntask_system=yes\nmax_active_objects=32
[game]\nfall_bounce_height=100\nfall_hurt_height=300\nfall_hurt_zap=10\nfall_death_height=568
slide_speed=36\nslide_hurt_height=1024\nslide_hurt_zap=10\nswim_depth=40\nplayer_fall_dead_time=12
rope_jump_add=18\nrope_attach_angle=512\ncombat_sphere_scale=200\nlineup_distance=128
[cyrus]\nturn_speed=14\nturn_max_speed=48\nwalk_mode=0\nmouse_turn=0\ntap_time=12\npoly_push_units=16
auto_grab=off\nauto_defend=1\nsheath_sword_delay=6\njoy_tolerance=60
[debug]\ndisable_family=no\ndisable_slaves=no\ndisable_master_slaves=no\n";

pub const WORLD_INI: &str = r"[world]
start_world=0
start_marker=0
world_map[0]=MAPS\hall.rgm
orld_ambientfx[8]=3
world_map[1]=MAPS\ISLe.RGM
world_world[1]=MAPS\ISLe.WLD
world_scapeshift[1]=-16
world_node_map1[1]=MAPS\never.noo
world_map[27]=maps\isle.rgm
world_world[27]=maps\isle.wld
";

pub const SURFACE_INI: &str = "[surfaces]\n114, 63, wood\n114, 63, lava\n302, 9, tile\n20, all, sand\n0, 0, unknown\n21, 1, rock\n[wood]\n3 = 4\n";

pub const COMBAT_INI: &str = "[misc]\ncyrus_defend_interval=5
[attack00]\ntype=0\n[attack01]\ndamage=4\nanimation=5\narc=200\narc_center=-30\nmin_range=256\nmax_range=30000
first_collide_frame=4\nfirst_defend_frame=2\ndefense=3\n[attack02]\ntype=2\nnum_attacks=2\nattack00=1\nattack01=0
[attack04]\ndamage=1
[defend00]\nmax_range=1\n[defend01]\nmax_range=9\nanimation=1\nfirst_collide_frame=1\ncollide_duration=6\n[defend02]\narc=3\n";

/// The ids are not the shipped ones, so a reader that ignored this file would be found out.
pub const SOUP_DEF: &str = "; made up\n[functions]\ntask Wait parms 1\nfunction PlayerMain parms 0\ntask RTX parms 1
function SetAttribute parms 2\nfunction lockoutPlayer parms 1\nfunction DisableHook parms 0
[refs]\nleft_out\npos.vy\n[equates]\nauto\nattr_active\nendauto\n[flags]\nBOOL Door true\nNUMBER Tide 12 ; hours\n";

/// The functions of [`SOUP_DEF`].
#[derive(Clone, Copy)]
pub enum Function {
    Wait = 1,
    PlayerMain,
    Speak,
    SetAttribute,
    LockOut,
    DisableHook,
}

/// The opcode, and a call with numbers for arguments.
pub fn call(opcode: u8, function: Function, arguments: &[i32]) -> Vec<u8> {
    let parameters = arguments
        .iter()
        .flat_map(|&value| [vec![0x07], words([value])].concat());
    [opcode, function as u8, 0, arguments.len() as u8]
        .into_iter()
        .chain(parameters)
        .collect()
}

pub const END: [u8; 5] = [0x05, 0, 0, 0, 0];
const ONE: i32 = 1 << 28;
pub const UPRIGHT: [i32; 9] = [ONE, 0, 0, 0, ONE, 0, 0, 0, ONE];
/// Takes a model's X to the world's -Z.
const QUARTER_TURN: [i32; 9] = [0, 0, ONE, 0, ONE, 0, -ONE, 0, 0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edition {
    Gog,
    Steam,
}

impl Edition {
    pub fn art(self) -> &'static str {
        if self == Self::Gog { "fxart" } else { "3dart" }
    }

    pub fn model(self, shape: &Shape) -> Vec<u8> {
        match self {
            Self::Gog => shape.glide("v5.0", if shape.frames.len() > 1 { 2 } else { 0 }),
            Self::Steam => shape.software("v2.7", Some(0)),
        }
    }
}

/// Shows a frame until another group waits.
fn holding(group: i16, frame: i32) -> (i16, i16, i16, Vec<i32>) {
    (group, 1, 1, vec![frame << 4, 3 << 4 | 3, 2, 1])
}

pub fn player() -> Definition {
    Definition {
        name: "CYRUS".into(),
        // Collision, health, weight and run speed.
        attributes: vec![(1, 15), (3, 70), (6, 128), (8, 16)],
        sources: vec![(r"3dart\hero1.3d", 3, b'c'), (r"3dart\hero2.3d", 2, b'C')],
        groups: vec![
            holding(0, 0),
            holding(18, 4),
            holding(56, 1),
            holding(65, 2),
        ],
        script: [call(0x02, Function::SetAttribute, &[12, 9]), END.into()].concat(),
        hook: vec![Function::PlayerMain as u8, 0, 0],
        bounds: Some([[24, 62, 11], [24, 66, 38]]),
        grip_vertex: 5,
        ..Definition::default()
    }
}

pub fn actor(definition: &str, model: &str, at: [i32; 3]) -> Actor {
    Actor {
        kind: 1,
        definition: definition.into(),
        model: model.into(),
        frame_count: 1,
        at,
        ..Actor::default()
    }
}

/// A floor whose top is at Y 0. From marker 0 along Z lie a plant and a wall, from marker 2 a
/// crate whose script stops half way, and from marker 3 a barrel.
pub fn hall() -> Map {
    let flag = Definition {
        name: "FLAG".into(),
        alias: "banner",
        sources: vec![(r"3DART\HERO2.3DC", 2, b'c')],
        groups: vec![holding(0, 1)],
        // Me.pos.vy = variable 1
        script: [&[0x14, 0, 0, 1, 0, 0x0a, 1, 0][..], &END].concat(),
        strings: vec!["first", "second"],
        variables: vec![vec![7, -256], vec![8, -512]],
        locations: vec![[256, -512, 768]],
        bounds: Some([[5, 6, 7], [8, 9, 10]]),
        spheres: vec![([1, -2, 3], 4, 20)],
        radius_scale: 300,
        ..Definition::default()
    };
    let prop = Definition {
        name: "PROP".into(),
        script: [
            call(0x02, Function::LockOut, &[1]),
            call(0x00, Function::Speak, &[0]),
            END.into(),
        ]
        .concat(),
        ..Definition::default()
    };
    Map {
        definitions: vec![flag, player(), prop],
        actors: vec![
            actor("PROP", "BIGCRATE.3D", [20_500, 0, 20_300]),
            Actor {
                kind: 2,
                ..actor("PROP", "", [20_000, 0, 19_000])
            },
            Actor {
                angles: [0, 2048 + 512, 0],
                is_persistent: true,
                ..actor("flag", "", [19_200, 0, 19_200])
            },
            actor("FLAG", "", [19_400, 0, 19_200]),
        ],
        statics: vec![
            ("FLOOR".into(), [20_000, 0, 20_000], UPRIGHT),
            ("PLANT".into(), [20_000, 0, 20_150], UPRIGHT),
            ("wall".into(), [20_000, 0, 20_500], QUARTER_TURN),
            ("BARREL".into(), [19_500, -40, 20_300], UPRIGHT),
        ],
        markers: vec![
            Some([20_000, -100, 20_000]),
            None,
            Some([20_500, -100, 20_000]),
            Some([19_500, -100, 20_000]),
        ],
        ropes: 0,
    }
}

pub fn segments(edition: Edition) -> Vec<Segment> {
    let block = |name: &str, collision, min, max| {
        (
            name.into(),
            collision,
            edition.model(&Shape::block(min, max)),
        )
    };
    vec![
        block("FLOOR", 0, [-1024, 0, -1024], [1024, 32, 1024]),
        // Only the first of one name counts.
        block("FLOOR", 0, [-1024, -40, -1024], [1024, 32, 1024]),
        block("PLANT", 2, [-50, -200, -50], [50, 0, 50]),
        block("WALL", 0, [60, -300, -200], [100, 0, 200]),
        block("BARREL", 1, [-20, -20, -20], [20, 20, 20]),
        block("BIGCRATE", 0, [-100, -300, -100], [100, 0, 100]),
        ("HERO1".into(), 0, Vec::new()),
    ]
}

/// Level at height index 4, but for one raised square in the last tile. Bit 7 is noise.
pub fn isle_terrain() -> Vec<u8> {
    models::terrain(|column, row| match (column, row) {
        (150..=160, 190..=200) => (0x80 | 16, 9),
        _ => (4, 10),
    })
}

/// The files of an install by their paths.
#[derive(Clone)]
pub struct Install(pub BTreeMap<String, Vec<u8>>);

impl Install {
    pub fn new(edition: Edition) -> Self {
        let isle = Map {
            definitions: vec![player()],
            markers: vec![
                Some([10_100, -200, 10_000]),
                Some([155 * 256 + 10, -300, 65_536 - 195 * 256 + 30]),
            ],
            ..Map::default()
        };
        let figure =
            |frames| edition.model(&Shape::block([-24, -66, -20], [24, 62, 11]).animated(frames));
        let (art, dos) = (edition.art(), |text: &str| {
            text.replace('\n', "\r\n").into_bytes()
        });
        Self(BTreeMap::from([
            ("SYSTEM.INI".into(), dos(SYSTEM_INI)),
            ("WORLD.INI".into(), dos(WORLD_INI)),
            ("surface.ini".into(), dos(SURFACE_INI)),
            ("COMBAT.INI".into(), dos(COMBAT_INI)),
            ("soup386/SOUP386.DEF".into(), dos(SOUP_DEF)),
            ("maps/HALL.RGM".into(), hall().bytes()),
            ("maps/ISLE.RGM".into(), isle.bytes()),
            ("maps/ISLE.WLD".into(), isle_terrain()),
            (
                format!("{art}/hall.ROB"),
                models::archive(&segments(edition)),
            ),
            (format!("{art}/ISLE.ROB"), models::archive(&[])),
            (format!("{art}/HERO1.3DC"), figure(3)),
            (format!("{art}/HERO2.3DC"), figure(2)),
        ]))
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub fn without(mut self, path: &str) -> Self {
        self.0.remove(path).unwrap();
        self
    }

    pub fn write_to(&self, root: &Path) {
        for (path, bytes) in &self.0 {
            let path = root.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    pub fn written(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write_to(folder.path());
        folder
    }
}
