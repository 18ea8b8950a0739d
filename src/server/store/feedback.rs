//! What the teacher has written to each student.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::classes::ClassId;
use super::{Result, Store, unsigned};
use crate::classroom::feedback::{Feedback, Gradebook};
use crate::remote::api::{RefusalKind, StudentId};
use crate::tr;
use crate::workspace::people::name_key;
use crate::workspace::stored;

impl Store {
    /// Joins it with what is there. Gives whether anything that the student sees has changed.
    pub fn join_feedback(
        &self,
        class: ClassId,
        student: StudentId,
        news: &Feedback,
    ) -> Result<bool> {
        self.student(class, student)?;
        self.write(|db| {
            let before = feedback_of(db, student)?;
            if before.covers(news) {
                return Ok(false);
            }
            let mut after = before.clone();
            after.join(news);
            // The list of students has the name, which may change.
            after.name.clear();
            let text = stored::to_json(&after);
            if text.len() > Feedback::MAX_BYTES {
                let reason = tr!("The server keeps at most 2 MB of feedback for a student. Delete some comments.");
                return Err(RefusalKind::TooLarge.because(reason).into());
            }
            let is_shown = after.for_student() != before.for_student();
            let count = "UPDATE classes SET feedback_revision = feedback_revision + 1 WHERE id = ? RETURNING feedback_revision";
            let revision: i64 = db.query_row(count, [class], |row| row.get(0))?;
            let put = "INSERT INTO feedback VALUES (?1, ?2, ?2 * ?3, ?4) ON CONFLICT DO UPDATE
                       SET revision = ?2, shown_revision = iif(?3, ?2, shown_revision), text = ?4";
            db.execute(put, params![student, revision, is_shown, text])?;
            Ok(is_shown)
        })
    }

    /// The teacher's copy.
    pub fn feedback(&self, student: StudentId) -> Result<Feedback> {
        self.read(|db| feedback_of(db, student))
    }

    /// The feedback that has changed since a revision. One that lies ahead gives all, since the
    /// data must have been put back from a backup.
    pub fn feedback_since(
        &self,
        class: ClassId,
        since: u64,
    ) -> Result<BTreeMap<StudentId, Feedback>> {
        let since = if since > self.feedback_revision(class)? { 0 } else { since.cast_signed() };
        let texts: Vec<(StudentId, String)> = self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT student, text FROM feedback JOIN students ON students.id = student
                 WHERE class = ? AND revision > ?",
            )?;
            let pair = |row: &Row| Ok((row.get(0)?, row.get(1)?));
            Ok(query.query_map([class, since], pair)?.collect::<Result<_, _>>()?)
        })?;
        texts.into_iter().map(|(student, text)| Ok((student, stored::from_json(&text)?))).collect()
    }

    /// All of a class's feedback, as marking its exported hand-ins looks it up.
    pub fn gradebook(&self, class: ClassId) -> Result<Gradebook> {
        let (mut all, mut gradebook) = (self.feedback_since(class, 0)?, Gradebook::default());
        for student in self.students(class)? {
            if let Some(mut feedback) = all.remove(&student.id) {
                feedback.name.clone_from(&student.name);
                gradebook.students.insert(name_key(&student.name), feedback);
            }
        }
        Ok(gradebook)
    }

    /// It counts the changes to all of a class's feedback.
    pub(in crate::server) fn feedback_revision(&self, class: ClassId) -> Result<u64> {
        self.revision_by("SELECT feedback_revision AS revision FROM classes WHERE id = ?", class)
    }

    /// It changes only with what the student sees.
    pub(in crate::server) fn shown_feedback_revision(&self, student: StudentId) -> Result<u64> {
        self.revision_by(
            "SELECT shown_revision AS revision FROM feedback WHERE student = ?",
            student,
        )
    }

    /// 0 if there is no row.
    pub(super) fn revision_by(&self, select: &str, id: i64) -> Result<u64> {
        self.read(|db| {
            let mut query = db.prepare_cached(select)?;
            Ok(query.query_row([id], |row| unsigned(row, "revision")).optional()?.unwrap_or(0))
        })
    }
}

fn feedback_of(db: &Connection, student: StudentId) -> Result<Feedback> {
    let mut query = db.prepare_cached("SELECT text FROM feedback WHERE student = ?")?;
    let text: Option<String> = query.query_row([student], |row| row.get(0)).optional()?;
    Ok(text.map(|text| stored::from_json(&text)).transpose()?.unwrap_or_default())
}
