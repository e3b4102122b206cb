//! The viewport for others to see: a picture to paste or save, and a stretch of frames as a GIF.

mod film;
mod studio;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use eframe::egui::{Align2, ColorImage, Context, Rect, Ui, Vec2};
use eframe::egui_wgpu::RenderState;

use super::cards::float;
use super::view::SessionView;
use crate::system::canvas;
use crate::system::files::{Replace, WriteError};
use crate::system::job::Job;
use crate::ui::kit::widgets::progress;
use crate::ui::model::workbench::{Desk, Request, Workbench};
pub use film::{Angle, Dwell, Film};
use studio::Studio;
pub use studio::{Format, windowless_graphics};

/// A GIF from the window is no wider, in pixels, so that it stays small enough to send.
const WIDEST_GIF: f32 = 800.0;
/// With no frames selected, it has up to this many on each side of the one on show.
const FRAMES_AROUND: usize = 150;
const NO_GRAPHICS: &str = "No picture can be made without a graphics driver.";

/// What a file's name asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Png,
    Gif,
}

impl Medium {
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        match path.extension().map(|it| it.to_ascii_lowercase()) {
            Some(png) if png == "png" => Ok(Self::Png),
            Some(gif) if gif == "gif" => Ok(Self::Gif),
            _ => Err("its name must end in .png or .gif"),
        }
    }
}

/// The frames that the window would put in a GIF.
pub fn frames_to_film(bench: &Workbench) -> RangeInclusive<usize> {
    let (frame, last) = (bench.session.frame(), bench.session.last_frame());
    let around = frame.saturating_sub(FRAMES_AROUND)..frame + FRAMES_AROUND;
    let frames = bench.selection.clone().unwrap_or(around);
    frames.start.min(last)..=frames.end.min(last)
}

fn write_png(out: &mut dyn Write, image: &ColorImage) -> io::Result<()> {
    let pixels = Vec::from_iter(image.pixels.iter().flat_map(|it| [it.r(), it.g(), it.b()]));
    canvas::encode_png(out, (image.width() as u32, image.height() as u32), &pixels)
}

/// Makes the window's pictures and films.
pub struct Photographer {
    graphics: Option<RenderState>,
    /// The viewport's size when it was last on show.
    size: Vec2,
    job: Option<(PathBuf, Job<Result<(), WriteError>>)>,
}

impl Photographer {
    pub fn new(graphics: Option<RenderState>) -> Self {
        Self {
            graphics,
            size: Vec2::new(800.0, 450.0),
            job: None,
        }
    }

    fn format(&self, ctx: &Context) -> Format {
        Format {
            size: self.size,
            pixels_per_point: ctx.pixels_per_point(),
            theme: ctx.theme(),
        }
    }

    fn picture(
        &self,
        ctx: &Context,
        view: &SessionView,
        bench: &mut Desk,
    ) -> Result<ColorImage, String> {
        let mut studio = Studio::new(self.graphics.clone().ok_or(NO_GRAPHICS)?, self.format(ctx));
        let mut twin = SessionView::new(bench, view.framing.stilled());
        twin.refresh_trail(bench);
        let mut draw = |ui: &mut Ui, renderer: &mut _| {
            twin.show_off(ui, bench, renderer, bench.gist.text.as_deref())
        };
        // A card is placed by the size that it had before, and labels by where the card was.
        (0..2).for_each(|_| studio.rehearse(1.0, &mut draw));
        studio.shoot(1.0, draw)
    }

    pub fn copy(&self, ctx: &Context, view: &SessionView, bench: &mut Desk) {
        let copied = self.picture(ctx, view, bench).map(|it| ctx.copy_image(it));
        bench.send(copied.map_or_else(Request::Complain, |()| {
            Request::Inform("Copied the picture.".into())
        }));
    }

    pub fn save(
        &mut self,
        ctx: &Context,
        view: &SessionView,
        bench: &mut Desk,
        path: &Path,
        replaces: bool,
    ) {
        let target = bench.session.target(path, Replace::when(replaces));
        if Medium::of(path) == Ok(Medium::Png) {
            let picture = self.picture(ctx, view, bench);
            let saved = picture.and_then(|it| {
                target
                    .write(|out| write_png(out, &it))
                    .map_err(|it| it.to_string())
            });
            return bench.send(saved.map_or_else(Request::Complain, |()| {
                Request::Inform(format!("Saved {}", path.display()))
            }));
        }
        let Some(graphics) = self.graphics.clone().filter(|_| self.job.is_none()) else {
            return bench.send(Request::error(
                self.job
                    .as_ref()
                    .map_or(NO_GRAPHICS, |_| "Another GIF is still being made."),
            ));
        };
        let branch = bench.branch().clone();
        let film = Film {
            timeline: bench.timeline().detach(&branch),
            extras_of: bench.extras_of,
            frames: frames_to_film(bench),
            dwell: bench.gist.text.clone().map(|text| Dwell {
                frame: bench.moment.stamp.frame,
                text,
                probes: bench.gist.probes.clone(),
            }),
            caption: None,
            angle: Angle::Own(Box::new(view.framing.clone())),
            layers: bench.layers.clone(),
            format: Format {
                size: self.size * (WIDEST_GIF / self.size.x).min(1.0),
                pixels_per_point: 1.0,
                ..self.format(ctx)
            },
        };
        self.job = Some((
            path.into(),
            Job::spawn(move |progress| film.write(graphics, &target, progress)),
        ));
    }

    pub fn poll(&mut self, ctx: &Context, bench: &Workbench) {
        if bench.is_filming != self.job.is_some() {
            bench.send(Request::NoteFilming(self.job.is_some()));
        }
        let Some((path, job)) = &mut self.job else {
            return;
        };
        bench.send(match job.poll() {
            None => return ctx.request_repaint_after_secs(0.2),
            Some(Ok(Ok(()))) => Request::Inform(format!("Saved {}", path.display())),
            Some(Ok(Err(error))) => Request::error(error),
            Some(Err(fault)) => Request::error(format!("The GIF was stopped by {fault}.")),
        });
        self.job = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui, picture: Rect) {
        self.size = picture.size();
        if let Some((_, job)) = &self.job {
            let mut is_stopped = false;
            float(ui, "film", picture, Align2::CENTER_CENTER, 220.0, |ui| {
                ui.strong("Making the GIF…");
                is_stopped = progress(ui, job.fraction());
            });
            self.job.take_if(|_| is_stopped);
        }
    }
}
