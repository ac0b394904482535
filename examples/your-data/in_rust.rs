//! The tuned fit of the appendix, through the library.

#[rustfmt::skip]
pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    // ANCHOR: all
    use mercer::{pipeline::{Method, Settings}, table::Table};

    let table = Table::read("penguins.csv")?;
    let settings = Settings::default().target("species").drop_missing(true)
        .features("bill_length_mm,body_mass_g").standardize(true).cv(5);
    let (model, summary) = settings.fit(Method::Svm, &table)?;
    println!("{summary}");
    model.save("model.json")?;
    let chart = model.predict_complete(&table)?.chart()?;
    std::fs::write("species.svg", chart.to_svg()?)?;
    // ANCHOR_END: all
    Ok(())
}
