% Parsing a sentence
%
% Question: Who has the lantern, the fox or the owl?
%
% Grammar rules, written with `-->`, describe lists of words and build a tree as they go. The
% argument `Number` makes subject and verb agree. This sentence has two parses, and so two answers.
%
% Try:
% - `phrase(sentence(_), [the, owls, watches, a, fox])` has no answer: see where agreement fails.
% - `phrase(sentence(_), [a, fox, Verb, the, Noun])` fills in the gaps.
%
% Goal: phrase(sentence(Tree), [the, fox, watches, the, owl, with, a, lantern])
% Tags: grammars, parsing, ambiguity
% Also: DCG, definite clause grammar, natural language, NLP, parser

sentence(s(Subject, Action)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Action).

noun_phrase(Number, Noun) --> named(Number, Noun).
noun_phrase(Number, having(Noun, Thing)) -->
    named(Number, Noun), [with], named(_, Thing).

verb_phrase(Number, does(Verb, Object)) -->
    verb(Number, Verb), noun_phrase(_, Object).
verb_phrase(Number, using(does(Verb, Object), Tool)) -->
    verb(Number, Verb), noun_phrase(_, Object),
    [with], named(_, Tool).

named(Number, Noun) -->
    [Article, Word],
    { article(Article, Number), noun(Word, Number, Noun) }.

verb(Number, Verb) --> [Word], { verb_form(Word, Number, Verb) }.

article(the, _).
article(a, one).

noun(fox, one, fox).
noun(foxes, many, fox).
noun(owl, one, owl).
noun(owls, many, owl).
noun(lantern, one, lantern).

verb_form(watches, one, watch).
verb_form(watch, many, watch).
verb_form(follows, one, follow).
verb_form(follow, many, follow).

?- phrase(sentence(Tree),
          [the, fox, watches, the, owl, with, a, lantern]).
