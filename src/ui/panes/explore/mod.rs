//! The Explore pane: starting a search, and what it has found.

mod report;

use eframe::egui::{Button, ComboBox, ProgressBar, Ui};

use super::parts::Sends;
use crate::engine::grouped;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    caption, from_the_right, pane_scroll, paragraph, search_field, was_entered,
};
use crate::ui::model::explorer::{Wish, Work};
use crate::ui::model::pane::{Pane, PaneKind, PerSession};
use crate::ui::model::workbench::{Desk, EXPLORE_PANE, Workbench};

pub const PANE: PaneKind = PaneKind::of::<PerSession<ExplorePane>>(EXPLORE_PANE, "Explore");

const DURATIONS: [f64; 5] = [3.0, 10.0, 30.0, 120.0, 600.0];

#[derive(Default)]
struct ExplorePane {
    target: String,
}

impl Pane for ExplorePane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let explorer = &bench.explorer;
        match &explorer.work {
            Some(work) => progress(ui, bench, work),
            None => drop(ui.horizontal_wrapped(|ui| starters(ui, bench))),
        }
        let field = search_field(
            ui,
            &mut self.target,
            "Find a way to a marker, object, point or condition",
        );
        if was_entered(&field) && !self.target.trim().is_empty() {
            bench.send(Wish::RouteTo(self.target.clone()));
        }
        ui.separator();
        pane_scroll().show(ui, |ui| {
            if let Some(routing) = &explorer.routing {
                caption(ui, "Route");
                paragraph(ui, routing.to_string());
ui.separator();
            }
            if explorer.is_stale(&bench.session) {
                let text = "The level has changed. Explore again to see what was gained and lost.";
                ui.colored_label(palette(ui).changed, text);
            }
            match (&explorer.report, &explorer.chart) {
                (Some(found), _) => report::show(ui, bench, found),
                (None, Some(chart)) => {
                    let (updates, percent) = (grouped(chart.updates as usize), chart.coverage() * 100.0);
                    ui.label(format!("{percent:.0}% of the floor in {updates} updates"));
                    report::legend(ui, chart);
                }
                (None, None) if explorer.work.is_none() && explorer.routing.is_none() => {
                    ui.weak("He plays by himself, with legal input alone. The floor takes colour as he reaches it, and traps, clips, deaths and ways out of the world are pinned.\n\nRight-click in the viewport to find a way to one spot.");
                }
                (None, None) => {}
            }
        });
    }
}

fn starters(ui: &mut Ui, bench: &Workbench) {
    let (explorer, colors, frame) = (&bench.explorer, palette(ui), bench.search_frame());
    let leading = |text: String| Button::new(text).fill(colors.tint(colors.accent, 0.35));
    let earlier = explorer.chart.as_ref().map(|it| it.base().last_frame());
    if let Some(earlier) = earlier {
        let tip = format!(
            "From frame {earlier} as before. On the same level it goes on with what it has"
        );
        ui.add(leading("Explore again".into()))
            .on_hover_text(tip)
            .sends(bench, Wish::ExploreAgain);
    }
    if earlier != Some(frame) {
        let text = format!("Explore from frame {frame}");
        ui.add(if earlier.is_some() {
            Button::new(text)
        } else {
            leading(text)
        })
        .sends(bench, Wish::Explore);
    }
    let words = |seconds: f64| {
        if seconds < 60.0 {
            format!("for {seconds} s")
        } else {
            format!("for {} min", seconds / 60.0)
        }
    };
    let choice = ComboBox::from_id_salt("duration")
        .width(80.0)
        .selected_text(words(explorer.seconds));
    let choice = choice.show_ui(ui, |ui| {
        for seconds in DURATIONS {
            ui.selectable_label(seconds == explorer.seconds, words(seconds))
                .sends(bench, Wish::Seconds(seconds));
        }
    });
    choice.response.accessible_name("How long to explore");
    if earlier.is_some() {
        ui.button("Show all")
            .on_hover_text("Brings the whole floor into view")
            .sends(bench, Wish::Overview);
        let tip =
            "Shows the colours and pins. While it does, a click on the floor plays the way there";
        ui.checkbox(&mut explorer.shows_map.clone(), "Map")
            .on_hover_text(tip)
            .sends(bench, Wish::ShowMap(!explorer.shows_map));
    }
}

fn progress(ui: &mut Ui, bench: &Workbench, work: &Work) {
    let text = match (work, bench.explorer.path.len()) {
        (Work::Exploring(..), _) if work.fraction() >= 1.0 => "Replaying the findings".into(),
        (Work::Exploring(..), _) => "Exploring".into(),
        (Work::Routing(..), 0) => "Looking for a way".into(),
        (Work::Routing(..), frames) => format!("Shortening: {} updates", frames - 1),
    };
    from_the_right(ui, |ui| {
        ui.button("Stop")
            .on_hover_text("Keeps what has been found")
            .sends(bench, Wish::Stop);
        ui.add(ProgressBar::new(work.fraction()).text(text));
    });
}
