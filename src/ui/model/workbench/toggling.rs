//! While frames are selected and nothing plays, a game key toggles its input on them.

use super::Workbench;
use crate::engine::{Control, Input, Keys};
use crate::timeline::{Brush, Command};

impl Workbench {
    pub fn toggle_tapped_keys(&mut self) {
        let Some(frames) = self
            .selection
            .clone()
            .filter(|_| !self.playback.is_playing())
        else {
            return;
        };
        for control in self.controls.take_taps() {
            let Some((name, on, off)) = self.brushes_of(control) else {
                continue;
            };
            let has_it = |input: &Input| {
                let mut painted = *input;
                on.paint(&mut painted);
                painted == *input
            };
            let is_held = self
                .branch()
                .inputs
                .get(frames.clone())
                .is_some_and(|all| all.iter().all(has_it));
            let (brush, verb) = if is_held {
                (off, "Let go of")
            } else {
                (on, "Held")
            };
            if self.run(Command::Paint(frames.clone(), vec![brush])) {
                let (first, last) = (frames.start, frames.end - 1);
                self.inform(format!("{verb} {name} on frames {first} to {last}. Esc gives the keys back to the game."));
            }
        }
    }

    /// The name of what a control works, and what switches that on and off.
    fn brushes_of(&self, control: Control) -> Option<(&'static str, Brush, Brush)> {
        let game = self.session.game();
        if let Some(index) = game.keys.iter().position(|it| it.control == control) {
            let key = Keys::single(index);
            return Some((
                game.keys[index].name,
                Brush::Press(key),
                Brush::Release(key),
            ));
        }
        game.axes.iter().enumerate().find_map(|(index, axis)| {
            let value =
                [-axis.limit, axis.limit][axis.controls.iter().position(|it| *it == control)?];
            Some((axis.name, Brush::Axis(index, value), Brush::Axis(index, 0)))
        })
    }
}
