//! Which group gets to play: ordinary and forced requests.

use super::{Group, Sequence};
use crate::games::redguard::level::Look;
use crate::games::redguard::rules::{self, facts};
use crate::games::redguard::update::Turn;

impl<'a> Turn<'a> {
    /// Whether the actor has a playback record at all.
    pub fn has_animation(&self) -> bool {
        matches!(self.template.look, Look::Animated(_))
    }

    /// Whether requests and advancement reach it.
    pub fn animates(&self) -> bool {
        self.has_animation() && self.settings().animation_system != 0
    }

    pub fn sequence(&self, group: Group) -> Option<&'a Sequence> {
        let groups = &self.template.definition.groups;
        groups.get(group).filter(|_| self.has_animation())
    }

    pub fn has_group(&self, group: Group) -> bool {
        self.sequence(group).is_some()
    }

    /// Asks for a group. It starts at once only over the default group or over nothing.
    pub fn request(&mut self, group: Group) {
        self.request_slowed(group, 0);
    }

    /// The request of `PlayAnimation` and of the steppers, which an excluded actor ignores.
    pub fn play(&mut self, group: Group, modifier: u8) {
        if self.actor.presence.excluded {
            return self.report_request(group, || {
                "is ignored, as the actor is excluded from updates".into()
            });
        }
        self.request_slowed(group, modifier);
    }

    /// As [`Self::request`], with something added to the group's speed byte.
    pub fn request_slowed(&mut self, group: Group, modifier: u8) {
        if !self.animates() {
            return;
        }
        let playback = &mut self.actor.animation;
        let (current, pending) = (playback.group, playback.pending);
        if current == self.actor.default_group {
            if group == current {
                return;
            }
            playback.group = Group::NONE;
        }
        let starts = playback.group == Group::NONE;
        if !(starts || pending == Group::NONE || pending <= group || pending == current) {
            return self.report_request(group, || {
                format!("lost to pending {pending}, a higher number")
            });
        }
        self.make_pending(group, modifier);
        if starts {
            self.report_request(group, || match current {
                Group::NONE => "starts at once, as nothing was playing".into(),
                _ => "starts at once, as only the default was playing".into(),
            });
            self.advance_animation();
        } else if group == current {
            self.report_request(group, || {
                "is playing, and now will not take its exit".into()
            });
        } else {
            self.report_request(group, || {
                format!("is pending until {current} takes an exit or ends")
            });
        }
    }

    /// Starts a group whatever is playing, unless it is that very group and not yet on its way out.
    pub fn force(&mut self, group: Group) {
        self.force_slowed(group, 0);
    }

    /// As [`Self::force`], with something added to the group's speed byte.
    pub fn force_slowed(&mut self, group: Group, modifier: u8) {
        if !self.animates() {
            return;
        }
        let playback = &mut self.actor.animation;
        if playback.group == group && !playback.exiting {
            playback.pending = Group::NONE;
            return self.report_request(group, || {
                "is forced but playing, so nothing is pending".into()
            });
        }
        playback.reset();
        self.report_request(group, || "is forced, and starts at once".into());
        self.make_pending(group, modifier);
        if self.actor.animation.pending != Group::NONE {
            self.advance_animation();
        }
    }

    /// A group that the actor lacks falls back to its default group, and that to nothing.
    pub fn make_pending(&mut self, group: Group, modifier: u8) {
        let mut choices = [group, self.actor.default_group].into_iter();
        let found = choices.find_map(|group| Some((group, self.sequence(group)?)));
        if !self.has_group(group) && group != self.actor.default_group {
            self.report_request(group, || "is missing, so the default stands in".into());
        }
        let playback = &mut self.actor.animation;
        playback.pending = found.map_or(Group::NONE, |(group, _)| group);
        if let Some((_, sequence)) = found {
            playback.pending_speed = sequence.speed.wrapping_add(modifier);
        }
    }

    fn report_request(&mut self, group: Group, outcome: impl FnOnce() -> String) {
        if self.observer.wants_events() {
            self.event(rules::ANIMATION_REQUESTED, || {
                format!("{group} {}", outcome())
            });
            self.observer.add_to_event(facts::GROUP, group.0);
        }
    }
}
