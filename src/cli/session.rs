//! What one run of a command has around it: its inputs in memory, its threads, its progress, and the
//! way to stop it.

use super::output::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use minimax_check::{Case, Claim, Model, Problem, Table};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// One run of a command of the program, from another program. A clone stands for the same run, so
/// that another thread can follow it and stop it.
#[derive(Clone)]
pub struct Session {
    texts: HashMap<PathBuf, Arc<str>>,
    tables: HashMap<PathBuf, Arc<Table>>,
    bar: ProgressBar,
    is_interrupted: Arc<AtomicBool>,
    /// Whether this is the program itself, which has the terminal and Ctrl-C.
    is_program: bool,
    pool: Arc<OnceLock<ThreadPool>>,
}

/// What the commands on claims and on rates share.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub session: &'a Session,
    pub model: Option<&'a Model>,
    pub seed: u64,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            texts: HashMap::new(),
            tables: HashMap::new(),
            bar: ProgressBar::hidden(),
            is_interrupted: Arc::default(),
            is_program: false,
            pool: Arc::default(),
        }
    }
}

impl Session {
    /// Lets a name stand for a text wherever the command line takes a file of claims, a case file or a
    /// model file.
    pub fn with_text(mut self, name: &str, text: &str) -> Self {
        self.texts.insert(name.into(), text.into());
        self
    }

    /// The same for the data of a model.
    pub fn with_table(mut self, name: &str, table: Table) -> Self {
        self.tables.insert(name.into(), table.into());
        self
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        (self.bar.position() as f64 / self.bar.length().unwrap_or(0).max(1) as f64).min(1.0)
    }

    /// Ends the work early, as Ctrl-C does.
    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::Relaxed);
    }

    pub(super) fn of_program() -> Self {
        Self {
            is_program: true,
            ..Self::default()
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub(super) fn claims(&self, path: &Path) -> Result<Vec<Claim>> {
        Ok(match self.texts.get(path) {
            Some(text) => Claim::parse(text),
            None => Claim::read(path),
        }?)
    }

    pub(super) fn case(&self, path: &Path) -> Result<Case> {
        let parse = |text: &Arc<str>| Case::parse(text.as_bytes());
        Ok(self.doing("reading the case", || {
            self.texts.get(path).map_or_else(|| Case::read(path), parse)
        })?)
    }

    pub(super) fn inputs(&self, path: &Path, problem: &Problem) -> Result<Case> {
        Ok(match self.texts.get(path) {
            Some(text) => Case::parse_inputs(text.as_bytes(), problem),
            None => Case::read_inputs(path, problem),
        }?)
    }

    pub(super) fn model(&self, path: &Path, data: Option<&Path>) -> Result<Model> {
        let table = |path: &Path| match self.tables.get(path) {
            Some(table) => Ok(table.clone()),
            None => Table::read(path).map(Arc::new),
        };
        let data = data.map(table).transpose()?;
        Ok(self.doing(
            "reading the rows, and deriving the constants",
            || match self.texts.get(path) {
                Some(text) => Model::parse(text, data.as_deref()),
                None => Model::read(path, data.as_deref()),
            },
        )?)
    }

    /// 0 is one for each core. They end with the session, so a process may fork between two.
    pub(super) fn start_threads(&self, count: usize) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .stack_size(8 << 20)
            .build()?;
        _ = self.pool.set(pool);
        Ok(())
    }

    /// Work whose length is not known. After a second the program says on a terminal what it is doing, and since when.
    pub(super) fn doing<T: Send>(&self, what: &'static str, work: impl FnOnce() -> T + Send) -> T {
        if !self.is_program || rayon::current_thread_index().is_some() {
            return self.install(work);
        }
        let (done, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}");
                let spinner = ProgressBar::new_spinner()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
                let mut pause = Duration::from_secs(1);
                while waiting.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    spinner.set_message(what);
                    spinner.tick();
                    pause = Duration::from_millis(100);
                }
                spinner.finish_and_clear();
            });
            let _done = done;
            self.install(work)
        })
    }

    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool
            .get()
            .expect("a command starts its threads first")
            .install(work)
    }

    /// Moves the progress on, and says whether to go on.
    pub(super) fn watcher(&self) -> impl Fn(usize) -> bool + Send + Sync + use<> {
        let session = self.clone();
        move |done| {
            if done > 0 {
                session.bar.inc(done as u64);
            }
            !session.is_interrupted()
        }
    }

    /// The program draws a bar on standard error, if that is a terminal. From here on Ctrl-C does not
    /// kill it, so no file is left half written.
    fn begin(&self, total: usize) {
        self.bar.reset();
        self.bar.set_length(total as u64);
        if self.is_program {
            let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed}");
            self.bar
                .set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            let session = self.clone();
            // A second handler is refused, and the first one serves.
            _ = ctrlc::set_handler(move || session.interrupt());
        }
    }

    /// Runs jobs on all threads, and gives their results in order. Their watchers will hear of `total`
    /// steps. After an interrupt it gives the results that come within a second.
    pub(super) fn in_parallel<J: Send + 'static, T: Send + 'static>(
        &self,
        jobs: Vec<J>,
        total: usize,
        run: impl Fn(J) -> Result<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>> {
        self.begin(total);
        let (sender, receiver) = mpsc::channel();
        let session = self.clone();
        let worker = std::thread::Builder::new().spawn(move || {
            let start = |(index, job)| {
                if !session.is_interrupted() {
                    _ = sender.send((index, run(job)));
                }
            };
            let jobs = jobs.into_par_iter().enumerate().with_max_len(1);
            session.install(|| jobs.for_each(start));
        })?;
        let mut results = Vec::new();
        let mut patience = 20;
        while patience > 0 {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(result) => results.push(result),
                Err(RecvTimeoutError::Timeout) => patience -= usize::from(self.is_interrupted()),
                Err(RecvTimeoutError::Disconnected) => {
                    worker
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    break;
                }
            }
        }
        self.bar.finish_and_clear();
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
