//! The stages of an update.

use crate::engine::stages;

stages! {
    CLOCK "clock" "The frame's length becomes its ratio, which scales animation time and recovery."
    STEP "step" "The animation plays at the body's rate and moves it. The new place is tested against actors, ground objects and scenery."
    ROLL_BACK "roll back" "The position and the animation are put back, though not the yaw. The throttle is cleared, and the body reverses or drops its transition."
    SECOND_STEP "second step" "The animation plays the other way, and that place is tested too."
    STOP "stop" "The second step is undone as well and the speed is cleared, though not the rate."
    BLAST "blast" "A rammer that met something, or was touched, damages every HERC near it and then itself."
    CONTROLS "controls" "The speed moves toward its goal and picks an animation and a rate for the next frame, and steering turns the body."
    RAY "ray" "The ray tool is cast against the hills and buildings, and notes what it met. It is no part of the game's frame."
}
