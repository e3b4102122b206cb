//! Values that the game never has.

use stridescope::engine::field::{self, Format, Path, Value};
use stridescope::engine::{Detail, Input, Observer, World};
use stridescope::timeline::Session;

/// The course has thousands of fields, so those this far apart are tried together.
const STRIDE: usize = 61;

/// Runs some updates, and asks for all that the window would.
fn run_and_show(world: &mut dyn World, inputs: &[Input]) {
    let show = |world: &dyn World| {
        for id in world.actor_ids() {
            world.actor_view(id);
        }
        (world.ending(), world.on_safe_ground(), world.level_index())
    };
    show(world);
    for input in inputs {
        world.seconds_per_update(input);
        world.update(input, &mut Observer::new(Detail::Probes));
    }
    show(world);
}

#[test]
fn every_field_survives_its_extremes_on_a_lift_and_on_a_ledge() {
    for (example, frame) in [("course/lift", 12), ("course/hang", 26)] {
        let mut session = Session::open(example).unwrap();
        let start = session.timeline().state_at(frame);
        let mut fields = Vec::new();
        field::walk(start.as_ref(), &Path::root(), &mut |indices, _| {
            let path = Path::from(indices);
            let scalar = path.scalar(start.as_ref()).unwrap();
            let extremes = match scalar.format {
                Format::Float => [f32::MIN, f32::MAX, 0.0].map(Value::Float),
                _ => [scalar.min, scalar.max, 0].map(Value::Int),
            };
            fields.push((path, extremes));
        });
        assert!(fields.len() > 5000);
        for (first, which) in (0..STRIDE).flat_map(|first| [0, 1, 2].map(|which| (first, which))) {
            let mut world = start.snapshot();
            for (path, extremes) in fields.iter().skip(first).step_by(STRIDE) {
                path.set(world.as_mut(), extremes[which]).unwrap();
            }
            run_and_show(
                world.as_mut(),
                &session.recording().current.inputs[frame..][..3],
            );
        }
    }
}
