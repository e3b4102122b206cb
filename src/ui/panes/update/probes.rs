//! A probe and its candidates in words, for any pane that lists them.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, Response, RichText, TextFormat, TextStyle, Ui};

use crate::engine::{Candidate, Margin, Probe, Verdict};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{and_more, coordinates, paragraph, quoted, rounded, verdict_sign};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::subject_row;

/// A crowded cell can offer hundreds of faces, nearly all of them plain misses.
const MAX_MISSES: usize = 40;
const SHORT_LIST: usize = 4;

/// A probe's row, and its candidates' rows if it is `unfolded`.
pub fn probe_rows(
    ui: &mut Ui,
    bench: &Workbench,
    id: ProbeId,
    probe: &Probe,
    unfolded: bool,
) -> Response {
    let (hovered, is_selected) = (bench.focus.hovered, bench.focus.probe() == Some(id));
    let is_stressed = is_selected || bench.gist.stresses(id);
    let is_pointed_at =
        |it: &Candidate| hovered.is_some() && it.target.map(Subject::from) == hovered;
    let mut touched = probe
        .candidates
        .iter()
        .filter(|it| it.verdict != Verdict::Miss);
    let lit = hovered.and_then(Subject::probe) == Some(id) || touched.any(is_pointed_at);
    let response = subject_row(ui, bench, Subject::Probe(id), lit, |ui| {
        probe_details(ui, probe, is_stressed)
    });
    if !unfolded || probe.candidates.is_empty() {
        return response;
    }
    ui.indent(id, |ui| {
        let mut listed = Vec::from_iter(probe.candidates.iter().enumerate());
        let mut most = MAX_MISSES;
        // In a short list the order of the tests tells more than their outcome.
        if listed.len() > SHORT_LIST {
            listed.sort_by_key(|(_, it)| it.verdict == Verdict::Miss);
            most = if is_selected { MAX_MISSES } else { 0 };
        }
        let mut misses = 0;
        for (index, candidate) in listed {
            misses += usize::from(candidate.verdict == Verdict::Miss);
            if candidate.verdict != Verdict::Miss || misses <= most {
                let subject = Subject::Candidate(id, index);
                subject_row(ui, bench, subject, is_pointed_at(candidate), |ui| {
                    candidate_details(ui, candidate, is_stressed)
                });
            }
        }
        and_more(ui, misses, most, " that it missed");
    });
    response
}

/// The verdict, the sentence and the margin, for a horizontal layout.
pub fn probe_details(ui: &mut Ui, probe: &Probe, is_stressed: bool) {
    let color = palette(ui).probe(probe.verdict, is_stressed);
    verdict_sign(ui, probe.verdict, color);
    ui.vertical(|ui| {
        paragraph(ui, sentence(ui, probe.name, color, &probe.summary));
        margin(ui, probe.margin);
    });
}

/// As [`probe_details`], with the contact and the test's other numbers.
pub fn candidate_details(ui: &mut Ui, candidate: &Candidate, is_stressed: bool) {
    let color = palette(ui).probe(candidate.verdict, is_stressed);
    verdict_sign(ui, candidate.verdict, color);
    ui.vertical(|ui| {
        paragraph(ui, sentence(ui, &candidate.label, color, &candidate.reason));
        margin(ui, candidate.margin);
        let facts = candidate
            .facts
            .iter()
            .map(|(name, value)| format!("{name} {}", rounded(*value)));
        let contact = candidate
            .contact
            .map(|contact| format!("at {}", coordinates(contact.point)));
        let facts: Vec<_> = facts.chain(contact).collect();
        if !facts.is_empty() {
            paragraph(ui, RichText::new(facts.join("  ·  ")).small().weak());
        }
    });
}

fn margin(ui: &mut Ui, margin: Option<Margin>) {
    if let Some(margin) = margin {
        paragraph(ui, RichText::new(margin.to_string()).size(12.5).weak());
    }
}

/// A coloured name followed by what is said of it, wrapping as one text.
pub fn sentence(ui: &Ui, name: &str, color: Color32, text: &str) -> LayoutJob {
    let font = TextStyle::Body.resolve(ui.style());
    let mut job =
        LayoutJob::single_section(name.to_owned(), TextFormat::simple(font.clone(), color));
    job.append(
        // A text that opens with the name need not say it twice.
        &match text.strip_prefix(name).filter(|rest| rest.starts_with(' ')) {
            Some(rest) => quoted(rest),
            None => format!("  {}", quoted(text)),
        },
        0.0,
        TextFormat::simple(font, palette(ui).text),
    );
    job
}
