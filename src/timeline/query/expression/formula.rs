//! An expression that is followed through a whole replay.

use super::{Expression, ExpressionError};
use crate::engine::field::Format;
use crate::engine::{ActorId, World};

/// Compiles its text once the actors it names exist, and again if `player` becomes another actor.
#[derive(Clone, Debug)]
pub(in crate::timeline) struct Formula {
    text: String,
    compiled: Option<(Option<ActorId>, Expression)>,
    format: Option<Format>,
}

impl Formula {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            compiled: None,
            format: None,
        }
    }

    /// The format of the field that it is, if it is one and has had a value.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Its value, if it has one in this state.
    pub fn value(&mut self, frame: usize, world: &dyn World) -> Option<f64> {
        let value = self
            .compiled(world)
            .ok()?
            .root
            .evaluate(frame, world)
            .ok()?;
        // Adding zero turns a negative zero into a plain one.
        Some(value + 0.0)
    }

    pub fn holds(&mut self, frame: usize, world: &dyn World) -> Result<bool, ExpressionError> {
        self.compiled(world)?.holds(frame, world)
    }

    fn compiled(&mut self, world: &dyn World) -> Result<&Expression, ExpressionError> {
        let player = world.player();
        self.compiled.take_if(|(old, _)| *old != player);
        match &mut self.compiled {
            Some((_, expression)) => Ok(expression),
            none => {
                let expression = Expression::compile(&self.text, world)?;
                let scalar = expression
                    .as_field()
                    .and_then(|path| path.scalar(world).ok());
                self.format = scalar.map(|scalar| scalar.format);
                Ok(&none.insert((player, expression)).1)
            }
        }
    }
}
