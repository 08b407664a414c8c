//! Splitting a condition, so that most of it is tested once for a player and not for each pair.

use super::parse::Operator;
use super::parts::{Clause, Clauses};
use super::program::{CARRIED, Detail, Party, Program, Reading, Spatial, Spot, Step};

impl Clauses {
    pub(super) fn of(condition: &Program) -> Self {
        let mut clauses = Self::default();
        let is_pairwise = condition.0.iter().any(is_about_other);
        // A clause that may give no number must stay behind those that guard it.
        let mut may_move = true;
        for steps in conjuncts(&condition.0) {
            may_move &= !steps.iter().any(is_arithmetic);
            if !is_pairwise || may_move && !steps.iter().any(is_about_other) {
                clauses.own.push(Clause::of(steps));
            } else if may_move
                && let Some(turned) = steps.iter().map(as_own).collect::<Option<Vec<_>>>()
            {
                clauses.other.push(Clause::of(&turned));
            } else {
                clauses.pair.push(Clause::of(steps));
            }
        }
        clauses
    }
}

impl Clause {
    /// The parts that `and` joins, in their order.
    pub(super) fn each_of(condition: &Program) -> Vec<Self> {
        conjuncts(&condition.0).into_iter().map(Self::of).collect()
    }
    pub(super) fn of(steps: &[Step]) -> Self {
        match steps {
            [Step::Read(Reading::Of(Party::Own, Detail::In(zone)))] => Self::In(*zone),
            [Step::Read(Reading::Of(Party::Own, Detail::On(teams)))] => Self::On(teams.clone()),
            [operands @ .., Step::Apply(Operator::Or)] => {
                let clauses_of = |steps| conjuncts(steps).into_iter().map(Self::of).collect();
                Self::Either(Box::new(two_operands(operands).map(clauses_of)))
            }
            _ => Self::as_bounds(steps).unwrap_or_else(|| Self::Any(Program(steps.to_vec()))),
        }
    }

    fn as_bounds(steps: &[Step]) -> Option<Self> {
        let column_of = |step: &Step| match step {
            Step::Read(Reading::Of(Party::Own, Detail::Column(column))) => Some(*column),
            _ => None,
        };
        let is_carrying = |step: &Step| {
            matches!(step, Step::Read(Reading::Of(Party::Own, Detail::Carrying(None))))
        };
        let (column, less, operator, number) = match steps {
            [step] if is_carrying(step) => (CARRIED, None, Operator::Above, 0.0),
            [step, Step::Not] if is_carrying(step) => (CARRIED, None, Operator::AtMost, 0.0),
            [left, Step::Number(number), Step::Apply(operator)] => {
                (column_of(left)?, None, *operator, *number)
            }
            [left, right, Step::Apply(operator)] => {
                (column_of(left)?, Some(column_of(right)?), *operator, 0.0)
            }
            _ => return None,
        };
        // A host may have tiny numbers taken for 0, so no bound is one of those.
        let above = if number == 0.0 { f32::MIN_POSITIVE } else { number.next_up() };
        let below = if number == 0.0 { -f32::MIN_POSITIVE } else { number.next_down() };
        let (least, most) = match operator {
            Operator::Below => (f32::NEG_INFINITY, below),
            Operator::AtMost => (f32::NEG_INFINITY, above.next_down()),
            Operator::Above => (above, f32::INFINITY),
            Operator::AtLeast => (below.next_up(), f32::INFINITY),
            Operator::Equal => (below.next_up(), above.next_down()),
            _ => return None,
        };
        Some(Self::Within { column, less, least, most })
    }
}

/// The parts that `and` joins, from left to right.
fn conjuncts(steps: &[Step]) -> Vec<&[Step]> {
    let [operands @ .., Step::Apply(Operator::And)] = steps else { return vec![steps] };
    two_operands(operands).map(conjuncts).concat()
}

/// The steps that give an operator's left side, and those that give its right.
fn two_operands(operands: &[Step]) -> [&[Step]; 2] {
    let mut height = 0;
    let mut left_length = 0;
    for (index, step) in operands.iter().enumerate() {
        height += step.change_in_height();
        if height == 1 {
            left_length = index + 1;
        }
    }
    operands.split_at(left_length).into()
}

pub(super) fn is_about_other(step: &Step) -> bool {
    match step {
        Step::Read(
            Reading::Distance | Reading::Of(Party::Other, _) | Reading::Spatial(_, Spatial::Angle),
        ) => true,
        Step::Read(Reading::Spatial(spot, _)) | Step::Count(spot, _) => {
            matches!(spot, Spot::Player(Party::Other) | Spot::NearItem)
        }
        _ => false,
    }
}

fn is_arithmetic(step: &Step) -> bool {
    use Operator::{Add, Divide, Multiply, Subtract};
    matches!(step, Step::Apply(Add | Subtract | Multiply | Divide))
}

/// The step as the other player would take it, unless it reads anything but that player.
fn as_own(step: &Step) -> Option<Step> {
    match step {
        Step::Read(Reading::Of(Party::Other, detail)) => {
            Some(Step::Read(Reading::Of(Party::Own, detail.clone())))
        }
        Step::Read(Reading::Number(_)) => Some(step.clone()),
        Step::Read(_) | Step::Count(..) => None,
        _ => Some(step.clone()),
    }
}
