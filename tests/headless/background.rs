//! Background work, seen from inside the engine: what it asks for, and how it ends at a panic.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use stridescope::console::Reply;
use stridescope::engine::field::{Field, Node, Path, Value};
use stridescope::engine::{
    ActorId, ActorView, Edit, EditError, Editable, Game, Input, Observer, Obstacles, Scenery, View,
    World,
};
use stridescope::glam::Vec3;
use stridescope::timeline::Progress;
use stridescope::timeline::sweep::{Plan, Sweep};
use stridescope::timeline::{self, Command, Session};
use stridescope::unstable::{Survey, start_line};

use crate::rig::Rig;

#[derive(Default)]
struct Calls {
    updates: AtomicUsize,
    views: AtomicUsize,
}

/// An engine that counts what it is asked, and whose update panics if there is a `life` of 1.
struct Spy(Box<dyn World>, Arc<Calls>);

impl Field for Spy {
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

impl World for Spy {
    fn game(&self) -> &'static Game {
        self.0.game()
    }
    fn snapshot(&self) -> Box<dyn World> {
        Box::new(Self(self.0.snapshot(), self.1.clone()))
    }
    fn snapshot_bytes(&self) -> usize {
        self.0.snapshot_bytes()
    }
    fn update(&mut self, input: &Input, observer: &mut Observer) {
        let life = Path::parse("life", self).ok().and_then(|it| it.get(self));
        assert!(life != Some(Value::Int(1)), "planted bug");
        self.1.updates.fetch_add(1, Ordering::Relaxed);
        self.0.update(input, observer);
    }
    fn seconds_per_update(&self, input: &Input) -> f64 {
        self.0.seconds_per_update(input)
    }
}

impl View for Spy {
    fn player(&self) -> Option<ActorId> {
        self.0.player()
    }
    fn actor_ids(&self) -> Vec<ActorId> {
        self.0.actor_ids()
    }
    fn actor_view(&self, id: ActorId) -> Option<ActorView> {
        self.1.views.fetch_add(1, Ordering::Relaxed);
        self.0.actor_view(id)
    }
    fn actor_position(&self, id: ActorId) -> Option<Vec3> {
        self.0.actor_position(id)
    }
    fn actor_tracks(&self, id: ActorId) -> Vec<(&'static str, String)> {
        self.0.actor_tracks(id)
    }
    fn on_safe_ground(&self) -> bool {
        self.0.on_safe_ground()
    }
    fn scenery(&self) -> Arc<Scenery> {
        self.0.scenery()
    }
}

impl Editable for Spy {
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

impl Obstacles for Spy {}

fn spy_on(name: &str) -> (Rig, Arc<Calls>) {
    let (mut document, calls) = (
        timeline::open(name.as_ref()).unwrap(),
        Arc::<Calls>::default(),
    );
    document.scene = Box::new(Spy(document.scene, calls.clone()));
    (Rig(Session::new(document)), calls)
}

#[test]
fn an_export_or_a_comparison_that_panics_ends_with_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, _) = spy_on("fairlight");
    // The bug lies ahead of the cursor, where only the job goes.
    rig.run("step 9; seek 5; set life 1; seek 0; branch fork other");
    let export = format!("export \"{}\"", folder.path().join("a.csv").display());
    for line in [&export, "compare main"] {
        let expected = "stopped by a bug in Stridescope (planted bug)";
        assert_eq!(rig.refusal(line), expected);

        let Ok(Reply::Pending(mut pending)) = start_line(&mut rig.0, line) else {
            panic!("`{line}` should not wait");
        };
        let mut polls = std::iter::repeat_with(|| pending.poll(&mut rig.0));
        let outcome = polls.find_map(|outcome| outcome).unwrap();
        assert_eq!(outcome.unwrap_err().to_string(), expected);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_run_that_panics_stops_the_other_threads_of_its_sweep() {
    let (mut rig, calls) = spy_on("fairlight");
    let plan =
        r#"(updates: 1, score: Some("life"), vary: [(what: Field("life"), from: 0, to: 1)])"#;
    let sweep = Sweep::new(ron::from_str::<Plan>(plan).unwrap(), rig.0.timeline()).unwrap();
    let mut runs = vec![0; 2_000_000];
    runs[0] = 1;
    let play = || sweep.play(&runs, 2, |_| Ok::<(), Infallible>(()));
    let panic = catch_unwind(AssertUnwindSafe(play)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"planted bug"));
    assert!(calls.updates.load(Ordering::Relaxed) < runs.len() / 2);
}

#[test]
fn a_survey_agrees_with_the_players_view_and_never_builds_it() {
    for (name, headings) in [
        ("course/hang", &["state", "group"][..]),
        ("earthsiege/wall", &["state"]),
        ("fairlight/fall", &["state"]),
    ] {
        let ((mut rig, calls), mut survey) = (spy_on(name), Survey::default());
        survey.extend(rig.0.timeline(), &Progress::default());
        assert_eq!(calls.views.load(Ordering::Relaxed), 0, "{name}");
        assert_eq!(survey.frames_done(), rig.0.last_frame() + 1);
        let names: Vec<_> = survey.tracks().iter().map(|track| track.name).collect();
        assert_eq!(names, headings);
        let path: Vec<_> = survey.path_in(rig.0.state(), 0).collect();
        for (frame, position) in path.into_iter().enumerate() {
            rig.0.run(Command::Seek(frame)).unwrap();
            let world = rig.0.state();
            let view = world.actor_view(world.player().unwrap()).unwrap();
            assert_eq!(position, view.position, "{name} at {frame}");
            for track in survey.tracks() {
                let (_, text) = &track.runs[track.run_at(frame).unwrap()];
                assert!(view.columns.contains(&(track.name, text.to_string())));
            }
        }
    }
}

#[test]
fn never_is_tested_in_slices_and_kept_only_once_it_has_held() {
    let mut rig = Rig::open("fairlight");
    rig.run("step 9");
    let never = |text: &str| Command::Expect(format!("never {text}"));
    let count = |rig: &Rig| rig.0.recording().current.expectations.len();

    rig.0.start(never("life == 3")).unwrap();
    rig.0.catch_up(&Progress::for_steps(0));
    assert!(rig.0.search_progress().is_some() && count(&rig) == 0);
    rig.run("seek 8");
    assert_eq!(count(&rig), 0);

    let error = rig.0.run(never("frame == 4")).unwrap_err().to_string();
    assert!(
        error.contains("but at frame 4") && count(&rig) == 0,
        "{error}"
    );
    rig.0.run(never("life == 3")).unwrap();
    assert_eq!((count(&rig), rig.0.frame()), (1, 8));
}

/// A HERC's origin stays on the ground's faces, so which side he is on is known only from frame 0.
#[test]
fn a_search_for_clips_does_not_replay_the_past_again_and_again() {
    const LENGTH: usize = 12_000;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    pool.unwrap().install(|| {
        let (mut rig, calls) = spy_on("earthsiege");
        rig.run(&format!("step {LENGTH}; break clip"));
        let replays = || calls.updates.swap(0, Ordering::Relaxed) / LENGTH;
        replays();
        for line in ["expect never clip", "continue back"] {
            rig.run(line);
            assert!(replays() <= 2, "{line}");
        }
        rig.run("seek end");
        for _ in 0..5 {
            rig.run("back 10; expect never clip");
        }
        replays();
        assert_eq!(rig.0.timeline().check(), []);
        assert!(replays() <= 2);
    });
}
