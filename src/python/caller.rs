//! The Python thread that asked for some work: its signals, its callbacks and their exceptions.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeWarning, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::shown;
use crate::budget::{Host, Stop};
use crate::puzzle::Tile;

/// Taking the GIL back can cost 5 ms beside a busy Python thread, so it is done seldom.
const POLL_INTERVAL: Duration = Duration::from_millis(30);

#[derive(Default)]
struct Mail {
    last_poll: Option<Instant>,
    /// The first exception, which ends the work.
    error: Option<PyErr>,
    warnings: Vec<String>,
}

pub struct Caller {
    /// Only this thread can hear a signal.
    thread: ThreadId,
    has_failed: AtomicBool,
    mail: Mutex<Mail>,
    /// A function that hears how much is done, and the bits of that number.
    report: Option<Py<PyAny>>,
    done: AtomicU64,
}

impl Caller {
    pub fn new(report: Option<Py<PyAny>>) -> Caller {
        let (has_failed, mail, done) = Default::default();
        Caller { thread: thread::current().id(), has_failed, mail, report, done }
    }

    /// Does the work, without the GIL unless told to keep it. An exception that a signal handler or
    /// a callback raised meanwhile takes the place of the result.
    pub fn run<T: Send>(
        &self,
        py: Python,
        keep_gil: bool,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let result = if keep_gil { work() } else { py.detach(work) };
        let error = self.mail().error.take();
        error.map_or_else(|| self.deliver(py).map(|()| result), Err)
    }

    /// Calls the user's heuristic.
    pub fn estimate(&self, function: &Py<PyAny>, tiles: &[Tile]) -> Result<f64, Stop> {
        let estimate = Python::attach(|py| {
            let tiles = PyTuple::new(py, tiles)?;
            let value = function.bind(py).call1((&tiles,))?;
            let fault = |what: &str| {
                format!("the heuristic returned {what} for {tiles}, but it must return a number")
            };
            match value.extract::<f64>() {
                Ok(estimate) if estimate.is_nan() => Err(PyValueError::new_err(fault("NaN"))),
                Ok(estimate) => Ok(estimate),
                Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                    Err(PyTypeError::new_err(fault(&shown(&value))))
                }
                Err(error) => Err(error),
            }
        });
        estimate.map_err(|error| self.fail(error))
    }

    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, error: PyErr) -> Stop {
        self.mail().error.get_or_insert(error);
        self.has_failed.store(true, Relaxed);
        Stop::Interrupted
    }

    fn deliver(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.mail().warnings);
        for message in warnings {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(message)?, 1)?;
        }
        if let Some(report) = &self.report {
            report.call1(py, (f64::from_bits(self.done.load(Relaxed)),))?;
        }
        Ok(())
    }

    fn is_due(&self) -> bool {
        let (mut mail, now) = (self.mail(), Instant::now());
        let is_due = now - *mail.last_poll.get_or_insert(now) >= POLL_INTERVAL;
        if is_due {
            mail.last_poll = Some(now);
        }
        is_due
    }
}

impl Host for Caller {
    fn interrupted(&self) -> bool {
        if !self.has_failed.load(Relaxed) && thread::current().id() == self.thread && self.is_due()
        {
            // While the interpreter shuts down there is no one to ask.
            let outcome = Python::try_attach(|py| {
                // A heuristic written in C never gives other threads their turn.
                py.detach(|| ());
                py.check_signals().and_then(|()| self.deliver(py))
            });
            if let Some(Err(error)) = outcome {
                self.fail(error);
            }
        }
        self.has_failed.load(Relaxed)
    }

    fn warn(&self, message: String) {
        self.mail().warnings.push(message);
    }

    fn progress(&self, done: f64) {
        // The bits of non-negative floats sort as the floats do.
        self.done.fetch_max(done.to_bits(), Relaxed);
    }
}
