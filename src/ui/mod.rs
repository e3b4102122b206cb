//! The window.
//!
//! Imports point down this list: `shell`, `games`, `panes`, `model`, `kit`. The shell owns one
//! `Workbench`: the session, what is selected, and the `Moment` on show. A pane gets it as a
//! `Desk`, which reads all of it and sends requests, which are served in order after the drawing.

mod games;
pub(crate) mod kit;
pub(crate) mod model;
pub(crate) mod panes;
pub(crate) mod shell;

use eframe::egui::ViewportBuilder;

pub(crate) use self::games::extras;
pub(crate) use self::kit::action::Viewpoint;
pub(crate) use self::panes::viewport::showing::{
    Angle, Dwell, Film, Format, Medium, windowless_graphics,
};
pub use self::shell::app::App;
use crate::timeline::{Document, Session};

/// Why the window could not be shown.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window: {0}\n`stridescope run` works without a display or a graphics driver"
)]
pub struct WindowError(String);

impl WindowError {
    /// Leaves out the line of its own source that winit puts before the cause.
    fn new(message: &str) -> Self {
        let after_place = message
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "));
        Self(after_place.map_or(message, |(_, cause)| cause).to_owned())
    }
}

/// Shows a document in a window, until the user closes it.
pub fn run(mut document: Document) -> Result<(), WindowError> {
    let (plan, session) = (document.sweep.take(), Session::new(document));
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_app_id("stridescope")
            .with_icon(
                eframe::icon_data::from_png_bytes(include_bytes!("icon.png")).unwrap_or_default(),
            )
            .with_inner_size([1600.0, 900.0])
            .with_min_inner_size([640.0, 400.0]),
        ..Default::default()
    };
    let folder = shell::settings::user_folder();
    eframe::run_native(
        "Stridescope",
        options,
        Box::new(|context| {
            kit::keymap::read_layout(&context.egui_ctx);
            Ok(Box::new(
                App::new(context, session, folder).with_sweep(plan),
            ))
        }),
    )
    .map_err(|error| match error {
        eframe::Error::Wgpu(cause) => {
            WindowError(format!("no graphics adapter or driver works ({cause})"))
        }
        other => WindowError::new(&other.to_string()),
    })
}
