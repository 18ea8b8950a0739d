//! The students of a class, and their cards.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::classes::ClassId;
use super::{Result, Store, unsigned};
use crate::remote::api::roster::Card;
use crate::remote::api::work::Status;
use crate::remote::api::{Refusal, RefusalKind, StudentId};
use crate::server::secret::{self, SecretHash};
use crate::tr;
use crate::workspace::people::{name_key, one_line};

const MAX_STUDENTS: i64 = 1_000;

/// Whose a card or a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub class: ClassId,
    /// `None` for the teacher.
    pub student: Option<StudentId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudentRow {
    pub id: StudentId,
    pub name: String,
    pub work_revision: u64,
    /// As of their last save.
    pub status: Status,
}

const SELECT: &str = "SELECT id, name, work_revision, status FROM students WHERE class = ?";

impl Store {
    pub(in crate::server) fn member(&self, secret: &SecretHash) -> Result<Option<Member>> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT class, student FROM secrets WHERE hash = ?")?;
            let member = |row: &Row| Ok(Member { class: row.get(0)?, student: row.get(1)? });
            Ok(query.query_row([secret], member).optional()?)
        })
    }

    /// In the order in which they were added.
    pub fn students(&self, class: ClassId) -> Result<Vec<StudentRow>> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY id"))?;
            Ok(query.query_map([class], student_in)?.collect::<Result<_, _>>()?)
        })
    }

    /// A student of another class is not found. Ask this before using an id that a caller sent.
    pub fn student(&self, class: ClassId, id: StudentId) -> Result<StudentRow> {
        self.read(|db| find(db, class, id))
    }

    /// Those whose name is on the list already are left out.
    pub fn add_students(&self, class: ClassId, names: &[String]) -> Result<Vec<Card>> {
        self.write(|db| add_all(db, class, names))
    }

    pub fn rename_student(&self, class: ClassId, id: StudentId, name: &str) -> Result<()> {
        let name = checked_name(name)?;
        self.write(|db| {
            find(db, class, id)?;
            let update = "UPDATE OR IGNORE students SET name = ?, name_key = ? WHERE id = ?";
            match db.execute(update, params![name, name_key(&name), id])? {
                0 => Err(name_is_taken(&name).into()),
                _ => Ok(()),
            }
        })
    }

    /// With all their work.
    pub fn remove_student(&self, class: ClassId, id: StudentId) -> Result<()> {
        self.write(|db| {
            find(db, class, id)?;
            Ok(db.execute("DELETE FROM students WHERE id = ?", [id])?)
        })?;
        self.empty_log()
    }

    /// One more, beside those that the student has.
    pub fn add_card(&self, class: ClassId, id: StudentId) -> Result<Card> {
        self.write(|db| new_card(db, class, id))
    }

    /// All others end.
    pub fn replace_card(&self, class: ClassId, id: StudentId) -> Result<Card> {
        self.write(|db| replace_card(db, class, id))
    }

    /// For all of these students, or for none.
    pub fn replace_cards(&self, class: ClassId, ids: &[StudentId]) -> Result<Vec<Card>> {
        self.write(|db| ids.iter().map(|id| replace_card(db, class, *id)).collect())
    }
}

fn replace_card(db: &Connection, class: ClassId, id: StudentId) -> Result<Card> {
    db.execute("DELETE FROM secrets WHERE class = ? AND student = ?", [class, id])?;
    new_card(db, class, id)
}

pub(super) fn add_all(db: &Connection, class: ClassId, names: &[String]) -> Result<Vec<Card>> {
    let count = "SELECT count(*) FROM students WHERE class = ?";
    let room = MAX_STUDENTS - db.query_row(count, [class], |row| row.get::<_, i64>(0))?;
    let mut insert = db.prepare_cached(
        "INSERT OR IGNORE INTO students (class, name, name_key) VALUES (?, ?, ?)",
    )?;
    let mut cards = Vec::new();
    for name in names {
        let name = checked_name(name)?;
        if insert.execute(params![class, name, name_key(&name)])? > 0 {
            cards.push(new_card(db, class, db.last_insert_rowid())?);
        }
        if cards.len() as i64 > room {
            let reason = tr!("A class can have at most {most} students.", most = MAX_STUDENTS);
            return Err(RefusalKind::TooLarge.because(reason).into());
        }
    }
    Ok(cards)
}

fn new_card(db: &Connection, class: ClassId, id: StudentId) -> Result<Card> {
    let (name, card) = (find(db, class, id)?.name, secret::card());
    db.execute("INSERT INTO secrets VALUES (?, ?, ?)", params![secret::hash(&card), class, id])?;
    Ok(Card { name, card })
}

fn find(db: &Connection, class: ClassId, id: StudentId) -> Result<StudentRow> {
    let mut query = db.prepare_cached(&format!("{SELECT} AND id = ?"))?;
    let unknown = || RefusalKind::NotFound.because(tr!("This student is not in the class.")).into();
    query.query_row([class, id], student_in).optional()?.ok_or_else(unknown)
}

fn student_in(row: &Row) -> rusqlite::Result<StudentRow> {
    let status: Option<String> = row.get("status")?;
    Ok(StudentRow {
        id: row.get("id")?,
        name: row.get("name")?,
        work_revision: unsigned(row, "work_revision")?,
        status: status.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
    })
}

pub(in crate::server) fn checked_name(name: &str) -> Result<String, Refusal> {
    let blank = || RefusalKind::Invalid.because(tr!("The name is empty."));
    Some(one_line(name)).filter(|name| !name.is_empty()).ok_or_else(blank)
}

pub(in crate::server) fn name_is_taken(name: &str) -> Refusal {
    RefusalKind::Invalid.because(tr!(
        "{name} is on the list already. Somebody else needs a name that differs by a letter or a number.",
        name
    ))
}
