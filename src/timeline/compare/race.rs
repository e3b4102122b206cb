//! Which of two replays got there first.

use glam::Vec3;

use crate::engine::{Detail, counted};
use crate::system::job::{Cancelled, Progress};
use crate::timeline::Timeline;
use crate::timeline::query::expression::Formula;

/// One side's whole run.
pub(super) struct Run {
    /// The player's place at each frame that has a player, numbered as our frames are.
    pub path: Vec<(i64, Vec3)>,
    /// The first frame at which the goal holds.
    arrival: Option<i64>,
}

/// The last expectation of ours, or else of theirs.
pub(super) fn goal(sides: [&Timeline; 2]) -> Option<String> {
    sides.into_iter().find_map(|side| {
        let expectations = side.recording().current.expectations.iter();
        let goals = expectations.filter(|it| it.forbidden().is_none());
        Some(goals.max_by_key(|it| it.frame)?.that.clone())
    })
}

impl Run {
    pub fn new(
        timeline: &mut Timeline,
        offset: i64,
        goal: Option<&str>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let last = timeline.recording().current.last_frame();
        let (mut path, mut arrival, mut condition) = (Vec::new(), None, goal.map(Formula::new));
        timeline.try_scan(0..=last, Detail::Off, |frame, world, _| {
            let number = offset.saturating_add(frame as i64);
            let place = world.player().and_then(|id| world.actor_position(id));
            path.extend(place.map(|place| (number, place)));
            if arrival.is_none()
                && condition
                    .as_mut()
                    .is_some_and(|it| it.holds(frame, world) == Ok(true))
            {
                arrival = Some(number);
            }
            progress.report(frame, last)
        })?;
        Ok(Self { path, arrival })
    }

    /// The first frame of its closest approach to a place, and how close that is.
    fn approach(&self, place: Vec3) -> Option<(i64, f32)> {
        let distances = self.path.iter().map(|(n, it)| (*n, it.distance(place)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The median length of its steps.
    fn stride(&self) -> f32 {
        let steps = self.path.windows(2).map(|it| it[0].1.distance(it[1].1));
        let mut steps: Vec<_> = steps.filter(|step| *step > 0.0).collect();
        steps.sort_by(f32::total_cmp);
        steps.get(steps.len() / 2).copied().unwrap_or(0.0)
    }
}

/// Who was first to meet the goal, and to reach the place where one of them ends.
/// What both had done before `parting` is no race.
pub(super) fn results(ours: &Run, theirs: &Run, goal: Option<&str>, parting: i64) -> Vec<String> {
    let is_race = |our: i64, their: i64| our.max(their) >= parting;
    let by_goal = goal.and_then(|goal| match (ours.arrival, theirs.arrival) {
        (Some(our), Some(their)) => {
            is_race(our, their).then(|| verdict(&format!("`{goal}`"), our, their))
        }
        (Some(our), None) => Some(format!("only ours gets to `{goal}`, at frame {our}")),
        (None, Some(their)) => Some(format!("only theirs gets to `{goal}`, at frame {their}")),
        (None, None) => None,
    });
    let reach = ours.stride().max(theirs.stride());
    let finishes = [("where ours ends", ours), ("where theirs ends", theirs)];
    let finishes = finishes.into_iter().filter_map(|(name, run)| {
        let place = run.path.last()?.1;
        let (our, their) = (ours.approach(place)?, theirs.approach(place)?);
        Some((our.1.max(their.1), name, our.0, their.0))
    });
    let by_place = match finishes.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((miss, name, our, their)) if miss <= reach => {
            is_race(our, their).then(|| verdict(name, our, their))
        }
        Some(_) if by_goal.is_none() => {
            Some("neither is first, since neither passes where the other ends".into())
        }
        _ => None,
    };
    by_goal.into_iter().chain(by_place).collect()
}

fn verdict(place: &str, our: i64, their: i64) -> String {
    if our == their {
        return format!("both get to {place} at frame {our}");
    }
    let winner = if our < their { "ours" } else { "theirs" };
    let lead = counted(our.abs_diff(their) as usize, "frame");
    let (early, late) = (our.min(their), our.max(their));
    format!("{winner} is first by {lead}: it gets to {place} at frame {early}, against {late}")
}
