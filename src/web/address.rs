//! Keeps the address bar and the open place in step, so that links, reloading and "back" work.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::ui::Route;

pub(super) struct Address {
    /// The user has changed the address, and the app has not followed yet.
    moved: Rc<Cell<bool>>,
    shown: Route,
}

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    pub(super) fn base() -> String;
    pub(super) fn server() -> Option<String>;
    fn link() -> String;
    fn show(link: &str, is_new_place: bool);
    #[wasm_bindgen(js_name = onMove)]
    fn on_move(moved: JsValue);
}

impl Address {
    pub(super) fn new(context: &egui::Context) -> Self {
        let moved = Rc::new(Cell::new(true));
        let (flag, context) = (moved.clone(), context.clone());
        let note = move || {
            flag.set(true);
            context.request_repaint();
        };
        on_move(Closure::<dyn Fn()>::new(note).into_js_value());
        Self { moved, shown: Route::Home }
    }

    /// Where the user wants to go, once. A link that leads nowhere leads home.
    pub(super) fn entered(&self) -> Option<Route> {
        self.moved.take().then(|| Route::from_link(&link()).unwrap_or_default())
    }

    pub(super) fn show(&mut self, route: &Route, was_entered: bool) {
        if !was_entered && *route == self.shown {
            return;
        }
        let link = route.link();
        if was_entered || link != self.shown.link() {
            show(&link, !was_entered && !route.continues(&self.shown));
        }
        self.shown = route.clone();
    }
}
