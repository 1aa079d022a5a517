//! The command line. docs/command-line.md is its reference.

use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Tests the inequalities of "Generalization Bounds of Nonconvex-(Strongly)-Concave Stochastic
/// Minimax Optimization", or your own, on random minimax problems, with certified verdicts and
/// small counterexamples.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  minimax-check verify danskin prox-lipschitz\n\n\
Exit status: 0 all as expected, 1 a claim was not, 2 bad usage or input, 3 a claim was not decided, 130 interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// The seed of all random choices
    #[arg(
        long,
        global = true,
        value_name = "S",
        default_value_t = 0,
        display_order = 101
    )]
    pub seed: u64,
    /// The number of threads, which changes no result [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 102)]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the claims
    #[command(after_help = "Example:\n  minimax-check list")]
    List(Selection),
    /// Check claims on random cases and by targeted search, and shrink what is refuted
    #[command(after_help = "Example:\n  minimax-check verify maximizer-stability --scale 0.9")]
    Verify {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        random: Random,
        #[command(flatten)]
        show: Show,
        /// Also drop or weaken each assumption in turn, and say whether the claim needs it
        #[arg(long)]
        hypotheses: bool,
    },
    /// Search for the largest lhs/rhs, which is the constant that appears to be sharp
    #[command(after_help = "Example:\n  minimax-check tighten regularization-gap")]
    Tighten {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        show: Show,
    },
    /// Prove claims for every dimension, set, objective and parameter, by an exactly checked
    /// identity
    #[command(after_help = "Example:\n  minimax-check prove maximizer-lipschitz")]
    Prove(Prove),
    /// Give the verdict on one saved case
    #[command(
        after_help = "Example:\n  minimax-check replay found/maximizer-stability.json --scale 0.9"
    )]
    Replay(Replay),
    /// Print the constants of a problem, and Φ, y*, ∇Φ, the prox and the envelope at its input x
    #[command(after_help = "Example:\n  minimax-check eval examples/problem.json")]
    Eval {
        /// A case file with the input `x`, and perhaps `S`, `lambda` and `nu`
        #[arg(value_name = "FILE", required_unless_present = "model")]
        case: Option<PathBuf>,
        #[command(flatten)]
        model: ModelFiles,
    },
    /// The n that Theorem 3.1 (mu > 0) or Theorem 3.2 (mu = 0) guarantees, and on a model the n that is measured
    #[command(
        after_help = "Example:\n  minimax-check sample-size --epsilon 0.1 --dim 10 --L 1 --mu 0.1 --G 2 --D-X 1 --D-Y 1"
    )]
    SampleSize(SampleSize),
    /// Measure how quantities scale with n, κ, ν and T
    #[command(after_help = "Example:\n  minimax-check rates uniform-ncc-n")]
    Rates {
        /// The studies [default: all]
        #[arg(value_name = "ID", conflicts_with = "model")]
        ids: Vec<String>,
        #[command(flatten)]
        model: ModelFiles,
        /// Write each plot to DIR/ID.svg
        #[arg(long, value_name = "DIR")]
        save: Option<PathBuf>,
    },
    /// Write verdicts, counterexamples and rates as one web page
    #[command(after_help = "Example:\n  minimax-check report --out report")]
    Report {
        /// The folder for index.html
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        random: Random,
    },
}

#[derive(Args)]
pub struct Selection {
    /// The claims [default: all]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// Take claims written as text from this file (- is standard input), and not the paper's
    #[arg(long, value_name = "CLAIMS")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct ModelFiles {
    /// Work on the objective and the data of this model file
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Take the model's data from this CSV file
    #[arg(long, value_name = "FILE", requires = "model")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    /// Evaluations of targeted search for each claim, 0 for none [default: by the claim's cost]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub search: Option<usize>,
    /// Keep the problem of this case file, and vary only the inputs
    #[arg(long, value_name = "FILE", conflicts_with = "model")]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub model: ModelFiles,
    /// Look at this link of a chain only, counting from 1
    #[arg(long, value_name = "K")]
    pub link: Option<usize>,
    /// The largest size of a generated dataset [default: 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_n: Option<usize>,
    /// The largest dimension of a generated set [default: 8]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    pub max_dim: Option<usize>,
    /// The most steps of an algorithm [default: 512 for its stability, 64 for the law of its
    /// output]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub max_steps: Option<usize>,
}

#[derive(Args)]
pub struct Random {
    /// Random cases for each claim [default: by the claim's cost]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub cases: Option<usize>,
    /// Multiply every right side by K
    #[arg(long, value_name = "K", default_value = "1", value_parser = number, allow_negative_numbers = true)]
    pub scale: f64,
}

#[derive(Args)]
pub struct Show {
    /// Write each case that is found to DIR/ID.json
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print cases as LaTeX
    #[arg(long)]
    pub latex: bool,
}

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    pub selection: Selection,
    /// Multiply every right side by K
    #[arg(long, value_name = "K", default_value = "1", value_parser = number, allow_negative_numbers = true)]
    pub scale: f64,
    /// Write each proof to DIR/ID.proof.json
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print proofs as LaTeX
    #[arg(long)]
    pub latex: bool,
    /// Check a saved proof again, exactly and with no search. With --save it is written in today's format
    #[arg(long, value_name = "FILE", conflicts_with = "ids")]
    pub check: Option<PathBuf>,
}

#[derive(Args)]
pub struct Replay {
    /// The case file
    #[arg(value_name = "FILE")]
    pub case: PathBuf,
    /// The claim [default: the one that the file names]
    pub id: Option<String>,
    /// Take the claim from this file of claims written as text
    #[arg(long, value_name = "CLAIMS")]
    pub file: Option<PathBuf>,
    /// Multiply every right side by K
    #[arg(long, value_name = "K", default_value = "1", value_parser = number, allow_negative_numbers = true)]
    pub scale: f64,
    /// Look at this link of a chain only, counting from 1
    #[arg(long, value_name = "K")]
    pub link: Option<usize>,
    /// Shrink the case if it violates the claim
    #[arg(long)]
    pub shrink: bool,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SampleSize {
    /// The accuracy
    #[arg(long, value_name = "E", value_parser = number)]
    pub epsilon: f64,
    #[command(flatten)]
    pub model: ModelFiles,
    /// The dimension of X
    #[arg(
        long,
        value_name = "D",
        required_unless_present = "model",
        conflicts_with = "model"
    )]
    pub dim: Option<usize>,
    /// The smoothness of Definition 2.1
    #[arg(long = "L", value_parser = number, required_unless_present = "model", conflicts_with = "model")]
    pub L: Option<f64>,
    /// The strong concavity in y, or 0
    #[arg(long, value_name = "M", value_parser = number, required_unless_present = "model", conflicts_with = "model")]
    pub mu: Option<f64>,
    /// The bound on the gradient
    #[arg(long = "G", value_parser = number, required_unless_present = "model", conflicts_with = "model")]
    pub G: Option<f64>,
    /// The bound on the squared norm of x
    #[arg(long = "D-X", value_name = "A", value_parser = number, required_unless_present = "model", conflicts_with = "model")]
    pub D_X: Option<f64>,
    /// The bound on the squared norm of y
    #[arg(long = "D-Y", value_name = "B", value_parser = number, required_unless_present = "model", conflicts_with = "model")]
    pub D_Y: Option<f64>,
}

/// A decimal, or a fraction such as 1/4.
fn number(text: &str) -> Result<f64, std::num::ParseFloatError> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Ok(top.trim().parse::<f64>()? / bottom.trim().parse::<f64>()?)
}
