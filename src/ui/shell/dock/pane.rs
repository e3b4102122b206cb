//! The list of panes.
//!
//! To add one, give it a variant, a place in [`Pane::ALL`], a title and an arm in
//! [`Panes::show`], then name it in the layouts. A pane of one game also gets an arm in
//! [`Pane::game`], and is hidden while another game is open.

use eframe::egui::Ui;
use eframe::egui_wgpu::RenderState;
use serde::{Deserialize, Serialize};

use crate::engine::Game;
use crate::ui::games::earthsiege::field::FieldPane;
use crate::ui::games::redguard::animation::AnimationPane;
use crate::ui::games::redguard::ledges::LedgesPane;
use crate::ui::games::{earthsiege, fairlight, redguard};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::actors::ActorsPane;
use crate::ui::panes::branches::BranchesPane;
use crate::ui::panes::breakpoints::BreakpointsPane;
use crate::ui::panes::console::ConsolePane;
use crate::ui::panes::inspector::InspectorPane;
use crate::ui::panes::level::LevelPane;
use crate::ui::panes::plot::PlotPane;
use crate::ui::panes::roll::RollPane;
use crate::ui::panes::timeline::TimelinePane;
use crate::ui::panes::traces::TracesPane;
use crate::ui::panes::update::UpdatePane;
use crate::ui::panes::viewport::ViewportPane;
use crate::ui::panes::{edits, layers};

/// A pane, under the name that layout files use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Viewport,
    Actors,
    Level,
    Layers,
    Inspector,
    Update,
    Timeline,
    Inputs,
    Edits,
    Branches,
    Breakpoints,
    Traces,
    Plot,
    Console,
    RedguardAnimation,
    RedguardSpheres,
    RedguardSupport,
    RedguardLedges,
    EarthsiegeMove,
    EarthsiegeDamage,
    EarthsiegeRay,
    EarthsiegeField,
    EarthsiegeGait,
    FairlightRecords,
    FairlightTries,
    Sweep,
}

impl Pane {
    pub const ALL: &[Self] = &[
        Self::Viewport,
        Self::Actors,
        Self::Level,
        Self::Layers,
        Self::Inspector,
        Self::Update,
        Self::Timeline,
        Self::Inputs,
        Self::Edits,
        Self::Branches,
        Self::Breakpoints,
        Self::Traces,
        Self::Plot,
        Self::Console,
        Self::RedguardAnimation,
        Self::RedguardSpheres,
        Self::RedguardSupport,
        Self::RedguardLedges,
        Self::EarthsiegeMove,
        Self::EarthsiegeDamage,
        Self::EarthsiegeRay,
        Self::EarthsiegeField,
        Self::EarthsiegeGait,
        Self::FairlightRecords,
        Self::FairlightTries,
        Self::Sweep,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Viewport => "Viewport",
            Self::Actors => "Actors",
            Self::Level => "Level",
            Self::Layers => "Layers",
            Self::Inspector => "Inspector",
            Self::Update => "Update",
            Self::Timeline => "Timeline",
            Self::Inputs => "Inputs",
            Self::Edits => "Edits",
            Self::Branches => "Branches",
            Self::Breakpoints => "Breakpoints",
            Self::Traces => "Traces",
            Self::Plot => "Plot",
            Self::Console => "Console",
            Self::RedguardAnimation => "Animation",
            Self::RedguardSpheres => "Spheres",
            Self::RedguardSupport => "Support",
            Self::RedguardLedges => "Ledges",
            Self::EarthsiegeMove => "Move",
            Self::EarthsiegeDamage => "Damage",
            Self::EarthsiegeRay => "Ray",
            Self::EarthsiegeField => "Field",
            Self::EarthsiegeGait => "Gait",
            Self::FairlightRecords => "Records",
            Self::FairlightTries => "Tries",
            Self::Sweep => "Sweep",
        }
    }

    /// The name of the only game it serves, if there is one.
    fn game(self) -> Option<&'static str> {
        match self {
            Self::RedguardAnimation
            | Self::RedguardSpheres
            | Self::RedguardSupport
            | Self::RedguardLedges => Some("redguard"),
            Self::EarthsiegeMove
            | Self::EarthsiegeDamage
            | Self::EarthsiegeRay
            | Self::EarthsiegeField
            | Self::EarthsiegeGait => Some("earthsiege"),
            Self::FairlightRecords | Self::FairlightTries => Some("fairlight"),
            _ => None,
        }
    }

    pub fn serves(self, game: &Game) -> bool {
        self.game().is_none_or(|name| name == game.name)
    }
}

/// What each pane remembers for itself. It outlives the pane's tab.
pub struct Panes {
    pub viewport: ViewportPane,
    pub console: ConsolePane,
    pub traces: TracesPane,
    timeline: TimelinePane,
    roll: RollPane,
    branches: BranchesPane,
    breakpoints: BreakpointsPane,
    edits: edits::EditsPane,
    actors: ActorsPane,
    level: LevelPane,
    inspector: InspectorPane,
    update: UpdatePane,
    plot: PlotPane,
    height_field: FieldPane,
    animation: AnimationPane,
    ledges: LedgesPane,
}

impl Panes {
    pub fn new(graphics: Option<RenderState>) -> Self {
        Self {
            viewport: ViewportPane::new(graphics),
            console: ConsolePane::default(),
            traces: TracesPane::default(),
            timeline: TimelinePane::default(),
            roll: RollPane::default(),
            edits: edits::EditsPane::default(),
            branches: BranchesPane::default(),
            breakpoints: BreakpointsPane::default(),
            actors: ActorsPane::default(),
            level: LevelPane::default(),
            inspector: InspectorPane::default(),
            update: UpdatePane::default(),
            plot: PlotPane::default(),
            height_field: FieldPane::default(),
            animation: AnimationPane::default(),
            ledges: LedgesPane::default(),
        }
    }

    pub(super) fn show(&mut self, pane: Pane, ui: &mut Ui, bench: &mut Workbench) {
        match pane {
            Pane::Viewport => self.viewport.show(ui, bench),
            Pane::Actors => self.actors.show(ui, bench),
            Pane::Level => self.level.show(ui, bench),
            Pane::Layers => layers::show(ui, bench),
            Pane::Inspector => self.inspector.show(ui, bench),
            Pane::Update => self.update.show(ui, bench),
            Pane::Timeline => self.timeline.show(ui, bench),
            Pane::Inputs => self.roll.show(ui, bench),
            Pane::Edits => self.edits.show(ui, bench),
            Pane::Branches => self.branches.show(ui, bench),
            Pane::Breakpoints => self.breakpoints.show(ui, bench),
            Pane::Traces => self.traces.show(ui, bench),
            Pane::Plot => self.plot.show(ui, bench),
            Pane::Console => self.console.show(ui, bench),
            Pane::RedguardAnimation => self.animation.show(ui, bench),
            Pane::RedguardSpheres => redguard::spheres::show(ui, bench),
            Pane::RedguardSupport => redguard::support::show(ui, bench),
            Pane::RedguardLedges => self.ledges.show(ui, bench),
            Pane::EarthsiegeMove => earthsiege::attempts::show(ui, bench),
            Pane::EarthsiegeDamage => earthsiege::damage::show(ui, bench),
            Pane::EarthsiegeRay => earthsiege::ray::show(ui, bench),
            Pane::EarthsiegeField => self.height_field.show(ui, bench),
            Pane::EarthsiegeGait => earthsiege::gait::show(ui, bench),
            Pane::FairlightRecords => fairlight::records::show(ui, bench),
            Pane::FairlightTries => fairlight::tries::show(ui, bench),
            Pane::Sweep => crate::ui::panes::sweep::show(ui, bench),
        }
    }
}
