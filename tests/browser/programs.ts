export const FAMILY = `parent(ada, bo).
parent(bo, cy).
parent(bo, di).
grandparent(Old, Young) :- parent(Old, Middle), parent(Middle, Young).
`;

export const LIBRARY = `fact(reader('ada'), reader('bo'), owes('bo', 12))
implies([reader(P), not_(owes(P, _))], may_borrow(P))
`;

/** Two answers, and then a search without end. */
export const RUNAWAY = `item(first).
item(second).
item(_) :- repeat, fail.
`;

/** The proof of \`down(N)\` has 3N + 1 steps. */
export const COUNTDOWN = `down(0).
down(N) :- N > 0, M is N - 1, down(M).
`;

/** Two programs and a table. The names are long, and the rows are wide. */
export const ORDERS = {
  'orders_that_need_approval.pl': `:- facts_from('quarterly_order.csv').
large(Id, Customer, Amount) :- quarterly_order(Id, Customer, _, Amount), Amount > 100.
`,
  'towns.pl': 'town(ely).\n',
  'quarterly_order.csv': `id,customer,town,amount
1,Consolidated Haberdashery and Sons,Llanfairpwllgwyngyll,250
2,Corner Shop,Ely,40
3,Harbour Chandlers,Whitby,900
`,
};
