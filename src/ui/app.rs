//! The frame around the pages: it watches the workspace, follows routes and passes files on.

use std::sync::mpsc::{Receiver, channel};

use egui::{Align2, CentralPanel, Context, Frame, Id, LayerId, Order, Ui};

use super::files::{Answer, PickedFile, Picker, Reply};
use super::people::{Greeting, HandInDialog, RenameDialog};
use super::safety::{self, Safety};
use super::shell::Wish;
use super::teacher::{adopt_class_file, is_class_file};
use super::theme::{self, palette};
use super::widgets::Tone;
use super::{Page, Route, Shell, pages, settings};
use crate::assistant::Machine;
use crate::lesson::{HandIn, people};
use crate::tr;
use crate::workspace::people::{FOLDER, Habits};
use crate::workspace::{Languages, Settings, Watcher, Workspace};

pub struct App {
    shell: Shell,
    route: Route,
    /// `None` until the first frame, and while the greeting shows.
    page: Option<Box<dyn Page>>,
    /// It stands in front of the route.
    greeting: Option<Greeting>,
    /// Whether the machine held work that the person in front of the screen has not claimed.
    found_work: bool,
    /// Whether it was started for one game, on a machine that only one person uses.
    opens_game_alone: bool,
    /// The place of the workspace that last got the class file of the start.
    given_class: Option<String>,
    hand_in: Option<HandInDialog>,
    rename: Option<RenameDialog>,
    safety: Safety,
    /// With the place of the workspace that it watches.
    watcher: (String, Watcher),
    answers: Receiver<Answer>,
}

/// How the app was started.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub route: Route,
    /// Leaving the first page's game closes the window.
    pub only_this: bool,
    /// The workspace is known to be that of the person in front of the screen, so nobody is asked.
    pub knows_person: bool,
    /// Class settings for whoever is going to work, such as those that a link names.
    pub class_file: Option<PickedFile>,
    /// The browser deletes the site's storage after a week without a visit.
    pub storage_expires: bool,
    /// Holds in place of the setting, until the user picks a language.
    pub language: Option<String>,
    /// On the web, the page's address up to its `#`.
    pub link_base: Option<String>,
    /// Every new game gets this seed. Without it, each gets its own.
    pub seed: Option<u64>,
    /// The assistant's variables and key.
    pub machine: Machine,
}

impl App {
    pub fn new(
        context: &Context,
        workspace: Workspace,
        mut start: Start,
        picker: Box<dyn Picker>,
    ) -> Self {
        theme::install_fonts(context);
        // The zoom is a setting, so its keys are handled with the settings.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let mut workspace = workspace.holding_unsaved();
        if !start.knows_person && workspace.place().is_empty() {
            let Habits { last, owner } = Habits::load(&workspace);
            let wanted = workspace.within(owner.as_ref().unwrap_or(&last));
            if wanted.place().is_empty() || wanted.exists(Settings::FILE) {
                (workspace, start.knows_person) = (wanted, owner.is_some());
            }
        }
        let found_work = !start.knows_person && !people::present(&workspace).is_empty();
        let opens_game_alone = start.only_this && workspace.machine().list(FOLDER).is_empty();
        let watcher = watch(&workspace, context);
        let (sender, answers) = channel();
        let reply = Reply { answers: sender, context: context.clone() };
        let shell = Shell::new(workspace, start, picker, reply);
        let (page, greeting, given_class, hand_in, rename, safety) = Default::default();
        Self {
            shell,
            route: Route::Home,
            page,
            greeting,
            found_work,
            opens_game_alone,
            given_class,
            hand_in,
            rename,
            safety,
            watcher,
            answers,
        }
    }

    /// The place that is open.
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn go(&mut self, route: Route) {
        self.shell.go(route);
    }

    pub fn warn(&mut self, problem: String) {
        self.shell.toast(Tone::Bad, problem);
    }

    fn save_page(&mut self) {
        if let Some(page) = &mut self.page {
            page.save(&mut self.shell);
        }
    }

    fn follow_route(&mut self) {
        let Some(route) = self.shell.next.take() else { return };
        if self.page.is_some() {
            self.save_page();
            self.shell.start.only_this = false;
        }
        // A hand-in says whose work it is. A teacher's lesson does not.
        let is_nameless =
            |file: &PickedFile| HandIn::from_bytes(&file.bytes).is_ok_and(|it| it.name.is_empty());
        let is_import = matches!(&route, Route::Import(file) if !is_nameless(file));
        self.greeting =
            self.greeting.take().or_else(|| self.greeting_for(&route)).filter(|_| !is_import);
        self.page = None;
        if self.greeting.is_none() {
            self.adopt_class_of_start();
            self.page = Some(pages::open(&route, &mut self.shell));
        }
        self.route = route;
    }

    /// The question of who is working is due once: before anybody's work shows, or at a lesson.
    fn greeting_for(&self, route: &Route) -> Option<Greeting> {
        if self.shell.start.knows_person {
            return None;
        }
        let is_lesson = matches!(route, Route::Lesson { .. });
        if !self.found_work {
            return is_lesson.then(|| Greeting::for_newcomer(&self.shell));
        }
        // A game that was named on the command line opens at once where only one person works.
        let is_game =
            matches!(route, Route::Mode(_) | Route::Saved(_) | Route::Watch(_) | Route::Code(_));
        let is_plain = is_game && self.opens_game_alone;
        (!is_plain).then(|| Greeting::at_start(&self.shell))
    }

    /// Each person who works in this window gets them once.
    fn adopt_class_of_start(&mut self) {
        let place = self.shell.workspace.place().to_owned();
        if let Some(file) = self.shell.start.class_file.clone()
            && self.given_class.replace(place.clone()) != Some(place)
        {
            adopt_class_file(&file, &mut self.shell);
        }
    }

    fn grant_wish(&mut self) {
        let Some(wish) = self.shell.wish.take() else { return };
        self.save_page();
        match wish {
            Wish::HandIn => self.hand_in = Some(HandInDialog::default()),
            Wish::Leave => self.hand_in = Some(HandInDialog::for_leaving()),
            Wish::Rename => self.rename = Some(RenameDialog::new(&self.shell)),
            Wish::SomeoneElse => self.greet_someone_else(),
        }
    }

    fn greet_someone_else(&mut self) {
        (self.page, self.hand_in, self.rename) = Default::default();
        self.greeting = Some(Greeting::for_someone_else(&self.shell));
        (self.shell.start.knows_person, self.found_work) = (false, true);
        self.route = match &self.route {
            Route::Lesson { name, .. } => Route::Lesson { name: name.clone(), step: None },
            _ => Route::Home,
        };
    }

    fn take_files(&mut self, context: &Context) {
        for file in context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)) {
            self.shell.picker.dropped(file, self.shell.reply.clone());
        }
        while let Ok(answer) = self.answers.try_recv() {
            let shell = &mut self.shell;
            match answer {
                Answer::File(file) => self.open_file(file),
                Answer::Folder(folder) => {
                    self.page.iter_mut().for_each(|page| page.open_folder(folder.clone(), shell))
                }
                Answer::Saved(name) => {
                    shell.toast(Tone::Good, tr!("Saved as {file}.", file = name))
                }
                Answer::NoDialog(file) => save_in_workspace(&file, shell),
                Answer::Failed(reason) => shell.toast(Tone::Bad, reason),
            }
        }
    }

    fn open_file(&mut self, file: PickedFile) {
        if self.leave_with(&file) {
            return;
        }
        let shell = &mut self.shell;
        if is_class_file(&file) {
            match self.greeting {
                Some(_) => (shell.start.class_file, self.given_class) = (Some(file), None),
                None => adopt_class_file(&file, shell),
            }
            return;
        }
        let page =
            self.page.as_mut().filter(|page| page.takes_hand_ins() || !pages::is_hand_in(&file));
        if !page.is_some_and(|page| page.open_file(&file, shell)) {
            pages::open_file(file, shell);
        }
    }

    /// Removes the person's work if the dialog for leaving has asked for this file. Gives whether
    /// it has.
    fn leave_with(&mut self, file: &PickedFile) -> bool {
        let Some(mut dialog) = self.hand_in.take() else { return false };
        let Some(kept) = dialog.proof_in(file) else { return false };
        // An open page would write its files again.
        self.save_page();
        self.page = None;
        match kept.and_then(|kept| people::remove(&self.shell.workspace, &kept)) {
            Ok(()) => {
                self.shell.work_as(self.shell.workspace.machine().clone());
                self.shell.context().data_mut(|data| data.clear());
                self.greet_someone_else();
                self.shell.toast(
                    Tone::Good,
                    tr!("Your work is removed from this computer. Take the file with you."),
                );
            }
            Err(error) => {
                dialog.refuse(&error);
                self.hand_in = Some(dialog);
                self.shell.go(self.route.clone());
            }
        }
        true
    }

    fn content(&mut self, ui: &mut Ui) {
        if let Some(greeting) = &mut self.greeting {
            if let Some(workspace) = greeting.ui(ui, &mut self.shell) {
                self.greeting = None;
                self.shell.work_as(workspace);
                self.shell.go(self.route.clone());
            }
        } else if let Some(page) = &mut self.page {
            page.ui(ui, &mut self.shell);
            if let Some(route) = page.route() {
                self.route = route;
            }
        }
    }

    fn dialogs(&mut self, context: &Context) {
        if let Some(mut dialog) = self.shell.settings_dialog.take() {
            self.shell.settings_dialog = dialog.stays_open(&mut self.shell).then_some(dialog);
        }
        self.hand_in.take_if(|dialog| !dialog.stays_open(&mut self.shell));
        self.rename.take_if(|dialog| !dialog.stays_open(&mut self.shell));
        self.safety.dialog(context, &mut self.shell);
    }

    fn watch_workspace(&mut self) {
        if self.watcher.0 != self.shell.workspace.place() {
            self.watcher = watch(&self.shell.workspace, self.shell.context());
        }
        self.shell.changed = self.watcher.1.changes();
        // Another window's import or choice sets a version aside.
        if self.shell.changed.iter().any(|path| path.starts_with("set-aside/")) {
            self.shell.find_conflicts();
        }
        if self.shell.changed.iter().any(|path| path == Settings::FILE) {
            self.shell.reload_settings();
        }
        if self.shell.changed.iter().any(|path| Languages::code_of(path).is_some()) {
            self.shell.load_languages();
        }
        for damage in self.shell.workspace.take_damage() {
            self.shell.toast(Tone::Bad, damage.to_string());
        }
    }
}

impl eframe::App for App {
    /// It also runs while the window is minimised, and can be closed from there.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) {
            self.save_page();
            self.safety.guard_closing(&self.shell);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.watch_workspace();
        theme::apply(&context, self.shell.settings());
        ui.set_style(context.global_style());
        self.take_files(&context);
        self.grant_wish();
        self.follow_route();
        self.shell.is_greeting = self.greeting.is_some();
        settings::zoom_by_keys(&mut self.shell);
        let save_problem = self.shell.workspace.save_problem();
        if self.greeting.is_none() {
            safety::banner(
                ui,
                &mut self.shell,
                self.page.as_ref().is_some_and(|it| it.shows_conflicts()),
            );
        }
        let frame = Frame::new().fill(palette(ui).background);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| self.content(ui));
        self.dialogs(&context);
        self.safety.tick(&self.shell);
        self.shell.toasts.show(&context);
        invite_drop(ui);
        if self.shell.workspace.save_problem() != save_problem {
            context.request_repaint();
        }
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.save_page();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.save_page();
    }
}

fn watch(workspace: &Workspace, context: &Context) -> (String, Watcher) {
    let context = context.clone();
    (workspace.place().to_owned(), Watcher::new(workspace, move || context.request_repaint()))
}

/// Keeps a file under a name that is still free.
fn save_in_workspace(file: &PickedFile, shell: &mut Shell) {
    let path = shell.workspace.free_path(&format!("exports/{}", file.name));
    let answer = match shell.workspace.write_bytes(&path, &file.bytes) {
        Ok(()) => match shell.workspace.why_unsaved(&path) {
            None => Answer::Saved(shell.workspace.shown(&path)),
            Some(error) => Answer::Failed(error.to_string()),
        },
        Err(error) => Answer::Failed(error.to_string()),
    };
    shell.reply.send(answer);
}

fn invite_drop(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (palette, window) = (palette(ui), ui.ctx().content_rect());
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
    let (fill, border) = (palette.background.gamma_multiply(0.88), (2.0, palette.accent));
    painter.rect(window.shrink(8.0), 16, fill, border, egui::StrokeKind::Inside);
    let text = tr!("Drop it to open it");
    painter.text(window.center(), Align2::CENTER_CENTER, text, theme::bold(24.0), palette.text);
}
