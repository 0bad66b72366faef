import sys
from collections import Counter
from pathlib import Path


def complaint(x: int, a: list[int], words: list[str]) -> str:
    if words == ["IMPOSSIBLE"]:
        counts = Counter(a)
        return "a pair exists" if any(counts[x - v] > (2 * v == x) for v in a) else ""
    if len(words) != 2 or not all(w.isdigit() and 1 <= int(w) <= len(a) for w in words):
        return "expected two positions"
    i, j = map(int, words)
    if i == j:
        return f"position {i} is used twice"
    return "" if a[i - 1] + a[j - 1] == x else f"the values do not add up to {x}"


numbers: list[int] = list(map(int, Path(sys.argv[1]).read_text().split()))
sys.exit(complaint(numbers[1], numbers[2:], Path(sys.argv[2]).read_text().split()) or 0)
