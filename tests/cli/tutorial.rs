//! The tutorial's commands print what the tutorial says they do.

use crate::Desk;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

const YARD: &str = include_str!("../../examples/yard.obj");

/// The lines of its `console` blocks. `> ` starts a command, and `...` stands for omitted output.
fn transcript() -> impl Iterator<Item = &'static str> {
    let blocks = TUTORIAL.split("```console").skip(1);
    blocks.flat_map(|block| block.lines().skip(1).take_while(|line| *line != "```"))
}

fn commands() -> Vec<&'static str> {
    transcript()
        .filter_map(|line| line.strip_prefix("> "))
        .collect()
}

#[test]
fn the_tutorial_can_be_followed_from_start_to_finish() {
    let desk = Desk::new().with("yard.obj", YARD);
    let outcome = desk.run("yard.obj", &commands());
    // The last command finds a difference, as it is meant to.
    assert_eq!((outcome.status, &*outcome.err), (1, ""));
    let mut printed = outcome.out.lines();
    let mut may_skip = false;
    for line in transcript().filter(|line| !line.starts_with("> ")) {
        if line.trim() == "..." {
            may_skip = true;
            continue;
        }
        let found = printed.find(|printed| !may_skip || *printed == line);
        assert_eq!(found, Some(line), "in:\n{}", outcome.out);
        may_skip = false;
    }
    assert!(may_skip || printed.next().is_none(), "{}", outcome.out);

    assert_eq!(desk.call(&["check", "doorway.ron"]).status, 0);

    let lowered = desk.with("yard.obj", YARD.replace(" 1.4 ", " 1.3 "));
    assert_eq!(lowered.call(&["check", "doorway.ron"]).status, 1);
}

#[test]
fn he_walks_through_once_the_lintel_is_as_high_as_the_tutorial_says() {
    assert!(TUTORIAL.contains("from `1.4` to `1.85`"));
    for (height, is_running) in [(" 1.85 ", "1\n"), (" 1.4 ", "0\n")] {
        let desk = Desk::new().with("yard.obj", YARD.replace(" 1.4 ", height));
        desk.run("yard.obj", &["hold forward", "step 30", "eval speed > 3"])
            .printed(0, is_running);
    }
}
