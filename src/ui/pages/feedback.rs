//! All of a student's feedback: returned marks, and then the comments, the newest first.

use egui::Ui;

use crate::classroom::feedback::{Comment, Feedback};
use crate::classroom::lessons;
use crate::mode::tournament;
use crate::tr;
use crate::ui::feedback::{assessment, quoted_line, typed_text};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, card, strong};
use crate::ui::{Page, Route, Shell, sheet, top_bar};
use crate::workspace::Workspace;

#[derive(Default)]
pub struct FeedbackPage {
    /// What was unread when the page opened, or has come since.
    new: Feedback,
}

impl FeedbackPage {
    fn content(&self, ui: &mut Ui, shell: &mut Shell) {
        let (returned, comments) =
            (shell.inbox.received().returned(), shell.inbox.received().comments());
        let (new_marks, new_comments) = (self.new.returned(), self.new.comments());
        if returned.is_empty() && comments.is_empty() {
            ui.label(tr!("Your teacher's comments and marks will be here. If you have got them as a file, drop it onto this window."));
        }
        for (subject, marks) in &returned {
            card(ui, |ui| {
                heading(
                    ui,
                    tr!("Marks for {title}", title = marks.title),
                    new_marks.contains_key(subject),
                );
                assessment(ui, marks);
            });
        }
        for (id, comment) in comments.iter().rev() {
            card(ui, |ui| {
                heading(ui, comment.place(), new_comments.contains_key(id));
                comment.line.iter().for_each(|line| quoted_line(ui, line.code()));
                typed_text(ui, &comment.text);
                if ui.button(tr!("Open the script")).clicked() {
                    shell.go(route_to(comment, &shell.workspace));
                }
            });
        }
    }
}

impl Page for FeedbackPage {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !shell.inbox.unread().is_empty() {
            self.new.join(shell.inbox.unread());
            let read = shell.inbox.mark_read(&shell.workspace);
            shell.report(read);
        }
        top_bar(ui, shell, &tr!("Feedback from my teacher"), |_, _| {});
        sheet(ui, 640.0, |ui| self.content(ui, shell));
    }
}

fn heading(ui: &mut Ui, text: String, is_new: bool) {
    ui.horizontal_wrapped(|ui| {
        ui.label(strong(text));
        if is_new {
            widgets::badge(ui, tr!("New"), palette(ui).accent);
        }
    });
}

fn route_to(comment: &Comment, workspace: &Workspace) -> Route {
    let mut folders = comment.file.split('/').map(str::to_owned);
    let name = folders.next().unwrap_or_default();
    match name.as_str() {
        "modes" => Route::Scripts(folders.next().unwrap_or_default()),
        "bots" => tournament::shipped_mode().map_or(Route::Home, |mode| Route::Scripts(mode.name)),
        _ => {
            let steps = lessons::load(workspace, &name).map(|it| it.steps).unwrap_or_default();
            let step = steps.iter().find(|step| step.file == comment.file).map(|step| step.key());
            Route::Lesson { name, step }
        }
    }
}
