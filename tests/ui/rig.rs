//! A window under test, worked as a user would work it.

use std::path::Path;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use stridescope::engine::field;
use stridescope::timeline::Session;
use stridescope::timeline::sweep::Plan;
use stridescope::unstable::App;

/// Each pass moves the window's clock on by this much, whatever time it really takes.
pub const PASS_SECONDS: f32 = 1.0 / 48.0;

pub struct Rig(pub Harness<'static, App>);

impl Rig {
    pub fn open(name: &str) -> Self {
        Self::build(Harness::builder(), name, None)
    }

    /// Fairlight's room with the troll frozen and the first pass over, at frame 1.
    pub fn quiet_room() -> Self {
        let mut rig = Self::open("fairlight");
        rig.console("set frozen 1");
        rig.press(Key::Period);
        rig
    }

    pub fn with_settings(folder: &Path) -> Self {
        Self::build(Harness::builder(), "fairlight", Some(folder))
    }

    pub fn build(builder: HarnessBuilder<App>, name: &str, settings: Option<&Path>) -> Self {
        let mut document = stridescope::timeline::open(name.as_ref()).unwrap();
        let plan = document.sweep.take();
        Self::with_plan(builder, Session::new(document), plan, settings)
    }

    pub fn on(builder: HarnessBuilder<App>, session: Session, settings: Option<&Path>) -> Self {
        Self::with_plan(builder, session, None, settings)
    }

    pub fn with_plan(
        builder: HarnessBuilder<App>,
        session: Session,
        plan: Option<Plan>,
        settings: Option<&Path>,
    ) -> Self {
        let settings = settings.map(Path::to_owned);
        let builder = builder
            .with_size([1600.0, 900.0])
            .with_step_dt(PASS_SECONDS)
            .with_max_steps(200);
        let mut rig = Self(
            builder.build_eframe(|context| App::new(context, session, settings).with_sweep(plan)),
        );
        rig.settle();
        rig
    }

    pub fn session(&self) -> &Session {
        self.0.state().session()
    }

    pub fn frame(&self) -> usize {
        self.session().frame()
    }

    pub fn get(&self, path: &str) -> i64 {
        let world = self.session().state();
        field::Path::parse(path, world)
            .unwrap()
            .get(world)
            .unwrap()
            .as_int()
    }

    /// The keys recorded for each update.
    pub fn recorded_keys(&self) -> Vec<String> {
        let (game, inputs) = (
            self.session().game(),
            &self.session().recording().current.inputs,
        );
        inputs
            .iter()
            .map(|input| game.key_names(input.keys).join(" "))
            .collect()
    }

    /// Runs passes until any question is answered and the window stops asking for more, and fails
    /// if it never does.
    pub fn settle(&mut self) {
        let (mut passes, mut waits) = (0..200, 0..6000);
        loop {
            self.0.step();
            if self.0.state().is_asking() {
                assert!(waits.next().is_some(), "the answer never came");
                std::thread::sleep(std::time::Duration::from_millis(50));
            } else if self.wants_a_pass_at_once() {
                assert!(passes.next().is_some(), "the window never came to rest");
            } else {
                return;
            }
        }
    }

    fn wants_a_pass_at_once(&self) -> bool {
        let mut viewports = self.0.output().viewport_output.values();
        viewports.any(|it| it.repaint_delay.is_zero())
    }

    /// Runs passes until another thread's work has put a text on show.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let mut tries = 0..3000;
        while !self.has(text) {
            assert!(tries.next().is_some(), "`{text}` never came");
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.0.step();
        }
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Holds a key for some updates.
    pub fn walk(&mut self, key: Key, updates: usize) {
        self.0.key_down(key);
        (0..updates).for_each(|_| self.0.key_press(Key::Period));
        self.0.key_up(key);
        self.settle();
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The widget with this name that is drawn last, and so lies on top.
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_all_by_label(label).next_back().unwrap()
    }

    pub fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    pub fn click_containing(&mut self, text: &str) {
        self.0
            .get_all_by_label_contains(text)
            .next_back()
            .unwrap()
            .click();
        self.settle();
    }

    /// Opens a menu and clicks down through it. Entries are known by how their names start.
    pub fn menu(&mut self, entries: &[&str]) {
        self.0
            .get_by_role_and_label(Role::Button, entries[0])
            .click();
        self.settle();
        for entry in &entries[1..] {
            let named = |node: &Node| {
                node.accesskit_node()
                    .label()
                    .is_some_and(|label| label.starts_with(entry))
            };
            self.0
                .get_all_by_label_contains(entry)
                .rfind(named)
                .unwrap()
                .click();
            self.settle();
        }
    }

    /// Brings a pane to the front, from the menu if the workspace lacks it.
    pub fn show(&mut self, title: &str) {
        if let Some(tab) = self.0.query_by_role_and_label(Role::Button, title) {
            tab.click();
            return self.settle();
        }
        self.menu(&["View", "Panes", title]);
        self.press(Key::Escape);
        assert!(!eframe::egui::Popup::is_any_open(&self.0.ctx));
    }

    /// Types over whatever a field holds, and presses Enter.
    pub fn enter(&mut self, label: &str, text: &str) {
        self.click(label);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    /// Runs a console line, and gives the keyboard back to the game.
    pub fn console(&mut self, line: &str) {
        self.press(Key::F12);
        self.0.event(Event::Text(line.into()));
        self.press(Key::Enter);
        self.press(Key::Escape);
    }

    pub fn viewport(&self) -> Rect {
        self.node("The level in 3D").rect()
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = Modifiers::NONE;
        self.0.hover_at(pos);
        self.0.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.0.step();
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.button(pos, button, true);
        self.button(pos, button, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        (1..=5).for_each(|step| self.0.hover_at(from.lerp(to, step as f32 / 5.0)));
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }
}

/// The window survives a panic, but a test must not, unless it planted the bug.
impl Drop for Rig {
    fn drop(&mut self) {
        let fault = self.0.state().first_fault();
        let fault = fault.filter(|fault| !fault.contains("planted bug"));
        assert!(fault.is_none() || std::thread::panicking(), "{fault:?}");
    }
}
