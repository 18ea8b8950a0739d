//! Returning a whole class's marks, and the gradebook as a file.

use egui::{Popup, Ui};

use crate::classroom::feedback::Gradebook;
use crate::classroom::marking::{Marks, ReturnFile};
use crate::live::LiveGradebook;
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::is_narrow;
use crate::ui::widgets::{self, Icon, IconButton, Tone};

/// `marks` are `None` until everybody has some.
pub fn button(
    ui: &mut Ui,
    marks: Option<&Marks>,
    gradebook: &mut LiveGradebook,
    shell: &mut Shell,
) {
    let marks = marks.filter(|marks| !marks.students.is_empty());
    let button = IconButton::new(Icon::Comment, tr!("Return to the class"));
    let button = button.with_text_if(!is_narrow(ui.ctx())).framed();
    let button = ui.add_enabled(marks.is_some(), button);
    let Some(marks) = marks else { return };
    Popup::menu(&button).show(|ui| {
        if gradebook.has_server() {
            if widgets::menu_item(ui, tr!("Return everybody's marks now")) {
                return_all(marks, gradebook);
                shell.toast(Tone::Good, tr!("The marks are on their way to the students."));
                warn_of_drafts(marks, gradebook, shell);
            }
            return;
        }
        if widgets::menu_item(ui, tr!("Return everybody's marks, and save the files (zip)")) {
            return_all(marks, gradebook);
            save_all(marks, gradebook, shell);
        }
        if widgets::menu_item(ui, tr!("Save the files without returning more marks (zip)")) {
            save_all(marks, gradebook, shell);
        }
    });
}

fn return_all(marks: &Marks, gradebook: &mut LiveGradebook) {
    for student in &marks.students {
        for (subject, assessment) in marks.assessments(student, student.feedback(gradebook.book()))
        {
            let (key, name) = (&student.submission.key, student.name());
            gradebook.write(key, name, |writer| writer.return_marks(&subject, Some(assessment)));
        }
    }
}

fn save_all(marks: &Marks, gradebook: &LiveGradebook, shell: &mut Shell) {
    let files = marks.return_files(gradebook.book());
    if files.is_empty() {
        shell.toast(Tone::Info, tr!("Nobody has a comment or returned marks yet."));
    } else if let Some(zip) = shell.report(ReturnFile::zip(&files)) {
        shell.save_file(&format!("{}.zip", Marks::RETURNS), zip);
    }
    warn_of_drafts(marks, gradebook, shell);
}

fn warn_of_drafts(marks: &Marks, gradebook: &LiveGradebook, shell: &mut Shell) {
    let students = marks.students.iter().filter(|it| {
        it.feedback(gradebook.book()).drafts().values().any(|draft| !draft.text.is_empty())
    });
    let names: Vec<&str> = students.map(|student| student.name()).collect();
    if !names.is_empty() {
        let text = tr!(
            "Drafts of comments are not passed on. You have some for: {names}.",
            names = names.join(", ")
        );
        shell.toast(Tone::Warning, text);
    }
}

/// A gradebook could be among the files that students have handed in, so none is taken unasked.
/// Gives whether the question stays open.
pub fn offer(ui: &Ui, file: &Gradebook, gradebook: &mut LiveGradebook, shell: &mut Shell) -> bool {
    widgets::modal(ui.ctx(), &tr!("Take in this gradebook?"), |ui| {
        ui.label(tr!("Its comments and points are joined with yours. Take it in only if you have saved it yourself, since anybody could write such a file."));
        if widgets::primary(ui, tr!("Take it in")) {
            let count = gradebook.take_in(file);
            let text = tr!(
                "Took in the feedback for {count} of {all} students.",
                count,
                all = file.students.len()
            );
            shell.toast(Tone::Good, text);
            ui.close();
        }
    })
}
