//! The file itself. It has no script and fetches nothing, and its policy forbids both.

use std::fmt::Write;

use super::attestation::Attestation;
use super::{Finding, LineMark, Reason, ReasonLine};
use crate::program::Theory;
use crate::syntax::Parsed;
use crate::verdict::Standing;
use crate::words::show_with_names;

const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Everything that is not a literal of this file goes through here.
fn escaped(text: &str) -> impl std::fmt::Display {
    html_escape::encode_text(text)
}

pub fn page(theory: &Theory, asked: &Parsed, found: &Reason, verdict: &Attestation) -> String {
    let goal = show_with_names(theory, &asked.term, &asked.variables);
    let goal = escaped(&goal);
    let result = match found.finding {
        Finding::Yes => "Yes",
        Finding::No => "No",
        Finding::Undecided => "Undecided",
        Finding::Error => "Error",
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{result}: {goal}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{result}: <code>{goal}</code></h1>
<p>{summary}</p>
<h2>Verdict</h2>
{verdict}
<p>Not checked: whether the rules say what their comments and their authors mean, and whether the data is true.</p>
<h2>Reasons</h2>
<p>This is an explanation, not a checked proof. The checker did not see these lines.</p>
{reasons}
<h2>Inputs</h2>
<table>
<tr><th scope="col">File</th><th scope="col">SHA-256</th></tr>
{inputs}</table>
<footer>Written by Hornbook {version}.</footer>
</main>
</body>
</html>
"#,
        summary = prose(&found.summary),
        verdict = attestation(verdict),
        reasons = reasons(&found.lines),
        inputs = inputs(theory),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// Sentences, with code between backticks. If a term has one of its own, they cannot be paired and stay as they are.
fn prose(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return escaped(text).to_string();
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part).to_string(),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    text.split('`').enumerate().map(part).collect()
}

fn attestation(verdict: &Attestation) -> String {
    let class = match verdict.standing {
        Standing::Confirmed => "confirmed",
        Standing::Open => "open",
        Standing::Failed => "failed",
    };
    let mut html = format!(
        "<div class=\"verdict {class}\">\n<p><strong>{}.</strong> {}</p>\n",
        verdict.headline,
        escaped(&verdict.detail)
    );
    for (goal, sentence) in &verdict.points {
        let _ = writeln!(html, "<p><code>{}</code> {}</p>", escaped(goal), escaped(sentence));
    }
    html + "</div>"
}

/// Nested lists, from a tree in preorder.
fn reasons(nodes: &[ReasonLine]) -> String {
    let (mut html, mut open) = (String::new(), 0);
    for node in nodes {
        let level = (node.depth + 1).min(open + 1);
        if level > open {
            html += "<ul>\n";
        } else {
            html += &"</li></ul>".repeat(open - level);
            html += "</li>\n";
        }
        open = level;
        let _ = write!(html, "<li><div class=\"{}\"><span>", class_of(node.mark));
        if !node.goal.is_empty() {
            let _ = write!(html, "<code>{}</code> ", escaped(&node.goal));
        }
        let _ = write!(html, "{}</span>", escaped(&node.sentence));
        if let Some((file, line)) = &node.source {
            let _ = write!(html, " <cite>{}:{line}</cite>", escaped(file));
        }
        html += "</div>";
    }
    html + &"</li></ul>".repeat(open)
}

fn class_of(mark: LineMark) -> &'static str {
    match mark {
        LineMark::Rule => "rule",
        LineMark::Note => "note",
        LineMark::Blocker => "blocker",
        LineMark::Plain => "line",
    }
}

fn inputs(theory: &Theory) -> String {
    let mut html = String::new();
    for source in &theory.sources {
        let digest: String = source.digest().iter().map(|byte| format!("{byte:02x}")).collect();
        let _ = writeln!(html, "<tr><td>{}</td><td><code>{digest}</code></td></tr>", escaped(&source.name));
    }
    html
}
