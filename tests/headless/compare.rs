//! Exporting traces, and comparing with traces and branches.

use std::fs;

use stridescope::engine::field::Value;
use stridescope::timeline::{CompareError, CompareOptions, Export, ExportCause, Rival};
use tempfile::{TempDir, tempdir};

use crate::rig::Rig;

/// A session with a scratch folder, which `@` stands for in a line.
pub struct Lab(pub Rig, TempDir);

impl Lab {
    /// The knight walks from z 110 to z 118 in four updates, then rests for two.
    pub fn walked() -> Self {
        let mut lab = Self::fresh();
        lab.0.run("hold z_plus; step 4; release; step 2");
        lab
    }

    pub fn of(scene: &str) -> Self {
        Self(Rig::open(scene), tempdir().unwrap())
    }

    pub fn fresh() -> Self {
        Self(Rig::quiet_room(), tempdir().unwrap())
    }

    fn line(&self, line: &str) -> String {
        line.replace('@', &self.1.path().display().to_string())
    }

    pub fn export(&mut self, name: &str, options: &str) -> String {
        self.0
            .run(&self.line(&format!("export! \"@/{name}\" {options}")));
        fs::read_to_string(self.1.path().join(name)).unwrap()
    }

    fn compare_line(&self, trace: impl AsRef<[u8]>, options: &str) -> String {
        fs::write(self.1.path().join("port.log"), trace).unwrap();
        self.line(&format!("compare \"@/port.log\" {options}"))
    }

    /// The answer, less the file's name.
    #[track_caller]
    pub fn compare(&mut self, trace: impl AsRef<[u8]>, options: &str) -> String {
        let answer = self.0.ask(&self.compare_line(trace, options));
        answer.split_once("port.log: ").unwrap().1.to_owned()
    }

    #[track_caller]
    pub fn refusal(&mut self, trace: &str, options: &str) -> String {
        self.0.refusal(&self.compare_line(trace, options))
    }
}

#[test]
fn chosen_fields_are_exported_by_frame_or_by_stage() {
    let mut lab = Lab::walked();
    assert_eq!(
        lab.export("a.csv", "player.z life --frames 3..4 --inputs"),
        "frame,player.z,life,keys\n3,116,99,z_plus\n4,118,99,\n"
    );
    assert_eq!(
        lab.export("a.jsonl", "player.z --frames 1"),
        "{\"frame\":1,\"player.z\":112}\n"
    );
    let stages = lab.export("a.tsv", "player.z --frames 2 --stages");
    assert!(
        stages.contains("2\tcollide\t6\t112\n2\tcommit\t6\t114\n"),
        "{stages}"
    );
    let refusal = lab.0.refusal(&lab.line("export \"@/a.csv\" player.zz"));
    assert!(refusal.contains("has no field `zz`"), "{refusal}");
}

#[test]
fn every_export_matches_its_own_recording() {
    let mut lab = Lab::walked();
    for name in ["a.csv", "a.tsv", "a.jsonl"] {
        for options in ["", "actors life --stages --inputs"] {
            let trace = lab.export(name, options);
            assert!(
                lab.compare(&trace, "")
                    .starts_with("matches in frames 0 to 6")
            );
        }
    }
}

#[test]
fn a_trace_reads_alike_however_it_was_saved() {
    let expected = "first differs at frame 3, in 1 field\n  \
        player.z: the trace has 119, Stridescope has 116, off by +3\n    \
        written by stage `commit` of player";
    for (trace, options) in [
        ("frame,player.z\n1,112\n3,119\n", ""),
        ("\u{feff}Frame;Player.Z\r\n1;112\r\n\r\n3;119\r\n", ""),
        (
            "My port, run 7\n\nFRAME\tplayer.z\tlife\n1\t0x70\t\n3\t$77\t99\n",
            "",
        ),
        ("\"frame\",\"player.z\"\n3, 119.0\n1, 112\n", ""),
        (
            "{\"frame\":1}\n{\"frame\":3,\"player\":{\"z\":\"0x77\"}}\n",
            "",
        ),
        (
            "t,pz\n1001,112\n1003,119\n",
            "--map t=frame,PZ=player.z --offset -1000",
        ),
    ] {
        assert_eq!(Lab::walked().compare(trace, options), expected, "{trace}");
    }
}

#[test]
fn comparing_nothing_is_an_error() {
    for (trace, cause) in [
        ("frame,player.z\n", "no row to compare"),
        ("frame,player.z\n1,\n2,\n", "no value"),
        ("frame,height\n1,112\n", "is a field to compare"),
        (
            "{\"frame\":null,\"life\":1}\n{\"frame\":1,\"life\":99}\n",
            "port.log:1: frame",
        ),
        ("time,player.z\n1,112\n", "no `frame` column"),
        ("frame,player.z\n70,118\n", "the recording ends at frame 6"),
        (
            "frame,player.z\n1,112\n2,far\n",
            "port.log:3: player.z: `far` is not a number",
        ),
    ] {
        let refusal = Lab::walked().refusal(trace, "");
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_trace_from_the_middle_of_a_level_drives_the_replay() {
    let trace = "frame,player.z,z_minus\n500,130,1\n501,128,1\n502,126,0\n503,126,0\n";
    assert!(
        Lab::fresh()
            .compare(trace, "")
            .starts_with("matches in frames 501 to 503")
    );

    let late = "frame,player.z,keys\n500,130,\n501,128,z_minus\n502,128,\n";
    assert!(
        Lab::fresh()
            .compare(late, "--late-inputs")
            .starts_with("matches")
    );
    assert!(
        Lab::fresh()
            .compare(late, "")
            .starts_with("first differs at frame 501")
    );
}

#[test]
fn resynchronising_lists_each_update_that_differs() {
    let trace = "frame,player.z\n1,112\n2,116\n3,118\n4,124\n5,124\n";
    let answer = Lab::walked().compare(trace, "--resync");
    let headings = answer.lines().filter(|line| !line.starts_with(' '));
    assert_eq!(
        headings.collect::<Vec<_>>(),
        [
            "differs in 2 of frames 1 to 5",
            "frame 2, in 1 field",
            "frame 4, in 1 field"
        ]
    );
}

#[test]
fn a_row_for_a_stage_is_compared_at_that_stage() {
    let trace = "frame,stage,player.z\n2,collide,112\n2,commit,115\n";
    let answer = Lab::walked().compare(trace, "");
    assert!(
        answer.starts_with("first differs at frame 2 (after stage `commit`)"),
        "{answer}"
    );
}

#[test]
fn a_stage_of_ours_that_the_trace_bears_out_is_not_blamed() {
    let trace = "frame,stage,player.z\n2,commit,114\n2,redraw,115\n";
    let answer = Lab::walked().compare(trace, "");
    assert!(
        answer.contains("agreed after stage `commit`") && !answer.contains("written by"),
        "{answer}"
    );
}

#[test]
fn a_stage_column_that_means_something_else_is_no_divergence() {
    let trace = "frame,stage,player.z\n1,1-1,112\n2,1-1,114\n";
    let refusal = Lab::walked().refusal(trace, "");
    assert!(
        refusal.contains(":2") && refusal.contains("`--map stage=`"),
        "{refusal}"
    );
    assert!(
        Lab::walked()
            .compare(trace, "--map stage=")
            .contains("matches")
    );
}

#[test]
fn another_branch_or_recording_is_compared_whole() {
    let mut lab = Lab::walked();
    lab.0.run(&lab.line("save @/main.ron; branch fork hurt"));
    assert!(
        lab.0
            .ask("compare main")
            .contains("matches in frames 0 to 6")
    );
    lab.0.run("seek 5; set life 90");
    for rival in ["main", "\"@/main.ron\""] {
        let answer = lab.0.ask(&lab.line(&format!("compare {rival}")));
        assert!(
            answer.contains("first differs at frame 5, in 1 field"),
            "{answer}"
        );
        assert!(answer.contains("off by +9\n    written by the edit `set life 90`"));
        assert!(!answer.contains("inputs"), "{answer}");
    }
    assert!(lab.0.ask("compare main --only player").contains("matches"));
}

#[test]
fn angles_differ_by_the_short_way_round() {
    let mut lab = Lab::of("course");
    lab.0.run("set player.heading 2; step");
    let answer = lab.compare("frame,player.heading\n0,2046\n", "");
    assert!(answer.contains("off by -4\n"), "{answer}");
}

#[test]
fn a_name_with_spaces_and_no_quotes_gets_a_hint() {
    let mut lab = Lab::walked();
    for (line, hint) in [
        (
            "export my takes/take 1.CSV player.z",
            "export \"my takes/take 1.CSV\"",
        ),
        ("export a b.jsonl --stages", "export \"a b.jsonl\""),
        (
            "compare their port.log --drive",
            "compare \"their port.log\"",
        ),
    ] {
        let expected = format!("a name with spaces needs quotes: {hint}");
        assert_eq!(lab.0.refusal(line), expected);
    }
    assert_eq!(
        lab.export("a b.csv", "life --frames 0"),
        "frame,life\n0,99\n"
    );
}

#[test]
fn a_porter_exports_and_compares_through_the_library() {
    let Lab(Rig(mut session), folder) = Lab::walked();
    let (file, mut export) = (folder.path().join("ours.csv"), Export::default());
    export.fields = vec!["player.z".into()];
    let written = session.export(&file, export.clone()).unwrap();
    assert_eq!(written.columns, ["frame", "player.z"]);
    assert_eq!((written.frames, written.rows), (0..=6, 7));

    let mut compare = |options: &CompareOptions| {
        session
            .timeline()
            .compare(Rival::File(file.clone()), options)
    };
    let mut options = CompareOptions::default();
    assert!(compare(&options).unwrap().matches());
    fs::write(&file, "frame,player.z\n0,110\n9,118\n").unwrap();
    let Err(CompareError::Hinted { error, hint }) = compare(&options) else {
        panic!("the last row matches three frames earlier");
    };
    assert!(hint.contains("--offset -3"), "{hint}");
    assert!(
        matches!(*error, CompareError::TooShort { wanted: 9, last: 6 }),
        "{error}"
    );
    fs::write(&file, "tick,depth\n0,110\n1,112\n2,115\n").unwrap();
    options.map.add("tick=frame, depth=player.z").unwrap();
    let comparison = compare(&options).unwrap();
    let (first, int) = (&comparison.divergences[0], |it| Some(Value::Int(it)));
    let (field, frame) = (&first.differences[0], first.frame);
    assert_eq!((frame, field.theirs, field.ours), (2, int(115), int(114)));
    assert!(!comparison.matches());

    let cause = |file, export: &Export| session.export(file, export.clone()).unwrap_err().cause;
    assert!(matches!(cause(file.clone(), &export), ExportCause::Exists));
    assert!(matches!(
        cause(file.with_extension("txt"), &export),
        ExportCause::Format
    ));
    (export.replace, export.frames) = (true, 7..=9);
    assert!(matches!(
        cause(file.clone(), &export),
        ExportCause::Frames { last: 6 }
    ));
    (export.fields, export.frames) = (vec!["player.depth".into()], 0..=6);
    assert!(matches!(cause(file, &export), ExportCause::Field(_)));
}

#[test]
fn branches_that_differ_in_timing_say_so_from_either_side() {
    let mut rig = Lab::of("course").0;
    rig.run("step 3; seek 0; branch fork clocked; timing fps 30; step 3");
    for (ours, theirs) in [("main", "clocked"), ("clocked", "main")] {
        rig.run(&format!("branch switch {ours}"));
        let answer = rig.ask(&format!("compare {theirs}"));
        let remark = answer.split_once("the inputs first differ at frame 0, in timing: ");
        assert!(
            remark.is_some_and(|(_, it)| it.contains("30") && it.contains("256")),
            "{answer}"
        );
    }
}
