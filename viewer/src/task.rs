//! Work on another thread, so that the window never freezes.

use dainte::Error;
use eframe::egui::Context;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// A result that is on its way, or none. Starting new work forgets the old.
pub struct Task<T>(Option<Receiver<Result<T, Error>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// The window is repainted when the work ends.
    pub fn start(
        context: &Context,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let (sender, receiver) = channel();
        let context = context.clone();
        std::thread::spawn(move || {
            let _ = sender.send(work());
            context.request_repaint();
        });
        Self(Some(receiver))
    }

    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn poll(&mut self) -> Option<Result<T, Error>> {
        let result = match self.0.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.unwrap_or_else(|_| {
                Err(Error::Failed("the work broke off; the terminal says why".into()))
            }),
        };
        self.0 = None;
        Some(result)
    }

    /// Waits for the work to end.
    pub fn join(&mut self) {
        let _ = self.0.take().map(|receiver| receiver.recv());
    }
}

/// A value that is worked out on another thread when it is first wanted, and then kept.
pub struct Wanted<T> {
    task: Task<T>,
    outcome: Option<Result<T, String>>,
}

impl<T> Default for Wanted<T> {
    fn default() -> Self {
        Self { task: Task::default(), outcome: None }
    }
}

impl<T: Send + 'static> Wanted<T> {
    /// Nothing while the work goes on. `prepare` gives that work, and is called only once.
    pub fn get<W: FnOnce() -> Result<T, Error> + Send + 'static>(
        &mut self,
        context: &Context,
        prepare: impl FnOnce() -> W,
    ) -> Option<Result<&mut T, &str>> {
        if self.outcome.is_none() {
            if !self.task.is_busy() {
                self.task = Task::start(context, prepare());
            }
            self.outcome =
                self.task.poll().map(|outcome| outcome.map_err(|error| error.to_string()));
        }
        Some(self.outcome.as_mut()?.as_mut().map_err(|cause| cause.as_str()))
    }
}
