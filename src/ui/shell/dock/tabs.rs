//! How the dock looks and behaves.

use eframe::egui::{
    Color32, CursorIcon, Id, Response, Stroke, Style, Ui, UiBuilder, Visuals, WidgetText,
};
use egui_tiles::{Behavior, SimplificationOptions, TabState, TileId, Tiles, UiResponse};

use super::Slot;
use crate::system::fault::Fault;
use crate::ui::kit::widgets::empty_note;
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::viewport;

/// A pane with less room than this, in points, is left blank.
const MIN_PANE_SIZE: f32 = 40.0;

pub(super) struct Host<'a> {
    pub slots: &'a mut [Slot],
    pub bench: &'a mut Workbench,
    /// The tab that the user has asked to close.
    pub closed: Option<TileId>,
}

impl Slot {
    fn show_unless_failed(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if let Some(fault) = &self.fault {
            let title = self.kind.title;
            empty_note(ui, &format!("The {title} pane was stopped by {fault}."));
            let retry = ui.vertical_centered(|ui| ui.button("Try again").clicked());
            self.fault.take_if(|_| retry.inner);
        } else if let Err(fault) = Fault::catch(|| self.pane.show(ui, &mut bench.desk())) {
            bench.survive(&fault);
            self.fault = Some(fault);
            ui.ctx().request_repaint();
        }
    }
}

impl Behavior<PaneKind> for Host<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut PaneKind) -> UiResponse {
        let rect = ui.max_rect();
        if rect.size().min_elem() < MIN_PANE_SIZE {
            return UiResponse::None;
        }
        let margin = if *pane == viewport::PANE { 0.0 } else { 6.0 };
        // An id of its own lets a pane keep its scrolling and folds wherever it is docked.
        let builder = UiBuilder::new().scope_id(Id::unique(("pane", pane.title)));
        let mut inner = ui.new_child(builder.max_rect(rect.shrink(margin)));
        inner.shrink_clip_rect(rect);
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.kind == *pane) {
            slot.show_unless_failed(&mut inner, self.bench);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &PaneKind) -> WidgetText {
        pane.title.into()
    }

    fn on_tab_button(
        &mut self,
        _tiles: &mut Tiles<PaneKind>,
        tile: TileId,
        tab: Response,
    ) -> Response {
        if tab.middle_clicked() {
            self.closed = Some(tile);
        }
        tab.context_menu(|ui| {
            if ui.button("Close pane").clicked() {
                self.closed = Some(tile);
            }
        });
        tab
    }

    fn tab_hover_cursor_icon(&self) -> CursorIcon {
        CursorIcon::Default
    }

    fn tab_title_spacing(&self, _visuals: &Visuals) -> f32 {
        7.0
    }

    fn gap_width(&self, _style: &Style) -> f32 {
        3.0
    }

    fn tab_bar_color(&self, visuals: &Visuals) -> Color32 {
        visuals.extreme_bg_color
    }

    fn tab_bar_hline_stroke(&self, _visuals: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(
        &self,
        _: &Visuals,
        _: &Tiles<PaneKind>,
        _: TileId,
        _: &TabState,
    ) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        visuals: &Visuals,
        _: &Tiles<PaneKind>,
        _: TileId,
        tab: &TabState,
    ) -> Color32 {
        if tab.active {
            visuals.strong_text_color()
        } else {
            visuals.weak_text_color()
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            ..SimplificationOptions::default()
        }
    }
}
