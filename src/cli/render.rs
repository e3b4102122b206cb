//! `stridescope render`: a recording as a GIF or a PNG.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Status;
use super::mesh::MeshArguments;

/// The least and the greatest side of a picture, in pixels.
const SIDES: RangeInclusive<u16> = 160..=4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording or a built-in example; for a PNG also a scene, a mesh or a snapshot
    path: PathBuf,
    /// The file to write: .gif or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The frames of a GIF, such as 10..60 [default: all]; or the one of a PNG [default: the answer's, or the last]
    #[arg(long, alias = "frame", value_name = "FRAMES", value_parser = frames)]
    frames: Option<RangeInclusive<usize>>,
    /// The question whose answer it stops at and shows, as for `ask` [default: a surprise at the end, unless it is a route]
    #[arg(long, value_name = "QUESTION")]
    ask: Option<String>,
    /// Stop at no answer
    #[arg(long, conflicts_with = "ask")]
    no_answer: bool,
    /// A caption of your own
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Where it is seen from
    #[arg(long, value_enum, ignore_case = true, default_value_t = View::Game)]
    view: View,
    /// The width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "800x450", value_parser = size)]
    size: [u16; 2],
    /// Use the light theme
    #[arg(long)]
    light: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    mesh: MeshArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Game,
    Close,
    Top,
    Side,
    Iso,
}

fn frames(text: &str) -> Result<RangeInclusive<usize>, String> {
    crate::console::frame_range(text).ok_or("write a frame, or a range such as 10..60".into())
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |it: &str| it.trim().parse().ok().filter(|it| SIDES.contains(it));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!(
        "write a size such as 800x450, with sides from {} to {}",
        SIDES.start(),
        SIDES.end()
    ))
}

impl Arguments {
    #[cfg(not(feature = "gui"))]
    pub fn execute(self) -> anyhow::Result<Status> {
        anyhow::bail!("this build cannot draw (it lacks the `gui` feature)")
    }

    #[cfg(feature = "gui")]
    pub fn execute(self) -> anyhow::Result<Status> {
        use anyhow::{anyhow, ensure};
        use eframe::egui::{Theme, vec2};

        use super::interruption::Interruption;
        use crate::system::files::Replace;
        use crate::timeline::Session;
        use crate::ui::{
            Angle, Dwell, Film, Format, Medium, Viewpoint, extras, windowless_graphics,
        };

        /// Unless a question is named, an earlier surprise is passed over.
        const RECENT_SECONDS: f64 = 1.5;

        let medium = Medium::of(&self.out).map_err(|it| anyhow!("{}: {it}", self.out.display()))?;
        let mut session = Session::new(self.mesh.open(&self.path)?);
        let (name, last) = (self.path.display(), session.last_frame());
        let mut frames = self.frames.clone().unwrap_or(0..=last);
        ensure!(*frames.end() <= last, "{name}: it ends at frame {last}");
        ensure!(
            medium == Medium::Png || frames.start() < frames.end(),
            "{name}: a GIF needs more than one frame; give a recording, or write a .png"
        );
        let target = session.target(&self.out, Replace::when(self.force));
        target.check().map_err(super::advise)?;
        let interruption = Interruption::catch()?;
        let mut answer = None;
        // A stumble on the way is not what a route is about.
        let is_wanted =
            self.ask.is_some() || !(self.no_answer || session.recording().current.is_route());
        if is_wanted && last > 0 {
            let inquiry = session
                .timeline()
                .inquiry(self.ask.as_deref(), *frames.end())
                .map_err(|it| anyhow!("{name}: {it}"))?;
            let Ok(found) = inquiry.without_remedies().run(&interruption.progress) else {
                return Ok(Status::Interrupted);
            };
            ensure!(
                self.ask.is_none() || found.frame.is_some_and(|it| frames.contains(&it)),
                "{name}: the answer is not among these frames: {found}"
            );
            let recent = (RECENT_SECONDS
                / session.state().seconds_per_update(&session.next_input()))
                as usize;
            let is_recent = found.frame.is_some_and(|it| it + recent >= *frames.end());
            answer = Some(found).filter(|_| self.ask.is_some() || is_recent);
        }
        if medium == Medium::Png
            && let Some(frame) = answer
                .as_ref()
                .and_then(|it| it.frame)
                .filter(|it| frames.contains(it))
        {
            frames = frame..=frame;
        }
        let (views, branch) = (
            [
                Viewpoint::Game,
                Viewpoint::Close,
                Viewpoint::Top,
                Viewpoint::Side,
                Viewpoint::Isometric,
            ],
            session.recording().current.clone(),
        );
        let theme = if self.light {
            Theme::Light
        } else {
            Theme::Dark
        };
        let film = Film {
            timeline: session.timeline().detach(&branch),
            extras_of: extras,
            frames,
            dwell: answer.and_then(Dwell::on),
            caption: self.caption,
            angle: Angle::Named(views[self.view as usize]),
            layers: Default::default(),
            format: Format {
                size: vec2(self.size[0].into(), self.size[1].into()),
                pixels_per_point: 1.0,
                theme,
            },
        };
        super::tell_caveats(&mut session);
        let graphics = windowless_graphics().map_err(anyhow::Error::msg)?;
        match film.write(graphics, &target, &interruption.progress) {
            Err(_) if interruption.progress.is_cancelled() => Ok(Status::Interrupted),
            Err(error) => Err(super::advise(error)),
            Ok(()) => super::output::print(format_args!("wrote {}", self.out.display()))
                .map(|()| Status::Success),
        }
    }
}
