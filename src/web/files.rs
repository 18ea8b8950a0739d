//! Uploads and downloads in place of file dialogs.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::tr;
use crate::ui::files::{Answer, PickedFile, Picker, Reply};
use crate::workspace::{Cause, FileOperation, MAX_FILE_SIZE, StorageError, Workspace, is_listed};

/// A folder is copied into memory, so all its files together may have no more bytes.
const MAX_FOLDER_SIZE: u64 = 256 << 20;

pub(super) struct BrowserDialogs;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn ask(wanted: &str, picked: JsValue);
    fn download(name: &str, bytes: js_sys::Uint8Array);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::File)]
    type Upload;

    /// Starts with the name of the picked folder.
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn path(this: &Upload) -> String;
}

impl Picker for BrowserDialogs {
    fn open(&self, _kind: &str, _extensions: &[&str], reply: Reply) {
        ask_for_files("file", reply);
    }

    fn open_several(&self, _kind: &str, _extensions: &[&str], reply: Reply) {
        ask_for_files("files", reply);
    }

    fn folder(&self, reply: Reply) {
        let picked = move |uploads: Vec<Upload>| {
            spawn_local(async move {
                reply.send(copy(&uploads).await.map_or_else(Answer::Failed, Answer::Folder));
            });
        };
        ask("folder", Closure::once_into_js(picked));
    }

    fn save(&self, file: PickedFile, reply: Reply) {
        download(&file.name, file.bytes.as_slice().into());
        reply.send(Answer::Saved(file.name));
    }

    fn dropped(&self, file: egui::DroppedFileHandle, reply: Reply) {
        if let Some(file) = file.web_file() {
            pass_on(file.clone(), reply);
        }
    }
}

fn ask_for_files(wanted: &str, reply: Reply) {
    let picked = move |uploads: Vec<Upload>| {
        uploads.into_iter().for_each(|upload| pass_on(upload.into(), reply.clone()));
    };
    ask(wanted, Closure::once_into_js(picked));
}

fn pass_on(file: web_sys::File, reply: Reply) {
    spawn_local(async move {
        let picked = read(&file).await.map(|bytes| PickedFile::new(file.name(), bytes));
        reply.send(picked.map_or_else(Answer::Failed, Answer::File));
    });
}

async fn read(file: &web_sys::File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_SIZE as f64 {
        let cause = Cause::TooLarge { limit: MAX_FILE_SIZE };
        return Err(
            StorageError { action: FileOperation::Read, file: file.name(), cause }.to_string()
        );
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => Ok(js_sys::Uint8Array::new(&buffer).to_vec()),
        Err(_) => Err(tr!(
            "The browser could not read {file}. If it is a folder, pick it with a button instead.",
            file = file.name()
        )),
    }
}

async fn copy(uploads: &[Upload]) -> Result<Workspace, String> {
    let inside = |upload| Some((upload, Upload::path(upload).split_once('/')?.1.to_owned()));
    let wanted: Vec<_> =
        uploads.iter().filter_map(inside).filter(|(_, path)| is_listed(path, "")).collect();
    let readable =
        wanted.iter().map(|(it, _)| it.size() as u64).filter(|&size| size <= MAX_FILE_SIZE);
    if readable.sum::<u64>() > MAX_FOLDER_SIZE {
        return Err(tr!(
            "The folder is larger than the limit of {limit} MB. Pick a smaller one.",
            limit = MAX_FOLDER_SIZE >> 20
        ));
    }
    let folder = Workspace::in_memory();
    for (upload, path) in wanted {
        // A file that cannot be read stays in the list, empty, and does not hold up the others.
        folder.write_bytes(&path, &read(upload).await.unwrap_or_default()).ok();
    }
    Ok(folder)
}
