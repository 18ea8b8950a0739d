//! A small, sound lesson for a teacher to start their own from.

#[cfg(not(target_arch = "wasm32"))]
mod step;

use include_dir::{Dir, File, include_dir};

use super::discovery::{LESSONS, own_name};
use super::{Bundle, Lesson, LessonError};
use crate::base::language;
use crate::game::Data;
use crate::tr;
use crate::workspace::{Workspace, decode};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lesson/template/files");

/// Stands for the title, quotes included, in the template's manifests.
const TITLE: &str = "\"Garden\"";

impl Lesson {
    /// Starts a lesson in the workspace's `lessons/NAME`.
    pub fn create(workspace: &Workspace, bundle: &Bundle, name: &str) -> Result<(), LessonError> {
        refuse_taken(workspace, bundle, name)?;
        write_template(workspace, &format!("{LESSONS}/{name}/"), name)
    }

    /// Starts a lesson in any folder. If that is not in the workspace, the workspace gets a
    /// pointer to it, so that the app shows it. Gives the lesson's name.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn create_in_folder(
        workspace: &Workspace,
        bundle: &Bundle,
        folder: &std::path::Path,
    ) -> Result<String, LessonError> {
        let name = super::discovery::name_of_folder(folder);
        refuse_taken(workspace, bundle, &name)?;
        write_template(&Workspace::on_disk(folder.to_owned()), "", &name)?;
        if !super::names(workspace, bundle).contains(&name) {
            let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
            let link =
                super::discovery::FolderLink { folder: folder.to_string_lossy().into_owned() };
            workspace.write_json(&format!("{LESSONS}/{name}.json"), &link)?;
        }
        Ok(name)
    }
}

fn refuse_taken(workspace: &Workspace, bundle: &Bundle, name: &str) -> Result<(), LessonError> {
    let name = own_name(name)?;
    if super::names(workspace, bundle).iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
        return Err(LessonError(tr!(
            "There is a lesson called \"{name}\" in {folder} already. Choose another name.",
            name,
            folder = workspace.shown(LESSONS)
        )));
    }
    Ok(())
}

fn write_template(place: &Workspace, prefix: &str, name: &str) -> Result<(), LessonError> {
    if !place.list(prefix).is_empty() {
        return Err(LessonError(tr!(
            "The folder {folder} is not empty. Choose a new one for the lesson.",
            folder = place.shown(prefix)
        )));
    }
    let mut letters = name.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
    let title: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let (title, mut entries) = (Data::from(title).to_string(), Vec::from_iter(FILES.entries()));
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let path = entry.path().to_string_lossy().replace('\\', "/");
        if let Some(file) = in_own_language(&path) {
            place.write(
                &format!("{prefix}{path}"),
                &decode(file.contents()).replace(TITLE, &title),
            )?;
        }
    }
    Ok(())
}

/// A twin takes its original's place: beside it, it would hide the author's changes to that.
/// Of the files that name a language, only the catalog of the author's own is written.
fn in_own_language(path: &str) -> Option<&'static File<'static>> {
    if path.matches('.').count() > 1 && language::twin_of("texts.json").as_deref() != Some(path) {
        return None;
    }
    language::twin_of(path).and_then(|twin| FILES.get_file(twin)).or_else(|| FILES.get_file(path))
}
