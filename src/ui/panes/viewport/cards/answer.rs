//! The cards of a question: the search, its answer with the remedies, and a remedy being tried.

use eframe::egui::{Align, Button, Layout, RichText, ScrollArea, Ui, vec2};

use super::title;
use crate::timeline::Remedy;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{paragraph, progress, quoted};
use crate::ui::model::focus::Answer;
use crate::ui::model::workbench::{Asking, Request, Tryout, Workbench};
use crate::ui::panes::parts::Sends;

/// The share of the picture's height beyond which an answer scrolls, so that the player stays in view.
const MOST_HEIGHT: f32 = 0.46;

pub fn search(ui: &mut Ui, bench: &Workbench, asking: &Asking) {
    ui.strong(asking.question);
    ui.weak("Looking back, and trying changes by replay…");
    if progress(ui, asking.fraction()) {
        bench.send(Request::StopAsking);
    }
}

pub fn answer(ui: &mut Ui, bench: &Workbench, answer: &Answer, picture_height: f32) {
    let finding = &answer.finding;
    ui.spacing_mut().item_spacing.y = 3.0;
    if title(
        ui,
        &format!("{}  ·  frame {}", answer.question.text, answer.frame),
    ) {
        bench.send(Request::Deselect);
    }
    let area = ScrollArea::vertical().id_salt((answer.frame, answer.question.name));
    area.max_height(picture_height * MOST_HEIGHT)
        .show(ui, |ui| {
            let text = RichText::new(quoted(&finding.text));
            ui.label(text.size(14.0).color(palette(ui).changed));
            for (index, remedy) in finding.remedies.iter().enumerate() {
                if index == 0 {
                    ui.separator();
                }
                match remedy.is_proven() {
                    true => proven(ui, bench, index, remedy),
                    false => drop(ui.label(quoted(&remedy.text))),
                }
            }
        });
}

fn proven(ui: &mut Ui, bench: &Workbench, index: usize, remedy: &Remedy) {
    let colors = palette(ui);
    if index == 0 {
        let heading = RichText::new("PROVED BY REPLAY")
            .small()
            .color(colors.accent);
        ui.label(heading.extra_letter_spacing(0.6));
    }
    let size = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (number, lines) = (index + 1, remedy.commands.join("\n"));
        let copy = ui
            .button("Copy")
            .accessible_name(format!("Copy the commands of remedy {number}"));
        let copy = copy.on_hover_ui(|ui| {
            ui.label("Copies the console commands that make this change:");
            ui.monospace(&lines);
        });
        if copy.clicked() {
            ui.ctx().copy_text(lines);
            bench.send(Request::Inform("Copied the commands.".into()));
        }
        let button = Button::new(RichText::new("Try it").color(colors.strong));
        ui.add(button.fill(colors.tint(colors.accent, 0.35)))
            .accessible_name(format!("Try it: remedy {number}"))
            .on_hover_text("Plays it on a new branch, with this one as a ghost")
            .sends(bench, Request::TryRemedy(index));
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            paragraph(ui, quoted(&remedy.text))
        });
    });
}

pub fn tryout(ui: &mut Ui, bench: &Workbench, tryout: &Tryout) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if title(ui, &format!("On the branch “{}”", tryout.branch)) {
        bench.send(Request::DismissAnswer);
    }
    ui.label(quoted(&tryout.text));
    ui.horizontal_wrapped(|ui| {
        ui.button("Watch again").sends(bench, Request::WatchTryout);
        ui.button("Back to the answer")
            .on_hover_text("Switches to the old branch, and keeps this one")
            .sends(bench, Request::LeaveTryout);
        if bench.ghost_name() == Some(&tryout.origin) {
            ui.colored_label(
                palette(ui).ghost,
                format!("The ghost is “{}”.", tryout.origin),
            );
        }
    });
}
