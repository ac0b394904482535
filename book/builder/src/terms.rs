//! The terms that the chapters define, which are the phrases that they set in bold.

use crate::labels::slug;
use crate::{page::Page, scan::Kind};
use regex::{Captures, Regex};
use std::collections::{BTreeMap, HashSet};

pub struct Term<'a> {
    pub page: &'a Page,
    /// As the page writes it, perhaps with a formula.
    pub text: &'a str,
    /// The place of its token on the page.
    pub token: usize,
    pub id: String,
}

impl Term<'_> {
    pub fn address(&self) -> String {
        format!(
            "{}#{}",
            self.page.path.with_extension("html").display(),
            self.id
        )
    }
}

/// Each chapter's first definition of each term, in reading order.
pub struct Terms<'a> {
    all: Vec<Term<'a>>,
    /// Matches the terms that can mean only one thing: phrases that one chapter alone defines.
    mention: Option<Regex>,
}

impl<'a> Terms<'a> {
    pub fn collect(pages: &'a [Page]) -> Self {
        let mut all = Vec::<Term>::new();
        for page in pages.iter().filter(|page| page.number.is_some()) {
            for (token, kind) in page.tokens.iter().map(|it| &it.kind).enumerate() {
                let Kind::Term(text) = kind else { continue };
                let id = id(text);
                if !all
                    .iter()
                    .any(|it| it.page.path == page.path && it.id == id)
                {
                    all.push(Term {
                        page,
                        text,
                        token,
                        id,
                    });
                }
            }
        }
        let is_unique = |term: &&Term| all.iter().filter(|it| it.id == term.id).count() == 1;
        let phrases = all
            .iter()
            .filter(|it| it.text.contains(' ') && !it.text.contains('$'));
        let pattern = |term: &Term| regex::escape(term.text).replace(' ', r"\s+");
        let mut patterns = Vec::from_iter(phrases.filter(is_unique).map(pattern));
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
        // ASCII word boundaries are many times quicker to find.
        let mention = Regex::new(&format!(r"(?-u:\b)(?:{})(?-u:\b)", patterns.join("|")));
        Self {
            mention: mention.ok().filter(|_| !patterns.is_empty()),
            all,
        }
    }

    pub fn on(&self, page: &Page) -> impl Iterator<Item = &Term<'a>> {
        self.all.iter().filter(|term| term.page.path == page.path)
    }

    /// Links the first mention of each term of an earlier chapter. `linked` remembers which are done.
    pub fn link(&self, text: &str, page: &Page, linked: &mut HashSet<String>) -> String {
        let Some(mention) = &self.mention else {
            return text.into();
        };
        let link = |found: &Captures| {
            let (words, (before, after)) = (&found[0], text.split_at(found.get_match().start()));
            let is_in_heading = before
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.starts_with('#'));
            let is_in_link = after
                .find(['[', ']'])
                .is_some_and(|at| after[at..].starts_with(']'));
            let is_earlier = |term: &&Term| page.number.is_some() && term.page.number < page.number;
            match self
                .all
                .iter()
                .filter(is_earlier)
                .find(|term| term.id == id(words))
            {
                Some(term) if !is_in_heading && !is_in_link && linked.insert(term.id.clone()) => {
                    format!("<a class=\"term\" href=\"{}\">{words}</a>", term.address())
                }
                _ => words.into(),
            }
        };
        mention.replace_all(text, link).into()
    }

    /// The terms in alphabetical order, each with all its definitions.
    pub fn alphabetical(&self) -> impl Iterator<Item = (char, Vec<&Term<'a>>)> {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for term in &self.all {
            entries
                .entry(term.id.trim_start_matches("term-"))
                .or_default()
                .push(term);
        }
        let initial = |key: &str| key.chars().next().unwrap_or(' ').to_ascii_uppercase();
        entries
            .into_iter()
            .map(move |(key, terms)| (initial(key), terms))
    }
}

/// A formula in a term is left out, as an index would leave it out of the ordering.
fn id(term: &str) -> String {
    let words: String = term.split('$').step_by(2).collect();
    format!("term-{}", slug(words.trim_start_matches('-')))
}
