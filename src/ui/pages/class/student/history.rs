//! The versions of a student's script that the server has kept, and what each has changed.

use std::time::Duration;

use egui::Ui;

use super::Viewed;
use super::code::start_of;
use crate::live::LiveClass;
use crate::remote::api::work::{FetchHistory, ScriptVersion};
use crate::remote::{RemoteError, Response};
use crate::tr;
use crate::ui::editor::show_diff;
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::workspace::now;

/// Seconds between two fetches while the student types.
const REST: f64 = 2.0;

#[derive(Default)]
pub(super) struct History {
    path: String,
    /// The revision of the student's work that was asked for.
    revision: Option<u64>,
    next_call: f64,
    response: Response<Vec<ScriptVersion>>,
    /// The newest first.
    versions: Option<Result<Vec<ScriptVersion>, RemoteError>>,
    /// Counted from the oldest, so that it holds while new ones come. `None` is the newest.
    chosen: Option<usize>,
}

impl History {
    pub fn ui(&mut self, ui: &mut Ui, viewed: &Viewed, class: &LiveClass) {
        self.fetch(viewed, class, ui.ctx().time());
        let versions = match &self.versions {
            Some(Ok(versions)) if !versions.is_empty() => versions,
            Some(Ok(_)) => return drop(ui.weak(tr!("This script has not been changed yet."))),
            Some(Err(error)) => return widgets::banner(ui, Tone::Bad, error.to_string()),
            None => return drop(ui.weak(tr!("Asking the server."))),
        };
        let count = versions.len();
        let number = self.chosen.unwrap_or(count).min(count);
        let version = &versions[count - number];
        ui.horizontal_wrapped(|ui| {
            let mut button = |is_enabled, icon, label| {
                ui.add_enabled(is_enabled, IconButton::new(icon, label).framed()).clicked()
            };
            if button(number > 1, Icon::Back, tr!("Earlier version")) {
                self.chosen = Some(number - 1);
            }
            if button(number < count, Icon::Forward, tr!("Later version")) {
                self.chosen = Some(number + 1).filter(|next| *next < count);
            }
            ui.label(widgets::strong(tr!("Version {number} of {count}", number, count)));
            ui.weak(widgets::ago(Duration::from_millis(now().saturating_sub(version.time))));
        });
        let before = versions.get(count - number + 1).map_or(viewed.starter(), |it| &it.text);
        show_diff(ui, start_of(before), start_of(&version.text));
    }

    fn fetch(&mut self, viewed: &Viewed, class: &LiveClass, time: f64) {
        if self.path != viewed.path {
            *self = Self { path: viewed.path.clone(), ..Self::default() };
        }
        if let Some(reply) = self.response.poll() {
            self.revision.take_if(|_| reply.is_err());
            (self.versions, self.next_call) = (Some(reply), time + REST);
        }
        let revision = class.tile(viewed.student).map(|tile| tile.work_revision);
        if self.revision != revision && !self.response.is_busy() && self.next_call <= time {
            let call = FetchHistory { student: viewed.student, path: viewed.path.clone() };
            (self.revision, self.response) = (revision, class.client().call(&call));
        }
    }
}
