//! Joins two copies of one person's work. It reads and writes nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::ancestry::{Hash, Item};
use super::items::settlement;
use super::starters::Starters;
use super::{Files, HandIn};
use crate::lesson::Journal;
use crate::mode::copy;
use crate::workspace::tidy;

/// What a copy becomes when it takes in another.
pub(super) struct Join {
    /// By key, each item that the other copy has.
    pub items: BTreeMap<String, Joined>,
    /// New files that keep the second of two saved games or patterns of one name.
    pub renamed: Files,
    /// By lesson, the other copy's journals that have something to add.
    pub journals: BTreeMap<String, Journal>,
}

pub(super) struct Joined {
    pub before: Option<Item>,
    pub after: Item,
    /// What the other copy has in use.
    pub theirs: Files,
}

impl Join {
    pub fn of(own: &HandIn, other: &HandIn, starters: &Starters) -> Self {
        let (mut own_items, mut items, mut renamed) =
            (own.items(starters), BTreeMap::new(), Files::new());
        let [own_originals, other_originals] = [own, other]
            .map(|it| copy::original_fingerprints(it.files.keys(), |path| it.text(path)));
        for (key, mut theirs) in other.items(starters) {
            let before = own_items.remove(&key);
            let mut after = before.clone().unwrap_or_else(|| theirs.clone());
            order_by_history(
                (&mut after, own.history.get(&key)),
                (&mut theirs, other.history.get(&key)),
            );
            after.join(&theirs);
            if let Some(original) = own_originals.get(&key)
                && other_originals.get(&key) == Some(original)
            {
                prefer_edit(&mut after, original);
            }
            if !after.ancestry.others.is_empty()
                && let Some((files, kept)) = settlement(&key, &after)
            {
                after.settle(files);
                renamed
                    .extend(kept.into_iter().filter(|(path, it)| own.files.get(path) != Some(it)));
            }
            items.insert(key, Joined { before, after, theirs: theirs.files });
        }
        let own_journals = own.journals();
        let journals = other.journals().into_iter().filter(|(lesson, theirs)| {
            !own_journals.get(lesson).cloned().unwrap_or_default().covers(theirs)
        });
        let journals = journals.map(|(lesson, journal)| (lesson.to_owned(), journal)).collect();
        Self { items, renamed, journals }
    }
}

impl Joined {
    /// Whether the content in use is another than before.
    pub fn is_taken(&self) -> bool {
        self.before.as_ref().map_or(!self.after.files.is_empty(), |it| it.files != self.after.files)
    }

    /// The contents that the copy did not have before, whether they are in use or in conflict.
    pub fn news(&self) -> impl Iterator<Item = &Files> {
        let is_known =
            |files: &Files| self.before.iter().flat_map(Item::versions).any(|it| it == files);
        self.after.versions().filter(move |files| !files.is_empty() && !is_known(files))
    }
}

/// Two machines have each copied a shipped mode, and only one has edited this file of it.
fn prefer_edit(item: &mut Item, original: &str) {
    let is_edited = |files: &&Files| {
        files.values().any(|it| copy::fingerprint(&tidy(it.as_text())) != original)
    };
    let edited: Vec<Files> = item.versions().filter(is_edited).cloned().collect();
    if let [only] = &edited[..]
        && !item.ancestry.others.is_empty()
    {
        item.settle(only.clone());
    }
}

type WithHistory<'a> = (&'a mut Item, Option<&'a BTreeSet<Hash>>);

/// Work from before the first hand-in of version 2 has no ancestry. There, a text is the older
/// one if the other side's history has it, and not the other way round.
fn order_by_history((own, own_history): WithHistory, (other, other_history): WithHistory) {
    let own_is_known = other_history.is_some_and(|history| own.is_among(history));
    let other_is_known = own_history.is_some_and(|history| other.is_among(history));
    match (own_is_known, other_is_known) {
        (true, false) => other.follow(own),
        (false, true) => own.follow(other),
        _ => {}
    }
}
