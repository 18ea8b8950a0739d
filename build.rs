//! Rebuilds the program when a file that it embeds is added, changed or removed.

fn main() {
    for folder in ["scripts", "lessons", "patterns", "src/base/language/texts"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
