//! Tells the files that a lesson has written from those that a student has.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Content, HandIn};
use crate::classroom::ClassSettings;
use crate::lesson::discovery::{LESSONS, files_of, shipped_names};
use crate::lesson::earlier_starters::EARLIER_STARTERS;
use crate::lesson::files::LessonFiles;
use crate::lesson::names;
use crate::workspace::Workspace;
use crate::workspace::path::inside;

/// The student's path and the text of each starter, in every language.
#[derive(Clone)]
pub(super) struct Starters(BTreeSet<(String, String)>);

static SHIPPED: LazyLock<Starters> = LazyLock::new(|| {
    let mut starters = Starters(EARLIER_STARTERS.iter().cloned().collect());
    for name in shipped_names() {
        starters.add(&name, &LessonFiles::shipped(&format!("{LESSONS}/{name}")));
    }
    starters
});

impl Starters {
    /// The starters of the shipped lessons and of those that the copies carry. No lesson is
    /// loaded, since a student may have written it.
    pub fn of(copies: &[&HandIn]) -> Self {
        let mut starters = SHIPPED.clone();
        for copy in copies {
            for (name, texts) in copy.class.iter().flat_map(|class| &class.lessons) {
                starters.add(name, &LessonFiles::of_texts(name, texts.clone()));
            }
            for (path, content) in copy.files.iter().filter(|(path, _)| path.ends_with(".rhai")) {
                if let Some((name, path)) = inside(LESSONS, path).and_then(|it| it.split_once('/'))
                {
                    let texts = [(path.to_owned(), content.decoded())].into();
                    starters.add(name, &LessonFiles::of_texts(name, texts));
                }
            }
        }
        starters
    }

    /// Adds the lessons that a workspace only points to.
    pub fn with_those_of(mut self, workspace: &Workspace) -> Self {
        let class = ClassSettings::load(workspace).unwrap_or_default();
        let names = names(workspace, &class.lessons).into_iter();
        for name in names.filter(|name| !shipped_names().contains(name)) {
            if let Ok(files) = files_of(workspace, &class.lessons, &name) {
                self.add(&name, &files);
            }
        }
        self
    }

    fn add(&mut self, lesson: &str, files: &LessonFiles) {
        let starters = files.starters().into_iter();
        self.0.extend(
            starters.map(|(file, text)| (format!("{lesson}/{file}"), text.trim().to_owned())),
        );
    }

    /// An emptied script counts as one: a crash or a full stick can leave that.
    pub fn has(&self, path: &str, content: &Content) -> bool {
        if !path.ends_with(".rhai") || inside(LESSONS, path).is_some() {
            return false;
        }
        let text = content.decoded().trim().to_owned();
        text.is_empty() || self.0.contains(&(path.to_owned(), text))
    }
}
