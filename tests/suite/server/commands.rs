//! `lifelab class` and `lifelab serve`.

use lifelab::classroom::HandIn;
use lifelab::remote::api::RefusalKind::UnknownCard;
use lifelab::remote::api::class::Identify;
use lifelab::workspace::Workspace;
use serde_json::{Value, json};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{self, ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::process::Process;
use super::{refusal, save, wire};
use crate::common::{Desk, Ran, repository};

const STEP: &str = "cell-defense/00_warm_up.rhai";

fn class(desk: &Desk, arguments: &[&str]) -> Ran {
    desk.run(&[&["class"], arguments, &["--data", "data"]].concat())
}

fn new_class(desk: &Desk, list: impl AsRef<[u8]>) -> Value {
    desk.write("list.csv", list);
    class(desk, &["new", "7b", "--students", "list.csv", "--json"]).exits(0).json()
}

fn card(printed: &Value, place: usize) -> &str {
    printed["students"][place]["card"].as_str().unwrap()
}

fn work(text: &str) -> Workspace {
    let workspace = Workspace::in_memory();
    workspace.write(STEP, text).unwrap();
    workspace
}

#[test]
fn cards_and_keys_are_made_and_replaced_while_the_server_runs() {
    let desk = Desk::new();
    let server = Process::start(&desk, &[]);
    let list = "\u{FEFF}Name\tVorname\tE-Mail\r\nGroß\tJörg\tj@example.org\r\n".encode_utf16();
    let made = new_class(&desk, list.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let key = made["teacher_key"].as_str().unwrap();
    let students = json!([{ "name": "Jörg Groß", "card": card(&made, 0) }]);
    assert_eq!(
        made,
        json!({ "version": 1, "class": "7b", "teacher_key": key, "students": students })
    );
    let whose = |secret: &str| server.client(secret).wait(&Identify {}).map(|it| it.student);
    assert_eq!((whose(key), whose(card(&made, 0))), (Ok(None), Ok(Some("Jörg Groß".into()))));

    let added = class(&desk, &["add", "7B", "jörg groß", "Bo", "--json"]).says("keeps their card");
    assert_eq!(whose(card(&added.json(), 0)), Ok(Some("Bo".into())));
    class(&desk, &["replace-card", "7b", "Bo", "Cy"]).exits(2).says("is called Cy");
    let replaced = class(&desk, &["replace-card", "7b", "Jörg Groß", "--json"]).json();
    let new_key = class(&desk, &["replace-key", "7b", "--json"]).json();
    assert_eq!([key, card(&made, 0)].map(|it| refusal(whose(it))), [UnknownCard; 2]);
    let current =
        [card(&added.json(), 0), card(&replaced, 0), new_key["teacher_key"].as_str().unwrap()]
            .map(whose);
    assert!(current.iter().all(Result::is_ok));
    assert_eq!(class(&desk, &["list"]).out, "7b\t2 students\n");
    class(&desk, &["new", " 7B"]).exits(2).says("already");
}

#[test]
fn an_export_is_marked_and_imported_and_replaces_no_work_that_the_server_lacks() {
    let desk = Desk::new();
    let (made, server) = (new_class(&desk, "Ann Lee\nAnn-Lee\nCy"), Process::start(&desk, &[]));
    let first = work("// one");
    save(&server.client(card(&made, 0)), &first);
    save(&server.client(card(&made, 1)), &work("// other"));
    let export = || {
        class(&desk, &["export", "7b", "-o", "out"]).exits(0).says("saved yet by: Cy");
        let folder = Workspace::on_disk(desk.path("out"));
        let read =
            |file: String| HandIn::from_bytes(folder.read(&file).unwrap().unwrap().as_bytes());
        let mut texts: Vec<_> =
            folder.list("").into_iter().map(|it| read(it).unwrap().text(STEP).unwrap()).collect();
        texts.sort();
        texts
    };
    assert_eq!(export(), ["// one", "// other"]);
    first.write(STEP, "// two").unwrap();
    save(&server.client(card(&made, 0)), &first);
    assert_eq!(export(), ["// other", "// two"]);
    desk.run(&["import", "out/Ann-Lee.lifelab"]).exits(0);
    assert_eq!(desk.read(&format!("work/{STEP}")), "// two");
    desk.run(&["mark", "out/Ann-Lee.lifelab", "-o", "marks"]).exits(0);
    assert!(desk.read("marks/marks.csv").contains("\"Ann Lee\",0,"));

    first.write(STEP, "// by hand").unwrap();
    desk.write("out/Ann-Lee.lifelab", HandIn::collect(&first, "Ann Lee").unwrap().0.to_json());
    assert_eq!(export(), ["// by hand", "// other", "// two"]);

    class(&desk, &["remove", "7b", "--student", "cy"]).exits(0);
    class(&desk, &["remove", "7b"]).exits(2).says("add --yes");
    class(&desk, &["remove", "7b", "--yes"]).exits(0);
    class(&desk, &["export", "7b"]).exits(2).says("no class called 7b");
}

#[test]
fn names_that_look_like_markup_sql_formulas_or_paths_stay_text() {
    let desk = Desk::new();
    let names =
        ["<script>alert(1)</script>", "x'); DROP TABLE students --", "=1+1", "../../up", "..."];
    class(&desk, &["new", "<b>7b"]).exits(0);
    let flags = ["--json", "--sheet", "cards.html", "--url", "http://school:1/lab/"];
    let made = class(&desk, &[&["add", "<b>7b"][..], &names, &flags].concat()).exits(0).json();
    let sheet = desk.read("cards.html");
    assert!(
        sheet.contains("&lt;script&gt;") && !sheet.contains("<script") && !sheet.contains("<b>")
    );
    assert!(sheet.contains(card(&made, 4)) && sheet.contains("http://school:1/lab<"));
    class(&desk, &[&["add", "<b>7b", "Bo"][..], &flags].concat()).says("cards-2.html");
    assert_eq!(desk.read("cards.html"), sheet);

    let server = Process::start(&desk, &[]);
    for (place, name) in names.into_iter().enumerate() {
        let student = server.client(card(&made, place));
        assert_eq!(student.wait(&Identify {}).unwrap().student.unwrap(), name);
        save(&student, &work("// mine"));
    }
    class(&desk, &["export", "<b>7b"]).exits(0);
    let stems = ["1-1", "script-alert-1-script", "up", "work", "x-DROP-TABLE-students"];
    let files = Workspace::on_disk(desk.path("class-b-7b")).list("");
    assert_eq!(files, stems.map(|stem| format!("{stem}.lifelab")));
}

#[test]
fn a_second_server_is_refused_and_ctrl_c_ends_the_first_cleanly() {
    let desk = Desk::new();
    let mut first = Process::start(&desk, &[]);
    let serve = |data: &str, listen: &str| {
        desk.run(&["serve", "--data", data, "--listen", listen]).exits(2)
    };
    serve("data", "127.0.0.1:0").says("Another lifelab serves the classes");
    serve("other", &first.url.replace("http://", "")).says("another address or port");
    serve("other", "8323").says("is no address and port");
    if cfg!(unix) {
        let interrupt = format!("kill -INT {}", first.child.id());
        std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
        assert!(first.child.wait().unwrap().success());
        assert!(!desk.path("data/classes.sqlite-wal").exists());
    }
}

#[test]
#[expect(deprecated, reason = "the program uses ring too")]
fn https_is_served_and_wrong_files_are_named() {
    let desk = Desk::new();
    for file in ["cert.pem", "key.pem", "other-key.pem"] {
        desk.write(file, std::fs::read(repository("tests/cases/tls").join(file)).unwrap());
    }
    for (flags, expected) in [
        ("--cert key.pem --key key.pem", "key.pem holds no certificate"),
        ("--cert cert.pem --key cert.pem", "cert.pem holds no private key"),
        ("--cert cert.pem --key other-key.pem", "does not belong to the certificate"),
        ("--cert cert.pem", "--key"),
        ("--site .", "is not lifelab's site"),
    ] {
        let line = format!("serve --data data --listen 127.0.0.1:0 {flags}");
        desk.run(&line.split(' ').collect::<Vec<_>>()).exits(2).says(expected);
    }
    let server = Process::start(&desk, &["--cert", "cert.pem", "--key", "key.pem"]);
    assert!(server.url.starts_with("https://127.0.0.1:"));
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(desk.path("cert.pem")).unwrap()).unwrap();
    let config =
        ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap();
    let config = config.with_root_certificates(roots).with_no_client_auth();
    let client = ClientConnection::new(config.into(), "127.0.0.1".try_into().unwrap()).unwrap();
    let stream = StreamOwned::new(client, wire::connect(&server.url));
    let reply = wire::exchange(stream, wire::head_of("identify", "wrong") + "\r\n");
    assert_eq!(reply.refusal().kind, UnknownCard);
    let plain = wire::get(&server.url, "/", "");
    assert!(plain.status == 400 && plain.text().contains("https://"), "{}", plain.text());
}
