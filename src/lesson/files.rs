//! The texts and images in a lesson's folder, wherever that folder is.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::LessonError;
use super::manifest::{HELPERS, usual_helpers};
use super::media::{Image, Images};
use super::question::{self, QUESTION};
use super::step::file_of;
use crate::base::Source;
use crate::base::language::{self, Catalog};
use crate::tr;
use crate::workspace::path::{inside, split};
use crate::workspace::{Languages, Workspace, decode, shipped, stored};

/// No script or text of a lesson or of a student may be larger, in bytes.
pub(crate) const MAX_TEXT_SIZE: u64 = 1 << 20;

/// A folder with more scripts and texts than this is not a lesson.
const MAX_FILES: usize = 5_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LessonFiles {
    /// The folder as messages name it.
    folder: String,
    /// By their paths inside the folder.
    texts: BTreeMap<String, String>,
    pub images: Images,
}

impl LessonFiles {
    pub fn shipped(folder: &str) -> Self {
        let read = |path: String| Some((inside(folder, &path)?.to_owned(), shipped::read(&path)?));
        let paths = shipped::list(folder).into_iter().filter(|path| is_text(path));
        let texts = paths.filter_map(read).collect();
        let images =
            Images::named_in(&texts, |path| Ok(shipped::read_bytes(&format!("{folder}/{path}"))));
        Self { folder: folder.to_owned(), texts, images }
    }

    /// From the files as [`bundle`](Self::bundle) gives them.
    pub fn of_texts(folder: &str, mut texts: BTreeMap<String, String>) -> Self {
        let others: BTreeMap<_, _> = texts.extract_if(.., |path, _| !is_text(path)).collect();
        let read =
            |path: &str| Ok(others.get(path).map(|it| BASE64.decode(it).unwrap_or_default()));
        Self { folder: folder.to_owned(), images: Images::named_in(&texts, read), texts }
    }

    /// All files by their paths, with the images in Base64.
    pub fn bundle(&self) -> BTreeMap<String, String> {
        let images =
            self.images.sound().map(|(path, it)| (path.to_owned(), it.base64().to_owned()));
        images.chain(self.texts.clone()).collect()
    }

    /// Reads `folder` of a workspace; `""` is all of it. Messages call the folder `shown`.
    pub fn stored(workspace: &Workspace, folder: &str, shown: &str) -> Result<Self, LessonError> {
        let mut paths = workspace.list(folder);
        paths.retain(|path| is_text(path));
        if paths.len() > MAX_FILES {
            return Err(LessonError(tr!(
                "{folder} holds more than {most} files, which is too many for a lesson.",
                folder = shown,
                most = MAX_FILES
            )));
        }
        let mut texts = BTreeMap::new();
        for path in paths {
            let bytes = workspace.read_at_most(&path, MAX_TEXT_SIZE)?;
            if let Some((name, bytes)) = inside(folder, &path).zip(bytes) {
                texts.insert(name.to_owned(), decode(&bytes));
            }
        }
        let lesson = workspace.within(folder);
        let read = |path: &str| lesson.read_at_most(path, Image::MAX_BYTES).map_err(|it| it.cause);
        Ok(Self { folder: shown.to_owned(), images: Images::named_in(&texts, read), texts })
    }

    /// Takes in the translated tasks and hints that a workspace has for this shipped lesson.
    /// Scripts are left out, so that nothing in a workspace can change what is checked.
    pub fn with_twins_from(mut self, workspace: &Workspace) -> Result<Self, LessonError> {
        let folder = format!("{}/{}", Languages::FOLDER, self.folder);
        let twins = Self::stored(workspace, &folder, &folder)?;
        let is_twin = |path: &str| path.ends_with(".md") && path.matches('.').count() == 2;
        self.texts.extend(twins.texts.into_iter().filter(|(path, _)| is_twin(path)));
        self.images.add(twins.images);
        Ok(self)
    }

    pub fn shown(&self, path: &str) -> String {
        format!("{}/{path}", self.folder)
    }

    /// The scripts that test the steps.
    pub fn checks(&self) -> BTreeMap<String, String> {
        let is_check = |path: &str| path.ends_with("/checks.rhai") || path.ends_with("/probe.rhai");
        let checks = self.texts.iter().filter(|(path, _)| is_check(path));
        checks.map(|(path, text)| (path.clone(), text.clone())).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    /// The texts below a subfolder, by their paths inside it.
    pub fn below(&self, folder: &str) -> BTreeMap<String, String> {
        let entry = |(path, text): (&String, &String)| {
            Some((inside(folder, path)?.to_owned(), text.clone()))
        };
        self.texts.iter().filter_map(entry).collect()
    }

    pub fn source(&self, path: &str) -> Result<Source, LessonError> {
        let name = self.shown(path);
        match self.texts.get(path) {
            Some(text) => Ok(Source::new(name, text)),
            None => Err(LessonError(tr!("The lesson needs the file {file}.", file = name))),
        }
    }

    /// A file's twin in the user's language, or else the file itself.
    pub fn translated(&self, path: &str) -> Result<Source, LessonError> {
        let original = self.source(path)?;
        Ok(language::twin_of(path).and_then(|twin| self.source(&twin).ok()).unwrap_or(original))
    }

    /// A file and all its twins.
    pub fn in_all_languages(&self, path: &str) -> Vec<Source> {
        let twins = self.paths().filter(|twin| language_of_twin(path, twin).is_some());
        std::iter::once(path).chain(twins).filter_map(|path| self.source(path).ok()).collect()
    }

    /// The starters in all languages, each with its path in the student's folder for the lesson.
    pub fn starters(&self) -> Vec<(String, String)> {
        let starter = |(path, text): (&String, &String)| {
            let (folder, file) = split(path);
            let is = |name: &str| file == name || language_of_twin(name, file).is_some();
            match folder {
                "" if is(HELPERS) => Some((HELPERS.to_owned(), text.clone())),
                _ if file == QUESTION => Some((file_of(folder), question::starter(folder))),
                _ => is("starter.rhai").then(|| (file_of(folder), text.clone())),
            }
        };
        let codes = language::built_in().into_iter().chain([language::current()]);
        let usual =
            codes.map(|code| (HELPERS.to_owned(), language::speaking(&code, usual_helpers)));
        self.texts.iter().filter_map(starter).chain(usual).collect()
    }

    pub fn json<T: stored::Format>(&self, path: &str) -> Result<T, LessonError> {
        let source = self.source(path)?;
        stored::from_json(&source.text).map_err(|error| unreadable(&source.name, &error))
    }

    /// The translations in `texts.de.json` and its like in a subfolder; `""` is the top.
    pub fn catalog(&self, folder: &str) -> Result<Catalog, LessonError> {
        let texts = self.texts.iter();
        let files = texts.filter_map(|(path, text)| Some((inside(folder, path)?, text.as_str())));
        Catalog::from_files(files)
            .map_err(|error| unreadable(&self.shown(&error.file), &error.reason))
    }
}

pub(crate) fn is_text(path: &str) -> bool {
    [".rhai", ".md", ".json"].iter().any(|ending| path.ends_with(ending))
}

fn unreadable(file: &str, reason: &dyn std::fmt::Display) -> LessonError {
    LessonError(tr!("Could not read {file}. {reason}", file, reason))
}

/// `de`, if `twin` is `task.de.md` and `path` is `task.md`.
fn language_of_twin<'a>(path: &str, twin: &'a str) -> Option<&'a str> {
    let (stem, extension) = path.rsplit_once('.')?;
    let (code, rest) = twin.strip_prefix(stem)?.strip_prefix('.')?.split_once('.')?;
    (rest == extension).then_some(code)
}
