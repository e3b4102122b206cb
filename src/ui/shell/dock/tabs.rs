//! How the dock looks and behaves.

use eframe::egui::{
    Color32, CursorIcon, Id, Response, Stroke, Style, Ui, UiBuilder, Visuals, WidgetText,
};
use egui_tiles::{Behavior, SimplificationOptions, TabState, TileId, Tiles, UiResponse};

use super::{Pane, Panes};
use crate::timeline::Fault;
use crate::ui::kit::widgets::empty_note;
use crate::ui::model::workbench::Workbench;

/// A pane with less room than this, in points, is left blank.
const MIN_PANE_SIZE: f32 = 40.0;

pub struct Host<'a> {
    pub panes: &'a mut Panes,
    pub bench: &'a mut Workbench,
    /// The panes that have panicked. Each would do so in every pass, so it waits to be asked.
    pub failed: &'a mut Vec<(Pane, Fault)>,
    /// The tab that the user has asked to close.
    pub closed: Option<TileId>,
}

impl Host<'_> {
    fn show_unless_failed(&mut self, pane: Pane, ui: &mut Ui) {
        if let Some(index) = self.failed.iter().position(|(failed, _)| *failed == pane) {
            let (title, fault) = (pane.title(), &self.failed[index].1);
            empty_note(ui, &format!("The {title} pane was stopped by {fault}."));
            if ui
                .vertical_centered(|ui| ui.button("Try again").clicked())
                .inner
            {
                self.failed.remove(index);
            }
        } else if let Err(fault) = Fault::catch(|| self.panes.show(pane, ui, self.bench)) {
            self.bench.survive(&fault);
            self.failed.push((pane, fault));
            ui.ctx().request_repaint();
        }
    }
}

impl Behavior<Pane> for Host<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect();
        if rect.size().min_elem() < MIN_PANE_SIZE {
            return UiResponse::None;
        }
        let margin = if *pane == Pane::Viewport { 0.0 } else { 6.0 };
        // An id of its own lets a pane keep its scrolling and folds wherever it is docked.
        let builder = UiBuilder::new().scope_id(Id::unique(("pane", pane.title())));
        let mut inner = ui.new_child(builder.max_rect(rect.shrink(margin)));
        inner.shrink_clip_rect(rect);
        self.show_unless_failed(*pane, &mut inner);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn on_tab_button(&mut self, _tiles: &mut Tiles<Pane>, tile: TileId, tab: Response) -> Response {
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

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        visuals: &Visuals,
        _: &Tiles<Pane>,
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
