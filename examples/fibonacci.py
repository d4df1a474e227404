# Large Fibonacci numbers
#
# Question: Is this really the 300th Fibonacci number?
#
# Integers have no upper bound. From two neighbours F(k) and F(k + 1), one step gives F(2k) and
# F(2k + 1), so the proof grows only with the number of digits of the index. The checker redoes
# every multiplication.
#
# Try:
# - `fibonacci(10, F)` is small enough to follow by eye.
# - `fibonacci(5000, F)` has over a thousand digits.
# - `fibonacci(10, 56)` has no answer: see where 55 comes out instead.
#
# Goal: fibonacci(300, F)
# Tags: arithmetic, big integers, recursion
# Also: bignum, fast doubling, maths

implied_by(fibonacci(N, F), neighbours(N, F, _))

# neighbours(N, F, G): F is number N, and G the one after it.
fact(neighbours(0, 0, 1))
implied_by(
  neighbours(N, F, G),
  [
    gt(N, 0),
    is_(Half, N // 2),
    neighbours(Half, A, B),
    is_(Even, A * (2 * B - A)),
    is_(Odd, A * A + B * B),
    is_(Parity, N % 2),
    shifted(Parity, Even, Odd, F, G),
  ],
)

# For an odd index, move one place along.
fact(shifted(0, Even, Odd, Even, Odd))
implied_by(shifted(1, Even, Odd, Odd, Next), is_(Next, Even + Odd))

query(fibonacci(300, F))
