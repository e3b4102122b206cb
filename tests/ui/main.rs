//! Drives the window through AccessKit, with no display. Tests with `pixel` in their names need a
//! graphics driver and are ignored by default.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod adjusting;
mod answers;
mod careless;
mod earthsiege;
mod exploring;
mod faults;
mod files;
mod formats;
mod inspector;
mod keys;
mod layouts;
mod levels;
mod meshes;
mod panes;
mod past;
mod pixels;
mod redguard;
mod rig;
mod scrolling;
mod searches;
mod seeing;
mod small;
mod survival;
mod sweeps;
mod transport;
mod viewport;
