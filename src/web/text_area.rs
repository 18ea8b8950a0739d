//! The real text area that takes the typing on touch screens.

use wasm_bindgen::prelude::*;

use crate::tr;
use crate::ui::text_area::Request;

#[wasm_bindgen(raw_module = "./text-area.js")]
extern "C" {
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub(super) fn is_touch_screen() -> bool;
    fn open(title: &str, done_label: &str, text: &str, cursor: usize, changed: JsValue);
    #[wasm_bindgen(js_name = isOpen)]
    pub(super) fn is_open() -> bool;
    pub(super) fn close();
}

pub(super) fn show(request: Request) {
    let before_cursor = request.text.get(..request.cursor).unwrap_or_default();
    let changed = Closure::<dyn Fn(String)>::wrap(request.changed).into_js_value();
    open(request.title, &tr!("Done"), request.text, before_cursor.encode_utf16().count(), changed);
}
