//! What the panes share: the moment, the selection and playback.

pub(crate) mod controls;
mod exhibit;
pub(crate) mod explorer;
pub(crate) mod extras;
pub(crate) mod faces;
pub(crate) mod focus;
pub(crate) mod ghost;
pub(crate) mod gist;
pub(crate) mod layers;
pub(crate) mod moment;
pub(crate) mod pane;
pub(crate) mod playback;
pub(crate) mod sweeper;
pub(crate) mod workbench;
