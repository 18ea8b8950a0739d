//! `lifelab serve` as a process on loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::Arc;

use lifelab::remote::Client;

use crate::common::Desk;

/// It serves the desk's folder `data`. Dropping it kills it.
pub struct Process {
    pub child: Child,
    pub url: String,
}

impl Process {
    pub fn start(desk: &Desk, flags: &[&str]) -> Self {
        Self::start_with(desk, flags, &[])
    }

    pub fn start_with(desk: &Desk, flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = desk.command(&["serve", "--data", "data", "--listen", "127.0.0.1:0"]);
        command
            .args(flags)
            .envs(variables.iter().copied())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = Self { child: command.spawn().unwrap(), url: String::new() };
        let line = BufReader::new(process.child.stdout.take().unwrap()).lines().next();
        process.url = line.expect("an address").unwrap().replace("Serving at ", "");
        process
    }

    pub fn client(&self, secret: &str) -> Client {
        Client::new(&self.url, secret, Arc::new(|| {}))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
