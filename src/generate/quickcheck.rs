//! Cases as a quickcheck `Arbitrary`.

use super::cases::{Cases, shown};
use minimax_check_eval::case::Case;
use minimax_check_search::explore::{Found, Trial};
use quickcheck::{Arbitrary, Gen};
use std::marker::PhantomData;
use std::sync::Arc;

/// A type that stands for a source of cases, since quickcheck chooses a generator by type.
pub trait Domain: Clone + 'static {
    /// The source.
    fn cases() -> Cases;
}

/// A case of a [`Domain`], as the argument of a quickcheck property.
///
/// ```
/// use minimax_check::generate::{self, Cases, Class, Domain, Generated};
///
/// #[derive(Clone)]
/// struct StronglyConcave;
///
/// impl Domain for StronglyConcave {
///     fn cases() -> Cases {
///         generate::cases(Class::default().strongly_concave())
///     }
/// }
///
/// fn is_smooth_enough(drawn: Generated<StronglyConcave>) -> bool {
///     let constants = drawn.case().problem().constants();
///     constants.mu.lo() <= constants.L.hi()
/// }
/// quickcheck::quickcheck(is_smooth_enough as fn(_) -> bool);
/// ```
///
/// # Panics
/// Its `arbitrary` does where [`Cases::seeded`] gives an error.
#[derive(Clone)]
pub struct Generated<D> {
    trial: Arc<Trial>,
    found: Found,
    domain: PhantomData<D>,
}

impl<D> Generated<D> {
    /// The case.
    pub fn case(&self) -> Case {
        shown(&self.found)
    }
}

impl<D> std::fmt::Debug for Generated<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.case().fmt(f)
    }
}

impl<D: Domain> Arbitrary for Generated<D> {
    fn arbitrary(generator: &mut Gen) -> Self {
        let drawn = D::cases().draw(random_bits(generator));
        let (trial, found) = drawn.unwrap_or_else(|error| panic!("{error}"));
        Self {
            trial,
            found,
            domain: PhantomData,
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let Self { trial, found, .. } = self.clone();
        let cases = trial.edits(&found).into_iter();
        Box::new(cases.filter_map(move |case| {
            Some(Self {
                found: trial.plainer(case, &found)?,
                trial: trial.clone(),
                domain: PhantomData,
            })
        }))
    }
}

/// quickcheck's own integers are often 0 or an extreme.
pub(crate) fn random_bits(generator: &mut Gen) -> u64 {
    (0..64).fold(0, |bits, _| {
        bits << 1 | u64::from(bool::arbitrary(generator))
    })
}
