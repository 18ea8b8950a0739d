//! Which versions of an item there are, and which they have replaced.
//!
//! Why it works: a version is named by a hash of its content and of the versions that it was made
//! from, so no clock and no machine has a part in it, and a copied folder confuses nothing. Two
//! ancestries are joined by taking the union of their pasts and keeping the newest versions of
//! either that are not in it. That gives the same in any order, and however often it is done. If
//! the versions that remain have different contents, neither has seen the other: a conflict.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Files;

/// Names a content or a version.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hash(pub(super) String);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ancestry {
    /// The versions that nothing has replaced, each with its content.
    heads: BTreeMap<Hash, Hash>,
    /// The versions that they descend from.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    past: BTreeSet<Hash>,
    /// The content that is in the workspace.
    in_use: Hash,
    /// In a conflict, the other contents.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) others: Vec<Files>,
}

/// What is joined as a whole: a file, an answer, a remembered value, a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    /// Empty for an item that was deleted.
    pub files: Files,
    pub ancestry: Ancestry,
}

impl Hash {
    fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect())
    }

    /// A script that an editor has saved with other line ends is still the same script.
    pub(super) fn of_content(files: &Files) -> Self {
        Self::of(files.iter().flat_map(|(path, content)| {
            let bytes =
                if path.ends_with(".rhai") { content.decoded().into() } else { content.bytes() };
            [path.clone().into_bytes(), bytes]
        }))
    }

    /// The name of a version with this content.
    pub(super) fn version(&self, parents: &BTreeSet<Hash>) -> Self {
        Self::of(std::iter::once(self).chain(parents).map(|hash| &hash.0))
    }
}

impl Ancestry {
    /// How many versions nothing has replaced, and how many it knows in all.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn counts(&self) -> (usize, usize) {
        (self.heads.len().max(self.others.len()), self.heads.len() + self.past.len())
    }

    /// One whose first version is unlike every other, even of the same content.
    pub(super) fn unique() -> Self {
        let seeds = [(); 2].map(|()| crate::mode::fresh_seed().to_le_bytes());
        Self { heads: [(Hash::of(seeds), Hash::default())].into(), ..Self::default() }
    }

    /// Whether this content is in use, and has replaced another.
    pub(super) fn has_led_to(&self, files: &Files) -> bool {
        !self.past.is_empty() && self.in_use == Hash::of_content(files)
    }

    pub(super) fn is_of_deleted(&self) -> bool {
        self.in_use == Hash::of_content(&Files::new())
    }
}

impl Item {
    /// The item as it is found. If it differs from what `ancestry` knows, that is a new version,
    /// whichever editor made it.
    pub fn found(files: Files, ancestry: Ancestry) -> Self {
        let mut item = Self { files, ancestry };
        let (now, before) = (Hash::of_content(&item.files), item.ancestry.in_use.clone());
        if now != before || !item.ancestry.heads.values().any(|content| *content == now) {
            item.replace_heads(|content| *content == before || *content == now);
        }
        item
    }

    /// Ends a conflict: `files` becomes the version that descends from all.
    pub fn settle(&mut self, files: Files) {
        self.files = files;
        self.replace_heads(|_| true);
    }

    fn replace_heads(&mut self, is_parent: impl Fn(&Hash) -> bool) {
        let (content, ancestry) = (Hash::of_content(&self.files), &mut self.ancestry);
        let parents = ancestry.heads.extract_if(.., |_, content| is_parent(content));
        let parents: BTreeSet<Hash> = parents.map(|(version, _)| version).collect();
        ancestry.heads.insert(content.version(&parents), content.clone());
        ancestry.past.extend(parents);
        ancestry.in_use = content;
        let others = std::mem::take(&mut ancestry.others);
        self.keep_current(others);
    }

    /// The contents that nothing has replaced, with the one in use first.
    pub fn versions(&self) -> impl Iterator<Item = &Files> {
        std::iter::once(&self.files).chain(&self.ancestry.others)
    }

    /// Takes in another copy's versions. This copy's content stays in use unless it was replaced.
    pub fn join(&mut self, other: &Self) {
        let mut joined = self.ancestry.clone();
        joined.past.extend(other.ancestry.past.iter().cloned());
        joined.heads.extend(other.ancestry.heads.clone());
        joined.heads.retain(|version, _| !joined.past.contains(version));
        let contents: Vec<Files> = self.versions().chain(other.versions()).cloned().collect();
        let is_current = |files: &&Files| {
            let content = Hash::of_content(files);
            joined.heads.values().any(|it| *it == content)
        };
        let Some(files) = contents.iter().find(is_current) else {
            // Each claims to replace the other, which only a damaged file can. Both are kept.
            let restart = |item: &Self| Self::found(item.files.clone(), Ancestry::unique());
            *self = restart(self);
            return self.join(&restart(other));
        };
        joined.in_use = Hash::of_content(files);
        (self.files, self.ancestry) = (files.clone(), joined);
        self.keep_current(contents);
    }

    /// Keeps as the other contents those that a head has, each once.
    fn keep_current(&mut self, contents: Vec<Files>) {
        let Ancestry { heads, in_use, others, .. } = &mut self.ancestry;
        let by_hash: BTreeMap<_, _> =
            contents.into_iter().map(|files| (Hash::of_content(&files), files)).collect();
        let is_other = |hash: &Hash| hash != in_use && heads.values().any(|it| it == hash);
        *others = by_hash.into_iter().filter(|(hash, _)| is_other(hash)).map(|it| it.1).collect();
    }

    /// Whether its only version is one of these.
    pub fn is_among(&self, versions: &BTreeSet<Hash>) -> bool {
        self.ancestry.heads.keys().all(|version| versions.contains(version))
    }

    /// Notes that it descends from an item whose ancestry does not show that.
    pub fn follow(&mut self, older: &Self) {
        let is_own = |version: &&Hash| self.ancestry.heads.contains_key(version);
        let versions: Vec<_> =
            older.ancestry.heads.keys().filter(|it| !is_own(it)).cloned().collect();
        self.ancestry.past.extend(versions);
    }
}
