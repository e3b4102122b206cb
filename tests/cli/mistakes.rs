//! Files that are named by mistake, or shared with another program.

use std::fs;

use crate::Desk;

const TAKE: &str =
    r#"(format: "recording", version: 1, scene: BuiltIn("fairlight"), inputs: [(frames: 2)])"#;

#[test]
fn an_existing_file_is_replaced_only_on_the_users_word() {
    let newer = TAKE.replace("version: 1", "version: 9");
    for contents in [
        "",
        "buy milk",
        "# captured\nframe,life\n0,99\n",
        TAKE,
        &newer,
    ] {
        for verb in ["save", "export"] {
            let desk = Desk::new().with("a.csv", contents);
            desk.run("fairlight", &[&format!("{verb} a.csv")])
                .refused(&format!("`{verb}!` replaces it"));
            assert_eq!(desk.read("a.csv"), contents);
            desk.run("fairlight", &[&format!("{verb}! a.csv")])
                .printed(0, "");
            assert_ne!(desk.read("a.csv"), contents);
            assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 1);
        }
    }
}

#[test]
fn a_comparison_is_saved_over_another_file_by_force_and_over_its_inputs_never() {
    let files = [
        ("port.csv", "frame,hp\n0,99\n"),
        ("port.map", "hp=life"),
        (
            "room.ron",
            include_str!("../fixtures/v1/fairlight-scene.ron"),
        ),
        ("other.ron", TAKE),
    ];
    let desk = files
        .iter()
        .fold(Desk::new(), |desk, (name, text)| desk.with(name, text));
    let compare = |rest: &str| {
        let line = format!("compare port.csv room.ron --map port.map --save {rest}");
        desk.call(&line.split(' ').collect::<Vec<_>>())
    };
    compare("other.ron").refused("--force replaces it");
    for input in ["port.csv", "./port.map", "room.ron"] {
        compare(&format!("{input} --force")).refused("in use for something else");
    }
    assert_eq!(files.map(|it| desk.read(it.0)), files.map(|it| it.1));
    compare("other.ron --force");
    assert!(desk.read("other.ron").contains("room.ron"));
}

#[test]
fn a_script_cannot_save_over_itself() {
    let lines = "open fairlight\nsave! lines";
    let desk = Desk::new().with("lines", lines);
    desk.call(&["run", "fairlight", "--script", "lines"])
        .refused("in use");
    assert_eq!(desk.read("lines"), lines);
}

#[test]
fn of_saves_at_once_each_is_kept_or_refused() {
    for _ in 0..10 {
        let desk = Desk::new().with("take.ron", TAKE);
        let children = ["one", "two", "three"].map(|name| {
            let line = format!("bookmark {name}\nsave");
            (
                name,
                desk.command(&["run", "take.ron", "-c", &line])
                    .spawn()
                    .unwrap(),
            )
        });
        let saved = children.map(|(name, mut child)| (name, child.wait().unwrap().success()));
        let text = desk.read("take.ron");
        assert_eq!(
            saved.map(|(name, _)| (name, text.contains(&format!("\"{name}\"")))),
            saved
        );
        assert!(saved.iter().any(|(_, is_saved)| *is_saved));
        assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_name_that_is_built_in_and_a_file_must_be_spelt_out() {
    const BOTH: &str = "both a built-in name and a file";
    let plan = |start: &str| {
        format!(
            r#"(format: "sweep", version: 1, start: "{start}", updates: 1,
        vary: [(what: Field("life"), from: 1, to: 2)], goal: Ever("life == 1"))"#
        )
    };
    let desk = Desk::new()
        .with("fairlight", TAKE)
        .with("earthsiege", TAKE)
        .with("take.ron", TAKE);
    fs::create_dir(desk.0.path().join("course")).unwrap();
    let desk = desk
        .with("course/fall-back", plan("fairlight"))
        .with("beside.ron", plan("fairlight"))
        .with("spelt.ron", plan("builtin:fairlight"))
        .with("course/gaps", TAKE)
        .with("course/own.ron", plan("gaps"));
    for line in [
        "run fairlight",
        "check course/gaps",
        "inspect fairlight",
        "compare fairlight take.ron",
        "compare take.ron fairlight",
        "sweep course/fall-back",
        "sweep beside.ron",
    ] {
        desk.call(&line.split(' ').collect::<Vec<_>>())
            .refused(BOTH);
    }
    for line in ["open fairlight", "compare fairlight"] {
        desk.run("take.ron", &[line]).refused(BOTH);
    }
    desk.run("./earthsiege", &["get life"]).printed(0, "99\n");
    desk.run("builtin:earthsiege", &["get life"])
        .refused("life");
    // A plain folder hides nothing, and a start is looked for only beside its sweep.
    desk.run("course", &["get frame"]).printed(0, "0\n");
    for sweep in ["./course/fall-back", "spelt.ron", "course/own.ron"] {
        let outcome = desk.call(&["sweep", sweep]);
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }
    let desk = Desk::new().with("course", TAKE);
    desk.call(&["run", "-c", "get frame"]).printed(0, "0\n");
}

#[test]
fn a_table_that_is_opened_points_to_compare() {
    let desk = Desk::new();
    for name in ["port.csv", "port.tsv", "port.jsonl"] {
        desk.run("fairlight", &["step", &format!("export {name}")])
            .printed(0, "");
        desk.call(&["run", name]).refused("`compare` with it");
    }
}

#[test]
fn a_row_that_begins_with_a_spreadsheets_error_is_no_comment() {
    let desk = Desk::new()
        .with("blank.csv", "life,frame,frozen\n99,0,1\n# note\n#N/A,1,0\n")
        .with("error.csv", "frame,life\n0,99\n#DIV/0!,99\n");
    let compared = desk.call(&["compare", "blank.csv", "fairlight/fall"]);
    assert!(compared.out.contains("differs at frame 1"), "{compared:?}");
    desk.call(&["compare", "error.csv", "fairlight/fall"])
        .refused("error.csv:3");
}

#[test]
#[cfg(unix)]
fn a_tilde_is_the_home_folder() {
    let (desk, home) = (Desk::new(), Desk::new());
    let lines = "step\nsave ~/été 1.ron\nopen ~/été 1.ron\nexport ~/a.csv\ncompare ~/a.csv";
    let mut command = desk.command(&["run", "fairlight", "-c", lines]);
    let output = command.env("HOME", home.0.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(home.read("été 1.ron").contains("recording") && home.read("a.csv").contains("frame"));
}
