//! The `yore` program.

fn main() -> std::process::ExitCode {
    yore_mud::main()
}
