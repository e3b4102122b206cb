//! The arrows by which the chosen object of the level is dragged along its file's axes.
//!
//! Unlike an actor it is not held by its body: it can fill the view, where a drag must still orbit.

use std::rc::{Rc, Weak};

use eframe::egui::{Align2, FontId, Id, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
use glam::{IVec3, Vec3};

use super::TOOLBAR_HEIGHT;
use super::lens::Lens;
use super::scene::Scene;
use crate::engine::{Extent, ObjectChange, whole};
use crate::timeline::Command;
use crate::ui::model::faces::Faces;

/// In points, for an arrow that is seen from the side.
const LENGTH: f32 = 64.0;
/// One that looks shorter points too nearly at the eye to be dragged along.
const LEAST_LENGTH: f32 = 20.0;
const KNOB_RADIUS: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Arrow {
    name: &'static str,
    root: Vec3,
    /// A unit vector in the engine's axes.
    way: Vec3,
    /// Its root and its knob on the screen.
    ends: [Pos2; 2],
}

/// A hold on an arrow, as things stood when it was taken.
#[derive(Clone, Copy)]
pub struct Pull {
    arrow: Arrow,
    along: f32,
    offset: [i32; 3],
}

#[derive(Default)]
pub struct Arrows {
    /// The level that `middle` was measured in, which takes a look at every face.
    level: Weak<Faces>,
    /// The chosen object, and the point of it that was clicked.
    choice: Option<(String, Option<Vec3>)>,
    middle: Option<Vec3>,
    /// From the middle to where they stand, so that they go along with the object.
    arm: Vec3,
    shown: Vec<Arrow>,
}

impl Arrows {
    /// Stands them where the object was clicked, or else at its middle.
    pub fn place(&mut self, scene: &Scene, clicked: Option<Vec3>) {
        self.shown.clear();
        let Some(object) = scene.bench.focus.object() else {
            return self.choice = None;
        };
        let (level, choice) = (
            Rc::downgrade(&scene.bench.moment.faces),
            Some((object.to_owned(), clicked)),
        );
        if !self.level.ptr_eq(&level) || self.choice != choice {
            self.middle = Extent::of_faces(scene.level.of_object(object)).map(Extent::center);
        }
        if self.choice != choice {
            self.arm = clicked
                .zip(self.middle)
                .map_or(Vec3::ZERO, |(at, middle)| at - middle);
        }
        (self.level, self.choice) = (level, choice);
        let Some(root) = self.middle.map(|middle| middle + self.arm) else {
            return;
        };
        let (ruler, lens) = (scene.level.scenery.ruler(object), &scene.lens);
        let arrows = ["x", "y", "z"]
            .into_iter()
            .zip(glam::DVec3::AXES)
            .filter_map(|(name, axis)| {
                // A long stretch keeps its direction when it is rounded to whole units.
                let way = IVec3::from(ruler.to_engine((axis * 1e4).into()))
                    .as_vec3()
                    .try_normalize()?;
                // Where the file's axis points down, the arrow would be sunk in the floor.
                let way = if way.dot(lens.vertical) < -0.5 {
                    -way
                } else {
                    way
                };
                let knob =
                    |way: Vec3| lens.project(root + way * LENGTH * lens.units_per_point(root));
                let in_reach = lens
                    .rect
                    .with_min_y(lens.rect.top() + TOOLBAR_HEIGHT)
                    .shrink(KNOB_RADIUS * 2.5);
                let fits = |way| knob(way).is_some_and(|it| in_reach.contains(it));
                let way = if !fits(way) && fits(-way) { -way } else { way };
                let ends = [lens.project(root)?, knob(way)?];
                (ends[0].distance(ends[1]) >= LEAST_LENGTH).then_some(Arrow {
                    name,
                    root,
                    way,
                    ends,
                })
            });
        self.shown.extend(arrows);
    }

    /// The hold that a press here would take.
    pub fn pull_at(&self, scene: &Scene, pointer: Pos2) -> Option<Pull> {
        let arrow = *self.shown.iter().rfind(|it| it.is_under(pointer))?;
        Some(Pull {
            arrow,
            along: arrow.along(&scene.lens, pointer)?,
            offset: scene.bench.offset_of(scene.bench.focus.object()?),
        })
    }

    pub fn paint(&self, ui: &Ui, scene: &Scene) {
        let (colors, painter) = (scene.look.colors, ui.painter_at(scene.lens.rect));
        for arrow in &self.shown {
            painter.line_segment(arrow.ends, Stroke::new(4.5, colors.panel));
        }
        for arrow in &self.shown {
            painter.line_segment(arrow.ends, Stroke::new(2.5, colors.edit));
        }
        for &Arrow {
            name,
            ends: [_, knob],
            ..
        } in &self.shown
        {
            let place = Rect::from_center_size(knob, Vec2::splat(KNOB_RADIUS * 2.0));
            let response = ui.interact(place, Id::unique(("arrow", name)), Sense::hover());
            let label = format!("Drag the object along {name}");
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
            let radius = KNOB_RADIUS
                + if response.contains_pointer() {
                    2.0
                } else {
                    0.0
                };
            painter.circle(knob, radius, colors.edit, Stroke::new(1.0, colors.panel));
            let font = FontId::monospace(11.0);
            painter.text(
                knob - Vec2::Y,
                Align2::CENTER_CENTER,
                name,
                font,
                colors.panel,
            );
        }
    }
}

impl Arrow {
    /// Its outer half counts, so that a drag from the clicked point still orbits.
    fn is_under(&self, pointer: Pos2) -> bool {
        let [root, knob] = self.ends;
        let share = (pointer - root).dot(knob - root) / (knob - root).length_sq();
        pointer.distance(root.lerp(knob, share.clamp(0.5, 1.0))) <= KNOB_RADIUS
    }

    /// How far along its line the pointer is.
    fn along(&self, lens: &Lens, pointer: Pos2) -> Option<f32> {
        let (ray, facing) = (
            lens.ray(pointer),
            lens.toward_eye(self.root).reject_from(self.way),
        );
        Some((ray.at(ray.plane(self.root, facing)?) - self.root).dot(self.way))
    }
}

impl Pull {
    pub fn drag_to(self, scene: &Scene, pointer: Pos2) -> Option<()> {
        let (lens, object) = (&scene.lens, scene.bench.focus.object()?);
        // Near the horizon a point of the screen is most of the level.
        let most = lens.units_per_point(self.arrow.root) * lens.rect.width() * 2.0;
        let pulled = (self.arrow.along(lens, pointer)? - self.along).clamp(-most, most);
        let offset = IVec3::from(self.offset) + IVec3::from(whole(self.arrow.way * pulled));
        let change = ObjectChange::Offset(offset.into());
        scene
            .bench
            .send(Command::DragLevel(vec![object.to_owned()], change));
        Some(())
    }
}
