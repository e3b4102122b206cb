//! The Damage pane: every impact of the update with its arithmetic, and every blast with its victims.

use eframe::egui::{RichText, Ui};

use super::{column, fact};
use crate::engine::{Candidate, Probe};
use crate::games::earthsiege::rules::{self, facts};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, empty_note, list_scroll, paragraph, verdict_sign};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::subject_row;
use crate::ui::panes::update::{probe_rows, sentence};

pub const PANE: PaneKind = PaneKind::new("EarthsiegeDamage", "Damage", |_| Box::new(show));

const TERM_WIDTH: f32 = 62.0;

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let mut probes: Vec<_> = moment.probes().collect();
    probes.retain(|(.., probe)| {
        matches!(
            probe.rule,
            rules::DAMAGE_IMPACT | rules::DAMAGE_BLAST | rules::DAMAGE_FALLOFF
        )
    });
    if probes.is_empty() {
        return empty_note(
            ui,
            "No HERC walked into another in this update,\nand none exploded.",
        );
    }
    // Blasts matter most. One ends after the dispatches that it makes, but reads better before them.
    probes.sort_by_key(|(id, by, probe)| {
        (by.is_some(), id.stage, probe.rule == rules::DAMAGE_FALLOFF)
    });
    list_scroll(ui, 1.0, |ui| {
        for (id, actor, probe) in probes {
            if probe.rule == rules::DAMAGE_FALLOFF {
                probe_rows(ui, bench, id, probe, bench.focus.probe() == Some(id));
                continue;
            }
            let by = actor.map_or(String::new(), |id| format!("{}'s ", moment.actor_name(id)));
            caption(ui, &(by + moment.stages()[id.stage].stage.name));
            probe_rows(ui, bench, id, probe, false);
            lines(ui, bench, id, probe);
        }
    });
}

fn lines(ui: &mut Ui, bench: &Workbench, id: ProbeId, probe: &Probe) {
    ui.indent(id, |ui| {
        for (index, candidate) in probe.candidates.iter().enumerate() {
            let hovered = bench.focus.hovered;
            let lit = hovered.is_some() && candidate.target.map(Subject::from) == hovered;
            let subject = Subject::Candidate(id, index);
            subject_row(ui, bench, subject, lit, |ui| match probe.rule {
                rules::DAMAGE_IMPACT => term(ui, candidate),
                _ => victim(ui, index + 1, candidate),
            });
        }
    });
}

/// A line of an impact's arithmetic.
fn term(ui: &mut Ui, line: &Candidate) {
    column(
        ui,
        TERM_WIDTH,
        RichText::new(&line.label).monospace().weak(),
    );
    paragraph(ui, RichText::new(&line.reason).monospace());
}

fn victim(ui: &mut Ui, number: usize, visit: &Candidate) {
    verdict_sign(ui, visit.verdict, palette(ui).verdict(visit.verdict));
    ui.vertical(|ui| {
        let name = format!("{number}. {}", visit.label);
        let color = palette(ui).verdict(visit.verdict);
        paragraph(ui, sentence(ui, &name, color, &visit.reason));
        if let Some(margin) = visit.margin {
            let [x, y, z] = [facts::CENTRE_X, facts::CENTRE_Y, facts::CENTRE_Z]
                .map(|name| fact(visit, name).unwrap_or(0));
            let text = format!("{} from the centre at ({x}, {y}, {z})", margin.measured);
            paragraph(ui, RichText::new(text).size(12.5).weak()).on_hover_text(margin.to_string());
        }
    });
}
