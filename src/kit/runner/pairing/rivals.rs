//! An `out` file may be what a program printed last time. A rival is a file that could be the real
//! answer in its place.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Group;
use super::listing::Listing;
use super::names::{self, Marked, Marker, is_among, is_backup, is_ignored, is_input};
use crate::files::entries;
use crate::runner::compare::{fingerprint, is_binary};

/// A folder `(A, None)`, or the folders `A/*/B` as `(A, Some(B))`.
type Folders<'a> = (&'a Path, Option<&'a Path>);

/// For each answer that is only an `out` file and has a rival, that rival.
pub fn find<'a>(
    groups: &[Group<'a>],
    listing: &Listing<'_>,
    paired: &HashSet<&Path>,
) -> HashMap<&'a Path, PathBuf> {
    let doubtful =
        groups.iter().filter(|group| matches!(group.answers[..], [(_, Marker::Output), ..]));
    let by_place =
        doubtful.flat_map(|group| places(group.answers[0].0).map(move |place| (place, group)));
    let mut rivals = HashMap::new();
    for (place, groups) in by_place.into_group_map().into_iter().sorted_by_key(|pair| pair.0) {
        let files = files_in(place, listing, paired);
        let mut by_name: HashMap<Vec<u8>, Vec<&Group<'_>>> = HashMap::new();
        for group in groups.into_iter().filter(|_| !files.is_empty()) {
            let names = case_names(group.answers[0].0, |word| names::marker(word).is_some());
            names.into_iter().for_each(|name| by_name.entry(name).or_default().push(group));
        }
        // Files of one name and one text are rivals to the same cases, so each text is tried once.
        let mut tried = HashSet::new();
        for file in &files {
            for name in case_names(file, |_| true) {
                if let Some(groups) = by_name.get_mut(&name)
                    && (place.1.is_none() || name != b"*")
                    && let Some(text) = fingerprint(file).filter(|_| !is_binary(file))
                    && tried.insert((name, text))
                {
                    let differs = |own| fingerprint(own) != Some(text);
                    let beaten = groups.extract_if(.., |group| group.files().all(differs));
                    rivals.extend(beaten.map(|group| (group.answers[0].0, file.clone())));
                }
            }
        }
    }
    rivals
}

/// The output's folder, the folders in that, and its siblings: `ref/big` too, for `out/big`.
fn places(output: &Path) -> impl Iterator<Item = Folders<'_>> {
    let folder = output.parent().unwrap_or(output);
    // Beside `1/output.txt`, the sibling folders are other cases.
    let has_name = !Marked::names(output.file_stem()).is_nameless();
    let siblings = folder.ancestors().tuple_windows().filter_map(move |(above, parent)| {
        let is_marked = Marked::names(above.file_name()).markers.contains(&Marker::Output);
        let counts = is_marked || above == folder && has_name;
        counts.then(|| (parent, folder.strip_prefix(above).ok()))
    });
    siblings.chain([(folder, None), (folder, Some(Path::new("")))])
}

/// The files there that are in no case, and are of a kind that could be an answer.
fn files_in(place: Folders<'_>, listing: &Listing<'_>, paired: &HashSet<&Path>) -> Vec<PathBuf> {
    let list = |folder: &Path| entries(folder).filter(|entry| !paired.contains(entry.as_path()));
    let is_ordinary = |path: &PathBuf| !is_backup(path) && !is_ignored(path);
    let folders = match place {
        (folder, None) => vec![folder.into()],
        (top, Some(below)) => list(top).filter(is_ordinary).map(|path| path.join(below)).collect(),
    };
    // A folder outside the PATHs that has inputs of its own is another problem's.
    let has_inputs = |folder: &Path| list(folder).any(|file| is_input(&file));
    let is_ours = |folder: &PathBuf| listing.folder_above(folder).is_some() || !has_inputs(folder);
    let files = folders.into_iter().filter(is_ours).flat_map(|folder| list(&folder));
    files.filter(|file| is_ordinary(file) && !is_among(file.extension(), "in")).sorted().collect()
}

/// The ways to read a case's name in a file's: without markers and extension, or with a `*` for one
/// word that `may_be_marker`. So `correct1.txt` has a name in common with `output1.txt`.
fn case_names(file: &Path, may_be_marker: fn(&[u8]) -> bool) -> Vec<Vec<u8>> {
    let name = if is_among(file.extension(), "txt") { file.file_stem() } else { file.file_name() };
    let words =
        name.into_iter().flat_map(names::words).map(<[u8]>::to_ascii_lowercase).collect_vec();
    let stem = if names::has_number_extension(file) { name } else { file.file_stem() };
    let mut names = vec![Marked::names(name).key, Marked::names(stem).key];
    for index in words.iter().positions(|one| one[0].is_ascii_alphabetic() && may_be_marker(one)) {
        names.push([&words[..index], &[b"*".into()], &words[index + 1..]].concat().concat());
    }
    names.dedup();
    names
}
