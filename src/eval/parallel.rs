//! Numbered jobs on all threads. Their results come in order, so none depends on the threads.

use rayon::prelude::*;
use std::sync::Mutex;

pub fn map<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let places = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
    run(count, &|index| {
        let result = job(index);
        *places[index].lock().expect("only this job holds it") = Some(result);
    });
    let result = |place: Mutex<_>| place.into_inner().ok().flatten().expect("each job ran");
    places.into_iter().map(result).collect()
}

/// It is not generic, so that rayon's scheduler is compiled once.
fn run(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(job);
}
