//! What the viewport can draw of the engine's lists and bounds.

use crate::engine::{ActorId, Verdict};
use crate::games::redguard::state::State;
use crate::games::redguard::update::stages;
use crate::games::redguard::view::trials::Listed;
use crate::ui::model::extras::GameLayer;
use crate::ui::model::moment::Moment;

pub const LAYERS: &[GameLayer] = &[
    GameLayer {
        name: "Listed",
        tip: "The models on the selected actor's candidate lists. It can meet no others",
        color: |colors| colors.verdict(Verdict::Miss),
        filled: true,
        shapes: |moment, actor| listed(moment, actor).surfaces,
    },
    GameLayer {
        name: "Radii",
        tip: "The sphere round each listed model, which a query must reach to meet it",
        color: |colors| colors.actor,
        filled: false,
        shapes: |moment, actor| listed(moment, actor).model_bounds,
    },
    GameLayer {
        name: "Subobjects",
        tip: "The bounds of the listed models' subobjects, which admit a query to their faces",
        color: |colors| colors.edit,
        filled: false,
        shapes: |moment, actor| listed(moment, actor).subobject_bounds,
    },
    GameLayer {
        name: "Cells",
        tip: "The window of cells round the view, outside which nothing updates or collides",
        color: |colors| colors.changed,
        filled: false,
        shapes: |moment, _| {
            let state = moment.world().downcast_ref();
            state.map(State::active_cells).unwrap_or_default()
        },
    },
];

/// The lists of the update on show, or if the actor had no turn in it, those that it would have.
fn listed(moment: &Moment, actor: ActorId) -> Listed {
    let mut all = moment.stages().iter();
    let prepared =
        all.position(|stage| stage.actor == Some(actor) && *stage.stage == stages::PREPARE);
    let world = prepared.map_or(moment.world(), |stage| {
        moment.explanation.state_before(stage)
    });
    let state = world.downcast_ref::<State>();
    state
        .map(|state| state.listed_for(actor))
        .unwrap_or_default()
}
