//! The teacher's view of a class: its tabs, and what lies over them.

use egui::{Frame, Margin, Panel, Popup, Sides, Ui};

use super::marks::ClassMarks;
use super::other_device::OtherDevice;
use super::problems::{self, Problems};
use super::projector::Projector;
use super::roster::Roster;
use super::steering::Steering;
use super::student::StudentView;
use super::tiles::Tiles;
use super::waiting;
use crate::live::LiveClass;
use crate::live::class::TeacherKey;
use crate::remote::api::StudentId;
use crate::remote::api::class::Pause;
use crate::remote::api::door::SetDoor;
use crate::remote::{Client, RemoteError};
use crate::tr;
use crate::ui::matches::MatchList;
use crate::ui::pages::gallery::GalleryPane;
use crate::ui::theme::{is_narrow, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Page, PickedFile, Route, Shell, top_bar};

pub(super) struct ClassView {
    class: LiveClass,
    tab: Tab,
    tiles: Tiles,
    problems: Problems,
    marks: ClassMarks,
    gallery: GalleryPane,
    roster: Roster,
    steering: Steering,
    /// Only while it is shown, since it follows a feed.
    matches: Option<MatchList>,
    /// It stands in front of the tabs.
    student: Option<StudentView>,
    /// It fills the window.
    projector: Option<Projector>,
    other_device: OtherDevice,
    shows_waiting: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Overview,
    Problems,
    Marks,
    Gallery,
    Students,
    Matches,
    Settings,
}

impl ClassView {
    /// Of the class that this window serves, or else of the one that the teacher is signed in to.
    pub fn of(shell: &mut Shell) -> Option<Self> {
        Some(Self {
            class: LiveClass::new(client(shell)?, &shell.service, &shell.workspace),
            tab: Tab::Overview,
            tiles: Tiles::default(),
            problems: Problems::default(),
            marks: ClassMarks::new(),
            gallery: GalleryPane::for_teacher(),
            roster: Roster::default(),
            steering: Steering::default(),
            matches: None,
            student: None,
            projector: None,
            other_device: OtherDevice::default(),
            shows_waiting: false,
        })
    }

    pub fn letting_in(mut self) -> Self {
        self.let_in();
        self
    }

    pub fn showing(self, student: StudentId) -> Self {
        Self { student: Some(StudentView::new(student)), ..self }
    }

    fn let_in(&mut self) {
        self.class.send(SetDoor { is_open: true });
        self.projector = Some(Projector::of_door());
    }

    fn tabs(&self) -> Vec<(Tab, String)> {
        vec![
            (Tab::Overview, tr!("Overview")),
            (Tab::Problems, tr!("Problems")),
            (Tab::Marks, tr!("Marks")),
            (Tab::Gallery, tr!("Gallery")),
            (Tab::Students, tr!("Students")),
            (Tab::Matches, tr!("Matches")),
            (Tab::Settings, tr!("Class settings")),
        ]
    }

    /// Gives the student whom the teacher wants to see.
    fn tab_ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<StudentId> {
        let class = &mut self.class;
        match self.tab {
            Tab::Overview => return self.tiles.ui(ui, class),
            Tab::Problems => match self.problems.ui(ui, class)? {
                problems::Request::Open(student) => return Some(student),
                problems::Request::Project(it) => self.projector = Some(Projector::of_problem(it)),
            },
            Tab::Marks => self.marks.ui(ui, class, shell),
            Tab::Gallery => self.gallery.ui(ui, shell, &class.gallery),
            Tab::Students => return self.roster.ui(ui, class, shell),
            Tab::Matches => {
                let list = self.matches.get_or_insert_with(|| MatchList::new(class.client(), true));
                list.poll(shell);
                let id = widgets::sheet(ui, 720.0, |ui| list.ui(ui))?;
                self.projector = Some(Projector::of_match(class.client(), id));
            }
            Tab::Settings => self.steering.ui(ui, class, shell),
        }
        None
    }

    fn tick(&mut self, shell: &mut Shell) {
        if self.tab != Tab::Matches || self.projector.is_some() {
            self.matches = None;
        }
        self.steering.tick(&mut self.class, shell.context());
        for failure in self.class.poll() {
            shell.toast(Tone::Bad, failure);
        }
        shell.context().request_repaint_after(self.class.due_in());
        self.roster.tick(&self.class, shell);
        self.other_device.tick(&mut self.class, shell);
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !self.class.has_loaded() {
            ui.weak(tr!("Asking the server."));
        } else if let Some(student) = &mut self.student {
            if !student.ui(ui, &mut self.class, &mut self.marks, shell) {
                self.student = None;
            }
        } else {
            let (tabs, mut tab) = (self.tabs(), self.tab);
            let row =
                |ui: &mut Ui| widgets::tabs_or_list(ui, tr!("Part of the view"), &mut tab, &tabs);
            Sides::new().shrink_left().show(ui, row, |ui| self.door_button(ui));
            self.tab = tab;
            ui.add_space(4.0);
            self.student = self.tab_ui(ui, shell).map(StudentView::new);
        }
    }

    fn door_button(&mut self, ui: &mut Ui) {
        let count = self.class.arrivals().len();
        let button = IconButton::new(Icon::Screen, tr!("Let students in")).framed();
        if button.with_text_if(!is_narrow(ui.ctx())).clicked(ui) {
            self.let_in();
        }
        if count > 0 {
            let label = tr!("{count} is waiting" | "{count} are waiting", count);
            self.shows_waiting |= widgets::primary(ui, label);
        }
    }

    /// From right to left.
    fn bar_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let more = ui.add(IconButton::new(Icon::More, tr!("More for this class")));
        Popup::menu(&more).show(|ui| self.menu(ui, shell));
        let is_paused = self.class.overview().is_paused;
        let pause = IconButton::new(Icon::Pause, tr!("Eyes to the front")).selected(is_paused);
        if pause.with_text_if(!is_narrow(ui.ctx())).framed().clicked(ui) {
            self.class.send(Pause { is_paused: !is_paused });
        }
    }

    fn menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if widgets::menu_item(ui, tr!("Open on another device")) {
            self.other_device.open();
        }
        #[cfg(not(target_arch = "wasm32"))]
        if shell.is_hosting() {
            if widgets::menu_item(ui, tr!("Save the hand-ins")) {
                super::ending::save_hand_ins(shell);
            }
            if widgets::menu_item(ui, tr!("End the class")) {
                super::ending::ask(shell, false);
            }
            return;
        }
        if widgets::menu_item(ui, tr!("Sign out")) {
            sign_out(shell);
        }
    }

    /// At the bottom, so that nothing moves when one appears.
    fn notices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (overview, error) = (self.class.overview(), self.class.connection_error().cloned());
        let unsent = self.class.gradebook.problem();
        if error.is_none()
            && unsent.is_none()
            && overview.storage_problem.is_none()
            && !overview.is_paused
        {
            return;
        }
        let frame = Frame::new().fill(palette(ui).background).inner_margin(6);
        Panel::bottom("class notices").frame(frame).show_separator_line(false).show(ui, |ui| {
            if let Some(text) = unsent {
                widgets::banner(ui, Tone::Warning, text);
            }
            if let Some(error) = error {
                return connection_notice(ui, &error, shell);
            }
            if let Some(reason) = &overview.storage_problem {
                let text = tr!(
                    "{reason} Until that is mended, new work stays on the students' devices.",
                    reason
                );
                widgets::banner(ui, Tone::Bad, text);
            }
            let text = tr!("The students' screens are paused.");
            if overview.is_paused
                && widgets::banner_with_button(ui, Tone::Info, text, tr!("Let them go on"))
            {
                self.class.send(Pause { is_paused: false });
            }
        });
    }
}

impl Page for ClassView {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.tick(shell);
        self.notices(ui, shell);
        if let Some(projector) = &mut self.projector {
            if !projector.ui(ui, &mut self.class, shell) {
                self.projector = None;
            }
            return;
        }
        if self.marks.shows_game(ui, shell)
            || self.gallery.shows_exhibit(ui, shell, &self.class.gallery.exhibits)
            || self.student.as_mut().is_some_and(|student| student.shows_game(ui, shell))
        {
            return;
        }
        let name = &self.class.overview().class;
        let title = if name.is_empty() { tr!("Live class") } else { name.clone() };
        top_bar(ui, shell, &title, |ui, shell| self.bar_buttons(ui, shell));
        let margin = Margin { left: 14, right: 14, top: 10, bottom: 6 };
        Frame::new().inner_margin(margin).show(ui, |ui| self.content(ui, shell));
        self.shows_waiting = self.shows_waiting
            && !self.class.arrivals().is_empty()
            && widgets::wide_modal(ui.ctx(), &tr!("At the door"), |ui| {
                waiting::with_names(ui, &mut self.class);
            });
        self.other_device.dialog(ui.ctx(), &self.class, shell);
    }

    fn open_file(&mut self, file: &PickedFile, shell: &mut Shell) -> bool {
        if self.marks.open_file(file, self.tab == Tab::Marks, shell) {
            (self.tab, self.student) = (Tab::Marks, None);
            return true;
        }
        let is_taken = self.tab == Tab::Students || Roster::is_list(file);
        if is_taken {
            (self.tab, self.student) = (Tab::Students, None);
            self.roster.add_file(file, &self.class, shell);
        }
        is_taken
    }

    fn save(&mut self, _: &mut Shell) {
        self.class.gradebook.save();
    }

    fn route(&self) -> Option<Route> {
        Some(self.student.as_ref().map_or(Route::Teach(None), |it| Route::Student(it.student)))
    }
}

fn client(shell: &mut Shell) -> Option<Client> {
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(host) = &shell.host {
        return Some(host.client(shell.wake()));
    }
    let TeacherKey { url, key } = shell.report(TeacherKey::load(&shell.workspace))??;
    Some(Client::new(&url, &key, shell.wake()))
}

fn connection_notice(ui: &mut Ui, error: &RemoteError, shell: &mut Shell) {
    if error.is_passing() {
        let text = tr!("{reason} What you see is out of date until it is back.", reason = error);
        widgets::banner(ui, Tone::Bad, text);
    } else if shell.is_hosting() {
        widgets::banner(ui, Tone::Bad, error.to_string());
    } else if widgets::banner_with_button(ui, Tone::Bad, error.to_string(), tr!("Sign out")) {
        sign_out(shell);
    }
}

fn sign_out(shell: &mut Shell) {
    if shell.report(TeacherKey::forget(&shell.workspace)).is_some() {
        shell.go(Route::Teach(None));
    }
}
