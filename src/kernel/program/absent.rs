//! What other systems have and this one lacks, so that a message can say so by name.

use super::{PredicateKey, Theory, bundled};
use crate::Notation;

pub(super) struct Absent {
    /// The subject of "are not available".
    pub name: &'static str,
    pub advice: &'static str,
    /// A word that ends in `*` stands for every one that starts so.
    libraries: &'static str,
    predicates: &'static str,
    /// The prefix operators of its declarations, without which a program that uses it does not read.
    operators: &'static str,
}

const fn absent(
    name: &'static str,
    libraries: &'static str,
    predicates: &'static str,
    advice: &'static str,
) -> Absent {
    Absent { name, advice, libraries, predicates, operators: "" }
}

const NO_OUTSIDE: &str = "a program here reaches nothing but its input, its output and its own files";

static ABSENT: &[Absent] = &[
    absent(
        "dicts",
        "dicts",
        "get_dict put_dict del_dict is_dict dict_pairs dict_create dict_keys dict_size dicts_* get_dict_ex b_set_dict nb_set_dict select_dict mapdict",
        "use a list of Key-Value pairs, library(assoc) or library(record)",
    ),
    Absent {
        operators: "chr_constraint chr_type chr_option",
        ..absent(
            "Constraint Handling Rules (CHR)",
            "chr",
            "chr_* find_chr_constraint current_chr_constraint",
            "write the rules as clauses; freeze/2, when/2 and attributed variables can make a goal wait",
        )
    },
    absent(
        "constraints over reals and rationals (clpr, clpq)",
        "clpr clpq clpqr clp/clpr clp/clpq clpBNR inclpr",
        "{} entailed bb_inf",
        "library(clpfd) has constraints over integers, and is/2 computes with floats and rationals",
    ),
    absent(
        "threads",
        "thread threadutil thread_pool",
        "thread_* mutex_* with_mutex message_queue_* first_solution concurrent concurrent_and is_thread",
        "call the goals one after another",
    ),
    absent(
        "engines",
        "",
        "engine_create engine_next engine_destroy engine_post engine_fetch engine_yield is_engine current_engine",
        "findall/3 and findnsols/4 collect solutions",
    ),
    absent("linear programs (simplex)", "simplex", "gen_state", "library(clpfd) optimises over integers"),
    absent(
        "regular expressions (pcre)",
        "pcre regex",
        "re_match re_matchsub re_replace re_split re_foldl re_compile",
        "use sub_atom/5, split_string/4 or a grammar",
    ),
    absent(
        "lazy lists",
        "lazy_lists",
        "lazy_list lazy_findall lazy_list_*",
        "freeze/2 can build a list on demand",
    ),
    absent(
        "tries",
        "",
        "trie_new trie_insert trie_lookup trie_gen",
        "use library(assoc) or library(hashtable)",
    ),
    absent(
        "the JSON, XML and YAML libraries",
        "json http/json http/json_convert sgml sgml_write xpath yaml",
        "json_read json_read_dict json_write json_write_dict atom_json_* load_xml load_html load_structure xml_write xpath xpath_chk yaml_*",
        "write the data as facts, or read it with a grammar",
    ),
    absent(
        "networks and web servers",
        "http/* socket ssl pengines uri url",
        "http_* tcp_* pengine_* uri_*",
        NO_OUTSIDE,
    ),
    absent(
        "processes and foreign code",
        "process unix shlib jpl janus",
        "shell process_create process_wait getenv setenv load_foreign_library use_foreign_library jpl_* py_call",
        NO_OUTSIDE,
    ),
    absent("windows and graphics (XPCE)", "pce pce_*", "pce_*", NO_OUTSIDE),
    absent("external databases", "odbc prosqlite redis semweb/*", "odbc_* sqlite_* rdf rdf_*", NO_OUTSIDE),
    Absent {
        operators: "persistent",
        ..absent(
            "persistent predicates",
            "persistency",
            "db_attach db_sync persistent",
            "use dynamic predicates",
        )
    },
    absent(
        "arithmetic functions of the program's own",
        "arithmetic",
        "arithmetic_function arithmetic_expression_value",
        "call the predicate before is/2, and use its result",
    ),
    absent(
        "cryptographic hashes",
        "crypto sha md5",
        "crypto_* sha_hash md5_hash variant_sha1",
        "term_hash/2 gives a plain hash",
    ),
    absent(
        "probabilistic programs (cplint)",
        "pita mcintyre cplint_util",
        "pita begin_lpad end_lpad mc_sample",
        "compute the probabilities with is/2",
    ),
];

fn lists(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word.strip_suffix('*').map_or(word == name, |start| name.starts_with(start)))
}

impl Absent {
    pub fn of_library(name: &str) -> Option<&'static Absent> {
        ABSENT.iter().find(|absent| !name.is_empty() && lists(absent.libraries, name))
    }

    pub fn of_declaration(name: &str) -> Option<&'static Absent> {
        ABSENT.iter().find(|absent| !name.is_empty() && lists(absent.operators, name))
    }

    pub fn has_syntax(&self) -> bool {
        !self.operators.is_empty()
    }
}

impl Theory {
    /// The message and the help for a call of a predicate that nothing defines. `similar` may have been meant.
    pub fn explain_unknown(
        &self,
        key: PredicateKey,
        similar: Option<PredicateKey>,
    ) -> (String, Option<String>) {
        let indicator = self.indicator(key);
        let may_be_slip = similar.is_some_and(|similar| !bundled::is_module(similar.module));
        if let Some(absent) = ABSENT.iter().find(|absent| lists(absent.predicates, key.name.name()))
            && self.notation == Notation::Prolog
            && !may_be_slip
        {
            let message = format!("{indicator} cannot be called: {} are not available", absent.name);
            return (message, Some(absent.advice.to_owned()));
        }
        if let Some(file) = &self.names.missing_file {
            let help = format!("it may be defined in `{file}`, which is not loaded");
            return (format!("unknown predicate {indicator}"), Some(help));
        }
        let libraries: Vec<_> =
            self.names.missing_libraries.iter().take(4).map(|it| format!("library({it})")).collect();
        let help = match similar {
            _ if !may_be_slip && !libraries.is_empty() => {
                Some(format!("it may belong to {}, which is not available", libraries.join(" or ")))
            }
            similar => similar.map(|key| format!("did you mean {}?", self.indicator(key))),
        };
        (format!("unknown predicate {indicator}"), help)
    }
}
