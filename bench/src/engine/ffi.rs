//! C libraries that are loaded at run time, so that the benchmark builds without them.

#![expect(unsafe_code, reason = "loading a library runs its code")]

use std::env;
use std::path::PathBuf;

use libloading::Library;

/// Declares `Api`, a table of C functions; `api()`, which loads it from `$path` once; and
/// `absence()`, which says why that failed. `api()` may be called only if nothing did.
macro_rules! c_library {
    ($path:expr; $(fn $function:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case, reason = "the names are the library's")]
        struct Api {
            $($function: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        static API: std::sync::LazyLock<Result<Api, String>> = std::sync::LazyLock::new(|| {
            let library = $crate::engine::ffi::open($path)?;
            Ok(Api {
                // SAFETY: the signatures are those of the library's headers, and it is never unloaded.
                $($function: *unsafe { library.get(stringify!($function).as_bytes()) }.map_err(|error| error.to_string())?,)*
            })
        });

        fn absence() -> Option<&'static str> {
            API.as_ref().err().map(String::as_str)
        }

        fn api() -> &'static Api {
            API.as_ref().expect("only a rival that is present is used")
        }
    };
}
pub(super) use c_library;

pub fn open(path: PathBuf) -> Result<&'static Library, String> {
    // SAFETY: the rivals' initialisers ask nothing of the program that loads them.
    let library = unsafe { Library::new(path) }.map_err(|error| error.to_string())?;
    Ok(Box::leak(Box::new(library)))
}

/// The library called `name` in `RIVALS_LIB_DIR`, or else wherever the system keeps it.
pub fn rival_path(name: &str) -> PathBuf {
    let mut file = libloading::library_filename(name);
    if cfg!(target_os = "linux") {
        // The name without a version comes only with the headers.
        file.push(".0");
    }
    env::var_os("RIVALS_LIB_DIR").map(PathBuf::from).unwrap_or_default().join(file)
}
