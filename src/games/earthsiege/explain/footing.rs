//! The probe of a body against a list of hills or buildings.

use super::{contact_at, margin, noted};
use crate::engine::{Candidate, Probe, Rule, Shape, Verdict};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::math::Vector;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::scenery::Footing;
use crate::games::earthsiege::view::{cell_target, shapes};

pub fn objects(
    level: &Level,
    rule: &'static Rule,
    position: Vector,
    footings: &[(usize, Footing)],
) -> Probe {
    let mut probe = Probe::new(rule, vec![Shape::Point(position.drawn())]);
    let candidates = footings
        .iter()
        .map(|&(index, footing)| object(level, index, position, footing));
    probe.candidates = candidates.collect();
    let over = probe
        .candidates
        .iter()
        .zip(footings)
        .rfind(|(_, (_, footing))| matches!(footing, Footing::Over { .. }));
    match over.map(|(candidate, _)| candidate.clone()) {
        Some(it) => probe
            .conclude(it.verdict, format!("{}: {}", it.label, it.reason))
            .with_margin(it.margin),
        None => probe.conclude(Verdict::Miss, "outside every object's radius"),
    }
}

fn object(level: &Level, index: usize, position: Vector, footing: Footing) -> Candidate {
    let (object, label) = (&level.objects[index], level.label(index));
    let (local, cell @ [column, row], height) = match footing {
        Footing::Over {
            local,
            cell,
            height,
        } => (local, cell, height),
        Footing::Outside { distance } => {
            return Candidate {
                shape: Some(shapes::dist2_ring(
                    object.placement.translation,
                    object.radius,
                )),
                margin: margin(rules::SCENERY_WITHIN_RADIUS, distance, object.radius),
                ..Candidate::new(label, Verdict::Miss, "outside its radius")
            };
        }
    };
    let (verdict, reason) = match (height, object.field.index(cell)) {
        (0, None) => (
            Verdict::Miss,
            format!("cell {column}, {row} is outside the grid"),
        ),
        (0, _) => (Verdict::Miss, format!("cell {column}, {row} is empty")),
        _ => (
            Verdict::Hit,
            format!("stands in cell {column}, {row}, which is solid"),
        ),
    };
    let candidate = Candidate::new(label, verdict, reason);
    Candidate {
        contact: contact_at(position).filter(|_| height != 0),
        margin: margin(rules::SCENERY_HAS_HEIGHT, height, 0),
        ..in_cell(level, index, local, height, candidate)
    }
}

/// Adds the cell of an object that a point of its model is over, and that is this high there.
pub(super) fn in_cell(
    level: &Level,
    index: usize,
    local: Vector,
    height: i32,
    candidate: Candidate,
) -> Candidate {
    let object = &level.objects[index];
    let cell @ [column, row] = object.field.cell_at(local.x.into(), local.y.into());
    let outline = shapes::cell_outline(object, cell, height);
    Candidate {
        target: cell_target(level, index, cell),
        shape: Some(Shape::Polygon(outline.into())),
        facts: noted([
            (facts::OBJECT, index as i64),
            (facts::COLUMN, column),
            (facts::ROW, row),
            (facts::MODEL_X, local.x.into()),
            (facts::MODEL_Y, local.y.into()),
        ]),
        ..candidate
    }
}
