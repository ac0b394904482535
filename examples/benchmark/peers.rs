//! Hands a workload to `peers.py`, number for number.

use crate::common::Result;
use crate::data::Sample;
use crate::timing::{PATIENCE, Timing};
use crate::workloads::Workload;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The timings of scikit-learn, and of oneDAL where it has the model.
pub fn measure(python: &Path, workload: &Workload, runs: u8) -> Result<[Option<Timing>; 2]> {
    let sample = |sample: &Sample| json!({ "x": sample.points.iter().collect::<Vec<_>>(), "y": sample.targets });
    let job = json!({
        "model": workload.model,
        "gamma": workload.gamma,
        "runs": runs,
    "patience": PATIENCE,
        "train": sample(&workload.data.train),
        "test": sample(&workload.data.test),
    });
    let mut child = Command::new(python)
        .args(["-c", include_str!("peers.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot run {}: {error}", python.display()))?;
    let sent = child
        .stdin
        .take()
        .ok_or("no pipe to Python")?
        .write_all(job.to_string().as_bytes());
    let output = child.wait_with_output()?;
    if sent.is_err() || !output.status.success() {
        return Err("the peers failed: install examples/benchmark/requirements.txt".into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
