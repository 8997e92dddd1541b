//! Which names the code of a draft still has. This resolves nothing: it is a reason to keep more.

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};

use super::draft::Draft;
use super::items::Item;
use crate::files::words;

#[derive(Default)]
pub struct Mentions {
    /// The first and the last byte at which each name starts.
    places: HashMap<String, (usize, usize)>,
    /// Whether some of the code is built only in some configurations.
    pub has_cfg: bool,
}

impl Mentions {
    pub fn in_draft(draft: &Draft<'_>) -> Self {
        let mut mentions = Self::default();
        mentions.add(draft.blanked().parse().unwrap_or_default());
        mentions
    }

    fn add(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let at = token.span().byte_range().start;
            match token {
                TokenTree::Group(group) => self.add(group.stream()),
                TokenTree::Ident(name) => {
                    // `cfg!(…)` hides no code from the compiler, but `cfg(…)` does.
                    let has_arguments = matches!(tokens.peek(), Some(TokenTree::Group(_)));
                    self.has_cfg |= has_arguments && (name == "cfg" || name == "cfg_attr");
                    self.add_name(&name.to_string(), at);
                }
                // A format string can name a constant: "{SIZE}".
                TokenTree::Literal(text) => {
                    for argument in text.to_string().split('{').skip(1) {
                        words(argument).take(1).for_each(|name| self.add_name(name, at));
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn add_name(&mut self, name: &str, at: usize) {
        self.places.entry(name.into()).or_insert((at, at)).1 = at;
    }

    pub fn has_outside(&self, name: &str, item: &Item) -> bool {
        let is_outside = |&(first, last): &(usize, usize)| {
            !item.bytes.contains(&first) || !item.bytes.contains(&last)
        };
        self.places.get(name).is_some_and(is_outside)
    }
}
