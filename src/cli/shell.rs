//! Behaviour in a shell: pipes, the progress bar and Ctrl-C.

use super::output::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A reader that has closed the pipe has all that it wants.
pub fn print(text: &str) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .or_else(|error| {
            if error.kind() == ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
}

pub fn warn(message: &str) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// A bar on standard error. It is drawn on a terminal only.
pub fn progress(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64).with_style(style)
}

/// Moves the bar on, and stops the work at Ctrl-C.
pub fn watcher(bar: &ProgressBar) -> impl Fn(usize) -> bool + Send + Sync + use<> {
    let bar = Some(bar.clone()).filter(|bar| !bar.is_hidden());
    move |done| {
        bar.iter()
            .filter(|_| done > 0)
            .for_each(|bar| bar.inc(done as u64));
        !is_interrupted()
    }
}

/// Runs jobs on all cores, and gives their results in order. After Ctrl-C it gives those that end
/// within a second.
///
/// From here on Ctrl-C does not kill the program, so no file is left half written.
pub fn in_parallel<J: Send + 'static, T: Send + 'static>(
    jobs: Vec<J>,
    bar: &ProgressBar,
    run: impl Fn(J) -> Result<T> + Send + Sync + 'static,
) -> Result<Vec<T>> {
    // A second handler is refused, and the first one serves.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let (sender, receiver) = mpsc::channel();
    rayon::spawn(move || {
        let started = jobs
            .into_par_iter()
            .enumerate()
            .with_max_len(1)
            .filter(|_| !is_interrupted());
        started.for_each(|(index, job)| drop(sender.send((index, run(job)))));
    });
    let mut results = Vec::new();
    let mut patience = 20;
    while patience > 0 {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(result) => results.push(result),
            Err(RecvTimeoutError::Timeout) => patience -= usize::from(is_interrupted()),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    bar.finish_and_clear();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
