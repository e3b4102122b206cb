//! A player in an empty world, whose fields are set and read by path.

use stridescope::engine::field::{Path, Value};
use stridescope::engine::{Input, Keys, Observer, Report, SourceFile, World};
use stridescope::unstable::redguard::GAME;
use stridescope::unstable::redguard::isolated::{self, Rule};

pub struct Bench(pub Box<dyn World>);

impl Bench {
    /// `player` and `world` are further fields of each.
    pub fn new(player: &str, world: &str) -> Self {
        let world = if world.is_empty() {
            "markers: [(name: \"start\")]"
        } else {
            world
        };
        let text = format!(
            r#"(models: {{"dot": [Block(size: (1, 1, 1))]}}, player: ({player}), worlds: [(origin: (0, 0, 0), {world})])"#
        );
        Self((GAME.load_scene)(&SourceFile::new("bench", &text), &Default::default()).unwrap())
    }

    /// A player who has only these groups, and a hundred frames for them.
    pub fn animated(groups: &str) -> Self {
        Self::new(
            &format!("frames: {:?}, animation: {groups:?}", ["dot"; 100]),
            "",
        )
    }

    pub fn set(&mut self, path: &str, value: i32) -> &mut Self {
        let path = Path::parse(path, &*self.0).unwrap();
        path.set(&mut *self.0, Value::Int(value.into())).unwrap();
        self
    }

    pub fn set_xyz(&mut self, path: &str, values: [i32; 3]) -> &mut Self {
        for (axis, value) in ["x", "y", "z"].into_iter().zip(values) {
            self.set(&format!("{path}.{axis}"), value);
        }
        self
    }

    pub fn get(&self, path: &str) -> i32 {
        Path::parse(path, &*self.0)
            .unwrap()
            .get(&*self.0)
            .unwrap()
            .as_int() as i32
    }

    pub fn xyz(&self, path: &str) -> [i32; 3] {
        ["x", "y", "z"].map(|axis| self.get(&format!("{path}.{axis}")))
    }

    pub fn apply(&mut self, rule: Rule) -> Report {
        self.apply_holding(rule, Keys::NONE)
    }

    pub fn apply_holding(&mut self, rule: Rule, keys: Keys) -> Report {
        isolated::apply(&mut *self.0, rule, keys).unwrap()
    }

    pub fn update(&mut self, input: Input) -> &mut Self {
        self.0.update(&input, &mut Observer::off());
        self
    }

    pub fn readings(&self) -> isolated::Readings {
        isolated::readings(&*self.0).unwrap()
    }
}
