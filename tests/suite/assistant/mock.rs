//! A chat server on loopback that says nothing until the test does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::common::wait_until;

pub struct Mock {
    listener: TcpListener,
    pub url: String,
}

/// A request whose connection is still open.
pub struct Call {
    /// In lower case.
    pub head: String,
    pub body: Value,
    stream: TcpStream,
}

impl Mock {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), listener }
    }

    /// Stops listening. While the connections live, no other test can get the port.
    pub fn stop(self) -> [TcpStream; 2] {
        self.listener.set_nonblocking(false).unwrap();
        let client = TcpStream::connect(self.listener.local_addr().unwrap()).unwrap();
        [client, self.listener.accept().unwrap().0]
    }

    #[track_caller]
    pub fn call(&self) -> Call {
        self.call_while(|| {})
    }

    /// `drive` keeps the product going meanwhile.
    #[track_caller]
    pub fn call_while(&self, mut drive: impl FnMut()) -> Call {
        let mut stream = None;
        wait_until("a request", || {
            drive();
            stream = self.listener.accept().ok();
            stream.is_some()
        });
        Call::read(stream.unwrap().0)
    }

    pub fn is_called(&self) -> bool {
        self.listener.accept().is_ok()
    }
}

impl Call {
    fn read(stream: TcpStream) -> Self {
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        let (mut reader, mut head) = (BufReader::new(&stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut head).unwrap() > 0, "{head}");
        }
        let head = head.to_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        reader.read_exact(&mut body).unwrap();
        Self { head, body: serde_json::from_slice(&body).unwrap(), stream }
    }

    /// The text of all messages.
    pub fn said(&self) -> String {
        let messages = self.body["messages"].as_array().unwrap().iter();
        messages.map(|message| message["content"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
    }

    /// Gives whether the product still listens.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.stream.write_all(bytes.as_ref()).is_ok()
    }

    /// Sends this, and hangs up.
    pub fn reply(mut self, bytes: impl AsRef<[u8]>) {
        self.send(bytes);
        self.stream.shutdown(Shutdown::Both).ok();
    }

    pub fn answer(self, text: &str) {
        self.reply(format!("{STREAM}{}{DONE}", event(text)));
    }
}

pub const STREAM: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n";
pub const DONE: &str = "data: [DONE]\n\n";

pub fn event(text: &str) -> String {
    format!(
        "data: {}\n\n",
        json!({ "choices": [{ "delta": { "content": text }, "finish_reason": null }] })
    )
}

/// `status` may go on with further lines of the head.
pub fn response(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}
