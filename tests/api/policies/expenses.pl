% claim(Id, Person, Kind, Amount, Receipt)
claim(c1, ann, hotel, 900, none).
claim(c2, bob, meal, 41, receipt).
claim(c3, bob, taxi, 30, receipt).
claim(c4, cy, hotel, 180, receipt).
claim(c5, cy, hotel, 190, receipt).
claim(c6, dee, meal, 20, receipt).

limit(hotel, 200).
limit(meal, 50).
limit(taxi, 60).

manager(ann, eve).
manager(bob, eve).
manager(cy, eve).
approved(c2, eve).
approved(c3, ann).
approved(c4, eve).
left(dee).

% Policy 4.1: each kind of expense has a limit.
violation(Id) :- claim(Id, _, Kind, Amount, _), limit(Kind, Limit), Amount > Limit.
% Policy 4.2: a receipt is needed.
violation(Id) :- claim(Id, _, _, _, none).
% Policy 4.3: nobody may claim more than 300
% in all.
violation(Id) :- claim(Id, Person, _, _, _), total(Person, Total), Total > 300.

total(Person, Total) :- aggregate_all(sum(Amount), claim(_, Person, _, Amount, _), Total).

% Policy 2: the claimant's own manager signs.
signed(Id) :- claim(Id, Person, _, _, _), manager(Person, Manager), approved(Id, Manager).

% Policy 1.1: former staff are never paid.
pay(Id) :- claim(Id, Person, _, _, _), left(Person), !, fail.
% Policy 1.2: a signed claim that breaks no rule is paid.
pay(Id) :- claim(Id, _, _, _, _), \+ violation(Id), signed(Id).
