% library(record).
:- use_module(library(record)).
:- record point(x:integer=0, y:integer=0), label(text, colour:oneof([red, blue])=red).

refused(Goal, Error) :- catch(Goal, error(Error, _), true).

%% ?- default_point(P), point_x(P, X), set_y_of_point(4, P, Q), point_data(Field, Q, Value).
%% ?- make_label([text(hi)], L), label_colour(L, C).
%% ?- make_point([y(2), z(3)], P, Rest).
%% ?- \+ make_point([z(3)], _).
%% ?- set_point_fields([x(1), y(2), x(3)], point(0, 0), P), set_point_field(y(9), P, Q).
%% ?- default_label(L).
%% ?- is_point(point(1, 2)), is_label(label(_, red)), \+ is_point(point(1, _)), \+ is_point(point(a, 1)), \+ is_point(_), \+ is_point(label(a, red)).
%% ?- refused(set_x_of_point(a, point(0, 0), _), Error).
%% ?- default_point(D), duplicate_term(D, P), set_x_of_point(5, P), nb_set_y_of_point(6, P).

:- record line(from:point, stops:list(point)=[]).

%% ?- make_line([from(point(1, 2)), stops([point(3, 4)])], L), is_line(L), \+ is_line(line(a, [])).
%% ?- refused(make_line([stops([a])], _), Error).
