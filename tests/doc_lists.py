"""The manual's lists of Python keywords and JSON fields. Run as a module, it rewrites them."""

import inspect
import json
import re
import subprocess
import tempfile
from collections import defaultdict

import tabletop_calc
from tests.command_lines import LEARNED, LINES, command_of
from tests.support import CALC, ROOT, public_functions

_LIST = re.compile(r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end -->)")
_VERB = r"[ ._]?(exact|simulate|compare)$"
_OF_EVERY_GAME = {"nb_try", "seed", "threads", "alpha", "progress", "effort"}
_OFTEN_EMPTY = "swaps", "rivals"
_ENDINGS = r"(_estimate|_exact|_error)+$"


def generated(page):
    return _LIST.search(page.read_text(encoding="utf-8"))[0]


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def python_keywords():
    """Each game's functions, and its keywords, together where the same functions take them."""
    games = defaultdict(dict)
    for name, function in public_functions(tabletop_calc).items():
        game, _, name = name.partition(".")
        games[game][name] = inspect.signature(function).parameters.values()
    parts = []
    for game, functions in sorted(games.items()):
        leading, takers, together = defaultdict(list), defaultdict(list), defaultdict(list)
        for name, parameters in functions.items():
            shared = _OF_EVERY_GAME if re.search(_VERB, name) else {"progress", "effort"}
            leading[", ".join(p.name for p in parameters if p.kind is not p.KEYWORD_ONLY)] += [name]
            for each in parameters:
                if each.kind is each.KEYWORD_ONLY and each.name not in shared:
                    takers[each.name].append(name)
        for keyword, names in takers.items():
            together[tuple(names)].append(keyword)
        spelt = (f"{name}({first})" for first, names in leading.items() for name in _short(names))
        rows = []
        for names in sorted(together, key=len, reverse=True):
            others = listed(_short([name for name in functions if name not in names]))
            who = min(listed(_short(names)), f"All but {others}" if others else "All", key=len)
            rows.append((listed(together[names]), who))
        parts.append(f"### `{game}`\n\nThe functions are {listed(sorted(spelt))}.\n")
        parts.append(table(("Keywords", "Taken by"), rows))
    return "\n".join(parts)


def _short(names):
    def stem(name):
        start = re.sub("(exact|simulate|compare)$", "", name)
        has_all = {f"{start}{verb}" for verb in ("exact", "simulate", "compare")} <= set(names)
        return f"{start}VERB" if has_all and start != name else name

    return list(dict.fromkeys(map(stem, names)))


def json_fields(results):
    """The three verbs share a row, which leaves out what the page says of every table of odds."""
    text = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    common = set(
        re.findall(r"`(\w+)`", text[text.index("### Tables of odds") : text.index("### Fields")])
    )
    rows, tops, settings = defaultdict(dict), defaultdict(dict), defaultdict(dict)
    for line, result in results.items():
        command = command_of(line)
        name = re.sub(_VERB, " exact", command).strip()
        known = {"schema", "game", "method", "warnings"} | (
            common if re.search(_VERB, command) else set()
        )
        top = {key: value for key, value in result.items() if key not in ("rows", "settings")}
        _note(tops[name], [top], known)
        _note(rows[name], result["rows"], known)
        _note(settings[result["game"]], [result["settings"]], common)
    fields = [(f"`{name}`", _spelt(rows[name]), _spelt(tops[name])) for name in sorted(rows)]
    games = [(f"`{game}`", _spelt(settings[game])) for game in sorted(settings)]
    by_command = table(("Command", "In a row", "At the top"), fields)
    return f"{by_command}\n{table(('Game', 'Settings'), games)}"


def _note(found, records, known):
    for record in records:
        for name, value in record.items():
            stem = re.sub(_ENDINGS, "", name)
            if not (name in known or stem in known or (stem != name and stem in record)):
                inner = (
                    [each for each in value if isinstance(each, dict)]
                    if isinstance(value, list)
                    else []
                )
                _note(found.setdefault(name, {}), inner * (name not in _OFTEN_EMPTY), ())


def _spelt(found):
    return ", ".join(
        f"`{name}` ({_spelt(inner)})" if inner else f"`{name}`" for name, inner in found.items()
    )


def rewrite(page, text):
    page.write_text(_LIST.sub(lambda _: text, page.read_text(encoding="utf-8")), encoding="utf-8")


def result_of(line):
    with tempfile.TemporaryDirectory() as folder:
        command = [CALC, *line.split(), "--format", "json", "--quiet"]
        return json.loads(subprocess.check_output(command, cwd=folder))


if __name__ == "__main__":
    rewrite(ROOT / "docs/python.md", python_keywords())
    every = {line: result_of(line) for line in [*LINES, *LEARNED]}
    rewrite(ROOT / "docs/formats.md", json_fields(every))
