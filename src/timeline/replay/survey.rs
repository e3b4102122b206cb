//! What is known of every frame (the path, the marks, the tracks), gathered a slice at a time.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;

use super::Timeline;
use crate::engine::{ActorId, Detail, Event, EventKind, Report, World};
use crate::system::job::Progress;

/// The events that get a mark on the timeline, the most telling last.
pub const MARKED: [EventKind; 6] = [
    EventKind::Motion,
    EventKind::Landing,
    EventKind::Hit,
    EventKind::NearMiss,
    EventKind::Damage,
    EventKind::Hazard,
];

/// The events of an update that are worth a mark: the player's, and anybody's hazards.
pub fn marked_events(report: &Report, player: Option<ActorId>) -> impl Iterator<Item = &Event> {
    report.stages.iter().flat_map(move |stage| {
        let events = stage.events.iter();
        let marked = events.filter(|event| MARKED.contains(&event.kind));
        marked.filter(move |event| stage.concerns(event, player) || event.kind == EventKind::Hazard)
    })
}

#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    /// A bit for each of [`MARKED`] that happened.
    events: u8,
    safe: bool,
    level: u16,
    /// The game's time since frame 0.
    seconds: f64,
}

/// One of the player's [tracks](crate::engine::View::actor_tracks) over time.
pub struct Track {
    /// The column's heading.
    pub name: &'static str,
    /// Each text with the frame from which it holds.
    pub runs: Vec<(usize, Arc<str>)>,
}

impl Track {
    /// The place in [`Self::runs`] of the run that covers a frame.
    pub fn run_at(&self, frame: usize) -> Option<usize> {
        let later = self.runs.partition_point(|(start, _)| *start <= frame);
        later.checked_sub(1)
    }
}

/// A brief account of a branch's frames, from the first as far as it has come.
#[derive(Default)]
pub struct Survey {
    samples: Vec<Sample>,
    /// For each of [`MARKED`], the first frame of each run of such events.
    marks: [Vec<usize>; MARKED.len()],
    /// The frames at which he is in another level than before.
    arrivals: Vec<usize>,
    tracks: Vec<Track>,
    texts: HashSet<Arc<str>>,
    revision: usize,
}

impl Survey {
    /// The first frame that the recording's changes have outdated, if any.
    pub fn first_outdated(&self, timeline: &Timeline) -> Option<usize> {
        timeline.first_change_since(self.revision)
    }

    /// Drops what is outdated, then surveys further frames for as long as `progress` lets it.
    pub fn extend(&mut self, timeline: &mut Timeline, progress: &Progress) {
        self.forget_outdated(timeline);
        let last = timeline.recording().current.last_frame();
        let _ = timeline.try_scan(
            self.frames_done()..=last,
            Detail::Events,
            |frame, world, report| {
                self.note(frame, world, report);
                progress.report(frame, last)
            },
        );
    }

    /// Drops the frames from [`Self::first_outdated`] on.
    pub fn forget_outdated(&mut self, timeline: &Timeline) {
        let Some(frame) = self.first_outdated(timeline) else {
            return;
        };
        self.revision = timeline.revision();
        self.samples.truncate(frame);
        for marks in self.marks.iter_mut().chain([&mut self.arrivals]) {
            marks.truncate(marks.partition_point(|mark| *mark < frame));
        }
        for Track { runs, .. } in &mut self.tracks {
            runs.truncate(runs.partition_point(|(start, _)| *start < frame));
        }
    }

    /// How many frames from the start are known.
    pub fn frames_done(&self) -> usize {
        self.samples.len()
    }

    /// The player's position from a frame on; not finite where he is not in the level of a state.
    pub fn path_in<'a>(
        &'a self,
        world: &dyn World,
        frame: usize,
    ) -> impl Iterator<Item = Vec3> + use<'a> {
        let level = world.level_index().unwrap_or(0) as u16;
        let samples = self.samples.iter().skip(frame);
        samples.map(move |it| {
            if it.level == level {
                it.position
            } else {
                Vec3::NAN
            }
        })
    }

    /// The game's time at a frame, in seconds.
    pub fn seconds_at(&self, frame: usize) -> Option<f64> {
        Some(self.samples.get(frame)?.seconds)
    }

    /// The frames at which he has just come to another level.
    pub fn arrivals(&self) -> &[usize] {
        &self.arrivals
    }

    /// What the player was doing.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The frames at which a run of one kind of event begins.
    pub fn marks(&self, kind: EventKind) -> &[usize] {
        let index = MARKED.iter().position(|marked| *marked == kind);
        index.map_or(&[], |index| &self.marks[index])
    }

    /// The next mark of any kind.
    pub fn mark_after(&self, frame: usize) -> Option<usize> {
        let next = |marks: &Vec<_>| {
            marks
                .get(marks.partition_point(|mark| *mark <= frame))
                .copied()
        };
        self.marks.iter().filter_map(next).min()
    }

    /// The last mark of any kind.
    pub fn mark_before(&self, frame: usize) -> Option<usize> {
        let last = |marks: &Vec<_>| {
            marks[..marks.partition_point(|mark| *mark < frame)]
                .last()
                .copied()
        };
        self.marks.iter().filter_map(last).max()
    }

    /// The last frame before this one at which the player stood on firm ground.
    pub fn safe_frame_before(&self, frame: usize) -> Option<usize> {
        let mut earlier = self.samples.iter().take(frame);
        earlier.rposition(|sample| sample.safe)
    }

    fn note(&mut self, frame: usize, world: &dyn World, report: &Report) {
        let before = self.samples.last().map_or(0, |sample| sample.events);
        let mut events = 0;
        for (bit, kind) in MARKED.into_iter().enumerate() {
            if marked_events(report, world.player()).any(|event| event.kind == kind) {
                events |= 1 << bit;
                if before & (1 << bit) == 0 {
                    self.marks[bit].push(frame);
                }
            }
        }
        let player = world.player();
        for (name, text) in player.into_iter().flat_map(|id| world.actor_tracks(id)) {
            self.note_text(frame, name, &text);
        }
        let level = world.level_index().unwrap_or(0) as u16;
        if self.samples.last().is_some_and(|last| last.level != level) {
            self.arrivals.push(frame);
        }
        let position = player.and_then(|id| world.actor_position(id));
        self.samples.push(Sample {
            position: position.unwrap_or(Vec3::NAN),
            events,
            safe: world.on_safe_ground(),
            seconds: self
                .samples
                .last()
                .map_or(0.0, |it| it.seconds + world.seconds_passed()),
            level,
        });
    }

    fn note_text(&mut self, frame: usize, name: &'static str, text: &str) {
        let known = self.tracks.iter().position(|track| track.name == name);
        let index = known.unwrap_or_else(|| {
            self.tracks.push(Track {
                name,
                runs: Vec::new(),
            });
            self.tracks.len() - 1
        });
        let runs = &mut self.tracks[index].runs;
        if runs.last().is_none_or(|(_, last)| **last != *text) {
            let text = self.texts.get(text).cloned().unwrap_or_else(|| text.into());
            self.texts.insert(text.clone());
            runs.push((frame, text));
        }
    }
}
