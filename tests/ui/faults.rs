//! A panic in an engine or a pane costs neither the recording nor the window.

use std::sync::Arc;

use eframe::egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use stridescope::engine::field::{Field, Node, Path, digest};
use stridescope::engine::{
    ActorId, ActorView, Edit, EditError, Editable, Game, Input, Observer, Obstacles, Scenery, View,
    World,
};
use stridescope::glam::Vec3;
use stridescope::timeline::{self, Session};
use stridescope::unstable::Leftover;
use tempfile::tempdir;

use crate::rig::Rig;

/// The values of `life` at which [`Brittle`] panics: in an update, in whatever shows an actor, and
/// in the inspector alone.
const BREAKS_UPDATE: i64 = 1;
const BREAKS_VIEW: i64 = 2;
const BREAKS_INSPECTOR: i64 = 3;

/// Fairlight, with bugs.
struct Brittle(Box<dyn World>);

impl Brittle {
    fn panic_at(&self, life: i64) {
        let world = self.0.as_ref();
        let now = Path::parse("life", world).unwrap().get(world).unwrap();
        assert!(now.as_int() != life, "planted bug {life}");
    }
}

impl Field for Brittle {
    fn node(&self) -> Node {
        self.0.node()
    }
    fn child(&self, index: usize) -> Option<&dyn Field> {
        self.0.child(index)
    }
    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        self.0.child_mut(index)
    }
}

impl World for Brittle {
    fn game(&self) -> &'static Game {
        self.0.game()
    }
    fn snapshot(&self) -> Box<dyn World> {
        Box::new(Self(self.0.snapshot()))
    }
    fn snapshot_bytes(&self) -> usize {
        self.0.snapshot_bytes()
    }
    fn update(&mut self, input: &Input, observer: &mut Observer) {
        // The bug comes last, so that it leaves a state that must not be shown.
        self.0.update(input, observer);
        self.panic_at(BREAKS_UPDATE);
    }
    fn seconds_per_update(&self, input: &Input) -> f64 {
        self.0.seconds_per_update(input)
    }
}

impl View for Brittle {
    fn player(&self) -> Option<ActorId> {
        self.0.player()
    }
    fn actor_ids(&self) -> Vec<ActorId> {
        self.0.actor_ids()
    }
    fn actor_view(&self, id: ActorId) -> Option<ActorView> {
        self.panic_at(BREAKS_VIEW);
        self.0.actor_view(id)
    }
    fn on_safe_ground(&self) -> bool {
        self.0.on_safe_ground()
    }
    fn scenery(&self) -> Arc<Scenery> {
        self.0.scenery()
    }
}

impl Editable for Brittle {
    fn is_stand_in(&self, _: &Path) -> bool {
        self.panic_at(BREAKS_INSPECTOR);
        false
    }
    fn placement(&self, id: ActorId, position: Vec3, facing: Vec3) -> Result<Vec<Edit>, EditError> {
        self.0.placement(id, position, facing)
    }
    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError> {
        self.0.spawn_copy(original)
    }
    fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        self.0.remove(id)
    }
    fn command(&mut self, name: &str, arguments: &[String]) -> Result<(), EditError> {
        self.0.command(name, arguments)
    }
}

impl Obstacles for Brittle {}

/// A window in which the knight has taken some steps, and then been given `life`.
fn brittle(steps: usize, life: i64, settings: Option<&std::path::Path>) -> Rig {
    let mut document = timeline::open("fairlight".as_ref()).unwrap();
    document.scene = Box::new(Brittle(document.scene));
    let mut rig = Rig::on(Harness::builder(), Session::new(document), settings);
    rig.walk(Key::D, steps);
    rig.console(&format!("set life {life}"));
    rig
}

#[test]
fn an_update_that_panics_leaves_the_frame_before_and_a_recording_to_save() {
    let ways: [fn(&mut Rig); 3] = [
        |rig| rig.walk(Key::D, 1),
        |rig| rig.press(Key::P),
        |rig| rig.console("step 5"),
    ];
    for go_on in ways {
        let folder = tempdir().unwrap();
        let mut rig = brittle(2, BREAKS_UPDATE, None);
        let before = digest(rig.session().state());
        go_on(&mut rig);
        assert!(rig.has("planted bug 1") && rig.frame() == 2);
        assert_eq!(digest(rig.session().state()), before);

        let file = folder.path().join("take.ron");
        rig.chord(Modifiers::COMMAND, Key::S);
        rig.enter("Path", &file.display().to_string());
        let saved = Session::open(file).unwrap();
        assert!(saved.last_frame() > 2);
        assert_eq!(
            saved.recording().current.inputs,
            rig.session().recording().current.inputs
        );

        (0..2).for_each(|_| rig.chord(Modifiers::COMMAND, Key::Z));
        (0..2).for_each(|_| rig.press(Key::Period));
        assert_eq!((rig.frame(), rig.get("life")), (4, 99));
    }
}

#[test]
fn a_frame_that_cannot_be_shown_can_be_undone() {
    for (steps, message) in [(2, "This is frame 1"), (0, "No frame can be shown")] {
        let mut rig = brittle(steps, BREAKS_VIEW, None);
        assert!(rig.has("planted bug 2") && rig.has(message));
        rig.chord(Modifiers::COMMAND, Key::Z);
        rig.walk(Key::D, 3);
        assert_eq!(rig.get("life"), 99);
        assert!(rig.frame() >= 3);
    }
}

#[test]
fn a_pane_that_panics_says_so_and_the_others_go_on() {
    let mut rig = brittle(2, BREAKS_INSPECTOR, None);
    assert!(rig.has("The Inspector pane was stopped") && !rig.has("player.top"));
    rig.press(Key::Period);
    assert_eq!(rig.frame(), 3);
    rig.console("set life 50");
    rig.click("Try again");
    assert!(rig.has("player.top"));
}

#[test]
fn the_autosave_has_the_work_up_to_the_last_moment() {
    let folder = tempdir().unwrap();
    let mut rig = brittle(2, BREAKS_UPDATE, Some(folder.path()));
    rig.press(Key::Period);
    drop(rig);
    let leftovers = Leftover::find(&folder.path().join("autosave"));
    assert_eq!(Session::open(leftovers[0].path()).unwrap().last_frame(), 3);
}

#[test]
fn a_job_that_panics_ends_and_says_why() {
    const STOPPED: &str = "stopped by a bug in Stridescope (planted bug 1)";
    let folder = tempdir().unwrap();
    let file = folder.path().join("a.csv");
    let mut rig = brittle(2, BREAKS_UPDATE, None);
    rig.press(Key::Period);
    rig.chord(Modifiers::COMMAND, Key::E);
    rig.enter(
        "File to write: .csv, .tsv or .jsonl",
        &file.to_string_lossy(),
    );
    rig.wait_for(&format!("a.csv: {STOPPED}"));
    assert!(rig.0.query_by_label("Stop").is_none() && !file.exists());

    let plan = r#"(format: "sweep", version: 1, start: "fairlight", updates: 1, score: "life",
        vary: [(what: Field("life"), from: 0, to: 9)])"#;
    let source = stridescope::engine::SourceFile::new("plan", plan);
    let mut document = timeline::open_source(&source).unwrap();
    document.scene = Box::new(Brittle(document.scene));
    let plan = document.sweep.take();
    let mut rig = Rig::with_plan(Harness::builder(), Session::new(document), plan, None);
    rig.wait_for(&format!("The sweep was {STOPPED}"));
    assert!(rig.0.query_by_label("Cancel").is_none());
}
