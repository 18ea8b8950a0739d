//! Copies text on plain http, where eframe cannot.

use egui::{FullOutput, OutputCommand};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasApi)]
    fn has_api() -> bool;
    fn copy(text: &str);
}

pub(super) fn take_over(output: &mut FullOutput) {
    output.platform_output.commands.retain(|command| match command {
        OutputCommand::CopyText(text) if !has_api() => {
            copy(text);
            false
        }
        _ => true,
    });
}
