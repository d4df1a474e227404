//! Shared links: `v1=` and the state as JSON, in a zlib stream, in URL-safe base64.
//!
//! Every link ever made must keep opening. A field may be added if it has a default; none may be
//! renamed or change its meaning. The checksum of the zlib stream is what detects damage.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use kernel::syntax::Notation;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::{OpenedFile, ViewChoice};

/// Firefox refuses a longer address.
pub const MAX_LINK_BYTES: usize = 1 << 20;
pub const MAX_LINK_CONTENT_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkState {
    pub program: String,
    pub notation: Notation,
    #[serde(default)]
    pub files: Vec<OpenedFile>,
    #[serde(default)]
    pub goal: String,
    #[serde(default)]
    pub answer: u32,
    #[serde(default)]
    pub view: ViewChoice,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is damaged: part of it is missing or changed. Ask for it to be sent again.")]
    Damaged,
    #[error("This link was made by a newer version of Hornbook. Reload the page to update it.")]
    TooNew,
    #[error("This is too large for a link, which may be 1 MiB long and hold 8 MiB. Share it as a file.")]
    TooLarge,
}

impl LinkState {
    /// The fragment, without `#`.
    pub fn encode(&self) -> Result<String, LinkError> {
        let json = serde_json::to_vec(self).map_err(|_| LinkError::Damaged)?;
        if json.len() > MAX_LINK_CONTENT_BYTES {
            return Err(LinkError::TooLarge);
        }
        let link = format!("v1={}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9)));
        if link.len() > MAX_LINK_BYTES { Err(LinkError::TooLarge) } else { Ok(link) }
    }

    pub fn decode(fragment: &str) -> Result<LinkState, LinkError> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        if fragment.len() > MAX_LINK_BYTES {
            return Err(LinkError::TooLarge);
        }
        let (version, payload) = fragment.split_once('=').ok_or(LinkError::Damaged)?;
        match version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
            Some(1) => {}
            Some(2..) => return Err(LinkError::TooNew),
            _ => return Err(LinkError::Damaged),
        }
        // Mail and chat programs often take the end of a sentence for part of the address.
        let payload = payload.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '>', ' ']);
        let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Damaged)?;
        let json = decompress_to_vec_zlib_with_limit(&packed, MAX_LINK_CONTENT_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
        })?;
        serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)
    }
}
