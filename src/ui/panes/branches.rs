//! The Branches pane: the recording's branches, and the current one's bookmarks.

use eframe::egui::{Button, ComboBox, Response, RichText, TextEdit, Ui};

use crate::timeline::{Branch, Command};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, from_the_right, list_rows, pane_scroll, was_entered};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::{Sends, action_button};

pub const PANE: PaneKind = PaneKind::of::<BranchesPane>("Branches", "Branches");

/// In a narrower pane the name needs the room of the ghost's switch, which the menu has too.
const ROOM_FOR_GHOST: f32 = 190.0;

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
pub fn switcher(ui: &mut Ui, bench: &Workbench) {
    let current = bench.branch().name.clone();
    let menu = ComboBox::from_id_salt("branch")
        .selected_text(&current)
        .width(100.0)
        .truncate();
    let menu = ui.allocate_ui([130.0, 20.0].into(), |ui| {
        menu.show_ui(ui, |ui| {
            for Branch { name, .. } in bench.session.recording().branches() {
                ui.selectable_label(*name == current, name)
                    .sends(bench, Command::SwitchBranch(name.clone()));
            }
        })
    });
    menu.inner
        .response
        .accessible_name("Branch")
        .on_hover_text("The branch being played");
}

impl Pane for BranchesPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            action_button(ui, bench, Action::Fork, Button::new("New branch"));
            action_button(ui, bench, Action::Bookmark, Button::new("New bookmark"));
        });
        pane_scroll().show(ui, |ui| {
            for branch in bench.session.recording().branches() {
                from_the_right(ui, |ui| self.branch(ui, bench, branch));
            }
            let all = &bench.branch().bookmarks;
            if !all.is_empty() {
                caption(ui, "Bookmarks");
            }
            list_rows(ui, all.len(), |ui, index| {
                let (frame, name) = (all[index].frame, all[index].name.clone());
                from_the_right(ui, |ui| self.bookmark(ui, bench, frame, name));
            });
        });
    }
}

impl BranchesPane {
    fn branch(&mut self, ui: &mut Ui, bench: &Workbench, branch: &Branch) {
        let (name, last) = (branch.name.clone(), branch.last_frame());
        let is_current = bench.branch().name == name;
        let is_ghost = bench.ghost_name() == Some(&name);
        let (ghost, has_room) = (
            || Request::ShowGhost((!is_ghost).then(|| name.clone())),
            ui.available_width() >= ROOM_FOR_GHOST,
        );
        more_menu(ui, &name, |ui| {
            self.rename_item(ui, Named::Branch(name.clone()), &name);
            ui.add_enabled(
                !is_current,
                Button::new("Show as a ghost").selected(is_ghost),
            )
            .sends(bench, ghost());
            ui.add_enabled(!is_current, Button::new("Compare with the current one"))
                .sends(bench, Request::Compare(name.clone()));
            ui.add_enabled(!is_current, Button::new("Delete the branch"))
                .sends(bench, Command::DeleteBranch(name.clone()));
        });
        if !is_current && has_room {
            let color = if is_ghost {
                palette(ui).ghost
            } else {
                palette(ui).weak
            };
            let toggle = ui.selectable_label(is_ghost, RichText::new("ghost").color(color));
            let toggle = toggle.accessible_name(format!("Ghost of {name}"));
            toggle
                .on_hover_text("Draw it in the viewport and the plots")
                .sends(bench, ghost());
        }
        let Some(button) = self.name(ui, bench, Named::Branch(name.clone()), is_current, last)
        else {
            return;
        };
        let button = button.on_hover_ui(|ui| {
            ui.label(match branch.parts_from(bench.branch()) {
                Some(frame) => {
                    format!("Runs to frame {last}, and parts from the current one at frame {frame}")
                }
                None => format!("Runs to frame {last}"),
            });
        });
        button.sends(bench, Command::SwitchBranch(name));
    }

    fn bookmark(&mut self, ui: &mut Ui, bench: &Workbench, frame: usize, name: String) {
        more_menu(ui, &name, |ui| {
            self.rename_item(ui, Named::Bookmark(name.clone()), &name);
            ui.button("Move it to this frame").sends(
                bench,
                Command::AddBookmark(bench.session.frame(), name.clone()),
            );
            ui.button("Remove the bookmark")
                .sends(bench, Command::RemoveBookmark(name.clone()));
        });
        let button = self.name(
            ui,
            bench,
            Named::Bookmark(name),
            frame == bench.session.frame(),
            frame,
        );
        if button.is_some_and(|button| button.clicked()) {
            bench.send(Request::Seek(frame));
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
        bench: &Workbench,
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

fn rename(bench: &Workbench, what: Named, new: String) {
    match what {
        Named::Bookmark(old) => bench.send(Command::RenameBookmark { old, new }),
        Named::Branch(old) => {
            let is_ghost = bench.ghost_name() == Some(&old);
            let rest =
                Vec::from_iter(is_ghost.then(|| Request::ShowGhost(Some(new.trim().into()))));
            bench.send(Request::RunThen(Command::RenameBranch { old, new }, rest));
        }
    }
}

fn more_menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let menu = ui.menu_button("…", contents);
    menu.response.accessible_name(format!("More for {name}"));
}
