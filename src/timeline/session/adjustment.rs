//! Changes to what is made of a scene's meshes.

use super::Session;
use super::command::CommandError;
use crate::engine::{
    FileError, LevelEdit, MeshOptions, ObjectChange, ObjectChoice, Solids, StartRule, World,
};
use crate::system::job::Progress;
use crate::timeline::recording::SceneRef;
use crate::timeline::recording::source::Source;

/// A change to a recording's [`Choices`](crate::engine::Choices), or to how its mesh is read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Adjustment {
    /// Sets the scale and the up axis, and has the start found afresh.
    Options(MeshOptions),
    /// Sets which objects collide, of those with no choice of their own.
    Solids(Solids),
    /// Has the start found afresh: at a `Spawn`, or else by this rule.
    Start(StartRule),
    /// Changes the objects with these names.
    Objects(Vec<String>, ObjectChange),
}

impl Source {
    /// The source with a change made.
    pub fn adjusted(mut self, adjustment: &Adjustment) -> Result<Self, String> {
        let choices = &mut self.choices;
        match adjustment {
            Adjustment::Options(new) => {
                let SceneRef::Mesh(_, options) = &mut self.scene else {
                    return Err("a scene file sets the scale and the up axis of its meshes".into());
                };
                if options != new {
                    *options = *new;
                    choices.forget_places();
                }
            }
            Adjustment::Solids(solids) => choices.solids = Some(*solids),
            Adjustment::Start(rule) => {
                choices.start = Some(*rule);
                choices.markers.clear();
            }
            Adjustment::Objects(names, change) => {
                for name in names {
                    change.apply(choices.objects.entry(name.clone()).or_default());
                }
                (choices.objects).retain(|_, choice| *choice != ObjectChoice::default());
            }
        }
        Ok(self)
    }
}

impl Session {
    /// What a reload reads. The start is found afresh while nothing depends on it.
    pub(crate) fn source(&self) -> Source {
        let mut source = Source::of(self.recording());
        let branches = self.recording().branches();
        if self.file().is_none() && branches.iter().all(|branch| branch.last_frame() == 0) {
            source.choices.forget_places();
        }
        source
    }

    /// Reads the scene again. If that fails, nothing changes.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let source = self.source();
        let scene = source.load(self.name(), &Progress::default())?;
        self.replace_scene(source, scene)
    }

    /// What a reload may have done to this branch's adjustments, in sentences.
    pub(crate) fn doubtful_adjustments(&self) -> Vec<String> {
        let scenery = self.timeline.scene().scenery();
        let doubt = |edit: &LevelEdit| {
            let name = &edit.object;
            if edit.is_orphaned(&scenery) {
                return Some(format!(
                    "There is no {name} now, so its adjustment does nothing."
                ));
            }
            (!edit.choice.flipped_faces.is_empty()).then(|| {
                format!("The flipped faces of {name} go by number, so see that they are still the same ones.")
            })
        };
        self.recording()
            .current
            .level_edits()
            .filter_map(doubt)
            .collect()
    }

    pub(super) fn adjust(&mut self, adjustment: &Adjustment) -> Result<(), CommandError> {
        if self.timeline.scene().contents().mesh.is_none() {
            return Err(CommandError::Refused("this scene has no mesh".into()));
        }
        let source = self.source().adjusted(adjustment);
        let source = source.map_err(CommandError::Refused)?;
        let scene = source.load(self.name(), &Progress::default())?;
        Ok(self.adopt_adjusted(source, scene)?)
    }

    /// Takes a scene that was loaded from an adjusted source, as a step that can be undone.
    pub(crate) fn adopt_adjusted(
        &mut self,
        source: Source,
        scene: Box<dyn World>,
    ) -> Result<(), FileError> {
        let before = Source::of(self.recording());
        self.replace_scene(source, scene)?;
        if before != Source::of(self.recording()) {
            self.history.record_source(before);
        }
        Ok(())
    }

    /// If the next step to undo or redo is an adjustment, loads its scene and turns it round.
    pub(super) fn reverse_adjustment(&mut self, undo: bool) -> Result<(), FileError> {
        let step = self.history.stack(undo).last_mut();
        let Some(source) = step.and_then(|step| step.source.clone()) else {
            return Ok(());
        };
        let before = Source::of(self.recording());
        let scene = source.load(self.name(), &Progress::default())?;
        self.replace_scene(*source, scene)?;
        if let Some(step) = self.history.stack(undo).last_mut() {
            step.source = Some(Box::new(before));
        }
        Ok(())
    }
}
