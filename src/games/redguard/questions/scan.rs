//! Which probe of a ledge scan came nearest to a ledge.

use crate::engine::{Probe, ProbeId, Verdict};
use crate::games::redguard::rules;

/// A pass begins with its search for tops.
pub fn pass_begun_by(probe: &Probe) -> Option<&'static str> {
    match probe.rule {
        rules::LEDGE_FIRST_TOPS => Some("first pass"),
        rules::LEDGE_SECOND_TOPS => Some("second pass"),
        _ => None,
    }
}

/// How many of the scan's steps a probe is short of a ledge, and by what margin it failed.
fn distance_from_success(probe: &Probe) -> (u8, f64) {
    let margin = probe
        .margin
        .map(|margin| (margin.measured - margin.limit).abs());
    let behind = match (probe.rule, probe.verdict) {
        (rules::LEDGE_RULING, Verdict::Hit) => 0,
        (rules::LEDGE_RULING, _) => 1,
        (rules::LEDGE_WALL, Verdict::Rejected) => 2,
        // The floor counts as a top too, and never has a wall.
        (rules::LEDGE_OVERHEAD, _) => 3,
        (rules::LEDGE_WALL, Verdict::Miss) => 4,
        (_, Verdict::Miss | Verdict::Rejected) if pass_begun_by(probe).is_some() => 5,
        (_, Verdict::Rejected) => 6,
        _ => u8::MAX,
    };
    (behind, margin.unwrap_or_default())
}

/// The probe at which a scan came nearest to a ledge.
pub fn decisive<'a>(scan: &[(ProbeId, &'a Probe)]) -> Option<(ProbeId, &'a Probe)> {
    let ranked = scan
        .iter()
        .map(|found| (distance_from_success(found.1), *found));
    let ranked = ranked.filter(|((behind, _), _)| *behind != u8::MAX);
    let best = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(_, found)| found)
}
