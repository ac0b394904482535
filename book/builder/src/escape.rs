//! Keeps text from being read as markup.

/// Text that means only itself in HTML, in an attribute and in Markdown.
pub fn text(text: &str) -> String {
    entities(text, |c| c.is_ascii_punctuation() || c == '\n')
}

/// Writes the chosen characters as numeric character references.
pub fn entities(text: &str, chosen: impl Fn(char) -> bool) -> String {
    let escape = |c| {
        if chosen(c) {
            format!("&#{};", u32::from(c))
        } else {
            c.into()
        }
    };
    text.chars().map(escape).collect()
}

/// Text that means only itself inside TeX's `\text{…}`.
pub fn tex(text: &str) -> String {
    let escape = |c: char| {
        if c.is_ascii_punctuation() {
            format!("{{\\char{}}}", u32::from(c))
        } else {
            c.into()
        }
    };
    text.chars().map(escape).collect()
}

/// A Markdown code block, whose fence is longer than any run of backticks in the code.
pub fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", code.trim_end())
}
