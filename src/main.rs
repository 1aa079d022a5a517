//! The `minimax-check` program.

fn main() -> std::process::ExitCode {
    minimax_check::cli::main(std::env::args_os()).into()
}
