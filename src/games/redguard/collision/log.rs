//! A query's account of itself, kept only while someone observes.

use super::{Solid, Touch, face_of};
use crate::engine::{
    Candidate, Contact, Fact, Margin, Observer, Probe, Rule, Ruler, Shape, Target, Verdict,
};
use crate::games::redguard::level::{Fence, Ground};
use crate::games::redguard::math::{Normal, Point};
use crate::games::redguard::rules::facts;

/// The probe being written, if any. Every method does nothing without one.
#[derive(Default)]
pub struct Log(Option<Box<Probe>>);

/// The row that was just added, for more to be said about it.
pub struct Row<'l>(Option<(&'l mut Candidate, Ruler)>);

impl Row<'_> {
    pub fn margin(mut self, margin: Margin) -> Self {
        if let Some((row, ruler)) = &mut self.0 {
            row.margin = Some(margin.measured_by(*ruler));
        }
        self
    }

    pub fn fact(mut self, fact: Fact, value: impl Into<f64>) -> Self {
        if let Some((row, _)) = &mut self.0 {
            row.facts.push(fact.is(value));
        }
        self
    }
}

impl Log {
    #[inline]
    pub fn open(
        observer: &Observer,
        rule: &'static Rule,
        shapes: impl FnOnce() -> Vec<Shape>,
    ) -> Self {
        Self(
            observer
                .wants_probes()
                .then(|| Box::new(Probe::new(rule, shapes()))),
        )
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// The box outside which a query can skip faces. One that is logged skips none, since it
    /// lists near misses; that also makes it the plain version that the quick one is tested against.
    #[inline]
    pub(super) fn narrow(&self, reach: Fence) -> Fence {
        if self.is_open() {
            Fence::BOUNDLESS
        } else {
            reach
        }
    }

    #[inline]
    pub fn row(&mut self, row: impl FnOnce() -> Candidate) -> Row<'_> {
        Row(self.0.as_mut().and_then(|probe| {
            probe.candidates.push(row());
            Some((probe.candidates.last_mut()?, Ruler::default()))
        }))
    }

    /// Lists a face that was close, once: with the rule that threw it out, or its closest miss.
    pub(super) fn near_miss(&mut self, row: Candidate) {
        let rank = |row: &Candidate| (row.verdict == Verdict::Miss, shortfall(row));
        let Some(probe) = &mut self.0 else { return };
        match probe
            .candidates
            .iter_mut()
            .find(|old| old.target == row.target)
        {
            Some(old) if old.contact.is_none() && rank(&row) < rank(old) => *old = row,
            Some(_) => {}
            None => probe.candidates.push(row),
        }
    }

    /// Lists a contact with a face, in place of another sphere's miss of that face.
    #[inline]
    pub fn touch(
        &mut self,
        solid: &Solid,
        touch: &Touch,
        verdict: Verdict,
        reason: &str,
    ) -> Row<'_> {
        if let Some(probe) = &mut self.0 {
            let face = Some(Target::Face(face_of(Some(solid.owner), touch.face)));
            probe
                .candidates
                .retain(|row| row.target != face || row.contact.is_some());
        }
        let Row(row) = self.row(|| {
            let mut row = solid.describe(touch.face, Candidate::new("", verdict, reason));
            row.facts
                .extend(touch.sphere.map(|number| facts::SPHERE.is(number)));
            with_contact(row, touch.point, touch.normal)
        });
        Row(row.map(|(row, _)| (row, solid.ruler())))
    }

    /// Lists a contact that a rule threw out.
    #[inline]
    pub fn reject(&mut self, solid: &Solid, touch: &Touch, reason: &str, margin: Margin) {
        let row = self.touch(solid, touch, Verdict::Rejected, reason);
        row.margin(margin);
    }

    /// Lists the terrain under a point.
    #[inline]
    pub fn ground(
        &mut self,
        ground: &Ground,
        over: Point,
        verdict: Verdict,
        reason: &str,
    ) -> Row<'_> {
        self.row(|| {
            let mut row = Candidate::new("terrain", verdict, reason);
            row.target = Some(Target::Face(face_of(None, ground.face)));
            row.shape = Some(Shape::Polygon(
                ground.triangle.map(|corner| corner.drawn()).into(),
            ));
            with_contact(row, over.with_y(ground.whole_height()), ground.normal)
        })
    }

    /// The verdict and reason for a competitor; a winner unseats those before it.
    pub fn compete(&mut self, wins: bool) -> (Verdict, &'static str) {
        const LOST: (Verdict, &str) = (Verdict::Rejected, "outranked");
        if !wins {
            return LOST;
        }
        let rows = self.0.iter_mut().flat_map(|probe| &mut probe.candidates);
        for row in rows.filter(|row| row.verdict == Verdict::Hit) {
            (row.verdict, row.reason) = (LOST.0, LOST.1.into());
        }
        (Verdict::Hit, "ranks best")
    }

    /// Reports the probe. `summary` is given the names of what was hit.
    ///
    /// The probe's margin is that of its first hit, or failing that of its closest miss.
    #[inline]
    pub fn close(
        self,
        observer: &mut Observer,
        verdict: Verdict,
        summary: impl FnOnce(&str) -> String,
    ) {
        if let Some(probe) = self.0 {
            let names = hit_names(&probe);
            observer.probe(|| conclude(*probe, verdict, summary(&names)));
        }
    }

    /// As [`Self::close`] for a query that either hit something or found the way clear.
    #[inline]
    pub fn close_as(self, observer: &mut Observer, hit: bool, on_hit: &str, on_miss: &str) {
        self.close(observer, Verdict::of(hit), |names| {
            if hit {
                format!("{on_hit} {names}")
            } else {
                on_miss.into()
            }
        });
    }
}

fn with_contact(mut row: Candidate, point: Point, normal: Normal) -> Candidate {
    row.contact = Some(Contact {
        point: point.drawn(),
        normal: normal.real().drawn().normalize_or_zero(),
    });
    row.facts.push(facts::NORMAL_Y.is(normal.y));
    row
}

fn shortfall(row: &Candidate) -> f64 {
    row.margin.map_or(f64::INFINITY, |margin| {
        (margin.measured - margin.limit).abs()
    })
}

fn hit_names(probe: &Probe) -> String {
    let hits = probe
        .candidates
        .iter()
        .filter(|row| row.verdict == Verdict::Hit);
    let mut names: Vec<_> = hits.map(|row| row.label.as_str()).collect();
    // Several segments or spheres can meet one face.
    names.dedup();
    match names[..] {
        [] => "nothing".into(),
        [only] => only.into(),
        [first, second] => format!("{first} and {second}"),
        [first, ref others @ ..] => format!("{first} and {} more", others.len()),
    }
}

fn conclude(probe: Probe, verdict: Verdict, mut summary: String) -> Probe {
    let rows = || probe.candidates.iter();
    let margin = match rows().find(|row| row.verdict == Verdict::Hit) {
        Some(hit) => hit.margin,
        None => {
            let measured = rows().filter(|row| row.margin.is_some());
            let closest = measured.min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)));
            if let Some(row) = closest {
                summary += &format!("; closest is {} ({})", row.label, row.reason);
            }
            closest.and_then(|row| row.margin)
        }
    };
    probe.conclude(verdict, summary).with_margin(margin)
}
