//! A number that can be dragged, or clicked and typed over.
//!
//! egui's `DragValue` writes its text back when it loses focus, even if the value has moved on
//! meanwhile. This one reports text only when the user has changed it.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align2, Color32, CursorIcon, Id, Key, Response, Role, Sense, TextEdit, TextStyle, Ui,
    WidgetInfo, vec2,
};

use crate::ui::kit::theme::palette;

/// What the user did to a [`NumberBox`].
pub enum NumberInput {
    Typed(String),
    /// The value that the drag has reached.
    Dragged(f64),
}

pub struct NumberBox<'a> {
    /// Its accessible name.
    pub name: &'a str,
    pub text: String,
    pub value: f64,
    /// How much a drag of one point adds.
    pub speed: f64,
    pub width: f32,
    /// The colour that marks it out, if any.
    pub tint: Option<Color32>,
}

#[derive(Clone)]
struct Draft {
    text: String,
    original: String,
}

impl<'a> NumberBox<'a> {
    /// A box that shows a value as it is.
    pub fn new(name: &'a str, value: f64, speed: f64, width: f32) -> Self {
        Self {
            name,
            text: value.to_string(),
            value,
            speed,
            width,
            tint: None,
        }
    }

    /// `id` must stay the same while the box is dragged or typed in.
    pub fn show(self, ui: &mut Ui, id: Id) -> (Response, Option<NumberInput>) {
        let text_id = id.with("text");
        match ui.data(|data| data.get_temp::<Draft>(id)) {
            Some(draft)
                if ui.memory(|m| m.has_focus(text_id) || m.had_focus_last_frame(text_id)) =>
            {
                self.show_draft(ui, id, draft)
            }
            _ => self.show_value(ui, id),
        }
    }

    fn show_value(self, ui: &mut Ui, id: Id) -> (Response, Option<NumberInput>) {
        let (_, rect) = ui.allocate_space(vec2(self.width, 18.0));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo {
            label: Some(self.name.to_owned()),
            value: Some(self.value),
            ..WidgetInfo::new(Role::SpinButton)
        });
        let colors = palette(ui);
        let fill = match self.tint {
            _ if response.hovered() || response.has_focus() => ui.visuals().widgets.hovered.bg_fill,
            Some(tint) => colors.tint(tint, 0.18),
            None => colors.tint(colors.control, 0.85),
        };
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, fill);
        let mut font = TextStyle::Monospace.resolve(ui.style());
        // A long number gets smaller, and never loses a digit.
        let length = painter
            .layout_no_wrap(self.text.clone(), font.clone(), fill)
            .size()
            .x;
        font.size = (font.size * 2.0 * ((self.width - 6.0) / length).min(1.0))
            .floor()
            .max(8.0)
            / 2.0;
        let color = self.tint.unwrap_or(colors.text);
        painter.text(
            rect.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            &self.text,
            font,
            color,
        );

        if response.clicked() {
            begin_typing(ui, id, self.text);
        }
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, self.value));
        }
        let moved = response.drag_delta().x;
        let reached = (response.dragged() && moved != 0.0).then(|| {
            ui.data_mut(|data| {
                let reached = data.get_temp_mut_or(id, self.value);
                *reached += f64::from(moved) * self.speed;
                *reached
            })
        });
        (response, reached.map(NumberInput::Dragged))
    }

    fn show_draft(self, ui: &mut Ui, id: Id, mut draft: Draft) -> (Response, Option<NumberInput>) {
        let field = TextEdit::singleline(&mut draft.text)
            .id(id.with("text"))
            .font(TextStyle::Monospace)
            .align(Align2::RIGHT_CENTER)
            .margin(vec2(4.0, 1.0));
        let response = ui
            .add_sized([self.width, 18.0], field)
            .accessible_name(self.name);
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, draft));
            return (response, None);
        }
        ui.data_mut(|data| data.remove::<Draft>(id));
        let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        let typed = !cancelled && draft.text != draft.original;
        (
            response,
            typed.then(|| NumberInput::Typed(draft.text.trim().to_owned())),
        )
    }
}

fn begin_typing(ui: &Ui, id: Id, text: String) {
    let text_id = id.with("text");
    let mut state = TextEdit::load_state(ui.ctx(), text_id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), text_id);
    ui.memory_mut(|memory| memory.request_focus(text_id));
    let draft = Draft {
        original: text.clone(),
        text,
    };
    ui.data_mut(|data| data.insert_temp(id, draft));
}
