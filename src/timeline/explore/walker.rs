//! Plays inputs on a copy of a state, and sees what befalls him.

use fastrand::Rng;
use glam::{IVec2, Vec3};

use super::atlas::{Area, Atlas, level_of};
use super::setting::Setting;
use crate::engine::{Input, Observer, Posture, Stance};
use crate::timeline::query::clip::{Clip, ClipTest};
use crate::timeline::query::judge::Judge;
use crate::timeline::replay::Playhead;

/// How many tiles away he looks for floor that has not been reached, and how often.
const LURE_REACH: i32 = 6;
const LURE_LOOKS: usize = 24;
/// The tiles that such floor can lie below him and above him.
const LURE_HEIGHTS: std::ops::Range<f32> = -10.0..4.5;

/// The beats that a death or an endless fall can take to run its course.
const LINGERING: f32 = 16.0;

/// Why he cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    /// With the game's words for it.
    Death(String),
    /// He has finished the game.
    Victory,
    /// He falls with nothing under him.
    OutOfWorld,
    /// He has walked off all that is drawn, on ground that has no end.
    Strayed,
    /// He has come to a level that the atlas lacks.
    NewLevel,
}

pub(super) struct Walker<'a> {
    pub setting: &'a Setting,
    atlas: &'a Atlas,
    pub area: &'a Area,
    pub playhead: Playhead,
    pub stance: Stance,
    /// How he last stood.
    pub footing: Stance,
    pub inputs: Vec<Input>,
    pub end: Option<End>,
    /// What the last update took him into.
    pub clip: Option<Clip>,
    /// Whether the last update met the judge's condition.
    pub is_met: bool,
    /// Whether he plays on for a while once he is lost, in case that meets the condition.
    pub lingers: bool,
    lost_at: Option<usize>,
    clips: Option<ClipTest>,
    judge: Option<Judge>,
}

impl<'a> Walker<'a> {
    pub fn new(setting: &'a Setting, atlas: &'a Atlas, playhead: Playhead) -> Self {
        let world = playhead.state.as_ref();
        let stance = (setting.roaming.stance)(world).unwrap_or(setting.stance);
        Self {
            area: atlas.area(level_of(world)).unwrap_or(&atlas.areas[0]),
            footing: stance,
            inputs: Vec::with_capacity(64),
            end: None,
            clip: None,
            is_met: false,
            lingers: false,
            lost_at: None,
            clips: None,
            judge: None,
            setting,
            atlas,
            playhead,
            stance,
        }
    }

    pub fn watching_clips(mut self) -> Self {
        self.watch_clips();
        self
    }

    fn watch_clips(&mut self) {
        let clips = self
            .clips
            .insert(ClipTest::with_head(self.area.ground.clone()));
        clips.start(self.playhead.state.as_ref());
    }

    pub fn judged_by(mut self, judge: &Judge) -> Self {
        self.lingers = true;
        let judge = self.judge.insert(judge.clone());
        judge.start(
            self.playhead.frame,
            usize::MAX,
            self.playhead.state.as_ref(),
        );
        self
    }

    /// The updates since the search's start.
    pub fn updates(&self) -> usize {
        self.playhead.frame - self.setting.start.frame
    }

    pub fn step(&mut self, input: Input) {
        let mut observer =
            Observer::new(self.judge.as_ref().map(Judge::detail).unwrap_or_default());
        self.inputs.push(input);
        self.playhead.update(&input, &mut observer);
        // A door that ends the game leads to no level.
        if let Some(level) = self
            .playhead
            .state
            .level_index()
            .filter(|it| *it != self.area.level)
        {
            match self.atlas.area(level) {
                Some(area) => self.area = area,
                None => (self.end, self.clips) = (Some(End::NewLevel), None),
            }
            if self.clips.is_some() {
                self.watch_clips();
            }
        }
        let world = self.playhead.state.as_ref();
        self.clip = self.clips.as_mut().and_then(|it| it.check(world));
        self.judge.iter_mut().for_each(|it| it.see_move(world));
        let base = self.setting.base();
        self.playhead.finish(base);
        let (frame, world) = (self.playhead.frame, self.playhead.state.as_ref());
        if let Some(clips) = self.clips.as_mut().filter(|_| !base.freezes.is_empty()) {
            clips.start(world);
        }
        let verdict = self
            .judge
            .as_mut()
            .and_then(|it| it.judge(frame, world, &observer.into_report()));
        self.is_met = verdict.is_some();
        self.stance = (self.setting.roaming.stance)(world).unwrap_or(self.stance);
        if self.stance.posture == Posture::Standing {
            self.footing = self.stance;
        }
        self.end = self.end.take().or_else(|| self.fate());
        if self.lingers && matches!(self.end, Some(End::Death(_) | End::OutOfWorld)) {
            let lost_at = *self.lost_at.get_or_insert(frame);
            self.stance.posture = Posture::Busy;
            self.end
                .take_if(|_| frame < lost_at + self.setting.beats(LINGERING));
        }
    }

    /// Some floor near him that he has not reached, or only through a solid if he has been through none.
    pub fn lure(&self, is_clipped: bool, random: &mut Rng) -> Option<Vec3> {
        let (area, feet) = (self.area, self.stance.feet);
        (0..LURE_LOOKS).find_map(|_| {
            let offset = IVec2::from_array([(); 2].map(|()| random.i32(-LURE_REACH..=LURE_REACH)));
            area.column(area.column_of(feet) + offset)
                .find_map(|index| {
                    let (tile, arrival) = (
                        &area.tiles[index],
                        &self.atlas.arrivals[area.of_tile(index)],
                    );
                    let rise =
                        (tile.point - feet).dot(self.setting.plane.up) / self.setting.roaming.tile;
                    let is_wanted = tile.is_open
                        && arrival
                            .as_ref()
                            .is_none_or(|it| it.is_clipped && !is_clipped);
                    (is_wanted && LURE_HEIGHTS.contains(&rise)).then_some(tile.point)
                })
        })
    }

    /// Now and then a door or a key to head for, in a game that has them.
    pub fn sight(&self, random: &mut Rng) -> Option<Vec3> {
        let sights = (self.setting.roaming.errands?.sights)(self.playhead.state.as_ref());
        (!sights.is_empty() && random.f32() < 0.3).then(|| random.choice(sights))?
    }

    /// An input with the keys that any player would add to it now.
    pub fn with_reflex(&self, mut input: Input) -> Input {
        if let Some(errands) = self.setting.roaming.errands {
            input.keys = input.keys | (errands.reflex)(self.playhead.state.as_ref());
        }
        input
    }

    fn fate(&self) -> Option<End> {
        let (ground, stance, world) = (&self.area.ground, &self.stance, &self.playhead.state);
        if let Some(ending) = world.ending() {
            return Some(if world.is_won() {
                End::Victory
            } else if world.fell_too_long() && ground.clearance(stance.position).is_none() {
                End::OutOfWorld
            } else {
                End::Death(ending)
            });
        }
        let tile = self.setting.roaming.tile;
        match stance.posture {
            Posture::Busy => {
                (ground.depth_under(stance.position) > 2.0 * tile).then_some(End::OutOfWorld)
            }
            _ => {
                let place = ground.plane.flat(stance.position);
                (ground.bounds().nearest(place).distance(place) > tile).then_some(End::Strayed)
            }
        }
    }
}
