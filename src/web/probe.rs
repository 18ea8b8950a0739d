//! A read-only view into the canvas, for the browser tests. It costs nothing until it is used.

use std::cell::{OnceCell, RefCell};

use egui::{Context, FullOutput};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::mode::{Recording, Session};
use crate::workspace::Workspace;

thread_local! {
    static CONTEXT: OnceCell<Context> = const { OnceCell::new() };
    static WIDGETS: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(super) fn install(context: &Context) {
    CONTEXT.with(|cell| cell.set(context.clone()).ok());
}

/// The widgets of a frame drawn since the last call, as JSON, or nothing if there was none yet.
#[wasm_bindgen]
pub fn widgets() -> Option<String> {
    let context = CONTEXT.with(|cell| cell.get().cloned())?;
    context.enable_accesskit();
    context.request_repaint();
    WIDGETS.take()
}

/// How a recorded game ends here, in the form of `lifelab replay --json`.
#[wasm_bindgen]
pub fn replay(recording: &str) -> Result<String, String> {
    let recording = Recording::read(recording.as_bytes()).map_err(|error| error.to_string())?;
    let session = Session::watch(recording, &Workspace::in_memory());
    let mut session = session.map_err(|problem| problem.to_string())?;
    session.watch_to_end();
    session.problem().map_or_else(|| Ok(session.summary().to_string()), |it| Err(it.to_string()))
}

pub(super) fn note(output: &FullOutput) {
    let Some(tree) = &output.platform_output.accesskit_update else { return };
    let zoom = CONTEXT.with(|cell| cell.get().map_or(1.0, Context::zoom_factor));
    let describe = |(id, node): &(_, egui::accesskit::Node)| {
        let bounds = node.bounds()?;
        Some(json!({
            "role": format!("{:?}", node.role()),
            "label": node.label().or(node.value()).unwrap_or_default(),
            "value": node.value(),
            "enabled": !node.is_disabled(),
            "focused": *id == tree.focus,
            "box": ([bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|side| side * f64::from(zoom))),
        }))
    };
    let widgets = tree.nodes.iter().filter_map(describe).collect();
    WIDGETS.set(Some(serde_json::Value::Array(widgets).to_string()));
}
