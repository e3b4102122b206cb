//! The widgets that show and change one value, chosen by its format.

use std::ops::RangeInclusive;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{
    Button, Color32, Id, Label, PopupCloseBehavior, RichText, ScrollArea, Slider, SliderClamping,
    Ui,
};

use crate::engine::field::{Format, Names, Scalar, Value};
use crate::ui::kit::widgets::{NumberBox, NumberInput};
use crate::ui::panes::parts::nearest;

/// What the user did to a value.
pub enum Change {
    Set(Value),
    Drag(Value),
    /// The value typed, or why it does not fit.
    Typed(Result<Value, String>),
}

pub struct Editor<'a> {
    pub id: Id,
    /// The field's path, which is the accessible name.
    pub name: &'a str,
    pub scalar: Scalar,
    pub value: Value,
    pub unit: &'a str,
    pub tint: Option<Color32>,
    pub slider: Option<RangeInclusive<i64>>,
}

impl Editor<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Change> {
        let width = super::lines::box_width(ui.available_width());
        if let Some(range) = self.slider.clone() {
            return self.raw(ui, width, 0.25).or(self.slide(ui, range));
        }
        let change = match self.scalar.format {
            Format::Flag => self.flag(ui),
            Format::Fixed(bits) => {
                let raw_per_unit = f64::from(1u32 << bits);
                self.raw(ui, width, 1.0)
                    .or(self.converted(ui, width, raw_per_unit))
            }
            Format::Angle(turn) => {
                let raw_per_degree = f64::from(turn) / 360.0;
                self.raw(ui, width, raw_per_degree)
                    .or(self.converted(ui, width, raw_per_degree))
            }
            Format::Code(names) => self.raw(ui, width, 0.1).or(self.code_menu(ui, names)),
            Format::Bits(names) => self.raw(ui, width, 0.1).or(self.bit_menu(ui, names)),
            Format::Float => self.raw(ui, width, (self.value.as_f64().abs() / 200.0).max(0.01)),
            Format::Plain | Format::Actor => {
                self.raw(ui, width, (self.value.as_f64().abs() / 500.0).max(0.25))
            }
        };
        let remark = match self.scalar.format {
            Format::Plain | Format::Float => self.unit.to_owned(),
            Format::Actor => self.meaning(),
            _ => String::new(),
        };
        if !remark.is_empty() {
            ui.add(Label::new(RichText::new(remark).small().weak()).truncate());
        }
        change
    }

    fn slide(&self, ui: &mut Ui, range: RangeInclusive<i64>) -> Option<Change> {
        let mut value = self.value.as_int();
        ui.spacing_mut().slider_width = (ui.available_width() - 6.0).max(12.0);
        ui.spacing_mut().interact_size.y = 14.0;
        let slider = Slider::new(&mut value, range)
            .show_value(false)
            .trailing_fill(true)
            .clamping(SliderClamping::Never)
            .smart_aim(false);
        let slider = ui
            .push_id(self.id, |ui| ui.add(slider))
            .inner
            .accessible_name(format!("{} slider", self.name));
        slider
            .changed()
            .then(|| Change::Drag(nearest(self.scalar, value as f64)))
    }

    fn meaning(&self) -> String {
        self.scalar.format.meaning(self.value)
    }

    fn flag(&self, ui: &mut Ui) -> Option<Change> {
        let mut on = self.value.as_int() != 0;
        let text = RichText::new(self.meaning())
            .color(self.tint.unwrap_or(ui.visuals().weak_text_color()));
        let toggled = ui
            .checkbox(&mut on, text)
            .accessible_name(self.name)
            .changed();
        toggled.then(|| Change::Set(Value::Int(on.into())))
    }

    fn raw(&self, ui: &mut Ui, width: f32, speed: f64) -> Option<Change> {
        let mut number = NumberBox::new(self.name, self.value.as_f64(), speed, width);
        (number.text, number.tint) = (self.value.to_string(), self.tint);
        Some(match number.show(ui, self.id).1? {
            NumberInput::Dragged(raw) => Change::Drag(nearest(self.scalar, raw)),
            NumberInput::Typed(text) => Change::Typed(self.scalar.parse(&text)),
        })
    }

    /// The value in the units that people think in: whole units, or degrees.
    fn converted(&self, ui: &mut Ui, width: f32, raw_per_unit: f64) -> Option<Change> {
        let name = format!("{} converted", self.name);
        let mut number = NumberBox::new(&name, self.value.as_f64() / raw_per_unit, 0.5, width);
        (number.text, number.tint) = (self.meaning(), self.tint);
        Some(match number.show(ui, self.id.with("converted")).1? {
            NumberInput::Dragged(units) => Change::Drag(nearest(self.scalar, units * raw_per_unit)),
            NumberInput::Typed(text) => match text.trim_end_matches('°').parse::<f64>() {
                Ok(units) if units.is_finite() => {
                    let raw = Value::Int((units * raw_per_unit).round() as i64);
                    Change::Typed(self.scalar.check(raw))
                }
                _ => Change::Typed(Err(format!("`{text}` is not a number"))),
            },
        })
    }

    fn code_menu(&self, ui: &mut Ui, names: Names) -> Option<Change> {
        self.menu(ui, "unnamed", PopupCloseBehavior::CloseOnClick, |ui| {
            let (old, mut new) = (self.value.as_int(), None);
            for &(code, name) in names {
                let text = format!("{code} {}", name.to_ascii_lowercase());
                if ui.selectable_label(code == old, text).clicked() {
                    new = Some(code);
                }
            }
            new
        })
    }

    fn bit_menu(&self, ui: &mut Ui, names: Names) -> Option<Change> {
        let closing = PopupCloseBehavior::CloseOnClickOutside;
        self.menu(ui, "no flags", closing, |ui| {
            let (bits, mut chosen) = (self.value.as_int(), None);
            for &(mask, name) in names {
                let mut on = bits & mask == mask;
                let text = format!("{mask:#04x} {}", name.to_ascii_lowercase());
                if ui.checkbox(&mut on, text).changed() {
                    chosen = Some(if on { bits | mask } else { bits & !mask });
                }
            }
            chosen
        })
    }

    /// A button with the value's meaning, which opens a list that can choose another.
    fn menu(
        &self,
        ui: &mut Ui,
        if_nameless: &str,
        closing: PopupCloseBehavior,
        list: impl FnOnce(&mut Ui) -> Option<i64>,
    ) -> Option<Change> {
        let text = match self.meaning() {
            meaning if meaning.is_empty() => RichText::new(if_nameless).weak(),
            meaning => {
                RichText::new(meaning).color(self.tint.unwrap_or(ui.visuals().hyperlink_color))
            }
        };
        let button = Button::new(text).small().frame_when_inactive(false);
        let config = MenuConfig::new().close_behavior(closing);
        let menu = MenuButton::from_button(button.truncate()).config(config);
        let scroll = ScrollArea::vertical().max_height(360.0);
        let (response, chosen) = menu.ui(ui, |ui| scroll.show(ui, list).inner);
        response.accessible_name(format!("{} names", self.name));
        chosen?.inner.map(|raw| Change::Set(Value::Int(raw)))
    }
}
