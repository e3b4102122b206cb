//! What of a world can affect a replay. Names cannot, but for those of markers and functions.

use super::{Definition, Ellipsoid, Level, Look, MapMarker, Model, Placed, Polygon, Pose};
use super::{Statics, Subobject, Template, VertexSphere};
use crate::engine::field::digest;
use crate::engine::{digested, digested_as};
use crate::games::redguard::actor::{Attributes, Body, Bounds, ModelFlags, Surface};
use crate::games::redguard::animation::{Command, Group, Sequence};
use crate::games::redguard::math::{Angle, Angles, Matrix, Point, Position, Q8, Real, Units};
use crate::games::redguard::script::{Program, Routine};
use crate::games::redguard::weapons::{AttackMotion, Defence, Moves};

digested! {
    Level {
        number, models, statics, transients, terrain, templates, markers, program, moves;
        name, decor, is_of_an_install, scenery, stranger
    }
    Model { radius, flags, frames, faces, subobjects; name, mesh, fences, own_faces }
    Polygon { corners, normal, surface }
    Subobject { bounds, faces }
    Ellipsoid { center, radius, stretch }
    Placed { model, position, matrix, candidate_type; name }
    MapMarker { name, position, heading; about }
    Template { definition, attributes, look, borrows_model, position, angles, persistent; name }
    Definition {
        groups, bounds, fighting_bounds, fallen, radius_scale, vertex_spheres, grip_vertex, script, locations;
        name, is_stand_in
    }
    VertexSphere { vertex, offset, radius }
    Pose { model, frame }
    Program { code, symbols }
    Routine { base, length, main, hook, strings, locals; source, lines, local_names }
    Moves { attacks, defences }
    AttackMotion { group, arc, arc_center, min_range, max_range, first_collide_frame, first_defend_frame, counter }
    Defence { group, first_collide_frame, collide_duration }
}

digested_as! {
    Real: |it| it.to_array();
    Point: |it| it.to_array();
    Position: |it| it.to_array();
    Angles: |it| digest(it);
    Matrix: |it| digest(it);
    Bounds: |it| digest(it);
    Body: |it| digest(it);
    Attributes: |it| digest(it);
    Units: |it| it.0;
    Q8: |it| it.0;
    Angle: |it| it.0;
    Group: |it| it.0;
    Surface: |it| it.0;
    ModelFlags: |it| it.bits();
    Statics: |it| it.placed();
    Sequence: |it| ((it.speed, it.kind as u8), &it.commands);
    Look: |it| match it {
        Look::None => (None, None),
        Look::Static(model) => (Some(model), None),
        Look::Animated(poses) => (None, Some(poses)),
    };
    Command: |it| match *it {
        Command::Show(frame) => [0, frame, 0, 0],
        Command::End => [1, 0, 0, 0],
        Command::Repeat(target) => [2, target.into(), 0, 0],
        Command::Exit(target) => [3, target.into(), 0, 0],
        Command::Sound { effect, rate_step } => [4, effect.into(), rate_step.into(), 0],
        Command::Halt => [5, 0, 0, 0],
        Command::Shift([x, y, z]) => [6, x.into(), y.into(), z.into()],
        Command::ShiftAxis(axis, by) => [7, axis.into(), by, 0],
        Command::Turn([x, y, z]) => [8, x.into(), y.into(), z.into()],
        Command::TurnAxis(axis, by) => [9, axis.into(), by, 0],
        Command::Switch(group, start) => [10, group.0.into(), start.into(), 0],
        Command::Event(number) => [11, number, 0, 0],
        Command::Delay(ticks) => [12, ticks.into(), 0, 0],
        Command::Count(times) => [13, times.into(), 0, 0],
        Command::Loop(target) => [14, target.into(), 0, 0],
        Command::Transition { trigger, start, target } => [15, trigger.into(), start.into(), target.into()],
    };
}
