//! A rank other than 0: it plays the shares that it is sent.

use super::caught;
use super::link::{Order, Reply, receive, send};
use crate::evaluate::{Evaluator, threads};
use crate::experiment::Source;
use crate::{Error, Registry};
use dainte_sim::internal::container::decode;
use mpi::topology::SimpleCommunicator;

pub(super) fn serve(world: &SimpleCommunicator, evaluator: &Evaluator, registry: &Registry) {
    // This thread joins a pool, so that it starts on a share without waiting for another to wake.
    // Should that fail, the global pool serves.
    let threads = crate::evaluate::playing_threads(rayon::current_num_threads());
    let _pool = threads.use_current_thread().build();
    let mut experiment = None;
    while let Ok(Order::Play(news, share)) = decode(&receive(world, 0)) {
        let play = || {
            if let Some((files, behaviour)) = news {
                let read = Source::from_files(files)?.read(registry)?;
                experiment = Some(if behaviour { read.with_behaviour() } else { read });
            }
            let experiment = experiment
                .as_ref()
                .ok_or_else(|| Error::Failed("it was sent no experiment".into()))?;
            let matchups =
                share.into_iter().map(|sent| sent.received(&experiment.scenario, registry));
            let matchups: Vec<_> = matchups.collect::<Result<_, _>>()?;
            threads::play(experiment, &matchups, evaluator.simd, &evaluator.stop)
        };
        let reply = match caught(play) {
            Ok(played) => Reply::Played(played),
            Err(Error::Stopped) => Reply::Stopped,
            Err(error) => Reply::Failed(error.to_string()),
        };
        send(world, 0, &reply);
    }
}
