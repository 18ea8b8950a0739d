//! A request through the browser's `fetch`.

use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Error, Request, Sink};

/// Dropping it hangs up.
pub struct Connection(AbortController);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn fetch(url: &str, options: &Object) -> Result<JsValue, JsValue>;

    type AbortController;
    #[wasm_bindgen(constructor)]
    fn new() -> AbortController;
    #[wasm_bindgen(method, getter)]
    fn signal(this: &AbortController) -> JsValue;
    #[wasm_bindgen(method)]
    fn abort(this: &AbortController);

    type Response;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Response) -> u16;
    #[wasm_bindgen(method, getter)]
    fn headers(this: &Response) -> Headers;
    #[wasm_bindgen(method, getter)]
    fn body(this: &Response) -> Option<ReadableStream>;

    type Headers;
    #[wasm_bindgen(method)]
    fn get(this: &Headers, name: &str) -> Option<String>;

    type ReadableStream;
    #[wasm_bindgen(method, js_name = getReader)]
    fn reader(this: &ReadableStream) -> StreamReader;

    type StreamReader;
    #[wasm_bindgen(method, catch)]
    async fn read(this: &StreamReader) -> Result<JsValue, JsValue>;

    type StreamPiece;
    /// `None` at the stream's end.
    #[wasm_bindgen(method, getter)]
    fn value(this: &StreamPiece) -> Option<Uint8Array>;
}

impl Connection {
    pub fn open(request: Request, sink: impl Sink) -> Self {
        let Request { url, headers, body, .. } = request;
        let controller = AbortController::new();
        let headers = headers.into_iter().map(|(name, value)| (name, value.into()));
        let options = object([
            ("method", "POST".into()),
            ("headers", object(headers).into()),
            ("body", body.into()),
            ("redirect", "manual".into()),
            ("credentials", "omit".into()),
            ("referrerPolicy", "same-origin".into()),
            ("signal", controller.signal()),
        ]);
        spawn_local(async move { sink.close(converse(&url, &options, &sink).await) });
        Self(controller)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn converse(url: &str, options: &Object, sink: &dyn Sink) -> Result<(), Error> {
    let response = fetch(url, options).await.map_err(|_| Error::Unreachable(None))?;
    let response: Response = response.unchecked_into();
    let is_wanted = sink.head(response.status(), response.headers().get("retry-after").as_deref());
    let Some(body) = response.body().filter(|_| is_wanted) else { return Ok(()) };
    let reader = body.reader();
    loop {
        let piece: StreamPiece = reader.read().await.map_err(|_| Error::CutOff)?.unchecked_into();
        if !piece.value().is_some_and(|bytes| sink.bytes(&bytes.to_vec())) {
            return Ok(());
        }
    }
}

fn object(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        // A new, plain object takes every field.
        Reflect::set(&object, &name.into(), &value).ok();
    }
    object
}
