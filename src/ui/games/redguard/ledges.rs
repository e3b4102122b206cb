//! The Ledges pane: the player's scan, pass by pass, and why it did or did not give him a ledge.

use eframe::egui::{Button, Grid, Label, ScrollArea, Ui};

use super::diagram::Diagram;
use super::{Sitter, list, reading, wrapped, yes_or_no};
use crate::engine::{Probe, Verdict};
use crate::games::redguard::player::LedgeRecord;
use crate::games::redguard::questions::{NO_GRAB, decisive, pass_begun_by};
use crate::games::redguard::rules::{self, topic};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    block, capitalised, caption, coordinates, lead, list_scroll, small_print,
};
use crate::ui::model::focus::ProbeId;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;

pub const PANE: PaneKind = PaneKind::of::<LedgesPane>("RedguardLedges", "Ledges");

const TABLE_ROWS: usize = 4;

#[derive(Default)]
struct LedgesPane {
    /// Whether it shows a trial scan from where he is, in place of the update's.
    trial: bool,
}

impl Pane for LedgesPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        self.toolbar(ui, bench);
        let moment = bench.moment.clone();
        let Some(sitter) = Sitter::find(ui, &moment, moment.world().player()) else {
            return;
        };
        let (scan, records) = if self.trial {
            let (probes, records) = sitter.state.trial_scan();
            if moment.trial.set(probes).is_ok() {
                ui.request_repaint();
            }
            (moment.trial_probes().collect(), records)
        } else {
            (
                sitter.probes(&[topic::LEDGE]),
                sitter.state.scratch.ledges.to_vec(),
            )
        };
        list_scroll(ui, 2.0, |ui| {
            headline(ui, &scan);
            if !scan.is_empty() {
                side_view(ui, bench, sitter, &scan);
            }
            let (mut rest, mut scans) = (scan.as_slice(), 0);
            let is_first_pass = |probe: &Probe| probe.rule == rules::LEDGE_FIRST_TOPS;
            let count = scan
                .iter()
                .filter(|(_, probe)| is_first_pass(probe))
                .count();
            while let Some(((_, first), others)) = rest.split_first() {
                let length = others
                    .iter()
                    .take_while(|(_, probe)| pass_begun_by(probe).is_none());
                let (pass, later) = rest.split_at(length.count() + 1);
                scans += usize::from(is_first_pass(first));
                caption(
                    ui,
                    &match pass_begun_by(first) {
                        Some(name) if count > 1 => format!("Scan {scans} of {count}: {name}"),
                        name => name.unwrap_or("Before the scan").into(),
                    },
                );
                list(ui, bench, pass, |_| false);
                rest = later;
            }
            caption(
                ui,
                if scan.is_empty() {
                    "Records of the last scan"
                } else {
                    "Records"
                },
            );
            block(ui, "table", |ui| table(ui, sitter, &records));
            if sitter.actor.living_state.is_on_ledge() {
                held_ledge(ui, sitter);
            }
        });
    }
}

impl LedgesPane {
    fn toolbar(&mut self, ui: &mut Ui, bench: &Workbench) {
        let was_trial = self.trial;
        // An answer is about a scan that happened.
        self.trial &= bench.focus.answer.is_none();
        ui.horizontal_wrapped(|ui| {
            let why = ui.button(NO_GRAB.text);
            why.on_hover_text("Goes to the closest attempt of the last jump or fall")
                .sends(bench, Request::Ask(Some(&NO_GRAB)));
            let trial = Button::new("What would a scan find here?").selected(self.trial);
            let tip = "Runs the scan on a copy of the state, and follows him as you move him";
            if ui.add(trial).on_hover_text(tip).clicked() {
                self.trial ^= true;
                bench.send(Request::DismissAnswer);
            }
        });
        if was_trial && !self.trial {
            bench.send(Request::DropTrial);
        }
    }
}

fn headline(ui: &mut Ui, scan: &[(ProbeId, &Probe)]) {
    let colors = palette(ui);
    let (color, text) = match decisive(scan) {
        None => (
            colors.weak,
            "No ledge was sought in this update. He scans when he jumps, falls or hangs.".into(),
        ),
        Some((_, probe)) => {
            let color = match probe.verdict {
                // A hit's usual colour would read as a warning.
                Verdict::Hit => colors.path,
                other => colors.verdict(other),
            };
            match probe.verdict == Verdict::Miss && probe.rule != rules::LEDGE_RULING {
                true => (color, format!("No ledge: the scan {}.", probe.summary)),
                false => (color, format!("{}.", capitalised(&probe.summary))),
            }
        }
    };
    lead(ui, color, &text);
}

fn side_view(ui: &mut Ui, bench: &Workbench, sitter: Sitter, scan: &[(ProbeId, &Probe)]) {
    let (reaches, tests): (Vec<_>, Vec<_>) = scan
        .iter()
        .partition(|(_, probe)| probe.rule == rules::LEDGE_REACH);
    let stage = scan.first().map(|(id, _)| id.stage);
    let Some(mut diagram) = Diagram::of(sitter, stage) else {
        return;
    };
    diagram.bands = reaches
        .first()
        .map_or(&[], |(_, probe): &(ProbeId, &Probe)| &probe.candidates);
    diagram.label = |probe, _| (probe.rule == rules::LEDGE_RULING).then(|| "ledge".into());
    diagram.detail = decisive(scan).map(|(id, _)| id);
    let height = (ui.clip_rect().height() * 0.46).clamp(170.0, 340.0);
    diagram.show(ui, bench, height, &tests);
}

fn table(ui: &mut Ui, sitter: Sitter, records: &[LedgeRecord]) {
    let headings = [
        ("#", "Its place in the table"),
        ("class", "What he can do with it"),
        (
            "foothold",
            "Byte 0: whether the wall goes on below, for his feet",
        ),
        (
            "room",
            "Byte 2: whether there is room to climb up from a hang",
        ),
        ("heading", "The heading that faces its wall"),
        ("point", "The point on its edge"),
        ("actor", "The actor that its wall belongs to"),
    ];
    let rows = |ui: &mut Ui| {
        for (heading, tip) in headings {
            small_print(ui, heading).on_hover_text(tip);
        }
        ui.end_row();
        for number in 0..TABLE_ROWS {
            ui.weak(number.to_string());
            match records.get(number) {
                None => drop(ui.weak("empty")),
                Some(record) => {
                    for cell in [
                        record.class.to_string(),
                        yes_or_no(record.has_foothold),
                        yes_or_no(record.has_room),
                        record.heading.0.to_string(),
                        coordinates(record.point.drawn()),
                        sitter.name_of(record.wall_owner),
                    ] {
                        ui.add(Label::new(cell).extend());
                    }
                }
            }
            ui.end_row();
        }
    };
    ScrollArea::horizontal().show(ui, |ui| {
        let grid = Grid::new("records").striped(true).min_col_width(8.0);
        grid.min_row_height(16.0).spacing([9.0, 1.0]).show(ui, rows);
    });
}

fn held_ledge(ui: &mut Ui, sitter: Sitter) {
    let ledge = &sitter.state.controller.ledge;
    caption(ui, "The ledge he holds");
    wrapped(ui, |ui| {
        let mut show =
            |name, tip, value: &dyn ToString| reading(ui, name, tip, &value.to_string(), false);
        let point = coordinates(ledge.point.drawn());
        show("state", "His living state", &sitter.actor.living_state);
        show("point", "The point on its edge", &point);
        show(
            "heading",
            "The heading that faces its wall",
            &ledge.heading.0,
        );
        show("hold", "Ticks before he can let go", &ledge.hold_time);
    });
}
