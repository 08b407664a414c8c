//! The grammar of the formulas in a custom game. What their names mean is for the scenario to say.

mod tokens;

pub(crate) use tokens::is_word;

use crate::spec::limits;
use tokens::Token;

/// A mistake in a formula.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// The characters before it.
    pub at: usize,
    pub cause: String,
}

impl Mistake {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

/// What makes one value of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<", Operator::Below),
        ("<=", Operator::AtMost),
        (">", Operator::Above),
        (">=", Operator::AtLeast),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];
/// The level of the comparisons, which is as far as `not` reaches.
const COMPARISONS: usize = 2;

#[derive(Debug)]
pub(crate) struct Expression {
    /// The characters before it.
    pub at: usize,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(f32),
    Term(Term),
    Minus(Box<Expression>),
    Not(Box<Expression>),
    Operation(Operator, Box<[Expression; 2]>),
}

/// Such as `health`, `other.health`, `min(a, b)` or `other.in(hill)`.
#[derive(Debug)]
pub(crate) struct Term {
    pub owner: Option<Name>,
    pub name: Name,
    pub arguments: Vec<Expression>,
}

#[derive(Debug)]
pub(crate) struct Name {
    pub at: usize,
    pub text: String,
}

/// An effect: an action such as `other.freeze`, or a change such as `health -= 1`.
#[derive(Debug)]
pub(crate) struct Statement {
    pub subject: Term,
    /// The sign, such as `+=`, and what follows it.
    pub change: Option<(&'static str, Expression)>,
}

pub(crate) fn expression(text: &str) -> Result<Expression, Mistake> {
    let mut parser = Parser::new(text)?;
    let expression = parser.level(0)?;
    parser.end().map(|()| expression)
}

pub(crate) fn statement(text: &str) -> Result<Statement, Mistake> {
    let mut parser = Parser::new(text)?;
    let subject = parser.term()?;
    if matches!(parser.peek(), Token::Sign("==")) {
        return Err(parser.mistake("== compares; to set a value, write ="));
    }
    let sign = ["=", "+=", "-=", "*=", "/="].into_iter().find(|sign| parser.takes(sign));
    let change = sign.map(|sign| Ok((sign, parser.level(0)?))).transpose()?;
    parser.end().map(|()| Statement { subject, change })
}

struct Parser {
    tokens: Vec<(usize, Token)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn new(text: &str) -> Result<Self, Mistake> {
        if text.chars().count() > limits::FORMULA_LENGTH {
            let cause = format!("a formula may have {} characters", limits::FORMULA_LENGTH);
            return Err(Mistake::new(0, cause));
        }
        Ok(Self { tokens: tokens::split(text)?, next: 0, depth: 0 })
    }

    fn at(&self) -> usize {
        self.tokens[self.next].0
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].1
    }

    fn mistake(&self, cause: &str) -> Mistake {
        Mistake::new(self.at(), cause)
    }

    /// Goes past this sign or keyword, if it is next.
    fn takes(&mut self, wanted: &str) -> bool {
        let is_next = match self.peek() {
            Token::Sign(sign) => *sign == wanted,
            Token::Word(word) => word.eq_ignore_ascii_case(wanted),
            _ => false,
        };
        self.next += usize::from(is_next);
        is_next
    }

    fn end(&self) -> Result<(), Mistake> {
        Err(self.mistake(match self.peek() {
            Token::End => return Ok(()),
            Token::Sign("=") => "to compare, write ==",
            Token::Sign(")") => "this bracket was never opened",
            Token::Sign(",") => {
                "a comma stands only within brackets; write a decimal with a point, as in 1.5"
            }
            _ => {
                "the formula should end here, or go on with a sign such as + or a word such as and"
            }
        }))
    }

    fn close(&mut self) -> Result<(), Mistake> {
        match self.takes(")") {
            true => Ok(()),
            false => self.end().and(Err(self.mistake("a closing bracket is missing"))),
        }
    }

    fn deeper(&mut self, level: usize) -> Result<Expression, Mistake> {
        if self.depth == limits::FORMULA_DEPTH {
            let cause = format!("a formula may be nested {} deep", limits::FORMULA_DEPTH);
            return Err(self.mistake(&cause));
        }
        self.depth += 1;
        let inner = self.level(level);
        self.depth -= 1;
        inner
    }

    /// An expression with no operator looser than those of this one of the [`LEVELS`].
    fn level(&mut self, level: usize) -> Result<Expression, Mistake> {
        let at = self.at();
        let Some(operators) = LEVELS.get(level) else { return self.value() };
        if level == COMPARISONS && self.takes("not") {
            return Ok(Expression { at, form: Form::Not(self.deeper(level)?.into()) });
        }
        let mut left = self.level(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.takes(sign)) {
            let operands = [left, self.level(level + 1)?];
            left = Expression { at, form: Form::Operation(operator, operands.into()) };
        }
        Ok(left)
    }

    fn value(&mut self) -> Result<Expression, Mistake> {
        let at = self.at();
        let form = if let &Token::Number(number) = self.peek() {
            self.next += 1;
            Form::Number(number)
        } else if self.takes("-") {
            Form::Minus(self.deeper(LEVELS.len())?.into())
        } else if self.takes("(") {
            let inner = self.deeper(0)?;
            self.close()?;
            inner.form
        } else {
            Form::Term(self.term()?)
        };
        Ok(Expression { at, form })
    }

    fn term(&mut self) -> Result<Term, Mistake> {
        let mut term = Term { owner: None, name: self.name()?, arguments: Vec::new() };
        if self.takes(".") {
            term.owner = Some(std::mem::replace(&mut term.name, self.name()?));
        }
        if self.takes("(") && !self.takes(")") {
            term.arguments.push(self.deeper(0)?);
            while self.takes(",") {
                term.arguments.push(self.deeper(0)?);
            }
            self.close()?;
        }
        Ok(term)
    }

    fn name(&mut self) -> Result<Name, Mistake> {
        let (Token::Word(text) | Token::Quoted(text)) = self.peek() else {
            return Err(self.mistake("a name or a number is missing here"));
        };
        let name = Name { at: self.at(), text: text.clone() };
        self.next += 1;
        Ok(name)
    }
}
