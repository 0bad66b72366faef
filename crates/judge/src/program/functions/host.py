# Makes a testlib checker or interactor of a function that handles one case.
# The arguments are the function's name, its source, testlib's three paths and a file of values.
from __future__ import annotations

import json
import linecache
import math
import os
import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from copy import copy

WRONG_ANSWER, OWN_FAILURE = 1, 3
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99999}")
DECIMAL = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
SHOWN_LETTERS = 40


class Verdict(BaseException):
    """It is no Exception, so that `except Exception` in the function cannot swallow it."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Reader:
    """Reads the words of a text. One that is missing or unfit ends the run with `status`."""

    def __init__(self, title: str, text: bytes, status: int, more: Callable = bytes) -> None:
        self._title, self._status = title, status
        # In a dialogue, this waits for the next line. It gives nothing at the end.
        self._more = more
        self._words: list[bytes] = []
        self._lines: list[int] = []
        self._place = self._line_count = 0
        self._stop = math.inf
        self._add(text)

    def int(self, low: float = -math.inf, high: float = math.inf) -> int:
        return self._number("an integer", INTEGER, int, low, high)

    def ints(self, count: int, low: float = -math.inf, high: float = math.inf) -> list[int]:
        if count < 0:
            self._refuse(f"the number of integers that follow cannot be {count}")
        return [self.int(low, high) for _ in range(count)]

    def float(self, low: float = -math.inf, high: float = math.inf) -> float:
        return self._number("a number", DECIMAL, float, low, high)

    def word(self, *choices: object) -> str:
        words = [str(choice) for choice in choices]
        wanted = " or ".join(words) or "a word"
        word = self._next(wanted)
        if words and word not in words:
            self._mismatch(wanted, word)
        return word

    def yes(self) -> bool:
        word = self._next("YES or NO")
        if word.lower() not in ("yes", "no"):
            self._mismatch("YES or NO", word)
        return word.lower() == "yes"

    def take(self, word: object) -> bool:
        """Reads the next word only if it is this one, such as -1."""
        self._need(f"{word} or something else")
        return self._words[self._place] == str(word).encode() and bool(self._next(""))

    def line(self) -> str:
        """The rest of the line on which the next word stands."""
        self._need("a line")
        end = min(bisect_right(self._lines, self._lines[self._place]), self._stop)
        return " ".join([self._next("") for _ in range(self._place, end)])

    def _add(self, text: bytes) -> None:
        for line in text.splitlines():
            self._line_count += 1
            words = line.split()
            self._words += words
            self._lines += [self._line_count] * len(words)

    def _part(self, start: int, stop: float) -> Reader:
        part = copy(self)
        part._place, part._stop = start, stop
        return part

    def _number(self, kind: str, form: re.Pattern, parse: type, low: float, high: float) -> float:
        word = self._next("") if self._has_more() else ""
        value = parse(word) if form.fullmatch(word) else math.nan
        if not (low <= value <= high and abs(value) != math.inf):
            start = "" if low == -math.inf else f" from {low}"
            end = "" if high == math.inf else f" up to {high}"
            self._mismatch(kind + start + end, word)
        return value

    def _has_more(self) -> bool:
        while self._place == len(self._words):
            line = self._more()
            if not line:
                return False
            self._add(line)
        return self._place < self._stop

    def _need(self, wanted: str) -> None:
        if not self._has_more():
            self._mismatch(wanted, "")

    def _next(self, wanted: str) -> str:
        self._need(wanted)
        self._place += 1
        return self._words[self._place - 1].decode(errors="replace")

    def _end(self) -> None:
        if self._has_more():
            self._mismatch("nothing more", self._next(""))

    def _mismatch(self, wanted: str, word: str) -> None:
        if not word:
            self._refuse(f"expected {wanted}, but {self._title} ends")
        shown = word if len(word) <= SHOWN_LETTERS else word[:SHOWN_LETTERS] + "…"
        line = self._lines[self._place - 1]
        self._refuse(f'expected {wanted}, but line {line} of {self._title} has "{shown}"')

    def _refuse(self, reason: str) -> None:
        raise Verdict(self._status, reason)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class Function:
    """The user's function, and the cases on which it is to be called."""

    def __init__(self, name: str, source: str, input_path: str, values_path: str) -> None:
        self.input, self.values = read(input_path), read(values_path)
        self.title = f"{name}()"
        sys.path[0] = os.path.dirname(os.path.realpath(source))
        module = sys.modules["__function__"] = type(sys)("__function__")
        module.__file__ = source
        # Its asserts give the verdict, so `python -O` must not remove them.
        exec(compile(read(source), source, "exec", dont_inherit=True, optimize=0), vars(module))
        self.body = getattr(module, name, None)
        if self.body is None:
            raise Verdict(OWN_FAILURE, f"it must name its function {name}")
        self.packing = json.loads(self.values)
        self.names = self.parameters(["out", "ans"] if name == "check" else ["out"])
        # A function that reads the input by itself is called once, for all of it.
        if "inp" in self.names or not self.packing["names"]:
            self.values = b'{"names": [], "cases": [[]]}'
            self.packing = json.loads(self.values)

    def parameters(self, readers: list[str]) -> list[str]:
        inner = self.body
        while hasattr(inner, "__wrapped__"):
            inner = inner.__wrapped__
        code = inner.__code__
        names = code.co_varnames[: code.co_argcount]
        described = self.packing["names"]
        known = readers + (["inp"] if "inp" in names or not described else described)
        for name in names[: len(names) - len(inner.__defaults__ or ())]:
            if name not in known:
                advice = "" if described else "; describe the `input` to get its values by name"
                reason = f"{self.title} takes {name}, not one of {', '.join(known)}"
                raise Verdict(OWN_FAILURE, reason + advice)
        return [name for name in names if name in known]

    def call_on_each(self, out: Reader, answers: Iterable[Reader | None]) -> Iterator[None]:
        """Pauses after each case. It loads the values anew, as the function may change them."""
        cases = json.loads(self.values)["cases"]
        for number, (case, ans) in enumerate(zip(cases, answers), 1):
            known = dict(zip(self.packing["names"], case), out=out, ans=ans)
            if "inp" in self.names:
                known["inp"] = Reader("the input", self.input, OWN_FAILURE)
            try:
                self.call({name: known[name] for name in self.names})
            except Verdict as verdict:
                verdict.reason = f"case {number}: " * (len(cases) > 1) + verdict.reason
                raise
            yield

    def call(self, arguments: dict[str, object]) -> None:
        try:
            result = self.body(**arguments)
        except AssertionError as failure:
            raise Verdict(WRONG_ANSWER, str(failure) or self.assertion(failure)) from None
        # If a value could accept, a path that forgets to return one would accept too.
        if result is not None:
            advice = "it must return nothing, and reject with `assert`"
            raise Verdict(OWN_FAILURE, f"{self.title} returned {result!r:.40}; {advice}")

    def assertion(self, failure: AssertionError) -> str:
        trace = failure.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        return f"{os.path.basename(file)}:{line} fails: {linecache.getline(file, line).strip()}"


def split_answer(function: Function, answer: bytes, status: int) -> list[Reader]:
    """Gives each case its own part of the answer, so that the function need not read all of it.
    A part is what the function reads when it checks the answer itself, or else one line."""
    count = len(function.packing["cases"])
    whole = Reader("the answer", answer, status)
    if count == 1 or "ans" not in function.names or not whole._words:
        return [whole] * count
    line_ends = [bisect_right(whole._lines, line) for line in sorted(set(whole._lines))]
    out = copy(whole)
    rests = (whole._part(out._place, math.inf) for _ in range(count))
    try:
        ends = [out._place for _ in function.call_on_each(out, rests)]
        out._end()
    except Verdict as verdict:
        if len(line_ends) != count:
            reason = f"{function.title} rejects the answer itself: {verdict.reason}"
            raise Verdict(max(status, verdict.status), reason) from None
        ends = line_ends
    return [whole._part(start, end) for start, end in zip([0, *ends], ends)]


def check(function: Function, output_path: str, answer_path: str) -> None:
    output, answer = read(output_path), read(answer_path)
    # Without an answer, the jury tries the output in its place. A flaw in that is the output's.
    answers = split_answer(function, answer, WRONG_ANSWER if answer == output else OWN_FAILURE)
    out = Reader("the output", output, WRONG_ANSWER)
    list(function.call_on_each(out, answers))
    out._end()


def interact(function: Function) -> None:
    def reply() -> bytes:
        if not sys.stdout.closed:
            sys.stdout.flush()
        return sys.stdin.buffer.readline()

    cases, closing = function.packing["cases"], function.packing.get("closing")
    if function.packing.get("is_counted"):
        print(len(cases))
    out = Reader("the solution's output", b"", WRONG_ANSWER, reply)
    list(function.call_on_each(out, [None] * len(cases)))
    if closing:
        print(closing)
    # A solution may wait for the end of its input. Python's own close leaves the descriptor open.
    sys.stdout.close()
    os.close(1)
    out._end()


def main() -> None:
    name, source, *_, input_path, output_path, answer_path, values_path = sys.argv[1:]
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        function = Function(name, source, input_path, values_path)
        if name == "check":
            check(function, output_path, answer_path)
        else:
            interact(function)
    except SystemExit:
        # Its status would speak for the cases that were not checked too.
        advice = "it must return, or reject with `assert`"
        end(Verdict(OWN_FAILURE, f"it exits by itself; {advice}"))
    except Verdict as verdict:
        end(verdict)
    except Exception as error:
        # The report starts at the user's own first frame.
        trace = error.__traceback__
        while trace.tb_next and trace.tb_frame.f_code.co_filename != source:
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


def end(verdict: Verdict) -> None:
    print(verdict.reason, file=sys.stderr)
    sys.exit(verdict.status)


main()
