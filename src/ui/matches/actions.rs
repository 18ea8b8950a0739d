//! What the buttons of a match ask of the server, and what comes of it.

use std::time::Duration;

use egui::Ui;

use crate::mode::saves::Save;
use crate::remote::api::Call;
use crate::remote::api::matches::{FetchRecording, Listing, MatchId};
use crate::remote::{Client, Response};
use crate::tr;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Route, Shell};

pub struct Actions {
    client: Client,
    plain: Response<()>,
    offer: Response<MatchId>,
    /// With the name of its mode.
    recording: Option<(RecordingUse, String, Response<String>)>,
}

#[derive(Clone, Copy)]
enum RecordingUse {
    Watch,
    Keep,
    Export,
}

impl Actions {
    pub fn new(client: &Client) -> Self {
        let (plain, offer, recording) = Default::default();
        Self { client: client.clone(), plain, offer, recording }
    }

    pub fn call(&mut self, call: &impl Call<Reply = ()>) {
        self.plain = self.client.call(call);
    }

    pub fn offer(&mut self, call: &impl Call<Reply = MatchId>) {
        self.offer = self.client.call(call);
    }

    /// Tells the user of refusals. Gives whether an offer has just been made.
    pub fn poll(&mut self, shell: &mut Shell) -> bool {
        if let Some(result) = self.plain.poll() {
            shell.report(result);
        }
        self.use_recording(shell);
        if self.plain.is_busy() || self.offer.is_busy() || self.recording.is_some() {
            shell.context().request_repaint_after(Duration::from_secs(2));
        }
        self.offer.poll().is_some_and(|result| shell.report(result).is_some())
    }

    /// A player keeps a recording with their saved games, and the teacher as a file.
    pub fn recording_buttons(&mut self, ui: &mut Ui, listing: &Listing) {
        let keep = match listing.own_seat {
            Some(_) => (RecordingUse::Keep, tr!("Keep the recording")),
            None => (RecordingUse::Export, tr!("Save as a file")),
        };
        for (purpose, label) in [(RecordingUse::Watch, tr!("Watch the recording")), keep] {
            if listing.has_recording && ui.button(label).clicked() {
                let response = self.client.call(&FetchRecording { id: listing.id });
                self.recording = Some((purpose, listing.mode.clone(), response));
            }
        }
    }

    fn use_recording(&mut self, shell: &mut Shell) -> Option<()> {
        let result = self.recording.as_mut()?.2.poll()?;
        let (purpose, mode, _) = self.recording.take()?;
        let (json, file_name) = (shell.report(result)?, format!("{mode}-match.json"));
        match purpose {
            RecordingUse::Watch => shell.go(Route::Watch(PickedFile::new(file_name, json))),
            RecordingUse::Export => shell.save_file(&file_name, json),
            RecordingUse::Keep => {
                let name = shell.report(Save::add(&shell.workspace, &mode, &json))?.label();
                let text = tr!("Saved as \"{name}\". You find it on the home screen.", name);
                shell.toast(Tone::Good, text);
            }
        }
        Some(())
    }
}
