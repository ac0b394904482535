//! Typesets TeX with KaTeX and the book's macros.

use crate::breaks::{self, Place};
use crate::{faults::Faults, mathml::Node};
use anyhow::{Context, Result, anyhow};
use katex::{KatexContext, OutputFormat, Settings};
use regex::{Captures, Regex};
use std::{collections::HashMap, fs, path::Path, sync::LazyLock};

const MACROS: &str = "book/macros.tex";

/// The width of a phone of 360 pixels, in ems of a formula. Pieces aim at a little less.
const PHONE: f64 = 19.0;
const PIECE: f64 = 17.5;
/// The most characters of a formula that a search result shows.
const LONGEST_SUMMARY: usize = 70;

/// `\sqrt2` and the like. With no braces, katex-rs draws the radical on top of the symbol.
static BARE_ROOT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\sqrt\s*(\\[a-zA-Z]+|[a-zA-Z0-9])").unwrap());
static STYLED_CAPITAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#" mathvariant="(double-struck|script)">([A-Z])<"#).unwrap());

pub struct Typesetter {
    context: KatexContext,
    settings: Settings,
    /// Most formulas are a letter or two, and stand many times.
    rendered: HashMap<(String, bool), String>,
}

impl Typesetter {
    /// Reads the macros, one to a line.
    pub fn new(root: &Path, output: OutputFormat, faults: &mut Faults) -> Result<Self> {
        let settings = Settings::builder()
            .output(output)
            .global_group(true)
            .build();
        let mut typesetter = Self {
            context: KatexContext::default(),
            settings,
            rendered: HashMap::new(),
        };
        let macros = fs::read_to_string(root.join(MACROS)).context(MACROS)?;
        for (line, definition) in (1..).zip(macros.lines()) {
            if let Err(error) = typesetter.render(definition, false) {
                faults.add(MACROS, line, error);
            }
        }
        // From here on, a definition lasts only to the end of its formula.
        typesetter.settings.global_group = false;
        Ok(typesetter)
    }

    pub fn render(&mut self, tex: &str, display: bool) -> Result<String> {
        let key = (tex.to_owned(), display);
        if !self.rendered.contains_key(&key) {
            let html = self.typeset(tex, display)?;
            self.rendered.insert(key.clone(), html);
        }
        Ok(self.rendered[&key].clone())
    }

    fn typeset(&mut self, tex: &str, display: bool) -> Result<String> {
        self.settings.display_mode = display;
        let tex = BARE_ROOT.replace_all(tex, r"\sqrt{$1}");
        let mut html =
            katex::render_to_string(&self.context, &tex, &self.settings).map_err(|error| {
                // KaTeX underlines the place with combining characters, which terminals garble.
                anyhow!(
                    "bad TeX: {}",
                    error.to_string().replace('\u{332}', "").replace('\n', " ")
                )
            })?;
        // The TeX source is never shown.
        if let (Some(start), Some(end)) = (html.find("<annotation"), html.find("</semantics>")) {
            html.replace_range(start..end, "");
        }
        Ok(STYLED_CAPITAL.replace_all(&html, styled_capital).into())
    }

    /// A display, with a twin in pieces if a phone would be too narrow for it, and whether that fits.
    pub fn display(&mut self, tex: &str) -> Result<(String, bool)> {
        let whole = self.render(tex, true)?;
        if Node::parse(&whole).width() <= PIECE {
            return Ok((whole, true));
        }
        let (pieces, widest) = self.in_pieces(&breaks::unaligned(tex), &Place::ALL)?;
        let both =
            format!("<span class=\"wide\">{whole}</span><span class=\"narrow\">{pieces}</span>");
        Ok((both, widest <= PHONE))
    }

    /// Breaks `tex` at the best of the `places`, and its pieces again if need be. The browser puts
    /// as many on a line as fit. With them comes the width of the widest.
    fn in_pieces(&mut self, tex: &str, places: &[Place]) -> Result<(String, f64)> {
        let Some((&place, worse)) = places.split_first() else {
            let html = self.render(tex, true)?;
            let width = Node::parse(&html).width();
            return Ok((html, width));
        };
        let pieces = breaks::split(tex, place);
        if pieces.len() < 2 {
            return self.in_pieces(tex, worse);
        }
        let (mut html, mut widest) = (String::new(), 0f64);
        for piece in pieces {
            let whole = self.in_pieces(&piece, &[])?;
            let (piece, width) = if whole.1 <= PIECE {
                whole
            } else {
                self.in_pieces(&piece, worse)?
            };
            (html, widest) = (html + &piece, widest.max(width));
        }
        let class = match place {
            Place::Row => "pieces rows",
            Place::Clause => "pieces clauses",
            _ => "pieces",
        };
        Ok((format!("<span class=\"{class}\">{html}</span>"), widest))
    }
}

/// Chromium ignores MathML's `mathvariant`, and would show the real numbers as a plain R.
fn styled_capital(found: &Captures) -> String {
    let alphabet = match &found[1] {
        "script" => "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵",
        _ => "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ",
    };
    let position = usize::from(found[2].as_bytes()[0] - b'A');
    format!(">{}<", alphabet.chars().nth(position).unwrap_or_default())
}

/// What stands for a typeset formula in search results.
pub fn summary(html: &str) -> String {
    let plain = Node::parse(html).plain();
    let plain = Vec::from_iter(plain.split_whitespace()).join(" ");
    let plain = plain
        .replace("( − ", "(−")
        .replace(" )", ")")
        .replace(" ,", ",");
    let plain = plain
        .strip_prefix("− ")
        .map_or(plain.clone(), |rest| format!("−{rest}"));
    match plain.char_indices().nth(LONGEST_SUMMARY) {
        Some((end, _)) => format!("{}…", &plain[..end]),
        None => plain,
    }
}

#[test]
fn a_root_is_the_same_with_or_without_braces() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut typesetter =
        Typesetter::new(&root, OutputFormat::Html, &mut Faults::default()).unwrap();
    // The order of attributes and styles varies from one rendering to the next.
    let mut render = |tex| {
        let mut bytes = typesetter.render(tex, false).unwrap().into_bytes();
        bytes.sort_unstable();
        bytes
    };
    assert_eq!(
        render(r"\sqrt2x + \sqrt \rho"),
        render(r"\sqrt{2}x + \sqrt{\rho}")
    );
}
