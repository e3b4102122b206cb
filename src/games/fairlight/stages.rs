//! The stages of an update.

use crate::engine::stages;

stages! {
    CHOOSE "choose" "The keys, the behaviour or a flight under way picks a direction, and gravity is added."
    COLLIDE "collide" "The step is tried against every box. Each one met takes axes out of the move, and may be climbed, ridden or pushed."
    COMMIT "commit" "What is left of the step is made, and a fall, climb or coast begins, goes on or ends."
    REDRAW "redraw" "Drawing counts the sprites behind this one, in the byte that riders read as a direction."
    END_FIRST_PASS "end first pass" "The room's first pass is over; from the next one things move."
    USE "use" "The use key spends the selected thing, or else a place is selected."
    ENTER_ROOM "enter room" "The table remembers where things lie, and the next room's records replace all but the sides, the knight and what he carries."
}
