//! Installs, on a miniature one in both generations of models.

mod actors;
mod damage;
mod layouts;
pub mod miniature;
mod play;
mod tolerance;

use miniature::{Edition, Install};

use crate::rig::Rig;

const EDITIONS: [Edition; 2] = [Edition::Gog, Edition::Steam];

/// Everything is read at once, so the folder need not outlive this.
fn open(install: &Install) -> Rig {
    Rig::open(install.written().path().to_str().unwrap())
}

fn gog() -> Install {
    Install::new(Edition::Gog)
}
