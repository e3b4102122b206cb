//! The probes of a ray: one for the list of objects, then one for each segment that it became.

use std::collections::VecDeque;

use super::footing::in_cell;
use super::{contact_at, margin};
use crate::engine::{Candidate, Probe, Shape, Verdict};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::math::Vector;
use crate::games::earthsiege::rules;
use crate::games::earthsiege::scenery::{Ray, RayStep, SegmentStep};
use crate::games::earthsiege::view::shapes;

/// A segment lists only its last samples, as a thin ray can take tens of thousands.
const MAX_LISTED_SAMPLES: usize = 200;

/// Casts a ray, and gives its account.
pub fn cast(level: &Level, ray: &Ray) -> Vec<Probe> {
    let mut trials: Vec<Trial> = Vec::new();
    let outcome = ray.cast(&level.objects, |index, step| {
        if trials.len() == index {
            trials.push(Trial::new(level, index));
        }
        trials[index].hear(step);
    });
    let line = Shape::Segment(ray.position.drawn(), ray.end().drawn());
    let mut probe = Probe::new(rules::RAY_WHOLE, vec![line]);
    probe.candidates = trials.iter().map(|trial| trial.candidate.clone()).collect();
    let course = format!("from {} to {}", ray.position, ray.end());
    let probe = match outcome {
        Ok(Some(hit)) => probe.conclude(
            Verdict::Hit,
            format!(
                "{course} meets {} at {}",
                level.label(hit.object),
                hit.distance
            ),
        ),
        Ok(None) => probe.conclude(Verdict::Miss, format!("{course} meets nothing")),
        Err(error) => probe.conclude(Verdict::Rejected, error.to_string()),
    };
    let segments = trials.iter().filter_map(|trial| trial.segment(ray.radius));
    [probe].into_iter().chain(segments).collect()
}

/// What a ray did at one object.
struct Trial<'a> {
    level: &'a Level,
    index: usize,
    candidate: Candidate,
    /// The ends of the segment, in the model.
    ends: [Vector; 2],
    /// The length, the spacing and the count, if it came to sampling.
    plan: Option<(i64, i16, i16)>,
    taken: usize,
    /// The point, the height and whether it hit, for the last of those taken.
    samples: VecDeque<(Vector, i32, bool)>,
}

impl<'a> Trial<'a> {
    fn new(level: &'a Level, index: usize) -> Self {
        let object = &level.objects[index];
        Self {
            level,
            index,
            candidate: Candidate {
                shape: Some(shapes::dist3_ring(
                    object.placement.translation,
                    object.radius,
                )),
                ..Candidate::new(level.label(index), Verdict::Miss, "not sampled")
            },
            ends: Default::default(),
            plan: None,
            taken: 0,
            samples: VecDeque::new(),
        }
    }

    fn hear(&mut self, step: RayStep) {
        let (candidate, [start, end]) = (&mut self.candidate, self.ends);
        match step {
            RayStep::PassedOver(margin) => {
                (candidate.reason, candidate.margin) =
                    ("out of the ray's way".into(), Some(margin));
            }
            RayStep::Entered(ends) => self.ends = ends,
            RayStep::Segment(SegmentStep::AllAbove) => {
                let top = self.level.objects[self.index].field.top();
                candidate.reason = "passes over it".into();
                candidate.margin = margin(rules::RAY_BELOW_TOP, start.z.min(end.z), top);
            }
            RayStep::Segment(SegmentStep::AllBelow) => {
                candidate.reason = "passes under it".into();
                candidate.margin = margin(rules::RAY_ABOVE_BASE, start.z.max(end.z), 0);
            }
            RayStep::Segment(SegmentStep::Planned {
                length,
                spacing,
                count,
            }) => {
                self.plan = Some((length, spacing, count));
                match count {
                    1.. => candidate.reason = "no sample is inside it".into(),
                    _ => {
                        candidate.reason = "takes no sample".into();
                        candidate.margin = margin(rules::RAY_TAKES_SAMPLES, count, 1);
                    }
                }
            }
            RayStep::Segment(SegmentStep::Sampled {
                point,
                height,
                is_hit,
            }) => {
                self.taken += 1;
                self.samples.push_back((point, height, is_hit));
                if self.samples.len() > MAX_LISTED_SAMPLES {
                    self.samples.pop_front();
                }
            }
            RayStep::Narrowed(reach) => {
                candidate.verdict = Verdict::Hit;
                candidate.reason = format!("cuts the reach to {reach}");
            }
            RayStep::Stopped => {
                candidate.reason +=
                    &format!(", which is below {} and ends the search", Ray::NEAR_ENOUGH);
            }
        }
    }

    fn segment(&self, radius: i32) -> Option<Probe> {
        let ((length, spacing, count), object) = (self.plan?, &self.level.objects[self.index]);
        let [start, end] = self.ends.map(|point| object.placement.apply(point).drawn());
        let mut probe = Probe::new(rules::RAY_SEGMENT, vec![Shape::Segment(start, end)]);
        let unlisted = self.taken - self.samples.len();
        for (number, &(point, height, is_hit)) in (unlisted..).zip(&self.samples) {
            let (verdict, reason) = match is_hit {
                true => (Verdict::Hit, "inside the object"),
                false => (Verdict::Miss, "clear"),
            };
            let sample = Candidate::new(format!("sample {number}"), verdict, reason);
            probe.candidates.push(self.point(point, height, sample));
        }
        let end = self.ends[1];
        let height = object.field.height(end.x, end.y, radius);
        let unsampled = Candidate::new("end", Verdict::Rejected, "never sampled");
        probe.candidates.push(self.point(end, height, unsampled));
        let (name, taken) = (&self.candidate.label, self.taken);
        let mut summary = format!(
            "in {name}: length {length} over spacing {spacing} gives a count of {count}; {taken} taken"
        );
        if unlisted > 0 {
            summary += &format!(", of which the first {unlisted} are not listed");
        }
        Some(probe.conclude(self.candidate.verdict, summary))
    }

    fn point(&self, point: Vector, height: i32, candidate: Candidate) -> Candidate {
        Candidate {
            contact: contact_at(self.level.objects[self.index].placement.apply(point)),
            margin: margin(rules::RAY_SAMPLE_IN_FIELD, point.z, height),
            ..in_cell(self.level, self.index, point, height, candidate)
        }
    }
}
