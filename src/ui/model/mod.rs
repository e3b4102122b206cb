//! What the panes share: the moment, the selection and playback.

pub(crate) mod controls;
pub(crate) mod faces;
pub(crate) mod focus;
pub(crate) mod ghost;
pub(crate) mod moment;
pub(crate) mod playback;
pub(crate) mod question;
pub(crate) mod workbench;
