% Leap years, with tests
%
% Question: How many days has February in 2024, and which test is not yet met?
%
% The clauses between `begin_tests` and `end_tests` are tests. Each names a goal, and says whether it should
% hold, fail, or give a certain value. One of them fails, because the program lacks a rule of the calendar.
%
% Try:
% - Open the Tests tab and press Run tests, then Why not? beside the test that fails.
% - Mend it: add the rule `leap(Year) :- Year mod 400 =:= 0.` under the first, and run the tests again.
% - `days(february, 1900, 29)` has no answer. Why not says what is wrong with 1900.
%
% Goal: days(february, 2024, Days)
% Tags: testing, arithmetic
% Also: plunit, unit tests, dates

leap(Year) :- Year mod 4 =:= 0, Year mod 100 =\= 0.

days(february, Year, 29) :- leap(Year).
days(february, Year, 28) :- \+ leap(Year).
days(Month, _, 30) :- member(Month, [april, june, september, november]).
days(Month, _, 31) :- member(Month, [january, march, may, july, august, october, december]).

:- begin_tests(calendar).

test(every_fourth_year, nondet) :- leap(2024).
test(not_the_others, fail) :- leap(2023).
test(not_a_century, fail) :- leap(1900).

test(every_fourth_century, [nondet, true(Days == 29)]) :-
    days(february, 2000, Days).

test(short_months, all(Month == [april, june, september, november])) :-
    days(Month, 2023, 30).

test(needs_a_year, error(instantiation_error)) :- leap(_).

:- end_tests(calendar).
