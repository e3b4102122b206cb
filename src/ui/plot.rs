//! The Plot pane: any fields over the whole recording, one above the other.

use std::ops::Range;

use eframe::egui::{Id, Key, RichText, ScrollArea, Ui};
use egui_plot::{Line, Plot, VLine};

use super::theme::palette;
use super::widgets::{Icon, empty_note, icon_button, search_field};
use super::workbench::Workbench;
use crate::engine::field::{FieldError, Format, Path};

const MIN_HEIGHT: f32 = 84.0;

#[derive(Default)]
pub struct PlotPane {
    path: String,
}

impl PlotPane {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let field = search_field(ui, &mut self.path, "Path of a field to plot");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered && !self.path.trim().is_empty() {
            match add(bench, &self.path) {
                Ok(()) => self.path.clear(),
                Err(error) => bench.complain(error),
            }
        }
        let count = bench.survey.series.len();
        if count == 0 {
            return empty_note(
                ui,
                "Type a path above, or right-click a field in the Inspector.",
            );
        }
        let height = (ui.available_height() / count as f32 - 4.0).max(MIN_HEIGHT);
        ScrollArea::vertical()
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let mut removed = None;
                for index in 0..count {
                    if title(ui, bench, index) {
                        removed = Some(index);
                    }
                    chart(ui, bench, index, height - 24.0);
                }
                if let Some(index) = removed {
                    bench.survey.series.remove(index);
                }
            });
    }
}

fn add(bench: &mut Workbench, text: &str) -> Result<(), FieldError> {
    let world = bench.moment.world();
    let path = Path::parse(text, world)?;
    path.scalar(world)?;
    bench.survey.plot(path, world);
    Ok(())
}

/// Shows a series' name and value, and says whether the user wants it gone.
fn title(ui: &mut Ui, bench: &Workbench, index: usize) -> bool {
    let (series, world) = (&bench.survey.series[index], bench.moment.world());
    let row = ui.horizontal(|ui| {
        let close = icon_button(ui, Icon::Close, &format!("Stop plotting {}", series.name));
        ui.label(&series.name);
        if let Some(value) = series.path.get(world) {
            let value = RichText::new(series.path.describe(world, value));
            ui.label(value.monospace().color(palette(ui).accent));
        }
        close.clicked()
    });
    row.inner
}

fn chart(ui: &mut Ui, bench: &mut Workbench, index: usize, height: f32) {
    let (series, colors) = (&bench.survey.series[index], palette(ui));
    let scale = match series
        .path
        .scalar(bench.moment.world())
        .map(|scalar| scalar.format)
    {
        Ok(Format::Fixed(bits)) => 0.5_f64.powi(bits.into()),
        _ => 1.0,
    };
    let (frame, columns) = (bench.session.frame() as f64, ui.available_width() as usize);
    let plot = Plot::new((&series.name, bench.opened))
        .height(height)
        .min_size([32.0, 32.0].into())
        .link_axis(Id::unique(("plots", bench.opened)), [true, false])
        .link_cursor(Id::unique("plots"), [true, false])
        .allow_drag([true, false])
        .allow_zoom([true, false])
        .allow_scroll(false)
        .y_axis_min_width(44.0)
        .grid_color(colors.outline)
        .include_x(0.0)
        .include_x(bench.session.last_frame().max(10) as f64);
    let shown = plot.show(ui, |plot| {
        let bounds = plot.plot_bounds();
        let visible = match plot.auto_bounds().x {
            true => 0..usize::MAX,
            false => bounds.min()[0] as usize..(bounds.max()[0] as usize).saturating_add(2),
        };
        let points = thin(&series.values, visible, columns);
        let points: Vec<_> = points
            .map(|(frame, value)| [frame as f64, value * scale])
            .collect();
        plot.line(
            Line::new(&series.name, points)
                .color(colors.accent)
                .width(1.5),
        );
        plot.vline(VLine::new("", frame).color(colors.strong).width(1.0));
        plot.pointer_coordinate()
    });
    if let Some(point) = shown.inner.filter(|_| shown.response.clicked()) {
        bench.seek(point.x.round() as usize);
    }
}

/// The least and greatest value for each column of the screen, so that no spike is lost.
fn thin(
    values: &[f64],
    frames: Range<usize>,
    columns: usize,
) -> impl Iterator<Item = (usize, f64)> {
    let end = frames.end.min(values.len());
    let start = frames.start.min(end);
    let size = ((end - start) / columns.max(1)).max(1);
    values[start..end]
        .chunks(size)
        .enumerate()
        .flat_map(move |(index, chunk)| {
            let points = (start + index * size..).zip(chunk.iter().copied());
            let points = points.filter(|(_, value)| value.is_finite());
            let low = points.clone().min_by(|a, b| a.1.total_cmp(&b.1));
            let high = points
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|high| Some(*high) != low);
            let rising = low.zip(high).is_none_or(|(low, high)| low.0 < high.0);
            if rising { [low, high] } else { [high, low] }
                .into_iter()
                .flatten()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_spikes_in_order() {
        let mut values = vec![0.0; 100_000];
        (values[777], values[778], values[5]) = (9.0, -9.0, f64::NAN);
        let points: Vec<_> = thin(&values, 0..usize::MAX, 100).collect();
        assert!(points.len() <= 200);
        assert_eq!(points[..2], [(777, 9.0), (778, -9.0)]);
    }
}
