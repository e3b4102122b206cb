//! Makes a way that works shorter.
//!
//! A pass goes along the way, stretch by stretch. From the few states that have come to a stretch
//! earliest it plays bursts toward later ones, so that each gain is carried on to the end.

use fastrand::Rng;
use glam::{IVec3, Vec2};
use rayon::prelude::*;

use super::atlas::{Atlas, level_of};
use super::burst::{Burst, Pilot};
use super::guide::{Follower, Guide};
use super::pad::{Helm, changes};
use super::quarry::Quarry;
use super::setting::{Meter, Setting};
use super::trail::Trail;
use super::walker::Walker;
use crate::engine::{Input, Posture};
use crate::timeline::replay::Playhead;

/// A stretch is at least this many beats of the way, and there are at most so many.
const STRETCH: f32 = 0.4;
const MOST_STRETCHES: usize = 200;
/// The states that a stretch keeps, and the bursts that are played from them.
const KEPT: usize = 4;
const BURSTS: usize = 16;

/// All that is needed to try inputs for one quarry.
#[derive(Clone, Copy)]
pub(super) struct Hunt<'a> {
    pub setting: &'a Setting,
    pub atlas: &'a Atlas,
    pub quarry: &'a Quarry,
    /// The updates that one change of keys less is worth.
    pub change_cost: f32,
}

/// A state some way along.
#[derive(Clone)]
struct Runner {
    state: Playhead,
    trail: Trail,
    /// The last input, and how often they have changed.
    held: (Option<Input>, usize),
    /// The guide's frame that it has come to, and a guess at its cost in the end.
    index: usize,
    cost: f32,
    /// Of runners that are alike in this, only the best is kept.
    niche: (IVec3, IVec3),
}

#[derive(Default)]
struct Stretch {
    /// The guide's own state, from which the end can always be reached.
    own: Option<Runner>,
    /// The best first.
    runners: Vec<Runner>,
}

impl Stretch {
    fn wants(&self, cost: f32) -> bool {
        self.runners
            .get(KEPT - 1)
            .is_none_or(|worst| cost < worst.cost)
    }

    fn add(&mut self, runner: Runner) {
        let place = self.runners.partition_point(|it| it.cost <= runner.cost);
        if self.runners[..place]
            .iter()
            .all(|it| it.niche != runner.niche)
        {
            self.runners.retain(|it| it.niche != runner.niche);
            self.runners.insert(place, runner);
            self.runners.truncate(KEPT);
        }
    }
}

/// What came of one burst.
struct Dash {
    updates: usize,
    runners: Vec<Runner>,
    catch: Option<Trail>,
}

impl<'a> Hunt<'a> {
    pub fn walker(&self, state: Playhead) -> Walker<'a> {
        self.quarry
            .equip(Walker::new(self.setting, self.atlas, state))
    }

    /// Plays until he meets the quarry, and says whether he did. `see` is shown each other frame.
    pub fn play(
        &self,
        walker: &mut Walker,
        pilot: &mut dyn Pilot,
        mut see: impl FnMut(&Walker),
    ) -> bool {
        while let Some(input) = pilot.next(walker) {
            walker.step(input);
            if self.quarry.is_met(walker) {
                return true;
            } else if self.quarry.is_lost(walker) {
                break;
            }
            see(walker);
        }
        false
    }

    pub fn cost(&self, inputs: &[Input]) -> f32 {
        inputs.len() as f32 + self.change_cost * changes(inputs) as f32
    }

    /// One pass, for as long as less than a share of the budget is spent. Says whether it gained.
    pub fn shorten(
        &self,
        best: &mut Vec<Input>,
        random: &mut Rng,
        meter: &mut Meter,
        share: f64,
    ) -> bool {
        let length = self
            .setting
            .beats(STRETCH)
            .max(best.len().div_ceil(MOST_STRETCHES));
        let (guide, mut stretches) = self.survey(best, length);
        let mut has_gained = false;
        meter.updates += best.len() as u64;
        for index in 0..stretches.len() {
            let Stretch { own, runners } = std::mem::take(&mut stretches[index]);
            let Some(leader) = runners
                .first()
                .or(own.as_ref())
                .filter(|_| meter.is_under(share))
            else {
                continue;
            };
            let mut source = || match random.f32() {
                ..0.08 => own.as_ref().unwrap_or(leader),
                luck => runners
                    .get((luck * luck * KEPT as f32) as usize)
                    .unwrap_or(leader),
            };
            let sources = Vec::from_iter((0..BURSTS).map(|_| source()));
            let sources = Vec::from_iter(sources.into_iter().map(|it| (it, random.u64(..))));
            let dash = |&(runner, seed): &(&Runner, u64)| {
                let wanted = |at: usize, cost| {
                    (at / length > index && stretches[at / length].wants(cost))
                        .then_some(at / length)
                };
                self.dash(
                    runner,
                    &guide,
                    best.len(),
                    wanted,
                    &mut Rng::with_seed(seed),
                )
            };
            for dash in sources
                .par_iter()
                .with_max_len(1)
                .map(dash)
                .collect::<Vec<_>>()
            {
                meter.updates += dash.updates as u64;
                dash.runners
                    .into_iter()
                    .for_each(|it| stretches[it.index / length].add(it));
                let catch = dash.catch.map(|it| it.inputs());
                if let Some(inputs) = catch.filter(|it| self.cost(it) < self.cost(best)) {
                    (*best, has_gained) = (inputs, true);
                }
            }
        }
        has_gained
    }

    /// Replays a way, and keeps a state for each stretch of it.
    fn survey(&self, inputs: &[Input], length: usize) -> (Guide, Vec<Stretch>) {
        let (whole, mut walker) = (
            Trail::default().then(inputs),
            self.walker(self.setting.start.clone()),
        );
        let mut stretches = Vec::from_iter((0..=inputs.len() / length).map(|_| Stretch::default()));
        let (mut frames, mut held) = (Vec::new(), (None, 0));
        for index in 0..=inputs.len() {
            frames.push((walker.area.level, walker.stance));
            let stretch = &mut stretches[index / length];
            if stretch.own.is_none()
                && index < inputs.len()
                && (index == 0 || walker.stance.posture != Posture::Busy)
            {
                let own = self.runner(&walker, held, index, (inputs.len() - index) as f32);
                let own = Runner {
                    trail: whole.up_to(index),
                    ..own
                };
                stretch.add(own.clone());
                stretch.own = Some(own);
            }
            if let Some(&input) = inputs.get(index) {
                held = (Some(input), held.1 + usize::from(held.0 != Some(input)));
                walker.step(input);
            }
        }
        (Guide::new(self.setting, inputs.to_vec(), frames), stretches)
    }

    fn runner(
        &self,
        walker: &Walker,
        held: (Option<Input>, usize),
        index: usize,
        left: f32,
    ) -> Runner {
        let (stance, updates) = (&walker.stance, walker.updates());
        let place = stance.position / self.setting.roaming.tile * 2.0;
        Runner {
            state: walker.playhead.clone(),
            trail: Trail { leg: None, updates },
            cost: updates as f32 + left + self.change_cost * held.1 as f32,
            niche: (
                place.floor().as_ivec3(),
                (stance.facing * 3.0).round().as_ivec3(),
            ),
            held,
            index,
        }
    }

    /// `wanted` gives the stretch that would keep a runner at some frame of the guide and some cost.
    fn dash(
        &self,
        from: &Runner,
        guide: &Guide,
        longest: usize,
        wanted: impl Fn(usize, f32) -> Option<usize>,
        random: &mut Rng,
    ) -> Dash {
        let mut pilot = Limited(self.pilot(from, guide, random), longest);
        let (mut walker, mut held) = (self.walker(from.state.clone()), from.held);
        let mut runners = Vec::<(usize, Runner)>::new();
        let is_caught = self.play(&mut walker, &mut pilot, |walker| {
            let input = walker.inputs.last().copied();
            held = (input, held.1 + usize::from(held.0 != input));
            let Some((index, left)) = guide.locate(walker) else {
                return;
            };
            let cost = walker.updates() as f32 + left + self.change_cost * held.1 as f32;
            if let Some(stretch) = wanted(index, cost) {
                runners.pop_if(|last| last.0 == stretch && cost <= last.1.cost);
                if runners.last().is_none_or(|last| last.0 != stretch) {
                    runners.push((stretch, self.runner(walker, held, index, left)));
                }
            }
        });
        let whole = from.trail.then(&walker.inputs);
        let finish = |(_, it): (_, Runner)| Runner {
            trail: whole.up_to(it.trail.updates),
            ..it
        };
        Dash {
            updates: walker.inputs.len(),
            runners: runners.into_iter().map(finish).collect(),
            catch: is_caught.then(|| whole.clone()),
        }
    }

    fn pilot<'g>(&self, from: &Runner, guide: &'g Guide, random: &mut Rng) -> Box<dyn Pilot + 'g> {
        let (setting, tile) = (self.setting, self.setting.roaming.tile);
        let (usual, left) = (
            setting.beats(1.0 + 2.0 * random.f32()),
            guide.inputs.len() - from.index,
        );
        match random.f32() {
            ..0.1 => Box::new(guide.inputs[from.index..].iter().copied().take(2 * usual)),
            ..0.35 => Box::new(Follower {
                guide,
                index: from.index,
                lookahead: setting.beats(0.2 + random.f32()),
                haste: random.isize(-1..=2) * setting.beats(0.08) as isize,
                helm: Helm::new(tile * 0.25, 1.2),
                updates: usual,
            }),
            _ => {
                // Near and far alike, by their order of magnitude.
                let least = setting.beats(0.5) as f32;
                let ahead =
                    (least * ((left as f32 / least).max(1.0) * 1.3).powf(random.f32())) as usize;
                let goal = self
                    .quarry
                    .place(level_of(from.state.state.as_ref()))
                    .filter(|_| ahead >= left && random.bool());
                let aim = goal.unwrap_or(guide.ahead(from.index, ahead));
                let distance = aim.distance(guide.position(from.index));
                let scatter = (tile / 2.0 + distance / 4.0) * random.f32().powi(3);
                let aim = aim
                    + setting.plane.point(
                        Vec2::from_angle(random.f32() * std::f32::consts::TAU) * scatter,
                        0.0,
                    );
                let updates = (distance / guide.speed) as usize + setting.beats(0.3 + random.f32());
                let burst = Burst::toward(aim, updates, random, setting);
                Box::new(if random.f32() < 0.4 {
                    burst.without_jumps()
                } else {
                    burst
                })
            }
        }
    }
}

/// Gives up at so many updates from the start.
struct Limited<'a>(Box<dyn Pilot + 'a>, usize);

impl Pilot for Limited<'_> {
    fn next(&mut self, walker: &Walker) -> Option<Input> {
        (walker.updates() < self.1).then(|| self.0.next(walker))?
    }
}
