//! Generates the C header and gives the shared library its versioned name.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    // The build leaves the source tree alone. `make header` copies this, and a test compares it.
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/lib.rs")
        .generate()?
        .write_to_file(out_dir.join("leapgrid.h"));
    // The C tests need these to set up the `cc` crate.
    println!("cargo::rustc-env=TARGET={}", env::var("TARGET")?);
    println!("cargo::rustc-env=HOST={}", env::var("HOST")?);

    let major = env::var("CARGO_PKG_VERSION_MAJOR")?;
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "linux" | "freebsd" | "netbsd" | "openbsd" => {
            let soname = format!("libleapgrid.so.{major}");
            println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{soname}");
            link_beside_library(&out_dir, "libleapgrid.so", &soname);
        }
        "macos" => {
            let name = format!("libleapgrid.{major}.dylib");
            println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/{name}");
            link_beside_library(&out_dir, "libleapgrid.dylib", &name);
        }
        _ => {}
    }
    Ok(())
}

/// Programs load the library by its versioned name, so they need it in the build folder too.
fn link_beside_library(out_dir: &Path, library: &str, name: &str) {
    let Some(folder) = out_dir.ancestors().nth(3) else { return };
    // It is a convenience, and is often there already.
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(library, folder.join(name));
    #[cfg(not(unix))]
    let _ = (folder, library, name);
}
