//! The modes and bots that are shown to a class.

use rusqlite::{OptionalExtension, Row, params};

use super::classes::ClassId;
use super::students::Member;
use super::{Result, Store, StoreError};
use crate::classroom::{Creation, ScriptAccess};
use crate::mode::{Manifest, Mode};
use crate::remote::api::gallery::{Exhibit, ExhibitId, FetchedExhibit, Maker};
use crate::remote::api::{RefusalKind, StudentId};
use crate::tr;
use crate::workspace::people::one_line;
use crate::workspace::stored;

/// Everybody fetches all cards after each change, so a larger one loses its cover.
const MAX_CARD_BYTES: usize = 8 << 10;
const MAX_DESCRIPTION_LENGTH: usize = 200;

impl Store {
    /// In place of the maker's exhibit of the same path, whose id it keeps.
    pub fn show_exhibit(
        &self,
        maker: Member,
        mut creation: Creation,
        is_named: bool,
    ) -> Result<()> {
        if creation.files.values().map(String::len).sum::<usize>() > Exhibit::MAX_BYTES {
            let reason = tr!(
                "It is larger than {size} KB, which is the most that the gallery takes.",
                size = Exhibit::MAX_BYTES >> 10
            );
            return Err(RefusalKind::TooLarge.because(reason).into());
        }
        creation.check().map_err(|it| RefusalKind::Invalid.because(it))?;
        creation.title = one_line(&creation.title);
        let (card, text) = (card_of(&creation)?, stored::to_json(&creation));
        let Member { class, student } = maker;
        let most =
            if student.is_some() { Exhibit::MAX_PER_STUDENT } else { Exhibit::MAX_OF_TEACHER };
        self.write(|db| {
            let own = "FROM exhibits WHERE class = ? AND student IS ?";
            let delete = format!("DELETE {own} AND path = ? RETURNING id");
            let id: Option<ExhibitId> = db.query_row(&delete, params![class, student, creation.path], |row| row.get(0)).optional()?;
            let count: i64 = db.query_row(&format!("SELECT count(*) {own}"), params![class, student], |row| row.get(0))?;
            if count >= most as i64 {
                let reason = tr!("The gallery takes at most {most} things from one person. One has to come down first.", most);
                return Err(RefusalKind::TooLarge.because(reason).into());
            }
            let insert = "INSERT INTO exhibits VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
            db.execute(insert, params![id, class, student, creation.path, is_named, creation.is_bot(), card, text])?;
            Ok(())
        })
    }

    /// A student finds only their own.
    pub fn remove_exhibit(&self, caller: Member, id: ExhibitId) -> Result<()> {
        let delete =
            "DELETE FROM exhibits WHERE id = ?1 AND class = ?2 AND (?3 IS NULL OR student = ?3)";
        self.write(|db| match db.execute(delete, params![id, caller.class, caller.student])? {
            0 => Err(gone()),
            _ => Ok(()),
        })
    }

    /// The newest first, with no more about their makers than the caller may know.
    pub fn exhibits(&self, caller: Member) -> Result<Vec<Exhibit>> {
        let exhibit = |row: &Row| {
            let (student, is_named): (Option<StudentId>, bool) =
                (row.get("student")?, row.get("is_named")?);
            let is_own = student == caller.student;
            let maker = match row.get("name")? {
                None => Maker::Teacher,
                Some(name) if is_named || caller.student.is_none() => Maker::Student(name),
                Some(_) => Maker::Unnamed,
            };
            Ok(Exhibit {
                id: row.get("id")?,
                maker,
                is_named,
                own_path: is_own.then_some(row.get("path")?),
                is_bot: row.get("is_bot")?,
                manifest: stored::from_json(&row.get::<_, String>("card")?).unwrap_or_default(),
            })
        };
        self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT exhibits.id AS id, student, name, path, is_named, is_bot, card FROM exhibits
                 LEFT JOIN students ON students.id = student WHERE exhibits.class = ? ORDER BY 1 DESC",
            )?;
            Ok(query.query_map([caller.class], exhibit)?.collect::<Result<_, _>>()?)
        })
    }

    /// An exhibit of another class is not found.
    pub fn exhibit(&self, class: ClassId, id: ExhibitId) -> Result<FetchedExhibit> {
        let select = "SELECT creation FROM exhibits WHERE id = ? AND class = ?";
        let text: Option<String> =
            self.read(|db| Ok(db.query_row(select, [id, class], |row| row.get(0)).optional()?))?;
        let creation: Creation = stored::from_json(&text.ok_or_else(gone)?)?;
        let access = creation.access(&self.settings(class)?.unwrap_or_default());
        Ok(FetchedExhibit { creation, access })
    }

    /// An exhibit as a mode to play. Its manifest says whether its scripts are a lesson's answers.
    pub fn exhibit_mode(&self, class: ClassId, id: ExhibitId) -> Result<Mode> {
        let FetchedExhibit { creation, access } = self.exhibit(class, id)?;
        let mut mode = creation.mode().map_err(|it| RefusalKind::Invalid.because(it))?;
        mode.manifest.solutions |= access != ScriptAccess::Open;
        Ok(mode)
    }

    /// The student who shows it, unless the teacher does.
    pub(in crate::server) fn exhibitor(&self, id: ExhibitId) -> Result<Option<StudentId>> {
        let select = "SELECT student FROM exhibits WHERE id = ?";
        self.read(|db| Ok(db.query_row(select, [id], |row| row.get(0)).optional()?))?
            .ok_or_else(gone)
    }

    /// It counts the changes to what [`exhibits`](Self::exhibits) gives.
    pub(in crate::server) fn gallery_revision(&self, class: ClassId) -> Result<u64> {
        self.revision_by("SELECT gallery_revision AS revision FROM classes WHERE id = ?", class)
    }
}

fn card_of(creation: &Creation) -> Result<String> {
    let manifest = creation.mode().map_err(|it| RefusalKind::Invalid.because(it))?.manifest;
    let description = match creation.is_bot() {
        true => String::new(),
        false => manifest.description.chars().take(MAX_DESCRIPTION_LENGTH).collect(),
    };
    let plain = Manifest { title: creation.title.clone(), description, ..Manifest::default() };
    let (title, description) = (plain.title.clone(), plain.description.clone());
    let card = stored::to_json(&Manifest { title, description, ..manifest });
    Ok(if card.len() <= MAX_CARD_BYTES { card } else { stored::to_json(&plain) })
}

fn gone() -> StoreError {
    RefusalKind::NotFound.because(tr!("This is not in the gallery any more.")).into()
}
