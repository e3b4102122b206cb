//! Empty: this package is its manifest.
//!
//! A dev-dependency cannot be optional, and a default feature would reach everyone who installs the
//! program. So this package's default feature turns on `stridescope/test-tools`, through a
//! dev-dependency. `cargo test` then has the tools, and `--no-default-features` leaves them out.
