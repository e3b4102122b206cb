//! A stretch of frames as a GIF, or one of them as a PNG. It plays in a workbench of its own.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use eframe::egui::ColorImage;
use eframe::egui_wgpu::RenderState;

use super::studio::{Format, Studio};
use super::{Medium, write_png};
use crate::engine::{Game, ProbeId, grouped};
use crate::system::files::{Target, WriteError};
use crate::timeline::{Answer, Progress, Session, Timeline};
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::extras::Extras;
use crate::ui::model::gist::Gist;
use crate::ui::model::layers::Layers;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::viewport::framing::Framing;
use crate::ui::panes::viewport::view::SessionView;

/// The most frames of one GIF.
pub const MOST_FRAMES: usize = 3000;
/// Browsers slow down a GIF whose pictures are much shorter, so at high frame rates some are left out.
const LEAST_SECONDS: f32 = 0.04;
/// How long it dwells on the answer, and on its last picture.
const ANSWER_SECONDS: f32 = 3.0;
const END_SECONDS: f32 = 1.0;
/// The pictures in which the camera swings round to the answer.
const SWING_PICTURES: usize = 10;
/// Of `gif`'s search for a palette, from 1 for the best to 30 for the quickest.
const PALETTE_SPEED: i32 = 10;

/// Where a film is seen from.
pub enum Angle {
    Named(Viewpoint),
    /// The window's.
    Own(Box<Framing>),
}

/// A frame that a film stops at. Its words are the caption from there on.
pub struct Dwell {
    pub frame: usize,
    pub text: String,
    pub probes: Vec<ProbeId>,
}

impl Dwell {
    pub fn on(answer: Answer) -> Option<Self> {
        Some(Self {
            frame: answer.frame?,
            text: answer.text,
            probes: answer.probes,
        })
    }
}

pub struct Film {
    pub timeline: Timeline,
    pub extras_of: fn(&Game) -> &'static Extras,
    /// A PNG shows the last of them.
    pub frames: RangeInclusive<usize>,
    pub dwell: Option<Dwell>,
    /// Words for the whole of it, in place of the answer's.
    pub caption: Option<String>,
    pub angle: Angle,
    pub layers: Layers,
    pub format: Format,
}

/// A film that is being made.
struct Take {
    bench: Workbench,
    view: SessionView,
    studio: Studio,
    caption: Option<String>,
}

impl Film {
    /// The file is whole, or not there.
    pub fn write(
        self,
        graphics: RenderState,
        target: &Target,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        let medium = Medium::of(target.path()).map_err(|it| target.failure(it))?;
        let (first, last) = (*self.frames.start(), *self.frames.end());
        if medium == Medium::Gif && last - first > MOST_FRAMES {
            return Err(target.failure(format!(
                "a GIF has at most {} frames, and these are {}",
                grouped(MOST_FRAMES),
                grouped(last - first)
            )));
        }
        let mut bench = Workbench::new(Session::of_timeline(self.timeline), self.extras_of);
        bench.layers = self.layers;
        target.write(|out| {
            bench
                .go_and_wait(if medium == Medium::Gif { first } else { last }, progress)
                .map_err(io::Error::other)?;
            let framing = match self.angle {
                Angle::Own(framing) => *framing,
                Angle::Named(viewpoint) => {
                    let mut framing = Framing::new(&bench);
                    if viewpoint != Viewpoint::Game {
                        framing.perform(Action::Look(viewpoint), &bench);
                    }
                    framing
                }
            };
            let view = SessionView::new(&bench, framing);
            let mut take = Take {
                bench,
                view,
                studio: Studio::new(graphics, self.format),
                caption: self.caption,
            };
            match medium {
                Medium::Gif => take.reel(out, self.frames, self.dwell.as_ref(), progress),
                Medium::Png => {
                    if let Some(dwell) = self.dwell.filter(|it| it.frame == last) {
                        take.bench.gist =
                            Gist::explained(&dwell.text, &dwell.probes, &take.bench.moment);
                    }
                    take.caption = take.caption.or(take.bench.gist.text.clone());
                    take.settle();
                    write_png(out, &take.picture(LEAST_SECONDS)?)
                }
            }
        })
    }
}

impl Take {
    /// Lets the camera and the cards come to rest.
    fn settle(&mut self) {
        for _ in 0..SWING_PICTURES {
            self.studio.rehearse(0.1, |ui, renderer| {
                self.view
                    .show_off(ui, &self.bench, renderer, self.caption.as_deref())
            });
        }
    }

    fn picture(&mut self, seconds: f32) -> io::Result<ColorImage> {
        self.view.refresh_trail(&mut self.bench.desk());
        let shot = self.studio.shoot(seconds, |ui, renderer| {
            self.view
                .show_off(ui, &self.bench, renderer, self.caption.as_deref())
        });
        shot.map_err(io::Error::other)
    }

    fn reel(
        &mut self,
        out: &mut dyn Write,
        frames: RangeInclusive<usize>,
        dwell: Option<&Dwell>,
        progress: &Progress,
    ) -> io::Result<()> {
        let (first, last) = (*frames.start(), *frames.end());
        self.bench.playback.play();
        self.settle();
        let mut reel = Reel::new(out, self.picture(0.0)?)?;
        let (mut owed, mut is_playing) = (0.0, true);
        for frame in frames {
            progress
                .report(frame - first, last - first)
                .map_err(io::Error::other)?;
            self.bench
                .go_and_wait(frame, &Progress::default())
                .map_err(io::Error::other)?;
            owed += if frame > first {
                self.bench.moment.world().seconds_passed() as f32
            } else {
                0.0
            };
            if let Some(dwell) = dwell.filter(|it| it.frame == frame) {
                self.bench.gist = Gist::explained(&dwell.text, &dwell.probes, &self.bench.moment);
                self.caption.get_or_insert_with(|| dwell.text.clone());
                for _ in 0..SWING_PICTURES {
                    reel.add(
                        std::mem::replace(&mut owed, LEAST_SECONDS),
                        self.picture(LEAST_SECONDS * 2.0)?,
                    )?;
                }
                (owed, is_playing) = (ANSWER_SECONDS, false);
            } else if owed >= LEAST_SECONDS || frame == last {
                self.bench.playback.play();
                let seconds = if std::mem::replace(&mut is_playing, true) {
                    owed
                } else {
                    LEAST_SECONDS
                };
                reel.add(std::mem::take(&mut owed), self.picture(seconds)?)?;
            }
        }
        reel.flush(owed.max(END_SECONDS))
    }
}

/// A GIF's pictures. Each is written when the next comes, which tells how long it lasted.
struct Reel<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    waiting: ColorImage,
    /// What rounding to hundredths of a second has left over.
    lag: f32,
}

impl<'a> Reel<'a> {
    fn new(out: &'a mut dyn Write, first: ColorImage) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(out, first.width() as u16, first.height() as u16, &[])
            .map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            waiting: first,
            lag: 0.0,
        })
    }

    /// Adds a picture that comes some time after the one before.
    fn add(&mut self, after: f32, picture: ColorImage) -> io::Result<()> {
        if after > 0.0 {
            self.flush(after)?;
        }
        self.waiting = picture;
        Ok(())
    }

    fn flush(&mut self, seconds: f32) -> io::Result<()> {
        let [width, height] = self.waiting.size.map(|it| it as u16);
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, self.waiting.as_raw_mut(), PALETTE_SPEED);
        frame.delay = ((seconds + self.lag) * 100.0).round().max(2.0) as u16;
        self.lag += seconds - f32::from(frame.delay) / 100.0;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}
