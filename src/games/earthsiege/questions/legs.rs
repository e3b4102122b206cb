//! Why a HERC stands still, falls, or has yet to change its gait.

use super::{blocked, was_blocked};
use crate::engine::{Diagnosis, Evidence, Past, Surprise, actor_name};
use crate::games::earthsiege::actor::Herc;
use crate::games::earthsiege::locomotion::{Legs, Sequence};
use crate::games::earthsiege::{Battle, rules};

fn herc<'a>(evidence: &Evidence<'a>) -> Option<&'a Herc> {
    evidence
        .world
        .downcast_ref::<Battle>()?
        .herc(evidence.actor)
}

pub fn may_be_still(evidence: &Evidence) -> bool {
    let strides = herc(evidence).is_some_and(|it| {
        let channel = &it.body.animation;
        matches!(channel.here.sequence, Sequence::WALK | Sequence::RUN)
            && channel.motion.distance != 0
    });
    was_blocked(evidence) || !strides || evidence.event(&[rules::ANIMATION_PLAYS]).is_none()
}

pub fn explain_still(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let ((before, after), id) = (update.states::<Battle>()?, update.actor);
    let who = actor_name(before, id);
    let answer = |rule, cause, text| Some(Diagnosis::new(frame, rule, cause, text));
    let plain =
        |cause, text| Some(answer(rules::ANIMATION_PLAYS, cause, text)?.rated(Surprise::None));
    let Some(herc) = after.herc(id) else {
        return plain("fixed", format!("{who} is no machine, and never walks."));
    };
    if herc.dead {
        return answer(
            rules::DAMAGE_DESTROYS,
            "destroyed",
            format!("{who} has been destroyed, and takes no turn."),
        );
    }
    let body = &herc.body;
    if before.herc(id)?.body.position != body.position {
        return None;
    }
    if was_blocked(&update.evidence()) {
        return blocked::explain(past, frame);
    }
    let is_piloted = after.piloted == Some(id);
    let sequence = body.animation.here.sequence;
    match () {
        _ if herc.waiting => plain(
            "waiting",
            format!("{who} takes no turn until his group is activated."),
        ),
        _ if body.legs == Legs::DISABLED => plain(
            "disabled",
            format!("{who}'s legs are disabled, so the controls do nothing."),
        ),
        _ if sequence == Sequence::PIVOT => plain(
            "pivot",
            format!(
                "{who} is turning on the spot, and cannot walk until that animation has ended."
            ),
        ),
        _ if is_piloted && body.throttle == 0 => {
            // Only the frame that is asked about is worth the search.
            let why = (frame == past.now())
                .then(|| why_neutral(past, frame))
                .flatten();
            plain(
                "neutral",
                format!("{who}'s throttle is at neutral.{}", why.unwrap_or_default()),
            )
        }
        _ if !is_piloted && herc.goal == 0 && body.speed == 0 => {
            plain("no-goal", format!("{who}'s AI asks for a speed of 0."))
        }
        _ => plain(
            "no-stride",
            format!(
                "{who}'s speed is {}, but only the animation moves a machine, and what `{}` played in this frame carries no movement.",
                body.speed,
                sequence.name()
            ),
        ),
    }
}

fn why_neutral(past: &dyn Past, frame: usize) -> Option<String> {
    past.back_from(frame).find_map(|update| {
        let (at, (before, after)) = (update.frame, update.states::<Battle>()?);
        let [old, new] = [before, after].map(|it| it.herc(update.actor).map(|it| it.body.throttle));
        if was_blocked(&update.evidence()) {
            let collision = blocked::explain(past, at)?.text;
            return Some(format!(" He collided at frame {at}. {collision}"));
        }
        (old != Some(0) && new == Some(0)).then(|| format!(" The lever was pulled there at frame {at}: it catches at neutral on its way between forwards and reverse."))
    })
}

pub fn is_falling(evidence: &Evidence) -> bool {
    herc(evidence).is_some_and(|it| it.body.animation.here.sequence == Sequence::FALL)
}

pub fn explain_fall(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let who = actor_name(update.states::<Battle>()?.1, update.actor);
    let why = match herc(&update.evidence())?.body.legs {
        Legs::DISABLED => "because his legs are disabled",
        _ => "though his legs are not disabled now",
    };
    let text =
        format!("{who} is in his falling animation, {why}. There is no gravity in this game.");
    Some(Diagnosis::new(
        frame,
        rules::GAIT_COLLAPSES,
        "collapse",
        text,
    ))
}

pub fn is_pending(evidence: &Evidence) -> bool {
    let channel = herc(evidence).map(|it| it.body.animation);
    channel.is_some_and(|it| {
        it.here.sequence != it.ahead.sequence || (it.exit >= 0 && it.wanted != it.here.sequence)
    })
}

pub fn explain_pending(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let who = actor_name(update.states::<Battle>()?.1, update.actor);
    let channel = herc(&update.evidence())?.body.animation;
    let [here, ahead, wanted] = [
        channel.here.sequence,
        channel.ahead.sequence,
        channel.wanted,
    ]
    .map(|it| it.name());
    let (rule, cause, text) = match channel.here.sequence != channel.ahead.sequence {
        true => (
            rules::CONTROLS_SPEED_HELD,
            "transition",
            format!(
                "{who} is changing from `{here}` to `{ahead}`, and the controls cannot change his speed until that is over."
            ),
        ),
        false => (
            rules::ANIMATION_REQUESTED,
            "exit",
            format!(
                "{who} has asked for `{wanted}`, but `{here}` is left for it only at its frame {}, and he is at its frame {}.",
                channel.exit, channel.here.frame
            ),
        ),
    };
    Some(Diagnosis::new(frame, rule, cause, text).rated(Surprise::None))
}
