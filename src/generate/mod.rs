//! Random problems and cases, for tests of one's own: from a seed, as a proptest `Strategy`, or
//! as a quickcheck `Arbitrary`.
//!
//! ```
//! use minimax_check::generate::{self, Class};
//!
//! let problem = generate::problems(Class::default().strongly_concave()).seeded(7)?;
//! assert!(problem.constants().mu.lo() > 0.0);
//! # Ok::<(), minimax_check::Error>(())
//! ```

mod cases;
#[cfg(feature = "proptest")]
mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;

pub use cases::{Cases, Problems, cases, cases_of, problems};
pub use minimax_check_core::minimax::Class;
#[cfg(feature = "quickcheck")]
pub(crate) use quickcheck::random_bits;
#[cfg(feature = "quickcheck")]
pub use quickcheck::{Domain, Generated};
