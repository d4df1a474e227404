use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hornbook::explain::{
    LinkError, LinkState, MAX_LINK_BYTES, MAX_LINK_CONTENT_BYTES, OpenedFile, ViewChoice, ViewKind,
};
use kernel::syntax::Notation;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn full_state() -> LinkState {
    LinkState {
        program: ":- include(facts).\nlikes(zoë, X) :- sweet(X). % ♛ 𝔸\n".to_owned(),
        notation: Notation::Prolog,
        files: vec![OpenedFile { name: "facts.pl".to_owned(), text: "sweet(fig).\r\n".to_owned() }],
        goal: "likes(Who, What)".to_owned(),
        answer: 3,
        view: ViewChoice { kind: ViewKind::Chessboard, transposed: true },
        step: Some(51),
        tab: Some("proof".to_owned()),
    }
}

fn link_of(content: &[u8]) -> String {
    format!("v1={}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(content, 1)))
}

/// These have been shared. Add to the file, but never change a line of it.
#[test]
fn saved_links_keep_opening() {
    let saved: Vec<_> =
        include_str!("links.txt").lines().map(|link| LinkState::decode(link).unwrap()).collect();
    let least = LinkState {
        program: "fact(p(1))".to_owned(),
        notation: Notation::Rules,
        files: Vec::new(),
        goal: String::new(),
        answer: 0,
        view: ViewChoice::default(),
        step: None,
        tab: None,
    };
    assert_eq!(saved, [full_state(), least]);
}

#[test]
fn fields_and_views_from_the_future_are_ignored() {
    let link = link_of(br#"{"program":"p.","notation":"prolog","theme":"sepia","view":{"kind":"globe"}}"#);
    let state = LinkState::decode(&link).unwrap();
    assert_eq!((state.program.as_str(), state.view.kind), ("p.", ViewKind::Auto));
    assert_eq!(LinkState::decode("#v2=anything"), Err(LinkError::TooNew));
}

#[test]
fn the_end_of_a_sentence_is_not_part_of_a_link() {
    assert_eq!(LinkState::decode(&format!("#{}).", full_state().encode().unwrap())), Ok(full_state()));
}

#[test]
fn every_truncation_is_reported() {
    let link = full_state().encode().unwrap();
    for length in 0..link.len() {
        assert_eq!(LinkState::decode(&link[..length]), Err(LinkError::Damaged), "{length}");
    }
}

#[test]
fn no_changed_character_gives_another_state() {
    let link = full_state().encode().unwrap();
    for (place, replacement) in (3..link.len()).flat_map(|place| ["A", "z", "_", "%"].map(|it| (place, it))) {
        let mut changed = link.clone();
        changed.replace_range(place..=place, replacement);
        let opened = LinkState::decode(&changed);
        assert!(opened == Err(LinkError::Damaged) || opened == Ok(full_state()), "{changed}");
    }
}

#[test]
fn sizes_are_bounded_before_and_after_decompression() {
    assert_eq!(LinkState::decode(&format!("v1={}", "A".repeat(MAX_LINK_BYTES))), Err(LinkError::TooLarge));
    assert_eq!(
        LinkState::decode(&link_of(&vec![b' '; MAX_LINK_CONTENT_BYTES + 1])),
        Err(LinkError::TooLarge)
    );
    let huge = LinkState { program: " ".repeat(MAX_LINK_CONTENT_BYTES), ..full_state() };
    assert_eq!(huge.encode(), Err(LinkError::TooLarge));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_link_opens_as_it_was_made(program in ".*", goal in ".*", answer: u32, step: Option<u32>) {
        let state = LinkState { program, goal, answer, step, ..full_state() };
        prop_assert_eq!(LinkState::decode(&state.encode().unwrap()), Ok(state));
    }

    #[test]
    fn noise_is_refused_at_every_layer(text in "(#?v[0-9]=)?.*", bytes: Vec<u8>, depth in 0..5000_usize) {
        let nested = format!(r#"{{"program":{}"#, "[".repeat(depth));
        let packed = format!("v1={}", URL_SAFE_NO_PAD.encode(&bytes));
        for link in [text, packed, link_of(&bytes), link_of(nested.as_bytes())] {
            prop_assert!(LinkState::decode(&link).is_err());
        }
    }
}
