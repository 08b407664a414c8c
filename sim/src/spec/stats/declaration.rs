//! What there is to say about a stat, for files, genomes, sliders and the reference alike.

/// The declaration of a stat: a number, or an array of numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stat {
    /// Its key in files.
    pub name: &'static str,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// Its default: one value, or one for each element of an array.
    pub default: Vec<f64>,
    /// The least that it evolves to. A stat may be set below zero only if this is.
    pub min: f64,
    /// The most that it evolves to.
    pub max: f64,
    /// The points of the budget that it spends at `max`.
    pub cost: f64,
    /// A stat that it may not exceed, and evolves as a fraction of.
    pub inside: Option<&'static str>,
    /// What a match must have for it to make any difference.
    pub needs: Option<Need>,
    /// Who decides it.
    #[doc(hidden)]
    pub kind: StatKind,
    pub(crate) is_whole: bool,
}

/// Who decides a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatKind {
    /// Each team, for itself.
    Tactic,
    /// The designer. It is one for all the teams of a class.
    Design,
    /// The designer. It is one of the game's `numbers`, and one for all teams.
    Number,
    /// Whoever sets the difficulty, for each team. It evolves only where it is asked to.
    Skill,
}

/// Something without which a stat makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Someone to chase or to flee.
    Enemies,
    /// Someone to chase.
    Prey,
    /// Someone to flee.
    Pursuers,
    /// Someone to flee, and an obstacle to hide behind.
    Cover,
    /// A team-mate who can be frozen.
    FrozenMates,
    /// A route to follow.
    Route,
    /// Any other player.
    Company,
    /// A brain that reads it, which this one does not.
    AnotherBrain,
    /// Another player, and solid bodies.
    Bodies,
    /// A waypoint that is `any` of several places.
    Choice,
}

impl Stat {
    /// A number that evolves from `min` to `max` and costs nothing.
    pub fn new(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::array(name, vec![default], min, max)
    }

    /// An array, which a whole team shares.
    pub fn array(name: &'static str, default: Vec<f64>, min: f64, max: f64) -> Self {
        Self {
            name,
            unit: "",
            help: "",
            default,
            min,
            max,
            cost: 0.0,
            inside: None,
            needs: None,
            kind: StatKind::Tactic,
            is_whole: false,
        }
    }

    /// Gives it a unit.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Gives it a line of help.
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Gives it a price.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Says that it makes no difference in a match that lacks this.
    pub fn needs(self, need: Need) -> Self {
        Self { needs: Some(need), ..self }
    }

    pub(crate) fn kind(self, kind: StatKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn inside(self, outer: &'static str) -> Self {
        Self { inside: Some(outer), ..self }
    }

    /// Whether it is an array.
    #[doc(hidden)]
    pub fn is_array(&self) -> bool {
        self.default.len() != 1
    }

    /// The least that it may be set to.
    #[doc(hidden)]
    pub fn floor(&self) -> f64 {
        if self.min < 0.0 { f64::MIN } else { 0.0 }
    }
}
