"""Tells whether two runs printed the same lines, in whatever order and however fast they were."""

import re
from collections import defaultdict

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_HISTORY = re.compile(r",?\s*grad_fn=<\w+>")
_OF_SPEED = re.compile(
    r"(?i)\d ?[mµun]?s\b|\b[mµu]s\b|/s\b|second|\bsecs?\b|time|elapsed|took|latency|speed"
    r"|throughput|\beta\b|memory|compil|\bgraphs?\b|dynamo"
)


def is_of_speed(text: str) -> bool:
    """Whether a faster program may rightly have another number there."""
    return bool(_OF_SPEED.search(text))


def by_wording(lines: list[str]) -> dict[str, list[str]]:
    """Lines that differ only in their numbers are together, in their order."""
    groups = defaultdict(list)
    for line in (" ".join(_HISTORY.sub("", each).split()) for each in lines):
        if re.search(r"\w", line) and not is_of_speed(line):
            groups[_NUMBER.sub("", line).replace(" ", "")].append(line)
    return groups


def is_in_same_order(old: list[str], new: list[str]) -> bool:
    wordings = [[w for line in lines for w in by_wording([line])] for lines in (old, new)]
    return wordings[0] == wordings[1]


def contrast_lines(old: list[str], new: list[str], verb: str, tolerance: float) -> str:
    """How two groups of one wording differ, if they do."""
    if len(old) != len(new):
        return f"`{(old or new)[0]}` is {verb} {len(new)} times, not {len(old)}"
    for line, other in zip(old, new, strict=True):
        numbers, others = _NUMBER.findall(line), _NUMBER.findall(other)
        is_close = (_is_close(*pair, tolerance) for pair in zip(numbers, others, strict=True))
        if len(numbers) != len(others) or not all(is_close):
            return f"`{line}` is {verb} as `{other}`"
    return ""


def _is_close(old: str, new: str, tolerance: float) -> bool:
    if old == new or "." not in old:
        return float(old) == float(new)
    digits, _, exponent = old.lower().partition("e")
    # Rounding may move the last digit that is shown.
    last_digit = 10.0 ** min(int(exponent or 0) - len(digits.partition(".")[2]), 0)
    return abs(float(old) - float(new)) <= 1.01 * last_digit + tolerance * abs(float(old))
