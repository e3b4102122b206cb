//! Watched expressions over a whole recording.

use stridescope::timeline::Progress;

use crate::rig::Rig;

const SPIKY: &str = "(frame == 777) * 9 - (frame == 778) * 9 + life";

fn gathered(budget_bytes: Option<usize>) -> Rig {
    let mut rig = Rig::quiet_room();
    rig.run("step 2000");
    let timeline = rig.0.timeline();
    budget_bytes.inspect(|bytes| timeline.set_cache_budget(*bytes));
    timeline.want_series([SPIKY]);
    timeline.gather(&Progress::default());
    rig
}

#[test]
fn thinning_keeps_spikes_in_order_with_any_memory() {
    for budget in [None, Some(4000)] {
        let mut rig = gathered(budget);
        for columns in [5, 100] {
            let mut points = rig.0.timeline().points(SPIKY, 0..2001, columns);
            assert!(points.len() <= 2 * columns);
            points.retain(|(_, value)| *value != 99.0);
            assert_eq!(points, [(777, 108.0), (778, 90.0)]);
        }
        assert_eq!(
            rig.0.timeline().values(SPIKY, 776..779),
            [99.0, 108.0, 90.0]
        );
    }
}

#[test]
fn a_change_in_the_past_outdates_only_what_follows_it() {
    let mut rig = gathered(None);
    let timeline = rig.run("seek 1500; set life 5").0.timeline();
    assert!((1500..2000).contains(&timeline.series(SPIKY).unwrap().frames()));
    timeline.gather(&Progress::default());
    assert_eq!(timeline.values(SPIKY, 1499..1502), [99.0, 5.0, 5.0]);
}

#[test]
fn the_caches_keep_to_their_budget_through_edits() {
    let mut rig = Rig::quiet_room();
    let budget = 20 * rig.0.state().snapshot_bytes();
    rig.0.timeline().set_cache_budget(budget);
    for line in ["step 1500", "paint 0 jump", "paint 900 jump", "undo"] {
        let used = rig.run(line).0.timeline().cache_bytes();
        assert!((1..=budget).contains(&used), "{line}: {used} of {budget}");
    }
}
