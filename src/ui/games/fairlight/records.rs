//! The Records pane: the game's table of records, byte by byte.

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::engine::ActorView;
use crate::engine::field::{Format, Path};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::small_print;
use crate::ui::model::focus::Subject;
use crate::ui::model::moment::Moment;
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;
use crate::ui::panes::why::on_right_click;

pub const PANE: PaneKind = PaneKind::new("FairlightRecords", "Records", |_| Box::new(show));

const ROW_HEIGHT: f32 = 18.0;

/// The fields that movement reads, each with its heading.
const COLUMNS: [(&str, &str); 12] = [
    ("x", "x"),
    ("top", "top"),
    ("z", "z"),
    ("dir", "dir"),
    ("state", "state"),
    ("timer", "timer"),
    ("heading", "head"),
    ("kind", "kind"),
    ("weight", "wt"),
    ("size_x", "sx"),
    ("height", "ht"),
    ("size_z", "sz"),
];

fn show(ui: &mut Ui, bench: &Workbench) {
    let (moment, current) = (bench.moment.clone(), bench.actor());
    let mut records: Vec<_> = moment.actors.iter().collect();
    records.sort_by_key(|record| record.id);
    ui.spacing_mut().item_spacing = [4.0, 0.0].into();
    ScrollArea::horizontal().show(ui, |ui| {
        let table = TableBuilder::new(ui)
            .sense(Sense::click())
            .striped(true)
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .cell_layout(Layout::right_to_left(Align::Center))
            .column(Column::exact(96.0).clip(true))
            .columns(Column::exact(31.0), COLUMNS.len());
        let table = table.header(ROW_HEIGHT, |mut header| {
            header.col(|_| {});
            for (field, heading) in COLUMNS {
                header.col(|ui| {
                    small_print(ui, heading).on_hover_text(field);
                });
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, records.len(), |mut row| {
                let record = records[row.index()];
                let subject = Subject::Actor(record.id);
                row.set_selected(current == Some(record.id));
                if bench.focus.hovered == Some(subject) {
                    row.set_hovered(true);
                }
                row.col(|ui| {
                    let name = Label::new(format!("{} {}", record.id.0, record.name)).truncate();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
                });
                for (field, _) in COLUMNS {
                    row.col(|ui| byte(ui, bench, &moment, record, field));
                }
                if row.response().contains_pointer() {
                    bench.send(Request::Hover(subject));
                }
                row.response().sends(bench, Request::Select(subject));
            });
        });
    });
}

fn byte(ui: &mut Ui, bench: &Workbench, moment: &Moment, record: &ActorView, field: &str) {
    let (world, colors) = (moment.world(), palette(ui));
    let Ok(path) = Path::parse(&format!("{}.{field}", record.id), world) else {
        return;
    };
    let (Some(value), Ok(scalar)) = (path.get(world), path.scalar(world)) else {
        return;
    };
    let text = match scalar.format {
        Format::Bits(_) => format!("${:02X}", value.as_int()),
        _ => value.to_string(),
    };
    let color = if moment.has_changed(&path) {
        colors.changed
    } else if record.skipped.is_some() {
        colors.weak
    } else {
        colors.text
    };
    let label = ui.label(RichText::new(text).monospace().color(color));
    on_right_click(&label, bench, &path);
    label.on_hover_ui(|ui| {
        ui.monospace(format!(
            "{} = {}",
            path.text(world),
            path.describe(world, value)
        ));
    });
}
