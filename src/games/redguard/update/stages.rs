//! The names and descriptions of the stages, in the order they run.

use crate::engine::stages;

stages! {
    CLOCK "clock" "Works out the frame scale and the ticks of this update."
    KEYS "keys" "Builds up turn rates and counts taps."
    LISTS "lists" "Decides which actors are near enough to update."
    PRESENTATION "presentation" "Turns matrices, and places the models that others collide with."
    PREPARE "prepare" "Saves the actor's pose, tends its torch and lists the models that it can meet."
    ANIMATION "animation" "Chooses the default group and advances the animation."
    AIR "air travel" "Carries a forward jump along its heading."
    CONTROLLER "controller" "Turns the held keys into turns, steps, jumps and climbs."
    SCRIPT "script" "Runs the actor's tasks and script."
    CONTINUATION "continuation" "Takes the step that the playing animation still owes."
    OBSTACLES "obstacles" "Stops a move that passed through a face."
    OVERLAP "overlap" "Pushes overlapping actors apart by weight."
    SLOPE "slope check" "Undoes a move onto steep ground, or lets it become a slide."
    SUPPORT "support" "Looks for ground near the feet."
    GROUND "ground" "Stands, rises, slides, lands or falls."
    LEDGE "ledge" "Hangs from a ledge or climbs it."
    WALLS "walls" "Slides the body along walls, or stops it at them."
    SEPARATION "separation" "Pushes the body out of faces that it still touches."
    RECOVERY "recovery" "Takes back a move that ended where the actor may not be."
    RIDING "riding" "Moves the actor with what it stands on."
    FINISH "finish" "Applies axis locks and resets unused step counters."
    END "end" "Changes the player's role if asked, and tests whether play is over."
    WORLD_CHANGE "world change" "Enters the world that a script asked for."
}
