//! The scenes and examples in `saves/`.

use stridescope::registry::BUILT_IN;
use stridescope::timeline::Session;

#[test]
fn every_example_has_expectations_and_meets_them() {
    let examples: Vec<_> = BUILT_IN.iter().filter(|one| !one.is_scene()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let mut session = Session::open(example.name).unwrap();
        let name = example.name;
        assert!(!session.recording().expectations.is_empty(), "{name}");
        let failures = session.timeline().check();
        let failures: Vec<_> = failures.iter().map(ToString::to_string).collect();
        assert!(failures.is_empty(), "{name}: {}", failures.join("\n"));
    }
}

#[test]
fn every_actor_of_every_scene_can_be_shown() {
    for scene in BUILT_IN.iter().filter(|one| one.is_scene()) {
        let session = Session::open(scene.name).unwrap();
        let (world, ids) = (session.state(), session.state().actor_ids());
        assert!(ids.contains(&world.player().unwrap()), "{}", scene.name);
        for id in ids {
            assert!(!world.actor_view(id).unwrap().name.is_empty());
        }
    }
}
