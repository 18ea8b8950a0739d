//! Reviews and checks a mode's scripts in the background.

use egui::Context;

use crate::base::{Diagnostic, Source};
use crate::lesson::CheckJob;
use crate::mode::{Manifest, Mode};
use crate::ui::drawer::Checked;
use crate::ui::editor::Editor;
use crate::ui::waiting::Waiting;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Results {
    /// The file that was in front at the last review. `None` once that is out of date.
    reviewed_for: Option<String>,
    reviewing: Waiting<Vec<Diagnostic>>,
    reviewed: Vec<Diagnostic>,
    /// The files of checks that are still to run, the next one last. `None` before they are known.
    waiting: Option<Vec<CheckJob>>,
    checking: Waiting<Checked>,
    /// These take the place of `checked` once they are complete.
    gathered: Vec<Checked>,
    checked: Vec<Checked>,
}

impl Results {
    /// The scripts have changed.
    pub fn outdate(&mut self) {
        *self = Self { checked: std::mem::take(&mut self.checked), ..Self::default() };
    }

    pub fn checked(&self) -> &[Checked] {
        &self.checked
    }

    pub fn is_checking(&self) -> bool {
        self.waiting.is_none() || self.checking.is_busy()
    }

    pub fn reviewed(&self) -> Option<&[Diagnostic]> {
        (!self.reviewing.is_busy()).then_some(&self.reviewed)
    }

    /// Gives the mode's manifest whenever it has been read anew.
    pub fn tick(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        name: &str,
        editor: &Editor,
    ) -> Option<Manifest> {
        let mut manifest = None;
        let in_front = editor.current().unwrap_or_default();
        if self.reviewed_for.replace(in_front.to_owned()).as_deref() != Some(in_front) {
            let mode = Mode::load(workspace, name);
            manifest = mode.as_ref().ok().map(|mode| mode.manifest.clone());
            let in_front = Source::new(in_front, editor.text_of(in_front).unwrap_or_default());
            self.reviewing
                .start(move || mode.map_or_else(|it| vec![it], |it| review(&it, in_front)));
        }
        if let Some(reviewed) = self.reviewing.poll(ctx) {
            self.reviewed = reviewed;
        }
        self.check(ctx, workspace, name);
        manifest
    }

    /// One file at a time, so that the browser can draw in between.
    fn check(&mut self, ctx: &Context, workspace: &Workspace, name: &str) {
        if self.waiting.is_none() {
            // Why a mode does not load shows in the review.
            let jobs = CheckJob::of_mode(workspace, name).unwrap_or_default();
            self.waiting = Some(jobs.into_iter().rev().collect());
        } else if let Some(checked) = self.checking.poll(ctx) {
            self.gathered.push(checked);
        } else {
            return;
        }
        match self.waiting.as_mut().and_then(Vec::pop) {
            Some(job) => self.checking.start(move || Checked::run(job)),
            None => self.checked = std::mem::take(&mut self.gathered),
        }
        ctx.request_repaint();
    }
}

/// A bot or a spare rule is a program of its own. A file of checks is judged by running it.
fn review(mode: &Mode, in_front: Source) -> Vec<Diagnostic> {
    let mut problems = crate::analysis::lint(&mode.sources, &crate::check::environment());
    let stands_alone = in_front.name.ends_with(".rhai")
        && !in_front.name.contains("/checks/")
        && mode.sources.iter().all(|source| source.name != in_front.name);
    if stands_alone {
        problems.extend(crate::analysis::lint(&[in_front], &crate::check::environment()));
    }
    problems
}
