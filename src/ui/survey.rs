//! What is known of every frame (the path, the marks, plotted values), gathered a slice at a time.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use glam::Vec3;

use crate::engine::field::Path;
use crate::engine::{ActorId, Detail, Edit, Event, EventKind, Report, World};
use crate::timeline::Timeline;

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
        let marked = stage
            .events
            .iter()
            .filter(|event| MARKED.contains(&event.kind));
        marked.filter(move |event| stage.concerns(event, player) || event.kind == EventKind::Hazard)
    })
}

/// One frame in brief.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The player's position; not finite if there is no player.
    pub position: Vec3,
    /// A bit for each of [`MARKED`] that happened.
    events: u8,
    safe: bool,
}

/// The first frame of a run of events of one kind.
#[derive(Clone, Copy)]
pub struct Mark {
    pub frame: usize,
    pub kind: EventKind,
}

/// A field's value at every frame; NaN where it does not exist.
pub struct Series {
    pub path: Path,
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Default)]
pub struct Survey {
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
    pub series: Vec<Series>,
    /// The part of the player's path that the last edit changed, as it was.
    pub path_before_edit: Vec<Vec3>,
    revision: usize,
    edits: BTreeMap<usize, Vec<Edit>>,
    /// Whether `path_before_edit` dates from the start of the drag that is going on.
    kept_for_drag: bool,
}

impl Survey {
    pub fn new(timeline: &Timeline) -> Self {
        Self {
            revision: timeline.revision(),
            edits: timeline.recording().edits.clone(),
            ..Self::default()
        }
    }

    /// Drops what the recording's changes have outdated.
    pub fn forget_changed(&mut self, timeline: &Timeline, dragging: bool) {
        self.kept_for_drag &= dragging;
        let Some(frame) = timeline.first_change_since(self.revision) else {
            return;
        };
        self.revision = timeline.revision();
        let recording = timeline.recording();
        if recording.edits != self.edits {
            self.edits.clone_from(&recording.edits);
            if !self.kept_for_drag {
                let old = self.samples.iter().skip(frame);
                self.path_before_edit = old.map(|sample| sample.position).collect();
                self.kept_for_drag = dragging;
            }
        }
        if recording.inputs.is_empty() {
            self.path_before_edit.clear();
        }
        self.samples.truncate(frame);
        self.marks
            .truncate(self.marks.partition_point(|mark| mark.frame < frame));
        self.series
            .iter_mut()
            .for_each(|series| series.values.truncate(frame));
    }

    /// Surveys further frames for as long as `go_on` says so.
    pub fn extend(&mut self, timeline: &mut Timeline, mut go_on: impl FnMut() -> bool) {
        let frames = self.frames_done()..=timeline.recording().last_frame();
        timeline.scan(frames, Detail::Events, |frame, world, report| {
            self.note(frame, world, report);
            match go_on() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
    }

    /// How many frames from the start are fully known.
    pub fn frames_done(&self) -> usize {
        let plotted = self.series.iter().map(|series| series.values.len());
        plotted.fold(self.samples.len(), usize::min)
    }

    /// Starts gathering a field's values, unless they are being gathered.
    pub fn plot(&mut self, path: Path, world: &dyn World) {
        if self.series.iter().all(|series| series.path != path) {
            let (name, values) = (path.text(world), Vec::new());
            self.series.push(Series { path, name, values });
        }
    }

    pub fn mark_after(&self, frame: usize) -> Option<usize> {
        let next = self.marks.partition_point(|mark| mark.frame <= frame);
        self.marks.get(next).map(|mark| mark.frame)
    }

    pub fn mark_before(&self, frame: usize) -> Option<usize> {
        let earlier = self.marks.partition_point(|mark| mark.frame < frame);
        self.marks[..earlier].last().map(|mark| mark.frame)
    }

    /// The last frame before this one at which the player stood on firm ground.
    pub fn safe_frame_before(&self, frame: usize) -> Option<usize> {
        self.samples
            .iter()
            .take(frame)
            .rposition(|sample| sample.safe)
    }

    fn note(&mut self, frame: usize, world: &dyn World, report: &Report) {
        for series in self.series.iter_mut().filter(|s| s.values.len() == frame) {
            let value = series.path.get(world);
            series
                .values
                .push(value.map_or(f64::NAN, |value| value.as_f64()));
        }
        if self.samples.len() != frame {
            return;
        }
        let before = self.samples.last().map_or(0, |sample| sample.events);
        let mut events = 0;
        for (bit, kind) in MARKED.into_iter().enumerate() {
            if marked_events(report, world.player()).any(|event| event.kind == kind) {
                events |= 1 << bit;
                if before & (1 << bit) == 0 {
                    self.marks.push(Mark { frame, kind });
                }
            }
        }
        let player = world.player().and_then(|id| world.actor_view(id));
        self.samples.push(Sample {
            position: player.map_or(Vec3::NAN, |player| player.position),
            events,
            safe: world.on_safe_ground(),
        });
    }
}
