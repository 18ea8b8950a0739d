//! The frame around the pages: it watches the workspace, follows routes and passes files on.

mod files;
mod people;
mod sync;

use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, channel};

use egui::{CentralPanel, Context, Frame, Ui};

use super::files::{Answer, PickedFile, Picker, Reply};
use super::people::{Greeting, HandInDialog};
use super::theme::{self, palette};
use super::unsaved_work::{self, UnsavedGuard};
use super::widgets::{self, Tone};
use super::{Page, Route, Shell, Start, membership, pages, settings};
use crate::base::language;
use crate::classroom::people::present;
use crate::classroom::{ClassSettings, HandIn};
use crate::script;
use crate::service::Service;
use crate::workspace::people::{FOLDER, MachineUsers};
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
    /// Whether the page is a class server's, and has yet to open on a machine without work.
    offers_joining: bool,
    /// The place of the workspace that last got the class file of the start.
    given_class: Option<String>,
    hand_in: Option<HandInDialog>,
    unsaved_guard: UnsavedGuard,
    /// With the place of the workspace that it watches.
    watcher: (String, Watcher),
    /// The files that have changed since the last frame. A hidden window has none for a long time.
    changed: BTreeSet<String>,
    answers: Receiver<Answer>,
    /// Zip files and folders that wait for the teacher's page to open.
    for_marking: Vec<Answer>,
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
            let MachineUsers { last, owner } = MachineUsers::load(&workspace);
            let wanted = workspace.within(owner.as_ref().unwrap_or(&last));
            if wanted.place().is_empty() || wanted.exists(Settings::FILE) {
                (workspace, start.knows_person) = (wanted, owner.is_some());
            }
        }
        let found_work = !start.knows_person && !present(&workspace).is_empty();
        let opens_game_alone = start.only_this && workspace.machine().list(FOLDER).is_empty();
        let offers_joining = start.server.is_some() && !start.knows_person && !found_work;
        let watcher = watch(&workspace, context);
        let (sender, answers) = channel();
        let reply = Reply { answers: sender, context: context.clone() };
        let shell = Shell::new(workspace, start, picker, reply);
        Self {
            shell,
            route: Route::Home,
            page: None,
            greeting: None,
            found_work,
            opens_game_alone,
            offers_joining,
            given_class: None,
            hand_in: None,
            unsaved_guard: UnsavedGuard::default(),
            watcher,
            changed: BTreeSet::new(),
            answers,
            for_marking: Vec::new(),
        }
    }

    /// The place that is open.
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn service(&self) -> &Service {
        &self.shell.service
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
        let Some(mut route) = self.shell.next.take() else { return };
        if std::mem::take(&mut self.offers_joining) && route == Route::Home {
            route = Route::join();
        }
        if self.page.is_some() {
            self.save_page();
            self.shell.start.only_this = false;
        }
        // A card or a hand-in says whose work it is. A teacher's lesson does not.
        let is_nameless =
            |file: &PickedFile| HandIn::from_bytes(&file.bytes).is_ok_and(|it| it.name.is_empty());
        let names_person = matches!(&route, Route::Import(file) if !is_nameless(file))
            || matches!(route, Route::Join(_));
        self.greeting =
            self.greeting.take().or_else(|| self.greeting_for(&route)).filter(|_| !names_person);
        (self.page, self.shell.dialog) = (None, None);
        if self.greeting.is_none() {
            self.adopt_class_of_start();
            self.page = Some(pages::open(&route, &mut self.shell));
        }
        if route != Route::Teacher {
            self.for_marking.clear();
        }
        self.route = route;
        self.report_mode();
        self.shell.context().request_repaint();
    }

    fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.shell.service.poll();
        theme::apply(&context, self.shell.settings());
        ui.set_style(context.global_style());
        if self.is_paused() {
            // A page that is not drawn takes no input, and lets no time pass in its game.
            let frame = Frame::new().fill(palette(ui).background);
            CentralPanel::no_frame().frame(frame).show(ui, membership::pause_screen);
            self.unsaved_guard.dialog(&context, &mut self.shell);
            return self.unsaved_guard.tick(&self.shell);
        }
        self.watch_workspace();
        self.take_files(&context);
        self.handle_request();
        self.follow_route();
        let is_stranger = matches!(self.route, Route::Join(_)) && !self.shell.start.knows_person;
        self.shell.is_greeting = self.greeting.is_some() || is_stranger;
        settings::zoom_by_keys(&mut self.shell);
        let save_problem = self.shell.workspace.save_problem();
        let shows_conflicts = self.page.as_ref().is_some_and(|it| it.shows_conflicts());
        unsaved_work::banner(ui, &mut self.shell, shows_conflicts);
        if self.route != Route::Feedback {
            super::feedback::unread_notice(ui, &mut self.shell);
        }
        let frame = Frame::new().fill(palette(ui).background);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| self.content(ui));
        self.dialogs(&context);
        self.unsaved_guard.tick(&self.shell);
        self.schedule_sync();
        self.shell.toasts.show(&context);
        files::invite_drop(ui);
        if self.shell.workspace.save_problem() != save_problem {
            context.request_repaint();
        }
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
        let shell = &mut self.shell;
        if let Some(mut dialog) = shell.dialog.take() {
            let title = language::translate_own(dialog.title);
            if widgets::modal(context, &title, |ui| (dialog.content)(ui, shell)) {
                shell.dialog = Some(dialog);
            }
        }
        self.hand_in.take_if(|it| !widgets::modal(context, &it.title(), |ui| it.ui(ui, shell)));
        self.unsaved_guard.dialog(context, shell);
    }

    /// Gives what the watcher has found since the last call, and keeps it for the next frame.
    fn take_watched_changes(&mut self) -> Vec<String> {
        if self.watcher.0 != self.shell.workspace.place() {
            self.watcher = watch(&self.shell.workspace, self.shell.context());
            self.changed.clear();
        }
        let changed = self.watcher.1.changes();
        self.changed.extend(changed.iter().cloned());
        changed
    }

    fn watch_workspace(&mut self) {
        self.shell.changed = std::mem::take(&mut self.changed).into_iter().collect();
        // Another window's import or choice sets a version aside.
        if self.shell.changed.iter().any(|path| path.starts_with("set-aside/")) {
            self.shell.find_conflicts();
        }
        if !self.shell.changed.is_empty() {
            self.notice_leaving();
        }
        if self.shell.changed.iter().any(|path| path == Settings::FILE) {
            self.shell.reload_settings();
        }
        if self.shell.changed.iter().any(|path| Languages::code_of(path).is_some()) {
            self.shell.load_languages();
        }
        if self.shell.changed.iter().any(|path| path.contains("/texts.")) {
            pages::activate_translations(&self.route, &self.shell.workspace);
        }
        if self.shell.changed.iter().any(|path| path == ClassSettings::FILE)
            && pages::is_hidden(&self.route, &self.shell.workspace)
        {
            self.shell.go(self.route.clone());
        }
        for damage in self.shell.workspace.take_damaged_files() {
            self.shell.toast(Tone::Bad, damage.to_string());
        }
    }
}

impl eframe::App for App {
    /// It also runs while the window is minimised, and can be closed from there.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.sync();
        if context.input(|input| input.viewport().close_requested()) {
            self.save_page();
            self.unsaved_guard.guard_closing(&mut self.shell);
            #[cfg(not(target_arch = "wasm32"))]
            pages::class::guard_closing(&mut self.shell);
        }
        self.unsaved_guard.close_once_sent(&mut self.shell);
        self.schedule_sync();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        script::without_scripts(|| self.frame(ui));
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.save_page();
        self.sync_now();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.save_page();
    }
}

fn watch(workspace: &Workspace, context: &Context) -> (String, Watcher) {
    let context = context.clone();
    (workspace.place().to_owned(), Watcher::new(workspace, move || context.request_repaint()))
}
