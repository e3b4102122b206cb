//! Keeps `docs/reference/` equal to the command table and the fields' own descriptions.
//!
//! `STRIDESCOPE_WRITE_REFERENCE=1 cargo test --test headless reference` writes it again.

use std::fmt::Write;

use stridescope::engine::field::{Field, Node};
use stridescope::registry::BUILT_IN;

use crate::rig::Rig;

#[test]
fn the_reference_is_up_to_date() {
    for scene in BUILT_IN.iter().filter(|one| one.is_scene()) {
        let mut rig = Rig::open(scene.name);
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
        list(rig.0.state(), "", &mut fields);
        compare(&format!("{}-commands.md", game.name), &commands);
        compare(&format!("{}-fields.md", game.name), &fields);
    }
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

/// A list is described by its first element, and a vector by one row.
fn list(field: &dyn Field, prefix: &str, rows: &mut String) {
    let Node::Record(members) = field.node() else {
        return;
    };
    if members.iter().map(|member| member.name).eq(["x", "y", "z"]) {
        return;
    }
    for (index, member) in members.iter().enumerate() {
        let (mut child, mut path) = (field.child(index), format!("{prefix}{}", member.name));
        while let Some(Node::List(_)) = child.map(Field::node) {
            (child, path) = (child.and_then(|list| list.child(0)), path + "[N]");
        }
        if !member.inline && !matches!(child.map(Field::node), Some(Node::Hidden)) {
            writeln!(
                rows,
                "| `{path}` | {} | {} |",
                member.unit,
                member.description.replace('|', "\\|")
            )
            .unwrap();
        }
        if let Some(child) = child {
            list(
                child,
                &if member.inline {
                    prefix.to_owned()
                } else {
                    path + "."
                },
                rows,
            );
        }
    }
}
