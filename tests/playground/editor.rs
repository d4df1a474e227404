use hornbook::Severity;
use hornbook::playground::{Editor, OpenedFile, Text, Workspace};

use crate::{prolog, rules};

const FAMILY: &str =
    "% 𝔸 Who raised whom.\nparent(ann, bob).\n\nelder(Old, Young) :- parent(Old, Young), Old \\== Young.\n";

/// The UTF-16 offset just inside the last occurrence of a text.
fn inside(workspace: &Workspace, text: &str) -> usize {
    workspace.program[..workspace.program.rfind(text).unwrap()].encode_utf16().count() + 1
}

fn completions(editor: &mut Editor, workspace: &Workspace) -> Vec<String> {
    let end = workspace.program.encode_utf16().count();
    editor.complete(workspace, end).options.into_iter().map(|option| option.label).collect()
}

#[test]
fn problems_are_placed_in_utf16_units() {
    let workspace = rules("# 𝔸𝔸\nfcat(p(1))\n");
    let problems = Editor::default().diagnose(&workspace, "");
    let fix = problems[0].fix.as_ref().unwrap();
    assert_eq!((fix.place.from, fix.place.to, fix.place.line, fix.place.column), (7, 11, 2, 1));
    assert_eq!((problems[0].severity, fix.replacement.as_str()), (Severity::Error, "fact"));
}

#[test]
fn a_problem_says_which_text_it_is_in() {
    let place =
        |workspace: &Workspace, goal| Editor::default().diagnose(workspace, goal).remove(0).place.unwrap();
    assert_eq!(place(&prolog("p(1)."), "p(").text, Text::Goal);
    let files = vec![OpenedFile { name: "more.pl".to_owned(), text: "q(1).\nq(".to_owned() }];
    let included = place(&Workspace { files, ..prolog(":- include('lib/more').") }, "");
    assert_eq!((included.text, included.file.as_str(), included.line), (Text::File, "more.pl", 2));
}

#[test]
fn a_misspelt_goal_gets_a_warning() {
    let problem = Editor::default().diagnose(&rules("fact(parent(1))"), "parnet(X)").remove(0);
    assert_eq!((problem.severity, problem.place.unwrap().text), (Severity::Warning, Text::Goal));
    assert!(problem.help.unwrap().contains("parent"));
}

#[test]
fn hover_shows_the_comment_above_a_predicate() {
    let workspace = prolog(FAMILY);
    let hover = Editor::default().hover(&workspace, inside(&workspace, "parent")).unwrap();
    assert_eq!((hover.from + 1, hover.to - hover.from), (inside(&workspace, "parent"), 6));
    assert_eq!(hover.entries[0].signature, "parent(ann, bob)");
    assert_eq!(hover.entries[0].summary, "𝔸 Who raised whom.");
}

#[test]
fn hover_finds_library_predicates_by_arity_and_notation() {
    let signatures = |workspace: Workspace, word| {
        let hover = Editor::default().hover(&workspace, inside(&workspace, word));
        hover.into_iter().flat_map(|hover| hover.entries).map(|entry| entry.signature).collect::<Vec<_>>()
    };
    let appends = signatures(prolog("p(X) :- append([[1, 2], ','], X)."), "append");
    assert!(matches!(&appends[..], [only] if only.matches(',').count() == 1), "{appends:?}");
    assert_eq!(signatures(prolog(FAMILY), "\\==").len(), 1);
    assert_eq!(signatures(rules("implied_by(p(X), is_(X, 1))"), "is_"), ["is(?Value, +Expression)"]);
    assert_eq!(signatures(rules("implied_by(p(X), is_(X, 1))"), "implied"), ["implied_by(Head, Body)"]);
    assert!(signatures(prolog("p(length)."), "length").is_empty());
}

#[test]
fn a_definition_is_the_first_clause_even_of_a_forward_rule() {
    let line = |workspace: Workspace, word| {
        Editor::default().definition(&workspace, inside(&workspace, word)).map(|it| it.line)
    };
    assert_eq!(line(prolog(FAMILY), "parent"), Some(2));
    assert_eq!(line(rules("fact(a(1))\nimplies(a(X), [b(X), far(X)])\nquery(far(X))"), "far"), Some(2));
    assert_eq!(line(prolog("p(X) :- member(X, [])."), "member"), None);
}

#[test]
fn completion_goes_on_while_the_program_is_broken() {
    let mut editor = Editor::default();
    assert!(editor.diagnose(&prolog(FAMILY), "").is_empty());
    let offered = completions(&mut editor, &prolog(&format!("{FAMILY}more(X) :- p")));
    assert_eq!(offered[0], "parent");
    assert!(offered.iter().any(|name| name == "permutation"));
    assert_eq!(
        completions(&mut editor, &prolog(&format!("{FAMILY}more(Kid) :- elder(Y"))),
        ["Kid", "Old", "Young"]
    );
}

#[test]
fn any_offset_is_safe() {
    let (mut editor, workspace) = (Editor::default(), prolog(FAMILY));
    for offset in (0..FAMILY.len() + 3).chain([usize::MAX]) {
        assert!(editor.complete(&workspace, offset).from <= offset);
        assert!(
            editor.hover(&workspace, offset).is_none_or(|hover| hover.from <= offset && offset <= hover.to)
        );
    }
}

#[test]
fn a_misspelt_predicate_gets_its_fix() {
    let problems = Editor::default().diagnose(&prolog("parent(a). t :- parnet(_)."), "");
    assert_eq!(problems[0].fix.as_ref().unwrap().replacement, "parent");
}
