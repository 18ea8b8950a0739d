//! Serving the browser build.

use std::io::Read;

use lifelab::server::{Config, Server, Site};

use super::wire::get;
use crate::common::{Desk, repository};

const PROGRAM: &str = "/app-1/lifelab_bg.wasm";

fn serve(desk: &Desk, site: Site) -> Server {
    Server::start(Config { site, ..Config::new(desk.path("site/data")) }).unwrap()
}

fn with_site(desk: &Desk) -> Server {
    desk.write("site/index.html", std::fs::read(repository("src/web/page/index.html")).unwrap());
    for file in [PROGRAM, "/app-1/main.js", "/service-worker.js", "/marks.json", "/../secret.js"] {
        desk.write(&format!("site{file}"), "code ".repeat(1_000));
    }
    serve(desk, Site::read(&desk.path("site")).unwrap())
}

#[test]
fn a_build_is_compressed_and_cached_for_good_and_its_page_is_revalidated() {
    let desk = Desk::new();
    let server = with_site(&desk);
    let url = &server.local_url();
    let program = get(url, PROGRAM, "Accept-Encoding: br, gzip;q=0.5\r\n");
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&program.body[..]).read_to_string(&mut unpacked).unwrap();
    assert!(program.body.len() < 200 && unpacked == "code ".repeat(1_000));
    assert_eq!(program.header("content-encoding"), "gzip");
    assert_eq!(program.header("content-type"), "application/wasm");
    assert!(program.header("cache-control").ends_with("immutable"));
    assert_eq!(get(url, PROGRAM, "Accept-Encoding: gzip;q=0\r\n").text(), unpacked);

    for path in ["/", "/?class=7b", "/index.html", "/service-worker.js"] {
        let reply = get(url, path, "");
        assert_eq!((reply.status, reply.header("cache-control")), (200, "no-cache"));
        assert_eq!(reply.header("content-security-policy"), "frame-ancestors 'self'");
        let known = format!("If-None-Match: {}\r\n", reply.header("etag").replace("w/", "W/"));
        assert_eq!(get(url, path, &known).status, 304);
    }
    assert!(get(url, "/", "").text().contains(" data-server=\"yes\" data-version="));
    assert_eq!(get(url, "/class.json", "").status, 204);
}

#[test]
fn nothing_but_the_sites_own_files_is_served() {
    let desk = Desk::new();
    let server = with_site(&desk);
    for path in [
        "/marks.json",
        "/data/classes.sqlite",
        "/../secret.js",
        "/app-1/../../secret.js",
        "/app-1/%2e%2e/%2e%2e/secret.js",
        "/app-1/",
        "/app-2/main.js",
    ] {
        let reply = get(&server.local_url(), path, "");
        assert_eq!((reply.status, reply.header("cache-control")), (404, "no-cache"), "{path}");
    }
}

#[test]
fn without_a_site_the_first_page_says_how_to_add_it() {
    let desk = Desk::new();
    let server = serve(&desk, Site::default());
    assert!(get(&server.local_url(), "/", "").text().contains("lifelab serve --site FOLDER"));
    assert!(get(&server.local_url(), "/", "Accept-Language: de-DE\r\n").text().contains("ORDNER"));
}
