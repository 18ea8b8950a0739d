//! Students' work, part by part, and the history of their scripts.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::classes::ClassId;
use super::{Result, Store, unsigned};
use crate::classroom::HandIn;
use crate::classroom::hand_in::MAX_FILES;
use crate::remote::api::work::{Changes, ScriptVersion, Status};
use crate::remote::api::{RefusalKind, StudentId};
use crate::tr;
use crate::workspace::{now, stored};

/// Saves within this many milliseconds make one version of a script.
const VERSION_SPAN: i64 = 60_000;

/// Of all of a student's scripts. The oldest versions give way.
const MAX_HISTORY_BYTES: i64 = 4 << 20;
const MAX_VERSIONS: i64 = 2_000;

/// Deleted files stay as parts.
const MAX_PARTS: u64 = 20_000;

/// What a whole hand-in needs besides its parts.
const ENVELOPE_BYTES: u64 = 64 << 10;

impl Store {
    /// The parts that have changed since a revision. One that lies ahead gives all, since the
    /// data must have been put back from a backup.
    pub fn changes(&self, student: StudentId, since: u64) -> Result<Changes> {
        let (revision, texts) = self.read(|db| {
            let revision = revision(db, student)?;
            let since = if since > revision { 0 } else { since.cast_signed() };
            let mut query =
                db.prepare_cached("SELECT hand_in FROM parts WHERE student = ? AND revision > ?")?;
            let texts = query.query_map([student, since], |row| row.get(0))?;
            Ok((revision, texts.collect::<Result<Vec<String>, _>>()?))
        })?;
        let parts: Result<Vec<_>, _> = texts.iter().map(|text| stored::from_json(text)).collect();
        Ok(Changes { revision, work: HandIn::of_parts(parts?) })
    }

    /// A student's work as an ordinary hand-in, or `None` if they have saved none.
    pub fn hand_in(&self, class: ClassId, student: StudentId) -> Result<Option<HandIn>> {
        let (name, work) = (self.student(class, student)?.name, self.changes(student, 0)?.work);
        let select = "SELECT saved_at / 1000 FROM students WHERE id = ?";
        let made: Option<i64> =
            self.read(|db| Ok(db.query_row(select, [student], |it| it.get(0))?))?;
        let Some(made) = made.map(i64::cast_unsigned) else { return Ok(None) };
        let mut hand_in = HandIn { name, made: Some(made), class: self.settings(class)?, ..work };
        // The teacher has the settings, and a larger file could not be opened.
        if hand_in.to_json().len() as u64 > HandIn::MAX_BYTES {
            hand_in.class = None;
        }
        Ok(Some(hand_in))
    }

    /// Those of the parts that are not deleted.
    pub(in crate::server) fn paths_with_files(
        &self,
        student: StudentId,
    ) -> Result<BTreeSet<String>> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT path FROM parts WHERE student = ? AND entries > 0")?;
            Ok(query.query_map([student], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub(in crate::server) fn part(&self, student: StudentId, path: &str) -> Result<Option<HandIn>> {
        let text: Option<String> = self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT hand_in FROM parts WHERE student = ? AND path = ?")?;
            Ok(query.query_row(params![student, path], |row| row.get(0)).optional()?)
        })?;
        Ok(text.map(|text| stored::from_json(&text)).transpose()?)
    }

    /// Replaces these parts, and gives the new revision.
    pub(in crate::server) fn put_parts(
        &self,
        student: StudentId,
        parts: &BTreeMap<String, HandIn>,
        status: Option<&Status>,
    ) -> Result<u64> {
        let texts: Vec<String> = parts.values().map(stored::to_json).collect();
        let status = status.and_then(|status| serde_json::to_string(status).ok());
        self.write(|db| {
            let (revision, now) = (revision(db, student)?.cast_signed() + 1, now().cast_signed());
            let update = "UPDATE students SET work_revision = ?, saved_at = ?, status = coalesce(?, status) WHERE id = ?";
            db.prepare_cached(update)?.execute(params![revision, now, status, student])?;
            let mut put = db.prepare_cached("INSERT OR REPLACE INTO parts VALUES (?1, ?2, ?3, ?4, octet_length(?5), ?5)")?;
            for ((path, part), text) in parts.iter().zip(&texts) {
                put.execute(params![student, path, revision, part.entries() as i64, text])?;
            }
            refuse_too_much(db, student)?;
            let mut has_new_version = false;
            for (path, part) in parts.iter().filter(|(path, _)| path.ends_with(".rhai")) {
                if let Some(text) = part.text(path) {
                    has_new_version |= record(db, student, path, &text, now)?;
                }
            }
            if has_new_version {
                prune_history(db, student)?;
            }
            Ok(revision.cast_unsigned())
        })
    }

    /// The newest first.
    pub fn history(&self, student: StudentId, path: &str) -> Result<Vec<ScriptVersion>> {
        self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT saved_at, text FROM history WHERE student = ? AND path = ? ORDER BY id DESC",
            )?;
            let version = |row: &Row| Ok(ScriptVersion { time: unsigned(row, "saved_at")?, text: row.get("text")? });
            Ok(query.query_map(params![student, path], version)?.collect::<Result<_, _>>()?)
        })
    }
}

fn revision(db: &Connection, student: StudentId) -> Result<u64> {
    let mut query = db.prepare_cached("SELECT work_revision FROM students WHERE id = ?")?;
    let gone = || RefusalKind::NotFound.because(tr!("This student is not in the class.")).into();
    query.query_row([student], |row| unsigned(row, "work_revision")).optional()?.ok_or_else(gone)
}

/// The whole must stay a hand-in that can be exported and opened.
fn refuse_too_much(db: &Connection, student: StudentId) -> Result<()> {
    let mut query = db.prepare_cached(
        "SELECT count(*) AS parts, sum(entries) AS entries, sum(bytes) AS bytes
         FROM parts WHERE student = ?",
    )?;
    let (parts, entries, bytes) = query.query_row([student], |row| {
        Ok((unsigned(row, "parts")?, unsigned(row, "entries")?, unsigned(row, "bytes")?))
    })?;
    if parts > MAX_PARTS || entries > MAX_FILES as u64 || bytes + ENVELOPE_BYTES > HandIn::MAX_BYTES
    {
        let reason = tr!(
            "The server keeps at most 16 MB and 5000 files for a student. Delete large patterns or saved games."
        );
        return Err(RefusalKind::TooLarge.because(reason).into());
    }
    Ok(())
}

/// Gives whether it has started a version. A text that is much shorter than the last does, so that
/// deleting loses nothing.
fn record(db: &Connection, student: StudentId, path: &str, text: &str, now: i64) -> Result<bool> {
    let mut update = db.prepare_cached(
        "UPDATE history SET saved_at = ?3, bytes = octet_length(?4), text = ?4
         WHERE id = (SELECT max(id) FROM history WHERE student = ?1 AND path = ?2)
           AND (text = ?4 OR begun_at > ?3 - ?5 AND octet_length(?4) * 4 > bytes * 3)",
    )?;
    if update.execute(params![student, path, now, text, VERSION_SPAN])? > 0 {
        return Ok(false);
    }
    let insert = "INSERT INTO history VALUES (NULL, ?1, ?2, ?3, ?3, octet_length(?4), ?4)";
    db.prepare_cached(insert)?.execute(params![student, path, now, text])?;
    Ok(true)
}

fn prune_history(db: &Connection, student: StudentId) -> Result<()> {
    let mut prune = db.prepare_cached(
        "DELETE FROM history WHERE id IN (SELECT id FROM (
             SELECT id, sum(bytes) OVER newer AS bytes, count(*) OVER newer AS count
             FROM history WHERE student = ? WINDOW newer AS (ORDER BY id DESC)
         ) WHERE bytes > ? OR count > ?)",
    )?;
    Ok(prune.execute([student, MAX_HISTORY_BYTES, MAX_VERSIONS]).map(drop)?)
}
