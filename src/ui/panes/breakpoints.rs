//! The Breakpoints pane: where play and `continue` stop, and running until a condition holds.

use eframe::egui::{Button, Checkbox, RichText, TextWrapMode, Ui};

use crate::engine::EventKind;
use crate::timeline::{Command, Condition, DEFAULT_SEARCH_LIMIT, MARKED};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::event_name;
use crate::ui::kit::widgets::{
    Icon, capitalised, fault_note, icon_button, list_rows, pane_scroll, quoted, search_field,
    was_entered,
};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::Desk;
use crate::ui::panes::parts::action_button;

pub const PANE: PaneKind = PaneKind {
    name: "Breakpoints",
    title: "Breakpoints",
    make: |_| Box::<BreakpointsPane>::default(),
};

#[derive(Default)]
struct BreakpointsPane {
    text: String,
    fault: Option<String>,
}

impl Pane for BreakpointsPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        pane_scroll().show(ui, |ui| {
            self.prompt(ui, bench);
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                action_button(ui, bench, Action::ContinueBack, Button::new("← Back"));
                action_button(ui, bench, Action::Continue, Button::new("Continue →"));
            });
            list(ui, bench);
        });
    }
}

impl BreakpointsPane {
    fn prompt(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let field = search_field(ui, &mut self.text, "Condition, such as frame > 100");
        self.fault.take_if(|_| field.changed());
        fault_note(ui, self.fault.as_deref());
        let is_typed = !self.text.trim().is_empty();
        ui.horizontal_wrapped(|ui| {
            let add = ui
                .add_enabled(is_typed, Button::new("Add"))
                .on_hover_text("Stop wherever it becomes true");
            if is_typed && (add.clicked() || was_entered(&field)) {
                match bench.try_run(Command::AddBreakpoint(Condition::parse(&self.text))) {
                    Ok(()) => self.text.clear(),
                    Err(error) => self.fault = Some(error),
                }
            }
            let tip = format!("Run until it holds, for at most {DEFAULT_SEARCH_LIMIT} updates");
            if ui
                .add_enabled(is_typed, Button::new("Run until"))
                .on_hover_text(tip)
                .clicked()
            {
                match Condition::parse_goal(&self.text).check_goal(bench.session.state()) {
                    Ok(()) => bench.search(Command::Until {
                        condition: self.text.clone(),
                        limit: DEFAULT_SEARCH_LIMIT,
                    }),
                    Err(error) => self.fault = Some(error),
                }
            }
            ui.menu_button("Break on…", |ui| trigger_menu(ui, bench));
        });
    }
}

fn trigger_menu(ui: &mut Ui, bench: &mut Desk) {
    let mut chosen = ui
        .button("Any hazard")
        .clicked()
        .then_some(Condition::Hazard);
    ui.menu_button("An event", |ui| {
        let kinds = MARKED.into_iter().filter(|kind| *kind != EventKind::Hazard);
        for name in kinds.map(event_name) {
            if ui.button(name).clicked() {
                chosen = Some(Condition::Event(name.into()));
            }
        }
    });
    ui.menu_button("A stage", |ui| {
        let player = bench.moment.world().player();
        let mut stages = Vec::new();
        for report in bench
            .moment
            .stages()
            .iter()
            .filter(|one| one.actor.is_none() || one.actor == player)
        {
            if !stages.contains(&report.stage) {
                stages.push(report.stage);
            }
        }
        if stages.is_empty() {
            ui.weak("Step once, and that update's stages are listed here");
        }
        for stage in stages {
            if ui
                .button(stage.name)
                .on_hover_text(quoted(stage.description))
                .clicked()
            {
                chosen = Some(Condition::Stage(stage.name.into()));
            }
        }
    });
    ui.menu_button("A goal", |ui| {
        let world = bench.moment.world();
        let own = world
            .goals()
            .iter()
            .map(|it| Condition::Game(it.name.into()));
        for goal in [Condition::ThroughWall, Condition::LeftWorld]
            .into_iter()
            .chain(own)
        {
            if ui.button(capitalised(&goal.describe(world))).clicked() {
                chosen = Some(goal);
            }
        }
        ui.weak("For a place, type: spot X Y Z RADIUS");
    });
    ui.weak("For a change, right-click the value");
    if let Some(trigger) = chosen {
        bench.run(Command::AddBreakpoint(trigger));
    }
}

fn list(ui: &mut Ui, bench: &mut Desk) {
    list_rows(
        ui,
        bench.session.recording().breakpoints.len(),
        |ui, index| {
            let Some(mut breakpoint) = bench.session.recording().breakpoints.get(index).cloned()
            else {
                return;
            };
            ui.horizontal(|ui| {
                let text = breakpoint.on.to_string();
                if icon_button(ui, Icon::Close, &format!("Remove the breakpoint {text}")).clicked()
                {
                    bench.run(Command::RemoveBreakpoint(index));
                }
                ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                if ui
                    .add(Checkbox::new(
                        &mut breakpoint.enabled,
                        RichText::new(text).monospace(),
                    ))
                    .changed()
                {
                    bench.run(Command::EnableBreakpoint(index, breakpoint.enabled));
                }
            });
        },
    );
}
