//! Feedback arrives in a student's window.

use egui::{Frame, Panel, Ui};

use crate::classroom::feedback::{Feedback, Inbox};
use crate::tr;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Tone};
use crate::ui::{PickedFile, Route, Shell};
use crate::workspace::path::file_name;

/// Says what is new, at the bottom of the window, until the student has read or dismissed it.
pub fn unread_notice(ui: &mut Ui, shell: &mut Shell) {
    let unread = shell.inbox.unread();
    if unread.is_empty() || shell.is_greeting {
        return;
    }
    let (comments, has_marks) = (unread.comments(), !unread.returned().is_empty());
    let marks = has_marks.then(|| tr!("Your teacher has returned your marks."));
    let comments = comments.values().last().map(|newest| {
        tr!(
            "Your teacher has written a comment on {file}."
                | "Your teacher has written {count} comments, the last on {file}.",
            count = comments.len(),
            file = file_name(&newest.file)
        )
    });
    let text = marks.into_iter().chain(comments).collect::<Vec<_>>().join(" ");
    let buttons = |ui: &mut Ui| {
        (ui.button(tr!("Read the feedback")).clicked(), ui.button(tr!("Dismiss")).clicked())
    };
    let frame = Frame::new().fill(palette(ui).background).inner_margin(6);
    let panel = Panel::bottom("new feedback").frame(frame).show_separator_line(false);
    let (reads, dismisses) =
        panel.show(ui, |ui| widgets::banner_with(ui, Tone::Info, text, buttons)).inner;
    if reads {
        shell.go(Route::Feedback);
    } else if dismisses {
        let read = shell.inbox.mark_read(&shell.workspace);
        shell.report(read);
    }
}

/// Takes in a return file, if it is for the person who is working.
pub fn import_return_file(file: &PickedFile, shell: &mut Shell) {
    if shell.is_greeting {
        return shell
            .toast(Tone::Bad, tr!("First say who you are, and then open your feedback again."));
    }
    let imported =
        Feedback::from_bytes(&file.bytes).and_then(|it| Inbox::import(&shell.workspace, &it));
    let Some(inbox) = shell.report(imported) else { return };
    if inbox.unread().is_empty() {
        shell.toast(Tone::Info, tr!("The file holds no new feedback."));
    }
    shell.inbox.set(inbox);
    shell.go(Route::Feedback);
}
