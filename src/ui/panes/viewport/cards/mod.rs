//! The controls and messages that float over the picture.

mod answer;
mod message;
mod selection;

use eframe::egui::{Align, Align2, Button, Id, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2};

use super::camera::Camera;
use crate::ui::kit::action::{self, Action, Viewpoint};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{Icon, card, icon_button};
use crate::ui::model::explorer::Wish;
use crate::ui::model::workbench::{ANY_SURPRISE, Request, Workbench};
use crate::ui::panes::parts::{Sends, action_button, action_item};
pub use message::{caption, message};
pub use selection::selection;

const MARGIN: f32 = 8.0;
const CARD_WIDTH: f32 = 420.0;

/// Shows a card at an edge of the picture, and returns where it is. It is placed by the size it had in
/// the pass before.
pub fn float(
    ui: &mut Ui,
    name: &str,
    within: Rect,
    align: Align2,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let (id, room) = (Id::unique(("card", name)), within.shrink(MARGIN));
    let known = ui.data(|data| data.get_temp::<Vec2>(id));
    let corner = align
        .align_size_within_rect(known.unwrap_or_default(), room)
        .min
        .max(room.min);
    let space = Rect::from_min_size(
        corner,
        Vec2::new(room.width().clamp(40.0, width), room.height()),
    );
    let builder = UiBuilder::new()
        .scope_id(id)
        .max_rect(space)
        .sense(Sense::CLICK | Sense::DRAG);
    let mut inner = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    if known.is_none() {
        inner.set_opacity(0.0);
    }
    let size = card(ui).show(&mut inner, contents).response.rect.size();
    if known.is_none_or(|known| (known - size).length() > 1.5) {
        ui.data_mut(|data| data.insert_temp(id, size));
        ui.request_repaint();
    }
    Rect::from_min_size(corner, size)
}

/// A card's first line. Says whether its close button was clicked.
fn title(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.strong(text);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            icon_button(ui, Icon::Close, "Close the card").clicked()
        })
    });
    row.inner.inner
}

/// Where the bars at the top of a picture can be, clear of the gizmo.
pub fn top_strip(picture: Rect) -> Rect {
    picture
        .shrink(MARGIN)
        .with_max_x((picture.right() - 90.0).max(picture.left() + 80.0))
}

/// Returns where it is.
pub fn toolbar(
    ui: &mut Ui,
    room: Rect,
    bench: &Workbench,
    camera: &Camera,
    measuring: bool,
) -> Rect {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
    let bar = card(&ui).inner_margin(3).show(&mut ui, |ui| {
ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        ui.horizontal_wrapped(|ui| {
            let views = [
                (Viewpoint::Game, "Game"),
                (Viewpoint::Close, "Close"),
                (Viewpoint::Top, "Top"),
                (Viewpoint::Side, "Side"),
                (Viewpoint::Isometric, "Iso"),
            ];
            let views =
                views.map(|(view, name)| (Action::Look(view), name, camera.viewpoint == view));
            let switches = [
                (Action::Follow, "Follow", camera.follows),
(Action::FrameLevel, "Whole", false),
                (Action::Measure, "Measure", measuring),
            ];
            for (action, name, on) in views.into_iter().chain(switches) {
                if action == Action::Follow {
                    ui.add_space(8.0);
                }
                action_button(
                    ui,
                    bench,
                    action,
                    Button::selectable(on, RichText::new(name).size(12.5)),
                );
            }
            ui.add_space(8.0);
            question_menu(ui, bench);
let explore = ui.add_enabled(bench.explorer.work.is_none(), Button::new(RichText::new("Explore").size(12.5)).frame_when_inactive(false));
let tip = "Has him play by himself from this frame, to show where he can get and what goes wrong";
explore.on_hover_text(tip).sends(bench, Wish::Explore);
ui.menu_button(RichText::new("Picture").size(12.5), |ui| {
action::SHOWING.iter().for_each(|it| action_item(ui, bench, it.action));
});
}); });
    bar.response.rect
}

fn question_menu(ui: &mut Ui, bench: &Workbench) {
    let title = RichText::new("Why?").size(12.5).color(palette(ui).changed);
    let menu = ui.menu_button(title, |ui| {
        ui.button(ANY_SURPRISE)
            .on_hover_text("Explains the most recent surprise, of whatever kind")
            .sends(bench, Request::Ask(None));
        ui.separator();
        for question in bench.session.game().questions {
            let entry = ui.button(question.text);
            entry.sends(bench, Request::Ask(Some(question)));
        }
    });
    let tip =
        "Goes back to the update that decided it, gives the cause, and tries what would mend it";
    menu.response.on_hover_text(tip);
}
