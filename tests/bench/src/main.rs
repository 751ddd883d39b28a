//! Times poolbook against other pools. They take turns within each round, so that whatever else the
//! machine is doing falls on all of them alike.

mod contender;
mod java;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use poolbook_bench::pools;

use contender::{Contender, Serve};
use report::Results;

/// Times poolbook against other thread pools, and prints a Markdown table.
#[derive(Parser)]
struct Options {
    /// One small round, to see that everything runs. Its figures mean little
    #[arg(long)]
    quick: bool,
    /// Also write the table to tests/bench/results.md, which the book includes
    #[arg(long, conflicts_with = "quick")]
    publish: bool,
    /// The `java` to compare with. Default: the newest in JAVA_HOME, on the PATH or in /usr/lib/jvm
    #[arg(long, value_name = "PATH")]
    java: Option<PathBuf>,
    /// Time only poolbook, the loop and the JDK, which are all that the targets name
    #[arg(long, conflicts_with = "publish")]
    targets: bool,
    /// Run only this pool, reading lines such as `one-producer 1000000`: for a profiler
    #[arg(long, value_name = "POOL", value_parser = pools::NAMES, exclusive = true)]
    serve: Option<String>,
}

/// How much work there is.
pub struct Plan {
    pub rounds: usize,
    pub trivial_tasks: u64,
    pub short_tasks: u64,
    pub calls: u64,
    pub trips: u64,
    pub busy_trips: u64,
    pub cold_trips: u64,
    pub idle_millis: u64,
}

const FULL: Plan = Plan {
    rounds: 21,
    trivial_tasks: 1_000_000,
    short_tasks: 40_000,
    calls: 200_000,
    trips: 5_000,
    busy_trips: 1_000,
    cold_trips: 100,
    idle_millis: 100,
};

const QUICK: Plan = Plan {
    rounds: 1,
    trivial_tasks: 20_000,
    short_tasks: 1_000,
    calls: 2_000,
    trips: 200,
    busy_trips: 20,
    cold_trips: 10,
    idle_millis: 10,
};

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(name) = options.serve {
        return pools::with_pool(&name, Serve);
    }
    anyhow::ensure!(!cfg!(debug_assertions), "timing a debug build says nothing: add --release");

    let names = if options.targets { &pools::NAMES[..2] } else { &pools::NAMES };
    let mut contenders =
        names.iter().map(|name| Contender::rust(name)).collect::<io::Result<Vec<_>>>()?;
    let mut java_version = None;
    if let Some(program) = options.java.or_else(java::newest) {
        let mut java = Contender::java(&program).context("starting `java`")?;
        java_version = Some(java.ask("version")?);
        contenders.insert(2, java);
    } else {
        anyhow::ensure!(!options.publish, "the published table needs a JDK, and none was found");
        eprintln!("There is no JDK, so it is left out.");
    }

    let plan = if options.quick { QUICK } else { FULL };
    // Now, before the benchmark adds to the load that it reports.
    let method = report::method(&plan, java_version.as_deref());
    let report = measure(&mut contenders, &plan)?.to_markdown() + "\n" + &method;
    if options.publish {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("results.md");
        std::fs::write(&file, &report).with_context(|| format!("writing {}", file.display()))?;
    }
    Ok(io::stdout().write_all(report.as_bytes())?)
}

fn measure(contenders: &mut [Contender], plan: &Plan) -> Result<Results> {
    let mut results = Results::new(contenders.iter().map(|contender| contender.name).collect());
    for contender in contenders.iter_mut() {
        let bytes = contender.heap_bytes_per_task(plan.trivial_tasks)?;
        results.add(contender.name, "heap", vec![bytes]);
    }
    let workloads = [
        ("one-producer", plan.trivial_tasks),
        ("four-producers", plan.trivial_tasks),
        ("short-tasks", plan.short_tasks),
        ("one-call", plan.calls),
        ("busy-round-trip", plan.busy_trips),
        ("round-trip", plan.trips),
        ("cold-round-trip", plan.cold_trips),
        ("idle", plan.idle_millis),
    ];
    // Round 0 is not counted: it lets heaps grow, and the JVM compile its hot paths.
    for round in 0..=plan.rounds {
        eprintln!("round {round} of {}", plan.rounds);
        for (workload, size) in workloads {
            for contender in contenders.iter_mut() {
                let figures = contender.measure(workload, size)?;
                if round > 0 {
                    results.add(contender.name, workload, figures);
                }
            }
        }
        contenders.rotate_left(1);
    }
    Ok(results)
}
