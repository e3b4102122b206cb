//! One session's picture: its camera and tools, and the order in which all is drawn.

use std::borrow::Cow;

use eframe::egui::{Id, Rect, Response, Ui};
use glam::Vec3;

use super::framing::Framing;
use super::heat::HeatTool;
use super::labels::{self, Room};
use super::look::Look;
use super::pointer::Pointer;
use super::reach::{self, ReachTool};
use super::renderer::Renderer;
use super::scene::Scene;
use super::thrift::Thrift;
use super::{TOOLBAR_HEIGHT, callouts, cards, draw, grid, handles, overlay, readout};
use crate::engine::{Detail, Extent, Report};
use crate::ui::kit::action::Action;
use crate::ui::kit::geometry;
use crate::ui::kit::theme::palette;
use crate::ui::model::layers::Layer;
use crate::ui::model::moment::Stamp;
use crate::ui::model::workbench::{Desk, Request, SWEEP_PANE, Workbench};

const TRAIL_UPDATES: usize = 12;
/// The fog's distance, in camera distances.
const FOG: f32 = 11.0;

pub struct SessionView {
    /// The [`Workbench::opened`] that it belongs to.
    opened: usize,
    pub framing: Framing,
    pub pointer: Pointer,
    heat: HeatTool,
    reach: ReachTool,
    thrift: Thrift,
    /// The updates before a moment, oldest first.
    trail: (Option<Stamp>, Vec<Report>),
    intro_dismissed: bool,
    /// What floated over the picture in the last pass: the bars at its top, and the card at its foot.
    bars: [Rect; 2],
    card: Rect,
}

impl SessionView {
    pub fn new(bench: &Workbench, framing: Framing) -> Self {
        Self {
            opened: bench.opened,
            framing,
            pointer: Pointer::default(),
            heat: HeatTool::default(),
            reach: ReachTool::default(),
            trail: (None, Vec::new()),
            thrift: Thrift::default(),
            intro_dismissed: false,
            bars: [Rect::NOTHING; 2],
            card: Rect::NOTHING,
        }
    }

    pub fn current<'a>(slot: &'a mut Option<Self>, bench: &Workbench) -> &'a mut Self {
        slot.take_if(|view| view.opened != bench.opened);
        slot.get_or_insert_with(|| Self::new(bench, Framing::new(bench)))
    }

    /// Says whether the action was for the viewport.
    pub fn perform(&mut self, action: Action, bench: &Workbench) -> bool {
        if action == Action::Measure {
            self.pointer.tape = self.pointer.tape.is_none().then(Vec::new);
        }
        action == Action::Measure || self.framing.perform(action, bench)
    }

    pub fn refresh_trail(&mut self, bench: &mut Desk) {
        let is_shown = bench.layers.has(Layer::TRAILS);
        let stamp = is_shown.then_some(bench.moment.stamp);
        if stamp != self.trail.0 {
            let now = stamp.map_or(0, |stamp| stamp.frame);
            let frames = now.saturating_sub(TRAIL_UPDATES)..now;
            let reports = frames.map(|it| bench.timeline().explain(it, Detail::Probes).report);
            self.trail = (stamp, reports.collect());
        }
    }

    /// The picture with all its controls.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        bench: &Workbench,
        renderer: Option<&mut Renderer>,
    ) {
        let (rect, measuring) = (response.rect, self.pointer.tape.is_some());
        self.draw(ui, rect, Some(response), bench, renderer);
        let room = cards::top_strip(rect);
        let toolbar = cards::toolbar(ui, room, bench, &self.framing.camera, measuring);
        self.bars = [toolbar, readout::show(ui, room, toolbar, bench)];
        overlay::log_lines(
            ui,
            self.under_bars(rect),
            &crate::console::overlay(&bench.session),
        );
        self.card = cards::message(ui, rect, bench, measuring, &mut self.intro_dismissed);
        // The picture must not slide under what is being dragged.
        if !self.pointer.is_holding() {
            let is_tall = bench.focus.shown_answer().is_some() || bench.tryout.is_some();
            self.framing.lift = if is_tall {
                (self.card.height() - TOOLBAR_HEIGHT).max(0.0) / 2.0
            } else {
                0.0
            };
        }
    }

    /// The picture as others are shown it, with a caption and no controls.
    pub fn show_off(
        &mut self,
        ui: &mut Ui,
        bench: &Workbench,
        renderer: &mut Renderer,
        caption: Option<&str>,
    ) {
        let rect = ui.max_rect();
        self.draw(ui, rect, None, bench, Some(renderer));
        self.bars[1] = readout::show(ui, cards::top_strip(rect), Rect::NOTHING, bench);
        self.card = caption.map_or(Rect::NOTHING, |text| cards::caption(ui, rect, text));
    }

    fn under_bars(&self, rect: Rect) -> Rect {
        rect.with_min_y(
            self.bars[1]
                .bottom()
                .max(self.bars[0].bottom())
                .clamp(rect.top(), rect.bottom()),
        )
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        response: Option<&Response>,
        bench: &Workbench,
        renderer: Option<&mut Renderer>,
    ) {
        let (moment, blend) = (&bench.moment, bench.playback.blend());
        let poses = moment
            .poses()
            .map(|(before, now)| geometry::blended(before, now, blend));
        let actors: Vec<Cow<_>> = poses.collect();
        let shown = self.framing.begin_pass(
            ui,
            [rect, self.card],
            bench,
            &actors,
            self.pointer.is_holding(),
        );
        let is_moving = response.is_some_and(|it| bench.playback.is_playing() || it.dragged());
        let mut scene = Scene {
            quality: self.thrift.quality(ui.input(|it| it.time), is_moving),
            bench,
            level: &moment.faces,
            subject: bench.actor(),
            actors: &actors,
            lens: self.framing.camera.lens(rect),
            look: Look::new(palette(ui), bench),
            hole: (Vec3::ZERO, 0.0),
        };
        scene.hole = hole(ui, &scene, self.framing.camera.follows);
        if let Some(response) = response {
            self.framing.frame_what_was_asked(&scene);
            self.point(ui, response, &scene);
            scene.lens = self.framing.camera.lens(rect);
        }
        let fog = scene
            .lens
            .distance
            .max(self.framing.camera.usual_distance())
            * FOG;
        if let Some(renderer) = renderer {
            let mut mesh = draw::moving_things(&scene, &self.trail.1);
            self.heat.draw(&scene, &mut mesh);
            self.reach.draw(&scene, &mut mesh);
            if response.is_some() {
                handles::draw(&scene, &mut mesh);
            }
            self.pointer.draw_tape(&scene, &mut mesh);
            let picture = renderer.render(&scene, mesh, ui.pixels_per_point(), fog);
            ui.painter().add(picture);
        }
        self.annotate(ui, &scene, fog);
        if response.is_some() {
            let clicked = self.pointer.picked.map(|hit| hit.point);
            self.pointer.arrows.place(&scene, clicked);
            self.pointer.arrows.paint(ui, &scene);
            overlay::gizmo(ui, &scene.lens, &mut self.framing.camera);
            cards::selection(ui, &scene, self.under_bars(rect), clicked);
        }
        self.framing.end_pass(shown);
    }

    /// Gives the pointer to whichever tool wants it.
    fn point(&mut self, ui: &Ui, response: &Response, scene: &Scene) {
        let (bench, camera) = (scene.bench, &mut self.framing.camera);
        if bench.sweeper.aim.is_none() {
            self.pointer.handle(ui, response, scene, camera);
        }
        let hit = self
            .pointer
            .hit
            .filter(|_| self.pointer.tape.is_none() && bench.sweeper.aim.is_none());
        let gesture = match bench.sweeper.aim {
            Some(_) => self.heat.aim(ui, response, scene),
            None => self.heat.point(response, scene, hit, camera),
        };
        let wish = self.reach.point(response, scene, hit, camera);
        if let Some(hit) = hit.filter(|_| !bench.playback.is_playing()) {
            overlay::name_tag(response, scene, hit.subject);
        }
        if let Some(gesture) = gesture {
            bench.send(gesture);
            bench.send(Request::Reveal(SWEEP_PANE));
        } else if let Some(wish) = wish {
            bench.send(wish);
        } else if response.clicked() && bench.sweeper.aim.is_none() {
            self.pointer.click(bench);
        }
    }

    /// What is written over the picture. Each takes its room before those that matter less.
    fn annotate(&self, ui: &Ui, scene: &Scene, fog: f32) {
        let scale = scene.lens.orthographic.then(|| grid::show(ui, scene));
        let taken = self
            .bars
            .into_iter()
            .chain([self.card, overlay::gizmo_place(scene.lens.rect)])
            .chain(scale);
        let mut room = Room::new(scene, taken.collect());
        if scene.has(Layer::PROBES) && !scene.bench.playback.is_playing() {
            callouts::step(ui, scene, &mut room);
            callouts::probes(ui, scene, &mut room);
        }
        labels::pin(ui, scene, &mut room);
        if scene.has(Layer::LABELS) {
            labels::names(ui, scene, &mut room, fog * 0.6);
        }
        reach::pins(ui, scene);
        if let Some(ends) = self.pointer.tape_ends() {
            overlay::tape_reading(ui, &scene.lens, ends);
        }
    }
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
