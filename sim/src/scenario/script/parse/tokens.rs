//! A formula's text as words, numbers and signs.

use super::Mistake;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f32),
    Word(String),
    /// A name in quotes, which may have any characters and is never a keyword.
    Quoted(String),
    Sign(&'static str),
    End,
}

/// The longer come first, so that `<=` is not read as `<` and `=`.
const SIGNS: [&str; 19] = [
    "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "<", ">", "=", "+", "-", "*", "/", "(", ")",
    ",", ".",
];

pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic()) && text.chars().all(is_in_word)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Each token with the number of characters before it. The last is [`Token::End`].
pub(super) fn split(text: &str) -> Result<Vec<(usize, Token)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let at = text[..text.len() - rest.len()].chars().count();
        let Some(first) = rest.chars().next() else {
            tokens.push((at, Token::End));
            return Ok(tokens);
        };
        let (token, bytes) = first_token(first, rest).map_err(|cause| Mistake::new(at, cause))?;
        tokens.push((at, token));
        rest = rest[bytes..].trim_start();
    }
}

/// The token that `text` starts with, and its length in bytes.
fn first_token(first: char, text: &str) -> Result<(Token, usize), String> {
    let run_of = |belongs: fn(char) -> bool| text.split(|c| !belongs(c)).next().unwrap_or_default();
    let is_digit = |character: char| character.is_ascii_digit();
    if is_digit(first) || first == '.' && text[1..].starts_with(is_digit) {
        let digits = number_at(text);
        match digits.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok((Token::Number(number), digits.len())),
            Ok(_) => Err(format!("{digits} is too large")),
            Err(_) => {
                Err(format!("{digits:?} is no number; write it with no unit, and a product with *"))
            }
        }
    } else if first.is_alphabetic() {
        let word = run_of(is_in_word);
        Ok((Token::Word(word.to_owned()), word.len()))
    } else if matches!(first, '\'' | '"') {
        let (name, _) = text[1..].split_once(first).ok_or("this quote is never closed")?;
        Ok((Token::Quoted(name.to_owned()), name.len() + 2))
    } else if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        Ok((Token::Sign(sign), sign.len()))
    } else {
        let advice = match first {
            '&' => "write and",
            '|' => "write or",
            '!' => "write not",
            '^' => "write a square as a * a",
            '%' => "write a share as a number, such as 0.25",
            ';' => "give each effect its own quotes, as in do = [\"a = 1\", \"b = 2\"]",
            '−' | '–' => "use a plain hyphen (-) as the minus sign",
            '≤' | '≥' | '≠' => "write <=, >= or !=",
            '×' | '÷' => "write * or /",
            '‘' | '’' | '“' | '”' => "use straight quotes",
            _ => "a formula has names, numbers, brackets and + - * / < <= > >= == !=",
        };
        Err(format!("{first:?} has no meaning here; {advice}"))
    }
}

/// The number that `text` starts with, and any letters that were run into it.
fn number_at(text: &str) -> &str {
    let is_exponent_sign = |at: usize| {
        text[..at].ends_with(['e', 'E'])
            && text[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    let ends_number = |&(at, character): &(usize, char)| match character {
        '+' | '-' => !is_exponent_sign(at),
        _ => !is_in_word(character) && character != '.',
    };
    text.char_indices().find(ends_number).map_or(text, |(end, _)| &text[..end])
}
