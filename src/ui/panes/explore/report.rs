//! The report of a finished exploration.

use eframe::egui::{Color32, RichText, Ui};

use crate::console::Errand;
use crate::engine::{counted, grouped, listed};
use crate::timeline::explore::{
    CLIPPED_COLOR, Chart, Landmark, Report, Surplus, UNREACHED_COLOR, time_color,
};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{and_more, caption, paragraph, row, small_print, swatch};
use crate::ui::model::explorer::Wish;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::Sends;

const MOST_LISTED: usize = 12;
const MOST_PATCHES: usize = 5;

pub fn show(ui: &mut Ui, bench: &Workbench, report: &Report) {
    paragraph(ui, report.summary());
    legend(ui, &report.chart);
    if let Some(change) = &report.change {
        surplus(ui, "Gained", palette(ui).path, &change.gained);
        surplus(ui, "Lost", palette(ui).record, &change.lost);
    }
    caption(ui, &counted(report.findings.len(), "finding"));
    for (index, finding) in report.findings.iter().enumerate() {
        let is_chosen = bench.explorer.chosen == Some(index);
        let entry = row(ui, is_chosen, false, |ui| {
            ui.label(
                RichText::new(format!("{:>2}", index + 1))
                    .monospace()
                    .color(palette(ui).changed),
            );
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.label(&finding.headline);
                    if finding.spots > 1 {
                        let spread = finding
                            .spread
                            .as_ref()
                            .map(|it| format!(", up to {it} away"));
                        ui.weak(format!(
                            "{}\u{a0}spots{}",
                            finding.spots,
                            spread.unwrap_or_default()
                        ));
                    }
                });
                finding
                    .cause
                    .iter()
                    .filter(|_| is_chosen)
                    .for_each(|it| drop(paragraph(ui, RichText::new(it).weak())));
            });
        });
        let entry = entry.on_hover_text(format!(
            "At {}. Click to watch it, on a new branch.",
            finding.place
        ));
        entry.sends(bench, Wish::Errand(Errand::Open(index + 1)));
    }
    report
        .caveats
        .iter()
        .for_each(|it| drop(small_print(ui, it)));

    caption(
        ui,
        &format!(
            "Not reached in {} updates",
            grouped(report.updates as usize)
        ),
    );
    let missed = |all: &[Landmark]| {
        Vec::from_iter(
            all.iter()
                .filter(|it| it.reach.is_none())
                .map(|it| it.name.clone()),
        )
    };
    names(ui, &missed(&report.markers), &missed(&report.objects));
    report
        .unreached
        .iter()
        .take(MOST_PATCHES)
        .for_each(|it| drop(paragraph(ui, it.to_string())));
    and_more(
        ui,
        report.unreached.len(),
        MOST_PATCHES,
        " of floor, smaller",
    );

    let mut reached = Vec::from_iter(
        report
            .markers
            .iter()
            .filter_map(|it| Some((it.reach?, &it.name))),
    );
    reached.sort_by_key(|it| it.0.updates);
    if !reached.is_empty() {
        caption(ui, "Markers reached");
    }
    for (reach, name) in reached {
        let entry = row(ui, false, false, |ui| {
            ui.label(name);
            ui.weak(reach.to_string());
        });
        entry
            .on_hover_text("Click to find the fastest way there")
            .sends(bench, Wish::RouteTo(format!("marker {name}")));
    }
}

pub fn legend(ui: &mut Ui, chart: &Chart) {
    let color = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
    ui.horizontal_wrapped(|ui| {
        swatch(ui, color(time_color(0.0)), "0 s");
        swatch(
            ui,
            color(time_color(1.0)),
            &format!("{:.0} s", chart.longest_seconds()),
        );
        swatch(ui, color(CLIPPED_COLOR), "only by a clip");
        swatch(ui, color(UNREACHED_COLOR), "not reached");
    });
}

fn surplus(ui: &mut Ui, heading: &str, color: Color32, surplus: &Surplus) {
    ui.horizontal(|ui| {
        swatch(
            ui,
            color,
            &format!(
                "{heading} by the change{}",
                if surplus.is_empty() { ": nothing" } else { "" }
            ),
        )
    });
    if !surplus.levels.is_empty() {
        paragraph(ui, listed(&surplus.levels, MOST_LISTED));
    }
    names(ui, &surplus.markers, &surplus.objects);
    surplus
        .floor
        .iter()
        .take(MOST_PATCHES)
        .for_each(|it| drop(paragraph(ui, it.to_string())));
    and_more(ui, surplus.floor.len(), MOST_PATCHES, " of floor, smaller");
}

fn names(ui: &mut Ui, markers: &[String], objects: &[String]) {
    for (noun, names) in [("Markers", markers), ("Objects", objects)]
        .into_iter()
        .filter(|it| !it.1.is_empty())
    {
        paragraph(ui, format!("{noun}: {}", listed(names, MOST_LISTED)));
    }
}
