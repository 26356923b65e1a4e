//! The arguments and the output of a WebAssembly build, which Node.js runs.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = process, js_name = argv)]
    static ARGV: Vec<String>;

    #[wasm_bindgen(js_namespace = console, js_name = log)]
    pub fn print(text: &str);
}

/// The name of the script, and what follows it.
pub fn arguments() -> Vec<String> {
    ARGV.with(|all| all[1..].to_vec())
}
