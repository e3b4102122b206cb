//! Runs a group's commands up to the next frame.

use super::{Command, Group, GroupType, Playback, Sequence};
use crate::games::redguard::math::Triple;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The original would spin for ever on a cycle of commands that shows no frame.
const COMMAND_BUDGET: u32 = 4096;
/// A transition command requests a group, which advances again.
const MOST_NESTING: u8 = 4;
const HERTZ_IN_A_STEP: i32 = 64;

/// What follows a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// The command under the cursor.
    Continue,
    /// Nothing more in this advancement.
    Yield,
    /// The group is over, and advancement starts again with the same ticks.
    Ended,
}

impl Turn<'_> {
    /// Advances the actor's animation by this update's ticks.
    pub fn advance_animation(&mut self) {
        if !self.animates() {
            return;
        }
        if self.animation_nesting == MOST_NESTING {
            return self.event(rules::ANIMATION_GROUPS_LOOP, || {
                "animation groups keep starting each other".into()
            });
        }
        self.animation_nesting += 1;
        let mut budget = COMMAND_BUDGET;
        while self.wait_out_delay() && self.choose_group() {
            let skips = self.count_down();
            if self.interpret(skips, &mut budget) != Flow::Ended {
                break;
            }
            self.end_group();
        }
        self.animation_nesting -= 1;
    }

    /// Whether playback may go on.
    fn wait_out_delay(&mut self) -> bool {
        let ticks = self.ticks();
        let playback = &mut self.actor.animation;
        if playback.delay == 0 || playback.group == Group::NONE {
            return true;
        }
        if playback.delay == Playback::ENDLESS_DELAY {
            return false;
        }
        let left = i32::from(playback.delay).wrapping_sub(ticks);
        playback.delay = left.max(0) as u8;
        left <= 0
    }

    /// Starts the pending group if its time has come, and says whether any group is playing.
    fn choose_group(&mut self) -> bool {
        let (playback, default) = (self.actor.animation, self.actor.default_group);
        if playback.group == Group::NONE && playback.pending == Group::NONE {
            self.make_pending(default, 0);
        }
        let pending = self.actor.animation.pending;
        let gives_way = |sequence: &Sequence| sequence.kind != GroupType::PlaysOut;
        let cut_short = playback.exiting
            && pending != default
            && self.has_group(pending)
            && self.sequence(playback.group).is_some_and(gives_way);
        if pending != Group::NONE && (playback.group == Group::NONE || cut_short) {
            if playback.has_sound {
                self.event(rules::SOUND_FORGOTTEN, || {
                    "the last group's sound plays on, forgotten".into()
                });
            }
            self.actor.animation.start_pending();
        }
        self.actor.group() != Group::NONE
    }

    /// Returns how many frames to skip. Only the update in which the countdown expires uses more
    /// than one tick.
    fn count_down(&mut self) -> i32 {
        let ticks = self.ticks();
        let playback = &mut self.actor.animation;
        if ticks == 0 {
            return 0;
        }
        let expired = playback.countdown == 0;
        if expired {
            playback.pass_frame();
            playback.clear_deltas();
            playback.countdown = playback.speed;
        }
        playback.countdown = playback.countdown.wrapping_sub(1);
        if expired { ticks.wrapping_sub(1) } else { 0 }
    }

    fn interpret(&mut self, mut skips: i32, budget: &mut u32) -> Flow {
        loop {
            let playback = &mut self.actor.animation;
            let (group, cursor, reversed) = (playback.group, playback.cursor, playback.reversed);
            if *budget == 0 {
                self.event(rules::ANIMATION_SHOWS_NO_FRAME, || {
                    format!("group {group} never reaches a frame to show")
                });
                return Flow::Yield;
            }
            *budget -= 1;
            if reversed {
                (playback.exiting, playback.halted) = (false, false);
                playback.clear_deltas();
                if cursor < 1 {
                    return Flow::Ended;
                }
            }
            let found = self.sequence(group).and_then(|sequence| {
                Some((
                    sequence.kind,
                    *sequence.commands.get(usize::try_from(cursor).ok()?)?,
                ))
            });
            let Some((kind, command)) = found else {
                self.event(rules::ANIMATION_COMMAND_MISSING, || {
                    format!("group {group} has no command {cursor}, so it stops")
                });
                self.actor.animation.group = Group::NONE;
                return Flow::Yield;
            };
            let flow = match self.run_either_way(command, &mut skips) {
                Some(flow) => flow,
                None if reversed => self.play_backward(command),
                None => self.play_forward(command, kind),
            };
            if flow != Flow::Continue {
                return flow;
            }
        }
    }

    /// Runs the commands that do the same in both directions of play.
    fn run_either_way(&mut self, command: Command, skips: &mut i32) -> Option<Flow> {
        let playback = &mut self.actor.animation;
        match command {
            Command::Show(_) if *skips > 0 => {
                *skips -= 1;
                playback.pass_frame();
            }
            Command::Show(frame) => {
                playback.frame = frame;
                return Some(Flow::Yield);
            }
            Command::End => return Some(Flow::Ended),
            Command::Halt => {
                playback.halted = true;
                playback.step();
            }
            Command::Delay(ticks) => {
                playback.delay = ticks;
                playback.step();
                if ticks != 0 {
                    return Some(Flow::Yield);
                }
            }
            Command::Sound { effect, rate_step } => {
                playback.has_sound = true;
                playback.step();
                let hertz = i32::from(rate_step) * HERTZ_IN_A_STEP;
                self.event(rules::SOUND_PLAYS, || {
                    format!("sound {effect} plays, {hertz:+} Hz")
                });
            }
            Command::Event(bits) => {
                playback.step();
                self.raise_actor_event(bits);
            }
            _ => return None,
        }
        Some(Flow::Continue)
    }

    fn play_forward(&mut self, command: Command, kind: GroupType) -> Flow {
        let default = self.actor.default_group;
        let playback = &mut self.actor.animation;
        let at = playback.cursor;
        playback.step();
        match command {
            Command::Repeat(target) => {
                let last_round = playback.loops == 1;
                playback.loops = playback.loops.saturating_sub(1);
                if !last_round {
                    (playback.cursor, playback.halted) = (target, false);
                }
            }
            Command::Exit(target) => {
                let other_waits =
                    playback.pending != Group::NONE && playback.pending != playback.group;
                let ignored = kind == GroupType::IgnoresDefault && playback.pending == default;
                if playback.loops == 0 && (playback.exiting || other_waits) && !ignored {
                    playback.take_exit(target);
                }
            }
            Command::Shift(offsets) => {
                playback.shift = Triple::from(offsets).map(|part| part.wrapping_mul(256))
            }
            Command::Turn(angles) => {
                playback.turn = Triple::from(angles).map(|part| part.wrapping_mul(8))
            }
            Command::ShiftAxis(axis @ 0..3, value) => {
                *playback.shift.axis_mut(axis.into()) = value as i16
            }
            Command::TurnAxis(axis @ 0..3, value) => {
                *playback.turn.axis_mut(axis.into()) = value as i16
            }
            Command::ShiftAxis(axis, _) | Command::TurnAxis(axis, _) => {
                self.event(rules::ANIMATION_AXIS_UNKNOWN, || {
                    format!("an animation command names axis {axis}, and is skipped")
                });
            }
            Command::Switch(group, target) => (playback.group, playback.cursor) = (group, target),
            Command::Count(count) => playback.count = count,
            Command::Loop(target) if playback.count != 0 => {
                playback.count -= 1;
                playback.cursor = target;
            }
            Command::Transition { trigger, .. } => {
                return self.try_transition(trigger, at, command.target());
            }
            _ => {}
        }
        Flow::Continue
    }

    /// A finite loop steps the cursor forward even in reverse, as in the original.
    fn play_backward(&mut self, command: Command) -> Flow {
        let playback = &mut self.actor.animation;
        let ahead = playback.cursor.wrapping_add(1);
        match command {
            Command::Repeat(target) if playback.loops != 0 => {
                playback.loops -= 1;
                playback.cursor = if playback.loops == 0 { ahead } else { target };
            }
            Command::Exit(_) if playback.loops != 0 => playback.cursor = ahead,
            _ => playback.step(),
        }
        Flow::Continue
    }

    fn end_group(&mut self) {
        self.actor.animation.group = Group::NONE;
        if std::mem::take(&mut self.actor.animation.has_sound) {
            self.event(rules::SOUND_STOPS, || "the group's sound stops".into());
        }
    }
}
