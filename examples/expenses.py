# An expenses policy
#
# Question: Which claims break the policy, and are those all of them?
#
# The claims and the staff are made-up spreadsheets: open their tabs to see them. Each row is a fact,
# and each rule has the policy's words above it. The checker goes through every row itself, so
# "All 6 answers, checked" means that no violation is missing from the table.
#
# Try:
# - `payable('c02')` is refused, for two reasons.
# - `payable('c07')` holds, since that day's meals add up to exactly 100.00. Floats would make it more.
# - `owed(Employee, Total)` adds up what each person is to be paid.
#
# Goal: violation(Claim, Reason)
# Files: claim.csv, staff.csv
# Tags: policy, spreadsheet, negation, audit
# Also: csv, data, money, decision, compliance

facts_from('staff.csv', columns={
  'grade': ['junior', 'senior'],
  'left': optional('date'),
})
facts_from('claim.csv', columns={
  'day': 'date',
  'kind': ['meal', 'hotel', 'travel'],
  'amount': 'decimal',
  'receipt': ['yes', 'no'],
})

fact(hotel_limit('junior', 120), hotel_limit('senior', 180))

# 1. Only our own staff may claim.
implied_by(violation(C, 'not on the staff list'), [
  claim(id=C, employee=E),
  not_(staff(id=E)),
])

# 2. Nothing may be claimed for a day after leaving.
implied_by(violation(C, 'after leaving'), [
  claim(id=C, employee=E, day=Day),
  staff(id=E, left=Left),
  not_identical(Left, ''),
  Day > Left,
])

# 3. A claim of over 25.00 needs a receipt.
implied_by(violation(C, 'no receipt'), [
  claim(id=C, amount=Amount, receipt='no'),
  Amount > 25,
])

# 4. A night in a hotel may cost up to the limit of one's grade.
implied_by(violation(C, 'hotel over the limit'), [
  claim(id=C, employee=E, kind='hotel', amount=Amount),
  staff(id=E, grade=Grade),
  hotel_limit(Grade, Limit),
  Amount > Limit,
])

# 5. One day's meals may come to 100.00.
implied_by(violation(C, 'meals over the limit'), [
  claim(id=C, employee=E, day=Day, kind='meal'),
  aggregate_all(sum(A), claim(employee=E, day=Day, kind='meal', amount=A), Total),
  Total > 100,
])

# A claim is paid unless it breaks the policy.
implied_by(payable(C), [claim(id=C), not_(violation(C, _))])

# Each person is owed the sum of their payable claims.
implied_by(owed(E, Total), [
  staff(id=E),
  aggregate_all(sum(A), [claim(id=C, employee=E, amount=A), payable(C)], Total),
])

query(violation(Claim, Reason))
