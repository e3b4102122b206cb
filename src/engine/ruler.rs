//! Lengths and offsets in the terms of whoever made the level.

use glam::{DVec3, Mat3, Vec3};

/// How an object's file measures. The default is the engine's own axes and whole units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ruler(Option<MeshUnit>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct MeshUnit {
    /// Turns the engine's axes into the file's.
    axes: Mat3,
    /// The metres in one of the file's units.
    scale: f64,
    /// The engine's units in a metre.
    per_metre: f64,
    is_y_up: bool,
    /// Where the file's origin is.
    origin: DVec3,
}

impl MeshUnit {
    fn in_engine_units(self) -> f64 {
        self.scale * self.per_metre
    }
}

impl Ruler {
    pub fn of_mesh(axes: Mat3, scale: f64, per_metre: f64, is_y_up: bool, origin: DVec3) -> Self {
        Self(Some(MeshUnit {
            axes,
            scale,
            per_metre,
            is_y_up,
            origin,
        }))
    }

    pub fn is_of_mesh(self) -> bool {
        self.0.is_some()
    }

    /// The engine's units in a metre, if it is a mesh's.
    pub fn per_metre(self) -> Option<f64> {
        self.0.map(|unit| unit.per_metre)
    }

    /// What follows a length in the engine's units: " (0.25 m)" on a mesh, and otherwise nothing.
    pub fn aside(self, units: impl Into<f64>) -> String {
        (self.0).map_or_else(String::new, |_| format!(" ({})", self.size(units)))
    }

    /// The name of the unit that offsets are given in.
    pub fn symbol(self) -> &'static str {
        match self.0 {
            None => "units",
            Some(unit) if unit.scale == 1.0 => "m",
            Some(_) => "mesh units",
        }
    }

    /// A size or a distance, such as "1.70 m".
    pub fn size(self, units: impl Into<f64>) -> String {
        let units = units.into().abs();
        match self.0 {
            None => format!("{units:.0} units"),
            Some(unit) => format!("{:.2} m", units / unit.per_metre),
        }
    }

    /// A length in the file's unit, rounded up so that moving something by that much is enough.
    pub fn length(self, units: f64) -> String {
        let Some(unit) = self.0 else {
            return format!("{} units", units.abs().ceil());
        };
        format!(
            "{:.2} {}",
            rounded_up(units / unit.in_engine_units(), 2),
            self.symbol()
        )
    }

    /// As [`Self::length`], after the metres if the file has another unit.
    pub fn change(self, units: impl Into<f64>) -> String {
        let units = units.into();
        match self.0 {
            Some(unit) if unit.scale != 1.0 => {
                format!("{} ({})", self.size(units), self.length(units))
            }
            _ => self.length(units),
        }
    }

    /// An offset in the file's axes and unit, rounded outward to as few decimals as lead back to it.
    pub fn to_file(self, offset: [i32; 3]) -> [f64; 3] {
        let Some(unit) = self.0 else {
            return offset.map(f64::from);
        };
        let turned = unit.axes.as_dmat3() * glam::IVec3::from(offset).as_dvec3();
        let exact = turned / unit.in_engine_units();
        // Adding zero takes the sign off a negative zero.
        let rounded = |digits| {
            exact
                .to_array()
                .map(|it| rounded_up(it, digits) * it.signum() + 0.0)
        };
        let short = (2..12)
            .map(rounded)
            .find(|it| self.to_engine(*it) == offset);
        short.unwrap_or(exact.to_array())
    }

    /// A point in the file's coordinates and in brackets, or else as the engine's three numbers.
    pub fn place(self, point: impl Into<DVec3>) -> String {
        // Adding zero takes the sign off a negative zero.
        let Some(unit) = self.0 else {
            let DVec3 { x, y, z } = point.into().round() + 0.0;
            return format!("{x} {y} {z}");
        };
        let own = unit.axes.as_dmat3() * (point.into() - unit.origin) / unit.in_engine_units();
        let steps = 10f64.powf((unit.scale * 10.0).log10().round().clamp(0.0, 9.0));
        let DVec3 { x, y, z } = (own * steps).round() / steps + 0.0;
        format!("({x}, {y}, {z})")
    }

    /// The point that has these coordinates in the file, if it is a mesh's.
    pub fn point(self, in_file: Vec3) -> Option<Vec3> {
        let offset = self.to_engine(in_file.as_dvec3().to_array()).map(f64::from);
        Some((self.0?.origin + DVec3::from(offset)).as_vec3())
    }

    /// The nearest whole offset in the engine's axes.
    pub fn to_engine(self, offset: [f64; 3]) -> [i32; 3] {
        let offset = DVec3::from(offset);
        let own = (self.0).map_or(offset, |it| {
            it.axes.as_dmat3().transpose() * offset * it.in_engine_units()
        });
        own.round().as_ivec3().to_array()
    }

    /// An offset along Blender's axes, where Z is up, if the object comes from a mesh.
    pub fn to_blender(self, offset: [i32; 3]) -> Option<[f64; 3]> {
        let [x, y, z] = self.to_file(offset);
        Some(if self.0?.is_y_up {
            [x, 0.0 - z, y]
        } else {
            [x, y, z]
        })
    }
}

/// A number's size, rounded up to some decimals. What is only an error of rounding is not.
fn rounded_up(number: f64, digits: i32) -> f64 {
    (number.abs() * 10f64.powi(digits) - 1e-3).ceil().max(0.0) / 10f64.powi(digits)
}

/// The whole offset that is nearest to a vector.
pub fn whole(offset: Vec3) -> [i32; 3] {
    offset.round().as_ivec3().to_array()
}
