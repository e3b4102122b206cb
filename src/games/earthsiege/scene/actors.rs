//! Actors as a scene writes them.

use serde::Deserialize;

use super::profiles::Kind;
use super::{AngleFile, Catalogue, Fault, Point};
use crate::engine::Observer;
use crate::engine::field::Hidden;
use crate::games::earthsiege::actor::{Herc, Post};
use crate::games::earthsiege::level::{CastMember, Level};
use crate::games::earthsiege::locomotion::{Body, Legs};
use crate::games::earthsiege::math::Vector;
use crate::games::earthsiege::ray_tool::RayTool;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HercFile {
    name: Option<String>,
    profile: String,
    position: Point,
    #[serde(default)]
    yaw: AngleFile,
    #[serde(default)]
    pub player: bool,
    #[serde(default)]
    goal: i16,
    #[serde(default)]
    steer: i16,
    legs: Option<String>,
    #[serde(default)]
    ramming: bool,
    #[serde(default)]
    waiting: bool,
}

impl HercFile {
    pub fn spawn(
        &self,
        kinds: &Catalogue<Kind>,
        cast: &mut Vec<CastMember>,
    ) -> Result<Herc, Fault> {
        let kind = kinds.get(&self.profile)?;
        let start =
            Vector::from(self.position) + Vector::new(0, 0, kind.profile.stand_height.into());
        let body = Body {
            legs: self.legs()?,
            ..Body::new(kind.profile, start, self.yaw.0)
        };
        let role = cast.len();
        cast.push(CastMember {
            name: self.name.as_ref().unwrap_or(&kind.name).clone(),
            kind: kind.name.clone(),
            start,
            sections: kind.sections(),
            stand_ins: kind.stand_ins.clone(),
        });
        Ok(Herc {
            goal: self.goal,
            steer: self.steer,
            ramming: self.ramming,
            waiting: self.waiting,
            ..Herc::new(body, role)
        })
    }

    fn legs(&self) -> Result<Legs, Fault> {
        let Some(condition) = &self.legs else {
            return Ok(Legs::HEALTHY);
        };
        let mut conditions = Catalogue::new("leg condition");
        for (code, name) in Legs::NAMES {
            conditions.add(name, Legs(*code as u8))?;
        }
        conditions.get(condition).copied()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PostFile {
    name: Option<String>,
    position: Point,
    radius: i32,
    #[serde(default)]
    waiting: bool,
}

impl PostFile {
    pub fn spawn(&self, cast: &mut Vec<CastMember>) -> Post {
        let (position, role) = (self.position.into(), Hidden(cast.len()));
        cast.push(CastMember {
            name: self.name.as_deref().unwrap_or("post").to_owned(),
            start: position,
            ..CastMember::default()
        });
        Post {
            position,
            radius: self.radius,
            waiting: self.waiting,
            role,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RayFile {
    from: Point,
    to: Point,
    #[serde(default)]
    radius: i16,
}

impl RayFile {
    pub fn spawn(&self, level: &Level) -> Result<RayTool, Fault> {
        let mut tool = RayTool {
            position: self.from.into(),
            radius: self.radius,
            ..RayTool::default()
        };
        tool.point_at(self.to.into())
            .map_err(|cause| Fault::at_key("ray", cause))?;
        tool.cast(level, &mut Observer::off());
        Ok(tool)
    }
}
