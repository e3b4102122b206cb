//! Compiles the text form of scripts, described in `docs/redguard-scripts.md`, to bytecode.

mod values;

use super::{Program, Routine, Symbols, opcode};
use crate::games::redguard::text::{Labels, TextError, Token, Words, statements};

type Parsed<T = ()> = Result<T, TextError>;

/// No variable can have one of these names.
const KEYWORDS: &str = "\
    anchor and call camera else end end_entry gosub goto if local me multitask on_return_state or
    pause player resume return stop task while yield";

/// Adds a script to a program. `hook` is the text of the one call made in every update, or empty.
pub fn compile(text: &str, hook: &str, program: &mut Program) -> Parsed<Routine> {
    let mut compiler = Compiler {
        symbols: &program.symbols,
        routine: Routine::default(),
        code: Vec::new(),
        labels: Labels::default(),
        jumps: Vec::new(),
        blocks: Vec::new(),
        falls_through: false,
    };
    let mut all = statements(text)?.into_iter().peekable();
    while let Some(mut words) = all.next() {
        let else_follows = all.peek().is_some_and(|next| next.peek(0).is("else"));
        compiler.statement(&mut words, else_follows)?;
        words.end()?;
    }
    compiler.finish()?;
    let base = program.code.len() as u32;
    (compiler.routine.base, compiler.routine.length) = (base, compiler.here());
    for mut words in statements(hook)? {
        if compiler.routine.hook.is_some() {
            return Err(words.error("a hook is one call"));
        }
        compiler.routine.hook = Some(base + compiler.here());
        compiler.call(&mut words)?;
        words.end()?;
    }
    let Compiler {
        mut routine, code, ..
    } = compiler;
    routine.source = text.to_owned();
    program.code.extend(code);
    Ok(routine)
}

/// An open pair of braces.
struct Block<'t> {
    opener: Token<'t>,
    /// Where the offset of its end is to be written.
    exit: usize,
    /// Where a loop goes back to.
    again: Option<u32>,
}

struct Compiler<'t> {
    symbols: &'t Symbols,
    routine: Routine,
    code: Vec<u8>,
    labels: Labels<u32>,
    /// Where the offset of each named label is to be written.
    jumps: Vec<(usize, Token<'t>)>,
    blocks: Vec<Block<'t>>,
    /// Whether control can reach the end of the code so far.
    falls_through: bool,
}

impl<'t> Compiler<'t> {
    fn here(&self) -> u32 {
        self.code.len() as u32
    }

    fn emit(&mut self, code: u8, word: u32) {
        self.code.push(code);
        self.code.extend(word.to_le_bytes());
    }

    /// Writes an offset over the word at `at`.
    fn patch(&mut self, at: usize, offset: u32) {
        self.code[at..at + 4].copy_from_slice(&offset.to_le_bytes());
    }

    fn statement(&mut self, words: &mut Words<'t>, else_follows: bool) -> Parsed {
        while let Some(label) = words.label() {
            self.label(label)?;
        }
        if words.is_done() {
            return Ok(());
        }
        if words.take("local") {
            return self.declare(words);
        }
        let first = words.peek(0);
        self.routine.lines.push((self.here(), first.place.line));
        self.falls_through = !["end", "goto", "return", "end_entry"]
            .iter()
            .any(|last| first.is(last));
        let jumps = [
            ("goto", opcode::GOTO),
            ("gosub", opcode::GOSUB),
            ("stop", opcode::TASK_STOP),
            ("pause", opcode::TASK_PAUSE),
            ("resume", opcode::TASK_RESUME),
        ];
        let bare = [
            ("return", opcode::RETURN),
            ("end_entry", opcode::END_ENTRY),
            ("yield", opcode::YIELD),
        ];
        if let Some(code) = words.choose(&jumps) {
            self.jump(code, words)?;
        } else if let Some(code) = words.choose(&bare) {
            self.code.push(code);
        } else if words.take("end") {
            match words.is_done() {
                true => self.emit(opcode::END, self.routine.main),
                false => self.jump(opcode::END, words)?,
            }
        } else if words.take("anchor") {
            self.code.extend([opcode::ANCHOR, words.number(0..=255)?]);
        } else if words.take("on_return_state") {
            self.code
                .extend([opcode::IF_RETURN_STATE, words.number(0..=255)?]);
            let code = words.choose(&jumps[..2]);
            let code = code.ok_or_else(|| words.error("expected `goto` or `gosub`"))?;
            self.jump(code, words)?;
        } else if words.take("if") || words.take("while") {
            self.open_block(first, words)?;
        } else if words.take("else") {
            let is_awaited = self.blocks.last().is_some_and(|block| block.opener.is("}"));
            let block = self.blocks.last_mut().filter(|_| is_awaited);
            block
                .ok_or_else(|| first.error("this `else` follows no `if`"))?
                .opener = first;
            words.expect("{")?;
        } else if words.take("}") {
            self.close_block(first, else_follows)?;
        } else {
            self.call_or_assignment(words)?;
        }
        Ok(())
    }

    fn label(&mut self, label: Token<'t>) -> Parsed {
        if label.is("main") {
            if self.falls_through {
                self.code.push(opcode::END_ENTRY);
            }
            self.routine.main = self.here();
        }
        self.falls_through = true;
        self.labels.define(label, self.here())
    }

    fn declare(&mut self, words: &mut Words<'t>) -> Parsed {
        let name = words.word("a name")?;
        if KEYWORDS.split_whitespace().any(|keyword| name.is(keyword)) {
            return Err(name.error(format!("`{}` is a keyword", name.text)));
        }
        if self.local(name).is_some() {
            return Err(name.error(format!("there is already a variable `{}`", name.text)));
        }
        if self.routine.locals.len() > usize::from(u8::MAX) {
            return Err(name.error("a script has at most 256 variables"));
        }
        let value = if words.take("=") {
            words.number(i32::MIN..=i32::MAX)?
        } else {
            0
        };
        self.routine.local_names.push(name.name()?.to_owned());
        self.routine.locals.push(value);
        Ok(())
    }

    fn jump(&mut self, code: u8, words: &mut Words<'t>) -> Parsed {
        self.jumps
            .push((self.code.len() + 1, words.word("a label")?));
        self.emit(code, 0);
        Ok(())
    }

    fn open_block(&mut self, opener: Token<'t>, words: &mut Words<'t>) -> Parsed {
        let again = opener.is("while").then_some(self.here());
        self.code.push(opcode::IF);
        self.condition(words)?;
        let exit = self.code.len();
        self.code.extend([0; 4]);
        self.blocks.push(Block {
            opener,
            exit,
            again,
        });
        words.expect("{")
    }

    fn close_block(&mut self, brace: Token<'t>, else_follows: bool) -> Parsed {
        let block = self
            .blocks
            .pop()
            .ok_or_else(|| brace.error("this `}` closes nothing"))?;
        if let Some(again) = block.again {
            self.emit(opcode::GOTO, again);
        } else if else_follows && block.opener.is("if") {
            self.blocks.push(Block {
                opener: brace,
                exit: self.code.len() + 1,
                again: None,
            });
            self.emit(opcode::GOTO, 0);
        }
        self.patch(block.exit, self.here());
        Ok(())
    }

    fn finish(&mut self) -> Parsed {
        if let Some(block) = self.blocks.last() {
            return Err(block.opener.error("this block is never closed"));
        }
        if self.falls_through {
            self.emit(opcode::END, self.routine.main);
        }
        for (at, label) in std::mem::take(&mut self.jumps) {
            self.patch(at, self.labels.find(label)?);
        }
        Ok(())
    }
}
