//! The `stridescope` program.

fn main() -> std::process::ExitCode {
    stridescope::main()
}
