//! The menu that every value has, and the card that says what wrote one.

use eframe::egui::{
    Align2, Button, Context, Id, Popup, Response, RichText, SetOpenCommand, Ui, Window, vec2,
};

use crate::engine::field::Path;
use crate::timeline::{Cause, Command, Condition, Writer};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{and_more, quoted};
use crate::ui::model::workbench::{Request, WATCHES_PANE, Workbench};
use crate::ui::panes::breakpoints;
use crate::ui::panes::parts::Sends;

/// A group's card lists at most this many of its fields.
const MAX_LISTED: usize = 8;

/// Opens [`value_menu`] on a right click, without taking other clicks from what lies under a label.
pub fn on_right_click(widget: &Response, bench: &Workbench, path: &Path) {
    let clicked = widget.contains_pointer() && widget.ctx.input(|i| i.pointer.secondary_clicked());
    Popup::menu(widget)
        .at_pointer_fixed()
        .open_memory(clicked.then_some(SetOpenCommand::Bool(true)))
        .show(|ui| value_menu(ui, bench, path));
}

/// What can be asked about a field or a group of fields, and done with it over time.
pub fn value_menu(ui: &mut Ui, bench: &Workbench, path: &Path) {
    let world = bench.moment.world();
    let (text, value) = (path.text(world), path.get(world));
    ui.button("Why this value?")
        .sends(bench, Request::Search(Command::Why(path.clone())));
    if ui.button("Break when it changes").clicked() {
        let add = Command::AddBreakpoint(Condition::Change(text.clone()));
        let reveal = Request::Reveal(breakpoints::PANE.name);
        bench.send(Request::RunThen(add, vec![reveal]));
    }
    if let Some(value) = value {
        if ui.button("Plot over time").clicked() {
            let add = Command::AddWatch(text.clone());
            bench.send(Request::RunThen(add, vec![Request::Reveal(WATCHES_PANE)]));
        }
        let (label, command) = match bench.session.is_frozen(path) {
            true => ("Unfreeze from here on", Command::Unfreeze(path.clone())),
            false => ("Freeze at this value", Command::Freeze(path.clone(), value)),
        };
        ui.button(label).sends(bench, command);
    }
    if ui.button("Copy the path").clicked() {
        ui.ctx().copy_text(text);
    }
}

/// Shows the answer to the last "why", until it is closed.
pub fn card(ctx: &Context, bench: &Workbench) {
    let Some(cause) = bench.cause.clone() else {
        return;
    };
    let mut open = true;
    Window::new(RichText::new(format!("Why {}", cause.subject)).size(14.0))
        .id(Id::unique("why"))
        .open(&mut open)
        .collapsible(false)
        .resizable(false)
        .pivot(Align2::RIGHT_TOP)
        .default_pos(
            ctx.content_rect().center_top() + vec2(ctx.content_rect().width() * 0.21, 150.0),
        )
        .show(ctx, |ui| {
            ui.set_width(340.0);
            if cause.writer == Writer::Start {
                ui.label("It has not changed since the scene was loaded.");
            } else {
                account(ui, &cause);
                ui.add_space(4.0);
                ui.horizontal(|ui| buttons(ui, bench, &cause));
            }
        });
    if !open {
        bench.send(Request::DismissCause);
    }
}

fn account(ui: &mut Ui, cause: &Cause) {
    let colors = palette(ui);
    let text = format!(
        "Last changed at frame {}, by {}.",
        cause.frame, cause.writer
    );
    ui.label(quoted(&text));
    for [name, old, new] in cause.changes.iter().take(MAX_LISTED) {
        let name = name.strip_prefix(&cause.subject).unwrap_or(name);
        let change = format!("{}  {old} → {new}", name.trim_start_matches('.'));
        ui.label(
            RichText::new(change.trim_start())
                .monospace()
                .color(colors.changed),
        );
    }
    and_more(ui, cause.changes.len(), MAX_LISTED, "");
    if let Writer::Stage {
        index,
        touch: Some(touch),
        ..
    } = &cause.writer
    {
        let when = if touch.stage == *index {
            "Probe"
        } else {
            "Earlier probe"
        };
        ui.weak(format!("{when} {}", touch.text));
    }
}

fn buttons(ui: &mut Ui, bench: &Workbench, cause: &Cause) {
    ui.button("Go there")
        .sends(bench, Request::GoToCause(cause.clone()));
    let earlier = ui.add_enabled(cause.frame > 0, Button::new("And before that?"));
    if earlier
        .on_hover_text("Goes to the frame before, and asks again")
        .clicked()
    {
        match Path::parse(&cause.subject, bench.moment.world()) {
            Ok(path) => {
                bench.send(Request::Seek(cause.frame - 1));
                bench.send(Request::Search(Command::Why(path)));
            }
            Err(error) => bench.send(Request::error(error)),
        }
    }
}
