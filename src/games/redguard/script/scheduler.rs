//! The script stage of an actor's update: its hook, its entry code, its tasks and its main code.

use super::natives::Call;
use super::reader::Reader;
use super::{Channel, Disabled, Fault, Task};
use crate::engine::ActorId;
use crate::games::redguard::actor::Attr;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

impl<'a> Turn<'a> {
    pub fn run_scripts(&mut self) {
        let has_tasks = self.settings().task_system == 1;
        let is_free = |turn: &Self| !has_tasks || !turn.actor.script.has_running_task();
        let hook = self.template.definition.script.hook;
        if let Some(hook) =
            hook.filter(|_| is_free(self) && !self.actor.script.disabled.contains(Disabled::HOOK))
        {
            // A parked script must not cost the player his controller.
            if !self.actor.script.parked || self.is_player() {
                let outcome = self.call_on(self.id, &mut self.reader_at(hook));
                self.park_on_fault(outcome.map(drop));
            }
        }
        if !has_tasks {
            return;
        }
        if is_free(self) && self.actor.combat.capable && !self.state.outside.shell_script {
            self.maintain_combat();
        }
        if !self.actor.script.disabled.contains(Disabled::SCRIPT) {
            let outcome = self.run_script_proper();
            self.park_on_fault(outcome);
        }
    }

    fn park_on_fault(&mut self, outcome: Result<(), Fault>) {
        if let Err(Fault(cause)) = outcome {
            let name = &self.template.name;
            self.report_parking(|| format!("the script of {name} is parked: {cause}"));
            (self.actor.script.parked, self.actor.script.tasks) = (true, Default::default());
        }
    }

    /// An install's scripts are parked by the hundred, so there each is only a note. They also stop
    /// in the middle of cut scenes, and so would never give the player back.
    fn report_parking(&mut self, text: impl FnOnce() -> String) {
        if !self.level.is_of_an_install {
            return self.event(rules::SCRIPT_PARKED, text);
        }
        self.event(rules::SCRIPT_PARKED_IN_INSTALL, text);
        self.state.outside.lockout = 0;
        self.with_actor(self.player(), |turn| {
            turn.actor
                .script
                .disabled
                .remove(Disabled::HOOK | Disabled::OBJECT);
        });
    }

    /// A parked script still runs the tasks that others give it.
    fn run_script_proper(&mut self) -> Result<(), Fault> {
        let routine = &self.template.definition.script;
        let has_code = routine.length != 0 && !self.actor.script.parked;
        let runs_tasks = !self.actor.script.disabled.contains(Disabled::TASKS);
        if runs_tasks {
            self.state.scratch.script_source = Some(self.id);
        }
        let script = &self.actor.script;
        let entry = routine.base.wrapping_add(script.entry);
        if has_code
            && routine.main != 0
            && !script
                .running_tasks()
                .any(|task| task.blocking && task.address <= entry)
        {
            self.actor.script.entry = self.run_code(script.entry)?;
        }
        if runs_tasks {
            (0..self.actor.script.tasks.len()).try_for_each(|slot| self.run_task(slot))?;
        }
        if has_code && !(runs_tasks && self.actor.script.running_tasks().any(|task| task.blocking))
        {
            self.actor.script.main = self.run_code(self.actor.script.main)?;
        }
        Ok(())
    }

    /// Makes the first call of a task, unless that very call already has a slot. Says which.
    ///
    /// The slot is taken whatever the call returns, so a task that is done at once is called twice.
    pub(super) fn start_task(
        &mut self,
        receiver: ActorId,
        reader: &mut Reader<'a>,
        blocking: bool,
    ) -> Result<bool, Fault> {
        let (address, mut call) = (reader.at, Call::first(self.id));
        let started = self.with_actor(receiver, |turn| {
            if turn
                .actor
                .script
                .tasks
                .iter()
                .any(|task| task.active && task.address == address)
            {
                return reader.pass_call().map(|_| false);
            }
            turn.call(reader, &mut call)?;
            if let Some(slot) = turn.actor.script.tasks.iter_mut().find(|task| !task.active) {
                *slot = Task {
                    active: true,
                    blocking,
                    paused: false,
                    address,
                    calls: 1,
                    scratch: call.scratch,
                };
            } else {
                let name = turn.level.program.function_at(address).unwrap_or("a task");
                turn.event(rules::SCRIPT_TASKS_FULL, || {
                    format!("{name} is called once and dropped: all six task slots are in use")
                });
            }
            Ok(true)
        });
        started.unwrap_or(Ok(false))
    }

    fn run_task(&mut self, slot: usize) -> Result<(), Fault> {
        let scale = self.scale();
        let task = &mut self.actor.script.tasks[slot];
        if !task.active || task.paused {
            return Ok(());
        }
        // Nothing accumulates: a change of frame rate rescales all the time that has passed.
        let mut call = Call::again(
            self.id,
            i32::from(task.calls).wrapping_mul(scale) >> 8,
            task.scratch,
        );
        task.calls = task.calls.wrapping_add(1);
        let address = task.address;
        let outcome = self.call(&mut self.reader_at(address), &mut call);
        let routine = &self.template.definition.script;
        let goes_on = outcome.map_err(|fault| fault.at(address, routine))? != 0;
        let task = &mut self.actor.script.tasks[slot];
        task.scratch = call.scratch;
        if !goes_on {
            *task = Task::default();
        }
        Ok(())
    }

    /// Lets each channel release the next value that its members have posted.
    pub fn release_channels(&mut self) {
        if self.state.channels.is_empty() {
            return;
        }
        let mut posts = [(0u128, true); 256];
        for (_, member) in self
            .residents()
            .filter(|(_, actor)| !actor.attributes.is_set(Attr::ALWAYS_SYNC))
        {
            let (held, all_wait) = &mut posts[usize::from(member.attributes[Attr::GROUP])];
            *held |= 1 << (member.script.posted & !Channel::WAITING);
            *all_wait &= member.script.posted & Channel::WAITING != 0;
        }
        for channel in &mut self.state.channels {
            let (held, all_wait) = posts[usize::from(channel.number)];
            channel.release(held, all_wait);
        }
    }
}
