//! The modes and bots that are shown to the class. The teacher's view has the same pane.

use egui::{Frame, Margin, ScrollArea, Ui};

use super::cards::{Card, mode_grid};
use super::error::OpenError;
use crate::classroom::{ClassSettings, Creation, ScriptAccess};
use crate::live::Gallery;
use crate::remote::api::gallery::{
    Exhibit, ExhibitId, FetchExhibit, FetchedExhibit, Maker, RemoveExhibit, ShowExhibit,
};
use crate::remote::{Client, RETRY_AFTER, Response};
use crate::tr;
use crate::ui::creation::CreationView;
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Page, Route, Shell, top_bar};

#[derive(Default)]
pub struct GalleryPane {
    is_teachers: bool,
    fetching: Response<FetchedExhibit>,
    /// The exhibit that is open or on its way, and its view.
    opened: Option<ExhibitId>,
    view: Option<CreationView>,
    changes: Vec<Response<()>>,
    /// The user's own modes and bots, while the dialog that offers them is open.
    offered: Option<Vec<Creation>>,
    is_named: bool,
}

/// A student's page.
pub struct GalleryPage {
    pane: GalleryPane,
    /// The exhibit that the page was opened for, until it is asked for.
    wanted: Option<ExhibitId>,
}

impl GalleryPane {
    pub fn for_teacher() -> Self {
        Self { is_teachers: true, ..Self::default() }
    }

    /// Takes in the server's replies. An exhibit that is open fills the page, and it gives whether
    /// one does.
    pub fn shows_exhibit(&mut self, ui: &mut Ui, shell: &mut Shell, exhibits: &[Exhibit]) -> bool {
        self.changes.retain_mut(|change| change.poll().map(|reply| shell.report(reply)).is_none());
        if let Some(fetched) = self.fetching.poll().and_then(|reply| shell.report(reply)) {
            self.view = self.view_of(fetched, shell);
        }
        if self.fetching.is_busy() || !self.changes.is_empty() {
            ui.ctx().request_repaint_after(RETRY_AFTER);
        }
        let Some(view) = &mut self.view else { return false };
        if !self.is_teachers
            && !shell.changed.is_empty()
            && ClassSettings::for_student(&shell.workspace).hide_solutions
        {
            view.hide_solutions();
        }
        if !exhibits.iter().any(|exhibit| Some(exhibit.id) == self.opened) {
            shell.toast(Tone::Info, tr!("This is not in the gallery any more."));
            self.view = None;
            return false;
        }
        if !view.ui(ui, shell) {
            self.view = None;
        }
        true
    }

    fn view_of(&self, fetched: FetchedExhibit, shell: &mut Shell) -> Option<CreationView> {
        let FetchedExhibit { creation, access } = fetched;
        if self.is_teachers {
            return Some(CreationView::new(creation, ScriptAccess::Open, shell));
        }
        let class = ClassSettings::for_student(&shell.workspace);
        if creation.mode().is_ok_and(|mode| class.hides_mode(&mode.name, &mode.manifest)) {
            shell.toast(Tone::Info, OpenError::HiddenMode.to_string());
            return None;
        }
        // The settings on this machine may hide more than those on the server.
        let access = access.max(creation.access(&class));
        Some(CreationView::new(creation, access, shell))
    }

    fn open(&mut self, client: &Client, id: ExhibitId) {
        (self.fetching, self.opened) = (client.call(&FetchExhibit { id }), Some(id));
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &Shell, gallery: &Gallery) {
        let scroll = ScrollArea::vertical().id_salt("gallery").auto_shrink(false);
        scroll.show(ui, |ui| self.content(ui, shell, gallery));
    }

    fn content(&mut self, ui: &mut Ui, shell: &Shell, gallery: &Gallery) {
        let Gallery { client, exhibits, .. } = gallery;
        ui.horizontal_wrapped(|ui| {
            if IconButton::new(Icon::Plus, tr!("Show a mode or a bot"))
                .with_text()
                .primary()
                .clicked(ui)
            {
                self.offered = Some(Creation::all(&shell.workspace));
            }
            ui.weak(match (self.is_teachers, exhibits.is_empty()) {
                (true, _) => tr!("A mode that you show is on every student's home screen."),
                (false, true) => tr!("Nobody has shown anything yet."),
                (false, false) => tr!("Play them, read their scripts, or take a copy."),
            });
        });
        ui.add_space(8.0);
        mode_grid(ui, exhibits.len(), |ui, index, size| {
            let (exhibit, place) =
                (&exhibits[index], egui::Rect::from_min_size(ui.cursor().min, size));
            let card = Card::of_exhibit(exhibit);
            if card.ui(ui, size) {
                self.open(client, exhibit.id);
            }
            if self.is_teachers || exhibit.own_path.is_some() {
                let more = card.more_button(ui, place, exhibit.id);
                egui::Popup::menu(&more).show(|ui| {
                    // Not on the card, since the teacher's screen may be on the projector.
                    if let Maker::Student(name) = &exhibit.maker
                        && !exhibit.is_named
                    {
                        ui.weak(tr!("By {name}, shown without the name.", name));
                    }
                    if widgets::menu_item(ui, tr!("Take it down")) {
                        self.changes.push(client.call(&RemoveExhibit { id: exhibit.id }));
                    }
                });
            }
        });
        if let Some(offered) = self.offered.take() {
            let content = |ui: &mut Ui| self.offer(ui, gallery, &offered);
            self.offered =
                widgets::modal(ui.ctx(), &tr!("Show it to the class"), content).then_some(offered);
        }
    }

    fn offer(&mut self, ui: &mut Ui, gallery: &Gallery, offered: &[Creation]) {
        if offered.is_empty() {
            ui.label(tr!(
                "There is no own mode or bot here yet. \"New mode\" on the home screen makes one."
            ));
            return;
        }
        ui.label(tr!("The class can play it as it is now, read its scripts and take a copy."));
        if !self.is_teachers {
            ui.checkbox(&mut self.is_named, tr!("With my name"));
            ui.weak(tr!(
                "Your teacher sees your name either way. You can take it down at any time."
            ));
        }
        for creation in offered {
            let is_shown =
                gallery.exhibits.iter().any(|it| it.own_path.as_ref() == Some(&creation.path));
            let label = match is_shown {
                true => tr!("Update {title}", title = creation.title),
                false => tr!("Show {title}", title = creation.title),
            };
            if widgets::framed_button(
                ui,
                if creation.is_bot() { Icon::Code } else { Icon::Play },
                label,
            ) {
                let call = ShowExhibit {
                    creation: creation.clone(),
                    is_named: self.is_named || self.is_teachers,
                };
                self.changes.push(gallery.client.call(&call));
                ui.close();
            }
        }
    }
}

impl GalleryPage {
    pub fn new(wanted: Option<ExhibitId>) -> Self {
        Self { pane: GalleryPane::default(), wanted }
    }
}

impl Page for GalleryPage {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let exhibits = shell.gallery.as_ref().map(|it| it.exhibits.clone()).unwrap_or_default();
        if let Some(gallery) = &shell.gallery
            && let Some(id) = self.wanted.take_if(|id| exhibits.iter().any(|it| it.id == *id))
        {
            self.pane.open(&gallery.client, id);
        }
        if self.pane.shows_exhibit(ui, shell, &exhibits) {
            return;
        }
        top_bar(ui, shell, &tr!("Gallery"), |_, _| {});
        Frame::new().inner_margin(Margin::symmetric(14, 10)).show(ui, |ui| match &shell.gallery {
            Some(gallery) => self.pane.ui(ui, shell, gallery),
            None => widgets::banner(
                ui,
                Tone::Info,
                tr!(
                    "The gallery is on your class's server, and this window is not connected to it."
                ),
            ),
        });
    }

    fn route(&self) -> Option<Route> {
        let is_open = self.pane.view.is_some() || self.pane.fetching.is_busy();
        Some(Route::Gallery(self.wanted.or(self.pane.opened.filter(|_| is_open))))
    }
}
