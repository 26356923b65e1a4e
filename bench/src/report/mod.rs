//! The results, for programs and for people.

use serde_json::{Value, json};

use crate::table::{GROWTH, Row};

mod chart;
mod markdown;

pub use chart::chart;
pub use markdown::markdown;

/// A list with an object for each engine in each row.
pub fn json(rows: &[Row]) -> String {
    let mut objects: Vec<Value> = Vec::new();
    for Row { workload, size, outcome, grown, .. } in rows {
        let grown = grown.iter().map(|outcome| (format!("{GROWTH} times {size}"), outcome));
        for (size, outcome) in [(size.clone(), outcome)].into_iter().chain(grown) {
            objects.extend(outcome.timings.iter().map(|timing| {
                let mut object =
                    json!({ "workload": workload, "size": size, "engine": timing.engine, "median_us": timing.median_us });
                if let Some(share) = timing.differing {
                    object["differing_pixels"] = share.into();
                }
                object
            }));
        }
    }
    format!("{:#}", Value::from(objects))
}

/// The geometric mean of the leads, if any row has a rival.
fn mean_lead(rows: &[Row]) -> Option<f64> {
    let logs: Vec<f64> = rows.iter().filter_map(Row::lead).map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}
