//! The names that a piece of Rust mentions, and the paths that it starts from.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token, UseTree};

#[derive(Default)]
pub struct Names {
    /// `name` for a plain mention, `name::` too at the start of a path, `.name` for a method.
    pub mentions: BTreeSet<String>,
    /// The first segment of each path, or the first two after `crate` or `super`.
    pub roots: BTreeSet<String>,
    /// What imports and modules bring into scope, and so is no crate.
    pub introduced: BTreeSet<String>,
    locals: BTreeSet<String>,
}

impl Names {
    /// `visit` walks the node whose tokens these are.
    pub fn of(tokens: TokenStream, visit: impl FnOnce(&mut Self)) -> Self {
        let mut names = Self::default();
        visit(&mut names);
        names.scan(tokens);
        names
    }

    /// Mentions come from tokens, not syntax, since a macro's arguments have no syntax yet.
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mark = |index: usize| match tokens.get(index) {
            Some(TokenTree::Punct(mark)) => Some((mark.as_char(), mark.spacing())),
            _ => None,
        };
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(literal) => {
                    // A format string may capture a name: "{LIMIT}".
                    let text = literal.to_string();
                    let captures = text.split('{').skip(1).flat_map(|s| s.split(['}', ':']).next());
                    let captures = captures.filter(|name| !self.locals.contains(*name));
                    self.mentions.extend(captures.map(String::from));
                }
                TokenTree::Ident(name) => {
                    let (name, before) = (name.to_string(), index.wrapping_sub(1));
                    let starts_path = mark(index + 1) == Some((':', Spacing::Joint));
                    let is_called = mark(index + 1) == Some(('!', Spacing::Alone))
                        || matches!(tokens.get(index + 1), Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::Parenthesis);
                    let is_dot = |index: usize| matches!(mark(index), Some(('.', _)));
                    if is_dot(before) && !is_dot(before.wrapping_sub(1)) {
                        self.mentions.insert(format!(".{name}"));
                    } else if starts_path {
                        self.mentions.extend([format!("{name}::"), name]);
                    } else if is_called || !self.locals.contains(&name) {
                        self.mentions.insert(name);
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn add_root(&mut self, path: &[String]) {
        match path {
            [root, name, ..] if root == "crate" || root == "super" => {
                self.roots.insert(format!("{root}::{name}"));
            }
            [root, ..] if root.starts_with(char::is_lowercase) => {
                self.roots.insert(root.clone());
            }
            _ => {}
        }
    }
}

impl Visit<'_> for Names {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // A capital in a pattern is a constant or a variant.
        let name = pattern.ident.to_string();
        self.locals.extend(name.starts_with(char::is_lowercase).then_some(name));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add_root(&Vec::from_iter(path.segments.iter().map(|part| part.ident.to_string())));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        visit::visit_macro(self, call);
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        for Import { path, name } in imports(&import.tree) {
            self.add_root(&path);
            self.introduced.extend((name != path[0]).then_some(name));
        }
    }

    fn visit_item_extern_crate(&mut self, import: &syn::ItemExternCrate) {
        self.add_root(&[import.ident.to_string()]);
        self.introduced.extend(import.rename.iter().map(|(_, name)| name.to_string()));
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        match module.content {
            Some(_) => self.introduced.insert(module.ident.to_string()),
            None => self.roots.insert(format!("self::{}", module.ident)),
        };
        visit::visit_item_mod(self, module);
    }
}

/// One leaf of a `use`: its whole path, and the name it gets, which may be `*` or `_`.
pub struct Import {
    pub path: Vec<String>,
    pub name: String,
}

pub fn imports(tree: &UseTree) -> Vec<Import> {
    let leaf = |last: String, name: String| vec![Import { path: vec![last], name }];
    match tree {
        UseTree::Name(plain) => leaf(plain.ident.to_string(), plain.ident.to_string()),
        UseTree::Rename(renamed) => leaf(renamed.ident.to_string(), renamed.rename.to_string()),
        UseTree::Glob(_) => leaf("*".into(), "*".into()),
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(parent) => {
            let mut leaves = imports(&parent.tree);
            for leaf in &mut leaves {
                leaf.path.insert(0, parent.ident.to_string());
                if leaf.name == "self" {
                    leaf.name = parent.ident.to_string();
                }
            }
            leaves
        }
    }
}
