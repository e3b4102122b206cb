//! The time that the window takes for a displayed frame, on a large level with every pane open.
//!
//! `cargo bench --bench window`. A word after `--` picks the cases whose names have it. Only the
//! last case needs a graphics driver.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic as a test does")]

mod town;

use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use eframe::App as _;
use eframe::egui::accesskit::TreeUpdate;
use eframe::egui::{self, ClippedPrimitive, Event, Key, Pos2, RawInput, Rect, TexturesDelta};
use eframe::egui_wgpu::{RenderState, ScreenDescriptor, WgpuSetupCreateNew};
use egui_kittest::wgpu::create_render_state;
use stridescope::console::execute;
use stridescope::timeline::Session;
use stridescope::unstable::App;

const FRAMES: usize = 100;
const WARM_UP_FRAMES: usize = 10;
const FRAMES_PER_SECOND: f64 = 60.0;
const SIZE: [u32; 2] = [1920, 1080];
/// In the viewport, so that each frame looks for what lies under it.
const POINTER: Pos2 = Pos2::new(620.0, 280.0);

struct Case {
    name: &'static str,
    actors: usize,
    /// Otherwise it has the default layout.
    has_every_pane: bool,
    has_screen_reader: bool,
    /// Without a driver, wgpu checks and records every command, and nothing is rasterised.
    has_driver: bool,
}

const ALONE: Case = Case {
    name: "alone",
    actors: 0,
    has_every_pane: true,
    has_screen_reader: false,
    has_driver: false,
};

const CASES: [Case; 5] = [
    ALONE,
    Case {
        name: "default layout",
        has_every_pane: false,
        ..ALONE
    },
    Case {
        name: "970 actors",
        actors: 970,
        ..ALONE
    },
    Case {
        name: "with a screen reader",
        has_screen_reader: true,
        ..ALONE
    },
    Case {
        name: "with a driver",
        has_driver: true,
        ..ALONE
    },
];

/// Every pane that Redguard has, in columns so that none is behind another. Each comes with a text
/// that only it shows.
const PANES: [&[(&str, &str)]; 5] = [
    &[
        ("Actors", "Sort by name"),
        ("Level", "Redguard scene"),
        ("Layers", "Cut away"),
        ("Edits", "No edits."),
    ],
    &[
        ("Viewport", "The level in 3D"),
        ("Timeline", "Scrubber"),
        ("Plot", "Plot of player.position.y"),
    ],
    &[
        ("Inspector", "player.position.x"),
        ("Update", "Unfold"),
        ("Inputs", "Column forward"),
        ("Console", "Type help"),
    ],
    &[
        ("RedguardAnimation", "Groups over time"),
        ("RedguardSpheres", "Seen from behind"),
        ("RedguardSupport", "last firm at"),
        ("RedguardLedges", "What would a scan find here?"),
    ],
    &[
        ("Branches", "New branch"),
        ("Breakpoints", "Run until"),
        ("Traces", "A trace is a CSV"),
        ("Sweep", "Start sweep"),
    ],
];

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for case in CASES {
        if case.name.contains(wanted.as_deref().unwrap_or_default()) {
            measure(case);
        }
    }
}

fn measure(case: Case) {
    let settings = tempfile::tempdir().unwrap();
    if case.has_every_pane {
        std::fs::write(settings.path().join("layout.ron"), layout()).unwrap();
    }
    let mut session = Session::new(town::open(town::SIDE, case.actors));
    for line in ["hold forward", "watch player.position.y"] {
        execute(&mut session, line).unwrap();
    }
    let mut window = Window::new(session, settings.path(), graphics(case.has_driver));
    if case.has_screen_reader {
        window.ctx.enable_accesskit();
    }
    window.events = vec![Event::PointerMoved(POINTER), press(Key::P)];
    for _ in 0..WARM_UP_FRAMES {
        window.timed_frame();
    }

    let frames = [(); FRAMES].map(|()| window.timed_frame());

    let mut all = frames.map(|(time, _)| time);
    let updating = frames.iter().filter(|(_, has_updated)| *has_updated);
    let mut updating: Vec<_> = updating.map(|(time, _)| *time).collect();
    assert!(updating.len() > FRAMES / 10, "play has stopped");
    println!(
        "{}: median {:.1} ms, mean {:.1} ms, longest {:.1} ms; median {:.1} ms in the {} of {FRAMES} frames with an update",
        case.name,
        median(&mut all),
        all.iter().sum::<f64>() / FRAMES as f64,
        all.into_iter().fold(0.0, f64::max),
        median(&mut updating),
        updating.len(),
    );
    assert_eq!(window.app.first_fault(), None);
    if case.has_every_pane {
        window.check_panes();
    }
}

fn graphics(has_driver: bool) -> RenderState {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    if !has_driver {
        setup.instance_descriptor.backends = wgpu::Backends::NOOP;
        setup.instance_descriptor.backend_options.noop.enable = true;
    }
    create_render_state(setup.into(), Default::default())
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn layout() -> String {
    let column = |panes: &[(&str, &str)]| {
        let tabs = |(pane, _): &(&str, &str)| format!("(1, Tabs(panes: [{pane}])),");
        format!(
            "(1, Column([{}])),",
            String::from_iter(panes.iter().map(tabs))
        )
    };
    let columns = PANES.map(column).concat();
    format!(r#"(format: "layout", version: 1, root: Row([{columns}]))"#)
}

fn press(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    }
}

/// Does for the app what eframe does, with a texture for a screen. `egui_kittest` would build an
/// accessibility tree in every frame, which eframe does only for a screen reader.
struct Window {
    app: App,
    ctx: egui::Context,
    graphics: RenderState,
    screen: wgpu::TextureView,
    events: Vec<Event>,
    seconds: f64,
}

impl Window {
    fn new(session: Session, settings: &Path, graphics: RenderState) -> Self {
        let mut context = eframe::CreationContext::_new_kittest(egui::Context::default());
        context.wgpu_render_state = Some(graphics.clone());
        let screen = graphics.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("screen"),
            size: wgpu::Extent3d {
                width: SIZE[0],
                height: SIZE[1],
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: graphics.target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Self {
            app: App::new(&context, session, Some(settings.into())),
            ctx: context.egui_ctx,
            screen: screen.create_view(&Default::default()),
            graphics,
            events: Vec::new(),
            seconds: 0.0,
        }
    }

    /// Milliseconds on the window's own thread, which leaves out a software driver's rasterising,
    /// and whether the frame had an update.
    fn timed_frame(&mut self) -> (f64, bool) {
        let (frame, start) = (self.app.session().frame(), ThreadTime::now());
        self.frame();
        let time = start.elapsed().as_secs_f64() * 1e3;
        let finished = wgpu::PollType::wait_indefinitely();
        self.graphics.device.poll(finished).unwrap();
        // A window waits for the display too, and its caches cool meanwhile.
        std::thread::sleep(Duration::from_secs_f64(1.0 / FRAMES_PER_SECOND));
        (time, self.app.session().frame() != frame)
    }

    fn frame(&mut self) -> Option<TreeUpdate> {
        self.seconds += 1.0 / FRAMES_PER_SECOND;
        let size = SIZE.map(|pixels| pixels as f32).into();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.seconds),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let mut host = eframe::Frame::_new_kittest();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.app.logic(ui, &mut host);
            self.app.ui(ui, &mut host);
        });
        let meshes = self.ctx.tessellate(output.shapes, 1.0);
        self.paint(&mut output.textures_delta, &meshes);
        output.platform_output.accesskit_update
    }

    fn paint(&self, textures: &mut TexturesDelta, meshes: &[ClippedPrimitive]) {
        let RenderState { device, queue, .. } = &self.graphics;
        let mut renderer = self.graphics.renderer.write();
        for (id, images) in textures.set.drain() {
            for image in images {
                renderer.update_texture(device, queue, id, &image);
            }
        }
        let screen = ScreenDescriptor {
            size_in_pixels: SIZE,
            pixels_per_point: 1.0,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.update_buffers(device, queue, &mut encoder, meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.screen,
                resolve_target: None,
                ops: wgpu::Operations::default(),
                depth_slice: None,
            })],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in textures.free.drain() {
            renderer.free_texture(&id);
        }
    }

    fn check_panes(&mut self) {
        self.ctx.enable_accesskit();
        let nodes = self.frame().unwrap().nodes;
        let texts = nodes
            .iter()
            .flat_map(|(_, node)| [node.label(), node.value()]);
        let texts: Vec<_> = texts.flatten().collect();
        for (pane, text) in PANES.concat() {
            let is_shown = texts.iter().any(|shown| shown.contains(text));
            assert!(is_shown, "{pane} does not show `{text}`");
        }
    }
}
