//! The comparison that decided a test, and how it reads.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Relation, Rule, Ruler, Scale};

/// A rule with the two numbers it compared.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Margin {
    /// Which comparison it is. Every margin that an engine reports has one.
    pub test: Option<&'static Rule>,
    /// What was measured, such as "distance to the plane".
    pub quantity: &'static str,
    /// The value it had.
    pub measured: f64,
    /// How it must relate to the limit, such as "at most".
    pub rule: &'static str,
    /// The limit.
    pub limit: f64,
    /// The engine's units in a metre, if it is about a mesh.
    pub(crate) per_metre: Option<f32>,
}

impl Margin {
    /// Reads as "`quantity` is `measured`, must be `rule` `limit`".
    pub fn new(
        quantity: &'static str,
        measured: impl Into<f64>,
        rule: &'static str,
        limit: impl Into<f64>,
    ) -> Self {
        Self {
            test: None,
            quantity,
            measured: measured.into(),
            rule,
            limit: limit.into(),
            per_metre: None,
        }
    }

    /// How the measured value must stand to the limit.
    pub fn relation(&self) -> Option<Relation> {
        self.test?.relation
    }

    /// Whether it does stand so. That need not be good news: see [`Rule::effect`].
    pub fn is_met(&self) -> Option<bool> {
        Some(self.relation()?.holds(self.measured, self.limit))
    }

    /// The measured value and the limit in degrees, if they stand for angles.
    pub fn degrees(&self) -> Option<(f64, f64)> {
        let scale = self.test?.scale;
        scale.degrees(self.measured).zip(scale.degrees(self.limit))
    }

    /// Has its lengths shown in metres too, if the ruler is a mesh's.
    pub(crate) fn measured_by(self, ruler: Ruler) -> Self {
        let per_metre = ruler.per_metre().map(|it| it as f32);
        Self { per_metre, ..self }
    }

    /// One of its numbers as it is shown. `name` goes before a raw number that follows degrees.
    fn show(&self, value: f64, name: &str) -> String {
        let scale = self.test.map_or(Scale::Plain, |test| test.scale);
        let raw = rounded(value, 100.0);
        match (scale.degrees(value), self.per_metre) {
            (Some(degrees), _) => format!("{}° ({name}{raw})", rounded(degrees, 10.0)),
            (_, Some(per_metre)) if scale == Scale::Length && raw != 0.0 => {
                format!("{raw} ({:.2} m)", value / f64::from(per_metre))
            }
            _ => raw.to_string(),
        }
    }
}

/// Margins that read alike are equal, so that one from [`Margin::new`] can stand for an engine's.
impl PartialEq for Margin {
    fn eq(&self, other: &Self) -> bool {
        let reading = |it: &Self| (it.quantity, it.measured, it.rule, it.limit);
        reading(self) == reading(other)
    }
}

/// Met, it reads "… is 19; at most 23 is enough to …", and otherwise "… is 24, must be at most 23 to …".
impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (quantity, raw) = match self.test.map(|test| test.scale) {
            Some(Scale::MinusCosine { angle, raw, .. }) => (angle, format!("{raw} ")),
            _ => (self.quantity, String::new()),
        };
        write!(f, "{quantity} is {}", self.show(self.measured, &raw))?;
        let (rule, limit) = (self.rule, self.show(self.limit, ""));
        let Some(effect) = self.test.and_then(Rule::effect) else {
            return write!(f, ", must be {rule} {limit}");
        };
        match (self.is_met(), self.relation()) {
            (Some(true), Some(Relation::OtherThan)) => {
                write!(f, "; anything but {limit} is enough to {effect}")
            }
            (Some(true), _) => write!(f, "; {rule} {limit} is enough to {effect}"),
            _ => write!(f, ", must be {rule} {limit} to {effect}"),
        }
    }
}

impl Serialize for Margin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Margin", 7)?;
        fields.serialize_field("id", &self.test)?;
        fields.serialize_field("quantity", self.quantity)?;
        fields.serialize_field("measured", &self.measured)?;
        fields.serialize_field("rule", self.rule)?;
        fields.serialize_field("limit", &self.limit)?;
        fields.serialize_field("met", &self.is_met())?;
        fields.serialize_field("effect", &self.test.and_then(Rule::effect))?;
        fields.end()
    }
}

fn rounded(value: f64, parts: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (value * parts).round() / parts + 0.0
}
