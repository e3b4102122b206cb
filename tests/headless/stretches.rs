//! Searches and exports that are split over cores give what one replay gives.

use crate::rig::Rig;

/// He turns throughout, and an edit lies on each side of the frames where stretches meet.
fn long_recording() -> Rig {
    let mut rig = Rig::open("course");
    rig.run("hold left");
    for (updates, weight) in [(255, 11), (1, 12), (1, 13), (255, 14), (700, 15)] {
        rig.run(&format!(
            "step {updates}; set player.attr_jump_height {weight}"
        ));
    }
    rig.run("step 1400");
    rig
}

#[test]
fn searches_stop_at_the_nearest_frame_either_way() {
    let mut rig = long_recording();
    assert!(rig.ask("why player.attr_jump_height").contains("1212"));
    rig.run("break change player.attr_jump_height; seek end");
    let frames = [255, 256, 257, 512, 1212];
    for frame in frames.into_iter().rev() {
        assert_eq!(rig.run("continue back").0.frame(), frame);
    }
    rig.run("seek 0");
    for frame in frames.into_iter().chain([2612]) {
        assert_eq!(rig.run("continue").0.frame(), frame);
    }
}

#[test]
fn a_long_export_is_its_short_ones_in_a_row() {
    let (mut rig, folder) = (long_recording(), tempfile::tempdir().unwrap());
    let mut export = |from: usize, to: usize| {
        let file = folder.path().join(format!("{from}-{to}.csv"));
        let fields = "player.heading player.attr_jump_height player.position";
        rig.ask(&format!(
            "export \"{}\" {fields} --stages --frames {from}..{to}",
            file.display()
        ));
        let text = std::fs::read_to_string(file).unwrap();
        Vec::from_iter(text.lines().skip(1).map(String::from))
    };
    let whole = export(0, 1399);
    let parts = (0..14).flat_map(|part| export(part * 100, part * 100 + 99));
    assert_eq!(whole, Vec::from_iter(parts));
    assert!(whole.len() > 1400);
}

#[test]
fn a_wall_that_he_rests_in_is_still_crossed_when_he_goes_on() {
    let mut rig = Rig::open("course");
    rig.run("magiccarpet = 1; set player.attr_collide 0; set player.position.z 4209495");
    rig.run("hold forward; step 36; release; step 564; hold forward; step 5; release; step 20");
    rig.run("break through-wall; seek 0");
    assert_eq!(rig.run("continue").0.frame(), 601);
    assert_eq!(rig.run("seek 604; continue back").0.frame(), 601);
}

#[test]
fn a_change_of_the_player_is_of_whoever_is_the_player_then() {
    let mut rig = Rig::open("course");
    rig.run("step 10; set controller.second_role 1; step 90; hold left; step 2");
    assert_eq!(
        rig.run("break change player.heading; seek 0; continue")
            .0
            .frame(),
        101
    );
}
