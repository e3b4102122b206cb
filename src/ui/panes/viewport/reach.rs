//! An exploration in the viewport: the floor that he reached, the pins, and a route as it tightens.

use eframe::egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    vec2,
};
use glam::Vec3;

use super::TOOLBAR_HEIGHT;
use super::camera::{Anchor, Camera};
use super::heat::square;
use super::mesh::{Finish, Mesh, Pen};
use super::scene::{Hit, Scene};
use crate::console::Errand;
use crate::timeline::explore::{Chart, Tile, reach_color};
use crate::timeline::sweep::{Floor, Plane};
use crate::ui::kit::action::Viewpoint;
use crate::ui::model::explorer::Wish;
use crate::ui::panes::parts::Sends;

/// The share of a tile that is coloured, and of its side that it floats over a floor that may bend.
const FILLED: f32 = 0.94;
const LIFT: f32 = 0.04;
const PIN_RADIUS: f32 = 9.0;
const PIN_HEIGHT: f32 = 22.0;

fn chart<'a>(scene: &Scene<'a>) -> Option<&'a Chart> {
    scene.bench.explorer.map(&scene.bench.session)
}

/// A number that differs whenever [`floor`] does, in one level.
pub fn floor_stamp(scene: &Scene) -> Option<usize> {
    chart(scene).map(|_| scene.bench.explorer.charts)
}

fn corners(scene: &Scene, tile: &Tile, step: f32) -> [Vec3; 4] {
    let floor = Floor {
        point: tile.point + tile.normal * step * LIFT,
        normal: tile.normal,
    };
    square(Plane::of(scene.bench.session.game()), &floor, step * FILLED)
}

/// The tiles. What is not reached is shown only when the search is over.
pub fn floor(scene: &Scene) -> Mesh {
    let (mut mesh, report, colors) = (
        Mesh::default(),
        &scene.bench.explorer.report,
        scene.look.colors,
    );
    let Some((chart, (step, tiles))) =
        chart(scene).and_then(|it| Some((it, it.floor_of(scene.bench.moment.world())?)))
    else {
        return mesh;
    };
    let longest = chart.longest_seconds();
    let mut paint = |tile: &Tile, color: Color32| {
        mesh.polygon(
            &corners(scene, tile, step),
            tile.normal,
            color,
            Finish::Film,
        )
    };
    for (tile, reach) in tiles.filter(|it| it.1.is_some() || report.is_some()) {
        let [red, green, blue] = reach_color(reach, longest);
        paint(
            tile,
            Color32::from_rgb(red, green, blue).gamma_multiply(0.75),
        );
    }
    if let Some(change) = report.as_ref().and_then(|it| it.change.as_ref()) {
        let level = scene.bench.moment.world().level_index().unwrap_or_default();
        for (surplus, color) in [(&change.gained, colors.path), (&change.lost, colors.record)] {
            let here = surplus.tiles.iter().filter(|it| it.0 == level);
            here.for_each(|it| paint(&it.1, color));
        }
    }
    mesh
}

#[derive(Default)]
pub struct ReachTool {
    hovered: Option<(Tile, f32)>,
    /// The wishes to see the whole floor that have been granted.
    framed: usize,
}

impl ReachTool {
    /// Describes the tile under the pointer, and answers a click on one that he has reached.
    pub fn point(
        &mut self,
        response: &Response,
        scene: &Scene,
        hit: Option<Hit>,
        camera: &mut Camera,
    ) -> Option<Wish> {
        self.hovered = None;
        let (chart, world) = (chart(scene)?, scene.bench.moment.world());
        let (step, tiles) = chart.floor_of(world)?;
        if std::mem::replace(&mut self.framed, scene.bench.explorer.overviews) != self.framed {
            show_all(&Vec::from_iter(tiles.map(|it| it.0.point)), scene, camera);
        }
        let point = hit?.point;
        let (tile, reach) = chart
            .tile_at(world, point)
            .filter(|it| (point - it.0.point).dot(it.0.normal).abs() < step / 4.0)?;
        self.hovered = Some((*tile, step));
        response.clone().on_hover_text_at_pointer(match reach {
            Some(reach) => format!("Reached in {reach}. Click to watch him get there."),
            None => "Not reached. Right-click to look for a way.".into(),
        });
        (reach.is_some() && response.clicked()).then_some(Wish::Watch(point))
    }

    pub fn draw(&self, scene: &Scene, mesh: &mut Mesh) {
        let colors = scene.look.colors;
        if let Some((tile, step)) = &self.hovered {
            mesh.marks
                .ring(&corners(scene, tile, *step), Pen(colors.strong, 2.0));
        }
        for pair in scene.bench.explorer.path.windows(2) {
            mesh.marks.line(pair[0], pair[1], Pen(colors.changed, 3.0));
        }
    }
}

/// Fits some points into the picture, seen steeply enough to show the floor between walls.
fn show_all(points: &[Vec3], scene: &Scene, camera: &mut Camera) -> Option<()> {
    let player = scene.player()?;
    camera.look_from(
        Viewpoint::Isometric,
        Anchor {
            position: player.position,
            facing: player.facing,
        },
    );
    camera.look_down();
    camera.fit(
        points,
        scene.lens.rect,
        scene.lens.rect.shrink(TOOLBAR_HEIGHT),
    )
}

/// They get their numbers, and can be clicked, once they are confirmed.
pub fn pins(ui: &Ui, scene: &Scene) {
    let (bench, colors, painter) = (scene.bench, scene.look.colors, ui.painter());
    let level = bench.moment.world().level_index().unwrap_or(0);
    let mut placed = Vec::<(usize, _, Pos2, bool)>::new();
    let pins = chart(scene)
        .into_iter()
        .flat_map(|it| it.pins.iter().enumerate());
    for (index, pin) in pins.filter(|it| it.1.level == level) {
        let foot = scene.lens.project(pin.at);
        if let Some(foot) = foot.filter(|it| scene.lens.rect.contains(*it)) {
            // In a crowd only the gravest has room for its number, until the camera comes closer.
            let mut numbered = placed.iter().filter(|it| it.3);
            let has_room = numbered.all(|it| it.2.distance(foot) > 2.5 * PIN_RADIUS);
            placed.push((
                index,
                pin,
                foot,
                has_room || bench.explorer.chosen == Some(index),
            ));
        }
    }
    placed.sort_by_key(|it| it.3);
    for (index, pin, foot, has_room) in placed {
        let head = foot - vec2(0.0, if has_room { PIN_HEIGHT } else { 0.0 });
        let finding = bench
            .explorer
            .report
            .as_ref()
            .and_then(|it| it.findings.get(index));
        let fill = if bench.explorer.chosen == Some(index) {
            colors.strong
        } else {
            colors.changed
        };
        painter.line_segment([foot, head], Stroke::new(2.0, fill));
        let radius = finding
            .filter(|_| has_room)
            .map_or(PIN_RADIUS / 2.0, |_| PIN_RADIUS);
        painter.circle(head, radius, fill, Stroke::new(1.0, colors.panel));
        let area = Rect::from_center_size(head, Vec2::splat(2.0 * PIN_RADIUS));
        let response = ui.interact(area, Id::unique(("pin", index)), Sense::CLICK);
        let Some(finding) = finding else {
            response.on_hover_text(format!("{}, not confirmed yet", pin.kind.name()));
            continue;
        };
        if has_room {
            let font = FontId::proportional(11.5);
            painter.text(head, Align2::CENTER_CENTER, index + 1, font, colors.panel);
        }
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Link, true, format!("Finding {}", index + 1))
        });
        let response = response.on_hover_text(format!("{}\nClick to watch it.", finding.text()));
        response.sends(bench, Wish::Errand(Errand::Open(index + 1)));
    }
}
