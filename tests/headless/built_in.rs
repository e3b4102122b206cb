//! The scenes and examples in `saves/`.

use stridescope::registry::BUILT_IN;
use stridescope::timeline::Session;

use crate::rig::Rig;

#[test]
fn every_example_has_expectations_and_meets_them() {
    let examples: Vec<_> = BUILT_IN.iter().filter(|one| !one.is_scene()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let mut session = Session::open(example.name).unwrap();
        let name = example.name;
        assert!(
            !session.recording().current.expectations.is_empty(),
            "{name}"
        );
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

/// Recordings name these scenes and hold hashes of them, so neither may change unnoticed. These are
/// only regression checks: if a hash moves because fields did, raise the game's `hash_version`.
#[test]
fn the_scenes_and_their_hashes_stay_as_released() {
    for (scene, lines, scene_digest, hash) in [
        (
            "course",
            "hold forward; step 50; hold left jump; step 150",
            "feec68492946638b",
            "873f0a1f1d501c28",
        ),
        (
            "earthsiege",
            "axis throttle 256; axis steer 40; step 200",
            "2a3535fe8d444a5f",
            "77e312ebf4787e42",
        ),
        (
            "fairlight",
            "hold x_minus; step 50; hold jump; step 150",
            "c17ae16a72e7ac1d",
            "5c6bcf70d4d56655",
        ),
    ] {
        let (mut rig, file) = (Rig::open(scene), tempfile::NamedTempFile::new().unwrap());
        rig.run(lines).0.save_over(file.path()).unwrap();
        let saved = std::fs::read_to_string(file).unwrap();
        let noted = format!("scene_digest: \"{scene_digest}\",\n    hash_version: 1,");
        assert!(saved.contains(&noted), "{saved}");
        assert_eq!(rig.ask("hash"), hash, "{scene}");
    }
}
