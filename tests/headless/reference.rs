//! Keeps `docs/reference/` equal to the command table and the fields' own descriptions.
//!
//! `STRIDESCOPE_WRITE_REFERENCE=1 cargo test --test headless reference` writes it again.

use std::collections::BTreeMap;

use stridescope::engine::Game;
use stridescope::engine::field::{Field, Node};
use stridescope::registry::BUILT_IN;

use crate::rig::Rig;

#[test]
fn the_reference_is_up_to_date() {
    // A game's last scene has all its fields.
    let scenes = BUILT_IN
        .iter()
        .filter(|one| one.is_scene())
        .map(|one| Rig::open(one.name));
    for (_, mut rig) in BTreeMap::from_iter(scenes.map(|rig| (rig.0.game().name, rig))) {
        let (game, help) = (rig.0.game(), rig.ask("help"));
        let notice = "This page is generated from the program.";
        let commands = format!(
            "# {}'s console commands\n\n{notice}\n\n```\n{help}\n```\n",
            game.title
        );
        let mut fields = format!(
            "# {}'s fields\n\n{notice} `player` stands for the controlled `actors[N]`.\n\n",
            game.title
        );
        fields += "| Path | Unit | Meaning |\n|---|---|---|\n";
        let mut rows = Vec::new();
        list(rig.0.state(), "", &mut rows);
        fields.extend(rows);
        let commands = commands + &rule_ids(game);
        compare(&format!("{}-commands.md", game.name), &commands);
        compare(&format!("{}-fields.md", game.name), &fields);
    }
}

/// A paragraph for the probes, one for the margins, and one for each kind of event.
fn rule_ids(game: &Game) -> String {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for rule in game.rules {
        let group = match (rule.kind, rule.relation) {
            (Some(kind), _) => format!("{kind:?} events").replace("NearMiss", "Near miss"),
            (_, Some(_)) => "Margins".into(),
            _ => "Probes".into(),
        };
        groups
            .entry(group)
            .or_default()
            .push(format!("`{}`", rule.id));
    }
    let mut text = String::from(
        "\n## Rule ids\n\n`probes --json` prints them, and `event ID` is a breakpoint, an `until` or a goal.\n",
    );
    for (group, ids) in groups {
        text += &format!("\n**{group}:** {}\n", ids.join(" "));
    }
    text
}

fn compare(name: &str, expected: &str) {
    let path = format!("{}/docs/reference/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("STRIDESCOPE_WRITE_REFERENCE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let written = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        written == expected,
        "{path} is out of date; see {}",
        file!()
    );
}

/// A vector is described by one row, and a list by the rows of all its kinds of element.
fn list(field: &dyn Field, path: &str, rows: &mut Vec<String>) {
    let members = match field.node() {
        Node::Record(members) => members,
        Node::List(length) => {
            for element in (0..length).filter_map(|index| field.child(index)) {
                list(element, &format!("{path}[N]"), rows);
            }
            return;
        }
        _ => return,
    };
    if members.iter().map(|member| member.name).eq(["x", "y", "z"]) {
        return;
    }
    for (index, member) in members.iter().enumerate() {
        let child = field.child(index);
        let own = match member.inline {
            true => path.to_owned(),
            false => format!("{path}.{}", member.name),
        };
        let (mut leaf, mut shown) = (child, own.trim_start_matches('.').to_owned());
        while let Some(Node::List(_)) = leaf.map(Field::node) {
            (leaf, shown) = (leaf.and_then(|list| list.child(0)), shown + "[N]");
        }
        let meaning = member.description.replace('|', "\\|");
        let row = format!("| `{shown}` | {} | {meaning} |\n", member.unit);
        let is_hidden = member.inline || matches!(leaf.map(Field::node), Some(Node::Hidden));
        if !is_hidden && !rows.contains(&row) {
            rows.push(row);
        }
        if let Some(child) = child {
            list(child, &own, rows);
        }
    }
}
