//! The search beside spin, in CPU time and memory of whole processes. `docs/performance.md` has the figures.
//!
//! Needs spin, gcc, GNU time and Python 3: `scripts/install-packages spin time python3`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const SHAPES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/gen_shape.py");

/// The workflow, the flags, and the most time that it may take as a share of spin's.
const WORK: [(&str, &[&str], f64); 3] =
    [("parallel 8 4", &["--no-reduction"], 1.0), ("parallel 30 4", &[], 0.1), ("flow 2000", &[], 0.25)];

struct Measure {
    seconds: f64,
    peak_bytes: f64,
    output: String,
}

fn main() -> Outcome<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    generate(folder, "parallel 8 4", "promela")?;
    measure(folder, &["spin", "-o3", "-a", "work.promela"])?;
    measure(folder, &["gcc", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"])?;
    let spin = median(folder, &["./pan", "-w20"])?.seconds;
    println!("spin, every state of parallel 8 4: {spin:.2} s");

    let check = [env!("CARGO_BIN_EXE_stepweave"), "check", "work.xml", "--format", "json"];
    for (recipe, flags, limit) in WORK {
        generate(folder, recipe, "xml")?;
        let measured = median(folder, &[&check, flags].concat())?;
        println!(
            "{recipe} {}: {} states, {:.2} of spin's time (limit {limit})",
            flags.join(" "),
            states(&measured)?,
            measured.seconds / spin
        );
    }
    for line in measure(folder, &["python3", SHAPES, "--list"])?.output.lines() {
        let (shape, ending) = line.split_once(' ').ok_or("a shape has no file ending")?;
        let file = format!("shape.{ending}");
        fs::write(folder.join(&file), measure(folder, &["python3", SHAPES, shape, "30"])?.output)?;
        let measured = median(folder, &[check[0], "check", &file, "--format", "json", "--deny-warnings"])?;
        println!(
            "{shape} 30: {} states, {:.2} of spin's time (limit 1), {:.0} MB (limit 200)",
            states(&measured)?,
            measured.seconds / spin,
            measured.peak_bytes / 1e6
        );
    }
    generate(folder, "parallel 10 4", "xml")?;
    let measured = measure(folder, &[&check[..], &["--no-reduction"]].concat())?;
    let states = states(&measured)?;
    println!(
        "parallel 10 4 --no-reduction: {states} states, {:.1} bytes a state (limit 64)",
        measured.peak_bytes / states
    );
    Ok(())
}

fn generate(folder: &Path, recipe: &str, format: &str) -> Outcome<()> {
    let generator = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/gen_workflow.py");
    let command = [vec!["python3", generator], recipe.split(' ').collect(), vec!["--format", format]].concat();
    Ok(fs::write(folder.join(format!("work.{format}")), measure(folder, &command)?.output)?)
}

fn median(folder: &Path, command: &[&str]) -> Outcome<Measure> {
    let mut runs = (0..RUNS).map(|_| measure(folder, command)).collect::<Outcome<Vec<_>>>()?;
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(RUNS / 2))
}

fn measure(folder: &Path, command: &[&str]) -> Outcome<Measure> {
    let done = Command::new("time")
        .args(["--output=usage", "--format=%U %S %M"])
        .args(command)
        .current_dir(folder)
        .output()?;
    if !done.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    let usage = fs::read_to_string(folder.join("usage"))?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    Ok(Measure { seconds: usage[0] + usage[1], peak_bytes: usage[2] * 1024.0, output: String::from_utf8(done.stdout)? })
}

/// A search that was stopped has not done the work, so it gets no figure.
fn states(measured: &Measure) -> Outcome<f64> {
    let report: serde_json::Value = serde_json::from_str(&measured.output)?;
    let exploration = &report["files"][0]["exploration"];
    Ok(exploration["states"].as_f64().filter(|_| exploration["complete"] == true).ok_or("the search did not finish")?)
}
