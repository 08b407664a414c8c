//! Noticing that another program has written a file, also while the window is at rest.

use crate::stamps::Stamps;
use eframe::egui::Context;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(150);

pub struct Watcher {
    stamps: Stamps,
    /// To the thread that wakes the window.
    files: Sender<Stamps>,
}

impl Watcher {
    pub fn new(context: &Context) -> Self {
        let (files, news) = channel::<Stamps>();
        let window = context.clone();
        std::thread::spawn(move || {
            let mut stamps = Stamps::default();
            loop {
                match news.recv_timeout(LOOK_EVERY) {
                    Ok(new) => stamps = new,
                    Err(RecvTimeoutError::Timeout) if !stamps.refresh().is_empty() => {
                        window.request_repaint()
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { stamps: Stamps::default(), files }
    }

    /// A file that is watched already keeps its stamp, so that no change of it is missed.
    pub fn watch(&mut self, files: Vec<PathBuf>) {
        self.stamps = self.stamps.of(files);
        let _ = self.files.send(self.stamps.clone());
    }

    /// The files that have changed since this was last asked.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        self.stamps.refresh()
    }
}
