//! Which stage or edit of a frame wrote a value.

use std::fmt;

use crate::engine::field::{self, Path, Value};
use crate::engine::{Detail, EventKind, Input, Observer, Report, Target, Verdict, World};
use crate::timeline::recording::branch::Branch;
use crate::timeline::replay::{Playhead, Timeline};

/// A group's cause lists at most this many of its fields.
const MAX_LISTED: usize = 12;

/// What last changed a field or a group of fields. It displays as the answer of `why`.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// The field or group that was asked about.
    pub subject: String,
    /// The frame.
    pub frame: usize,
    /// What did it.
    pub(crate) writer: Writer,
    /// Each field that it changed, with the old value and the new.
    pub(crate) changes: Vec<[String; 3]>,
    /// That its actor's id has gone to another, in words, if it has.
    pub(crate) succession: Option<String>,
    /// What its stage reported, if the field is not of the stage's own actor. That actor's last probe would tell less.
    events: Vec<String>,
}

/// Something that writes fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Writer {
    /// Nothing has: the value is the one the replay began with.
    Start,
    /// A stage of the update.
    Stage {
        /// Its place in the update.
        index: usize,
        /// Its name.
        name: &'static str,
        /// The path of the actor it ran for, if any.
        actor: Option<String>,
        /// The actor's last probe to hit something, in this stage or else earlier in the update.
        touch: Option<Touch>,
    },
    /// The update, outside its named stages.
    Update,
    /// An edit or a freeze, in words.
    Edit(String),
}

/// A probe that hit something.
#[derive(Clone, Debug, PartialEq)]
pub struct Touch {
    /// The place of its stage in the update.
    pub stage: usize,
    /// Its place in that stage.
    pub probe: usize,
    /// The face or actor it hit, if it says.
    pub target: Option<Target>,
    /// Its name, its outcome and what it hit.
    pub text: String,
}

impl fmt::Display for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("the scene"),
            Self::Stage {
                name,
                actor: Some(actor),
                ..
            } => write!(f, "stage `{name}` of {actor}"),
            Self::Stage { name, .. } => write!(f, "stage `{name}`"),
            Self::Update => f.write_str("the update, outside its stages"),
            Self::Edit(text) => write!(f, "the edit `{text}`"),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            subject,
            frame,
            writer,
            ..
        } = self;
        if *writer == Writer::Start {
            return write!(f, "{subject} has not changed since the scene was loaded");
        }
        write!(f, "{subject} last changed at frame {frame}, by {writer}")?;
        self.succession
            .iter()
            .try_for_each(|it| write!(f, "\n  {it}"))?;
        for [name, old, new] in self.changes.iter().take(MAX_LISTED) {
            write!(f, "\n  {name}: {old} -> {new}")?;
        }
        if self.changes.len() > MAX_LISTED {
            write!(f, "\n  and {} more", self.changes.len() - MAX_LISTED)?;
        }
        match writer {
            _ if !self.events.is_empty() => self
                .events
                .iter()
                .try_for_each(|it| write!(f, "\n  event: {it}")),
            Writer::Stage {
                index,
                touch: Some(touch),
                ..
            } => {
                let when = if touch.stage == *index {
                    "probe"
                } else {
                    "earlier probe"
                };
                write!(f, "\n  {when} {}", touch.text)
            }
            _ => Ok(()),
        }
    }
}

/// One frame, with the state after each thing that had a hand in it.
pub(in crate::timeline) struct Dissection {
    frame: usize,
    before: Box<dyn World>,
    pub report: Report,
    /// What followed the stages.
    afterwards: Vec<(Writer, Box<dyn World>)>,
}

impl Dissection {
    /// `before` is the frame before, or for frame 0, which has no input, the scene.
    pub fn new(before: &dyn World, input: Option<&Input>, branch: &Branch, frame: usize) -> Self {
        let mut playhead = Playhead::new(frame.saturating_sub(1), before.snapshot());
        let mut observer = Observer::new(Detail::States);
        if let Some(input) = input {
            playhead.update(input, &mut observer);
        }
        let mut afterwards = vec![(Writer::Update, playhead.state.snapshot())];
        playhead.finish_from(branch, 0, |id, state| {
            let edit = branch.describe_edit(id).unwrap_or_default();
            afterwards.push((Writer::Edit(edit), state.snapshot()));
        });
        Self {
            frame,
            before: before.snapshot(),
            report: observer.into_report(),
            afterwards,
        }
    }

    /// The state that a stage left.
    pub fn state_after(&self, stage: usize) -> &dyn World {
        let state = self.report.stages[stage].state_after.as_deref();
        state.unwrap_or(self.before.as_ref())
    }

    /// What last changed a path in this frame, or in its stages up to one.
    pub fn cause(&self, path: &Path, last_stage: Option<usize>) -> Option<Cause> {
        let stages = self.report.stages.len();
        let mut states = vec![self.before.as_ref()];
        states.extend((0..stages).map(|stage| self.state_after(stage)));
        states.extend(self.afterwards.iter().map(|(_, state)| state.as_ref()));
        states.truncate(last_stage.map_or(usize::MAX, |stage| stage + 2));
        let digest = |state: &dyn World| path.fingerprint(state);
        let mut steps = states.windows(2);
        let step = steps.rposition(|pair| digest(pair[0]) != digest(pair[1]))?;
        let (old, new) = (states[step], states[step + 1]);
        let stage = self
            .report
            .stages
            .get(step)
            .filter(|it| it.actor.is_some() && it.actor != path.owner(new));
        let events = stage
            .map_or(&[][..], |it| &it.events)
            .iter()
            .filter(|it| matches!(it.kind, EventKind::Hit | EventKind::Damage));
        Some(Cause {
            events: events.map(|it| it.text.clone()).collect(),
            subject: name_of(path, old, new),
            frame: self.frame,
            writer: match step.checked_sub(stages) {
                Some(later) => self.afterwards[later].0.clone(),
                None => self.stage_writer(step),
            },
            changes: changes_under(path, old, new),
            succession: succession(path, old, new),
        })
    }

    fn stage_writer(&self, index: usize) -> Writer {
        let (stages, world) = (&self.report.stages, self.state_after(index));
        let actor = stages[index].actor;
        let mut own = (0..=index).rev().filter(|&i| stages[i].actor == actor);
        let touch = own.find_map(|stage| {
            let mut probes = stages[stage].probes.iter().enumerate();
            let (index, probe) = probes.rfind(|(_, probe)| probe.verdict == Verdict::Hit)?;
            let hit = probe.candidates.iter().find(|c| c.verdict == Verdict::Hit);
            Some(Touch {
                stage,
                probe: index,
                target: hit.and_then(|hit| hit.target),
                text: format!("`{}`: {}", probe.name, probe.summary),
            })
        });
        Writer::Stage {
            index,
            name: stages[index].stage.name,
            actor: actor.map(|id| Path::actor(world, id).text(world)),
            touch,
        }
    }
}

fn succession(path: &Path, old: &dyn World, new: &dyn World) -> Option<String> {
    let id = path
        .owner(new)
        .filter(|id| old.tenancy(*id) != new.tenancy(*id))?;
    let describe = |world: &dyn World| {
        let name = world
            .actor_view(id)
            .map_or("nothing".into(), |it| format!("the {}", it.name));
        world
            .level()
            .map_or(name.clone(), |level| format!("{name} in {}", level.name))
    };
    Some(format!(
        "{id} was {}, and from here on is {}",
        describe(old),
        describe(new)
    ))
}

/// A removed actor's fields have names only in the old state.
pub(in crate::timeline) fn name_of(path: &Path, old: &dyn World, new: &dyn World) -> String {
    path.text(if path.field(new).is_some() { new } else { old })
}

fn changes_under(path: &Path, old: &dyn World, new: &dyn World) -> Vec<[String; 3]> {
    let all = field::changes(old, new).into_iter();
    let under = all.filter(|change| change.path.indices().starts_with(path.indices()));
    let described = under.map(|change| {
        let show = |world: &dyn World, value: Option<Value>| {
            value.map_or("nothing".into(), |value| change.path.describe(world, value))
        };
        [
            name_of(&change.path, old, new),
            show(old, change.old),
            show(new, change.new),
        ]
    });
    described.collect()
}

impl Timeline {
    pub(in crate::timeline) fn dissect(&mut self, frame: usize) -> Dissection {
        let Some(previous) = frame.checked_sub(1) else {
            return Dissection::new(self.scene(), None, &self.recording().current, 0);
        };
        let before = self.state_at(previous);
        let input = self.recording().current.inputs.get(previous);
        Dissection::new(before.as_ref(), input, &self.recording().current, frame)
    }

    /// What changed a path in a frame, or the scene if nothing did.
    pub(in crate::timeline) fn cause_at(&mut self, frame: usize, path: &Path) -> Cause {
        let cause = self.dissect(frame).cause(path, None);
        cause.unwrap_or_else(|| Cause {
            subject: path.text(self.scene()),
            frame: 0,
            writer: Writer::Start,
            changes: Vec::new(),
            succession: None,
            events: Vec::new(),
        })
    }
}
