//! Browses the record of a hook or a check, line by line.

use egui::{FontId, Slider, TextFormat, Ui};

use crate::lesson::{CheckJob, CheckResult};
use crate::live::LiveGame;
use crate::script::trace::{Moment, Trace};
use crate::service::tasks::TraceCheck;
use crate::service::{Pending, Service};
use crate::tr;
use crate::ui::editor::{Editor, colour_rhai, file_name};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, IconButton, Tone, banner, section};

#[derive(Default)]
pub struct Stepper {
    recording: Pending<Trace>,
    is_of_check: bool,
    record: Option<Record>,
    /// What is being recorded, or was.
    title: String,
    /// The editor's revision then. Another text has other lines.
    revision: u64,
    /// The moment that the editor marks.
    pointed: Option<usize>,
}

struct Record {
    trace: Trace,
    /// The moments to stop at.
    stops: Vec<usize>,
    stop: usize,
    only_own: bool,
    /// Whether there are lines that `only_own` leaves out, and others that it does not.
    is_mixed: bool,
}

impl Stepper {
    pub fn record_check(
        &mut self,
        service: &Service,
        job: &CheckJob,
        check: &CheckResult,
        editor: &Editor,
    ) {
        self.begin(check.title(), editor);
        self.recording = service.call(TraceCheck { job: job.clone(), name: check.name.clone() });
        self.is_of_check = true;
    }

    fn begin(&mut self, title: String, editor: &Editor) {
        *self =
            Self { title, revision: editor.revision(), pointed: self.pointed, ..Self::default() };
    }

    /// Keeps the editor's mark on the present line while the stepper is in front.
    pub fn tick(&mut self, editor: &mut Editor, is_in_front: bool) {
        if let Some(trace) = self.recording.poll() {
            let trace = trace.unwrap_or_else(|it| Trace { problem: Some(it), ..Trace::default() });
            let record = Record::new(trace, editor);
            self.record = Some(if self.is_of_check { record.at_last_call() } else { record });
        }
        if self.revision != editor.revision() {
            self.record = None;
        }
        let record = self.record.as_ref().filter(|_| is_in_front);
        let index = record.and_then(|record| record.stops.get(record.stop).copied());
        if std::mem::replace(&mut self.pointed, index) != index {
            editor.point_at(record.and_then(Record::moment).map(|at| (&*at.file, at.line)));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, game: Option<&LiveGame>) {
        if let Some(record) = &mut self.record {
            record.ui(ui, editor, &self.title);
        } else if self.recording.is_busy() && self.is_of_check {
            ui.weak(tr!("Recording the check."));
        } else {
            let text = tr!(
                "Watch your code run, one line at a time, with its variables. Choose \"Step through\" at a failed check, or play and then look at the last move."
            );
            ui.add(Prose::new(&text).colour(palette(ui).weak));
        }
        let Some(game) = game else { return };
        let button = egui::Button::new(tr!("Step through the game's last move"));
        if ui.add_enabled(game.frame().is_some_and(|it| it.has_last_move), button).clicked() {
            self.begin(tr!("The game's last move"), editor);
            self.recording = game.trace_last_move();
        }
    }
}

impl Record {
    /// The editor does not have the references of other steps, and their lines stay out.
    fn new(mut trace: Trace, editor: &Editor) -> Self {
        trace.moments.retain(|moment| editor.text_of(&moment.file).is_some());
        let own = trace.moments.iter().filter(|moment| editor.is_editable(&moment.file)).count();
        let is_mixed = (1..trace.moments.len()).contains(&own);
        let mut record = Self { trace, stops: Vec::new(), stop: 0, only_own: is_mixed, is_mixed };
        record.choose_stops(editor);
        record
    }

    /// A check may try several cases, and stops at the one that fails.
    fn at_last_call(self) -> Self {
        let moments = &self.trace.moments;
        let outermost = self.stops.iter().map(|stop| moments[*stop].depth).min();
        let begins_call = |stop: &usize| {
            let (moment, before) = (&moments[*stop], &moments[stop.saturating_sub(1)]);
            Some(moment.depth) == outermost
                && (before.depth < moment.depth || before.depth == moment.depth && before.is_end)
        };
        let last = self.stops.iter().rposition(begins_call).filter(|_| !self.trace.cut_short);
        Self { stop: last.unwrap_or(0), ..self }
    }

    /// Stays at the same moment, or the next one that is a stop.
    fn choose_stops(&mut self, editor: &Editor) {
        let now = self.stops.get(self.stop).copied().unwrap_or(0);
        let moments = &self.trace.moments;
        let is_stop = |index: &usize| !self.only_own || editor.is_editable(&moments[*index].file);
        self.stops = (0..moments.len()).filter(is_stop).collect();
        self.stop = self.stops.partition_point(|stop| *stop < now).min(self.last_stop());
    }

    fn last_stop(&self) -> usize {
        self.stops.len().saturating_sub(1)
    }

    fn moment(&self) -> Option<&Moment> {
        self.trace.moments.get(*self.stops.get(self.stop)?)
    }

    fn ui(&mut self, ui: &mut Ui, editor: &Editor, title: &str) {
        if self.stops.is_empty() {
            ui.label(tr!("No line of a script ran."));
        } else {
            self.controls(ui);
        }
        if let Some(moment) = self.moment() {
            show_moment(ui, moment, editor);
        }
        if self.stop == self.last_stop() {
            if let Some(problem) = &self.trace.problem {
                banner(ui, Tone::Bad, &problem.message);
            } else if self.trace.cut_short {
                ui.weak(tr!("The run was longer than this record."));
            }
        }
        ui.separator();
        ui.weak(title);
        if self.is_mixed
            && ui.checkbox(&mut self.only_own, tr!("Stop only in my own files")).changed()
        {
            self.choose_stops(editor);
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (before, last) = (self.stop, self.last_stop());
        ui.horizontal_wrapped(|ui| {
            // They stay enabled at the ends, so that they keep the keyboard.
            if ui.add(IconButton::new(Icon::Back, tr!("Previous line")).framed()).clicked() {
                self.stop = self.stop.saturating_sub(1);
            }
            if ui.add(IconButton::new(Icon::Step, tr!("Next line")).with_text().primary()).clicked()
            {
                self.stop = last.min(self.stop + 1);
            }
            ui.spacing_mut().slider_width = (ui.available_size_before_wrap().x - 110.0).max(60.0);
            let slider = Slider::new(&mut self.stop, 0..=last).show_value(false);
            ui.add(slider).accessible_name(tr!("Place in the run"));
            ui.weak(tr!("{number} of {count}", number = self.stop + 1, count = last + 1));
        });
        if self.stop != before {
            ui.ctx().request_repaint();
        }
    }
}

fn show_moment(ui: &mut Ui, moment: &Moment, editor: &Editor) {
    let (file, line) = (file_name(&moment.file), moment.line);
    let text = editor.text_of(&moment.file).unwrap_or_default();
    if moment.is_end {
        section(ui, tr!("{function} has ended", function = moment.function));
    } else {
        section(ui, tr!("About to run line {line} of {file}", line, file));
        let code = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        let mut job = colour_rhai(ui, code);
        if !moment.note.is_empty() {
            let format = TextFormat::simple(FontId::monospace(13.0), palette(ui).warning);
            job.append(&format!("→ {}", moment.note), 14.0, format);
        }
        ui.label(job);
    }
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        // The game has many fields. Those that this file never names would bury the rest.
        for variable in
            moment.variables.iter().filter(|it| !it.name.contains('.') || text.contains(&it.name))
        {
            let mut job = colour_rhai(ui, &format!("{} = {}", variable.name, variable.value));
            for section in job.sections.iter_mut().filter(|_| variable.changed) {
                section.format.background = palette(ui).warning.gamma_multiply(0.2);
            }
            ui.label(job);
        }
    });
}
