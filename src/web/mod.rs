//! The app in a browser. `page/` holds the page around it, and `build.sh` makes the site.

mod address;
mod clipboard;
mod files;
mod probe;
mod storage;
mod text_area;

use egui::{Context, FullOutput, Ui};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::classroom::ClassSettings;
use crate::tr;
use crate::ui::text_area::TextArea;
use crate::ui::{App, PickedFile, Start};
use crate::workspace::{StorageError, Workspace};

/// The same app as on the desktop, tied to the address bar.
struct WebApp {
    app: App,
    address: address::Address,
}

/// What the page has found out while the program loaded.
struct Findings {
    /// `class.json` beside the site. It is empty if there is none, and `None` if the host is silent.
    site_class: Option<Vec<u8>>,
    /// The name and the bytes of the class file that the link names.
    linked_class: Option<(String, Option<Vec<u8>>)>,
    storage_expires: bool,
}

/// Runs the app on a canvas. The page calls this once.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    site_class: Option<Vec<u8>>,
    linked_name: Option<String>,
    linked_class: Option<Vec<u8>>,
    storage_expires: bool,
) -> Result<(), JsValue> {
    let linked_class = linked_name.map(|name| (name, linked_class));
    let findings = Findings { site_class, linked_class, storage_expires };
    let create = |creation: &eframe::CreationContext| {
        Ok(Box::new(WebApp::new(&creation.egui_ctx, findings)) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

/// Keeps a copy of the site's class settings, which then hold offline too.
fn keep_site_class(workspace: &Workspace, bytes: &[u8]) -> Result<(), StorageError> {
    let Some(site) = ClassSettings::beside_program(workspace) else { return Ok(()) };
    match bytes {
        _ if site.read_bytes(ClassSettings::FILE)?.unwrap_or_default() == bytes => Ok(()),
        [] => site.remove(ClassSettings::FILE),
        _ => site.write_bytes(ClassSettings::FILE, bytes),
    }
}

impl WebApp {
    fn new(context: &Context, findings: Findings) -> Self {
        let workspace = Workspace::over(storage::Browser::open());
        let kept = findings.site_class.map(|bytes| keep_site_class(&workspace, &bytes));
        let mut problem = kept.and_then(Result::err).map(|error| error.to_string());
        let class_file = findings.linked_class.and_then(|(name, bytes)| {
            let bytes = bytes.filter(|bytes| !bytes.is_empty());
            if bytes.is_none() {
                problem = Some(tr!(
                    "The link names the class settings {file}, but this site does not send them. Check the link and the connection.",
                    file = name
                ));
            }
            Some(PickedFile::new(name, bytes?))
        });
        if text_area::is_touch_screen() {
            TextArea::install(context, text_area::show, text_area::is_open);
        }
        probe::install(context);
        let start = Start {
            link_base: Some(address::base()),
            server: address::server(),
            class_file,
            storage_expires: findings.storage_expires,
            ..Start::default()
        };
        let mut app = App::new(context, workspace, start, Box::new(files::BrowserDialogs));
        problem.into_iter().for_each(|problem| app.warn(problem));
        Self { app, address: address::Address::new(context) }
    }
}

impl eframe::App for WebApp {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.app.logic(context, frame);
        storage::set_unsynced(self.app.has_unsent());
        if storage::take_attempt_to_leave() && self.app.has_unsent() {
            self.app.offer_hand_in();
        }
        if self.app.is_paused() && text_area::is_open() {
            text_area::close();
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let entered = self.address.entered();
        if let Some(route) = &entered {
            text_area::close();
            self.app.go(route.clone());
        }
        self.app.ui(ui, frame);
        self.address.show(self.app.route(), entered.is_some());
    }

    /// Called when the tab is hidden or closed.
    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.app.save(storage);
        storage::set_unsynced(self.app.has_unsent());
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        clipboard::take_over(output);
        probe::note(output);
    }
}
