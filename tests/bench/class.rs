//! A class server under load, as a process on loopback. Run: `cargo bench --bench class`.
//!
//! It needs Linux, and the site from `src/web/build.sh`. A number after `--` sets the saves of each
//! student, and a second one the size of the school.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use lifelab::classroom::{HandIn, lessons};
use lifelab::lesson::{Lesson, MAIN_LESSON};
use lifelab::remote::api::class::{NewsFeed, OverviewFeed};
use lifelab::remote::api::work::{FetchWork, Save, Status};
use lifelab::remote::api::{Feed, StudentId, Watch};
use lifelab::remote::{Client, RemoteError};
use lifelab::server::store::Store;
use lifelab::workspace::Workspace;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const CLASS_SIZE: usize = 30;
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
const DEVICES: usize = 28;

/// As in the app: the least time between two calls for a feed.
const FEED_INTERVAL: Duration = Duration::from_millis(300);

/// How often the open file has been saved before. Its ancestry goes along with each save.
const EARLIER_VERSIONS: usize = 300;

/// Whether the server is meant to be there.
static IS_SERVING: AtomicBool = AtomicBool::new(false);

/// What each student sends: all their work, and then the open file again and again.
struct Session {
    whole: HandIn,
    edits: Vec<HandIn>,
}

struct Server {
    process: Child,
    url: String,
}

struct Figures {
    confirmations: Vec<Duration>,
    to_tile: Vec<Duration>,
    peak_megabytes: f64,
}

/// When a student's save of this revision was sent, or was first on their tile.
type Moments = HashMap<(StudentId, u64), Instant>;

fn main() -> Outcome<ExitCode> {
    let mut numbers = std::env::args().filter_map(|it| it.parse().ok());
    let (saves, students) = (numbers.next().unwrap_or(12), numbers.next().unwrap_or(1_000));
    let session = session(saves)?;
    let (class, school) = (load(CLASS_SIZE, &session)?, load(students, &session)?);
    let confirmation = |share| percentile(&school.confirmations, share);
    println!(
        "{students} students: {} saves, median {:.0} ms",
        school.confirmations.len(),
        confirmation(0.5)
    );
    let met = [
        report(
            "30 students: slowest save to the tile, ms",
            percentile(&class.to_tile, 1.0),
            1_000.0,
        ),
        report("the school: 99th percentile of confirmation, ms", confirmation(0.99), 500.0),
        report("the school: the server's peak memory, MB", school.peak_megabytes, 512.0),
    ];
    fetch_site()?;
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn session(saves: usize) -> Outcome<Session> {
    let workspace = Workspace::in_memory();
    let lesson = Lesson::load(&workspace, MAIN_LESSON)?;
    lessons::prepare(&workspace, &lesson)?;
    for step in lesson.numbered().take(12) {
        workspace.write(&step.file, &step.reference.text)?;
    }
    workspace.write("patterns/soup.rle", &("2ob3o$".repeat(5_000) + "!"))?;
    let (open, mut copies) = (lesson.find("6")?, Vec::new());
    for version in 0..=EARLIER_VERSIONS + saves {
        workspace.write(&open.file, &format!("{}\n// {version}\n", open.reference.text))?;
        copies.push(HandIn::collect(&workspace, "Student")?.0);
    }
    let edits = copies.split_off(EARLIER_VERSIONS + 1).into_iter();
    let edits = edits.filter_map(|copy| copy.into_parts().remove(&open.file)).collect();
    Ok(Session { whole: copies.swap_remove(EARLIER_VERSIONS), edits })
}

fn load(count: usize, session: &Session) -> Outcome<Figures> {
    let data = tempfile::tempdir()?;
    let (mut server, store) = (Server::start(data.path(), &[])?, Store::open(data.path())?);
    let names: Vec<String> = (0..count).map(|number| format!("Student {number}")).collect();
    let (mut teachers, mut students) = (Vec::new(), Vec::new());
    for names in names.chunks(CLASS_SIZE) {
        let (class, key, cards) = store.add_class(&names[0], names)?;
        teachers.push(server.client(&key));
        for (row, card) in store.students(class.id)?.iter().zip(cards) {
            let client = server.client(&card.card);
            client.wait(&Save { work: session.whole.clone(), ..Save::default() })?;
            students.push((row.id, client));
        }
    }
    let start = Instant::now() + SAVE_INTERVAL;
    IS_SERVING.store(true, Ordering::SeqCst);
    let (saves, seen, peak_megabytes) = scope(|threads| {
        let watching: Vec<_> = teachers.iter().map(|it| threads.spawn(|| watch(it))).collect();
        let mut working = Vec::new();
        for (place, (id, client)) in students.iter().enumerate() {
            let start = start + SAVE_INTERVAL.mul_f64(place as f64 / count as f64);
            threads.spawn(|| follow(client, NewsFeed {}, drop));
            working.push(threads.spawn(move || work(client, *id, session, start)));
        }
        let saves: Vec<_> = working.into_iter().map(|it| it.join().expect("no panic")).collect();
        sleep(SAVE_INTERVAL);
        let peak_megabytes = server.peak_megabytes();
        // That ends the feeds.
        IS_SERVING.store(false, Ordering::SeqCst);
        server.process.kill().ok();
        let seen: Moments =
            watching.into_iter().flat_map(|it| it.join().expect("no panic")).collect();
        (saves, seen, peak_megabytes)
    });
    let (mut confirmations, mut to_tile) = (Vec::new(), Vec::new());
    for (save, sent, confirmation) in saves.into_iter().collect::<Result<Vec<_>, _>>()?.concat() {
        confirmations.push(confirmation);
        to_tile.push(seen.get(&save).map_or(Duration::MAX, |seen| *seen - sent));
    }
    Ok(Figures { confirmations, to_tile, peak_megabytes: peak_megabytes? })
}

type TimedSave = ((StudentId, u64), Instant, Duration);

/// A save's time counts from when it was due, so a slow one cannot hide those that it holds up.
fn work(
    client: &Client,
    id: StudentId,
    session: &Session,
    start: Instant,
) -> Result<Vec<TimedSave>, RemoteError> {
    let (mut since, mut saves) = (1, Vec::new());
    for (number, edit) in (0..).zip(&session.edits) {
        let status =
            Status { lesson: MAIN_LESSON.into(), checks_passed: number, ..Status::default() };
        let save = Save { since, work: edit.clone(), status: Some(status) };
        let due = start + SAVE_INTERVAL * number;
        sleep(due.saturating_duration_since(Instant::now()));
        since = client.wait(&save)?.revision;
        saves.push(((id, since), due, due.elapsed()));
    }
    Ok(saves)
}

/// The teacher also fetches each change.
fn watch(teacher: &Client) -> Moments {
    let (mut seen, mut revisions) = (Moments::new(), HashMap::new());
    follow(teacher, OverviewFeed {}, |overview| {
        let now = Instant::now();
        for tile in overview.tiles {
            let since = revisions.insert(tile.student, tile.work_revision).unwrap_or(0);
            seen.extend((since + 1..=tile.work_revision).map(|it| ((tile.student, it), now)));
            if since < tile.work_revision {
                teacher.wait(&FetchWork { student: tile.student, since }).ok();
            }
        }
    });
    seen
}

/// Until the server has gone.
fn follow<F: Feed>(client: &Client, feed: F, mut take: impl FnMut(F::Value)) {
    let mut seen = None;
    loop {
        let next_call = Instant::now() + FEED_INTERVAL;
        match client.wait(&Watch { seen, feed: feed.clone() }) {
            Ok(update) => {
                seen = Some(update.version);
                take(update.value);
            }
            Err(error) if IS_SERVING.load(Ordering::SeqCst) => eprintln!("{}: {error}", F::NAME),
            Err(_) => return,
        }
        sleep(next_call.saturating_duration_since(Instant::now()));
    }
}

/// The first round includes compressing the site.
fn fetch_site() -> Outcome<()> {
    let (data, site) = (tempfile::tempdir()?, concat!(env!("CARGO_MANIFEST_DIR"), "/target/web"));
    let server = Server::start(data.path(), &["--site", site])?;
    let files = Workspace::on_disk(site.into()).list("");
    let fetch = |file: &String| {
        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://"))?;
        let headers = "Host: school\r\nAccept-Encoding: gzip\r\nConnection: close";
        stream.write_all(format!("GET /{file} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes())?;
        let (mut reply, mut status) = (BufReader::new(stream), String::new());
        reply.read_line(&mut status)?;
        assert!(status.contains(" 200 "), "{file}: {status}");
        std::io::copy(&mut reply, &mut std::io::sink())
    };
    for round in ["first", "second"] {
        let start = Instant::now();
        let bytes: std::io::Result<u64> = scope(|threads| {
            let device =
                |()| threads.spawn(|| files.iter().map(fetch).sum::<std::io::Result<u64>>());
            [(); DEVICES].map(device).into_iter().map(|it| it.join().expect("no panic")).sum()
        });
        println!(
            "{DEVICES} devices fetch the site, {round} time: {:.1?}, {:.1} MB each, peak memory {:.0} MB",
            start.elapsed(),
            bytes? as f64 / 1e6 / DEVICES as f64,
            server.peak_megabytes()?
        );
    }
    Ok(())
}

impl Server {
    fn start(data: &Path, flags: &[&str]) -> Outcome<Self> {
        rlimit::increase_nofile_limit(16_384)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
        command.args(["serve", "--language", "en", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        command
            .args(flags)
            .env_remove("LIFELAB_AI_URL")
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Self { process: command.spawn()?, url: String::new() };
        let mut lines = BufReader::new(server.process.stdout.take().ok_or("no output")?).lines();
        let line = lines.next().ok_or("the server has not started; is the site built?")??;
        server.url = line.replace("Serving at ", "");
        Ok(server)
    }

    fn client(&self, secret: &str) -> Client {
        Client::new(&self.url, secret, Arc::new(|| {}))
    }

    fn peak_megabytes(&self) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// In milliseconds.
fn percentile(times: &[Duration], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() as f64 * share).ceil() as usize - 1].as_secs_f64() * 1e3
}

fn report(what: &str, measured: f64, target: f64) -> bool {
    let verdict = if measured <= target { "met" } else { "MISSED" };
    println!("{what}: {measured:.0} (target {target:.0}, {verdict})");
    measured <= target
}
