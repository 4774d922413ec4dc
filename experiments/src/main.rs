//! The `oudler` command.

fn main() -> std::process::ExitCode {
    oudler::cli::main()
}
