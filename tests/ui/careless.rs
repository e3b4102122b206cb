//! Use that nobody planned for, with every pane on show. The rig fails a test on any panic.

use eframe::egui::{Key, Modifiers, Order};
use egui_kittest::Harness;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use stridescope::engine::Edit;
use stridescope::engine::field::{self, Format, Path, Value, digest};
use stridescope::timeline::{Command, Session, Timeline};
use tempfile::{TempDir, tempdir};

use crate::rig::Rig;

const EXAMPLES: [&str; 3] = ["course/hang", "earthsiege/ram", "fairlight/stool"];

/// A settings folder whose layout hides no pane behind another.
fn every_pane() -> TempDir {
    let columns = [
        "Viewport Timeline Plot Console",
        "Actors Level Layers Edits Branches Breakpoints",
        "Inspector Update Inputs Traces Sweep",
        "RedguardAnimation RedguardSpheres RedguardSupport RedguardLedges EarthsiegeMove \
         EarthsiegeDamage EarthsiegeRay EarthsiegeField EarthsiegeGait FairlightRecords FairlightTries",
    ];
    let columns = columns.map(|panes| {
        let tabs = panes
            .split(' ')
            .map(|pane| format!("(1, Tabs(panes: [{pane}])),"));
        format!("(1, Column([{}])),", tabs.collect::<String>())
    });
    let layout = format!(
        "(format: \"layout\", version: 1, root: Row([{}]))",
        columns.concat()
    );
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("layout.ron"), layout).unwrap();
    folder
}

/// Gives a number below the one asked for.
fn dice(seed: u8) -> impl FnMut(usize) -> usize {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    move |limit| random.next_u32() as usize % limit
}

/// Fails if the viewport, a dialog or a message reaches outside the window.
fn assert_fit(rig: &Rig) {
    let window = rig.0.ctx.content_rect().expand(0.5);
    let floating: Vec<_> = rig.0.ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let layers = layers.filter(|layer| layer.order == Order::Foreground);
        layers.filter_map(|it| memory.area_rect(it.id)).collect()
    });
    assert!(!floating.is_empty(), "no dialog is open");
    for rect in floating
        .into_iter()
        .chain([rig.viewport(), rig.node("Cancel").rect()])
    {
        assert!(window.contains_rect(rect), "{rect} is not in {window}");
    }
}

#[test]
fn any_size_is_survived_and_dialogs_and_messages_fit_the_smallest_window() {
    for example in EXAMPLES {
        let settings = every_pane();
        let mut rig = Rig::build(Harness::builder(), example, Some(settings.path()));
        assert!(!rig.has("The default layout is in use"));
        rig.press(Key::End);
        rig.press(Key::K);
        rig.chord(Modifiers::COMMAND, Key::B);
        for key in [Key::O, Key::Q] {
            rig.chord(Modifiers::COMMAND, key);
            for width in [1.0, 60.0, 121.0, 200.0, 300.0, 640.0] {
                for height in [1.0, 73.0, 400.0, 900.0] {
                    rig.0.set_size([width, height].into());
                    rig.0.step();
                }
            }
            // The least size that the window asks the system for.
            rig.0.set_size([640.0, 400.0].into());
            rig.settle();
            assert_fit(&rig);
            rig.click("Cancel");
        }
    }
}

#[test]
fn keys_pressed_at_random_during_play_leave_the_state_that_a_fresh_replay_gives() {
    use Key::*;
    let plain = [
        P,
        P,
        Period,
        Comma,
        OpenBracket,
        CloseBracket,
        T,
        PageUp,
        PageDown,
        Home,
        End,
        R,
        B,
        F4,
        F5,
        L,
        K,
        Equals,
        Space,
        W,
        Q,
        Escape,
    ];
    let chords = [Z, Z, Y, R, B, D];
    for (seed, example) in (0..).zip(EXAMPLES) {
        let (settings, mut below) = (every_pane(), dice(seed));
        let mut rig = Rig::build(Harness::builder(), example, Some(settings.path()));
        for _ in 0..30 {
            match below(3) {
                0 => rig
                    .0
                    .key_press_modifiers(Modifiers::COMMAND, chords[below(chords.len())]),
                _ => rig.0.key_press(plain[below(plain.len())]),
            }
            rig.0.step();
        }
        rig.press(Comma);
        let session = rig.session();
        let scene = stridescope::timeline::open(example.as_ref()).unwrap().scene;
        let fresh = Timeline::new(scene, session.recording().clone()).state_at(session.frame());
        assert_eq!(
            digest(session.state()),
            digest(fresh.as_ref()),
            "seed {seed}"
        );
    }
}

#[test]
fn extreme_values_are_drawn() {
    for (seed, example) in (0..).zip(EXAMPLES) {
        let (settings, mut below) = (every_pane(), dice(seed));
        let mut session = Session::open(example).unwrap();
        session
            .run(Command::Seek(session.last_frame() / 2))
            .unwrap();
        let world = session.state().snapshot();
        let world = world.as_ref();
        field::walk(world, &Path::root(), &mut |indices, _| {
            let path = Path::from(indices);
            if path
                .owner(world)
                .is_some_and(|owner| Some(owner) != world.player())
                || below(12) > 0
            {
                return;
            }
            let scalar = path.scalar(world).unwrap();
            let value = match scalar.format {
                Format::Float => Value::Float([f32::MIN, f32::MAX][below(2)]),
                _ => Value::Int([scalar.min, scalar.max][below(2)]),
            };
            // An earlier value may have taken the field away.
            let _ = session.run(Command::Edit(Edit::Set(path.text(world), value)));
        });
        assert!(session.is_modified());
        let frame = session.frame();
        let mut rig = Rig::on(Harness::builder(), session, Some(settings.path()));
        for key in [Key::Period, Key::F, Key::Num2, Key::Period] {
            rig.0.key_press(key);
            rig.0.step();
        }
        assert_eq!(rig.frame(), frame + 2);
    }
}
