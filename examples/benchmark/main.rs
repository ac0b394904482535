//! Times mercer beside scikit-learn and oneDAL, on the same data in the same run.
//!
//! The appendix "Performance" describes the workloads and gives the current table.

#[path = "../common/mod.rs"]
mod common;
mod data;
mod footprint;
mod peers;
mod timing;
mod workloads;

use clap::Parser;
use common::Result;
use std::path::PathBuf;
use timing::Timing;

/// Times mercer's fits and predictions, and prints a Markdown table.
#[derive(Parser)]
struct Options {
    /// A folder with the real data sets. Without it, the data are generated.
    #[arg(long)]
    data: Option<PathBuf>,
    /// A Python with the packages of requirements.txt. Without it, no peer is timed.
    #[arg(long)]
    python: Option<PathBuf>,
    /// Run only the workloads whose names contain this.
    #[arg(long, default_value = "")]
    only: String,
    /// The number of runs behind each median. A library stops early once it has used 15 seconds.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Measure the peak memory of one ridge regression instead (Linux only).
    #[arg(long, value_name = "POINTS")]
    memory: Option<usize>,
    /// The number of landmarks for --memory. Without it, the fit is exact.
    #[arg(long, requires = "memory")]
    landmarks: Option<usize>,
}

fn main() -> Result {
    let options = Options::parse();
    if let Some(n) = options.memory {
        return footprint::measure(n, options.landmarks);
    }
    let all = match &options.data {
        Some(folder) => workloads::real(folder)?,
        None => workloads::generated()?,
    };
    println!(
        "| workload | n × d | mercer | scikit-learn | oneDAL | fit | predict | score | peer's score |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    for workload in all
        .iter()
        .filter(|workload| workload.name.contains(&options.only))
    {
        let ours = timing::measure(workload, options.runs)?;
        let peers = match &options.python {
            Some(python) => peers::measure(python, workload, options.runs)?,
            None => [None, None],
        };
        let train = &workload.data.train.points;
        print!(
            "| {} | {} × {} ",
            workload.name,
            train.len(),
            train.dimension()
        );
        println!("| {} |", cells(ours, peers).join(" | "));
    }
    println!("\nTimes are milliseconds to fit / to predict. Ratios are to the faster peer.");
    Ok(())
}

fn cells(ours: Timing, peers: [Option<Timing>; 2]) -> [String; 7] {
    let or_dash = |cell: Option<String>| cell.unwrap_or("–".into());
    let fastest = |time: fn(&Timing) -> f64| {
        peers
            .into_iter()
            .flatten()
            .min_by(|a, b| time(a).total_cmp(&time(b)))
    };
    let ratio = |time: fn(&Timing) -> f64| {
        or_dash(fastest(time).map(|peer| format!("{:.1}×", time(&peer) / time(&ours))))
    };
    [
        ours.to_string(),
        or_dash(peers[0].map(|peer| peer.to_string())),
        or_dash(peers[1].map(|peer| peer.to_string())),
        ratio(|timing| timing.fit),
        ratio(|timing| timing.predict),
        format!("{:.4}", ours.score),
        or_dash(fastest(|timing| timing.fit).map(|peer| format!("{:.4}", peer.score))),
    ]
}
