//! The book's data sets, compiled in. `examples/data/README.md` has their sources and credits.

pub const SPECIES: [&str; 3] = ["Adelie", "Chinstrap", "Gentoo"];

#[derive(Debug, Clone, Copy)]
pub struct Penguin {
    /// One of [`SPECIES`].
    pub species: &'static str,
    pub bill_length_mm: f64,
    pub bill_depth_mm: f64,
    pub flipper_length_mm: f64,
    pub body_mass_g: f64,
}

impl Penguin {
    pub fn measurements(&self) -> [f64; 4] {
        [
            self.bill_length_mm,
            self.bill_depth_mm,
            self.flipper_length_mm,
            self.body_mass_g,
        ]
    }
}

/// Points in the plane with labels ±1.
#[derive(Debug, Clone)]
pub struct Labelled {
    pub points: Vec<[f64; 2]>,
    pub labels: Vec<f64>,
}

/// The 342 Palmer penguins that have all four measurements.
pub fn penguins() -> Vec<Penguin> {
    rows(include_str!("../data/penguins.csv"))
        .filter(|cells| !cells[2..6].contains(&"NA"))
        .map(|cells| Penguin {
            species: cells[0],
            bill_length_mm: number(cells[2]),
            bill_depth_mm: number(cells[3]),
            flipper_length_mm: number(cells[4]),
            body_mass_g: number(cells[5]),
        })
        .collect()
}

/// Monthly CO₂ at Mauna Loa: the dates in years, and the concentrations in parts per million.
pub fn co2() -> (Vec<f64>, Vec<f64>) {
    rows(include_str!("../data/co2.csv"))
        .map(|cells| (number(cells[0]), number(cells[1])))
        .unzip()
}

/// The two moons: 250 training points and 250 test points.
pub fn moons() -> (Labelled, Labelled) {
    let half = |split: &str| {
        let (points, labels) = rows(include_str!("../../tests/reference/moons.csv"))
            .filter(|cells| cells[3] == split)
            .map(|cells| ([number(cells[0]), number(cells[1])], number(cells[2])))
            .unzip();
        Labelled { points, labels }
    };
    (half("train"), half("test"))
}

/// The cells of each line after the header. None of these files quotes a cell.
fn rows(csv: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn number(cell: &str) -> f64 {
    cell.parse().expect("the compiled-in data is well formed")
}
