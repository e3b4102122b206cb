//! The rules that tell probes, margins and events apart.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use stridescope::engine::{Detail, Input, Margin, Observer, Relation, Rule};
use stridescope::registry::{BUILT_IN, GAMES};
use stridescope::timeline::Session;

use crate::rig::Rig;

#[test]
fn ids_are_unique_and_name_their_family() {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    for game in GAMES {
        let mut seen = BTreeSet::new();
        for Rule { id, .. } in game.rules {
            assert!(seen.insert(id), "{} has two of {id}", game.name);
            let (family, name) = id.split_once('.').expect(id);
            assert!(is_word(family) && is_word(name), "{id}");
        }
    }
}

#[test]
fn all_that_the_examples_report_has_a_listed_rule_of_its_sort() {
    let mut met = BTreeSet::new();
    for example in BUILT_IN.iter().filter(|one| !one.is_scene()) {
        let mut session = Session::open(example.name).unwrap();
        let (game, length) = (
            session.state().game(),
            session.recording().current.last_frame(),
        );
        let mut check = |sort, rule: &Rule, kind, is_margin| {
            assert!(game.rules.contains(&rule), "{}", rule.id);
            let stated = (rule.kind, rule.relation.is_some());
            assert_eq!(stated, (kind, is_margin), "{}", rule.id);
            met.insert((game.name, sort));
        };
        for frame in 1..=length {
            let report = session.timeline().explain(frame, Detail::Probes).report;
            for event in report.events() {
                check("event", event.rule, Some(event.kind), false);
            }
            for probe in report.probes() {
                check("probe", probe.rule, None, false);
                let margins = probe.candidates.iter().map(|row| row.margin);
                for margin in margins.chain([probe.margin]).flatten() {
                    check("margin", margin.test.unwrap(), None, true);
                }
            }
        }
    }
    assert_eq!(met.len(), 3 * GAMES.len(), "{met:?}");
}

#[test]
fn a_margin_has_its_relation_as_a_type_and_in_words() {
    let mut world = Session::open("fairlight").unwrap().timeline().state_at(0);
    let mut observer = Observer::new(Detail::Probes);
    world.update(&Input::default(), &mut observer);
    let report = observer.into_report();
    let margin: Margin = report.probes().find_map(|probe| probe.margin).unwrap();
    assert_eq!(margin.relation(), Some(Relation::Above));
    assert_eq!(margin.rule, "above");
}

#[test]
fn probes_as_json_give_the_ids() {
    let answer = Rig::open("fairlight")
        .run("step 2")
        .ask("probes player --json");
    let stages = &answer.parse::<Json>().unwrap()["stages"];
    assert_eq!(stages[0]["events"][0]["id"], "behaviour.asks");
    assert_eq!(stages[1]["probes"][0]["id"], "try.step");
    assert_eq!(stages[1]["probes"][0]["margin"]["id"], "try.overlaps-y");
}

#[test]
fn a_breakpoint_on_an_id_stops_where_that_rule_is_reported() {
    let stop = |example, words: &str| {
        let mut rig = Rig::open(example);
        rig.run(&format!("break event {words}; continue"));
        assert!(
            rig.0.frame() < rig.0.recording().current.last_frame(),
            "{words}"
        );
        rig.0.frame()
    };
    // The knight lands at frame 31, which costs him life.
    assert_eq!(stop("fairlight/fall", "Life.Lost"), 31);
    assert_eq!(stop("fairlight/fall", "try.step"), 1);
    let grab = "course/missed-grab";
    let first_miss = stop(grab, "below the top");
    assert_eq!(stop(grab, "ledge.hand-reaches-top"), first_miss);
}
