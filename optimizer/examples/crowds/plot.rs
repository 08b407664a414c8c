//! Speed against density as SVG, beside Weidmann's curve.

use crate::scenes::{corridor, weidmann};
use rayon::prelude::*;

const CORRIDORS: [(f64, &str); 3] = [(2.0, "#e69f00"), (4.0, "#0072b2"), (10.0, "#009e73")];

fn pixels(density: f64, speed: f64) -> (f64, f64) {
    (60.0 + 150.0 * density, 300.0 - 200.0 * speed)
}

pub fn speed_against_density() -> String {
    let mut parts = vec![r#"<rect width="720" height="350" fill="white"/>"#.to_owned()];
    for step in 0..=7 {
        let (speed, (_, y)) = (f64::from(step) / 5.0, pixels(0.0, f64::from(step) / 5.0));
        parts.push(format!(
            r##"<path d="M60 {y}H690" stroke="#e4e4e4"/><text x="40" y="{}">{speed:.1}</text>"##,
            y + 4.0
        ));
    }
    parts.extend((0..=4).map(|density| {
        format!(r#"<text x="{}" y="318">{density}</text>"#, pixels(density.into(), 0.0).0)
    }));
    let curve = (1..=84)
        .map(|step| f64::from(step) / 20.0)
        .map(|density| pixels(density, weidmann(density)));
    let curve: Vec<_> = curve.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    parts.push(format!(
        r##"<polyline points="{}" fill="none" stroke="#222" stroke-width="2"/>"##,
        curve.join(" ")
    ));
    parts.push(r##"<path d="M502 46h16" stroke="#222" stroke-width="2"/><text x="526" y="50" text-anchor="start">Weidmann's curve</text>"##.to_owned());
    for (row, (width, colour)) in (1..).zip(CORRIDORS) {
        let dot = |(x, y): (f64, f64)| {
            format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{colour}" fill-opacity="0.85"/>"#
            )
        };
        let measured: Vec<_> = (1..=15)
            .into_par_iter()
            .map(|step| corridor(width, f64::from(step) / 4.0, &[], 101))
            .collect();
        parts.extend(measured.into_iter().map(|(density, speed)| dot(pixels(density, speed))));
        let y = 46.0 + 22.0 * f64::from(row);
        parts.push(format!(
            r#"{}<text x="526" y="{}" text-anchor="start">navigator, {width} m corridor</text>"#,
            dot((510.0, y)),
            y + 4.0
        ));
    }
    parts.push(r#"<text x="375" y="340">persons a square metre</text><text transform="translate(16 160) rotate(-90)">speed (m/s)</text>"#.to_owned());
    let head = r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="350" font-family="sans-serif" font-size="13" text-anchor="middle">"#;
    format!("{head}\n{}\n</svg>\n", parts.join("\n"))
}
