//! How a line of the inspector is laid out, and the lines that hold no value.

use eframe::egui::{
    Align, Align2, Id, Label, Layout, Pos2, Rect, Response, RichText, Sense, Ui, UiBuilder,
    collapsing_header, vec2,
};

use super::rows::Line;
use crate::engine::World;
use crate::engine::field::{Node, Path};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{counted, quoted};
use crate::ui::model::moment::Moment;

const GUTTER: f32 = 14.0;
const INDENT: f32 = 12.0;
/// A closed group shows its values if it has no more than this.
const MAX_SUMMARISED: usize = 4;

pub fn heading(ui: &mut Ui, rect: Rect, text: &str, columns: [&str; 2]) {
    let colors = palette(ui);
    ui.painter().rect_filled(
        rect.shrink2(vec2(0.0, 1.0)),
        3.0,
        colors.tint(colors.control, 0.8),
    );
    let (split, font) = (
        split(rect),
        eframe::egui::TextStyle::Small.resolve(ui.style()),
    );
    let end = split + box_width(rect.right() - split);
    for (x, align, name) in [
        (end - 4.0, Align2::RIGHT_CENTER, columns[0]),
        (end + 10.0, Align2::LEFT_CENTER, columns[1]),
    ] {
        ui.painter().text(
            Pos2::new(x, rect.center().y),
            align,
            name,
            font.clone(),
            colors.weak,
        );
    }
    let mut cell = cell(
        ui,
        rect.with_max_x(end - 24.0).shrink2(vec2(6.0, 0.0)),
        Id::unique(("heading", text)),
    );
    cell.add(Label::new(RichText::new(text).strong()).truncate());
}

pub fn group(ui: &mut Ui, rect: Rect, moment: &Moment, line: &Line, open: bool) -> Response {
    let (world, colors) = (moment.world(), palette(ui));
    let (mut name, mut rest) = halves(ui, rect, line);
    let changed = !open && moment.has_changed(&line.path);
    let color = if changed { colors.changed } else { colors.text };
    let quiet = |text: RichText| Label::new(text).truncate().show_tooltip_when_elided(false);
    name.add(quiet(RichText::new(&line.label).color(color)));
    if !open {
        rest.add(quiet(
            RichText::new(summary(world, &line.path)).small().weak(),
        ));
    }
    let response = ui.interact(rect, line.id(), Sense::CLICK);
    let arrow = Rect::from_center_size(gutter(&name), vec2(9.0, 9.0));
    collapsing_header::paint_default_icon(ui, open.into(), &response.clone().with_new_rect(arrow));
    let about = line.path.info(world).map_or("", |info| info.description);
    response.on_hover_text(quoted(about))
}

fn split(line: Rect) -> f32 {
    line.left() + (line.width() * 0.44).min(230.0)
}

/// The width of a number's box, given the room for a line's values.
pub fn box_width(room: f32) -> f32 {
    (room * 0.44).clamp(40.0, 84.0)
}

/// The places for a line's name and its value.
pub fn halves(ui: &mut Ui, rect: Rect, line: &Line) -> (Ui, Ui) {
    let (mut name, rest) = rect.split_left_right_at_x(split(rect));
    name.min.x += GUTTER + line.depth as f32 * INDENT;
    name.max.x = (name.max.x - 4.0).max(name.min.x);
    (
        cell(ui, name, line.id().with("name")),
        cell(ui, rest, line.id().with("value")),
    )
}

/// The middle of the space before a name.
pub fn gutter(name: &Ui) -> Pos2 {
    name.max_rect().left_center() - vec2(GUTTER / 2.0, 0.0)
}

fn cell(ui: &mut Ui, rect: Rect, id: Id) -> Ui {
    let builder = UiBuilder::new().scope_id(id).max_rect(rect);
    let mut cell = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    cell.spacing_mut().item_spacing.x = 4.0;
    cell.spacing_mut().interact_size.y = 18.0;
    cell
}

fn summary(world: &dyn World, path: &Path) -> String {
    let node = path.field(world).map_or(Node::Hidden, |field| field.node());
    let brief = |index| {
        let member = path.child(index);
        let value = member.get(world)?;
        Some(match member.info(world)?.scalar?.format.meaning(value) {
            meaning if meaning.is_empty() => value.to_string(),
            meaning => meaning,
        })
    };
    let count = node.child_count();
    let values = (1..=MAX_SUMMARISED)
        .contains(&count)
        .then(|| (0..count).map(brief).collect());
    let noun = if matches!(node, Node::List(_)) {
        "item"
    } else {
        "field"
    };
    values
        .flatten()
        .map_or_else(|| counted(count, noun), |values: Vec<_>| values.join(", "))
}
