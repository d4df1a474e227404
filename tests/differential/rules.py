"""Runs random rule programs in Hornbook and in peye 0.4.5, and compares what they give.

    make test-differential

Compared: exit codes, answers and their order, every step of the proof, and the counts of C1 to C7.
Two things are left out. peye sometimes gives two negations or collections the same unbound variable, and so one
step for both: steps that are equal up to variable names count once, and where that merges any, counts are not compared.
And peye refuses to write some proofs in which a goal recurs: ours must then pass its own check.
Questions are asked with --goal, because peye answers a query() between the rounds of forward rules.
"""

import argparse
import ast
import collections
import json
import random
import re
import subprocess
import sys
import tempfile

OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "floordiv", ast.Mod: "mod",
    ast.Pow: "pow", ast.BitAnd: "and", ast.BitOr: "or", ast.Invert: "not", ast.USub: "neg",
    ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
PREDICATES = 6


class Generator:
    """Programs that end: numbers stay below 5, and a backward rule only calls lower predicates."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def constant(self):
        return str(self.random.randrange(4))

    def known(self, bound):
        return self.random.choice(bound) if bound and self.random.random() < 0.85 else self.constant()

    def call(self, below, bound):
        arguments = [self.random.choice("XYZ") if self.random.random() < 0.9 else self.constant() for _ in "ab"]
        bound.extend(argument for argument in arguments if argument.isalpha())
        return f"p{self.random.randrange(below)}({', '.join(arguments)})"

    def goal(self, below, closed_below, bound):
        kind = self.random.randrange(14) if bound else 13
        left, right = self.known(bound), self.known(bound)
        closed = f"p{self.random.randrange(closed_below)}" if closed_below else None
        if kind == 0:
            return f"({bound[0]} {self.random.choice(['<', '<=', '>', '>='])} {right})"
        if kind == 1:
            return f"{self.random.choice(['ne', 'eq', 'not_unify', 'identical'])}({left}, {right})"
        if kind == 2:
            expression = f"({bound[0]} {self.random.choice('+-*')} {right}) % 5"
            bound.append("N")
            return f"is_(N, {expression})"
        if kind == 3:
            first, second = self.random.randrange(below), self.random.randrange(below)
            bound.append("Y")
            return f"(p{first}({left}, Y) | p{second}(Y, {right}) & ne(Y, {left}))"
        if kind == 4:
            return f"{self.random.choice(['once', 'call'])}({self.call(below, bound)})"
        if kind in (5, 6) and closed:
            return f"~{closed}({left}, {self.random.choice([right, right, right, '_'])})"
        if kind == 7 and closed:
            return f"findall(T, {closed}({left}, T), L)"
        return self.call(below, bound)

    def rule(self):
        head = self.random.randrange(PREDICATES)
        backward = head >= 4 and self.random.random() < 0.5
        below = head if backward else min(PREDICATES, head + 2 - head % 2)
        closed_below = head - head % 2 if self.random.random() < 0.97 else min(below, 4)
        bound = []
        body = " & ".join(self.goal(below, closed_below, bound) for _ in range(self.random.randint(1, 3)))
        conclusion = f"p{head}({self.known(bound)}, {self.known(bound)})"
        if backward:
            return f"implied_by({conclusion}, {body})"
        if self.random.random() < 0.02:
            return f"contradiction({body})"
        extra = self.random.choice(["", "", "", f" & made({self.known(bound)}, W)", f" & seen(f([{self.known(bound)}, 'a']))"])
        return f"implies({body}, {conclusion}{extra})"

    def program(self):
        facts = [f"fact(p{self.random.randrange(PREDICATES)}({self.constant()}, {self.constant()}))" for _ in range(18)]
        statements = facts + [self.rule() for _ in range(self.random.randint(3, 9))]
        self.random.shuffle(statements)
        goal = f"p{self.random.randrange(PREDICATES)}(A, B)" if self.random.random() < 0.4 else None
        return "\n".join(["from peye import *", *statements, ""]), goal


def tree(node, names):
    """One form for both spellings. Variables are numbered within the line."""
    match node:
        case ast.Constant(value):
            return repr(value)
        case ast.Name(name):
            return names.setdefault(name, len(names))
        case ast.List(items):
            return ["list", *(tree(item, names) for item in items)]
        case ast.Dict(keys, values):
            return [(getattr(key, "id", None) or key.value, tree(value, names)) for key, value in zip(keys, values)]
        case ast.Call(ast.Name(name), arguments):
            name = name.rstrip("_")
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
            name, arguments = OPERATORS[type(operator)], [left, right]
        case ast.UnaryOp(operator, operand):
            name, arguments = OPERATORS[type(operator)], [operand]
    parts = [tree(argument, names) for argument in arguments]
    if name in ("and", "or") and isinstance(parts[0], list) and parts[0][0] == name:
        return [*parts[0], *parts[1:]]
    return [name, *parts]


def terms(document):
    lines = [line for line in document.splitlines() if line and not line.startswith(("//", "clause("))]
    pythonic = (re.sub(r"\b(is|not|and|or)\(", r"\1_(", line) for line in lines)
    return [tree(ast.parse(line, mode="eval").body, {}) for line in pythonic]


def observe(command, path, goal):
    def run(*options, stdin=""):
        arguments = [command, *options, *(["--goal", goal] if goal else []), path]
        return subprocess.run(arguments, input=stdin, capture_output=True, text=True, timeout=120, check=False)

    plain = run()
    seen = {"exit code": plain.returncode, "answers": terms(plain.stdout)}
    if seen["answers"]:
        proving = run("--proof")
        proof = proving.stdout
        report = json.loads(run("--json", "--check-proof", "-", stdin=proof).stdout or '{"conditions": []}')
        if "cyclic derivation" in proving.stderr:
            return seen | {"valid": True}
        lines = terms(proof)
        seen["valid"] = report.get("valid")
        seen["steps"] = [line for place, line in enumerate(lines) if line not in lines[:place]]
        seen["merged"] = len(lines) - len(seen["steps"])
        seen["counts"] = [(condition["covered"], condition["failed"]) for condition in report["conditions"][:7]]
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hornbook", default="target/release/hornbook")
    parser.add_argument("--peye", default="peye")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    tally = collections.Counter()
    for seed in range(options.first_seed, options.first_seed + options.count):
        text, goal = Generator(seed).program()
        with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
            file.write(text)
            file.flush()
            ours, theirs = (observe(command, file.name, goal) for command in (options.hornbook, options.peye))
        tally[f"exit code {theirs['exit code']}"] += 1
        tally["answers"] += len(theirs["answers"])
        if "steps" not in theirs and theirs["answers"]:
            tally["no proof from peye"] += 1
        if ours.pop("merged", 0) != theirs.pop("merged", 0) and theirs.pop("counts", None):
            tally["counts not compared"] += 1
        aspect = next((aspect for aspect in theirs if ours.get(aspect) != theirs[aspect]), None)
        if aspect:
            tally["different"] += 1
            print(f"seed {seed}, goal {goal}: different {aspect}\n{text}hornbook: {ours.get(aspect)}\npeye: {theirs[aspect]}\n")
    print(f"{options.count} programs: {dict(tally)}")
    return 1 if tally["different"] else 0


if __name__ == "__main__":
    sys.exit(main())
