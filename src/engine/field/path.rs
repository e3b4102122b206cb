//! Paths such as `actors[3].position.x`, compiled to child indices.

use std::fmt::Write;

use super::{Field, Member, Node, Scalar, Value};
use crate::engine::{ActorId, World, did_you_mean};

/// A place in a state's field tree. `player` is resolved to an actor id when the path is parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<usize>);

/// What is known about the field at a path.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldInfo {
    /// What it does.
    pub description: &'static str,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// Its type, if it is one number.
    pub scalar: Option<Scalar>,
}

/// Why a path or a value was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FieldError {
    message: String,
    absence: bool,
}

impl FieldError {
    /// Whether the path names an actor or element that is missing now but could exist later.
    pub(crate) fn is_absence(&self) -> bool {
        self.absence
    }

    fn new(message: String) -> Self {
        let absence = false;
        Self { message, absence }
    }

    fn absent(self) -> Self {
        let absence = true;
        Self { absence, ..self }
    }
}

impl Path {
    /// The whole state.
    pub fn root() -> Self {
        Self::default()
    }

    /// The path of an actor, which need not exist.
    pub fn actor(world: &dyn World, id: ActorId) -> Self {
        let mut path = Self::root();
        path.push_member(world, "actors");
        path.child(id.index())
    }

    /// Compiles a path against a state, ignoring letter case.
    pub fn parse(text: &str, world: &dyn World) -> Result<Self, FieldError> {
        let mut path = Self::root();
        for (position, part) in text.trim().split('.').enumerate() {
            let mut pieces = part.split('[');
            let name = pieces.next().unwrap_or_default();
            if position == 0 && name.eq_ignore_ascii_case("player") {
                let nobody = || FieldError::new("there is no player".into()).absent();
                path = Self::actor(world, world.player().ok_or_else(nobody)?);
            } else if !path.field(world).is_some_and(|f| path.push_member(f, name)) {
                return Err(path.no_member(world, name));
            }
            for piece in pieces {
                path = path.element(world, piece)?;
            }
        }
        Ok(path)
    }

    /// The path of some dotted member names under any field, such as one actor.
    pub(crate) fn within(root: &dyn Field, names: &str) -> Option<Self> {
        let mut path = Self::root();
        for name in names.split('.') {
            let field = path.field(root)?;
            path.push_member(field, name).then_some(())?;
        }
        Some(path)
    }

    /// Stores a value unchecked, so that it is cut to the width of its field.
    pub(crate) fn put(&self, root: &mut dyn Field, value: Value) {
        if let Some(field) = self.0.iter().try_fold(root, |field, &i| field.child_mut(i)) {
            field.put(value);
        }
    }

    /// The path one level down.
    pub fn child(&self, index: usize) -> Self {
        Self([&self.0[..], &[index]].concat())
    }

    /// The child indices from the root.
    pub fn indices(&self) -> &[usize] {
        &self.0
    }

    /// The actor that the path lies in, if any.
    pub fn owner(&self, world: &dyn World) -> Option<ActorId> {
        let id = ActorId((*self.0.get(1)?).try_into().ok()?);
        self.0.starts_with(&Self::actor(world, id).0).then_some(id)
    }

    /// The field at this path, unless its actor or element is gone.
    pub fn field<'a>(&self, root: &'a dyn Field) -> Option<&'a dyn Field> {
        self.0.iter().try_fold(root, |field, &i| field.child(i))
    }

    /// What differs whenever anything under this path does, or its actor is another.
    pub(crate) fn fingerprint(&self, world: &dyn World) -> Option<(u64, Option<u32>)> {
        Some((super::digest(self.field(world)?), self.tenancy(world)))
    }

    /// The tenancy of its actor, if that is one whose id can go to another.
    pub(crate) fn tenancy(&self, world: &dyn World) -> Option<u32> {
        let id = ActorId(u16::try_from(*self.0.as_slice().get(1)?).ok()?);
        Some(world.tenancy(id)).filter(|it| *it != 0 && self.owner(world).is_some())
    }

    /// The value at this path, if it is a scalar that exists.
    pub fn get(&self, root: &dyn Field) -> Option<Value> {
        self.field(root)?.get()
    }

    /// The type of the scalar at this path.
    pub fn scalar(&self, world: &dyn World) -> Result<Scalar, FieldError> {
        let info = self.info(world);
        let info = info.ok_or_else(|| self.error(world, "does not exist at this frame"))?;
        let scalar = info.scalar;
        scalar.ok_or_else(|| self.error(world, "is a group of fields, not one value"))
    }

    /// Reads text as a value for the scalar at this path.
    pub fn parse_value(&self, world: &dyn World, text: &str) -> Result<Value, FieldError> {
        let value = self.scalar(world)?.parse(text);
        value.map_err(|cause| FieldError::new(format!("{}: {cause}", self.text(world))))
    }

    /// Stores a value, unless it does not fit.
    pub fn set(&self, world: &mut dyn World, value: Value) -> Result<(), FieldError> {
        let value = self.scalar(world)?.check(value);
        let value =
            value.map_err(|cause| FieldError::new(format!("{}: {cause}", self.text(world))))?;
        self.put(world, value);
        Ok(())
    }

    /// Describes the field. A unit or format on an enclosing member holds for all inside it.
    pub fn info(&self, root: &dyn Field) -> Option<FieldInfo> {
        let (mut field, mut known) = (root, Member::new("", ""));
        for &index in &self.0 {
            if let Node::Record(members) = field.node() {
                let member = members.get(index)?;
                known.description = member.description;
                known.format = member.format.or(known.format);
                if !member.unit.is_empty() {
                    known.unit = member.unit;
                }
            }
            field = field.child(index)?;
        }
        let scalar = match field.node() {
            Node::Scalar(scalar) => Some(Scalar {
                format: known.format.unwrap_or(scalar.format),
                ..scalar
            }),
            _ => None,
        };
        Some(FieldInfo {
            description: known.description,
            unit: known.unit,
            scalar,
        })
    }

    /// A value of this field with its meaning, such as `18 run`.
    pub fn describe(&self, root: &dyn Field, value: Value) -> String {
        let scalar = self.info(root).and_then(|info| info.scalar);
        scalar.map_or_else(|| value.to_string(), |s| s.format.describe(value))
    }

    /// The path as people write it, with `player` for the controlled actor.
    pub fn text(&self, world: &dyn World) -> String {
        let is_player = world.player().is_some() && self.owner(world) == world.player();
        let mut text = String::new();
        let mut field: Option<&dyn Field> = Some(world);
        for (depth, &index) in self.0.iter().enumerate() {
            match field.and_then(|field| field.node().members().get(index)) {
                Some(member) if member.inline && depth + 1 < self.0.len() => {}
                Some(member) if text.is_empty() => text += member.name,
                Some(member) => text.extend([".", member.name]),
                None if is_player && depth == 1 => text = "player".into(),
                None => drop(write!(text, "[{index}]")),
            }
            field = field.and_then(|field| field.child(index));
        }
        text
    }

    /// The names that can follow this path after a dot.
    pub(crate) fn member_names(&self, world: &dyn World) -> Vec<&'static str> {
        let mut names = Vec::new();
        if self.0.is_empty() {
            names.push("player");
        }
        if let Some(field) = self.field(world) {
            collect_names(field, &mut names);
        }
        names
    }

    /// Appends the steps to a member of `field`, looking inside inline members too.
    fn push_member(&mut self, field: &dyn Field, name: &str) -> bool {
        let named = |member: &Member| member.name.eq_ignore_ascii_case(name);
        if let Some((index, ..)) = visible_members(field).find(|(_, member, _)| named(member)) {
            self.0.push(index);
            return true;
        }
        for (index, _, child) in visible_members(field).filter(|(_, member, _)| member.inline) {
            self.0.push(index);
            if self.push_member(child, name) {
                return true;
            }
            self.0.pop();
        }
        false
    }

    /// Follows what stands after a `[`.
    fn element(&self, world: &dyn World, piece: &str) -> Result<Self, FieldError> {
        let Some(Node::List(len)) = self.field(world).map(Field::node) else {
            return Err(self.error(world, "is not a list"));
        };
        let index = piece.strip_suffix(']').and_then(|n| n.trim().parse().ok());
        let index: usize = index.ok_or_else(|| self.error(world, "needs an index such as [0]"))?;
        let element = self.child(index);
        let error = match element.field(world) {
            Some(_) => return Ok(element),
            None if index < len => element.error(world, "has been removed"),
            None if len == 0 => self.error(world, "is empty"),
            None => self.error(world, &format!("has no [{index}] (0 to {})", len - 1)),
        };
        Err(error.absent())
    }

    fn no_member(&self, world: &dyn World, name: &str) -> FieldError {
        let hint = did_you_mean(name, self.member_names(world));
        match self.field(world).map(Field::node) {
            _ if self.0.is_empty() => FieldError::new(format!("there is no field `{name}`{hint}")),
            Some(Node::List(_)) => self.error(world, "needs an index such as [0]"),
            _ => self.error(world, &format!("has no field `{name}`{hint}")),
        }
    }

    fn error(&self, world: &dyn World, complaint: &str) -> FieldError {
        FieldError::new(format!("`{}` {complaint}", self.text(world)))
    }
}

impl From<&[usize]> for Path {
    fn from(indices: &[usize]) -> Self {
        Self(indices.to_vec())
    }
}

fn visible_members(
    field: &dyn Field,
) -> impl Iterator<Item = (usize, &'static Member, &dyn Field)> {
    let all = field.node().members().iter().enumerate();
    all.filter_map(|(index, member)| Some((index, member, field.child(index)?)))
        .filter(|(.., child)| !matches!(child.node(), Node::Hidden))
}

fn collect_names(field: &dyn Field, names: &mut Vec<&'static str>) {
    for (_, member, child) in visible_members(field) {
        if member.inline {
            collect_names(child, names);
        } else {
            names.push(member.name);
        }
    }
}
