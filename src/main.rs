//! The `yore` program.
fn main() {}
