//! Points for one student, their own modes, and all comments that they have got.

use std::sync::Arc;

use egui::Ui;

use super::Viewed;
use crate::classroom::{Creation, HandIn, ScriptAccess};
use crate::live::LiveClass;
use crate::tr;
use crate::ui::Shell;
use crate::ui::creation::CreationView;
use crate::ui::feedback::Review;
use crate::ui::pages::class::marks::ClassMarks;
use crate::ui::widgets::{self, Tone, section};

#[derive(Default)]
pub(super) struct OwnModes {
    /// The work that they were found in.
    work: Arc<HandIn>,
    creations: Vec<Creation>,
    /// It fills the page.
    pub played: Option<CreationView>,
}

impl Viewed {
    pub(super) fn review<'a>(&'a self, class: &'a mut LiveClass) -> Review<'a> {
        Review::new(&mut class.gradebook, &self.key, &self.work.name)
    }
}

pub(super) fn points(
    ui: &mut Ui,
    viewed: &Viewed,
    class: &mut LiveClass,
    marks: &mut ClassMarks,
    shell: &mut Shell,
) {
    let lesson = &viewed.lesson;
    section(ui, &lesson.title);
    match marks.mark_of(class, viewed.student, &lesson.name, shell) {
        Ok(Some(mark)) => viewed.review(class).rubric(ui, &lesson.name, &lesson.title, Some(mark)),
        Ok(None) => drop(ui.weak(tr!("The checks are running."))),
        Err(error) => widgets::banner(ui, Tone::Bad, error.to_string()),
    }
    section(ui, tr!("Comments"));
    viewed.review(class).beside().all_comments(ui);
}

impl OwnModes {
    pub fn ui(&mut self, ui: &mut Ui, viewed: &Viewed, class: &mut LiveClass, shell: &Shell) {
        if !Arc::ptr_eq(&self.work, &viewed.work) {
            (self.work, self.creations) = (viewed.work.clone(), Creation::all_in(&viewed.work));
        }
        let view = |it: &Creation| CreationView::new(it.clone(), ScriptAccess::Open, shell);
        self.played = viewed.review(class).beside().creations(ui, &self.creations).map(view);
    }
}
