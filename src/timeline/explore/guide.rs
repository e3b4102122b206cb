//! A way that works, as a measure of how far other play has come.

use fnv::FnvHashMap;
use glam::Vec3;

use super::archive::Key;
use super::burst::{Pilot, is_over};
use super::pad::{Helm, leftward};
use super::setting::Setting;
use super::walker::Walker;
use crate::engine::{Control, Input, Posture, Stance};

/// He is on the guide within this many tiles of it.
const NEAR: f32 = 1.6;
/// The beats that he loses for each radian that he faces away from it.
const TURN_COST: f32 = 0.2;
/// Of the frames at which it is near one place, only the last so many are looked at.
const MOST_NEAR: usize = 96;

pub(super) struct Guide {
    pub inputs: Vec<Input>,
    /// One for each frame, so one more than there are inputs.
    pub stances: Vec<Stance>,
    /// The last frame before each change of level.
    exits: Vec<usize>,
    near: FnvHashMap<Key, Vec<usize>>,
    /// How far he goes in a quick update.
    pub speed: f32,
}

impl Guide {
    /// `frames` has his level and his stance at each.
    pub fn new(setting: &Setting, inputs: Vec<Input>, frames: Vec<(usize, Stance)>) -> Self {
        let mut near = FnvHashMap::<_, Vec<_>>::default();
        for (index, (level, stance)) in frames
            .iter()
            .enumerate()
            .rev()
            .filter(|it| it.1.1.posture != Posture::Busy)
        {
            for key in Key::of(setting, *level, stance.feet).around(1) {
                let list = near.entry(key).or_default();
                list.extend((list.len() < MOST_NEAR).then_some(index));
            }
        }
        let exits = Vec::from_iter(
            (1..frames.len())
                .filter(|it| frames[it - 1].0 != frames[*it].0)
                .map(|it| it - 1),
        );
        let stances = Vec::from_iter(frames.into_iter().map(|it| it.1));
        let steps = stances
            .windows(2)
            .map(|it| setting.plane.flat(it[1].position - it[0].position).length());
        let mut steps = Vec::from_iter(steps);
        steps.sort_by(f32::total_cmp);
        let speed = steps.get(steps.len() * 4 / 5).map_or(0.0, |it| *it);
        Self {
            speed: speed.max(setting.roaming.tile * setting.period as f32),
            inputs,
            stances,
            exits,
            near,
        }
    }

    /// The frame of it that he is best placed to take up, and a guess at the updates he has left.
    pub fn locate(&self, walker: &Walker) -> Option<(usize, f32)> {
        let (setting, own) = (walker.setting, &walker.stance);
        let (tile, view) = (
            setting.roaming.tile,
            walker.playhead.state.game().view_from_engine,
        );
        let turn_cost = if setting.roaming.steering.turns() {
            TURN_COST * setting.beats(1.0) as f32
        } else {
            0.0
        };
        let near = self
            .near
            .get(&Key::of(setting, walker.area.level, own.feet))?;
        let guesses = near.iter().filter_map(|&index| {
            let (its, offset) = (&self.stances[index], self.stances[index].feet - own.feet);
            let (distance, rise) = (
                setting.plane.flat(offset).length(),
                offset.dot(setting.plane.up).abs(),
            );
            let is_near = its.posture == own.posture
                && distance <= NEAR * tile
                && rise <= 0.2 * tile + 0.6 * distance;
            is_near.then(|| {
                (
                    index,
                    (self.inputs.len() - index) as f32 + 1.1 * distance / self.speed,
                )
            })
        });
        let (index, left) = guesses.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((
            index,
            left + turn_cost * leftward(view, own.facing, self.stances[index].facing).abs(),
        ))
    }

    /// Where it is some frames after one, or where it leaves that level if it does so sooner.
    pub fn ahead(&self, index: usize, frames: usize) -> Vec3 {
        let exit = self.exits.iter().find(|it| **it >= index);
        self.position((index + frames).min(*exit.unwrap_or(&usize::MAX)))
    }

    pub fn position(&self, index: usize) -> Vec3 {
        self.stances[index.min(self.inputs.len())].position
    }
}

/// Steers along a guide, and copies its jumps and what it does while it is not simply going.
pub(super) struct Follower<'a> {
    pub guide: &'a Guide,
    pub index: usize,
    /// How many of its frames he looks ahead, and how many early he jumps.
    pub lookahead: usize,
    pub haste: isize,
    pub helm: Helm,
    pub updates: usize,
}

impl Pilot for Follower<'_> {
    fn next(&mut self, walker: &Walker) -> Option<Input> {
        let (guide, pad, own) = (self.guide, &walker.setting.pad, &walker.stance);
        if is_over(walker, self.updates) {
            return None;
        }
        if own.posture == Posture::Standing {
            let distance = |it: &usize| guide.position(*it).distance(own.position);
            let nearest = (self.index..self.index + 4)
                .rev()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.index = nearest.unwrap_or(self.index);
        }
        let its = *guide
            .inputs
            .get(self.index.saturating_add_signed(self.haste))
            .or(guide.inputs.last())?;
        self.index += 1;
        let aim = guide.ahead(self.index, self.lookahead);
        let has_way = walker.setting.plane.flat(aim - own.position).length() > guide.speed;
        let steered = self.helm.steer(pad, own, has_way.then_some(aim));
        let jumps = pad.holds(its, Control::Jump);
        Some(match own.posture {
            Posture::Standing if !jumps || pad.holds(its, Control::Up) => {
                walker.with_reflex(pad.set(steered, Control::Jump, jumps))
            }
            _ => Input {
                timing: pad.idle.timing,
                ..its
            },
        })
    }
}
