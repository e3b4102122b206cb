//! The sections of a map.

use rgpre::import::rgm::{self, RgmSection};

use super::super::bytes::name;
use super::super::definition::Blueprint;
use super::super::map::Map;
use super::miniature::hall;
use super::soundly;
use crate::games::redguard::animation::{Command, GroupType};
use crate::games::redguard::settings::Settings;

fn file() -> Vec<u8> {
    let mut map = hall();
    map.statics[0].2[1] = 249_243_953;
    (map.statics[1].1[1], map.actors[0].at[1], map.ropes) = (-77, -88, 2);
    map.bytes()
}

fn blueprints<'a>(map: &Map<'a>) -> Vec<Blueprint<'a>> {
    let read =
        |index| soundly(|losses| Blueprint::read(map, index, 0, &Settings::default(), losses));
    (0..map.definitions.len()).map(read).collect()
}

/// They keep 24 bits of each coordinate, and not always with their sign.
fn cut(x: i32, y: i32, z: u32) -> [i32; 3] {
    [x, y, z as i32].map(|part| part << 8 >> 8)
}

#[test]
fn a_matrix_entry_is_rounded_once() {
    let file = file();
    assert_eq!(
        soundly(|losses| Map::read("test", &file, losses))
            .unwrap()
            .statics[0]
            .matrix()
            .rows[0][1]
            .to_bits(),
        0x3f6d_b293
    );
}

#[test]
fn both_readers_agree_on_every_section_that_both_decode() {
    let file = file();
    let (ours, theirs) = (
        soundly(|losses| Map::read("test", &file, losses)).unwrap(),
        rgm::parse_rgm_file(&file).unwrap(),
    );
    let kinds = blueprints(&ours);
    let mut compared = 0;
    for section in &theirs.sections {
        match section {
            RgmSection::Mps(_, records) => {
                let of_ours = ours.statics.iter().map(|it| {
                    (
                        name(&it.model),
                        it.position().to_array().map(|part| part.0),
                        it.rotation
                            .as_flattened()
                            .iter()
                            .map(|entry| entry.get())
                            .collect(),
                    )
                });
                let of_theirs = records.iter().map(|it| {
                    (
                        it.model_name(),
                        cut(it.pos_x, it.pos_y, it.pos_z),
                        it.rotation_matrix.to_vec(),
                    )
                });
                assert_eq!(of_ours.collect::<Vec<_>>(), of_theirs.collect::<Vec<_>>());
            }
            RgmSection::MpobParsed(_, records) => {
                assert_eq!(ours.actors.len(), records.len());
                for (ours, it) in ours.actors.iter().zip(records) {
                    assert_eq!(
                        (ours.definition, ours.model, ours.model_id.get()),
                        (it.script_name, it.model_name, it.model_id)
                    );
                    assert_eq!(
                        [ours.kind, ours.is_persistent, ours.frame_count],
                        [it.object_type, it.is_active, it.is_static]
                    );
                    assert_eq!(
                        ours.position.raw().map(|part| part >> 8),
                        cut(it.pos_x, it.pos_y, it.pos_z)
                    );
                    assert_eq!(
                        ours.angles.raw().map(|angle| angle as u32),
                        [it.angle_x, it.angle_y, it.angle_z]
                    );
                }
            }
            RgmSection::MprpParsed(_, records) => assert_eq!(ours.ropes.len(), records.len()),
            RgmSection::RaexParsed(_, records) => {
                let of_ours = kinds.iter().map(|kind| {
                    (
                        kind.definition.grip_vertex as i16,
                        kind.definition.radius_scale as i16,
                    )
                });
                assert!(of_ours.eq(records.iter().map(|it| (it.grip0, it.unknown_12))));
            }
            RgmSection::RavcParsed(_, records) => {
                let spheres = kinds
                    .iter()
                    .flat_map(|kind| &kind.definition.vertex_spheres);
                let of_ours = spheres.map(|it| {
                    (
                        it.offset.to_array().map(|part| part.0 as i8),
                        it.vertex as u16,
                        it.radius.0 as u32,
                    )
                });
                assert!(of_ours.eq(records.iter().map(|it| (
                    [it.offset_x, it.offset_y, it.offset_z],
                    it.vertex,
                    it.radius
                ))));
            }
            _ => continue,
        }
        compared += 1;
    }
    assert_eq!(compared, 5);
}

#[test]
fn both_readers_agree_on_groups_scripts_variables_and_locations() {
    let file = file();
    let (ours, theirs) = (
        soundly(|losses| Map::read("test", &file, losses)).unwrap(),
        rgm::parse_rgm_file(&file).unwrap(),
    );
    let (kinds, scripts) = (
        blueprints(&ours),
        rgm::disassemble_rgm_scripts(&theirs, None),
    );
    let group_offsets = rgm::parse_rahd_ragr_index(ours.section("RAHD").rest());
    assert_eq!(scripts.len(), kinds.len());
    for (name, script) in scripts {
        let kind = &kinds[script.header_index];
        let (definition, routine) = (&kind.definition, &kind.definition.script);
        assert_eq!(
            (&definition.name, &routine.strings, routine.main),
            (&name, &script.strings, script.script_pc as u32)
        );
        assert_eq!(
            ours.section("RASC").rest()[routine.base as usize..][..routine.length as usize],
            script.bytecode
        );
        for (instance, variables) in script.instance_variables.iter().enumerate() {
            assert_eq!(&kind.for_instance(instance).script.locals, variables);
        }
        let locations = definition
            .locations
            .iter()
            .map(|at| at.to_array().map(|part| part.0));
        assert!(locations.eq(rgm::actor_location_offsets(&theirs, script.header_index).unwrap()));

        let groups = group_offsets
            .get(&name)
            .map(|&at| rgm::parse_ragr_actor_groups(ours.section("RAGR").rest(), at));
        let of_theirs = groups.unwrap_or_default().into_iter().map(|group| {
            let commands = group
                .commands
                .iter()
                .map(|command| Command::decode(*command.raw.to_le_bytes().first_chunk().unwrap()));
            (
                group.group_index as i16,
                group.anim_id as u8,
                GroupType::from_number(group.flag),
                commands.collect(),
            )
        });
        let installed = soundly(|losses| kind.groups.within(usize::MAX, &name, losses));
        let of_ours = installed
            .iter()
            .map(|(number, group)| (number.0, group.speed, group.kind, group.commands.clone()));
        assert_eq!(of_ours.collect::<Vec<_>>(), of_theirs.collect::<Vec<_>>());
    }
    assert_eq!(kinds[0].alias.as_deref(), Some("banner"));
}
