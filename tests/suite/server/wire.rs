//! HTTP by hand, for what the program's own client would never send.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use lifelab::remote::api::{ROOT, Refusal};

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: Vec<u8>,
}

pub fn connect(url: &str) -> TcpStream {
    let stream = TcpStream::connect(url.split_once("://").unwrap().1).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// `headers` are whole lines.
pub fn get(url: &str, path: &str, headers: &str) -> Reply {
    exchange(connect(url), format!("GET {path} HTTP/1.1\r\nHost: school\r\n{headers}\r\n"))
}

/// The head of a call, without its last empty line.
pub fn head_of(route: &str, secret: &str) -> String {
    format!("POST {ROOT}/{route} HTTP/1.1\r\nHost: school\r\nAuthorization: Bearer {secret}\r\n")
}

pub fn post(url: &str, route: &str, secret: &str, headers: &str, body: impl AsRef<[u8]>) -> Reply {
    let (head, body) = (head_of(route, secret), body.as_ref());
    let head = format!("{head}{headers}Content-Length: {}\r\n\r\n", body.len());
    exchange(connect(url), [head.as_bytes(), body].concat())
}

/// Like most clients, it reads nothing before it has sent everything.
pub fn exchange(mut stream: impl Read + Write, request: impl AsRef<[u8]>) -> Reply {
    stream.write_all(request.as_ref()).unwrap();
    Reply::read(stream)
}

impl Reply {
    pub fn read(stream: impl Read) -> Self {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut head).unwrap() > 0, "the server hung up after {head:?}");
        }
        let head = head.to_lowercase();
        let mut reply = Self { status: head[9..12].parse().unwrap(), head, body: Vec::new() };
        reply.body.resize(reply.header("content-length").parse().unwrap_or(0), 0);
        reader.read_exact(&mut reply.body).unwrap();
        reply
    }

    /// Empty if it is not there.
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|it| it.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("")
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn refusal(&self) -> Refusal {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("{}{}", self.head, self.text()))
    }
}
