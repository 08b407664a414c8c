//! Pieces of HTML. Each takes plain text, and escapes it.

use crate::analysis::escaped;

/// The page may load nothing, whatever a name in it says.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// `body` is HTML already.
pub(super) fn page(title: &str, body: &str) -> String {
    let (title, style, script) =
        (escaped(title), include_str!("style.css"), include_str!("player.js"));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title} - Dainte</title>
<style>
{style}</style>
</head>
<body>
{body}<script type="module">
{script}</script>
</body>
</html>
"#
    )
}

pub(super) fn heading(level: u8, text: &str) -> String {
    format!("<h{level}>{}</h{level}>\n", escaped(text))
}

pub(super) fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escaped(text))
}

/// What is too wide for a phone scrolls by itself. `inner` is HTML already.
pub(super) fn wide(inner: &str) -> String {
    format!("<div class=\"wide\">{inner}</div>\n")
}

pub(super) fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let cells = |tag: &str, row: &[&str]| {
        let cells: String =
            row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let body: String = rows
        .into_iter()
        .map(|row| cells("td", &row.iter().map(String::as_str).collect::<Vec<_>>()))
        .collect();
    wide(&format!("<table>\n{}{body}</table>", cells("th", headings)))
}
