//! What the console says about one actor. The original's wording is known only for [`status`].

use crate::console::queries::field_lines;
use crate::engine::field::Path;
use crate::engine::{ActorId, World};
use crate::games::redguard::actor::{Actor, Attr};
use crate::games::redguard::collision::spheres_of;
use crate::games::redguard::level::Definition;
use crate::games::redguard::math::{Angles, Position, Triple, Word};
use crate::games::redguard::state::State;

#[derive(Clone, Copy)]
pub(super) struct Subject<'s> {
    pub state: &'s State,
    pub id: ActorId,
    pub actor: &'s Actor,
}

type Report = fn(Subject) -> Vec<String>;

pub(super) const TABLE: &[(&str, &str, Report)] = &[
    ("quick", "prints one line about it", |it| {
        vec![status(it.state, it.id)]
    }),
    ("general", "prints its state", general),
    (
        "coord",
        "prints where it is and where it started",
        coordinates,
    ),
    ("attr", "prints its named attributes", |it| {
        Attr::names()
            .zip(it.actor.attributes.0)
            .map(|(name, value)| format!("{name} = {value}"))
            .collect()
    }),
    ("anim", "prints its playback record", |it| {
        it.fields(&["default_group", "animation"])
    }),
    ("size", "prints its bounds and spheres", size),
    (
        "vcollide",
        "prints the spheres that follow its vertices",
        |it| {
            let spheres = it.definition().vertex_spheres.iter();
            spheres
                .map(|sphere| {
                    format!(
                        "vertex {} + {}, radius {}",
                        sphere.vertex,
                        triple(sphere.offset),
                        sphere.radius
                    )
                })
                .collect()
        },
    ),
    ("matrix", "prints its stored matrix", |it| {
        it.actor
            .matrix
            .rows
            .iter()
            .map(|[x, y, z]| format!("{x:10.7} {y:10.7} {z:10.7}"))
            .collect()
    }),
    ("combat", "prints its combat record", |it| {
        it.fields(&["weapon_drawn", "combat"])
    }),
    (
        "script",
        "prints where its script is, and its tasks",
        script,
    ),
    ("locals", "prints its script's variables", |it| {
        let name = |index: usize| {
            it.definition()
                .script
                .local_names
                .get(index)
                .cloned()
                .unwrap_or(format!("local {index}"))
        };
        it.actor
            .script
            .locals
            .iter()
            .enumerate()
            .map(|(index, value)| format!("{} = {value}", name(index)))
            .collect()
    }),
    ("strings", "prints its script's strings", |it| {
        it.definition().script.strings.clone()
    }),
    (
        "locations",
        "prints the places that its script moves to",
        |it| {
            let places = it
                .definition()
                .locations
                .iter()
                .map(|&offset| it.actor.history.start_position + offset);
            (1..)
                .zip(places)
                .map(|(number, place)| format!("{number}: {}", both_units(place)))
                .collect()
        },
    ),
    (
        "family",
        "prints its master and the actors attached to it",
        family,
    ),
];

impl<'s> Subject<'s> {
    /// Every actor of the current world.
    pub fn all(state: &'s State) -> impl Iterator<Item = Self> {
        let residents = state.residents();
        residents.map(move |(id, actor)| Self { state, id, actor })
    }

    pub fn name(self) -> &'s str {
        &self.state.level.template(*self.actor.source).name
    }

    pub fn title(self) -> String {
        title(self.state, self.id)
    }

    pub fn definition(self) -> &'s Definition {
        &self.state.level.template(*self.actor.source).definition
    }

    /// A line for each field under these members of the actor.
    pub fn fields(self, members: &[&str]) -> Vec<String> {
        let parse = |member| Path::parse(&format!("{}.{member}", self.id), self.state).ok();
        let groups = members.iter().filter_map(parse);
        let lines = groups.flat_map(|group| field_lines(self.state, &group));
        let without_owner = |line: String| Some(line.split_once('.')?.1.to_owned());
        lines.filter_map(without_owner).collect()
    }
}

pub(super) fn title(state: &State, id: ActorId) -> String {
    let name = state
        .actors
        .get(id)
        .map_or("", |actor| &state.level.template(*actor.source).name);
    format!("{id} {name}")
}

/// One line, which starts as the original's overlay does.
pub(super) fn status(world: &dyn World, id: ActorId) -> String {
    let found = world
        .downcast_ref::<State>()
        .and_then(|state| Some((state, state.resident(id).ok()?)));
    let Some((state, actor)) = found else {
        return format!("{id} is not in this world");
    };
    let name = if id == state.controller.player() {
        "Player"
    } else {
        &state.level.template(*actor.source).name
    };
    let (place, turned) = (
        triple(actor.effective_position().units()),
        angles(actor.effective_angles()),
    );
    format!(
        "{name} {place}-{turned}, group {}, state {}",
        actor.group(),
        actor.living_state
    )
}

pub(super) fn general(it: Subject) -> Vec<String> {
    let title = format!("{}, script {}", it.title(), it.definition().name);
    let head = [title, status(it.state, it.id)];
    let fields = [
        "lifecycle",
        "attr_health",
        "surface",
        "queued",
        "falling",
        "sliding",
        "last_collide",
        "weapon_drawn",
        "hand_item",
        "torch_timer",
    ];
    head.into_iter().chain(it.fields(&fields)).collect()
}

fn coordinates(it: Subject) -> Vec<String> {
    vec![
        format!("now   {}", both_units(it.actor.effective_position())),
        format!("start {}", both_units(it.actor.history.start_position)),
    ]
}

fn size(it: Subject) -> Vec<String> {
    let (positive, negative) = (it.actor.bounds.positive, it.actor.bounds.negative);
    let bounds = format!(
        "total {}, positive {}, negative {}",
        triple(positive + negative),
        triple(positive),
        triple(negative)
    );
    let spheres = spheres_of(it.actor, &it.state.level).into_iter();
    let spheres = spheres.map(|sphere| {
        format!(
            "sphere at {}, radius {}",
            triple(sphere.center),
            sphere.radius
        )
    });
    std::iter::once(bounds).chain(spheres).collect()
}

fn script(it: Subject) -> Vec<String> {
    let (routine, script) = (&it.definition().script, &it.actor.script);
    let line = routine
        .line_at(script.main)
        .map_or(String::new(), |line| format!(" (line {line})"));
    let parked = if script.parked { ", parked" } else { "" };
    let head = format!(
        "{}: {} bytes, main code at {}{line}{parked}",
        it.definition().name,
        routine.length,
        script.main
    );
    let tasks = script
        .tasks
        .iter()
        .enumerate()
        .filter(|(_, task)| task.active)
        .map(|(slot, task)| {
            let name = it
                .state
                .level
                .program
                .function_at(task.address)
                .unwrap_or("unknown function");
            let kind = if task.blocking { "task" } else { "multitask" };
            format!("slot {slot}: {kind} {name}, called {} times", task.calls)
        });
    std::iter::once(head).chain(tasks).collect()
}

fn family(it: Subject) -> Vec<String> {
    let master = it.actor.attachment.master.into_iter();
    let master = master.map(|id| format!("attached to {}", title(it.state, id)));
    let is_carried = |other: &Subject| other.actor.attachment.master == Some(it.id);
    let members = Subject::all(it.state).filter(is_carried);
    let members = members.map(|other| format!("carries {}", other.title()));
    master.chain(members).collect()
}

pub(super) fn triple<T: Word>(triple: Triple<T>) -> String {
    format!(
        "({}, {}, {})",
        triple.x.raw(),
        triple.y.raw(),
        triple.z.raw()
    )
}

fn angles(angles: Angles) -> String {
    triple(Triple::new(angles.pitch, angles.heading, angles.roll))
}

fn both_units(position: Position) -> String {
    format!(
        "{} map units, {} in 256ths",
        triple(position.units()),
        triple(position)
    )
}
