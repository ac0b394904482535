//! Reads KaTeX's MathML, to put a formula into plain text and to estimate its width.

/// An element, with its children or its text.
#[derive(Default)]
pub struct Node<'a> {
    tag: &'a str,
    attributes: &'a str,
    text: &'a str,
    children: Vec<Node<'a>>,
}

const RELATIONS: &str = "=≤≥<>≠∈∉⊂⊆≈→↦⟶⇒⟺≡∼∣:";
const OPERATIONS: &str = "+−×⋅⊙⊗±∪∩∘";
const SUBSCRIPTS: [&str; 2] = [
    "0123456789+−=()aehijklmnoprstuvx",
    "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
];
const SUPERSCRIPTS: [&str; 2] = ["0123456789+−()Tdijkmnpt′⋆∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᵈⁱʲᵏᵐⁿᵖᵗ′**"];

impl<'a> Node<'a> {
    /// The `<math>` element of a typeset formula.
    pub fn parse(html: &'a str) -> Self {
        let math = html.split_once("</math>").map_or("", |(math, _)| math);
        let mut open = vec![Self::default()];
        for (markup, text) in math.split('<').filter_map(|part| part.split_once('>')) {
            if !markup.starts_with('/') {
                let (tag, attributes) = markup.split_once(' ').unwrap_or((markup, ""));
                open.push(Self {
                    tag,
                    attributes,
                    text,
                    children: Vec::new(),
                });
            }
            if markup.starts_with('/') || markup.ends_with('/') {
                let closed = open.pop().unwrap_or_default();
                if let Some(parent) = open.last_mut() {
                    parent.children.push(closed);
                }
            }
        }
        open.pop().unwrap_or_default()
    }

    fn symbols(&self) -> String {
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&#x27;", "'"),
            ("&amp;", "&"),
            ("\u{2061}", ""),
        ];
        entities
            .iter()
            .fold(self.text.into(), |text: String, (from, to)| {
                text.replace(from, to)
            })
    }

    fn is_among(&self, symbols: &str) -> bool {
        self.tag == "mo" && !self.symbols().is_empty() && symbols.contains(&self.symbols())
    }

    /// The formula as one might type it.
    pub fn plain(&self) -> String {
        let parts = Vec::from_iter(self.children.iter().map(Self::plain));
        let grouped = |text: &str| match text.chars().count() {
            0..=2 => text.into(),
            _ => format!("({})", text.trim()),
        };
        let script = |text: &str, [from, to]: [&str; 2], sign: char| {
            let small = |c| {
                from.chars()
                    .position(|it| it == c)
                    .and_then(|i| to.chars().nth(i))
            };
            let smalls = text
                .chars()
                .filter(|c| *c != ' ')
                .map(small)
                .collect::<Option<String>>();
            smalls.unwrap_or_else(|| format!("{sign}{}", grouped(text)))
        };
        let (below, above) = (
            |it| script(it, SUBSCRIPTS, '_'),
            |it| script(it, SUPERSCRIPTS, '^'),
        );
        match (self.tag, parts.as_slice()) {
            ("mover", [base, accent]) if accent == "^" => format!("{base}\u{302}"),
            ("mover", [base, accent]) if accent == "~" => format!("{base}\u{303}"),
            ("mover", [base, _]) => format!("{base}\u{304}"),
            ("msub" | "munder", [base, sub]) => format!("{base}{}", below(sub)),
            ("msup", [base, sup]) => format!("{base}{}", above(sup)),
            ("msubsup" | "munderover", [base, sub, sup]) => {
                format!("{base}{}{}", below(sub), above(sup))
            }
            ("mfrac", [top, bottom]) => format!("{}/{} ", grouped(top), grouped(bottom)),
            ("msqrt", _) => format!("√{}", grouped(&parts.concat())),
            ("mtable", _) => parts.join("; "),
            ("mtr" | "mspace", _) => parts.join(" ") + " ",
            _ if self.is_among(RELATIONS) || self.is_among("+−") => {
                format!(" {} ", self.symbols())
            }
            _ if self.is_among(",") => ", ".into(),
            _ => self.symbols().replace('∥', "‖").replace('∣', "|") + &parts.concat(),
        }
    }

    /// In ems of the formula's own font, as KaTeX would set it. It is good to about a tenth.
    pub fn width(&self) -> f64 {
        self.width_in(false)
    }

    fn width_in(&self, is_script: bool) -> f64 {
        let widest = |nodes: &[Self], is_script| {
            nodes
                .iter()
                .map(|it| it.width_in(is_script))
                .fold(0.0, f64::max)
        };
        let space = |ems: f64| if is_script { 0.0 } else { ems };
        let inside = || {
            self.children
                .iter()
                .map(|it| it.width_in(is_script))
                .sum::<f64>()
        };
        match (self.tag, self.children.as_slice()) {
            ("msub" | "msup" | "msubsup", [base, scripts @ ..]) => {
                base.width_in(is_script) + 0.78 * widest(scripts, true) + 0.05
            }
            ("munder" | "mover" | "munderover", [base, scripts @ ..]) => {
                base.width_in(is_script).max(0.78 * widest(scripts, true))
            }
            ("mfrac", parts) => widest(parts, is_script) + 0.24,
            ("msqrt", _) => inside() + 0.9,
            ("mtable", rows) => table_width(rows),
            ("mspace", _) => self
                .attributes
                .split(['"', 'e'])
                .nth(1)
                .and_then(|it| it.parse().ok())
                .unwrap_or(0.0),
            _ if self.is_among(RELATIONS) => 0.76 + space(0.55),
            _ if self.is_among(OPERATIONS) => 0.76 + space(0.4),
            _ if self.is_among("∑∏∫") => 0.6 + space(1.0),
            _ if self.is_among(",;") => 0.28 + space(0.17),
            _ if self.attributes.contains("minsize") => 0.55,
            _ => self.symbols().chars().map(glyph_width).sum::<f64>() + inside(),
        }
    }
}

fn table_width(rows: &[Node]) -> f64 {
    let columns = rows.iter().map(|row| row.children.len()).max().unwrap_or(0);
    let cells = |j| {
        rows.iter()
            .filter_map(move |row: &Node| row.children.get(j))
    };
    let widths = (0..columns).map(|j| cells(j).map(Node::width).fold(0.0, f64::max));
    // In an alignment, only every second boundary between columns has a gap.
    widths.sum::<f64>() + (columns.saturating_sub(1) / 2) as f64
}

fn glyph_width(glyph: char) -> f64 {
    match glyph {
        '\u{2009}' | '\u{200a}' | '\u{2005}' => 0.17,
        'i' | 'l' | 'j' | 't' | '.' | '∣' | '[' | ']' | '′' | '\u{a0}' | ' ' => 0.31,
        '(' | ')' | '⟨' | '⟩' | 'r' => 0.39,
        'm' | 'w' => 0.8,
        _ if glyph.is_uppercase() => 0.78,
        _ => 0.53,
    }
}
