//! Which frames the timeline shows, and where.

use std::ops::Range;

use eframe::egui::Rangef;

/// A short recording still gets this many frames of ruler, so that it can be seen to grow.
const MIN_WHOLE: usize = 40;
/// Zooming in stops at this many frames.
const MIN_SHOWN: f64 = 10.0;

/// Maps frames to the screen.
#[derive(Clone, Copy)]
pub struct Scale {
    pub x: Rangef,
    first: f64,
    shown: f64,
    whole: f64,
}

/// The first frame on show and how many there are, while that is not all of them.
pub type Zoom = Option<(f64, f64)>;

impl Scale {
    pub fn new(x: Rangef, last_frame: usize, zoom: Zoom) -> Self {
        let whole = last_frame.max(MIN_WHOLE) as f64;
        let (first, shown) = zoom.unwrap_or((0.0, whole));
        Self {
            x,
            first,
            shown,
            whole,
        }
        .clamped()
    }

    pub fn zoom(&self) -> Zoom {
        (self.shown < self.whole).then_some((self.first, self.shown))
    }

    pub fn x_of(&self, frame: usize) -> f32 {
        // What lies far outside is brought near, since huge shapes are drawn badly.
        let part = ((frame as f64 - self.first) / self.shown).clamp(-1.0, 2.0);
        self.x.min + self.x.span() * part as f32
    }

    /// The nearest frame.
    pub fn frame_at(&self, x: f32) -> usize {
        (self.first + self.frames_in(x - self.x.min)).round() as usize
    }

    pub fn frames_in(&self, points: f32) -> f64 {
        f64::from(points / self.x.span()) * self.shown
    }

    pub fn visible(&self) -> Range<usize> {
        self.first as usize..(self.first + self.shown).ceil() as usize + 1
    }

    /// The part of the whole recording that is on show, as if that filled the width.
    pub fn thumb(&self) -> Rangef {
        let at = |frame: f64| self.x.min + self.x.span() * (frame / self.whole) as f32;
        Rangef::new(at(self.first), at(self.first + self.shown)).expand(2.0)
    }

    /// Magnifies, keeping the frame at `x` where it is.
    pub fn zoomed(mut self, factor: f32, x: f32) -> Self {
        let before = self.frames_in(x - self.x.min);
        self.shown = (self.shown / f64::from(factor)).clamp(MIN_SHOWN, self.whole);
        self.first += before - self.frames_in(x - self.x.min);
        self.clamped()
    }

    pub fn panned(mut self, points: f32) -> Self {
        self.first -= self.frames_in(points);
        self.clamped()
    }

    /// Turns the page if a frame is out of sight.
    pub fn showing(mut self, frame: usize) -> Self {
        if !(self.first..=self.first + self.shown).contains(&(frame as f64)) {
            let lead = if (frame as f64) < self.first {
                0.8
            } else {
                0.2
            };
            self.first = frame as f64 - self.shown * lead;
        }
        self.clamped()
    }

    /// Those visible frames of a sorted set that lie some points apart. `next` gives the set's
    /// first from a frame on. In a long recording thousands share each column of the screen.
    pub fn spaced(
        &self,
        points: f32,
        next: impl Fn(usize) -> Option<usize>,
    ) -> impl Iterator<Item = usize> {
        let (visible, gap) = (self.visible(), (self.frames_in(points) as usize).max(1));
        let all = std::iter::successors(next(visible.start), move |frame| next(frame + gap));
        all.take_while(move |frame| *frame < visible.end)
    }

    fn clamped(mut self) -> Self {
        self.shown = self.shown.clamp(MIN_SHOWN, self.whole);
        self.first = self.first.clamp(0.0, self.whole - self.shown);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_frame_under_the_pointer_and_ends_at_the_whole() {
        let whole = Scale::new(Rangef::new(0.0, 1000.0), 10_000_000, None);
        let close = whole.zoomed(100_000.0, 750.0);
        assert_eq!(
            (close.frame_at(750.0), close.frame_at(760.0)),
            (7_500_000, 7_500_001)
        );
        assert_eq!(close.zoomed(1e-9, 10.0).zoom(), None);
    }
}
