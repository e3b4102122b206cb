//! The INI files and the scripts' definitions.

use rgpre::import::{soup_def, surface_ini, world_ini};

use super::super::surfaces::SurfaceTable;
use super::super::{config, symbols};
use super::miniature::{COMBAT_INI, SOUP_DEF, SURFACE_INI, WORLD_INI};
use super::{ini, soundly};
use crate::games::redguard::animation::Group;
use crate::games::redguard::settings::Settings;

#[test]
fn both_readers_agree_on_the_surface_of_every_texture() {
    let ours = soundly(|losses| SurfaceTable::read(&ini(SURFACE_INI), losses));
    let theirs = surface_ini::SurfaceAssignments::parse(SURFACE_INI).unwrap();
    assert!((0..=u16::MAX).all(|key| ours.of(key).0 == theirs.surface(key)));
    // `all` is image 0 alone, and a key of 0 ends the table.
    assert_eq!(
        [20 * 128, 20 * 128 + 1, 21 * 128 + 1].map(|key| ours.of(key).0),
        [6, 0, 0]
    );
}

#[test]
fn both_readers_agree_on_the_worlds() {
    // They pass over a world that has no palette.
    let text = format!("{WORLD_INI}world_palette[0]=a\nworld_palette[1]=a\nworld_palette[27]=a\n");
    let (file, theirs) = (ini(&text), world_ini::WorldIni::parse(&text));
    let ours = config::world_list(&file, &mut Vec::new()).unwrap().worlds;
    assert_eq!((ours.len(), theirs.entries.len()), (3, 3));
    for (ours, theirs) in ours.iter().zip(&theirs.entries) {
        assert_eq!(
            (ours.number.into(), ours.map, ours.terrain),
            (theirs.index, theirs.map.as_str(), theirs.world.as_deref())
        );
        assert_eq!(
            ours.terrain_shift,
            world_ini::terrain_height_offset(&text, theirs.index).unwrap()
        );
    }
}

#[test]
fn both_readers_agree_on_functions_and_flags() {
    let (ours, theirs) = (
        soundly(|losses| symbols::read(&ini(SOUP_DEF), losses)),
        soup_def::parse_soup_def(SOUP_DEF).unwrap(),
    );
    for (id, function) in theirs.functions.iter().enumerate().skip(1) {
        assert_eq!(ours.bare_call(&function.name), Some([id as u8, 0, 0]));
    }
    let flags = ours.flags.iter().map(|flag| (&flag.name, flag.value));
    assert!(
        flags.eq(theirs
            .flags
            .iter()
            .map(|flag| (&flag.name, flag.initial_value)))
    );
}

#[test]
fn moves_load_up_to_the_first_gap_and_a_combo_takes_other_sections() {
    let moves = config::combat(&ini(COMBAT_INI), &mut Settings::default(), &mut Vec::new());
    let groups: Vec<Vec<_>> = moves
        .attacks
        .iter()
        .map(|motions| motions.iter().map(|motion| motion.group.0).collect())
        .collect();
    assert_eq!(groups, [vec![97], vec![102], vec![102, 97]]);
    let swing = moves.attacks[1][0];
    assert_eq!(
        [
            swing.arc.0,
            swing.arc_center.0,
            swing.min_range.0,
            swing.max_range.0
        ],
        [200, -30, 256, 30_000]
    );
    assert_eq!(
        (
            swing.first_collide_frame,
            swing.first_defend_frame,
            swing.counter
        ),
        (4, 2, 2)
    );
    let [_, parry] = moves.defences[..] else {
        panic!("{:?}", moves.defences)
    };
    assert_eq!(
        (
            parry.group,
            parry.first_collide_frame,
            parry.collide_duration
        ),
        (Group::DEFEND_LOW, 1, 6)
    );
}
