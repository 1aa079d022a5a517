//! The `minimax-check` program.

// The search and the exact arithmetic of proofs make many small allocations.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    minimax_check::cli::main(std::env::args_os()).into()
}
