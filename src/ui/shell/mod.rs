//! The application around the panes: the dock, the menus, files and settings.

pub(crate) mod app;
pub(crate) mod chrome;
pub(crate) mod dock;
pub(crate) mod files;
pub(crate) mod keyboard;
pub(crate) mod reload;
pub(crate) mod settings;
