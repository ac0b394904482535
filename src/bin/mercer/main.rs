//! The `mercer` command: a thin front end on [`mercer::pipeline`].

mod args;
mod terminal;

use std::{io, path::Path, process::ExitCode};

use args::{Cli, Command, Fit, Mmd, Predict};
use clap::Parser;
use mercer::{
    pipeline::{Error, Model, Output, Summary},
    table::{ReadOptions, Table},
};
use terminal::{Status, print};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The exit status of a fit that did not converge. Other errors give 1, and bad usage gives 2.
const NOT_CONVERGED: u8 = 3;

/// Runs the command. It is public because the example `your-data` calls it.
pub fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    terminal::tell(format_args!("error: {error}\n"));
    match error.downcast_ref() {
        Some(Error::NotConverged(_)) => ExitCode::from(NOT_CONVERGED),
        _ => ExitCode::FAILURE,
    }
}

fn run(cli: Cli) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    (pool.build_global())
        .map_err(|cause| format!("cannot start threads: {cause}; lower --threads"))?;
    match &cli.command {
        Command::Fit(args) => fit(args),
        Command::Predict(args) => predict(args),
        Command::Mmd(args) => mmd(args),
    }
}

fn fit(args: &Fit) -> Result {
    let output = prepare("-o", &args.output, &[&args.file])?;
    let plot = prepare_plot(args.plot.as_deref(), &[&args.file, &args.output])?;
    let table = read(&args.file, &args.reading.over(ReadOptions::default()))?;

    let status = Status::new();
    let fitted = (args.settings()).fit_observed(args.method, &table, &|event| status.show(event));
    drop(status);
    let report = |summary: &Summary| match args.json {
        true => print([summary.to_json()]),
        false => print([summary]),
    };
    if let Err(Error::NotConverged(summary)) = &fitted {
        report(summary)?;
    }
    let (model, summary) = fitted?;
    output.write(&model.to_json())?;
    report(&summary)?;
    if let Some(plot) = plot {
        plot.write(&model.predict_complete(&table)?.chart()?.to_svg()?)?;
    }
    Ok(())
}

fn predict(args: &Predict) -> Result {
    let plot = prepare_plot(args.plot.as_deref(), &[&args.model, &args.file])?;
    let model = Model::load(&args.model)?;
    let table = read(&args.file, &args.reading.over(model.read_options()))?;
    let predictions = match args.drop_missing {
        true => model.predict_complete(&table)?,
        false => model.predict(&table)?,
    };
    predictions
        .warnings()
        .iter()
        .for_each(|text| terminal::warn(text));
    if let Some(plot) = plot {
        plot.write(&predictions.chart()?.to_svg()?)?;
    }
    if args.json {
        print([predictions.to_json()?])?;
    } else if args.decision {
        let rows = predictions.decisions()?.into_iter();
        print(rows.map(|row| {
            row.iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\t")
        }))?;
    } else {
        print(predictions.values())?;
    }
    Ok(())
}

fn mmd(args: &Mmd) -> Result {
    let plot = prepare_plot(args.plot.as_deref(), &[&args.first, &args.second])?;
    let options = args.reading.over(ReadOptions::default());
    let (first, second) = (read(&args.first, &options)?, read(&args.second, &options)?);

    let status = Status::new();
    let comparison =
        (args.settings()).compare_observed(&first, &second, &|event| status.show(event))?;
    drop(status);
    if let Some(plot) = plot {
        plot.write(&comparison.chart().to_svg()?)?;
    }
    match args.json {
        true => Ok(print([comparison.to_json()])?),
        false => Ok(print([comparison])?),
    }
}

fn read(path: &Path, options: &ReadOptions) -> Result<Table> {
    let table = if path == "-" {
        options.parse("standard input", io::stdin().lock())?
    } else {
        options.read(path)?
    };
    table.notes().iter().for_each(|text| terminal::warn(text));
    Ok(table)
}

/// Checks a place to write before any work is done. It must be none of the command's other files.
fn prepare(option: &str, path: &Path, others: &[&Path]) -> Result<Output> {
    if path == "-" {
        return Err(format!("{option} needs the name of a file, not -").into());
    }
    let output = Output::new(path)?;
    match others.iter().find(|other| output.replaces(other)) {
        Some(other) => {
            let other = other.display();
            Err(format!(
                "{option} would overwrite {other}, which this command uses; choose another name"
            )
            .into())
        }
        None => Ok(output),
    }
}

fn prepare_plot(path: Option<&Path>, others: &[&Path]) -> Result<Option<Output>> {
    let Some(path) = path else { return Ok(None) };
    let output = prepare("--plot", path, others)?;
    if path
        .extension()
        .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
    {
        return Err(format!("--plot draws SVG, so {} should end in .svg", path.display()).into());
    }
    Ok(Some(output))
}
