//! The lesson and the route that a class is marked by.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::roster::Submitter;
use super::upload::Upload;
use crate::classroom::ClassSettings;
use crate::lesson::{Lesson, LessonError, Scheme, names};
use crate::tr;
use crate::workspace::Workspace;

/// What the teacher has settled before any work is read.
#[derive(Clone, Debug)]
pub struct Setup {
    /// All that the teacher has, to tell which one a script is for. The first is to be marked.
    pub(super) lessons: Vec<Arc<Lesson>>,
    scheme: Scheme,
    has_class: bool,
    is_lesson_chosen: bool,
}

impl Setup {
    /// Without a `lesson`, it is the class's. Class settings that cannot be used are refused.
    pub fn new(
        workspace: &Workspace,
        class: Option<ClassSettings>,
        lesson: Option<&str>,
    ) -> Result<Self, LessonError> {
        let (has_class, is_lesson_chosen) = (class.is_some(), lesson.is_some());
        let class = class.unwrap_or_default();
        class.check(workspace)?;
        let load = |name: &str| class.load_lesson(workspace, name).map(Arc::new);
        let lesson = load(lesson.unwrap_or(&class.lesson))?;
        let mut others = BTreeSet::from_iter(names(workspace, &class.lessons));
        others.remove(&lesson.name);
        let others = others.iter().filter_map(|name| load(name).ok());
        let lessons = std::iter::once(lesson.clone()).chain(others).collect();
        Ok(Self { lessons, scheme: class.scheme(&lesson)?, has_class, is_lesson_chosen })
    }

    /// The teacher's lesson and route. A teacher without class settings gets those that most
    /// students worked under, with a sentence that says so.
    pub(super) fn decide(&self, people: &[Submitter]) -> (Arc<Lesson>, Scheme, Option<String>) {
        let teachers = (self.lessons[0].clone(), self.scheme.clone(), None);
        if self.has_class {
            return teachers;
        }
        let uploads: Vec<&Upload> = people.iter().filter_map(|it| it.newest(None)).collect();
        let mut votes: BTreeMap<(usize, BTreeSet<u32>), usize> = BTreeMap::new();
        for vote in uploads.iter().filter_map(|upload| self.vote_of(upload)) {
            *votes.entry(vote).or_default() += 1;
        }
        let majority =
            votes.into_iter().find(|(_, count)| *count >= 2 && 2 * count > uploads.len());
        let Some(((index, route), count)) = majority else { return teachers };
        let lesson = self.lessons[index].clone();
        let remark = tr!(
            "You have no class settings, so the marks follow those that {count} of {all} students worked under: the lesson {lesson}, steps {steps}.",
            count,
            all = uploads.len(),
            lesson = lesson.name,
            steps = listed(&route)
        );
        (lesson, Scheme { route }, Some(remark))
    }

    /// A lesson by its place in `lessons`, and a route.
    fn vote_of(&self, upload: &Upload) -> Option<(usize, BTreeSet<u32>)> {
        self.lessons.iter().enumerate().find_map(|(index, lesson)| {
            let is_meant = match &upload.hand_in.class {
                _ if self.is_lesson_chosen => index == 0,
                Some(class) => class.lesson == lesson.name,
                None => true,
            };
            Some((index, upload.route_in(lesson).filter(|_| is_meant)?))
        })
    }
}

impl Upload {
    /// The route that the student worked under, if the work tells.
    pub(super) fn route_in(&self, lesson: &Lesson) -> Option<BTreeSet<u32>> {
        if let Some(class) = &self.hand_in.class {
            return Some(class.scheme(lesson).ok()?.route);
        }
        // Hand-ins of version 1 carry no settings, but mark the steps that the route left out.
        let progress = self.hand_in.progress.get(&lesson.name)?;
        let on_route = lesson.numbered().filter(|step| !progress.of(step).off_route);
        let route: BTreeSet<u32> = on_route.filter_map(|step| step.number).collect();
        (1..lesson.numbered().count()).contains(&route.len()).then_some(route)
    }
}

pub(super) fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
