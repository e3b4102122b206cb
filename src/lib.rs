//! Exact reimplementations of three games' character movement, and a debugger around them.
//!
//! | Module | Is for |
//! |---|---|
//! | [`engine`] | stepping a [`World`](engine::World), reading and setting its fields, observing its probes |
//! | [`timeline`] | opening scenes and recordings, travelling through them, [comparing](timeline::Timeline::compare) with a port, [exporting](timeline::Session::export), and [sweeps](timeline::sweep) |
//! | [`console`] | running the same lines as `stridescope run` |
//! | [`registry`] | listing the engines and the built-in scenes |
//!
//! ```
//! use stridescope::console;
//! use stridescope::engine::field::{Path, Value};
//! use stridescope::engine::{Detail, Input, Observer};
//! use stridescope::timeline::Session;
//!
//! // A session records what is done to it. Fairlight's knight walks 2 units an update.
//! let mut session = Session::open("fairlight")?;
//! for line in ["step", "set player.z 110", "hold z_plus", "step 3"] {
//!     console::execute(&mut session, line)?;
//! }
//! let z = Path::parse("player.z", session.state())?;
//! assert_eq!(z.get(session.state()), Some(Value::Int(116)));
//!
//! // A state is a plain value, which can be changed and stepped by itself.
//! let mut world = session.state().snapshot();
//! z.set(world.as_mut(), Value::Int(120))?;
//! let mut observer = Observer::new(Detail::Probes);
//! world.update(&Input::default(), &mut observer);
//! assert!(observer.into_report().probes().any(|probe| probe.rule.id == "try.step"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(
    not(feature = "gui"),
    allow(
        dead_code,
        unused_imports,
        reason = "some items serve only the window; the default build finds what is really unused"
    )
)]

mod cli;
pub mod console;
pub mod engine;
mod games;
mod mesh;
pub mod registry;
mod system;
pub mod timeline;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

/// The whole of the `stridescope` program.
#[doc(hidden)]
pub use cli::main;

/// The crate whose vectors hold the points of probes and shapes.
pub use glam;
