//! The tuned fit of the appendix, through the library.

#[rustfmt::skip]
pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    // ANCHOR: all
    use mercer::pipeline::{ClassWeight, Method, Settings};
    use mercer::table::Table;

    let settings = Settings::default().drop_missing(true)
        .class_weight(ClassWeight::Balanced).cv(5);
    let (model, summary) = settings.fit(Method::Svm, &Table::read("train.csv")?)?;
    model.save("model.json")?;
    let report = model.predict(&Table::read("test.csv")?)?.report(None)?;
    println!("{summary}\n\n{report}");
    std::fs::write("roc.svg", report.chart().to_svg()?)?;
    // ANCHOR_END: all
    Ok(())
}
