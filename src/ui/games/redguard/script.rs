//! An actor's script: its text with the place that it has reached, its tasks and its variables.

use eframe::egui::{Label, RichText, Ui};

use super::{Sitter, reading, wrapped};
use crate::games::redguard::script::{Routine, Task};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, counted, paragraph, row};

pub(super) fn show(ui: &mut Ui, sitter: Sitter) {
    let (level, script) = (&sitter.state.level, &sitter.actor.script);
    let routine = &level.template(*sitter.actor.source).definition.script;
    caption(ui, "Script");
    if script.parked {
        ui.colored_label(palette(ui).record, "It has stopped for good, at a hazard.");
    }
    if routine.is_empty() {
        ui.weak(format!("{} has none.", sitter.name()));
    }
    wrapped(ui, |ui| {
        let hook = routine.hook.and_then(|at| level.program.function_at(at));
        if let Some(hook) = hook {
            let tip = "The call that is made in every update with no task";
            reading(ui, "hook", tip, hook, false);
        }
        if routine.length != 0 {
            let place = format!("{} of {}", script.main, routine.length);
            let moved = script.main != sitter.before().script.main;
            reading(ui, "byte", "Where the main code goes on", &place, moved);
        }
        for (name, _) in script.disabled.iter_names() {
            let name = name.to_lowercase();
            reading(ui, "disabled", "Turned off by a script", &name, false);
        }
        for (index, (name, value)) in routine.local_names.iter().zip(&script.locals).enumerate() {
            let changed = sitter.before().script.locals.get(index) != Some(value);
            reading(ui, name, "A variable", &value.to_string(), changed);
        }
    });
    let waited_for = script.running_tasks().find(|task| task.blocking);
    let line = waited_for
        .and_then(|task| line_of(routine, task))
        .or(routine.line_at(script.main));
    source(ui, routine, line);
    for (slot, task) in script.tasks.iter().enumerate().filter(|it| it.1.active) {
        let name = level
            .program
            .function_at(task.address)
            .unwrap_or("an unknown call");
        let manner = match (task.paused, task.blocking) {
            (true, _) => "paused",
            (_, true) => "the script waits for it",
            _ => "beside the script",
        };
        let text = format!(
            "Task {slot}: {name}, {}, {manner}",
            counted(task.calls.into(), "call")
        );
        paragraph(ui, text);
    }
}

fn line_of(routine: &Routine, task: &Task) -> Option<usize> {
    routine.line_at(task.address.checked_sub(routine.base)?)
}

fn source(ui: &mut Ui, routine: &Routine, current: Option<usize>) {
    let lines = (1..)
        .zip(routine.source.lines())
        .filter(|(_, text)| !text.trim().is_empty());
    let margin = lines
        .clone()
        .map(|(_, text)| text.len() - text.trim_start().len())
        .min();
    for (number, text) in lines {
        let text = text.get(margin.unwrap_or(0)..).unwrap_or(text);
        let is_current = current == Some(number);
        let text = format!("{} {text}", if is_current { '→' } else { ' ' });
        row(ui, is_current, false, |ui| {
            ui.add(Label::new(RichText::new(text).monospace()).truncate());
        });
    }
}
