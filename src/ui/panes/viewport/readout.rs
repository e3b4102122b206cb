//! The figures in the picture's corner: how he moves, and what the game itself shows.

use eframe::egui::{
    Label, Rect, RichText, Sense, TextStyle, TextWrapMode, Ui, UiBuilder, WidgetText, vec2,
};

use crate::timeline::{Command, Motion};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::card;
use crate::ui::model::workbench::{Request, WATCHES_PANE, Workbench};
use crate::ui::panes::parts::Sends;

/// With less room than this beside the toolbar, it goes below.
const WIDTH: f32 = 300.0;

/// `room` is the strip of the picture that the toolbar begins. Returns where it is.
pub fn show(ui: &mut Ui, room: Rect, toolbar: Rect, bench: &Workbench) -> Rect {
    let (moment, world) = (&bench.moment, bench.moment.world());
    let gauges = world.gauges();
    let place = match room.right() - toolbar.right() >= WIDTH && gauges.len() < 2
        || !toolbar.is_positive()
    {
        true => room.with_min_x(room.left().max(toolbar.right() + 6.0)),
        false => room.with_min_y(toolbar.bottom() + 4.0),
    };
    let motion = world
        .player()
        .and_then(|id| Motion::between(moment.explanation.before.as_ref(), world, id));
    let (unit, digits) = moment
        .faces
        .scenery
        .main_ruler()
        .per_metre()
        .map_or(("units/s", 0), |_| ("m/s", 2));
    let Motion { speed, climb_rate } = motion.unwrap_or_default();
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
    let shown = card(&ui).inner_margin(vec2(8.0, 3.0)).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for (heading, watch, value, about) in [
                ("speed", "speed", speed, "along the level"),
                ("climb", "climb_rate", climb_rate, "upward"),
            ] {
                let figure = figure(
                    ui,
                    heading,
                    format!("{:<5.digits$}", value + 0.0),
                    Sense::CLICK,
                );
                let mut request = Request::Reveal(WATCHES_PANE);
                if !bench
                    .session
                    .recording()
                    .watches
                    .iter()
                    .any(|it| it == watch)
                {
                    request = Request::RunThen(Command::AddWatch(watch.into()), vec![request]);
                }
                figure
                    .on_hover_text(format!(
                        "How fast he goes {about}, in {unit}. Click to plot it."
                    ))
                    .sends(bench, request);
            }
            ui.label(RichText::new(format!("{unit}   ")).small().weak());
            let seconds = bench
                .survey
                .seconds_at(moment.stamp.frame)
                .map_or("…".into(), |it| format!("{it:.2} s"));
            figure(ui, "time", seconds, Sense::hover())
                .on_hover_text("The game's time since frame 0");
            for (heading, text) in gauges {
                ui.add_space(8.0);
                figure(ui, heading, text, Sense::hover());
            }
        });
    });
    shown.response.rect
}

/// A heading and its value, which go to the next line together.
fn figure(ui: &mut Ui, heading: &str, text: String, sense: Sense) -> eframe::egui::Response {
    let parts = [
        RichText::new(heading).size(12.5).weak(),
        RichText::new(text).monospace().color(palette(ui).strong),
    ];
    let parts = parts.map(|it| {
        WidgetText::from(it).into_galley(
            ui,
            Some(TextWrapMode::Extend),
            f32::INFINITY,
            TextStyle::Body,
        )
    });
    let width = parts[0].size().x + ui.spacing().item_spacing.x + parts[1].size().x;
    if width > ui.available_size_before_wrap().x {
        ui.end_row();
    }
    let [heading, value] = parts.map(|it| ui.add(Label::new(it).sense(sense)));
    heading | value
}
