//! Steps an engine as a library: runs at the course's first wall, and prints what stopped him.
//!
//! `cargo run --no-default-features --example step`

use stridescope::engine::field::Path;
use stridescope::engine::{Detail, Input, Observer, Verdict};
use stridescope::timeline;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = timeline::open("course".as_ref())?.scene;
    let z = Path::parse("player.position.z", &*world)?;
    let input = Input {
        keys: world.game().key("forward")?,
        ..Input::default()
    };
    for frame in 1..=100 {
        let mut observer = Observer::new(Detail::Probes);
        world.update(&input, &mut observer);
        let report = observer.into_report();
        let own = report
            .stages
            .iter()
            .filter(|stage| stage.actor == world.player());
        let mut probes = own.flat_map(|stage| &stage.probes);
        if let Some(probe) =
            probes.find(|probe| probe.topic == "body" && probe.verdict == Verdict::Hit)
        {
            let place = z.get(&*world).ok_or("the player is gone")?;
            println!("frame {frame}, z {place}: {}", probe.summary);
            return Ok(());
        }
    }
    Err("he met no wall".into())
}
