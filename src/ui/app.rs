//! The frame around the pages: it watches the workspace, follows routes and passes files on.

use std::sync::mpsc::{Receiver, channel};

use egui::{Align2, CentralPanel, Context, Frame, Id, LayerId, Order, Panel, Ui};

use super::files::{Answer, PickedFile, Picker, Reply};
use super::theme::{self, palette};
use super::widgets::{self, Tone};
use super::{Page, Route, Shell, pages, settings};
use crate::assistant::Machine;
use crate::tr;
use crate::workspace::{Languages, Settings, Watcher, Workspace};

pub struct App {
    shell: Shell,
    route: Route,
    /// `None` until the first frame.
    page: Option<Box<dyn Page>>,
    watcher: Watcher,
    answers: Receiver<Answer>,
}

/// How the app was started.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub route: Route,
    /// Leaving the first page's game closes the window.
    pub only_this: bool,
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
        start: Start,
        picker: Box<dyn Picker>,
    ) -> Self {
        theme::install_fonts(context);
        // The zoom is a setting, so its keys are handled with the settings.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let window = context.clone();
        let watcher = Watcher::new(&workspace, move || window.request_repaint());
        let (sender, answers) = channel();
        let reply = Reply { answers: sender, context: context.clone() };
        let shell = Shell::new(workspace, start, picker, reply);
        Self { shell, route: Route::Home, page: None, watcher, answers }
    }

    /// The place that is open.
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn go(&mut self, route: Route) {
        self.shell.go(route);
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
        self.page = Some(pages::open(&route, &mut self.shell));
        self.route = route;
    }

    fn take_files(&mut self, context: &Context) {
        for file in context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)) {
            self.shell.picker.dropped(file, self.shell.reply.clone());
        }
        let (shell, Some(page)) = (&mut self.shell, &mut self.page) else { return };
        for answer in self.answers.try_iter() {
            match answer {
                Answer::File(file) if page.open_file(&file, shell) => {}
                Answer::File(file) => pages::open_file(file, shell),
                Answer::Folder(folder) => page.open_folder(folder, shell),
                Answer::Saved(name) => {
                    shell.toast(Tone::Good, tr!("Saved as {file}.", file = name))
                }
                Answer::NoDialog(file) => save_in_workspace(&file, shell),
                Answer::Failed(reason) => shell.toast(Tone::Bad, reason),
            }
        }
    }

    fn watch_workspace(&mut self) {
        self.shell.changed = self.watcher.changes();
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
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.watch_workspace();
        theme::apply(&context, self.shell.settings());
        ui.set_style(context.global_style());
        self.take_files(&context);
        self.follow_route();
        settings::zoom_by_keys(&mut self.shell);
        let save_problem = self.shell.workspace.save_problem();
        if let Some(problem) = &save_problem {
            save_problem_banner(ui, problem, &self.shell.workspace);
        }
        if let Some(page) = &mut self.page {
            let frame = Frame::new().fill(palette(ui).background);
            CentralPanel::no_frame().frame(frame).show(ui, |ui| page.ui(ui, &mut self.shell));
            if let Some(route) = page.route() {
                self.route = route;
            }
        }
        if let Some(mut dialog) = self.shell.settings_dialog.take() {
            self.shell.settings_dialog = dialog.stays_open(&mut self.shell).then_some(dialog);
        }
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

fn save_problem_banner(ui: &mut Ui, problem: &str, workspace: &Workspace) {
    let frame = Frame::new().fill(palette(ui).background).inner_margin(6);
    Panel::bottom("save problem").frame(frame).show_separator_line(false).show(ui, |ui| {
        if widgets::banner(ui, Tone::Bad, problem, |ui| ui.button(tr!("Dismiss")).clicked()) {
            workspace.dismiss_save_problem();
        }
    });
}

/// Keeps a file under a name that is still free.
fn save_in_workspace(file: &PickedFile, shell: &mut Shell) {
    let path = shell.workspace.free_path(&format!("exports/{}", file.name));
    let answer = match shell.workspace.write_bytes(&path, &file.bytes) {
        Ok(()) => Answer::Saved(shell.workspace.shown(&path)),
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
