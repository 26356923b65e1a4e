//! A bar chart of the lead in each row, as SVG.

use super::mean_lead;
use crate::table::Row;

const WIDTH: f64 = 720.0;
const ROW_HEIGHT: f64 = 20.0;
/// Where the bars start, and how long the longest is.
const LEFT: f64 = 230.0;
const LONGEST: f64 = 380.0;
const TOP: f64 = 64.0;

pub fn chart(rows: &[Row]) -> String {
    let raced: Vec<_> = rows.iter().filter_map(|row| Some((row, row.lead()?, row.fastest_rival()?.engine))).collect();
    let unit = LONGEST / raced.iter().map(|(_, lead, _)| *lead).fold(1.0, f64::max);
    let bottom = TOP + ROW_HEIGHT * raced.len() as f64;
    let (height, parity, mean) = (bottom + 28.0, LEFT + unit, mean_lead(rows).unwrap_or(f64::NAN));

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#24292f">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
<text x="20" y="28" font-size="16" font-weight="bold">Multiplane's speed over the fastest rival in each row</text>
<text x="20" y="46" fill="#57606a">Geometric mean {mean:.2}×. Longer is better.</text>
"##
    );
    for (index, (row, lead, rival)) in raced.iter().enumerate() {
        let (y, length) = (TOP + ROW_HEIGHT * index as f64, lead * unit);
        let color = if *lead < 1.0 { "#cf5b4e" } else { "#3b82c4" };
        svg += &format!(
            r##"<g transform="translate({LEFT} {y})"><text x="-210" y="12">{workload}</text><text x="-8" y="12" text-anchor="end" fill="#57606a">{size}</text><rect width="{length:.1}" height="15" rx="2" fill="{color}"/><text x="{label:.1}" y="12">{lead:.1}× <tspan fill="#57606a">{rival}</tspan></text></g>
"##,
            workload = escaped(&row.workload),
            size = escaped(&row.size),
            label = length.max(unit) + 6.0,
        );
    }
    svg + &format!(
        r##"<path d="M{parity:.1} {top}V{bottom}" stroke="#24292f" stroke-dasharray="3"/>
<text x="{parity:.1}" y="{caption}" text-anchor="middle" fill="#57606a">as fast as the rival</text>
</svg>
"##,
        top = TOP - 4.0,
        caption = bottom + 14.0,
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
