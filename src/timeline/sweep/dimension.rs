//! The values that one variable takes.

use super::plan::{Area, Knob, Variable};
use crate::engine::field::{Format, Path, Value};
use crate::engine::{Keys, World};
use crate::timeline::Brush;
use crate::timeline::query::plane::Plane;

/// A variable or a side of the area, checked against the engine.
#[derive(Clone, Debug)]
pub struct Dimension {
    /// Its name in tables and on maps.
    pub name: String,
    /// How many values it takes.
    pub count: usize,
    pub(super) effect: Effect,
    from: f64,
    step: f64,
    format: Format,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Effect {
    /// A coordinate of the area.
    Place,
    /// Sets the field that the dimension is named after.
    Field(Path),
    FrameRate,
    Axis(usize),
    Press(Keys, usize),
}

impl Dimension {
    pub(super) fn sides_of(area: &Area, plane: Plane) -> Result<[Self; 2], String> {
        // By way of text, so that a step of 0.1 is not 0.100000001.
        let wide = |number: f32| number.to_string().parse().unwrap_or(f64::NAN);
        let side = |side: usize| {
            let name = ["x", "y", "z"][plane.axes[side]].to_owned();
            let range = [area.from[side], area.to[side], area.step].map(wide);
            Self::over(name, Effect::Place, Format::Float, range)
        };
        Ok([side(0)?, side(1)?])
    }

    pub(super) fn of(variable: &Variable, world: &dyn World, run: usize) -> Result<Self, String> {
        let (game, mut format) = (world.game(), Format::Plain);
        let (name, effect) = match &variable.what {
            Knob::Field(text) => {
                let path = Path::parse(text, world).map_err(|error| error.to_string())?;
                let scalar = path.scalar(world).map_err(|error| error.to_string())?;
                format = scalar.format;
                (path.text(world), Effect::Field(path))
            }
            Knob::FrameRate => ("fps".to_owned(), Effect::FrameRate),
            Knob::Axis(name) => (name.to_lowercase(), Effect::Axis(game.axis(name)?)),
            Knob::Press { updates: 0, .. } => return Err("a press lasts at least 1 update".into()),
            Knob::Press { key, updates } => {
                let effect = Effect::Press(game.key(key)?, *updates);
                (format!("{}_at", key.to_lowercase()), effect)
            }
        };
        let range = [variable.from, variable.to, variable.step];
        let dimension = Self::over(name, effect, format, range)?;
        for index in [0, dimension.count - 1] {
            let fits = dimension.check(index, world, run);
            fits.map_err(|cause| format!("{}: {cause}", dimension.name))?;
        }
        Ok(dimension)
    }

    fn over(name: String, effect: Effect, format: Format, range: [f64; 3]) -> Result<Self, String> {
        let [from, to, step] = range;
        if !range.iter().all(|number| number.is_finite()) || step <= 0.0 {
            return Err(format!("{name} needs finite ends and a step above 0"));
        }
        if format != Format::Float && (from.fract() != 0.0 || step.fract() != 0.0) {
            return Err(format!("{name} takes whole numbers only"));
        }
        Ok(Self {
            name,
            // The slack keeps the last value of 0 to 0.3 by 0.1.
            count: (((to - from).abs() / step + 1e-9) as usize).saturating_add(1),
            effect,
            from: from.min(to),
            step,
            format,
        })
    }

    fn check(&self, index: usize, world: &dyn World, updates: usize) -> Result<(), String> {
        let (game, whole) = (world.game(), self.value(index) as i64);
        match &self.effect {
            Effect::Place => Ok(()),
            Effect::Field(path) => {
                let scalar = path.scalar(world).map_err(|error| error.to_string())?;
                scalar.check(self.raw(index)).map(drop)
            }
            Effect::FrameRate => game.check_frame_rate(whole),
            Effect::Axis(axis) => Brush::axis(game, game.axes[*axis].name, whole).map(drop),
            Effect::Press(..) if (0..updates as i64).contains(&whole) => Ok(()),
            Effect::Press(..) => Err(format!(
                "{whole} is out of range (a run has updates 0 to {})",
                updates - 1
            )),
        }
    }

    /// One of its values, which rise with the index.
    pub fn value(&self, index: usize) -> f64 {
        match self.from + self.step * index as f64 {
            value if value.fract() == 0.0 => value,
            value => (value * 1e9).round() / 1e9,
        }
    }

    /// The distance between its values.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// A value with its meaning, such as `512 (90.0°)`.
    pub fn describe(&self, index: usize) -> String {
        match self.format {
            Format::Float => self.value(index).to_string(),
            format => format.describe(self.raw(index)),
        }
    }

    /// Whether it is an angle whose last value is one step short of its first.
    pub(super) fn is_whole_turn(&self) -> bool {
        let span = self.step * self.count as f64;
        matches!(self.format, Format::Angle(turn) if span == f64::from(turn)) && self.count > 1
    }

    /// The index before or after one, which on a whole turn there always is.
    pub(super) fn neighbour(&self, index: usize, way: isize) -> Option<usize> {
        match self.is_whole_turn() {
            true => Some((index + self.count).wrapping_add_signed(way) % self.count),
            false => index.checked_add_signed(way).filter(|it| *it < self.count),
        }
    }

    /// The index of the value nearest a number, unless that is over half a step outside the range.
    pub(crate) fn index_near(&self, value: f64) -> Option<usize> {
        let index = ((value - self.from) / self.step).round();
        (index >= 0.0 && index < self.count as f64).then_some(index as usize)
    }

    pub(super) fn raw(&self, index: usize) -> Value {
        match self.format {
            Format::Float => Value::Float(self.value(index) as f32),
            _ => Value::Int(self.value(index) as i64),
        }
    }
}
