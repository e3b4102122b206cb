//! Panes skip what is out of sight, but not under AccessKit, which the other tests work through.

use eframe::App as _;
use eframe::egui::{
    Context, Event, MouseWheelSource, MouseWheelUnit, Pos2, RawInput, Rect, Shape, TouchPhase,
    pos2, vec2,
};
use stridescope::console::execute;
use stridescope::timeline::Session;
use stridescope::unstable::App;

/// The texts in sight in one pane, before and after each turn of the wheel.
fn scroll_through(pane: &str, lays_out_everything: bool) -> Vec<Vec<(String, Pos2)>> {
    let folder = tempfile::tempdir().unwrap();
    let layout = format!(r#"(format: "layout", version: 1, root: Tabs(panes: [{pane}]))"#);
    std::fs::write(folder.path().join("layout.ron"), layout).unwrap();
    let mut session = Session::open("course/missed-grab").unwrap();
    execute(&mut session, "seek 22").unwrap();
    let context = eframe::CreationContext::_new_kittest(Context::default());
    let mut app = App::new(&context, session, Some(folder.path().into()));
    if lays_out_everything {
        context.egui_ctx.enable_accesskit();
    }
    let mut time = 0.0;
    let mut pass = |events| {
        time += 0.1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1300.0, 220.0))),
            time: Some(time),
            events,
            ..Default::default()
        };
        let output = context
            .egui_ctx
            .run_ui(input, |ui| app.ui(ui, &mut eframe::Frame::_new_kittest()));
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) if clipped.clip_rect.intersects(text.visual_bounding_rect()) => {
                    Some((text.galley.text().to_owned(), text.pos.round()))
                }
                _ => None,
            });
        let texts: Vec<_> = texts.collect();
        output.drop_without_applying_deltas();
        (texts, app.is_asking())
    };
    // The caption is worked out on a thread, which a busy machine holds up.
    while pass(vec![]).1 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let turn = |points: f32| {
        pass(vec![
            Event::PointerMoved(pos2(40.0, 150.0)),
            Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(0.0, points),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers: Default::default(),
            },
        ]);
        (0..5).for_each(|_| drop(pass(vec![])));
        pass(vec![]).0
    };
    [0.0, -150.0, -150.0, -2000.0, 150.0, 2000.0]
        .map(turn)
        .into()
}

#[test]
fn skipping_what_is_out_of_sight_changes_nothing_in_sight() {
    for pane in [
        "Update",
        "Layers",
        "RedguardSpheres",
        "RedguardSupport",
        "RedguardLedges",
    ] {
        let plain = scroll_through(pane, true);
        assert_ne!(plain[0], plain[3], "{pane} has not scrolled");
        assert_eq!(scroll_through(pane, false), plain, "{pane}");
    }
}
