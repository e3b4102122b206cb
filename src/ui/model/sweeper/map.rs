//! A sweep that is running or has run, and the slice of it that is on show.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

use crate::system::fault::Fault;
use crate::system::job::{Cancelled, Job, cores};
use crate::timeline::sweep::{Grade, Results, Row, Sweep, Tile, heat};

const REFRESH_SECONDS: f32 = 0.08;

type Playing = Job<Result<(), Cancelled>>;

pub struct Map {
    pub results: Results,
    /// An index for each dimension after the first two, or none for all of its values.
    pub slice: Vec<Option<usize>>,
    pub tiles: Vec<Tile>,
    /// The run that was opened last, with the console lines that play it.
    pub chosen: Option<(usize, String)>,
    /// The best run, once the sweep has stopped.
    pub best: Option<usize>,
    pub stand_in_note: Option<String>,
    /// The tiles, with the first row on top.
    pub texture: Option<TextureHandle>,
    /// The walls under it, in cells from its first corner.
    pub walls: Vec<[glam::Vec2; 2]>,
    missed: Vec<[u8; 3]>,
    /// The slice that `tiles` is of, and when they were made.
    drawn: (Vec<Option<usize>>, f64),
    work: Option<(Playing, Receiver<Vec<Row>>)>,
}

impl Map {
    pub fn start(sweep: Sweep) -> Self {
        let (sweep, (sender, receiver)) = (Arc::new(sweep), channel());
        let shared = sweep.clone();
        let job = Job::spawn(move |progress| {
            // One core is left to the window.
            let threads = cores() - 1;
            let runs: Vec<_> = (0..shared.run_count()).collect();
            let mut done = 0;
            shared.play(&runs, threads, |rows| {
                done += rows.len();
                // The receiver goes only with the job.
                let _ = sender.send(rows);
                progress.report(done, runs.len())
            })
        });
        Self {
            slice: vec![None; sweep.dimensions().len().saturating_sub(2)],
            stand_in_note: sweep.stand_in_note(),
            walls: sweep.walls(),
            missed: if sweep.has_map() {
                sweep.missed_colors()
            } else {
                Vec::new()
            },
            results: Results::new(sweep),
            tiles: Vec::new(),
            chosen: None,
            best: None,
            texture: None,
            drawn: (Vec::new(), f64::NEG_INFINITY),
            work: Some((job, receiver)),
        }
    }

    pub fn sweep(&self) -> &Sweep {
        self.results.sweep()
    }

    /// There is none for a cell that has no run yet.
    pub fn color_of(&self, cell: usize) -> Option<Color32> {
        let tile = self.tiles.get(cell).filter(|it| it.played > 0)?;
        let [red, green, blue] = tile.heat.map(heat).or(self.missed.get(cell).copied())?;
        Some(Color32::from_rgb(red, green, blue))
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some()
    }

    /// Stops the work, and keeps the runs that have finished.
    pub fn cancel(&mut self) {
        if let Some((_, rows)) = self.work.take() {
            rows.try_iter()
                .flatten()
                .for_each(|row| self.results.add(row));
            (self.best, self.texture) = (self.results.best(), None);
        }
    }

    pub fn choose(&mut self, run: usize) {
        self.chosen = self.sweep().console_lines(run).map(|lines| (run, lines));
        let indices = self.results.sweep().indices(run).skip(2);
        for (shown, (_, index)) in self.slice.iter_mut().zip(indices) {
            *shown = shown.map(|_| index);
        }
    }

    /// Returns the fault that has stopped the sweep, if one has.
    pub fn tend(&mut self, ctx: &Context) -> Option<Fault> {
        let mut fault = None;
        if let Some((job, rows)) = &mut self.work {
            ctx.request_repaint_after_secs(REFRESH_SECONDS);
            rows.try_iter()
                .flatten()
                .for_each(|row| self.results.add(row));
            if let Some(outcome) = job.poll() {
                fault = outcome.err();
                self.cancel();
            }
        }
        let now = ctx.input(|input| input.time);
        let is_due = self.is_running() && now - self.drawn.1 >= f64::from(REFRESH_SECONDS);
        let is_stale = is_due || self.texture.is_none() || self.drawn.0 != self.slice;
        if is_stale && self.sweep().has_map() {
            self.tiles = self.results.tiles(&self.slice);
            self.drawn = (self.slice.clone(), now);
            let pixels = (0..self.tiles.len()).map(|cell| self.color_of(cell).unwrap_or_default());
            let image = ColorImage::new(self.sweep().map_size(), pixels.collect());
            self.texture = Some(ctx.load_texture("sweep", image, TextureOptions::NEAREST));
        }
        fault
    }

    /// The cell of the run that was opened last.
    pub fn chosen_cell(&self) -> Option<usize> {
        self.chosen.as_ref()?.0.checked_rem(self.tiles.len())
    }

    /// What a cell's tooltip says, if it has a run.
    pub fn describe_cell(&self, cell: usize) -> Option<String> {
        let tile = self.tiles.get(cell)?;
        let (run, sweep) = (tile.run?, self.sweep());
        let outcome = self.results.get(run)?;
        let share = match tile.played > 1 && outcome.grade != Grade::Scored {
            true => format!("{} of {} runs here met the goal.\n", tile.met, tile.played),
            false => String::new(),
        };
        let (values, outcome) = (sweep.describe_values(run), outcome.describe());
        Some(format!(
            "{share}Click for run {run}, which {outcome}:\n{values}"
        ))
    }
}
