//! A scene's own kinds of HERC, each a playable one with some figures changed.

use serde::Deserialize;

use super::{Catalogue, Fault, Point};
use crate::games::earthsiege::locomotion::{MotionSet, Profile};
use crate::games::earthsiege::math::Vector;

/// One for each bit of a HERC's `lost_sections`.
const MAX_SECTIONS: usize = u32::BITS as usize;

/// Stand-ins: the legs, the hull's front, back and sides, in 16ths of the pivot height.
const SECTIONS: [[i32; 3]; 6] = [
    [-3, 0, 7],
    [3, 0, 7],
    [0, 5, 15],
    [0, -3, 16],
    [-4, 0, 16],
    [4, 0, 16],
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProfileFile {
    name: String,
    base: String,
    top_speed: Option<i16>,
    reverse_limit: Option<i16>,
    run_threshold: Option<i16>,
    run_exit_speed: Option<i16>,
    acceleration: Option<i16>,
    turn_limit: Option<i16>,
    turn_acceleration: Option<i16>,
    stand_height: Option<i16>,
    motion_set: Option<String>,
    radius: Option<i32>,
    weight: Option<i32>,
    pivot_height: Option<i32>,
    remove_on_death: Option<bool>,
    lethal_amount: Option<u16>,
    sections: Option<Vec<Point>>,
}

/// A profile with what else a HERC of its kind gets.
#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    pub profile: Profile,
    sections: Option<Vec<Vector>>,
    pub stand_ins: Vec<&'static str>,
}

impl Kind {
    pub fn sections(&self) -> Vec<Vector> {
        let scaled =
            |part: i32| (i64::from(part) * i64::from(self.profile.pivot_height) / 16) as i32;
        let stand_ins = || SECTIONS.map(|offset| offset.map(scaled).into()).into();
        self.sections.clone().unwrap_or_else(stand_ins)
    }
}

/// The playable HERCs and then the scene's own, each of which can build on any before it.
pub(super) fn catalogue(files: &[ProfileFile]) -> Result<Catalogue<Kind>, Fault> {
    let mut kinds = Catalogue::new("profile");
    for (name, profile) in Profile::PLAYABLE {
        let stand_ins = vec![
            "radius",
            "weight",
            "pivot_height",
            "remove_on_death",
            "lethal_amount",
        ];
        kinds.add(
            name,
            Kind {
                name: name.into(),
                profile,
                sections: None,
                stand_ins,
            },
        )?;
    }
    for file in files {
        let (name, mut kind) = (&file.name, kinds.get(&file.base)?.clone());
        file.change(&mut kind)
            .map_err(|cause| Fault::at_name(name, format!("profile `{name}`: {cause}")))?;
        kinds.add(name, kind)?;
    }
    Ok(kinds)
}

impl ProfileFile {
    fn change(&self, kind: &mut Kind) -> Result<(), String> {
        macro_rules! take {
            ($($member:ident),*) => {$(
                if let Some(value) = self.$member {
                    kind.profile.$member = value;
                    kind.stand_ins.retain(|name| *name != stringify!($member));
                }
            )*};
        }
        take!(
            top_speed,
            reverse_limit,
            run_threshold,
            run_exit_speed,
            acceleration
        );
        take!(turn_limit, turn_acceleration, stand_height);
        take!(radius, weight, pivot_height, remove_on_death);
        // The game has no such figure, so it is a stand-in whoever chose it.
        kind.profile.lethal_amount = self.lethal_amount.unwrap_or(kind.profile.lethal_amount);
        kind.name.clone_from(&self.name);
        if let Some(letter) = &self.motion_set {
            let unknown = || format!("there is no motion set `{letter}` (A to E)");
            kind.profile.motion_set = MotionSet::of_word(letter).ok_or_else(unknown)?;
        }
        if let Some(sections) = &self.sections {
            if sections.len() > MAX_SECTIONS {
                return Err(format!(
                    "{} sections is over the limit of {MAX_SECTIONS}",
                    sections.len()
                ));
            }
            kind.sections = Some(sections.iter().map(|&point| point.into()).collect());
        }
        Ok(())
    }
}
