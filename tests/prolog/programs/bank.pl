% Accounts with exceptions, clean-up and global counters.
:- dynamic balance/2.
balance(ann, 100).
balance(bo, 20).

adjust(Who, Change) :-
    must_be(integer, Change),
    ( retract(balance(Who, Old)) -> true ; existence_error(account, Who) ),
    New is Old + Change,
    ( New >= 0 -> assertz(balance(Who, New)) ; assertz(balance(Who, Old)), throw(overdrawn(Who, New)) ).

transfer(From, To, Amount, Outcome) :-
    catch(
        setup_call_cleanup(true, ( adjust(To, 0), Debit is -Amount, adjust(From, Debit), adjust(To, Amount) ), count),
        Error,
        true),
    ( var(Error) -> Outcome = done ; Error = error(Formal, _) -> Outcome = Formal ; Outcome = Error ).

count :- nb_getval(attempts, N), M is N + 1, nb_setval(attempts, M).

:- initialization(nb_setval(attempts, 0)).

%% ?- member(To-Amount, [bo-30, bo-500, cy-1, bo-1.5]), transfer(ann, To, Amount, Outcome).
%% ?- setof(Who-Sum, balance(Who, Sum), Balances), nb_getval(attempts, Attempts).
