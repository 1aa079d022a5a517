//! A claim as a property under proptest or quickcheck. Both share the generator, the shrinker and
//! the stored cases.

#[cfg(feature = "proptest")]
mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;
mod stored;
