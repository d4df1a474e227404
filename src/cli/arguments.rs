//! The options of the command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Parser, ValueEnum};
use hornbook::{Limits, Notation, Request};

/// Answers questions about a logic program, proves the answers, and checks the proofs.
#[derive(Parser)]
#[command(
    name = "hornbook",
    version,
    override_usage = "hornbook [OPTIONS] [FILE]...",
    group = ArgGroup::new("task").args(["proof", "prove_and_check", "check_proof", "count", "why", "why_not", "unused", "test"]),
    group = ArgGroup::new("checks").args(["proof", "prove_and_check", "check_proof"]),
    after_help = "\
Examples:
  hornbook queens.pl -g 'queens(8, Qs)' -n 1
  hornbook family.pl --interactive
  hornbook rules.py --proof > rules.proof
  hornbook rules.py --check-proof rules.proof
  hornbook queens.pl -g 'queens(8, Qs)' -c --complete

Exit codes: 0 success (also with no answers), 1 an error, 2 a proof that fails its check,
65 a contradiction, 130 interrupted."
)]
pub struct Arguments {
    /// The files of the program; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Words after `--`, for a Prolog program, which finds them in the flag `argv`
    #[arg(last = true, value_name = "ARGUMENT")]
    pub argv: Vec<String>,

    /// Ask this instead of the program's queries; may be repeated
    #[arg(short, long = "goal", value_name = "GOAL", allow_hyphen_values = true)]
    pub goals: Vec<String>,

    /// The notation, where neither the file's name nor its text tells it
    #[arg(long)]
    pub syntax: Option<Syntax>,

    /// Also let the program load and read files below FOLDER; may be repeated
    #[arg(long, value_name = "FOLDER")]
    pub allow_read: Vec<PathBuf>,

    /// Save the files that the program writes below FOLDER; otherwise they are kept in memory only
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["check_proof", "why", "why_not", "unused"])]
    pub save_files: Option<PathBuf>,

    /// Do nothing, and exit with 1, if the program or a goal has a warning
    #[arg(long)]
    pub deny_warnings: bool,

    /// Stop after N answers
    #[arg(short = 'n', long, value_name = "N", conflicts_with_all = ["check_proof", "why", "why_not", "unused"])]
    pub limit: Option<u64>,

    /// Print only how many answers there are
    #[arg(long)]
    pub count: bool,

    /// Explain the first answer of GOAL, with its negations and collections opened
    #[arg(long, value_name = "GOAL", conflicts_with = "goals", allow_hyphen_values = true)]
    pub why: Option<String>,

    /// Explain why GOAL has no answer
    #[arg(long, value_name = "GOAL", conflicts_with = "goals", allow_hyphen_values = true)]
    pub why_not: Option<String>,

    /// With --why or --why-not, show no facts that almost fit
    #[arg(long)]
    pub no_near_misses: bool,

    /// Print each clause that makes no difference to the answers
    #[arg(long)]
    pub unused: bool,

    /// Ask goals one after another, each going on from what the last has changed
    #[arg(short, long, conflicts_with_all = ["task", "json", "stats"])]
    pub interactive: bool,

    /// Print each answer as `X = value`
    #[arg(long, conflicts_with_all = ["task", "json"])]
    pub bindings: bool,

    /// Draw each answer that holds a board, a figure or a grid
    #[arg(long, conflicts_with_all = ["task", "json"])]
    pub draw: bool,

    /// Write each goal's Call, Exit, Redo and Fail to standard error
    #[arg(long, conflicts_with_all = ["check_proof", "why", "why_not", "unused"])]
    pub trace: bool,

    /// Run the program's units of tests; exit with 1 unless some pass and none fails
    #[arg(long, conflicts_with_all = ["goals", "limit", "trace", "save_files", "stats"])]
    pub test: bool,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Print the answers as a table for a spreadsheet, with a column for each variable
    #[arg(long, conflicts_with_all = ["task", "json", "interactive", "bindings", "draw"])]
    pub csv: bool,

    /// End standard error with the work done, as a JSON object
    #[arg(long)]
    pub stats: bool,

    /// Print the proof document, after checking it
    #[arg(short, long, help_heading = "Proofs")]
    pub proof: bool,

    /// Prove, check the written proof, and print the report
    #[arg(short = 'c', long, help_heading = "Proofs")]
    pub prove_and_check: bool,

    /// Check a saved proof (`-` for standard input) and print the report
    #[arg(long, value_name = "FILE", help_heading = "Proofs")]
    pub check_proof: Option<PathBuf>,

    /// Also check that no answer is missing, and settle negations, collections and optima
    #[arg(long, help_heading = "Proofs", requires = "checks")]
    pub complete: bool,

    /// Fail a proof that takes anything on trust
    #[arg(long, help_heading = "Proofs", requires = "checks")]
    pub strict_proof: bool,

    /// Bound the number of calls
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_inferences: Option<u64>,

    /// Bound the nesting of calls
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_depth: Option<u64>,

    /// Bound the rounds of forward rules
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_iterations: Option<u64>,

    /// Bound the checker's own run of the program; what it leaves unsettled is an obligation
    #[arg(long, value_name = "N", help_heading = "Limits", requires = "checks")]
    pub max_rerun_steps: Option<u64>,

    /// Bound the time of each test [default: 30]
    #[arg(long, value_name = "N", help_heading = "Limits", requires = "test")]
    pub max_test_seconds: Option<u64>,

    /// Bound the memory of loading, of the search, and of writing and checking a proof
    #[arg(long, value_name = "MB", help_heading = "Limits", default_value_t = Limits::default().memory_mb)]
    pub max_memory: u64,

    /// Bound the time of the whole command
    #[arg(long, value_name = "SECONDS", help_heading = "Limits", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Syntax {
    Rules,
    Prolog,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number, such as 10 or 0.5")
}

impl Arguments {
    pub fn notation(&self) -> Option<Notation> {
        self.syntax.map(|syntax| match syntax {
            Syntax::Rules => Notation::Rules,
            Syntax::Prolog => Notation::Prolog,
        })
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.inferences = self.max_inferences;
        limits.depth = self.max_depth;
        limits.iterations = self.max_iterations;
        limits.memory_mb = self.max_memory;
        limits.test_seconds = self.max_test_seconds;
        limits.rerun_steps = self.max_rerun_steps;
        limits
    }

    pub fn request(&self) -> Request {
        let request = Request::new().limits(self.limits()).max_answers(self.limit).trace(self.trace);
        let request = request.strict(self.strict_proof).complete(self.complete).show_contradiction(true);
        self.goals.iter().fold(request, Request::goal)
    }
}
