//! The `lifelab` program.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    lifelab::cli::main()
}

/// In the browser, the page starts the app through the `web` module.
#[cfg(target_arch = "wasm32")]
fn main() {}
