//! Redguard's panes and viewport layers. Each verdict in them is one of the engine's
//! probes or events.

mod animation;
mod diagram;
mod layers;
mod ledges;
mod script;
mod spheres;
mod support;

use eframe::egui::{Label, RichText, Ui};

use crate::engine::{ActorId, Probe};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::rules::topic;
use crate::games::redguard::state::State;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{block, empty_note};
use crate::ui::model::extras::{Extras, Knob};
use crate::ui::model::focus::ProbeId;
use crate::ui::model::moment::Moment;
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::update::{self, probe_rows};

pub const PANES: &[PaneKind] = &[animation::PANE, spheres::PANE, support::PANE, ledges::PANE];

pub const EXTRAS: Extras = Extras {
    game: "redguard",
    answer_pane: |topic, question| match (topic, question) {
        (Some(topic::LEDGE), _) | (None, "grab") => ledges::PANE.name,
        (Some(topic::SUPPORT | topic::STEP | topic::SLOPE), _) | (None, "stop" | "fall") => {
            support::PANE.name
        }
        (Some(topic::BODY | topic::OVERLAP | topic::OBSTACLE), _) | (None, "push" | "way") => {
            spheres::PANE.name
        }
        (None, "still" | "pending") => animation::PANE.name,
        _ => update::PANE.name,
    },
    layers: layers::LAYERS,
    knobs: &[
        Knob::new("run speed", ".attr_forward_speed", 0..=100),
        Knob::new("walk speed", ".attr_forward_walk", 0..=100),
        Knob::new("jump height", ".attr_jump_height", 0..=255),
        Knob::new("jump time", ".attr_jump_time", 1..=24),
        Knob::new("turn gain", "settings.turn_speed", 1..=96),
        Knob::new("top turn rate", "settings.turn_max_speed", 1..=192),
        Knob::new("weight", ".attr_reserved_weight", 0..=255),
    ],
    liquids: &["water", "deep water", "lava", "gloop"],
    color: |name, colors| match name {
        "deep water" => Some(colors.blue.lerp_to_gamma(colors.edge, 0.3)),
        _ if name.contains("water") => Some(colors.blue),
        _ => name.contains("lava").then_some(colors.orange),
    },
    tool: None,
    example: Some("course/missed-grab"),
};

type Listing<'a> = Vec<(ProbeId, &'a Probe)>;

/// The actor that a pane is about, at the stage cursor.
#[derive(Clone, Copy)]
struct Sitter<'a> {
    moment: &'a Moment,
    state: &'a State,
    id: ActorId,
    actor: &'a Actor,
}

impl<'a> Sitter<'a> {
    /// Says so in the pane if there is nobody.
    fn find(ui: &mut Ui, moment: &'a Moment, id: Option<ActorId>) -> Option<Self> {
        let state = moment.world().downcast_ref::<State>();
        let found = state.zip(id).and_then(|(state, id)| {
            let actor = state.resident(id).ok()?;
            Some(Self {
                moment,
                state,
                id,
                actor,
            })
        });
        if found.is_none() {
            empty_note(ui, "Select an actor.");
        }
        found
    }

    fn name(&self) -> String {
        self.moment.actor_name(self.id)
    }

    /// The actor one step ago, to tell what has changed.
    fn before(&self) -> &'a Actor {
        let state = self.moment.world_before().downcast_ref::<State>();
        let before = state.and_then(|state| state.actors.get(self.id));
        before.unwrap_or(self.actor)
    }

    /// Its probes of some topics, up to the stage cursor.
    fn probes(&self, topics: &[&str]) -> Listing<'a> {
        let own = self
            .moment
            .probes()
            .filter(|(_, actor, probe)| *actor == Some(self.id) && topics.contains(&probe.topic));
        own.map(|(id, _, probe)| (id, probe)).collect()
    }

    fn name_of(&self, id: Option<ActorId>) -> String {
        id.map_or("none".into(), |id| self.moment.actor_name(id))
    }
}

/// Lists probes. The selected one shows its candidates, as does any that `unfolded` picks.
fn list(
    ui: &mut Ui,
    bench: &Workbench,
    probes: &[(ProbeId, &Probe)],
    unfolded: fn(&Probe) -> bool,
) {
    for &(id, probe) in probes {
        let selected = bench.focus.probe() == Some(id);
        block(ui, id, |ui| {
            probe_rows(ui, bench, id, probe, selected || unfolded(probe));
        });
    }
}

/// A named value of an actor, with what it means.
type Reading = (&'static str, &'static str, fn(&Actor) -> String);

/// Shows values in wrapped rows, tinted if the last step changed them.
fn readings(ui: &mut Ui, sitter: Sitter, readings: &[Reading]) {
    wrapped(ui, |ui| {
        for (name, tip, read) in readings {
            let value = read(sitter.actor);
            let changed = value != read(sitter.before());
            reading(ui, name, tip, &value, changed);
        }
    });
}

fn wrapped(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    block(ui, ui.next_auto_id(), |ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.spacing_mut().interact_size.y = 17.0;
        ui.horizontal_wrapped(contents);
    });
}

fn reading(ui: &mut Ui, name: &str, tip: &str, value: &str, changed: bool) {
    let colors = palette(ui);
    let mut text = Default::default();
    let ink = if changed {
        colors.changed
    } else {
        colors.strong
    };
    for (words, color) in [(format!("{name} "), colors.weak), (value.into(), ink)] {
        let (font, align) = Default::default();
        RichText::new(words)
            .color(color)
            .append_to(&mut text, ui.style(), font, align);
    }
    // A label that cannot wrap stays on its row, so it is moved on by hand.
    let galley = ui.painter().layout_job(text);
    if galley.size().x > ui.available_size_before_wrap().x
        && ui.cursor().left() > ui.max_rect().left()
    {
        ui.end_row();
    }
    ui.add(Label::new(galley)).on_hover_text(tip);
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.into()
}
