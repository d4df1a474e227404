//! The link decoder: what opens can be shared again unchanged.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hornbook::explain::LinkState;
use miniz_oxide::deflate::compress_to_vec_zlib;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The input stands for each layer in turn, or the checksum would hide the inner ones.
    let link = |packed: &[u8]| format!("v1={}", URL_SAFE_NO_PAD.encode(packed));
    for fragment in
        [String::from_utf8_lossy(bytes).into(), link(bytes), link(&compress_to_vec_zlib(bytes, 1))]
    {
        if let Ok(state) = LinkState::decode(&fragment) {
            assert_eq!(LinkState::decode(&state.encode().unwrap()), Ok(state));
        }
    }
});
