use mercer_exercises::kernel::Verdict;

pub fn a() -> Verdict {
    Verdict::Features(|x| vec![1.0, 3f64.sqrt() * x, 3f64.sqrt() * x * x, x * x * x])
}

pub fn b() -> Verdict {
    Verdict::Counterexample {
        points: vec![0.0, 1.0],
        c: vec![3.0, -1.0],
    }
}

pub fn c() -> Verdict {
    Verdict::Features(|x| vec![1.0, x * x.exp()])
}

pub fn d() -> Verdict {
    Verdict::Counterexample {
        points: vec![-1.0, 1.0],
        c: vec![1.0, -1.0],
    }
}

pub fn e() -> Verdict {
    Verdict::Features(|x| {
        let (sin, cos) = x.sin_cos();
        vec![cos * cos, 2f64.sqrt() * cos * sin, sin * sin]
    })
}

pub fn f() -> Verdict {
    Verdict::Counterexample {
        points: vec![0.0, 0.5, 1.0],
        c: vec![2.0, -3.0, 2.0],
    }
}
