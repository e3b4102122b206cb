//! Takes needless presses out of a way.

use std::ops::Range;

use super::pad::changes;
use super::setting::Meter;
use super::shorten::Hunt;
use crate::engine::Input;

impl Hunt<'_> {
    /// Goes through the runs of like inputs, until no change gains or the budget is spent. The way
    /// never gets longer.
    pub fn tidy(&self, inputs: &mut Vec<Input>, meter: &mut Meter) {
        loop {
            let (before, mut walker) = (self.cost(inputs), self.walker(self.setting.start.clone()));
            let mut first = 0;
            while let Some(own) = inputs.get(first).filter(|_| meter.is_under(1.0)) {
                let run = first..first + inputs[first..].iter().take_while(|it| *it == own).count();
                let better = simpler(inputs, &run).into_iter().find_map(|mut other| {
                    let mut trial = self.walker(walker.playhead.clone());
                    // A way that loses its last updates may make them up.
                    let rest = other[first..]
                        .iter()
                        .chain(other.last().into_iter().cycle());
                    let is_met = self.play(
                        &mut trial,
                        &mut rest.copied().take(inputs.len() - first),
                        |_| {},
                    );
                    meter.updates += trial.inputs.len() as u64;
                    other.splice(first.., trial.inputs);
                    (is_met && self.cost(&other) < self.cost(inputs)).then_some(other)
                });
                match better {
                    Some(better) => *inputs = better,
                    None => {
                        inputs[run.clone()].iter().for_each(|it| walker.step(*it));
                        meter.updates += run.len() as u64;
                        first = run.end;
                    }
                }
            }
            if self.cost(inputs) >= before {
                return;
            }
        }
    }
}

/// The inputs with one run left out, made like a neighbour, or moved up to its next twin.
fn simpler(inputs: &[Input], run: &Range<usize>) -> Vec<Vec<Input>> {
    let mut all = vec![[&inputs[..run.start], &inputs[run.end..]].concat()];
    for neighbour in inputs[..run.start]
        .last()
        .into_iter()
        .chain(inputs.get(run.end))
    {
        let mut other = inputs.to_vec();
        other[run.clone()].fill(*neighbour);
        all.extend(
            (changes(&other) < changes(inputs) && all.last() != Some(&other)).then_some(other),
        );
    }
    let next = inputs[run.end..]
        .chunk_by(PartialEq::eq)
        .next()
        .map_or(0, <[_]>::len);
    if inputs.get(run.end + next) == Some(&inputs[run.start]) {
        let mut other = inputs.to_vec();
        other[run.start..run.end + next].rotate_left(run.len());
        all.push(other);
    }
    all
}
