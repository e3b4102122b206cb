//! Rooms and doors as a second reading of the same notes has them, on the game's own tables.

use serde_json::Value as Json;
use stridescope::engine::field::{Path, Value};
use stridescope::engine::{ActorId, Detail, Edit, Input, Observer, World};
use stridescope::timeline;

/// A new game, from the sample tables in a `.sna`.
fn new_game() -> Box<dyn World> {
    let tables = crate::vectors_folder().join("../samples/fairlight/tables.hex");
    let mut memory = vec![0; 0x10000];
    for line in std::fs::read_to_string(tables)
        .unwrap()
        .lines()
        .filter(|it| !it.starts_with('#'))
    {
        let (address, bytes) = line.split_once(':').unwrap();
        for (at, byte) in
            (usize::from_str_radix(address, 16).unwrap()..).zip(bytes.split_whitespace())
        {
            memory[at] = u8::from_str_radix(byte, 16).unwrap();
        }
    }
    let file = tempfile::Builder::new().suffix(".sna").tempfile().unwrap();
    std::fs::write(
        &file,
        [&[0; 23][..], &[0x98, 0x63, 0, 0], &memory[0x4000..]].concat(),
    )
    .unwrap();
    timeline::open(file.path()).unwrap().scene
}

fn vectors(name: &str) -> String {
    std::fs::read_to_string(crate::vectors_folder().join("fairlight-world").join(name)).unwrap()
}

fn entered(game: &dyn World, room: &str) -> Box<dyn World> {
    let mut world = game.snapshot();
    world.command("room", &[room.into()]).unwrap();
    world
}

fn get(world: &dyn World, path: &str) -> i64 {
    Path::parse(path, world)
        .unwrap()
        .get(world)
        .unwrap()
        .as_int()
}

fn set(world: &mut dyn World, path: &str, value: i64) {
    Edit::Set(path.into(), Value::Int(value))
        .apply(world)
        .unwrap();
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_record_of_every_room_matches() {
    let (game, json) = (new_game(), vectors("rooms.json").parse::<Json>().unwrap());
    let rooms = json["rooms"].as_array().unwrap();
    for room in rooms {
        let (world, records) = (
            entered(game.as_ref(), &room["room"].to_string()),
            room["records"].as_array().unwrap(),
        );
        assert_eq!(
            world.actor_ids().len(),
            records.len(),
            "room {}",
            room["room"]
        );
        for (index, record) in records.iter().enumerate() {
            for (name, value) in record.as_object().unwrap() {
                let path = format!("actors[{index}].{name}");
                assert_eq!(
                    Some(get(world.as_ref(), &path)),
                    value.as_i64(),
                    "room {}, {path}",
                    room["room"]
                );
            }
        }
    }
    println!("fairlight: {} rooms", rooms.len());
    assert!(!rooms.is_empty());
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_door_gives_its_verdict_and_its_arrival() {
    let (game, table) = (new_game(), vectors("doors.tsv"));
    let rows = Vec::from_iter(table.lines().skip(1));
    for row in &rows {
        let [
            room,
            _,
            x,
            top,
            z,
            key,
            held,
            book,
            verdict,
            to,
            arrival @ ..,
        ] = &Vec::from_iter(row.split('\t'))[..]
        else {
            panic!("{row}");
        };
        let number = |text: &str| text.parse::<i64>().unwrap();
        let mut staged = entered(game.as_ref(), room);
        let world = staged.as_mut();
        for id in world.actor_ids().into_iter().filter(|id| id.0 > 6) {
            let weight = get(world, &format!("{id}.weight"));
            if get(world, &format!("{id}.kind")) != 1 && weight & 0x1F != 0 {
                set(world, &format!("{id}.weight"), weight | 0x20);
            }
        }
        if number(held) != 0 {
            let id = world.spawn_copy(ActorId(0)).unwrap();
            set(world, &format!("{id}.weight"), 0x30);
            set(world, &format!("{id}.number"), number(held));
            set(world, &format!("things[{held}].room"), 0xFE);
            set(world, "places[0]", id.0.into());
        }
        let place = ["player.x", "player.top", "player.z"];
        place
            .iter()
            .zip([x, top, z])
            .for_each(|(path, value)| set(world, path, number(value)));
        set(world, "first_pass", 0);
        set(world, "noted", 2 * number(book));

        let (keys, mut observer) = (
            world.game().key(key).unwrap_or_default(),
            Observer::new(Detail::Probes),
        );
        world.update(
            &Input {
                keys,
                ..Input::default()
            },
            &mut observer,
        );
        let report = observer.into_report();
        let doors = Vec::from_iter(report.probes().filter(|it| it.rule.id == "door.test"));
        let says = |word| doors.iter().any(|it| it.summary.contains(word));
        let ours = match get(world, "room") {
            now if now != number(room) => "through",
            _ if says("is LOCKED") => "locked",
            _ if says("BLOCKED") => "blocked",
            _ if says("the book") => "shut",
            _ => "nothing",
        };
        assert_eq!(ours, *verdict, "{row}");
        if ours == "through" {
            assert_eq!(get(world, "room"), number(to), "{row}");
            assert_eq!(place.map(|it| get(world, it).to_string()), arrival, "{row}");
        }
    }
    println!("fairlight: {} door transits", rows.len());
    assert!(!rows.is_empty());
}
