//! Reading a crowd's next frames on another thread, as decoding a chunk of them outlasts a frame
//! of the window.

use dainte::internal::ReplayInput;
use dainte_sim::internal::replay::{Frame, Replay};
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Ahead {
    wishes: Sender<Range<usize>>,
    frames: Receiver<(usize, Arc<Frame>)>,
}

impl Ahead {
    /// The thread ends when this is dropped.
    pub fn start(mut replay: Replay<Box<dyn ReplayInput>>) -> Self {
        let (wishes, wished) = channel::<Range<usize>>();
        let (sender, frames) = channel();
        std::thread::spawn(move || {
            let mut sent = 0..0;
            while let Ok(first) = wished.recv() {
                let newest = wished.try_iter().last().unwrap_or(first);
                for index in newest.clone().filter(|index| !sent.contains(index)) {
                    // A damaged frame is left for the clip to find, which says why.
                    let _ = replay.frame(index).map(|frame| sender.send((index, Arc::new(frame))));
                }
                sent = newest;
            }
        });
        Self { wishes, frames }
    }

    /// Asks for the frames that are `coming`, and gives those that have been read by now.
    pub fn exchange(&mut self, coming: Range<usize>) -> impl Iterator<Item = (usize, Arc<Frame>)> {
        let _ = self.wishes.send(coming);
        self.frames.try_iter()
    }
}
