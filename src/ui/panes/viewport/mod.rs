//! The Viewport pane: the level in 3D, with the actors and the last update's probes.
//!
//! Geometry stays in the engine's coordinates all the way to the shader; only the camera knows
//! which way is up. Picking and every control work without a graphics device.

mod arrows;
mod camera;
mod cards;
mod daylight;
mod draw;
mod gpu;
mod handles;
mod heat;
mod lens;
mod look;
mod mesh;
mod overlay;
mod pipelines;
mod pointer;
mod reach;
mod readout;
mod renderer;
mod scene;
mod screen;
mod thrift;

use std::borrow::Cow;

use eframe::egui::{Context, Id, Response, Sense, Ui};
use glam::Vec3;

use crate::engine::{ActorView, Detail, Extent, Report};
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::kit::geometry;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::picture;
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::Layer;
use crate::ui::model::moment::Stamp;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, SWEEP_PANE, Workbench};
use camera::{Anchor, Camera};
use heat::HeatTool;
use look::Look;
use pointer::Pointer;
use reach::ReachTool;
use renderer::Renderer;
use scene::Scene;
use thrift::Thrift;

pub const PANE: PaneKind = PaneKind::new("Viewport", "Viewport", |context| {
    let renderer = context.wgpu_render_state.clone().map(Renderer::new);
    Box::new(ViewportPane {
        renderer,
        view: None,
    })
});

/// What the toolbar covers of the picture, in points.
const TOOLBAR_HEIGHT: f32 = 24.0;
const TRAIL_UPDATES: usize = 12;
/// The fog's distance, in camera distances.
const FOG: f32 = 11.0;

struct ViewportPane {
    renderer: Option<Renderer>,
    /// All that belongs to one session, made when the pane first sees it.
    view: Option<SessionView>,
}

struct SessionView {
    /// The [`Workbench::opened`] that it belongs to.
    opened: usize,
    camera: Camera,
    pointer: Pointer,
    heat: HeatTool,
    reach: ReachTool,
    thrift: Thrift,
    /// The updates before a moment, oldest first.
    trail: (Option<Stamp>, Vec<Report>),
    wants_framing: bool,
    intro_dismissed: bool,
    /// The height of the card that the player is to be seen above.
    covered: f32,
}

impl Pane for ViewportPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let (rect, response) = picture(
            ui,
            ui.available_size(),
            Sense::CLICK | Sense::DRAG,
            "The level in 3D",
        );
        if rect.size().min_elem() < 2.0 {
            return;
        }
        let view = SessionView::current(&mut self.view, bench);
        view.refresh_trail(bench);
        view.draw(ui, &response, bench, self.renderer.as_mut());

        let measuring = view.pointer.tape.is_some();
        overlay::log_lines(ui, rect, &crate::console::overlay(&bench.session));
        cards::toolbar(ui, rect, bench, &view.camera, measuring);
        readout::show(ui, rect, bench);
        let covered = cards::message(ui, rect, bench, measuring, &mut view.intro_dismissed);
        // The picture must not slide under what is being dragged.
        if !view.pointer.is_holding() {
            view.covered = covered;
        }
    }

    fn serve(&mut self, _: &Context, request: &Request, bench: &mut Desk) -> bool {
        let Request::Action(action) = *request else {
            return false;
        };
        let view = SessionView::current(&mut self.view, bench);
        let anchor = anchor(bench, bench.moment.actors.iter());
        match action {
            Action::Look(viewpoint) => view.camera.look_from(viewpoint, anchor),
            Action::FrameSelection => view.wants_framing = true,
            Action::Measure => view.pointer.tape = view.pointer.tape.is_none().then(Vec::new),
            Action::Follow if view.camera.follows => view.camera.follows = false,
            Action::Follow => (view.camera.follows, view.camera.target) = (true, anchor.position),
            _ => return false,
        }
        true
    }

    fn put_tool_away(&mut self) -> bool {
        let view = self.view.as_mut();
        view.is_some_and(|view| view.pointer.tape.take().is_some())
    }
}

impl SessionView {
    fn current<'a>(slot: &'a mut Option<Self>, bench: &Workbench) -> &'a mut Self {
        slot.take_if(|view| view.opened != bench.opened);
        slot.get_or_insert_with(|| Self {
            opened: bench.opened,
            camera: first_camera(bench),
            pointer: Pointer::default(),
            heat: HeatTool::default(),
            reach: ReachTool::default(),
            trail: (None, Vec::new()),
            thrift: Thrift::default(),
            wants_framing: false,
            intro_dismissed: false,
            covered: 0.0,
        })
    }

    fn refresh_trail(&mut self, bench: &mut Desk) {
        let is_shown = bench.layers.has(Layer::TRAILS);
        let stamp = is_shown.then_some(bench.moment.stamp);
        if stamp != self.trail.0 {
            let now = stamp.map_or(0, |stamp| stamp.frame);
            let frames = now.saturating_sub(TRAIL_UPDATES)..now;
            let reports = frames.map(|it| bench.timeline().explain(it, Detail::Probes).report);
            self.trail = (stamp, reports.collect());
        }
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        bench: &Workbench,
        renderer: Option<&mut Renderer>,
    ) {
        let (moment, blend, rect) = (&bench.moment, bench.playback.blend(), response.rect);
        let poses = moment
            .poses()
            .map(|(before, now)| geometry::blended(before, now, blend));
        let actors: Vec<_> = poses.collect();
        self.follow(ui, bench, anchor(bench, actors.iter().map(Cow::as_ref)));
        let is_moving = bench.playback.is_playing() || response.dragged();
        let mut scene = Scene {
            quality: self.thrift.quality(ui.input(|it| it.time), is_moving),
            bench,
            level: &moment.faces,
            subject: bench.actor(),
            actors: &actors,
            lens: self.camera.lens(rect),
            look: Look::new(palette(ui), bench),
            hole: (Vec3::ZERO, 0.0),
        };
        scene.hole = hole(ui, &scene, self.camera.follows);
        if std::mem::take(&mut self.wants_framing) {
            frame_selection(&scene, &mut self.camera);
        }
        let gesture = if bench.sweeper.aim.is_some() {
            self.heat.aim(ui, response, &scene)
        } else {
            self.pointer.handle(ui, response, &scene, &mut self.camera);
            let hit = self.pointer.hit.filter(|_| self.pointer.tape.is_none());
            self.heat.point(response, &scene, hit, &mut self.camera)
        };
        let hit = self
            .pointer
            .hit
            .filter(|_| self.pointer.tape.is_none() && bench.sweeper.aim.is_none());
        let wish = self.reach.point(response, &scene, hit, &mut self.camera);
        if let Some(gesture) = gesture {
            bench.send(gesture);
            bench.send(Request::Reveal(SWEEP_PANE));
        } else if let Some(wish) = wish {
            bench.send(wish);
        } else if response.clicked() && bench.sweeper.aim.is_none() {
            self.pointer.click(bench);
        }
        scene.lens = self.camera.lens(rect);

        let fog = scene.lens.distance.max(self.camera.usual_distance()) * FOG;
        if let Some(renderer) = renderer {
            let mut mesh = draw::moving_things(&scene, &self.trail.1);
            self.heat.draw(&scene, &mut mesh);
            self.reach.draw(&scene, &mut mesh);
            handles::draw(&scene, &mut mesh);
            self.pointer.draw_tape(&scene, &mut mesh);
            let picture = renderer.render(&scene, mesh, ui.pixels_per_point(), fog);
            ui.painter().add(picture);
        }
        if scene.has(Layer::LABELS) {
            overlay::marker_labels(ui, &scene, moment.world().markers(), fog * 0.6);
        }
        reach::pins(ui, &scene);
        if let Some(ends) = self.pointer.tape_ends() {
            overlay::tape_reading(ui, &scene.lens, ends);
        }
        let clicked = self.pointer.picked.map(|hit| hit.point);
        self.pointer.arrows.place(&scene, clicked);
        self.pointer.arrows.paint(ui, &scene);
        overlay::gizmo(ui, &scene.lens, &mut self.camera);

        cards::selection(ui, &scene, clicked);
    }

    fn follow(&mut self, ui: &Ui, bench: &Workbench, anchor: Anchor) {
        let lift = (self.covered - TOOLBAR_HEIGHT).max(0.0) / 2.0;
        self.camera.lift = ui
            .ctx()
            .animate_value_with_time(Id::unique("lift"), lift, 0.2);
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        if self.pointer.is_holding() {
            self.camera.stand_by(anchor);
        } else if self
            .camera
            .track(anchor, seconds, bench.playback.is_playing())
        {
            ui.request_repaint();
        }
    }
}

/// Behind the player, unless the recording is about one of the game's tools.
fn first_camera(bench: &Workbench) -> Camera {
    let anchor = anchor(bench, bench.moment.actors.iter());
    let mut camera = Camera::new(bench.session.game(), anchor);
    let shapes = bench
        .moment
        .instruments()
        .flat_map(|(_, probe)| &probe.shapes);
    if let Some(extent) = bench
        .extras()
        .tool_on_show(&bench.session)
        .and(Extent::of_shapes(shapes))
    {
        camera.look_from(Viewpoint::Top, anchor);
        camera.frame(extent);
        camera.follows = false;
    }
    camera
}

/// The player, or without one the first actor, or the origin.
fn anchor<'a>(bench: &Workbench, actors: impl Iterator<Item = &'a ActorView>) -> Anchor {
    let player = bench.moment.world().player();
    let actor = actors.min_by_key(|actor| Some(actor.id) != player);
    let (position, facing) = actor.map_or((Vec3::ZERO, Vec3::ZERO), |actor| {
        (actor.position, actor.facing)
    });
    Anchor { position, facing }
}

/// The hole opens only while something is in the way, so that a wall beside him stays whole.
/// Once the camera has left the player, the hole is for the selected actor.
fn hole(ui: &Ui, scene: &Scene, follows: bool) -> (Vec3, f32) {
    let selected = scene.bench.actor().filter(|_| !follows);
    let watched = selected.and_then(|id| scene.actor(id)).or(scene.player());
    let Some(player) = watched.map(Extent::of_actor) else {
        return (Vec3::ZERO, 0.0);
    };
    let hidden = scene.has(Layer::CUT_AWAY) && scene.is_hidden(player);
    let openness = ui.animate_bool_with_time(Id::unique("hole"), hidden, 0.15);
    (player.center(), player.radius() * 1.5 * openness)
}

fn frame_selection(scene: &Scene, camera: &mut Camera) {
    let focus = &scene.bench.focus;
    let object = focus.object().filter(|_| focus.selected.is_none());
    let subject = focus.selected.or(scene.bench.actor().map(Subject::Actor));
    let extent = match object {
        Some(name) => Extent::of_faces(scene.level.of_object(name)),
        None => subject.and_then(|it| Extent::of_shapes(&scene.shapes_of(it))),
    };
    if let Some(extent) = extent {
        let player = scene.player().map(|player| Subject::Actor(player.id));
        camera.frame(extent);
        camera.follows = object.is_none() && subject == player;
    }
}
