//! The map as a PNG: the level from above, with further panels where floors hide others.

use std::path::Path;

use glam::{Vec2, Vec3};
use plotters::prelude::*;

use super::atlas::{Area, Tile};
use super::chart::{CLIPPED_COLOR, Reach, UNREACHED_COLOR, reach_color, time_color};
use super::report::Report;
use crate::engine::{FileError, FlatExtent};
use crate::system::canvas::{self, Drawn, FAINT_INK, INK, LINE, MARGIN, PAPER, Page, rgb, write};
use crate::system::files::{Replace, Target, WriteError};

/// The most that one panel measures.
const SIDE: f32 = 860.0;
const LEAST_WIDTH: i32 = 1260;
const PIN: RGBColor = RGBColor(255, 235, 90);
/// Hidden floors get a panel if they are this share of what he reached.
const HIDDEN_SHARE: f32 = 0.03;

type Shown<'a> = (&'a Tile, Option<Reach>);

/// Turns points of the level into a panel's pixels.
struct View {
    from_engine: glam::Mat3,
    bounds: FlatExtent,
    scale: f32,
}

impl View {
    fn flat(from_engine: glam::Mat3, point: Vec3) -> Vec2 {
        let seen = from_engine * point;
        Vec2::new(seen.x, seen.z)
    }

    fn pixel(&self, point: Vec3) -> (i32, i32) {
        let at = (Self::flat(self.from_engine, point) - self.bounds.min) * self.scale;
        at.round().as_ivec2().into()
    }
}

impl Report {
    /// Writes a map of the level that he starts in as a PNG. An existing file is refused.
    pub fn save_map(&self, path: &Path) -> Result<(), FileError> {
        self.write_map(&Target::new(path, Replace::Nothing))
            .map_err(FileError::unwritten)
    }

    pub(crate) fn write_map(&self, target: &Target) -> Result<(), WriteError> {
        let (area, setting) = (&self.chart.atlas.areas[0], &self.chart.setting);
        let from_engine = setting.start.state.game().view_from_engine;
        let floor = Vec::from_iter(self.chart.floor(area));
        let points = floor
            .iter()
            .map(|it| it.0.point)
            .chain([setting.stance.position]);
        let FlatExtent { min, max } = FlatExtent::of(points.map(|it| View::flat(from_engine, it)));
        let bounds = FlatExtent {
            min: min - 2.0 * area.step,
            max: max + 2.0 * area.step,
        };
        let view = View {
            scale: SIDE / bounds.size().max_element(),
            from_engine,
            bounds,
        };
        let panels = self.panels(area, floor);
        let (panel, head) = (
            (bounds.size() * view.scale).ceil().as_ivec2(),
            MARGIN + 4 * LINE,
        );
        let pitch = panel.x.max(340) + MARGIN;
        let size = (
            (MARGIN + panels.len() as i32 * pitch).max(LEAST_WIDTH),
            head + panel.y + MARGIN,
        );
        canvas::write_png(target, size, |page| {
            self.draw_head(page)?;
            for (index, (title, floor)) in (0..).zip(&panels) {
                let left = MARGIN + index * pitch;
                write(page, (left, head - LINE), title, INK)?;
                self.draw_panel(
                    &page.clone().shrink((left, head), (pitch, panel.y)),
                    area,
                    &view,
                    floor,
                )?;
            }
            Ok(())
        })
    }

    /// Each title with the tile that is seen in each column. A panel must show something new.
    fn panels<'a>(
        &self,
        area: &Area,
        floor: Vec<Shown<'a>>,
    ) -> Vec<(&'static str, Vec<Shown<'a>>)> {
        let columns = floor.chunk_by(|a, b| area.column_of(a.0.point) == area.column_of(b.0.point));
        let is_reached = |it: &&Shown| it.1.is_some();
        let mut panels = vec![(
            "From above",
            Vec::from_iter(columns.clone().flat_map(<[_]>::last).copied()),
        )];
        for (title, is_highest) in [
            ("The highest floors that he reached", true),
            ("The lowest floors that he reached", false),
        ] {
            let pick = |all: &[Shown<'a>]| {
                *if is_highest {
                    all.iter().rfind(is_reached)
                } else {
                    all.iter().find(is_reached)
                }
                .unwrap_or(&all[0])
            };
            let tiles = Vec::from_iter(columns.clone().map(pick));
            let is_new = |(index, it): &(usize, &Shown)| {
                it.1.is_some_and(|it| !it.is_clipped)
                    && panels.iter().all(|old| old.1[*index].0.point != it.0.point)
            };
            if tiles.iter().enumerate().filter(is_new).count() as f32
                > HIDDEN_SHARE * self.tiles as f32
            {
                panels.push((title, tiles));
            }
        }
        panels
    }

    fn draw_head(&self, page: &Page) -> Drawn {
        write(page, (MARGIN, MARGIN), &self.summary(), INK)?;
        let ramp = Vec::from_iter((0..=16_u8).map(|step| rgb(time_color(f32::from(step) / 16.0))));
        let legend = [
            (
                ramp,
                format!("reached in 0 to {:.0} s", self.chart.longest_seconds()),
            ),
            (vec![rgb(CLIPPED_COLOR)], "only through a clip".into()),
            (vec![rgb(UNREACHED_COLOR)], "not reached".into()),
            (vec![INK], "wall".into()),
            (vec![PIN], "finding, by its number".into()),
        ];
        canvas::legend(page, MARGIN + LINE + 4, legend)
    }

    fn draw_panel(&self, panel: &Page, area: &Area, view: &View, floor: &[Shown]) -> Drawn {
        let (plane, longest) = (area.ground.plane, self.chart.longest_seconds());
        let half = plane.point(Vec2::splat(area.step / 2.0), 0.0);
        for (tile, reach) in floor {
            let corners = [tile.point - half, tile.point + half].map(|it| view.pixel(it));
            panel.draw(&Rectangle::new(
                corners,
                rgb(reach_color(*reach, longest)).filled(),
            ))?;
        }
        let FlatExtent { min, max } = area.ground.bounds();
        let ends = area
            .ground
            .wall_lines(min, max)
            .map(|ends| ends.map(|it| view.pixel(plane.point(it, 0.0))));
        for ends in std::collections::BTreeSet::from_iter(ends.filter(|[from, to]| from != to)) {
            panel.draw(&PathElement::new(ends, INK.mix(0.45)))?;
        }
        panel.draw(&Circle::new(
            view.pixel(self.chart.setting.stance.position),
            6,
            WHITE.filled(),
        ))?;
        let mut taken = Vec::<(i32, i32, i32)>::new();
        for marker in &area.markers {
            let ((x, y), width) = (
                view.pixel(marker.position),
                12 + 8 * marker.name.chars().count() as i32,
            );
            panel.draw(&Circle::new((x, y), 3, WHITE.filled()))?;
            let left = (x + 7).min(panel.dim_in_pixel().0 as i32 - width);
            let is_free = |top: &i32| {
                taken.iter().all(|it| {
                    (it.2 - top).abs() >= LINE - 2 || it.1 <= left || left + width <= it.0
                })
            };
            if let Some(top) = [y - 8, y + 8, y - 26].into_iter().find(is_free) {
                taken.push((left, left + width, top));
                canvas::label(panel, (left, top), &marker.name, INK, PAPER.mix(0.7))?;
            }
        }
        let findings = self.findings.iter().enumerate().rev();
        for (index, finding) in findings.filter(|it| it.1.level == area.level) {
            let (x, y) = view.pixel(finding.at);
            canvas::label(
                panel,
                (x - 4, y - 8),
                &(index + 1).to_string(),
                PAPER,
                PIN.mix(1.0),
            )?;
        }
        let bar = (view.bounds.size().max_element() / 8.0 / area.step).ceil() * area.step;

        let (length, bottom) = ((bar * view.scale) as i32, panel.dim_in_pixel().1 as i32 - 4);
        panel.draw(&PathElement::new(
            [(0, bottom), (length, bottom)],
            FAINT_INK.stroke_width(2),
        ))?;
        canvas::label(
            panel,
            (length + 6, bottom - 12),
            &area.ruler.size(bar),
            FAINT_INK,
            PAPER.mix(0.7),
        )
    }
}
