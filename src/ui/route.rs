//! The places in the app, and links to them.

use percent_encoding::{
    AsciiSet, NON_ALPHANUMERIC, PercentEncode, percent_decode_str, utf8_percent_encode,
};

use super::files::PickedFile;
use crate::lesson::MAIN_LESSON;
use crate::mode::saves::Save;
use crate::remote::Invitation;
use crate::remote::api::StudentId;
use crate::remote::api::gallery::ExhibitId;
use crate::remote::api::matches::MatchId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Home,
    /// Without a step, the lesson opens where the student left it.
    Lesson {
        name: String,
        step: Option<String>,
    },
    Mode(String),
    /// A mode with its scripts open.
    Scripts(String),
    /// A pattern file, in the sandbox.
    Pattern(PickedFile),
    /// What a game shared.
    Code(String),
    /// A saved game, by its path in the workspace, to play on.
    Saved(String),
    /// A recorded game, to watch.
    Watch(PickedFile),
    /// A hand-in, to bring into the workspace.
    Import(PickedFile),
    /// The matches of the student's class, with the mode to suggest for a new one.
    Lobby(Option<String>),
    Match(MatchId),
    /// Joining a class, with as much of the way in as is known. No link shows the card again.
    Join(Invitation),
    /// Conflicts to settle, and what was set aside.
    Versions,
    /// The teacher's comments and marks.
    Feedback,
    /// What the class shows, or one exhibit of it.
    Gallery(Option<ExhibitId>),
    Teacher,
    /// The teacher's view of their live class. A link may bring their key, which no link shows again.
    Teach(Option<String>),
    /// The same, with one student's work in front.
    Student(StudentId),
    /// The same, after starting a class if none runs, with the way in on the projector.
    StartClass,
}

impl Route {
    pub fn join() -> Self {
        Self::Join(Invitation::default())
    }

    /// The end of a web address that leads here, such as `#mode/life`. It is empty for the home
    /// screen and for files that are not in the workspace.
    pub fn link(&self) -> String {
        match self {
            Self::Lesson { name, step: None } => format!("#lesson/{}", escape(name)),
            Self::Lesson { name, step: Some(step) } => {
                format!("#lesson/{}/{}", escape(name), escape(step))
            }
            Self::Mode(name) => format!("#mode/{}", escape(name)),
            Self::Scripts(name) => format!("#scripts/{}", escape(name)),
            Self::Pattern(file) if file.bytes.len() <= MAX_LINKED_LENGTH => {
                format!("#pattern/{}", escape(&String::from_utf8_lossy(&file.bytes)))
            }
            Self::Code(code) => format!("#code/{}", escape(code)),
            Self::Lobby(_) => "#lobby".to_owned(),
            Self::Match(id) => format!("#match/{id}"),
            Self::Join(Invitation { door: Some(door), .. }) => format!("#join/{}", escape(door)),
            Self::Join(_) => "#join".to_owned(),
            Self::Versions => "#versions".to_owned(),
            Self::Feedback => "#feedback".to_owned(),
            Self::Gallery(None) => "#gallery".to_owned(),
            Self::Gallery(Some(id)) => format!("#gallery/{id}"),
            Self::Teacher => "#teacher".to_owned(),
            Self::Student(id) => format!("#student/{id}"),
            Self::Teach(_) | Self::StartClass => "#teach".to_owned(),
            Self::Saved(path) => Save::at(path).map_or_else(String::new, |save| {
                format!("#saved/{}/{}", escape(&save.mode), escape(&save.name))
            }),
            Self::Home | Self::Pattern(_) | Self::Watch(_) | Self::Import(_) => String::new(),
        }
    }

    /// Whether this is what an open game or board has become, and no new place. The back button
    /// must not lead to how it began.
    pub fn continues(&self, before: &Self) -> bool {
        // The lobby would lead straight back into the match.
        if matches!((self, before), (Self::Match(_), Self::Lobby(_))) {
            return true;
        }
        if let Self::Join(_) = before {
            return *self != Self::Home;
        }
        matches!(self, Self::Mode(_) | Self::Scripts(_) | Self::Saved(_))
            && matches!(
                before,
                Self::Mode(_)
                    | Self::Scripts(_)
                    | Self::Saved(_)
                    | Self::Code(_)
                    | Self::Pattern(_)
                    | Self::Watch(_)
            )
    }

    /// Where a whole web address, or its end from `#` on, leads. For links that are typed by
    /// hand, `#step=6` and `#mode=life` work too.
    pub fn from_link(link: &str) -> Option<Self> {
        let (_, end) = link.trim().split_once('#')?;
        let (kind, rest) = end.split_once(['/', '=']).unwrap_or((end, ""));
        Some(match kind {
            "lobby" => Self::Lobby(None),
            "join" | "card" => {
                let given = |wanted| (kind == wanted && !rest.is_empty()).then(|| unescape(rest));
                let url = Invitation::parse(link).unwrap_or_default().url;
                Self::Join(Invitation { url, door: given("join"), card: given("card") })
            }
            "versions" => Self::Versions,
            "feedback" => Self::Feedback,
            "gallery" => Self::Gallery(rest.parse().ok()),
            "teacher" => Self::Teacher,
            "teach" => Self::Teach((!rest.is_empty()).then(|| unescape(rest))),
            _ if rest.is_empty() => return None,
            "lesson" => {
                let (name, step) = rest.split_once('/').unwrap_or((rest, ""));
                let step = (!step.is_empty()).then(|| unescape(step));
                Self::Lesson { name: unescape(name), step }
            }
            "step" => Self::Lesson { name: MAIN_LESSON.to_owned(), step: Some(unescape(rest)) },
            "mode" => Self::Mode(unescape(rest)),
            "scripts" => Self::Scripts(unescape(rest)),
            "pattern" => Self::Pattern(PickedFile::new("", unescape(rest))),
            "saved" => {
                let (mode, name) = rest.split_once('/')?;
                Self::Saved(Save::named(&unescape(mode), &unescape(name)).path())
            }
            "student" => Self::Student(rest.parse().ok()?),
            "match" => Self::Match(rest.parse().ok()?),
            "code" => Self::Code(unescape(rest)),
            _ => return None,
        })
    }
}

/// Chat programs and browsers cut longer addresses.
const MAX_LINKED_LENGTH: usize = 4_000;

/// All but the characters that mean nothing in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

fn escape(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, ESCAPED)
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
