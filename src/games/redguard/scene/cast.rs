//! A scene's kinds of actor, with the models and the bytecode that they share.

use std::collections::HashMap;
use std::sync::Arc;

use super::file::{ActorFile, BoundsFile, PartFile, SceneFile};
use super::solids::{self, Library};
use super::{angles, fault, point};
use crate::engine::{FileError, SourceFile, did_you_mean};
use crate::games::redguard::actor::{Attr, Body, Bounds};
use crate::games::redguard::animation::text;
use crate::games::redguard::level::{Definition, Look, Model, Template, VertexSphere, limits};
use crate::games::redguard::math::Units;
use crate::games::redguard::script::{Program, Symbols, compiler};
use crate::games::redguard::settings::Settings;
use crate::games::redguard::stand_in;
use crate::games::redguard::stand_in::Character;
use crate::games::redguard::text::TextError;

const PLAYER_HOOK: &str = "PlayerMain()";

/// An actor that others can be `like`.
#[derive(Clone, Default)]
struct Kind {
    template: Template,
    clips: Arc<[Arc<Model>]>,
    hook: String,
}

pub struct Cast<'s> {
    source: &'s SourceFile,
    library: &'s Library,
    settings: &'s Settings,
    kinds: Vec<Kind>,
    /// The models that actors show.
    models: Vec<Arc<Model>>,
    /// Library models that have been built, by their lower-case names.
    built: HashMap<String, Arc<Model>>,
    faces: usize,
    program: Program,
}

impl<'s> Cast<'s> {
    pub fn new(
        source: &'s SourceFile,
        file: &'s SceneFile,
        settings: &'s Settings,
    ) -> Result<Self, FileError> {
        let mut cast = Self {
            source,
            library: &file.models,
            settings,
            kinds: Vec::new(),
            models: Vec::new(),
            built: HashMap::new(),
            faces: 0,
            program: Program {
                code: Vec::new(),
                symbols: Arc::new(Symbols::with_flags(file.flags.clone())),
            },
        };
        for character in [Character::Cyrus, Character::Gremlin] {
            let kind = cast
                .built_in(character)
                .map_err(|error| source.error(error.cause))?;
            cast.kinds.push(kind);
        }
        for definition in &file.definitions {
            let kind = cast.kind(definition, Kind::default())?;
            cast.kinds.push(kind);
        }
        Ok(cast)
    }

    /// The models and the program, once every actor has been read.
    pub fn finish(self) -> (Vec<Arc<Model>>, Program) {
        (self.models, self.program)
    }

    pub fn player_roles(&mut self, file: &SceneFile) -> Result<Vec<Template>, FileError> {
        let roles = [&file.player, &file.gremlin]
            .into_iter()
            .enumerate()
            .map(|(index, role)| {
                Ok(Template {
                    persistent: true,
                    ..self.kind(role, self.kinds[index].clone())?.template
                })
            });
        roles.collect()
    }

    pub fn template(&mut self, file: &ActorFile) -> Result<Template, FileError> {
        Ok(self.kind(file, Kind::default())?.template)
    }

    /// Whatever only uses one library model shares it.
    pub fn model(&mut self, owner: &str, parts: &[PartFile]) -> Result<Arc<Model>, FileError> {
        let shared = if let [PartFile::Use(name)] = parts {
            Some(name)
        } else {
            None
        };
        let key = shared.map(|name| name.to_ascii_lowercase());
        let model = match key.as_ref().and_then(|key| self.built.get(key)) {
            Some(model) => model.clone(),
            None => {
                let built =
                    solids::build(shared.map_or(owner, String::as_str), parts, self.library);
                Arc::new(built.map_err(|cause| fault(self.source, owner, cause))?)
            }
        };
        self.built.extend(key.map(|key| (key, model.clone())));
        self.faces += model.faces.len();
        limits::FACES
            .check(self.faces)
            .map_err(|cause| fault(self.source, owner, cause))?;
        Ok(model)
    }

    fn built_in(&mut self, character: Character) -> Result<Kind, TextError> {
        let mut template = character.template(&mut self.models);
        let script = compiler::compile("", PLAYER_HOOK, &mut self.program)?;
        Arc::make_mut(&mut template.definition).script = script;
        // An actor that is only `like` him does not update from afar.
        template.persistent = false;
        Ok(Kind {
            template,
            hook: PLAYER_HOOK.into(),
            clips: stand_in::models(character).into(),
        })
    }

    /// What `file` makes of the kind that it is like, or else of `usual`.
    fn kind(&mut self, file: &ActorFile, usual: Kind) -> Result<Kind, FileError> {
        let mut kind = file
            .like
            .as_deref()
            .map_or(Ok(usual), |name| self.find(name))?;
        if !file.name.is_empty() {
            kind.template.name.clone_from(&file.name);
        }
        kind.template.angles = angles(file.pitch, file.heading, file.roll);
        kind.template.persistent |= file.persistent;
        for (name, &value) in &file.attributes {
            let unknown = || fault(self.source, name, Attr::unknown(name));
            kind.template.attributes[Attr::parse(name).ok_or_else(unknown)?] = value;
        }
        if let Some(parts) = &file.model {
            let model = self.model(&kind.template.name, parts)?;
            (kind.template.look, kind.clips) = (Look::Static(self.models.len()), Arc::default());
            self.models.push(model);
        }
        if let Some(names) = &file.frames {
            let models = names
                .iter()
                .map(|name| self.model(name, &[PartFile::Use(name.clone())]));
            let models = models.collect::<Result<Vec<_>, _>>()?;
            kind.template.look = Look::animated(&models, &mut self.models);
            kind.clips = models.into();
        }
        self.redefine(file, &mut kind)?;
        Ok(kind)
    }

    fn find(&self, name: &str) -> Result<Kind, FileError> {
        let found = self
            .kinds
            .iter()
            .rev()
            .find(|kind| kind.template.name.eq_ignore_ascii_case(name));
        found.cloned().ok_or_else(|| {
            let hint = did_you_mean(name, self.kinds.iter().map(|kind| &kind.template.name));
            fault(
                self.source,
                name,
                format!("no definition before this one is named `{name}`{hint}"),
            )
        })
    }

    fn redefine(&mut self, file: &ActorFile, kind: &mut Kind) -> Result<(), FileError> {
        let (source, name) = (self.source, kind.template.name.clone());
        let definition = Arc::make_mut(&mut kind.template.definition);
        if file.frames.is_some() {
            (definition.groups, definition.is_stand_in) = Default::default();
        }
        if let Some(animation) = &file.animation {
            text::parse(animation, &kind.clips, &mut definition.groups)
                .map_err(|error| embedded(source, animation, error))?;
        }
        if file.script.is_some() || file.hook.is_some() || definition.name.is_empty() {
            let script = file
                .script
                .clone()
                .unwrap_or_else(|| definition.script.source.clone());
            kind.hook = file.hook.clone().unwrap_or_else(|| kind.hook.clone());
            let program = &mut self.program;
            definition.script =
                compiler::compile(&script, &kind.hook, program).map_err(|error| {
                    let is_in_hook = compiler::compile(&script, "", program).is_ok();
                    embedded(source, if is_in_hook { &kind.hook } else { &script }, error)
                })?;
            definition.name.clone_from(&name);
        }
        reshape(file, definition, self.settings).map_err(|cause| fault(source, &name, cause))
    }
}

fn reshape(
    file: &ActorFile,
    definition: &mut Definition,
    settings: &Settings,
) -> Result<(), String> {
    let bounds = |file: Option<BoundsFile>| {
        file.map(|file| Ok::<_, String>(Bounds::new(point(file.positive)?, point(file.negative)?)))
            .transpose()
    };
    definition.bounds = bounds(file.bounds)?.or(definition.bounds);
    definition.fighting_bounds = bounds(file.fighting_bounds)?.or(definition.fighting_bounds);
    definition.radius_scale = file.radius_scale.map_or(definition.radius_scale, i32::from);
    definition.grip_vertex = file.grip_vertex.unwrap_or(definition.grip_vertex);
    let inherited = definition.fallen.as_ref().map(|(fallen, _)| *fallen);
    if let Some(fallen) = bounds(file.fallen_bounds)?.or(inherited) {
        definition.fallen = Some((
            fallen,
            Body::fitted(&fallen, definition.radius_scale, settings),
        ));
    }
    if let Some(spheres) = &file.vertex_spheres {
        let spheres = spheres.iter().map(|sphere| {
            Ok(VertexSphere {
                vertex: sphere.vertex,
                offset: point(sphere.offset)?,
                radius: Units(sphere.radius.into()),
            })
        });
        definition.vertex_spheres = spheres.collect::<Result<_, String>>()?;
    }
    if let Some(locations) = &file.locations {
        definition.locations = locations
            .iter()
            .map(|&at| Ok(point(at)?.q8()))
            .collect::<Result<_, String>>()?;
    }
    Ok(())
}

/// Moves the place of a fault in a string to the file that holds the string.
fn embedded(source: &SourceFile, text: &str, TextError { place, cause }: TextError) -> FileError {
    let error = source.error_near(&format!("\"{text}\""), &cause);
    match error.place {
        Some(start) if place.line == 1 => error.at(start.line, start.column + place.column),
        Some(start) => error.at(start.line + place.line - 1, place.column),
        None => source.error(format!(
            "at line {}, column {} of a script or animation: {cause}",
            place.line, place.column
        )),
    }
}
