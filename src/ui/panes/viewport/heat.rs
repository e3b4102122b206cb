//! A sweep in the viewport: choosing its area and spot, and its map on the floor.

use eframe::egui::{Align2, CursorIcon, FontId, Id, LayerId, Order, Pos2, Response, Ui, vec2};
use glam::{Vec2, Vec3};

use super::TOOLBAR_HEIGHT;
use super::camera::{Anchor, Camera};
use super::handles::standing_at;
use super::mesh::{Finish, Mesh, Pen};
use super::scene::{Hit, Scene};
use crate::engine::Extent;
use crate::timeline::sweep::{Area, Floor, Goal, Plane};
use crate::ui::kit::action::Viewpoint;
use crate::ui::kit::widgets::plate;
use crate::ui::model::sweeper::{Aim, Gesture, Map};

/// A dragged area has up to this many places along its longer side.
const PLACES_ACROSS: f32 = 48.0;
/// On a map with more cells than this, those that missed the goal are not drawn.
const MAX_CELLS: usize = 40_000;

#[derive(Default)]
pub struct HeatTool {
    /// The corners of the rectangle being dragged, both at the height of the first.
    drag: Option<[Vec3; 2]>,
    hovered: Option<usize>,
    has_framed: bool,
}

fn plane(scene: &Scene) -> Plane {
    Plane::of(scene.bench.session.game())
}

impl HeatTool {
    /// Takes the pointer while the Sweep pane waits for an area or a spot.
    pub fn aim(&mut self, ui: &Ui, response: &Response, scene: &Scene) -> Option<Gesture> {
        let (aim, player) = (scene.bench.sweeper.aim?, scene.player()?);
        let prompt = match (aim, self.drag) {
            (Aim::Area, Some(corners)) => {
                let area = area_between(plane(scene), corners);
                let places = (area.to - area.from) / area.step + 1.0;
                &format!(
                    "{} × {} places, {} apart. Let go to start.",
                    places.x, places.y, area.step
                )
            }
            (Aim::Area, None) => "Drag a rectangle on the floor to start the sweep. Esc gives up.",
            (Aim::Spot, _) => "Click the spot to reach. Esc gives up.",
        };
        response.clone().on_hover_cursor(CursorIcon::Crosshair);
        banner(
            ui,
            scene,
            response.rect.center_top() + vec2(0.0, 68.0),
            prompt,
        );
        let pick = |pointer: Pos2| scene.pick_solid(pointer, Some(player.id));
        let pointer = response.interact_pointer_pos();
        if aim == Aim::Spot {
            let hit = pick(pointer.filter(|_| response.clicked())?)?;
            let radius = (Extent::of_actor(player).radius() / 2.0).ceil();
            return Some(Gesture::Spot(
                standing_at(scene, player, hit).round(),
                radius,
            ));
        }
        if response.drag_started() {
            let hit = ui
                .input(|input| input.pointer.press_origin())
                .and_then(pick);
            self.drag = hit.map(|hit| [hit.point; 2]);
        }
        if let (Some([first, second]), Some(pointer)) = (&mut self.drag, pointer) {
            let ray = scene.lens.ray(pointer);
            let distance = ray.plane(*first, scene.lens.vertical);
            *second = distance.map_or(*second, |distance| ray.at(distance));
        }
        let corners = self.drag.take_if(|_| !response.dragged())?;
        Some(Gesture::Area(area_between(plane(scene), corners)))
    }

    /// Describes the cell under the pointer, and answers a click on it.
    pub fn point(
        &mut self,
        response: &Response,
        scene: &Scene,
        hit: Option<Hit>,
        camera: &mut Camera,
    ) -> Option<Gesture> {
        (self.drag, self.hovered) = (None, None);
        let map = scene.bench.sweeper.fitting_map(&scene.bench.session)?;
        if scene.bench.sweeper.is_from_file && !std::mem::replace(&mut self.has_framed, true) {
            look_at(map, scene, camera);
        }
        let cell = cell_at(map, plane(scene), hit?.point)?;
        let (run, text) = (map.tiles.get(cell)?.run?, map.describe_cell(cell)?);
        self.hovered = Some(cell);
        response.clone().on_hover_text_at_pointer(text);
        // The player is about to jump to the cell, and the map should stay where it is.
        camera.follows &= !response.clicked();
        response.clicked().then_some(Gesture::Run(run))
    }

    pub fn draw(&self, scene: &Scene, mesh: &mut Mesh) {
        let (sweeper, plane, colors) = (&scene.bench.sweeper, plane(scene), scene.look.colors);
        let pen = Pen(colors.edit, 2.0);
        if let Some([first, second]) = self.drag {
            let (a, b) = (plane.flat(first), plane.flat(second));
            let corners = rectangle(plane, a, b, plane.vertical(first));
            mesh.polygon(
                &corners,
                plane.up,
                colors.edit.gamma_multiply(0.25),
                Finish::Film,
            );
            mesh.marks.ring(&corners, pen);
        }
        if let Some(Goal::Spot { at, radius }) = sweeper.plan.goal {
            let [u, v] = plane.axes.map(|axis| Vec3::AXES[axis] * radius);
            mesh.marks.circle(at, u, v, pen);
            mesh.marks.dot(at, Pen(colors.edit, 8.0));
        }
        let Some((map, area)) = sweeper
            .fitting_map(&scene.bench.session)
            .and_then(|it| Some((it, it.sweep().plan().area?)))
        else {
            return;
        };
        let floors = map.sweep().floors();
        // The area shows from the start, before any run has finished.
        if let Some(height) = area.height {
            let (min, max) = (area.from.min(area.to), area.from.max(area.to));
            let corners = rectangle(plane, min - area.step / 2.0, max + area.step / 2.0, height);
            mesh.edges.ring(&corners, Pen(colors.edit, 1.5));
        }
        for (cell, (floor, tile)) in floors.iter().zip(&map.tiles).enumerate() {
            let is_drawn = tile.heat.is_some() || floors.len() <= MAX_CELLS;
            let (Some(floor), Some(color), true) = (floor, map.color_of(cell), is_drawn) else {
                continue;
            };
            let corners = square(plane, floor, area.step);
            mesh.polygon(&corners, floor.normal, color, Finish::Film);
        }
        for cell in map.chosen_cell().into_iter().chain(self.hovered) {
            if let Some(Some(floor)) = floors.get(cell) {
                mesh.marks
                    .ring(&square(plane, floor, area.step), Pen(colors.strong, 2.0));
            }
        }
    }
}

fn banner(ui: &Ui, scene: &Scene, at: Pos2, text: &str) {
    // A layer of its own keeps it above the picture, which is painted later.
    let layer = LayerId::new(Order::Middle, Id::unique("aim"));
    let (painter, colors) = (ui.ctx().layer_painter(layer), scene.look.colors);
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(14.0), colors.strong);
    let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
    plate(&painter, rect.expand(8.0), 6.0, colors.panel, galley);
}

/// The step is a power of two and the places are its multiples, so that coordinates are short.
fn area_between(plane: Plane, [first, second]: [Vec3; 2]) -> Area {
    let (a, b) = (plane.flat(first), plane.flat(second));
    let step = ((a - b).abs().max_element() / PLACES_ACROSS)
        .max(1.0)
        .log2()
        .ceil()
        .exp2();
    let [from, to] = [a.min(b), a.max(b)].map(|corner| (corner / step).round() * step);
    Area {
        from,
        to,
        step,
        height: Some(plane.vertical(first).round()),
    }
}

fn rectangle(plane: Plane, a: Vec2, b: Vec2, height: f32) -> [Vec3; 4] {
    [a, Vec2::new(a.x, b.y), b, Vec2::new(b.x, a.y)].map(|place| plane.point(place, height))
}

/// A cell's corners, tilted with its floor.
pub fn square(plane: Plane, floor: &Floor, step: f32) -> [Vec3; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(a, b)| {
        let level = plane.point(Vec2::new(a, b) * step, 0.0);
        floor.point + level - plane.up * level.dot(floor.normal) / plane.up.dot(floor.normal)
    })
}

fn cell_at(map: &Map, plane: Plane, point: Vec3) -> Option<usize> {
    let (area, place) = (map.sweep().plan().area?, plane.flat(point));
    let [across, along, ..] = map.sweep().dimensions() else {
        return None;
    };
    let cell =
        across.index_near(place.x.into())? + along.index_near(place.y.into())? * across.count;
    let floor = (*map.sweep().floors().get(cell)?)?;
    ((point - floor.point).dot(floor.normal).abs() <= area.step / 2.0).then_some(cell)
}

fn look_at(map: &Map, scene: &Scene, camera: &mut Camera) {
    let points = map
        .sweep()
        .floors()
        .iter()
        .flatten()
        .map(|floor| floor.point);
    if let Some(player) = scene.player() {
        let (position, facing) = (player.position, player.facing);
        camera.look_from(Viewpoint::Top, Anchor { position, facing });
        camera.fit(
            &Vec::from_iter(points),
            scene.lens.rect,
            scene.lens.rect.shrink(TOOLBAR_HEIGHT * 2.0),
        );
    }
}
