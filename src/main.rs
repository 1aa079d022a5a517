//! The `minimax-check` program. It uses the library's public API alone.

// The paper's letters: L, G, D_Y.
#![allow(non_snake_case)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
