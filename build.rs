//! Rebuilds the program when a file that it embeds is added, changed or removed, and finds the site.

use std::env;
use std::path::Path;

const SITE: &str = "target/web";

fn main() {
    for folder in ["scripts", "lessons", "patterns", "src/base/language/texts"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if variable("CARGO_CFG_TARGET_ARCH") != "wasm32" {
        println!("cargo::rustc-env=LIFELAB_BUILT_SITE={}", site());
    }
}

/// The folder that the class server carries: the site if it has been built, else an empty one.
fn site() -> String {
    if Path::new(SITE).join("index.html").is_file() {
        println!("cargo::rerun-if-changed={SITE}");
        return format!("{}/{SITE}", variable("CARGO_MANIFEST_DIR"));
    }
    // To Cargo, a missing folder has always changed. So the script that makes it touches itself.
    println!("cargo::rerun-if-changed=src/web/build.sh");
    variable("OUT_DIR")
}

fn variable(name: &str) -> String {
    env::var(name).expect("Cargo sets it")
}
