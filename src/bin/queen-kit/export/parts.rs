//! A Rust file as a list of parts, each with the condition on which a solution needs it.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, ImplItem, Item, ItemImpl, Signature, TraitItem, Type, Visibility};

use super::names::{Names, imports};

pub const METHOD: &str = "min_moves_to_capture_the_queen";

pub struct Part {
    pub bytes: Range<usize>,
    /// It is needed once each of these lists has a name that is mentioned.
    pub needed_for: Vec<Vec<String>>,
    pub names: Names,
    /// An import that may work without being mentioned: a trait or a glob.
    pub may_act_unnamed: bool,
}

#[derive(Default)]
pub struct Outline<'a> {
    text: &'a str,
    pub parts: Vec<Part>,
    /// Bytes that no submission keeps.
    pub dropped: Vec<Range<usize>>,
    /// The names of the file's own items.
    pub defined: BTreeSet<String>,
    /// Each definition of `METHOD`.
    pub methods: Vec<&'a Signature>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str, file: &'a syn::File) -> Self {
        let mut outline = Self { text, ..Self::default() };
        file.attrs.iter().for_each(|attribute| outline.drop_attribute(attribute));
        outline.add_items(&file.items);
        outline
    }

    fn add_items(&mut self, items: &'a [Item]) {
        self.defined.extend(items.iter().flat_map(defines));
        let is_here = items.iter().any(|item| matches!(item, Item::Impl(_)) && has_method(item));
        for item in items {
            match item {
                _ if is_test(item) => self.dropped.push(self.with_comments(item)),
                Item::Struct(own) if own.ident == "Solution" => {
                    own.attrs.iter().for_each(|attribute| self.drop_attribute(attribute));
                    self.drop_from(&own.vis, own.struct_token.span, own.span());
                }
                // A solution inside a module moves out of it.
                Item::Mod(module) if !is_here && has_method(item) => {
                    let Some((braces, items)) = &module.content else { continue };
                    module.attrs.iter().for_each(|attribute| self.drop_attribute(attribute));
                    self.drop_from(&module.vis, module.mod_token.span, braces.span.open());
                    self.dropped.push(braces.span.close().byte_range());
                    self.add_items(items);
                }
                Item::Impl(block) if block.trait_.is_none() && is_solution(&block.self_ty) => {
                    self.add_members(block);
                }
                _ => self.add_item(item),
            }
        }
    }

    fn add_members(&mut self, block: &'a ItemImpl) {
        if let Type::Path(own) = &*block.self_ty
            && let Some(last) = own.path.segments.last()
        {
            // `impl super::Solution` becomes `impl Solution`.
            self.dropped.push(own.span().byte_range().start..last.span().byte_range().start);
        }
        let mut all = Vec::new();
        for member in &block.items {
            let own = if is_test(member) { Vec::new() } else { member_names(member) };
            if let ImplItem::Fn(method) = member
                && own.iter().any(|name| name == METHOD)
            {
                self.methods.push(&method.sig);
            }
            all.extend(own.clone());
            let is_macro = matches!(member, ImplItem::Macro(_));
            let names = Names::of(member.to_token_stream(), |names| names.visit_impl_item(member));
            self.add(self.with_comments(member), if is_macro { vec![] } else { vec![own] }, names);
        }
        self.add(self.with_comments(block), vec![all], Names::default());
    }

    fn add_item(&mut self, item: &Item) {
        let names = Names::of(item.to_token_stream(), |names| names.visit_item(item));
        let mut may_act_unnamed = false;
        let mut bytes = self.with_comments(item);
        let needed_for = match item {
            Item::Use(import) => {
                // What stands above the imports is about the file, not about them.
                bytes.start = import.span().byte_range().start;
                let mut leaves = imports(&import.tree);
                leaves.retain(|leaf| {
                    let is_parent = matches!(&*leaf.path[0], "crate" | "super");
                    leaf.name != "Solution" && !(is_parent && leaf.path[1..] == ["*"])
                });
                may_act_unnamed =
                    leaves.iter().any(|leaf| !leaf.name.starts_with(char::is_lowercase));
                vec![leaves.into_iter().map(|leaf| leaf.name).collect()]
            }
            Item::ExternCrate(import) => {
                may_act_unnamed = !import.attrs.is_empty(); // #[macro_use]
                vec![defines(item)]
            }
            Item::Impl(block) => self.impl_needed_for(block),
            // There is no telling what a macro call defines.
            Item::Macro(call) if call.ident.is_none() => vec![],
            _ => vec![defines(item)],
        };
        self.parts.push(Part { bytes, needed_for, names, may_act_unnamed });
    }

    /// An `impl` goes with the file's own types and trait that its header names.
    fn impl_needed_for(&self, block: &ItemImpl) -> Vec<Vec<String>> {
        let mut header = block.self_ty.to_token_stream();
        header.extend(block.trait_.iter().map(|(path, _)| path.to_token_stream()));
        let mut header = Names::of(header, |_| ()).mentions;
        header.retain(|name| name != "Solution" && self.defined.contains(name));
        if header.is_empty() && is_solution(&block.self_ty) {
            let members = block.items.iter().flat_map(member_names);
            return vec![members.filter(|name| !name.ends_with(METHOD)).collect()];
        }
        header.into_iter().map(|name| vec![name]).collect()
    }

    fn add(&mut self, bytes: Range<usize>, needed_for: Vec<Vec<String>>, names: Names) {
        self.parts.push(Part { bytes, needed_for, names, may_act_unnamed: false });
    }

    /// Drops an item from its `pub`, or else its keyword, up to `last`.
    fn drop_from(&mut self, visibility: &Visibility, keyword: Span, last: Span) {
        let is_private = matches!(visibility, Visibility::Inherited);
        let first = if is_private { keyword } else { visibility.span() };
        self.dropped.push(first.byte_range().start..last.byte_range().end);
    }

    /// Drops an attribute whose item goes. A doc comment stays, as a plain comment.
    fn drop_attribute(&mut self, attribute: &Attribute) {
        let bytes = attribute.span().byte_range();
        let marker = match self.text[bytes.clone()].as_bytes() {
            [b'/', b'/', rest @ ..] => rest.iter().take_while(|byte| b"/!".contains(byte)).count(),
            [b'/', b'*', ..] => 1,
            _ => return self.dropped.push(bytes),
        };
        self.dropped.push(bytes.start + 2..bytes.start + 2 + marker);
    }

    /// A node's bytes, with the line comments right above it and the one after it.
    fn with_comments(&self, node: &impl Spanned) -> Range<usize> {
        let Range { mut start, mut end } = node.span().byte_range();
        let is_comment = |line: &str| {
            let line = line.trim_start();
            line.starts_with("//") && !line.starts_with("//!") && !line.contains("*/")
        };
        let mut above = self.text[..start].rsplit('\n');
        if let Some(indent) = above.next().filter(|indent| indent.trim().is_empty()) {
            let comments = above.take_while(|line| is_comment(line)).map(|line| line.len() + 1);
            start -= indent.len() + comments.sum::<usize>();
        }
        end += self.text[end..].lines().next().filter(|rest| is_comment(rest)).map_or(0, str::len);
        start..end
    }
}

fn is_solution(own: &Type) -> bool {
    matches!(own, Type::Path(own) if own.path.segments.last().is_some_and(|last| last.ident == "Solution"))
}

fn has_method(item: &Item) -> bool {
    match item {
        _ if is_test(item) => false,
        Item::Mod(module) => module.content.iter().flat_map(|(_, items)| items).any(has_method),
        Item::Impl(block) if block.trait_.is_none() && is_solution(&block.self_ty) => {
            block.items.iter().flat_map(member_names).any(|name| name == METHOD)
        }
        _ => false,
    }
}

/// Whether a node is marked `#[test]` or `#[cfg(test)]`.
fn is_test(node: &impl ToTokens) -> bool {
    let leading = |tokens: syn::parse::ParseStream<'_>| {
        let attributes = Attribute::parse_outer(tokens)?;
        tokens.parse::<proc_macro2::TokenStream>().map(|_| attributes)
    };
    let attributes =
        syn::parse::Parser::parse2(leading, node.to_token_stream()).unwrap_or_default();
    attributes.iter().any(|attribute| {
        let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
        text == "test" || text == "cfg(test)" || text.starts_with("cfg(all(test,")
    })
}

fn member_names(member: &ImplItem) -> Vec<String> {
    match member {
        ImplItem::Fn(method) => method_names(&method.sig).into(),
        ImplItem::Const(constant) => vec![constant.ident.to_string()],
        _ => Vec::new(),
    }
}

fn method_names(signature: &Signature) -> [String; 2] {
    [signature.ident.to_string(), format!(".{}", signature.ident)]
}

/// The mentions that refer to an item.
fn defines(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Fn(item) if item.sig.ident != "main" => &item.sig.ident,
        Item::Const(item) if item.ident != "_" => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        Item::ExternCrate(item) => item.rename.as_ref().map_or(&item.ident, |(_, name)| name),
        Item::Mod(item) => return vec![format!("{}::", item.ident)],
        Item::Trait(item) if item.ident != "Solution" => {
            let methods = item.items.iter().flat_map(|member| match member {
                TraitItem::Fn(method) => method_names(&method.sig).into(),
                TraitItem::Const(constant) => vec![constant.ident.to_string()],
                _ => Vec::new(),
            });
            let methods = methods.filter(|name| !name.ends_with(METHOD));
            return methods.chain([item.ident.to_string()]).collect();
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}
