//! Single rules on plain numbers, so that outside results can be tested against the code that a
//! scene runs. This serves the conformance tests, and is no part of the stable interface.

use super::actor::{Body, Bounds, Surface};
use super::animation::Group;
use super::collision::{Face, Sides, Sweep, classify, standing_y};
use super::level::{Ground, Polygon, Terrain, Window};
use super::math::{
    self, Angle, Angles, Matrix, Normal, Point, Position, Q8, Real, Triple, Units, Word,
};
use super::motion::{self, Side, Stepper};
use super::settings::Settings;
use super::state::State;
use super::update::Turn;
use crate::engine::{Detail, FaceClass, Keys, Observer, Report, World};

type Xyz = [i32; 3];

/// A rule that runs as the player, with the clock as it stands.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Counts an update that took this many BIOS ticks.
    Measure(i32),
    /// Smooths the frame rate and derives the next scale.
    DeriveScale,
    /// Builds up the turn rates.
    SampleKeys,
    /// Turns and banks by those rates.
    Turn,
    /// Steps as the script function with this name does.
    Step(&'static str),
    /// Requests a group, with a speed modifier.
    Request(i16, u8),
    /// Forces a group, with a speed modifier.
    Force(i16, u8),
    /// Makes a group the current one, without advancing it.
    Select(i16),
    /// Makes a group the default one.
    Default(i16),
    /// Advances the animation.
    Advance,
}

/// Runs one rule on a Redguard state.
pub fn apply(world: &mut dyn World, rule: Rule, keys: Keys) -> Option<Report> {
    let mut observer = Observer::new(Detail::Events);
    observer.begin_stage(&super::update::stages::CONTROLLER, None);
    let state: &mut State = (world as &mut dyn std::any::Any).downcast_mut()?;
    state.act(keys, &mut observer, |turn| {
        turn.with_actor(turn.player(), |turn| run(turn, rule))
    })??;
    Some(observer.into_report())
}

fn run(turn: &mut Turn, rule: Rule) -> Option<()> {
    match rule {
        Rule::Measure(bios_ticks) => _ = turn.state.clock.measure(bios_ticks),
        Rule::DeriveScale => turn
            .state
            .clock
            .derive_scale(&turn.state.settings, turn.observer),
        Rule::SampleKeys => turn.sample_keys(),
        Rule::Turn => turn.turn_by_keys(),
        Rule::Step(name) => {
            use Stepper::{
                MoveBackward, MoveForward, MoveLeft, MoveRight, WalkBackward, WalkForward,
            };
            let steppers = [
                MoveForward,
                WalkForward,
                MoveBackward,
                WalkBackward,
                MoveLeft,
                MoveRight,
            ];
            turn.step(
                steppers
                    .into_iter()
                    .find(|stepper| format!("{stepper:?}") == name)?,
            );
        }
        Rule::Request(group, modifier) => turn.request_slowed(Group(group), modifier),
        Rule::Force(group, modifier) => turn.force_slowed(Group(group), modifier),
        Rule::Select(group) => {
            turn.make_pending(Group(group), 0);
            turn.actor.animation.start_pending();
        }
        Rule::Default(group) => turn.change_default_group(Group(group)),
        Rule::Advance => turn.advance_animation(),
    }
    Some(())
}

/// What only a look at the player can tell.
pub struct Readings {
    /// The place that a forward walk tests.
    pub forward_probe: Xyz,
    /// How far below his origin the ground is, to a whole map unit.
    pub clearance: i32,
    /// The length of his script's bytecode.
    pub script_bytes: u32,
    /// The name and frame of the model that he shows.
    pub pose: Option<(String, usize)>,
}

/// Reads a Redguard state without changing it.
pub fn readings(world: &dyn World) -> Option<Readings> {
    let mut state = world.downcast_ref::<State>()?.clone();
    state.act(Keys::NONE, &mut Observer::off(), |turn| {
        turn.with_actor(turn.player(), |turn| Readings {
            forward_probe: raw(turn.step_probe_position(Side::Forward)),
            clearance: (0..2000)
                .map(Units)
                .take_while(|&least| turn.has_clearance(Sweep::Down, least))
                .last()
                .map_or(0, |least| least.q8().0),
            script_bytes: turn.template.definition.script.length,
            pose: (turn.template.pose(turn.actor.animation.frame))
                .map(|pose| (turn.level.models[pose.model].name.clone(), pose.frame)),
        })
    })
}

fn raw<T: Word>(triple: Triple<T>) -> Xyz {
    triple.to_array().map(Word::raw)
}

fn q8(xyz: Xyz) -> Position {
    Position::from(xyz.map(Q8))
}

fn angles(pitch_heading_roll: Xyz) -> Angles {
    Angles::from(pitch_heading_roll.map(Angle))
}

/// Map units in Q8.
pub fn to_q8(units: i32) -> i32 {
    Units(units).q8().0
}

/// A position in whole map units.
pub fn to_units(position: Xyz) -> Xyz {
    raw(q8(position).units())
}

/// An entry of the rotation table.
pub fn rotation_table(index: i32) -> f32 {
    let entry = if index < 2048 {
        math::trig(Angle(index)).0
    } else {
        math::trig(Angle(index - 512)).1
    };
    entry as f32
}

/// Moves a position along a heading.
pub fn translate(position: Xyz, heading: i32, distance: i32) -> Xyz {
    raw(math::translate(q8(position), Angle(heading), Q8(distance)))
}

/// Turns a level offset into world axes.
pub fn rotate_offset(x: i32, z: i32, heading: i32) -> Xyz {
    raw(math::rotate_offset(Q8(x), Q8(z), Angle(heading)))
}

/// The heading that a displacement points along.
pub fn heading_of(displacement: Xyz) -> i32 {
    math::heading_of(q8(displacement)).0
}

/// The rounded length.
pub fn length(vector: Xyz) -> i32 {
    q8(vector).length().0
}

/// A matrix after the refresh for a change of angles.
pub fn refreshed(rows: [[f32; 3]; 3], change: Xyz) -> [[f32; 3]; 3] {
    Matrix { rows }.refreshed(angles(change)).rows
}

/// A vector turned by an actor's own matrix, or by the one that collision builds.
pub fn transformed(vector: Xyz, orientation: Xyz, for_collision: bool) -> Xyz {
    let build = if for_collision {
        Matrix::for_collision
    } else {
        Matrix::of
    };
    raw(build(angles(orientation)).to_world(q8(vector)))
}

/// The length of a step during start-up.
pub fn ramp(step_type: u8, steps_taken: u8, full: i32) -> i32 {
    motion::ramp(step_type, steps_taken, Q8(full)).0
}

/// The height of a jump in 256ths of its peak.
pub fn vertical_factor(timer: u8) -> Option<i32> {
    motion::vertical_factor(timer)
}

/// The Y and the radius of each sphere that bounds are filled with.
pub fn spheres(
    positive: Xyz,
    negative: Xyz,
    radius_scale: i32,
    post_collide_height: i32,
) -> Vec<(i32, i32)> {
    let bounds = Bounds::new(
        Point::from(positive.map(Units)),
        Point::from(negative.map(Units)),
    );
    let settings = Settings {
        post_collide_height: Units(post_collide_height),
        ..Settings::default()
    };
    let spheres = Body::fitted(&bounds, radius_scale, &settings).spheres;
    spheres
        .iter()
        .map(|sphere| (sphere.center.y.0, sphere.radius.0))
        .collect()
}

/// The map coordinate and the cell at which the window of active cells starts.
pub fn window_start(center: i32) -> (i32, u8) {
    let window = Window::around(Point::from([Units(center); 3]));
    (Window::start(Units(center)).0, window.first.0[0])
}

/// A difference of headings as collision folds it, and whether the face then opposes the move.
pub fn facing(difference: i32) -> (i32, bool) {
    let folded = Angle(difference).folded_short();
    (folded.0, motion::faces_movement(folded))
}

/// Where a move along a wall ends; none if the wall stops it.
pub fn slide_along(previous: Xyz, attempted: Xyz, wall: Xyz, slide_range: i32) -> Option<Xyz> {
    motion::slide_along(q8(previous), q8(attempted), wall.into(), slide_range).map(raw)
}

/// The heading after a slide along a wall.
pub fn wall_heading(heading: i32, course: i32, wall: Xyz) -> i32 {
    motion::adjusted_heading(Angle(heading), Angle(course), wall.into()).0
}

/// How far faces with these normals push out an actor that has moved this far.
pub fn push_out(normals: &[Xyz], moved: Xyz, least: i32) -> Xyz {
    let sum = normals
        .iter()
        .fold(Normal::default(), |sum, &normal| sum + normal.into());
    raw(motion::push_out(
        sum,
        normals.len().max(1) as i32,
        q8(moved),
        Units(least),
    ))
}

/// One face of a model, which is met from both sides.
pub struct Triangle(Polygon, [Real; 3]);

impl Triangle {
    /// The face that these corners wind around, unless they are in one line.
    pub fn through(corners: [[f32; 3]; 3]) -> Option<Self> {
        let vertices = corners.map(Real::from);
        Some(Self(
            Polygon::through(vec![0, 1, 2], &vertices, Surface::UNKNOWN)?,
            vertices,
        ))
    }

    /// Its normal as it is stored.
    pub fn normal(&self) -> [f32; 3] {
        self.0.normal.to_array()
    }

    /// Where a sphere touches it.
    pub fn sphere_contact(&self, center: [f32; 3], radius: f64) -> Option<[f32; 3]> {
        let contact = self
            .face()
            .meet_sphere(Real::from(center).wide(), radius, Sides::Both);
        Some(contact.ok()?.stored().to_array())
    }

    /// Where a segment crosses it.
    pub fn segment_contact(&self, from: [f32; 3], to: [f32; 3]) -> Option<[f32; 3]> {
        let [from, to] = [from, to].map(|end| Real::from(end).wide());
        let (contact, _) = self.face().meet_segment(from, to, Sides::Both).ok()?;
        Some(contact.stored().to_array())
    }

    fn face(&self) -> Face<'_> {
        Face {
            polygon: &self.0,
            vertices: &self.1,
        }
    }
}

/// The tile, the height and the normal under a point of terrain that has these vertices.
pub fn terrain_under(vertices: &[Xyz], x: i32, z: i32) -> Option<([i32; 2], f32, Xyz)> {
    let mut terrain = Terrain::new(None);
    for &[x, y, z] in vertices {
        terrain.set_height(x >> 8, z >> 8, y as f32);
    }
    let point = Point::from([x, 0, z].map(Units));
    let ground = terrain.ground_at(point).ok()??;
    Some((
        Terrain::tile_at(point).into(),
        ground.height,
        raw(ground.normal),
    ))
}

/// The class of terrain with this height and normal, and the Y of an actor that stands on it.
pub fn stand_on(
    height: f32,
    normal: Xyz,
    leg_height: i32,
    standing_height: i32,
) -> (FaceClass, i32) {
    let ground = Ground {
        height,
        normal: normal.into(),
        triangle: Default::default(),
        face: 0,
    };
    let settings = Settings {
        standing_height: Units(standing_height),
        ..Settings::default()
    };
    (
        classify(ground.normal),
        standing_y(ground.whole_height(), Units(leg_height), &settings).0,
    )
}
