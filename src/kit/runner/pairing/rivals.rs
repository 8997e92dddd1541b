//! An `out` file may be what a program printed last time. Its rival is a file that could be the
//! real answer: one in no case, which lies near it, has its case's name or number, and differs.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use super::groups::Group;
use super::ignored::could_be_an_answer;
use super::listing::Listing;
use super::names::{Label, case_label, labels_in};
use crate::runner::compare::fingerprint;

/// The `out` files that have a rival, each with that rival.
pub type Rivals<'a> = HashMap<&'a Path, &'a Path>;

/// A folder with cases in or below it, how many levels down a file lies, and the file's label.
type Address<'a> = (&'a Path, usize, Label);

/// `strays` are the files that are in no case.
pub fn find<'a>(groups: &[Group<'a>], strays: &[&'a Path], listing: &Listing<'_>) -> Rivals<'a> {
    let mut strays = by_address(strays, groups);
    let mut texts = HashMap::new();

    let mut rivals = Rivals::new();
    for group in groups {
        let Some(output) = group.bare_output() else { continue };
        for address in addresses_near(group.inputs[0], output) {
            // Many cases may share an address, so its files are read only once.
            if let Some(files) = strays.remove(&address) {
                texts.insert(address.clone(), two_different_texts(files, address.0));
            }

            for &(text, file) in texts.get(&address).into_iter().flatten() {
                let is_out_of_reach = listing.is_searched(output) && !listing.is_searched(file);
                if !is_out_of_reach && fingerprint(output) != Some(text) {
                    rivals.entry(output).or_insert(file);
                }
            }
        }
    }
    rivals
}

fn by_address<'a>(
    strays: &[&'a Path],
    groups: &[Group<'a>],
) -> HashMap<Address<'a>, Vec<&'a Path>> {
    let case_files =
        groups.iter().flat_map(|it| it.bare_output().into_iter().chain([it.inputs[0]]));
    let case_folders: HashSet<&Path> = case_files.flat_map(|it| it.ancestors().skip(1)).collect();

    let mut found: HashMap<_, Vec<_>> = HashMap::new();
    for &file in strays {
        let nearest = file.ancestors().find_position(|folder| case_folders.contains(folder));
        let Some((depth, top)) = nearest else { continue };
        for label in labels_in(file, depth == 1) {
            found.entry((top, depth, label)).or_default().push(file);
        }
    }
    found
}

/// Beside either file, in a folder beside the output, or in a sibling of the output's folder.
fn addresses_near<'a>(input: &'a Path, output: &'a Path) -> Vec<Address<'a>> {
    let folder = output.parent().unwrap_or(output);
    let mut places = vec![(folder, 1), (folder, 2), (input.parent().unwrap_or(input), 1)];
    let mut addresses = Vec::new();

    // `1/output.txt` has its name from its folder, so a file in that folder needs no name.
    let mut label = case_label(output);
    if label.is_empty() {
        addresses.extend(places.iter().map(|&(top, depth)| (top, depth, Label::new())));
        label = case_label(folder);
    }

    // For `in/big/1.txt` with `out/big/1.txt`, `wanted/big` is a sibling too.
    for (depth, top) in output.ancestors().enumerate().skip(2) {
        places.push((top, depth));
        if input.starts_with(top) {
            break;
        }
    }
    addresses.extend(places.into_iter().map(|(top, depth)| (top, depth, label.clone())));
    addresses
}

/// Of two texts, one must differ from the output's.
fn two_different_texts<'a>(files: Vec<&'a Path>, top: &Path) -> Vec<(u64, &'a Path)> {
    let files = files.into_iter().filter(|file| could_be_an_answer(file, top));
    let texts = files.filter_map(|file| Some((fingerprint(file)?, file)));
    texts.unique_by(|&(text, _)| text).take(2).collect()
}
