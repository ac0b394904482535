//! Typesets TeX with KaTeX and the book's macros.

use crate::faults::Faults;
use anyhow::{Context, Result, anyhow};
use katex::{KatexContext, OutputFormat, Settings};
use regex::{Captures, Regex};
use std::{fs, path::Path, sync::LazyLock};

const MACROS: &str = "book/macros.tex";

static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
/// `\sqrt2` and the like. With no braces, katex-rs draws the radical on top of the symbol.
static BARE_ROOT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\sqrt\s*(\\[a-zA-Z]+|[a-zA-Z0-9])").unwrap());
static STYLED_CAPITAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#" mathvariant="(double-struck|script)">([A-Z])<"#).unwrap());

pub struct Typesetter {
    context: KatexContext,
    settings: Settings,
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
        // The TeX source is never shown, and would reach the search index of `mdbook build`.
        if let (Some(start), Some(end)) = (html.find("<annotation"), html.find("</semantics>")) {
            html.replace_range(start..end, "");
        }
        Ok(STYLED_CAPITAL.replace_all(&html, styled_capital).into())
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

/// What stands for a typeset formula in search results and anchors: its symbols, if they are few.
pub fn summary(html: &str) -> String {
    let mathml = html.split_once("</math>").map_or("", |(mathml, _)| mathml);
    let symbols = if mathml.len() < 300 {
        TAG.replace_all(mathml, "")
    } else {
        "".into()
    };
    let is_simple = (1..=2).contains(&symbols.chars().count());
    if is_simple {
        symbols.into()
    } else {
        "…".into()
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
