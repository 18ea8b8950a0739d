//! Opening a window, and plain words for a machine on which that fails.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use eframe::glow::HasContext;
use eframe::{AppCreator, CreationContext, NativeOptions};

use crate::tr;

/// Why no window opens. Each holds the system's own words, for whoever looks after the machine.
#[derive(Debug)]
pub enum NoWindow {
    Display(String),
    Library(String),
    OpenGl(String),
}

/// Runs an app until its window is closed.
pub fn run(options: NativeOptions, create: AppCreator) -> Result<(), NoWindow> {
    // The window libraries panic at some missing parts. Until the app exists, that is no bug of
    // ours, and gets no panic message.
    let usual_hook = Cell::new(Some(panic::take_hook()));
    panic::set_hook(Box::new(|_| {}));
    let end_start_up = || usual_hook.take().map(panic::set_hook).is_some();
    let create = Box::new(|creation: &CreationContext| {
        end_start_up();
        create(creation)
    });
    let run = AssertUnwindSafe(|| eframe::run_native("lifelab", options, create));
    match (panic::catch_unwind(run), end_start_up()) {
        (Ok(result), _) => result.map_err(NoWindow::from),
        (Err(payload), false) => panic::resume_unwind(payload),
        (Err(payload), true) => {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(NoWindow::library_or(NoWindow::OpenGl, text))
        }
    }
}

/// Starts a window as far as it takes to know that it works, without showing it. Gives the
/// version of OpenGL. A process can do this, or [`run`], only once.
pub fn try_out() -> Result<String, NoWindow> {
    let mut found = None;
    let note_version = |creation: &CreationContext| {
        found = creation.gl.as_ref().map(|gl| {
            let version = gl.version();
            format!("{}.{} {}", version.major, version.minor, version.vendor_info)
        });
        Err("only a trial".into())
    };
    let result = run(NativeOptions::default(), Box::new(note_version));
    match found {
        Some(version) => Ok(version.trim().to_owned()),
        None => result.map(|()| String::new()),
    }
}

impl NoWindow {
    /// Someone who started the program by a double click has no terminal to read the words in.
    pub fn show_in_dialog(&self) {
        if !cfg!(target_os = "linux") {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            dialog.set_title("lifelab").set_description(self.to_string()).show();
        }
    }

    fn library_or(other: fn(String) -> Self, detail: &str) -> Self {
        // Winit starts its texts with a place in its source code.
        let place_ends = detail.rfind(".rs:").and_then(|at| detail.get(at..)?.split_once(' '));
        let detail = place_ends.map_or(detail, |(_, rest)| rest).trim_end_matches('.').to_owned();
        if detail.to_lowercase().contains("librar") { Self::Library(detail) } else { other(detail) }
    }
}

impl From<eframe::Error> for NoWindow {
    fn from(error: eframe::Error) -> Self {
        match error {
            eframe::Error::Winit(error) => Self::library_or(Self::Display, &error.to_string()),
            eframe::Error::WinitEventLoop(error) => {
                Self::library_or(Self::Display, &error.to_string())
            }
            eframe::Error::NoGlutinConfigs(_, error) => Self::OpenGl(error.to_string()),
            error => Self::OpenGl(error.to_string()),
        }
    }
}

impl fmt::Display for NoWindow {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Display(detail) | Self::Library(detail) | Self::OpenGl(detail)) = self;
        let cause = match self {
            Self::Display(_) => tr!(
                "lifelab cannot open a window, because there is no display. Start it from the desktop."
            ),
            Self::Library(_) => tr!(
                "lifelab cannot open a window, because a system library is missing. On Debian or Ubuntu, an administrator can install them with: apt install {packages}",
                packages = "libgl1 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
            ),
            Self::OpenGl(_) => tr!(
                "lifelab cannot open a window, because the graphics driver does not offer OpenGL 2.0. Ask for the driver to be updated, or use lifelab in a browser."
            ),
        };
        let way_out = tr!(
            "The lesson also works without a window: run `lifelab init`, edit the files in any editor, and run `lifelab check --watch`."
        );
        write!(
            formatter,
            "{cause}\n{way_out}\n{}",
            tr!("The system says: {reason}", reason = detail)
        )
    }
}
