//! The Breakpoints pane: where play and `continue` stop, and running until a condition holds.

use eframe::egui::{Button, Response, RichText, TextWrapMode, Ui};

use crate::engine::{EventKind, StageReport};
use crate::timeline::{Command, Condition, DEFAULT_SEARCH_LIMIT, MARKED};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::event_name;
use crate::ui::kit::widgets::{Icon, capitalised, icon_button, list_rows, pane_scroll, quoted};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::{Prompt, Sends, action_button};

pub const PANE: PaneKind = PaneKind::of::<BreakpointsPane>("Breakpoints", "Breakpoints");

#[derive(Default)]
struct BreakpointsPane {
    prompt: Prompt,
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
    fn prompt(&mut self, ui: &mut Ui, bench: &Workbench) {
        let prompt = &mut self.prompt;
        let is_entered = prompt.show(ui, "Condition, such as frame > 100");
        let is_typed = !prompt.text.trim().is_empty();
        ui.horizontal_wrapped(|ui| {
            let add = ui
                .add_enabled(is_typed, Button::new("Add"))
                .on_hover_text("Stop wherever it becomes true");
            if add.clicked() || is_entered {
                let condition = Condition::parse(&prompt.text);
                prompt.submit(bench, Command::AddBreakpoint(condition));
            }
            let tip = format!("Run until it holds, for at most {DEFAULT_SEARCH_LIMIT} updates");
            if ui
                .add_enabled(is_typed, Button::new("Run until"))
                .on_hover_text(tip)
                .clicked()
            {
                match Condition::parse_goal(&prompt.text).check_goal(bench.session.state()) {
                    Ok(()) => bench.send(Request::Search(Command::Until {
                        condition: prompt.text.clone(),
                        limit: DEFAULT_SEARCH_LIMIT,
                    })),
                    Err(error) => prompt.fault = Some(error),
                }
            }
            ui.menu_button("Break on…", |ui| trigger_menu(ui, bench));
        });
    }
}

fn trigger_menu(ui: &mut Ui, bench: &Workbench) {
    let world = bench.moment.world();
    let offer = |entry: Response, on| entry.sends(bench, Command::AddBreakpoint(on));
    offer(ui.button("Any hazard"), Condition::Hazard);
    ui.menu_button("An event", |ui| {
        let kinds = MARKED.into_iter().filter(|kind| *kind != EventKind::Hazard);
        for name in kinds.map(event_name) {
            offer(ui.button(name), Condition::Event(name.into()));
        }
    });
    ui.menu_button("A stage", |ui| {
        let mut listed = Vec::new();
        for &StageReport { stage, actor, .. } in bench.moment.stages() {
            if (actor.is_none() || actor == world.player()) && !listed.contains(&stage) {
                listed.push(stage);
                let tip = quoted(stage.description);
                let entry = ui.button(stage.name).on_hover_text(tip);
                offer(entry, Condition::Stage(stage.name.into()));
            }
        }
        if listed.is_empty() {
            ui.weak("Step once, and that update's stages are listed here");
        }
    });
    ui.menu_button("A goal", |ui| {
        let mut goals = vec![Condition::ThroughWall, Condition::LeftWorld];
        let own = world.goals().iter();
        goals.extend(own.map(|it| Condition::Game(it.name.into())));
        for goal in goals {
            offer(ui.button(capitalised(&goal.describe(world))), goal);
        }
        ui.weak("For a place, type: spot X Y Z RADIUS");
    });
    ui.weak("For a change, right-click the value");
}

fn list(ui: &mut Ui, bench: &Workbench) {
    let all = &bench.session.recording().breakpoints;
    list_rows(ui, all.len(), |ui, index| {
        let (text, mut enabled) = (all[index].on.to_string(), all[index].enabled);
        ui.horizontal(|ui| {
            let remove = icon_button(ui, Icon::Close, &format!("Remove the breakpoint {text}"));
            remove.sends(bench, Command::RemoveBreakpoint(index));
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            let switch = ui.checkbox(&mut enabled, RichText::new(text).monospace());
            switch.sends(bench, Command::EnableBreakpoint(index, enabled));
        });
    });
}
