//! Classes, their settings and their teachers' keys.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Result, Store, students, unsigned};
use crate::classroom::ClassSettings;
use crate::remote::api::roster::Card;
use crate::remote::api::{Refusal, RefusalKind};
use crate::server::secret;
use crate::tr;
use crate::workspace::people::{name_key, one_line};
use crate::workspace::stored;

pub type ClassId = i64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    pub settings_revision: u64,
}

const SELECT: &str = "SELECT id, name, settings_revision FROM classes";

impl Store {
    /// Gives the class, the teacher's key and the students' cards.
    pub fn add_class(&self, name: &str, students: &[String]) -> Result<(Class, String, Vec<Card>)> {
        let name = checked_name(name)?;
        self.write(|db| {
            let insert =
                "INSERT INTO classes (name, name_key) VALUES (?, ?) ON CONFLICT DO NOTHING";
            if db.execute(insert, [&name, &name_key(&name)])? == 0 {
                return Err(name_is_taken(&name).into());
            }
            let class = Class { id: db.last_insert_rowid(), name, settings_revision: 0 };
            let (key, cards) = (new_key(db, class.id)?, students::add_all(db, class.id, students)?);
            Ok((class, key, cards))
        })
    }

    pub fn rename_class(&self, class: ClassId, name: &str) -> Result<()> {
        let name = checked_name(name)?;
        self.class(class)?;
        let update = "UPDATE OR IGNORE classes SET name = ?, name_key = ? WHERE id = ?";
        self.write(|db| match db.execute(update, params![name, name_key(&name), class])? {
            0 => Err(name_is_taken(&name).into()),
            _ => Ok(()),
        })
    }

    /// In the order of their names.
    pub fn classes(&self) -> Result<Vec<Class>> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY name_key"))?;
            Ok(query.query_map([], class_in)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn class(&self, id: ClassId) -> Result<Class> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
            let gone = || RefusalKind::NotFound.because(tr!("This class has been removed.")).into();
            query.query_row([id], class_in).optional()?.ok_or_else(gone)
        })
    }

    /// With its students and all their work.
    pub fn remove_class(&self, class: ClassId) -> Result<()> {
        self.write(|db| Ok(db.execute("DELETE FROM classes WHERE id = ?", [class])?))?;
        self.empty_log()
    }

    /// The old key ends.
    pub fn replace_key(&self, class: ClassId) -> Result<String> {
        self.write(|db| new_key(db, class))
    }

    pub fn settings(&self, class: ClassId) -> Result<Option<ClassSettings>> {
        let select = "SELECT settings FROM classes WHERE id = ?";
        let text: Option<Option<String>> =
            self.read(|db| Ok(db.query_row(select, [class], |row| row.get(0)).optional()?))?;
        Ok(text.flatten().map(|text| stored::from_json(&text)).transpose()?)
    }

    /// The same settings again are no new revision.
    pub fn set_settings(&self, class: ClassId, settings: &ClassSettings) -> Result<()> {
        let update = "UPDATE classes SET settings = ?1, settings_revision = settings_revision + 1
                      WHERE id = ?2 AND settings IS NOT ?1";
        let text = stored::to_json(settings);
        self.write(|db| Ok(db.execute(update, params![text, class]).map(drop)?))
    }
}

fn checked_name(name: &str) -> Result<String, Refusal> {
    let blank = || RefusalKind::Invalid.because(tr!("A class needs a name, such as 7b."));
    Some(one_line(name)).filter(|name| !name.is_empty()).ok_or_else(blank)
}

fn name_is_taken(name: &str) -> Refusal {
    RefusalKind::Invalid.because(tr!("There is a class called {name} already.", name))
}

fn new_key(db: &Connection, class: ClassId) -> Result<String> {
    let key = secret::key();
    db.execute("DELETE FROM secrets WHERE class = ? AND student IS NULL", [class])?;
    db.execute("INSERT INTO secrets VALUES (?, ?, NULL)", params![secret::hash(&key), class])?;
    Ok(key)
}

fn class_in(row: &Row) -> rusqlite::Result<Class> {
    let settings_revision = unsigned(row, "settings_revision")?;
    Ok(Class { id: row.get("id")?, name: row.get("name")?, settings_revision })
}
