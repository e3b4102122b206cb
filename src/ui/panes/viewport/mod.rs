//! The Viewport pane: the level in 3D, with the actors and the last update's probes.
//!
//! Geometry stays in the engine's coordinates all the way to the shader; only the camera knows
//! which way is up. Picking and every control work without a graphics device.

mod arrows;
mod callouts;
mod camera;
mod cards;
mod daylight;
mod director;
mod draw;
mod framing;
mod gpu;
mod grid;
mod handles;
mod heat;
mod labels;
mod lens;
mod look;
mod mesh;
mod overlay;
mod pipelines;
mod pointer;
mod reach;
mod readout;
mod renderer;
mod scene;
mod screen;
pub(crate) mod showing;
mod thrift;
mod view;

use eframe::egui::{Context, Sense, Ui};

use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::picture;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request};
use renderer::Renderer;
use showing::Photographer;
use view::SessionView;

pub const PANE: PaneKind = PaneKind::new("Viewport", "Viewport", |context| {
    let graphics = context.wgpu_render_state.clone();
    Box::new(ViewportPane {
        renderer: graphics.clone().map(Renderer::new),
        photographer: Photographer::new(graphics),
        view: None,
    })
});

/// What the toolbar covers of the picture, in points.
const TOOLBAR_HEIGHT: f32 = 24.0;

struct ViewportPane {
    renderer: Option<Renderer>,
    photographer: Photographer,
    /// All that belongs to one session, made when the pane first sees it.
    view: Option<SessionView>,
}

impl Pane for ViewportPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let (rect, response) = picture(
            ui,
            ui.available_size(),
            Sense::CLICK | Sense::DRAG,
            "The level in 3D",
        );
        if rect.size().min_elem() < 2.0 {
            return;
        }
        let view = SessionView::current(&mut self.view, bench);
        view.refresh_trail(bench);
        view.show(ui, &response, bench, self.renderer.as_mut());
        self.photographer.show_progress(ui, rect);
    }

    fn tend(&mut self, ctx: &Context, bench: &mut Desk) {
        self.photographer.poll(ctx, bench);
    }

    fn serve(&mut self, ctx: &Context, request: &Request, bench: &mut Desk) -> bool {
        match request {
            Request::Action(Action::CopyPicture) => {
                self.photographer
                    .copy(ctx, SessionView::current(&mut self.view, bench), bench)
            }
            Request::Shoot { path, replaces } => self.photographer.save(
                ctx,
                SessionView::current(&mut self.view, bench),
                bench,
                path,
                *replaces,
            ),
            Request::Action(action) => {
                return SessionView::current(&mut self.view, bench).perform(*action, bench);
            }
            _ => return false,
        }
        true
    }

    fn put_tool_away(&mut self) -> bool {
        let view = self.view.as_mut();
        view.is_some_and(|view| view.pointer.tape.take().is_some())
    }
}
