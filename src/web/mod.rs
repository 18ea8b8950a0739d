//! The app in a browser. `page/` holds the page around it, and `build.sh` makes the site.

mod address;
mod files;
mod probe;
mod storage;
mod text_area;

use egui::{Context, FullOutput, Ui};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::ui::text_area::TextArea;
use crate::ui::{App, Start};
use crate::workspace::Workspace;

/// The same app as on the desktop, tied to the address bar.
struct WebApp {
    app: App,
    address: address::Address,
}

/// Runs the app on a canvas. The page calls this once.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        Ok(Box::new(WebApp::new(&creation.egui_ctx)) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

impl WebApp {
    fn new(context: &Context) -> Self {
        let workspace = Workspace::over(storage::Browser::open());
        let watched = workspace.clone();
        storage::guard_closing(move || watched.save_problem().is_some());
        if text_area::is_touch_screen() {
            TextArea::install(context, text_area::show, text_area::is_open);
        }
        probe::install(context);
        let start = Start { link_base: Some(address::base()), ..Start::default() };
        let app = App::new(context, workspace, start, Box::new(files::BrowserDialogs));
        Self { app, address: address::Address::new(context) }
    }
}

impl eframe::App for WebApp {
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
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        probe::note(output);
    }
}
