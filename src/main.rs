//! The `stridescope` program.

fn main() {}
