//! The Plot pane: the watches over the whole recording, one above the other.

use std::ops::Range;

use eframe::egui::{Color32, Id, Label, Response, RichText, ScrollArea, Ui, WidgetInfo};
use egui_plot::{Line, LineStyle, Plot, VLine};

use super::parts::Prompt;
use super::why::on_right_click;
use crate::engine::field::{Format, Path};
use crate::timeline::sweep::Plane;
use crate::timeline::{Command, Survey, Timeline};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{Icon, empty_note, icon_button};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::Workbench;
use crate::ui::model::workbench::{Desk, Request, WATCHES_PANE};
use crate::ui::panes::parts::Sends;

pub const PANE: PaneKind = PaneKind::of::<PlotPane>(WATCHES_PANE, "Plot");

const MIN_HEIGHT: f32 = 84.0;

#[derive(Default)]
struct PlotPane {
    prompt: Prompt,
}

impl Pane for PlotPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        if self.prompt.show(ui, "Field or expression to plot") {
            let watch = Command::AddWatch(self.prompt.text.clone());
            self.prompt.submit(bench, watch);
        }
        let watches = bench.session.recording().watches.clone();
        if watches.is_empty() {
            return empty_note(
                ui,
                "Type speed, altitude or a path above, or right-click a field in the Inspector.",
            );
        }
        let height = (ui.available_height() / watches.len() as f32 - 4.0).max(MIN_HEIGHT);
        ScrollArea::vertical()
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                for (index, text) in watches.iter().enumerate() {
                    ui.horizontal(|ui| title(ui, bench, index, text));
                    chart(ui, bench, text, height - 24.0);
                }
            });
    }
}

fn title(ui: &mut Ui, bench: &mut Desk, index: usize, text: &str) {
    icon_button(ui, Icon::Close, &format!("Stop plotting {text}"))
        .sends(bench, Command::RemoveWatch(index));
    let (colors, frame) = (palette(ui), bench.session.frame());
    let name = ui.add(Label::new(text).truncate());
    let ours = reading(ui, bench.timeline(), text, frame, colors.accent);
    if let Some(ghost) = bench.ghost_timeline() {
        reading(ui, ghost, text, frame, colors.ghost);
    }
    if let Ok(path) = Path::parse(text, bench.moment.world()) {
        on_right_click(&name.union(ours), bench, &path);
    }
}

fn reading(
    ui: &mut Ui,
    timeline: &mut Timeline,
    text: &str,
    frame: usize,
    color: Color32,
) -> Response {
    let value = timeline
        .values(text, frame..frame + 1)
        .pop()
        .filter(|value| !value.is_nan());
    let words = timeline
        .series(text)
        .zip(value)
        .map(|(series, value)| series.describe((value * 1e4).round() / 1e4));
    let words = RichText::new(words.unwrap_or_default()).monospace();
    ui.add(Label::new(words.color(color)).truncate())
}

/// About two points for each column of the screen, in the units that people read. It is broken at
/// each of `breaks`, where what it plots starts afresh.
fn curves(
    timeline: &mut Timeline,
    text: &str,
    frames: Range<usize>,
    columns: usize,
    breaks: &[usize],
) -> Vec<Line<'static>> {
    let scale = match timeline.series(text).and_then(|series| series.format()) {
        Some(Format::Fixed(bits)) => 0.5_f64.powi(bits.into()),
        _ => 1.0,
    };
    let points = timeline.points(text, frames, columns);
    let stretch = |frame: usize| breaks.partition_point(|it| *it <= frame);
    let line = |points: &[(usize, f64)]| {
        let points = points
            .iter()
            .map(|(frame, value)| [*frame as f64, value * scale]);
        Line::new(
            &timeline.recording().current.name,
            points.collect::<Vec<_>>(),
        )
        .width(1.5)
    };
    points
        .chunk_by(|a, b| stretch(a.0) == stretch(b.0))
        .map(line)
        .collect()
}

/// Whether a watch is a height on an axis that points down. It is drawn upside down, so that up is up.
fn grows_downward(bench: &Workbench, text: &str) -> bool {
    let (world, up) = (bench.moment.world(), Plane::of(bench.session.game()).up);
    let is_angle = |path: Path| {
        path.scalar(world)
            .is_ok_and(|it| matches!(it.format, Format::Angle(_)))
    };
    let axis = [".x", ".y", ".z"][up.abs().max_position()];
    up.element_sum() < 0.0
        && text.to_lowercase().ends_with(axis)
        && Path::parse(text, world).is_ok_and(|it| !is_angle(it))
}

fn chart(ui: &mut Ui, bench: &mut Desk, text: &str, height: f32) {
    let (colors, columns) = (palette(ui), ui.available_width() as usize);
    let ghost_end = bench.ghost.as_ref().map(|ghost| ghost.session.last_frame());
    let last = bench.session.last_frame().max(ghost_end.unwrap_or(0));
    let plot = Plot::new((text, bench.opened))
        .height(height)
        .min_size([32.0, 32.0].into())
        .link_axis(Id::unique(("plots", bench.opened)), [true, false])
        .link_cursor(Id::unique("plots"), [true, false])
        .allow_drag([true, false])
        .allow_zoom([true, false])
        .allow_scroll(false)
        .invert_y(grows_downward(bench, text))
        .y_axis_min_width(44.0)
        .grid_color(colors.outline)
        .include_x(0.0)
        .include_x(last.max(10) as f64);
    let shown = plot.show(ui, |plot| {
        let bounds = plot.plot_bounds();
        let visible = match plot.auto_bounds().x {
            true => 0..last + 1,
            false => bounds.min()[0] as usize..(bounds.max()[0] as usize).saturating_add(2),
        };
        // Each level has its own coordinates, and can have its own actors.
        let breaks_of = |survey: &Survey| {
            let visible = survey
                .arrivals()
                .iter()
                .copied()
                .filter(|it| visible.contains(it));
            Some(Vec::from_iter(visible))
                .filter(|it| it.len() < columns / 4)
                .unwrap_or_default()
        };
        let (breaks, ghosts) = (
            breaks_of(&bench.survey),
            bench.ghost.as_ref().map(|it| breaks_of(&it.survey)),
        );
        if let Some((ghost, breaks)) = bench.ghost_timeline().zip(ghosts) {
            let lines = curves(ghost, text, visible.clone(), columns, &breaks).into_iter();
            lines.for_each(|it| plot.line(it.color(colors.ghost).width(1.0)));
        }
        let lines = curves(bench.timeline(), text, visible, columns, &breaks).into_iter();
        lines.for_each(|it| plot.line(it.color(colors.accent)));
        for frame in breaks {
            let line = VLine::new("", frame as f64 - 0.5).style(LineStyle::dashed_dense());
            plot.vline(line.color(colors.weak).width(1.0));
        }
        let frame = bench.session.frame() as f64;
        plot.vline(VLine::new("", frame).color(colors.strong).width(1.0));
        plot.pointer_coordinate()
    });
    let frame = bench.session.frame() as f64;
    shown
        .response
        .widget_info(|| WidgetInfo::slider(true, frame, format!("Plot of {text}")));
    if let Some(point) = shown.inner.filter(|_| shown.response.clicked()) {
        bench.send(Request::Seek(point.x.round() as usize));
    }
}
