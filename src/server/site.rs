//! The browser build, served from memory. No request is ever turned into a path on the disk.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::{self, HeaderMap};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};
use maud::html;
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

use super::guard::{header, language_of};
use crate::base::language;
use crate::classroom::ClassSettings;
use crate::lesson::print::html::page;
use crate::tr;
use crate::workspace::{StorageError, Workspace};

/// `build.rs` names the folder. It is empty until the site has been built.
static BUILT_IN: Dir = include_dir!("$LIFELAB_BUILT_SITE");

const PAGE: &str = "index.html";
const WORKER: &str = "service-worker.js";

/// The start of a build's folder, whose name changes with its content.
const BUILD: &str = "app-";

/// The page has the first in its `html` tag. The second tells it that its host is a class server.
const BUILD_ATTRIBUTE: &str = " data-version=";
const SERVER_ATTRIBUTE: &str = " data-server=\"yes\"";

/// The default has no files.
#[derive(Default)]
pub struct Site {
    files: HashMap<String, Arc<File>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("{}", tr!("{folder} is not lifelab's site. Name the folder that holds its index.html.", folder = .0.display()))]
    Foreign(PathBuf),
    #[error(transparent)]
    Unreadable(#[from] StorageError),
}

struct File {
    bytes: Bytes,
    /// Made when the file is first asked for, so that starting takes no time.
    encoded: OnceCell<Encoded>,
}

struct Encoded {
    gzip: Bytes,
    etag: String,
}

impl Site {
    pub fn built_in() -> Self {
        let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
        let path = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
        Self::of(files.map(|file| (path(file), Bytes::from_static(file.contents()))))
    }

    /// Only the site's own files are read, whatever else lies in the folder.
    pub fn read(folder: &Path) -> Result<Self, SiteError> {
        let (source, mut files) = (Workspace::on_disk(folder.to_owned()), Vec::new());
        if !source.read(PAGE)?.is_some_and(|page| page.contains(BUILD_ATTRIBUTE)) {
            return Err(SiteError::Foreign(folder.to_owned()));
        }
        for path in source.list("").into_iter().filter(|path| is_served(path)) {
            files.extend(source.read_bytes(&path)?.map(|bytes| (path, bytes.into())));
        }
        Ok(Self::of(files))
    }

    fn of(files: impl IntoIterator<Item = (String, Bytes)>) -> Self {
        let file = |(path, bytes): (String, Bytes)| {
            let bytes = if path == PAGE { marked(&bytes) } else { bytes };
            (path, Arc::new(File { bytes, encoded: OnceCell::new() }))
        };
        Self { files: files.into_iter().filter(|(path, _)| is_served(path)).map(file).collect() }
    }

    /// How to add the site, if there is none.
    pub fn advice(&self) -> Option<String> {
        (!self.files.contains_key(PAGE)).then(|| {
            tr!(
                "This copy of lifelab has no site inside, so students can join only with the desktop app. For browsers, use a release of lifelab, or unpack lifelab-site.zip and run lifelab serve --site FOLDER. From the source, run src/web/build.sh and build again."
            )
        })
    }

    pub(super) async fn answer(&self, request: Request) -> Response {
        let (request, _) = request.into_parts();
        let path = match request.uri.path().strip_prefix('/').unwrap_or_default() {
            "" => PAGE,
            path => path,
        };
        let mut response = match self.files.get(path) {
            _ if ![Method::GET, Method::HEAD].contains(&request.method) => {
                StatusCode::METHOD_NOT_ALLOWED.into_response()
            }
            Some(file) => file.answer(path, &request.headers).await,
            // Every page asks for it, and a browser would log a 404 as an error.
            None if path == ClassSettings::FILE => StatusCode::NO_CONTENT.into_response(),
            None if path == PAGE => language::speaking(&language_of(&request.headers), || {
                let body = html! { h1 { "lifelab" } p { (self.advice().unwrap_or_default()) } };
                Html(page("", "lifelab", body)).into_response()
            }),
            None => StatusCode::NOT_FOUND.into_response(),
        };
        let is_lasting = path.starts_with(BUILD) && self.files.contains_key(path);
        let caching = if is_lasting { "public, max-age=31536000, immutable" } else { "no-cache" };
        for (name, value) in [
            (header::CACHE_CONTROL, caching),
            (header::VARY, "Accept-Encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

impl File {
    async fn answer(self: &Arc<Self>, path: &str, request: &HeaderMap) -> Response {
        let Some(Encoded { gzip, etag }) = self.encoded().await else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        if header(request, header::IF_NONE_MATCH).is_some_and(|known| known.contains(etag)) {
            return (StatusCode::NOT_MODIFIED, [(header::ETAG, etag)]).into_response();
        }
        let headers = [(header::CONTENT_TYPE, media_type(path)), (header::ETAG, etag.as_str())];
        if takes_gzip(request) {
            (headers, [(header::CONTENT_ENCODING, "gzip")], gzip.clone()).into_response()
        } else {
            (headers, self.bytes.clone()).into_response()
        }
    }

    /// It is a task of its own, so that a device that hangs up does not make the next start over.
    async fn encoded(self: &Arc<Self>) -> Option<&Encoded> {
        let file = self.clone();
        let fill = async move {
            let bytes = file.bytes.clone();
            let encode = || tokio::task::spawn_blocking(move || Encoded::of(&bytes));
            file.encoded.get_or_try_init(encode).await.ok();
        };
        tokio::spawn(fill).await.ok()?;
        self.encoded.get()
    }
}

impl Encoded {
    fn of(bytes: &[u8]) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzip = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let hash: String =
            Sha256::digest(bytes).iter().take(8).map(|it| format!("{it:02x}")).collect();
        Self {
            gzip: gzip.expect("writing to memory cannot fail").into(),
            etag: format!("W/\"{hash}\""),
        }
    }
}

fn is_served(path: &str) -> bool {
    [PAGE, WORKER, ClassSettings::FILE].contains(&path)
        || path.starts_with(BUILD) && path.contains('/') && !media_type(path).is_empty()
}

fn marked(page: &[u8]) -> Bytes {
    let both = format!("{SERVER_ATTRIBUTE}{BUILD_ATTRIBUTE}");
    String::from_utf8_lossy(page).replacen(BUILD_ATTRIBUTE, &both, 1).into()
}

/// Empty for a kind of file that the site does not have.
fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "",
    }
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let mut codings = header(request, header::ACCEPT_ENCODING).unwrap_or_default().split(',');
    codings.any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|it| it.parse::<f32>().ok());
        name.trim() == "gzip" && weight.is_none_or(|it| it > 0.0)
    })
}
