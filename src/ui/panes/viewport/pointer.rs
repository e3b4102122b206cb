//! What the mouse does in the viewport: navigate, select, move an actor or an object, measure.

use eframe::egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use glam::Vec3;

use super::arrows::Arrows;
use super::camera::Camera;
use super::handles::{Hold, place, standing_at};
use super::mesh::{Mesh, Pen};
use super::scene::{Hit, Scene};
use crate::engine::Control;
use crate::timeline::Command;
use crate::ui::model::explorer::Wish;
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

const ZOOM_PER_POINT: f32 = 0.003;

/// What a drag with the left button does, decided where it began.
#[derive(Clone, Copy)]
enum Drag {
    Orbit(Vec3),
    Pan,
    Held(Hold),
}

#[derive(Default)]
pub struct Pointer {
    pub hit: Option<Hit>,
    /// The ends of the tape measure so far, while it is out.
    pub tape: Option<Vec<Vec3>>,
    /// The subject clicked last in the viewport, with the point clicked.
    pub picked: Option<Hit>,
    pub arrows: Arrows,
    drag: Option<Drag>,
    /// What was under the pointer when the context menu opened.
    menu_hit: Option<Hit>,
    /// Whether this press of the right button has flown, which makes it no click.
    has_flown: bool,
}

impl Pointer {
    pub fn is_holding(&self) -> bool {
        matches!(self.drag, Some(Drag::Held(_)))
    }

    pub fn handle(&mut self, ui: &Ui, response: &Response, scene: &Scene, camera: &mut Camera) {
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        self.hit = pointer
            .filter(|_| !response.dragged())
            .and_then(|pointer| match self.tape {
                Some(_) => scene.pick_solid(pointer, None),
                None => scene.pick(pointer),
            });
        self.picked
            .take_if(|picked| scene.bench.focus.selected != Some(picked.subject));
        // During play the level slides under a resting pointer, and would flicker.
        if !scene.bench.playback.is_playing()
            && self.tape.is_none()
            && let Some(hit) = self.hit
        {
            scene.bench.send(Request::Hover(hit.subject));
        }
        if response.drag_started_by(PointerButton::Primary) {
            let (origin, shift) =
                ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
            let pivot = self
                .picked
                .filter(|hit| !matches!(hit.subject, Subject::Actor(_)));
            let orbit = Drag::Orbit(pivot.map_or(camera.pose.target, |hit| hit.point));
            self.drag = origin
                .and_then(|origin| Hold::at(scene, &self.arrows, origin).map(Drag::Held))
                .or(Some(if shift { Drag::Pan } else { orbit }));
        } else if !response.dragged_by(PointerButton::Primary) {
            self.drag = None;
        }
        if let Some(pointer) = pointer {
            self.drag_on(ui, response, scene, camera, pointer);
            if response.hovered() {
                self.zoom(ui, scene, camera, pointer);
            }
        }
        let is_flying = response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.secondary_down());
        if is_flying {
            self.has_flown |= fly(ui, response, scene, camera);
            scene.bench.send(Request::Fly);
        }
        if response.secondary_clicked() {
            let pointer = pointer.filter(|_| !self.has_flown);
            self.menu_hit =
                pointer.and_then(|pointer| scene.pick_solid(pointer, scene.bench.actor()));
        }
        self.has_flown &= is_flying;
        if let Some(hit) = self.menu_hit {
            response.context_menu(|ui| self.menu(ui, scene, camera, hit));
        }
    }

    pub fn draw_tape(&self, scene: &Scene, mesh: &mut Mesh) {
        let (colors, lens) = (scene.look.colors, &scene.lens);
        if let Some((from, to)) = self.tape_ends() {
            let corner = to - lens.vertical * (to - from).dot(lens.vertical);
            mesh.marks.line(from, to, Pen(colors.strong, 2.0));
            for end in [from, to] {
                mesh.marks
                    .line(end, corner, Pen(colors.strong.gamma_multiply(0.5), 1.0));
                mesh.marks.dot(end, Pen(colors.strong, 8.0));
            }
        }
    }

    /// The second end follows the pointer until it is set down.
    pub fn tape_ends(&self) -> Option<(Vec3, Vec3)> {
        match *self.tape.as_deref()? {
            [from] => Some((from, self.hit.map_or(from, |hit| hit.point))),
            [from, to] => Some((from, to)),
            _ => None,
        }
    }

    fn drag_on(
        &self,
        ui: &Ui,
        response: &Response,
        scene: &Scene,
        camera: &mut Camera,
        pointer: Pos2,
    ) {
        let (lens, moved) = (&scene.lens, response.drag_delta());
        let is_playing = scene.bench.playback.is_playing();
        let panning = response.dragged_by(PointerButton::Middle);
        match self.drag.or(panning.then_some(Drag::Pan)) {
            None if self.tape.is_some() && response.hovered() => {
                ui.set_cursor_icon(CursorIcon::Crosshair)
            }
            None if response.hovered() && Hold::at(scene, &self.arrows, pointer).is_some() => {
                ui.set_cursor_icon(CursorIcon::Grab)
            }
            None => {}
            Some(_) if moved.length_sq() == 0.0 => {}
            Some(Drag::Orbit(_)) if is_playing => camera.orbit(camera.pose.target, moved),
            Some(Drag::Orbit(pivot)) => camera.orbit(pivot, moved),
            Some(Drag::Pan) => {
                camera.pose.target += (lens.up * moved.y - lens.right * moved.x)
                    * lens.units_per_point(camera.pose.target);
                camera.follows &= !is_playing;
            }
            Some(Drag::Held(hold)) => {
                let lifting = ui.input(|input| input.modifiers.shift);
                hold.drag_to(scene, pointer, lifting);
            }
        }
    }

    fn zoom(&self, ui: &Ui, scene: &Scene, camera: &mut Camera, pointer: Pos2) {
        let factor = ui.input(|input| {
            (-input.smooth_scroll_delta().y * ZOOM_PER_POINT).exp() / input.zoom_delta()
        });
        if factor == 1.0 {
            return;
        }
        let ray = scene.lens.ray(pointer);
        let beside_target = ray
            .plane(camera.pose.target, scene.lens.forward)
            .map(|distance| ray.at(distance));
        let chasing = camera.follows && scene.bench.playback.is_playing();
        let toward = self
            .hit
            .map(|hit| hit.point)
            .or(beside_target)
            .filter(|_| !chasing);
        camera.zoom(toward.unwrap_or(camera.pose.target), factor);
    }

    /// Takes a click that the sweep's map has not taken.
    pub fn click(&mut self, bench: &Workbench) {
        match (&mut self.tape, self.hit) {
            (Some(tape), Some(hit)) if tape.len() == 1 => tape.push(hit.point),
            (Some(tape), Some(hit)) => *tape = vec![hit.point],
            (Some(_), None) => {}
            (None, hit) => {
                self.picked = hit;
                bench.send(match hit.map(|hit| hit.subject) {
                    Some(Subject::Face(face)) => Request::SelectFace(face),
                    Some(subject) => Request::Select(subject),
                    None => Request::Deselect,
                });
            }
        }
    }

    fn menu(&mut self, ui: &mut Ui, scene: &Scene, camera: &mut Camera, hit: Hit) {
        if let Some(actor) = scene.bench.actor().and_then(|id| scene.actor(id))
            && ui.button(format!("Place {} here", actor.name)).clicked()
        {
            place(
                scene,
                actor.id,
                standing_at(scene, actor, hit),
                actor.facing,
            );
        }
        let [x, y, z] = hit.point.round().to_array();
        let way = ui
            .button("Find a way here")
            .on_hover_text("Has him find the fastest way that he can, on a new branch");
        way.sends(scene.bench, Wish::RouteTo(format!("{x} {y} {z}")));
        if ui.button("Orbit this point").clicked() {
            camera.pose.target = hit.point;
        }
        if ui.button("Measure from here").clicked() {
            self.tape = Some(vec![hit.point]);
        }
        let (bench, world) = (scene.bench, scene.bench.moment.world());
        let tool = world.game().tool.into_iter();
        for (entry, edit) in tool.flat_map(|tool| (tool.edits_for_point)(world, hit.point)) {
            ui.button(entry).sends(bench, Command::Edit(edit));
        }
    }
}

/// Says whether the keys moved the camera.
fn fly(ui: &Ui, response: &Response, scene: &Scene, camera: &mut Camera) -> bool {
    let (controls, lens) = (&scene.bench.controls, &scene.lens);
    let push = |more, less| f32::from(controls.is_down(more)) - f32::from(controls.is_down(less));
    let course = lens.forward * push(Control::Up, Control::Down)
        + lens.right * push(Control::Right, Control::Left)
        + lens.vertical * push(Control::Action, Control::Weapon);
    camera.look_around(response.drag_delta());
    if course != Vec3::ZERO {
        let speed = lens.distance * if controls.shift { 6.0 } else { 1.5 };
        camera.pose.target += course * speed * ui.input(|input| input.stable_dt.min(0.1));
        camera.follows = false;
        ui.request_repaint();
    }
    course != Vec3::ZERO
}
