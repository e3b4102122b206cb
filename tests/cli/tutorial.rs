//! The tutorial's commands print what the tutorial says they do.

use crate::Desk;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

const YARD: &str = include_str!("../../examples/yard.obj");

/// The lines of its `console` blocks. `> ` starts a command, and `...` stands for omitted output.
fn transcript(text: &str) -> impl Iterator<Item = &str> {
    let blocks = text.split("```console").skip(1);
    blocks.flat_map(|block| block.lines().skip(1).take_while(|line| *line != "```"))
}

fn commands(text: &str) -> Vec<&str> {
    transcript(text)
        .filter_map(|line| line.strip_prefix("> "))
        .collect()
}

#[test]
fn the_tutorial_can_be_followed_to_its_proved_fix() {
    let (unmended, _) = TUTORIAL.split_once("Mend the mesh").unwrap();
    let desk = Desk::new().with("yard.obj", YARD);
    let outcome = desk.run("yard.obj", &commands(unmended));
    // The last command finds a difference, as it is meant to.
    assert_eq!((outcome.status, &*outcome.err), (1, ""));
    let mut printed = outcome.out.lines();
    let mut may_skip = false;
    for line in transcript(unmended).filter(|line| !line.starts_with("> ")) {
        if line.trim() == "..." {
            may_skip = true;
            continue;
        }
        let found = printed.find(|printed| !may_skip || *printed == line);
        assert_eq!(found, Some(line), "in:\n{}", outcome.out);
        may_skip = false;
    }
    assert!(may_skip || printed.next().is_none(), "{}", outcome.out);
}

#[test]
fn the_tutorial_s_test_passes_only_on_the_mended_mesh() {
    assert!(TUTORIAL.contains("from `1.4` to `1.85`"));
    let desk = Desk::new().with("yard.obj", YARD.replace(" 1.4 ", " 1.85 "));
    let outcome = desk.run("yard.obj", &commands(TUTORIAL));
    assert_eq!(outcome.status, 0, "{outcome:?}");
    desk.call(&["check", "doorway.ron"])
        .printed(0, "doorway.ron: ok, 2 expectations met\n");
    assert_eq!(
        desk.with("yard.obj", YARD)
            .call(&["check", "doorway.ron"])
            .status,
        1
    );
}

#[test]
fn a_test_of_an_adjusted_level_says_so() {
    let desk = Desk::new().with("yard.obj", YARD);
    let lines = [
        "level move Lintel 0 0.44 0",
        "step",
        "expect never clip",
        "save a.ron",
    ];
    desk.run("yard.obj", &lines).printed(0, "");
    let outcome = desk.call(&["check", "a.ron"]);
    assert!(outcome.out.contains("with Lintel adjusted"), "{outcome:?}");
}
