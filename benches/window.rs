//! The time that the window takes for a displayed frame, on a large level with every pane open.
//!
//! `cargo bench --bench window`, which needs a graphics driver.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic as a test does")]

mod town;

use cpu_time::ThreadTime;
use eframe::egui::Key;
use egui_kittest::Harness;
use stridescope::console::execute;
use stridescope::timeline::Session;
use stridescope::unstable::App;

const FRAMES: usize = 60;
/// Every pane that Redguard has, in columns, so that none is behind another.
const PANES: [&[&str]; 5] = [
    &["Actors", "Level", "Layers", "Edits"],
    &["Viewport", "Timeline", "Plot"],
    &["Inspector", "Update", "Inputs", "Console"],
    &[
        "RedguardAnimation",
        "RedguardSpheres",
        "RedguardSupport",
        "RedguardLedges",
    ],
    &["Branches", "Breakpoints", "Traces", "Sweep"],
];

fn main() {
    let column = |panes: &[&str]| {
        let tabs = panes
            .iter()
            .map(|pane| format!("(1, Tabs(panes: [{pane}])),"));
        format!("(1, Column([{}])),", tabs.collect::<String>())
    };
    let layout = format!(
        r#"(format: "layout", version: 1, root: Row([{}]))"#,
        PANES.map(column).concat()
    );
    for actors in [0, 970] {
        let settings = tempfile::tempdir().unwrap();
        std::fs::write(settings.path().join("layout.ron"), &layout).unwrap();
        let mut session = Session::new(town::open(town::SIDE, actors));
        execute(&mut session, "hold forward").unwrap();
        let builder = Harness::builder()
            .with_size([1920.0, 1080.0])
            .with_step_dt(1.0 / 60.0)
            .wgpu();
        let mut window = builder
            .build_eframe(|context| App::new(context, session, Some(settings.path().into())));
        window.key_press(Key::P);
        window.run_steps(5);

        let first = window.state().session().frame();
        let mut times = [(); FRAMES].map(|()| displayed_frame(&mut window));
        times.sort_by(f64::total_cmp);
        let updates = window.state().session().frame() - first;
        assert!(updates > 0, "the window is not playing");
        let mean = times.iter().sum::<f64>() / FRAMES as f64;
        println!(
            "{actors} actors: median {:.1} ms, mean {mean:.1} ms, longest {:.1} ms, over {FRAMES} frames with {updates} updates",
            times[FRAMES / 2],
            times[FRAMES - 1]
        );
    }
}

/// Milliseconds on the window's own thread, which leaves out a software driver's rasterising.
fn displayed_frame(window: &mut Harness<App>) -> f64 {
    let start = ThreadTime::now();
    window.step();
    let shapes = window.output().shapes.clone();
    std::hint::black_box(window.ctx.tessellate(shapes, 1.0));
    start.elapsed().as_secs_f64() * 1e3
}
