//! An expression that is followed through a whole replay.

use super::{Expression, ExpressionError, Scope};
use crate::engine::field::Format;
use crate::engine::{ActorId, World};

/// Compiles its text once the actors it names exist, and again if `player` becomes another actor.
#[derive(Clone)]
pub(in crate::timeline) struct Formula {
    text: String,
    compiled: Option<(Option<ActorId>, Expression)>,
    format: Option<Format>,
    /// The last states that it was shown, if it looks back, and the frame that would follow them.
    past: (Vec<Box<dyn World>>, usize),
}

impl Formula {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            compiled: None,
            format: None,
            past: (Vec::new(), 0),
        }
    }

    /// The same, for another replay.
    pub fn fresh(&self) -> Self {
        Self {
            past: (Vec::new(), 0),
            ..self.clone()
        }
    }

    /// The format of the field that it is, if it is one and has had a value.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// How many frames it looks back, once it has been shown one.
    pub fn depth(&self) -> usize {
        self.compiled.as_ref().map_or(0, |(_, it)| it.depth)
    }

    /// Whether it has been shown as many frames before one as it looks back.
    pub fn is_ready_for(&self, frame: usize) -> bool {
        let known = if self.past.1 == frame {
            self.past.0.len()
        } else {
            0
        };
        known >= self.depth().min(frame)
    }

    /// Its value, if it has one in this state.
    pub fn value(&mut self, frame: usize, world: &dyn World) -> Option<f64> {
        // Adding zero turns a negative zero into a plain one.
        self.with_scope(frame, world, |it, scope| {
            Ok(it.root.evaluate(scope).ok().map(|it| it + 0.0))
        })
        .ok()?
    }

    pub fn holds(&mut self, frame: usize, world: &dyn World) -> Result<bool, ExpressionError> {
        self.with_scope(frame, world, |it, scope| {
            it.holds_after(scope.past, frame, world)
        })
    }

    fn with_scope<T>(
        &mut self,
        frame: usize,
        world: &dyn World,
        work: impl FnOnce(&Expression, Scope) -> Result<T, ExpressionError>,
    ) -> Result<T, ExpressionError> {
        let player = world.player();
        self.compiled.take_if(|(old, _)| *old != player);
        let expression = match &mut self.compiled {
            Some((_, expression)) => expression,
            none => {
                let expression = Expression::compile(&self.text, world)?;
                let scalar = expression
                    .as_field()
                    .and_then(|path| path.scalar(world).ok());
                self.format = scalar.map(|scalar| scalar.format);
                &none.insert((player, expression)).1
            }
        };
        let (past, next) = &mut self.past;
        if std::mem::replace(next, frame + 1) != frame {
            past.clear();
        }
        let outcome = work(expression, Scope { frame, world, past });
        if expression.depth > 0 {
            past.drain(..(past.len() + 1).saturating_sub(expression.depth));
            past.push(world.snapshot());
        }
        outcome
    }
}
