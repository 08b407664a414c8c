//! Figures and names as people say them, for reports and messages alike.

use dainte_sim::Metric;

/// To about three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [10.0, 100.0].into_iter().filter(|&size| value.abs() < size).count();
    rounded(value, decimals)
}

/// A figure that rounds to zero has no sign.
pub(crate) fn rounded(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text }
}

/// With commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// A number of things, such as `1 match` or `2,000 matches`.
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// A name with a regular verb that agrees with it: `runners win`, but `red wins`.
pub(crate) fn does(name: &str, verb: &str) -> String {
    let is_plural = name.ends_with('s') || name.contains(" and ");
    format!("{name} {verb}{}", if is_plural { "" } else { "s" })
}

/// Such as `Runners win`.
pub fn wins_text(side: &str) -> String {
    capitalised(&does(side, "win"))
}

/// Cuts a text off after this many characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether a metric runs from 0 to 1, and so is told in percent.
pub(crate) fn is_share(metric: &str) -> bool {
    Metric::built_in(metric).is_some_and(|declared| declared.range(f64::MAX) == (0.0..=1.0))
}

/// A figure with the unit of a metric, if that has one.
pub(crate) fn with_unit(figure: &str, metric: &str) -> String {
    let unit = Metric::built_in(metric).map_or("", |declared| declared.unit);
    format!("{figure} {unit}").trim_end().to_owned()
}

/// A metric's value in a sentence: a share as a percentage, and anything else with its unit.
pub fn metric_text(metric: &str, value: f64) -> String {
    if !is_share(metric) {
        return with_unit(&figure(value), metric);
    }
    let is_near_an_end = !(0.01..=0.99).contains(&value) && value.fract() != 0.0;
    format!("{}%", rounded(100.0 * value, usize::from(is_near_an_end)))
}

/// A line-up's name in a sentence: `only mage`, or `mage, mage and tank`.
pub(crate) fn line_up_text(name: &str) -> String {
    match name.split('+').collect::<Vec<_>>()[..] {
        [only] => format!("only {only}"),
        ref all => listed(all),
    }
}

/// A share as a whole percentage, or with a decimal where that would hide that it is not 0 or 1.
pub(crate) fn percent(share: f64) -> String {
    metric_text("side.wins", share)
}

/// The nearest number with this many significant digits.
pub fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
