//! A session driven by console lines, which are separated by semicolons here.

use stridescope::console::{self, Reply};
use stridescope::engine::{EventKind, SourceFile};
use stridescope::registry;
use stridescope::timeline::{self, Session};

pub struct Rig(pub Session);

impl Rig {
    pub fn open(path: &str) -> Self {
        Self(Session::open(path).unwrap())
    }

    /// Fairlight's room with its creatures frozen and its first pass over. The knight starts at
    /// z 110, and walks 2 units an update.
    pub fn quiet_room() -> Self {
        let room = registry::built_in("fairlight").unwrap().text;
        Self::from_text(&room.replace("first_pass: 1", "frozen: 1"))
    }

    pub fn from_text(text: &str) -> Self {
        let document = timeline::open_source(&SourceFile::new("test", text));
        Self(Session::new(document.unwrap()))
    }

    #[track_caller]
    pub fn run(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            self.ask(line);
        }
        self
    }

    /// What a line prints.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        match console::execute(&mut self.0, line) {
            Ok(Reply::Answer(answer) | Reply::Mismatch(answer)) => answer,
            Ok(_) => String::new(),
            Err(error) => panic!("`{line}`: {error}"),
        }
    }

    /// The message of a line that must fail and change nothing.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        let before = (self.0.recording().clone(), self.0.frame(), self.0.held());
        let hash = self.ask("hash");
        let error = console::execute(&mut self.0, line).expect_err(line);
        let after = (self.0.recording().clone(), self.0.frame(), self.0.held());
        assert_eq!((before, hash), (after, self.ask("hash")), "{line}");
        error.to_string()
    }

    #[track_caller]
    pub fn get(&mut self, path: &str) -> i64 {
        self.ask(&format!("get {path}")).parse().unwrap()
    }

    /// Asserts the raw values of some fields of one actor, or of the root if `owner` is empty.
    #[track_caller]
    pub fn has(&mut self, owner: &str, fields: &[(&str, i64)]) -> &mut Self {
        for (name, expected) in fields {
            let path = format!("{owner}.{name}");
            let (path, frame) = (path.trim_start_matches('.'), self.0.frame());
            assert_eq!(self.get(path), *expected, "{path} at frame {frame}");
        }
        self
    }

    /// A field's value after each of the next updates.
    #[track_caller]
    pub fn follow(&mut self, path: &str, updates: usize) -> Vec<i64> {
        (0..updates).map(|_| self.run("step").get(path)).collect()
    }

    /// Whether the update into this frame raised such an event.
    pub fn raised(&mut self, kind: EventKind) -> bool {
        let explanation = self.0.explanation();
        explanation.report.events().any(|event| event.kind == kind)
    }
}

impl Rig {
    /// Asks a question, whose answer must have this cause and these words.
    pub fn answers(&mut self, question: &str, cause: &str, words: &[&str]) -> serde_json::Value {
        let json = self.ask(&format!("ask {question} --json"));
        let answer: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(answer["cause"], cause, "{json}");
        let text = answer["text"].as_str().unwrap();
        assert!(
            words.iter().all(|it| text.contains(it)),
            "{words:?}: {text}"
        );
        answer
    }

    /// The console lines of each of an answer's remedies, which must all be proven.
    pub fn remedies(answer: &serde_json::Value) -> Vec<String> {
        let others = answer["other_remedies"].as_array().unwrap();
        let lines = [&answer["remedy"]].into_iter().chain(others).map(|remedy| {
            assert_eq!(remedy["proven"], true, "{answer}");
            let commands = remedy["commands"].as_array().unwrap().iter();
            Vec::from_iter(commands.map(|it| it.as_str().unwrap())).join(";")
        });
        lines.collect()
    }
}
