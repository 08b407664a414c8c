//! The names of the files in a folder of results, and of the columns that no stat may take.

use std::path::Path;

/// The kinds of job, each of which has a folder of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One evolution.
    Run,
    /// Runs of every combination of some settings.
    Study,
    /// Champions against each other.
    Tournament,
    /// Best responses to a run's champions.
    Exploit,
    /// A designer's questions about a game.
    Audit,
}

impl Kind {
    /// The kind of job in a folder, by the file that marks it.
    pub fn at(folder: &Path) -> Option<Self> {
        let marks = [
            (Self::Tournament, TOURNAMENT),
            (Self::Exploit, EXPLOIT),
            (Self::Audit, AUDIT),
            (Self::Study, STUDY),
            (Self::Run, EXPERIMENT),
        ];
        marks.into_iter().find(|(_, mark)| folder.join(mark).is_file()).map(|(kind, _)| kind)
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Study => "study",
            Self::Tournament => "tournament",
            Self::Exploit => "exploit",
            Self::Audit => "audit",
        }
    }
}

pub(crate) const RECORD: &str = "record.bin";
pub(crate) const EXPERIMENT: &str = "experiment.toml";
pub(crate) const START: &str = "start.toml";
pub(crate) const HISTORY: &str = "history.csv";
pub(crate) const CHAMPIONS: &str = "champions.csv";
pub(crate) const BEST: &str = "best.toml";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const SCORES: &str = "scores.csv";
pub(crate) const MATRIX: &str = "matrix.csv";
pub(crate) const ARCHIVE: &str = "archive.csv";
pub(crate) const FRONT: &str = "front.csv";
pub(crate) const FRONT_PLOT: &str = "front.svg";
pub(crate) const LEAGUE: &str = "league.csv";
pub(crate) const FITNESS_PLOT: &str = "fitness.svg";
pub(crate) const EXPLANATION: &str = "explain.json";
pub(crate) const EXPLANATION_PLOT: &str = "explain.svg";
pub(crate) const REPLAYS: &str = "replays";
pub(crate) const BEST_REPLAY: &str = "best.replay";
pub(crate) const BASELINE_REPLAY: &str = "baseline.replay";

pub(crate) const TOURNAMENT: &str = "tournament.toml";
pub(crate) const STANDINGS: &str = "tournament.json";
pub(crate) const EXPLOITATION: &str = "exploit.json";
pub(crate) const PAYOFFS: &str = "payoffs.csv";
pub(crate) const STUDY: &str = "study.toml";
pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const EXPLOIT: &str = "exploit.toml";
pub(crate) const AUDIT: &str = "audit.plan";
pub(crate) const AUDITED: &str = "audit.json";
pub(crate) const LADDER: &str = "ladder.csv";

/// Champions along the way get a replay after each power of this.
const MILESTONES: u32 = 4;

/// The replay of a champion along the way.
pub(crate) fn milestone_replay(generation: u32) -> String {
    format!("generation-{generation:04}.replay")
}

/// The replays that a run of `last` generations may have, each with the generation that it shows:
/// champions along the way, then the baseline and the best.
pub(crate) fn replays(last: u32) -> impl Iterator<Item = (u32, String)> {
    let powers = (0..).map_while(|power| MILESTONES.checked_pow(power));
    let milestones = powers.take_while(move |&generation| generation < last);
    let ends = [(0, BASELINE_REPLAY.into()), (last, BEST_REPLAY.into())];
    milestones.map(|generation| (generation, milestone_replay(generation))).chain(ends)
}

/// The replays of the baseline and of the best under a condition.
pub(crate) fn condition_replays(condition: &str) -> [String; 2] {
    ["baseline", "best"].map(|who| format!("{who}-{condition}.replay"))
}

/// The columns that stand before the stats in `champions.csv`.
pub(crate) const CHAMPION_COLUMNS: [&str; 2] = ["generation", "team"];
/// The columns that stand before the stats in `archive.csv`.
pub(crate) const ARCHIVE_COLUMNS: [&str; 8] =
    ["column", "row", "fitness", "trained", "scorings", "x", "y", "team"];
/// The columns that stand after the stats there.
pub(crate) const ARCHIVE_METRIC_COLUMNS: [&str; 2] = ["x_metric", "y_metric"];
/// The experiments of a study's groups. It is hidden, so that nothing takes them for runs.
pub(crate) const GROUPS: &str = ".groups";
/// What a tournament or an exploit needs in order to go on. It is hidden too.
pub(crate) const WORK: &str = ".work";

pub(crate) const TABLES_OF_A_RUN: [&str; 7] =
    [HISTORY, CHAMPIONS, SCORES, MATRIX, ARCHIVE, FRONT, LEAGUE];

/// The files in a folder of results that are of a kind which users also ask for by name.
pub(crate) const RESULTS: [&str; 19] = [
    LADDER,
    EXPERIMENT,
    START,
    HISTORY,
    CHAMPIONS,
    BEST,
    SCORES,
    MATRIX,
    ARCHIVE,
    FRONT,
    FRONT_PLOT,
    LEAGUE,
    FITNESS_PLOT,
    EXPLANATION_PLOT,
    TOURNAMENT,
    PAYOFFS,
    STUDY,
    RUNS,
    EXPLOIT,
];

/// They stand between a champion's first columns and its stats.
pub const LEAGUE_COLUMNS: [&str; 2] = ["league_weight", "league_worst"];
