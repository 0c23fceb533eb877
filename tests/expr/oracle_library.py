"""The forms of oracle.py for formats, text methods, modules and nested fields.

D is a date, M a datetime, P a timedelta and Y a text that may spell one. A word stands for one of LITERALS.
"""

import random
from collections.abc import Callable

WORDY_TEXTS = [
    "they're o'Neil-ß ǆx",
    "AB c",
    "ΔΣ'Δ ΔΣ",
    "a\nb\r\n\x0bc\u2028",
    "ab\n",
    "\n",
    "²½",
    "\u017f\u212a ıİ",
    "éa é_1 a-b",
    "a1 b22 ab",
    "aaa",
]
DATE_TEXTS = [
    "2024-02-29",
    "2023-02-29",
    "1969-12-31",
    "0001-01-01",
    "9999-12-31",
    "20210103",
    "2020-W53-7",
    "2021-W53-1",
    "2021W011",
    "2024-1-5",
    "2024-13-01",
    "2024-01-31T09:05:07",
    "2024-01-31 23:59:59.5",
    "2024-01-31T09:05Z",
    "2021-01-01T00:00:00.1234567+05:30",
    "2024-01-31T090507-0100",
    "2024-01-31 12:00:00 +0100",
    "2024-01-31T09:60",
    "2024-01-31T",
    "31/01/2024",
    "1/2/24",
    "Jan  5 2024 12:07 am",
    "1112",
    "",
]
READING_FORMATS = [
    "%Y-%m-%d",
    "%Y-%m-%d",
    "%Y%m%d",
    "%d/%m/%Y",
    "%m/%d/%y",
    "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%d %H:%M:%S.%f",
    "%Y-%m-%dt%H:%M%z",
    "%Y-%m-%d %H:%M:%S %z",
    "%Y-%m-%dT%H%M%S%z",
    "%b %d %Y %I:%M %p",
    "%m%d",
    "%H%M%S",
]

FORMS = {
    "I": "($T$).find($T$);($T$).rfind($T$, $k$);($T$).index($T$, $k$, $k$);($T$).rindex($T$);"
    "($T$).count($T$);($T$).count($T$, $k$, $I$);math.floor($N$);math.ceil($F$);math.trunc($F$);"
    "math.gcd($I$, $I$);sum([$i$, $i$]);max([$i$, $i$]);$D$.$day$;$M$.$day$;$M$.$time$;$P$.days;"
    "$P$.seconds;($P$ // $P$);$o$.id;len($o$.lines);$o$.ints[$k$];sum($o$.ints);max($o$.ints);"
    "sorted($o$.ints, reverse=$b$)[$k$];len(($o$.texts or [])[$s$])",
    "F": "math.$math$($N$);math.log($N$, $N$ or 0);math.$math2$($N$, $N$);math.pi * $N$;"
    "$P$.total_seconds();$P$ / $P$;$o$.best.price;$o$.lines[$k$].price;float(sum($o$.floats));"
    "min($o$.floats);sorted($o$.floats)[$k$]",
    "T": "($T$).$case$();($T$).$case$();($T$).removeprefix($T$);($T$).$pad$($width$);"
    "($T$).$pad$($width$, $T$);($T$).partition($T$)[$k$];($T$).rpartition($T$)[$k$];($T$).join($L$);"
    "'-'.join([$t$, $t$]);repr($T$);format($I$, '$int$');format($N$, '$float$');"
    "format($F$, '$bare$');format($T$, '$text$');f'{{{$i$}}}\\t{$t$!r:$text$}{$f$:$float$}' 'x';"
    "f'{$b$}{$b$:$int$}{$f$!s:$text$}';'{1}{0}{x:$float$}'.format($t$, $i$, x=$F$);"
    "re.sub($nonempty$, r'<\\g<0>\\n>', $T$);"
    "re.sub($grouped$, r'[\\1]', $T$, count=$k$, flags=$flag$);re.sub($greedy$, '-', $T$);"
    "re.$search$($pattern$, $T$, $flag$).group();re.search($grouped$, $t$)[1];"
    "re.search($grouped$, $t$).group('g');str($D$);str($M$);str($P$);$M$.isoformat();"
    "$D$.strftime($strftime$);format($M$, $strftime$);$o$.best.sku;$o$.lines[$s$][0].sku;"
    "$o$.texts[$k$];max($o$.texts);','.join($o$.texts);sorted($o$.texts)[$k$];[$t$, $t$][$k$]",
    "B": "($T$).$test$();($T$).$test$();math.isnan($N$);math.isinf($F$);"
    "bool(re.$search$($pattern$, $T$, flags=$flag$));re.search($pattern$, $t$) is None;$D$ $c$ $D$;"
    "$M$ $c$ $M$;$P$ $c$ $P$;$D$ == $M$;bool($P$);$o$.paid;$N$ in $o$.ints;$N$ in $o$.floats;"
    "$T$ in $o$.texts;bool($o$.best);bool($o$.lines)",
    "L": "($T$).rsplit();($T$).rsplit($T$, $k$);($T$).rsplit(None, $k$);($T$).splitlines();"
    "($T$).splitlines(True);sorted($L$, reverse=$b$);re.findall($nonempty$, $T$, $flag$);"
    "re.findall($grouped$, $t$);re.findall($greedy$, $t$);re.split($nonempty$, $T$, maxsplit=$k$);"
    "re.split($greedy$, $t$);$o$.tags",
    "D": "datetime.date($year$, $month$, $width$ + 1);datetime.date.fromisoformat($Y$);"
    "datetime.date($I$, $k$, $k$);$M$.date();$D$ + $P$;$D$ - $P$;$D$.replace(day=$width$ * 3);"
    "max($D$, $D$)",
    "M": "datetime.datetime.fromisoformat($Y$);datetime.datetime.strptime($Y$, $strptime$);"
    "datetime.datetime($year$, $month$, 28, $width$, second=$k$);$P$ + $M$;$M$ - $P$;"
    "$M$.replace(year=$year$, minute=0)",
    "P": "datetime.timedelta($k$, hours=$width$);"
    "datetime.timedelta(days=$small$, seconds=$small$, microseconds=$small$);$D$ - $D$;$M$ - $M$;"
    "$P$ + $P$;-$P$;abs($P$);$P$ * $k$",
}


def one_of(words: str) -> Callable[[random.Random], str]:
    return lambda rng: rng.choice(words.split())


def spec_of(*parts: str) -> Callable[[random.Random], str]:
    """One alternative of each part, where `|` parts them."""
    return lambda rng: "".join(rng.choice(part.split("|")) for part in parts)


ATOM = one_of(
    r"a a b c A i k é ß \u03c3 , - \. . \d \w \w \W \s \S \D \n [a-c] [^a\s] [\W1] [^\d,-] []é] \x41 \u00e9"
)
ANCHOR = spec_of(r"||||||^|$|\b|\b|\A|\Z")


def pattern_of(rng: random.Random, depth: int = 2) -> str:
    """It cannot match nothing, and has no group that captures."""

    def item(repetitions: str) -> str:
        atom = f"(?:{pattern_of(rng, depth - 1)})" if depth and rng.random() < 0.2 else ATOM(rng)
        return atom + spec_of(repetitions)(rng)

    def branch() -> str:
        items = [item("||+|+?|{1,2}|{2}"), *(item("|*|?|*?|??|{,2}") for _ in range(rng.randint(0, 2)))]
        rng.shuffle(items)
        return ANCHOR(rng) + "".join(items) + ANCHOR(rng)

    return "|".join(branch() for _ in range(rng.choice([1, 1, 2])))


NUMBER_LAYOUT = ("|||<|^|*>|0=|é^", "||+| |-")
LITERALS: dict[str, Callable[[random.Random], str]] = {
    **{letter: spec_of(letter, "1|1|2") for letter in "ifto"},
    "b": one_of("True False b1"),
    "width": lambda rng: str(rng.randint(0, 12)),
    "year": one_of("1000 1969 2000 2020 2021 2024 9999"),
    "month": one_of("1 2 12"),
    "small": one_of("0 1 -3 0.5 1.5 -2.5 0.1 1e-7 1234.5678"),
    "day": one_of("year month day weekday() isoweekday()"),
    "time": one_of("hour minute second microsecond"),
    "math": one_of("sqrt exp log log2 log10 log1p sin cos tan asin acos atan tanh fabs degrees radians"),
    "math2": one_of("pow atan2 fmod copysign"),
    "case": one_of("title capitalize casefold"),
    "pad": one_of("ljust rjust center"),
    "test": one_of("isalnum isalpha isascii isdecimal isdigit islower isnumeric isspace isupper"),
    "int": spec_of(*NUMBER_LAYOUT, "d|,|_d|08,|09,d|5|#x|#012_X|_b|04o"),
    "float": spec_of(*NUMBER_LAYOUT, "||12|010", "||,|_", "|.0|.1|.2|.17", "f|f|F|e|E|g|G|%"),
    "bare": spec_of(*NUMBER_LAYOUT, "1|012", "|,", "||.0|.1|.2|.4|.17"),
    "text": spec_of("|<|>|^|é^", "1|7|06", "|.0|.2", "|s"),
    "search": one_of("search search match fullmatch"),
    "flag": one_of("0 0 re.I re.MULTILINE re.S"),
    "nonempty": lambda rng: repr(pattern_of(rng)),
    "pattern": lambda rng: repr(
        spec_of("|||(?i)|(?ms)")(rng) + pattern_of(rng) + rng.choice(["", "", "", "|"])
    ),
    "grouped": lambda rng: repr(f"(?:(?P<g>{pattern_of(rng, 1)})|{ATOM(rng)})" + spec_of("||+")(rng)),
    "greedy": lambda rng: repr(ATOM(rng) + rng.choice("*?") + rng.choice(["", "$", r"\b"])),
    "strptime": lambda rng: repr(rng.choice(READING_FORMATS)),
    "strftime": lambda rng: repr(
        "é".join("%" + each for each in rng.sample([*"ymdeHIMSfjuwUWVaAbBpzT%", "-d", "-I"], 4))
    ),
}
