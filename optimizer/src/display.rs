//! Figures and settings for people to read, in the terminal and in the viewer alike.

const LONGEST_VALUE: usize = 28;

/// To about three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [10.0, 100.0].into_iter().filter(|&size| value.abs() < size).count();
    format!("{value:.decimals$}")
}

/// A setting's value, short enough for a table.
pub fn setting_text(value: Option<&str>) -> String {
    let text = value.unwrap_or("-");
    match text.parse::<f64>() {
        Ok(number) if text.len() > 10 && number.fract() != 0.0 && number.abs() > 0.01 => {
            format!("~{number:.3}")
        }
        _ if text.chars().count() > LONGEST_VALUE => {
            text.chars().take(LONGEST_VALUE - 3).chain("...".chars()).collect()
        }
        _ => text.to_owned(),
    }
}
