//! Which fields are compared, and how closely.

use std::ops::RangeInclusive;

use super::gauge::Gauge;
use super::map::tidy;
use super::units::Units;
use super::{CompareError, Task};
use crate::engine::field::{FieldError, Format, Path, Scalar};

/// How far a quantity may be off, in the other side's units: everywhere, or under some paths.
#[derive(Clone, Debug, Default)]
pub struct Tolerance(Vec<(Option<String>, f64)>);

impl Tolerance {
    /// Adds `AMOUNT` or `PATH=AMOUNT`, or several of them separated by commas.
    pub fn add(&mut self, text: &str) -> Result<(), CompareError> {
        for part in text.split(',').map(str::trim) {
            let (path, amount) = match part.split_once('=') {
                Some((path, amount)) => (Some(path.trim().to_owned()), amount.trim()),
                None => (None, part),
            };
            let fault = |cause| CompareError::Refused(format!("the tolerance `{text}` {cause}"));
            let amount = amount.parse().ok();
            let amount = amount
                .filter(|amount: &f64| amount.is_finite() && *amount >= 0.0)
                .ok_or_else(|| {
                    fault("is not AMOUNT or PATH=AMOUNT, with an amount of 0 or more")
                })?;
            // Otherwise a decimal comma would pass for two amounts.
            if self.0.iter().any(|(other, _)| *other == path) {
                return Err(fault("gives a second amount for the same fields"));
            }
            self.0.push((path, amount));
        }
        Ok(())
    }

    /// Each part in words.
    pub(super) fn described(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(path, amount)| match path {
            Some(path) => format!("a tolerance of {amount} in {path}"),
            None => format!("a tolerance of {amount}"),
        })
    }
}

/// The options' paths, found in a scene.
pub(super) struct Choice {
    /// The groups that a comparison is limited to, as typed and as found.
    pub only: Vec<(String, Path)>,
    tolerances: Vec<(Path, f64)>,
}

impl Choice {
    pub fn new(task: &mut Task, frames: &RangeInclusive<usize>) -> Result<Self, CompareError> {
        // A name that is no path of ours can be the log's own for one.
        let mut find = |text: &str| {
            let mut locate =
                |text: &str| Ok((text.to_owned(), task.timeline.locate(text, frames)?.path));
            let mapped = task
                .options
                .map
                .get(&tidy(text))
                .filter(|it| !it.name.is_empty());
            locate(text).or_else(|error: FieldError| locate(&mapped.ok_or(error)?.name))
        };
        let (mut only, mut tolerances) = (Vec::new(), Vec::new());
        for text in &task.options.only {
            only.push(find(text)?);
        }
        for (text, amount) in &task.options.tolerance.0 {
            let path = text.as_deref().map(&mut find).transpose()?;
            tolerances.push((path.map_or_else(Path::root, |it| it.1), *amount));
        }
        Ok(Self { only, tolerances })
    }

    /// Whether it would include a field of this name, which does not exist.
    pub fn could_include(&self, name: &str) -> bool {
        let is_within = |(group, _): &(String, _)| name.starts_with(&group.to_ascii_lowercase());
        self.only.is_empty() || self.only.iter().any(is_within)
    }

    pub fn includes(&self, path: &Path) -> bool {
        self.only.is_empty() || self.only.iter().any(|(_, group)| is_within(path, group))
    }

    /// The tolerance is that of the narrowest group. A flag or a code is right or wrong, and has none.
    pub fn gauge(&self, path: &Path, scalar: Scalar, units: Units) -> Gauge {
        use Format::{Angle, Fixed, Float, Plain};
        let is_quantity = matches!(scalar.format, Plain | Float | Fixed(_) | Angle(_));
        let groups = self.tolerances.iter();
        let groups = groups.filter(|(group, _)| is_quantity && is_within(path, group));
        let narrowest = groups.max_by_key(|(group, _)| group.indices().len());
        let tolerance = narrowest.map_or(0.0, |(_, amount)| *amount);
        Gauge {
            scalar,
            units,
            tolerance,
        }
    }
}

pub(super) fn is_within(path: &Path, group: &Path) -> bool {
    path.indices().starts_with(group.indices())
}
