//! Finds the places where a displayed formula may be broken, for a narrow screen.

use regex::Regex;
use std::sync::LazyLock;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\\\(\[[^\]]*\])?|\\[a-zA-Z]+|\\.|&+|\S").unwrap());
static ALIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?s)^\s*\\begin\{(?:aligned|gathered)\}(.*)\\end\{(?:aligned|gathered)\}([\s.,]*)$",
    )
    .unwrap()
});

const RELATIONS: [&str; 9] = [
    "=",
    "<",
    ">",
    r"\le",
    r"\ge",
    r"\approx",
    r"\iff",
    r"\implies",
    r"\to",
];
const BIG_OPERATORS: [&str; 3] = [r"\sum", r"\int", r"\prod"];

/// The kinds of place, from the best to the worst.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Row,
    Clause,
    Relation,
    Term,
    /// Between terms, but within brackets.
    Inner,
    Factor,
}

impl Place {
    pub const ALL: [Self; 6] = [
        Self::Row,
        Self::Clause,
        Self::Relation,
        Self::Term,
        Self::Inner,
        Self::Factor,
    ];
}

/// The formula without its outer alignment, which nothing could break.
pub fn unaligned(tex: &str) -> String {
    let tex = ALIGNMENT.replace(tex, "$1$2");
    let mut loose = String::new();
    let mut start = 0;
    for (offset, token, _) in outermost(&tex).filter(|(_, token, _)| token.starts_with('&')) {
        // A second column is a clause of its own.
        let before = tex[..offset].trim_end();
        let is_clause = token == "&&" || before.ends_with(',');
        loose += &tex[start..offset];
        loose += if is_clause { r" \quad " } else { " " };
        start = offset + token.len();
    }
    // An alignment needs `={}&`. Without it, the empty group would make a leading minus a subtraction.
    (loose + &tex[start..])
        .replace("= {}", "=")
        .replace("={}", "=")
}

/// The pieces of `tex` between the places of one kind. Each can be typeset by itself.
pub fn split(tex: &str, place: Place) -> Vec<String> {
    let (mut pieces, mut start, mut previous) = (Vec::new(), 0, "");
    for (offset, token, brackets) in outermost(tex) {
        let follows_operand = !["", "{", "(", "[", ",", "^", "_", r"\quad"].contains(&previous)
            && !RELATIONS.contains(&previous);
        let is_sign = ["+", "-"].contains(&token) && follows_operand;
        let is_gap = match place {
            Place::Row => token.starts_with(r"\\"),
            Place::Clause => brackets == 0 && [r"\quad", r"\qquad"].contains(&token),
            _ => false,
        };
        let is_before = match place {
            Place::Relation => brackets == 0 && RELATIONS.contains(&token),
            Place::Term => brackets == 0 && is_sign,
            Place::Inner => is_sign,
            Place::Factor => {
                BIG_OPERATORS.contains(&token) && follows_operand && !"+-".contains(previous)
            }
            _ => false,
        };
        if is_gap || is_before {
            pieces.push(&tex[start..offset]);
            start = offset + if is_gap { token.len() } else { 0 };
        }
        previous = token;
    }
    pieces.push(&tex[start..]);
    pieces.retain(|piece| !piece.trim_matches([' ', '\n', '{', '}']).is_empty());
    // The empty group keeps the space before a leading sign or relation.
    let is_continued = |index: usize| {
        index > 0 && place != Place::Clause || pieces[index].trim_start().starts_with('=')
    };
    (0..pieces.len())
        .map(|i| format!("{}{}", if is_continued(i) { "{}" } else { "" }, pieces[i]))
        .collect()
}

/// The tokens outside every group and environment, each with its offset and how many brackets are open.
fn outermost(tex: &str) -> impl Iterator<Item = (usize, &str, i32)> {
    let (mut groups, mut brackets) = (0, 0);
    TOKEN.find_iter(tex).filter_map(move |found| {
        match found.as_str() {
            "{" | r"\left" | r"\begin" => groups += 1,
            "}" | r"\right" | r"\end" => groups -= 1,
            "(" | "[" | r"\{" | r"\langle" => brackets += 1,
            ")" | "]" | r"\}" | r"\rangle" => brackets -= 1,
            _ => {}
        }
        (groups == 0).then_some((found.start(), found.as_str(), brackets))
    })
}

#[test]
fn a_formula_breaks_only_outside_its_groups() {
    let tex = r"a = -\frac{b + c}{2} + (d - e), \qquad \sum_{i=1} f";
    assert_eq!(split(tex, Place::Relation).len(), 2);
    assert_eq!(
        split(tex, Place::Term),
        [
            r"a = -\frac{b + c}{2} ",
            r"{}+ (d - e), \qquad \sum_{i=1} f"
        ]
    );
    assert_eq!(split(tex, Place::Inner).len(), 3);
    assert_eq!(split(tex, Place::Clause)[1], r" \sum_{i=1} f");
    let rows = unaligned(
        r"\begin{aligned} a &= \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \\[4pt] &= b \end{aligned}.",
    );
    assert_eq!(
        split(&rows, Place::Row),
        [
            r" a  = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ",
            "{}  = b ."
        ]
    );
}
