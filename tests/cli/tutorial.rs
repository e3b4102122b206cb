//! The tutorial's commands print what the tutorial says they do.

use crate::Desk;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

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
    let desk = Desk::new();
    let outcome = desk.run("course", &commands());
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

    desk.call(&["check", "grab.ron"])
        .printed(0, "grab.ron: ok, 1 expectation met\n");
}

#[test]
fn the_ledge_is_caught_once_it_is_as_low_as_the_tutorial_says() {
    let (old, new) = ("(224, 256, 256)", "(224, 248, 256)");
    assert!(TUTORIAL.contains(old) && TUTORIAL.contains(new));
    let commands = commands();
    let first_step = commands
        .split_inclusive(|line| line.starts_with("get"))
        .next()
        .unwrap();
    for (size, state) in [(new, "15\n"), ("(224, 249, 256)", "0\n")] {
        let scene = include_str!("../../saves/course.ron").replace(old, size);
        let desk = Desk::new().with("copy.ron", scene);
        desk.run("copy.ron", first_step).printed(0, state);
    }
}
