//! The program's commands for Python. Each runs on a thread of its own, so that Python stays free to
//! show progress and to hear of Ctrl-C.

use minimax_check::Table;
use minimax_check::cli::{self, Answer, Session};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// As much as the program's main thread has.
const STACK: usize = 8 << 20;

/// A command that is running.
#[pyclass(frozen)]
struct Job {
    session: Session,
    answer: Mutex<Receiver<Result<Answer, String>>>,
}

#[pymethods]
impl Job {
    /// `texts` and `tables` stand for the files of their names.
    #[new]
    fn new(
        arguments: Vec<OsString>,
        texts: HashMap<String, String>,
        tables: HashMap<String, Vec<(String, Vec<f64>)>>,
    ) -> PyResult<Self> {
        let mut session = Session::default();
        for (name, text) in texts {
            session = session.with_text(&name, &text);
        }
        for (name, columns) in tables {
            session = session.with_table(&name, Table::new(columns));
        }
        let (sender, receiver) = mpsc::channel();
        let own = session.clone();
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || sender.send(own.run(arguments)))?;
        Ok(Self {
            session,
            answer: receiver.into(),
        })
    }

    /// The text, the JSON and the HTML, or None if they have not come in so many milliseconds.
    fn wait(
        &self,
        py: Python<'_>,
        milliseconds: u64,
    ) -> PyResult<Option<(String, String, Vec<String>)>> {
        let receive = || {
            self.answer
                .lock()
                .map_or(Err(RecvTimeoutError::Disconnected), |it| {
                    it.recv_timeout(Duration::from_millis(milliseconds))
                })
        };
        match py.detach(receive) {
            Ok(Ok(answer)) => Ok(Some((answer.text, answer.json, answer.html))),
            Ok(Err(message)) => Err(PyValueError::new_err(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err(
                "internal error in minimax-check. Please report it, with your input",
            )),
        }
    }

    fn progress(&self) -> f64 {
        self.session.progress()
    }

    fn interrupt(&self) {
        self.session.interrupt();
    }
}

/// Runs the program, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Job, main};
}
