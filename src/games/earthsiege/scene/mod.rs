//! Scene files: fields and profiles by name, and what is placed with them.

mod actors;
mod fields;
mod profiles;

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Battle;
use super::actor::Actor;
use super::battle::MAX_ACTORS;
use super::clock::Clock;
use super::level::{Level, Spot};
use super::math::{Angle, Vector};
use super::random::Random;
use crate::engine::field::Hidden;
use crate::engine::{ActorId, Actors, FileError, SourceFile, World, did_you_mean};
use actors::{HercFile, PostFile, RayFile};
use fields::{FieldFile, ObjectFile};
use profiles::ProfileFile;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SceneFile {
    // The header has been checked by whoever chose this engine.
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "engine")]
    _engine: IgnoredAny,
    #[serde(rename = "about")]
    _about: String,
    seed: i16,
    fields: Vec<FieldFile>,
    profiles: Vec<ProfileFile>,
    ground: Vec<ObjectFile>,
    scenery: Vec<ObjectFile>,
    hercs: Vec<HercFile>,
    posts: Vec<PostFile>,
    ray: Option<RayFile>,
    markers: Vec<MarkerFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MarkerFile {
    name: String,
    #[serde(default)]
    about: String,
    position: Point,
    #[serde(default)]
    yaw: AngleFile,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
struct Point([i32; 3]);

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

/// An angle, which can be written as a negative number.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i32")]
struct AngleFile(Angle);

impl TryFrom<i32> for AngleFile {
    type Error = String;

    fn try_from(raw: i32) -> Result<Self, String> {
        match raw.unsigned_abs() <= u16::MAX.into() {
            true => Ok(Self(Angle(raw as u16))),
            false => Err(format!("{raw} is more than a turn, which is 65536")),
        }
    }
}

/// What is wrong with a scene that parses.
struct Fault {
    /// Text that stands at the place.
    near: String,
    cause: String,
}

impl Fault {
    fn at_key(key: &str, cause: String) -> Self {
        Self {
            near: format!("{key}:"),
            cause,
        }
    }

    fn at_name(name: &str, cause: String) -> Self {
        Self {
            near: format!("\"{name}\""),
            cause,
        }
    }
}

/// Fields or profiles by name, in any letter case.
struct Catalogue<T> {
    what: &'static str,
    entries: HashMap<String, T>,
}

impl<T> Catalogue<T> {
    fn new(what: &'static str) -> Self {
        Self {
            what,
            entries: HashMap::new(),
        }
    }

    fn add(&mut self, name: &str, entry: T) -> Result<(), Fault> {
        match self.entries.insert(name.to_lowercase(), entry) {
            None => Ok(()),
            Some(_) => Err(Fault::at_name(
                name,
                format!("there is already a {} named `{name}`", self.what),
            )),
        }
    }

    fn get(&self, name: &str) -> Result<&T, Fault> {
        self.entries.get(&name.to_lowercase()).ok_or_else(|| {
            let mut known: Vec<_> = self.entries.keys().map(String::as_str).collect();
            known.sort_unstable();
            let hint = match did_you_mean(name, &known) {
                hint if hint.is_empty() && (1..=20).contains(&known.len()) => {
                    format!(" (there are: {})", known.join(", "))
                }
                hint => hint,
            };
            Fault::at_name(name, format!("there is no {} `{name}`{hint}", self.what))
        })
    }
}

pub(super) fn load(source: &SourceFile) -> Result<Box<dyn World>, FileError> {
    match source.parse_ron::<SceneFile>()?.battle() {
        Ok(battle) => Ok(Box::new(battle)),
        Err(fault) => Err(source.error_near(&fault.near, fault.cause)),
    }
}

impl SceneFile {
    fn battle(&self) -> Result<Battle, Fault> {
        let count = self.hercs.len() + self.posts.len() + usize::from(self.ray.is_some());
        if count > MAX_ACTORS {
            return Err(Fault::at_key(
                if self.hercs.len() > self.posts.len() {
                    "hercs"
                } else {
                    "posts"
                },
                format!("there are {count} actors; a scene holds at most {MAX_ACTORS}"),
            ));
        }
        let mut level = Level {
            ground_count: self.ground.len(),
            spots: self.spots()?,
            ..Level::default()
        };
        fields::place(
            &self.fields,
            self.ground.iter().chain(&self.scenery),
            &mut level,
        )?;
        let (profiles, mut actors) = (profiles::catalogue(&self.profiles)?, Actors::default());
        for herc in &self.hercs {
            actors.push(Actor::Herc(herc.spawn(&profiles, &mut level.cast)?));
        }
        for post in &self.posts {
            actors.push(Actor::Post(post.spawn(&mut level.cast)));
        }
        if let Some(ray) = &self.ray {
            actors.push(Actor::Ray(ray.spawn(&level)?));
        }
        Ok(Battle {
            piloted: self.player()?,
            clock: Clock::START,
            random: Random::new(self.seed),
            actors,
            level: Hidden(Arc::new(level)),
        })
    }

    fn player(&self) -> Result<Option<ActorId>, Fault> {
        let mut players = (0..).zip(&self.hercs).filter(|(_, herc)| herc.player);
        match (players.next(), players.next()) {
            (Some((first, _)), Some((second, _))) => Err(Fault::at_key(
                "player",
                format!("HERCs {first} and {second} are both the player"),
            )),
            (only, _) => Ok(only.map(|(index, _)| ActorId(index))),
        }
    }

    fn spots(&self) -> Result<Vec<Spot>, Fault> {
        let mut names = Catalogue::new("marker");
        let spots = self.markers.iter().map(|marker| {
            // The `marker` command gets its name as words.
            let name = marker.name.split_whitespace().collect::<Vec<_>>().join(" ");
            names.add(&name, ())?;
            Ok(Spot {
                name,
                about: marker.about.clone(),
                position: marker.position.into(),
                yaw: marker.yaw.0,
            })
        });
        spots.collect()
    }
}
