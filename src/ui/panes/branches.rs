//! The Branches pane: the recording's branches, and the current one's bookmarks.

use eframe::egui::{Align, Button, ComboBox, Layout, Response, RichText, TextEdit, Ui};

use crate::timeline::Command;
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, list_rows, pane_scroll, was_entered};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::action_button;

pub const PANE: PaneKind = PaneKind {
    name: "Branches",
    title: "Branches",
    make: |_| Box::<BranchesPane>::default(),
};

/// Something that has a name.
#[derive(Clone, PartialEq)]
enum Named {
    Branch(String),
    Bookmark(String),
}

#[derive(Default)]
struct BranchesPane {
    /// What is being renamed, and the name so far.
    renaming: Option<(Named, String)>,
    /// Whether the field for the name has still to be given the keyboard.
    wants_focus: bool,
}

/// The current branch's name, with the others to switch to.
pub fn switcher(ui: &mut Ui, bench: &mut Desk) {
    let current = bench.session.recording().current.name.clone();
    let menu = ComboBox::from_id_salt("branch")
        .selected_text(&current)
        .width(100.0)
        .truncate();
    let menu = ui.allocate_ui([130.0, 20.0].into(), |ui| {
        menu.show_ui(ui, |ui| {
            for name in names(bench) {
                if ui.selectable_label(name == current, &name).clicked() {
                    bench.run(Command::SwitchBranch(name));
                }
            }
        })
    });
    menu.inner
        .response
        .accessible_name("Branch")
        .on_hover_text("The branch being played");
}

fn names(bench: &Workbench) -> Vec<String> {
    let all = bench.session.recording().branches().into_iter();
    all.map(|branch| branch.name.clone()).collect()
}

impl Pane for BranchesPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            action_button(ui, bench, Action::Fork, Button::new("New branch"));
            action_button(ui, bench, Action::Bookmark, Button::new("New bookmark"));
        });
        pane_scroll().show(ui, |ui| {
            for name in names(bench) {
                from_the_right(ui, |ui| self.branch(ui, bench, name));
            }
            let count = bench.session.recording().current.bookmarks.len();
            if count > 0 {
                caption(ui, "Bookmarks");
            }
            list_rows(ui, count, |ui, index| {
                let all = &bench.session.recording().current.bookmarks;
                if let Some(one) = all.get(index).cloned() {
                    from_the_right(ui, |ui| self.bookmark(ui, bench, one.frame, one.name));
                }
            });
        });
    }
}

impl BranchesPane {
    fn branch(&mut self, ui: &mut Ui, bench: &mut Desk, name: String) {
        let is_current = bench.session.recording().current.name == name;
        let is_ghost = bench
            .ghost
            .as_ref()
            .is_some_and(|ghost| ghost.name() == name);
        more_menu(ui, &name, |ui| {
            self.rename_item(ui, Named::Branch(name.clone()), &name);
            if ui
                .add_enabled(!is_current, Button::new("Compare with the current one"))
                .clicked()
            {
                bench.request(Request::Compare(name.clone()));
            }
            if ui
                .add_enabled(!is_current, Button::new("Delete the branch"))
                .clicked()
            {
                bench.run(Command::DeleteBranch(name.clone()));
            }
        });
        if !is_current {
            let color = if is_ghost {
                palette(ui).ghost
            } else {
                palette(ui).weak
            };
            let toggle = ui.selectable_label(is_ghost, RichText::new("ghost").color(color));
            let toggle = toggle.accessible_name(format!("Ghost of {name}"));
            if toggle
                .on_hover_text("Draw it in the viewport and the plots")
                .clicked()
            {
                bench.show_ghost((!is_ghost).then_some(&name));
            }
        }
        let Ok(last) = bench
            .session
            .recording()
            .branch(&name)
            .map(|branch| branch.last_frame())
        else {
            return;
        };
        let Some(button) = self.name(ui, bench, Named::Branch(name.clone()), is_current, last)
        else {
            return;
        };
        let button = button.on_hover_ui(|ui| {
            let recording = bench.session.recording();
            let parting = recording
                .branch(&name)
                .ok()
                .and_then(|branch| branch.parts_from(&recording.current));
            ui.label(match parting {
                Some(frame) => {
                    format!("Runs to frame {last}, and parts from the current one at frame {frame}")
                }
                None => format!("Runs to frame {last}"),
            });
        });
        if button.clicked() {
            bench.run(Command::SwitchBranch(name));
        }
    }

    fn bookmark(&mut self, ui: &mut Ui, bench: &mut Desk, frame: usize, name: String) {
        more_menu(ui, &name, |ui| {
            self.rename_item(ui, Named::Bookmark(name.clone()), &name);
            if ui.button("Move it to this frame").clicked() {
                bench.run(Command::AddBookmark(bench.session.frame(), name.clone()));
            }
            if ui.button("Remove the bookmark").clicked() {
                bench.run(Command::RemoveBookmark(name.clone()));
            }
        });
        let button = self.name(
            ui,
            bench,
            Named::Bookmark(name),
            frame == bench.session.frame(),
            frame,
        );
        if button.is_some_and(|button| button.clicked()) {
            bench.seek(frame);
        }
    }

    fn rename_item(&mut self, ui: &mut Ui, what: Named, name: &str) {
        if ui.button("Rename").clicked() {
            (self.renaming, self.wants_focus) = (Some((what, name.into())), true);
        }
    }

    /// A name with a frame, as a button that fills the row, or as a field while it is renamed.
    fn name(
        &mut self,
        ui: &mut Ui,
        bench: &mut Desk,
        what: Named,
        selected: bool,
        frame: usize,
    ) -> Option<Response> {
        let (Named::Branch(name) | Named::Bookmark(name)) = &what;
        let Some((_, text)) = self
            .renaming
            .as_mut()
            .filter(|(renamed, _)| *renamed == what)
        else {
            let button = Button::selectable(selected, name)
                .right_text(RichText::new(frame.to_string()).small().weak());
            let button = button
                .truncate()
                .min_size([ui.available_width(), 0.0].into());
            return Some(ui.add(button).accessible_name(format!("Go to {name}")));
        };
        let field = ui
            .add(TextEdit::singleline(text).desired_width(f32::INFINITY))
            .accessible_name("New name");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        } else if !field.has_focus() {
            let (_, new) = self.renaming.take().filter(|_| was_entered(&field))?;
            rename(bench, what, new);
        }
        None
    }
}

fn rename(bench: &mut Desk, what: Named, new: String) {
    match what {
        Named::Bookmark(old) => drop(bench.run(Command::RenameBookmark { old, new })),
        Named::Branch(old) => {
            let is_ghost = bench
                .ghost
                .as_ref()
                .is_some_and(|ghost| ghost.name() == old);
            if bench.run(Command::RenameBranch {
                old,
                new: new.clone(),
            }) && is_ghost
            {
                bench.show_ghost(Some(new.trim()));
            }
        }
    }
}

fn from_the_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
}

fn more_menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let menu = ui.menu_button("…", contents);
    menu.response.accessible_name(format!("More for {name}"));
}
