//! Work outlives a killed process and a disk with no room.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use stridescope::timeline::Session;
use stridescope::unstable::Leftover;

use crate::Desk;

/// Console lines that record so many updates, no two in a row alike, which makes a long file.
fn fidgeting(updates: usize) -> String {
    "hold jump\nstep\nrelease\nstep\n".repeat(updates / 2)
}

fn frames_in(file: &Path) -> usize {
    Session::open(file).unwrap().last_frame()
}

#[test]
fn a_kill_in_the_middle_of_saving_leaves_the_file_whole() {
    let script = format!(
        "{}save! take.ron\nget frame\n{}",
        fidgeting(400),
        "save\n".repeat(100_000)
    );
    let desk = Desk::new().with("script", script);
    for delay in (0..12).map(|round| Duration::from_micros(round * 1700)) {
        let mut command = desk.command(&["run", "fairlight", "--script", "script"]);
        let mut child = command.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(answers.next().unwrap().unwrap(), "400");
        std::thread::sleep(delay);
        child.kill().unwrap();
        assert!(
            !child.wait().unwrap().success(),
            "it should still have been saving"
        );
        assert_eq!(frames_in(&desk.0.path().join("take.ron")), 400);
    }
    desk.run("fairlight", &["save other.ron"]).printed(0, "");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 3, "no litter");
}

#[test]
fn work_that_a_successful_run_never_saved_is_kept() {
    let desk = Desk::new().with("plain", "");
    let run = |folder, lines| desk.call(&["run", "fairlight", "--autosave", folder, "-c", lines]);
    let sides = desk.0.path().join("sides");
    run("sides", "step 3\nsave take.ron").printed(0, "");
    assert!(Leftover::find(&sides).is_empty());
    let unsaved = run("sides", "step 4");
    assert!(
        unsaved.status == 0 && unsaved.err.contains("unsaved work is in"),
        "{unsaved:?}"
    );
    assert_eq!(frames_in(Leftover::find(&sides)[0].path()), 4);
    run("plain", "step 4").refused("the unsaved work is lost");
}

#[test]
fn unsaved_work_is_in_the_side_file_after_a_kill() {
    let desk = Desk::new();
    let sides = desk.0.path().join("sides");
    let mut child = desk
        .command(&["run", "fairlight", "--autosave", "sides"])
        .spawn()
        .unwrap();
    let input = child.stdin.as_mut().unwrap();
    input.write_all(b"step 3\nsave take.ron\nstep 4\n").unwrap();
    let is_written = || {
        let files = sides.read_dir().into_iter().flatten().flatten();
        let mut sides = files.filter(|file| file.path().extension() == Some("autosave".as_ref()));
        sides.any(|side| Session::open(side.path()).is_ok_and(|work| work.last_frame() == 7))
    };
    let mut waits = 0..6000;
    while !is_written() && waits.next().is_some() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let is_held = Leftover::find(&sides).is_empty();
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(is_held, "a running program's side file is not on offer");
    assert_eq!(frames_in(&desk.0.path().join("take.ron")), 3);
    let again = desk.call(&["run", "fairlight", "--autosave", "sides", "-c", "get frame"]);
    assert!(again.err.contains("holds unsaved work"), "{again:?}");
    let leftovers = Leftover::find(&sides);
    assert_eq!(
        Vec::from_iter(leftovers.iter().map(|side| frames_in(side.path()))),
        [7]
    );
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[test]
#[cfg(unix)]
fn a_disk_with_no_room_gets_a_message_and_spoils_nothing() {
    let desk = Desk::new().with("script", fidgeting(400) + "save\n");
    desk.run("fairlight", &["step 3", "save take.ron"])
        .printed(0, "");
    let limited = "trap '' XFSZ; ulimit -f 2; exec \"$0\" run take.ron --script script";
    let output = std::process::Command::new("sh")
        .args(["-c", limited, env!("CARGO_BIN_EXE_stridescope")])
        .current_dir(desk.0.path())
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("take.ron: not saved"), "{output:?}");
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(frames_in(&desk.0.path().join("take.ron")), 3);
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_failed_run_says_when_its_work_could_not_be_kept() {
    let arguments = [
        "run",
        "fairlight",
        "--autosave",
        "plain",
        "-c",
        "step 3",
        "-c",
        "bad",
    ];
    Desk::new()
        .with("plain", "")
        .call(&arguments)
        .refused("this is a file, not a folder");
}
