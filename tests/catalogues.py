"""Keeps the catalogues in step with the source. `./run messages [CODE]` updates them all, or starts one."""

import ast
import re
import string
import sys
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, extract, pofile

from hardware import health
from tabletop.text import languages

ROOT = Path(__file__).parents[1]
ACCENTED = str.maketrans("aeiouyAEIOU", "àéîöûýÅÉÎÖÛ")
# By function, which arguments are its context and its message. The last two are the engine's.
ARGUMENTS = {
    "_": (None, [0]),
    "N_": (None, [0]),
    "ngettext": (None, [0, 1]),
    "pgettext": (0, [1]),
    "require": (None, [2]),
    "refusal": (None, [1]),
}


def found():
    """Each message's file, id and context."""
    for file in sorted([*ROOT.glob("tabletop/**/*.py"), *ROOT.glob("engine/*.py")]):
        calls = (each for each in ast.walk(ast.parse(file.read_text())) if isinstance(each, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            context, places = ARGUMENTS.get(getattr(call.func, "id", ""), (None, []))
            if id := tuple(call.args[at].value for at in places if isinstance(call.args[at], ast.Constant)):
                yield file, id if id[1:] else id[0], None if context is None else call.args[context].value
    for file in sorted(ROOT.glob("tabletop/**/*.html")):
        for _line, id, *_rest in extract.extract_from_file(
            "jinja2.ext:babel_extract", file, options={"silent": "false"}
        ):
            yield file, id[:2] if isinstance(id, tuple) else id, None
    for name, problem in vars(health).items():
        if name.isupper() and isinstance(problem, str):
            yield Path(health.__file__), problem, None


@cache
def template():
    catalogue = Catalog()
    for file, id, context in found():
        catalogue.add(id, locations=[(str(file.relative_to(ROOT)), None)], context=context)
    return catalogue


def read(file):
    with file.open("rb") as opened:
        return pofile.read_po(opened, abort_invalid=True)


def write(catalogue, file):
    """Under a header of only what is read: Babel's has dates, and places for people's names."""
    for message in catalogue:
        message.flags &= {"fuzzy"}
    headers = {
        "Language": catalogue.locale_identifier,
        "Language-Name": languages.languages().get(file.stem)
        or catalogue.locale.display_name[0].upper() + catalogue.locale.display_name[1:],
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    header = 'msgid ""\nmsgstr ""\n' + "".join(f'"{key}: {value}\\n"\n' for key, value in headers.items())
    body = pofile.generate_po(
        catalogue, width=110, omit_header=True, ignore_obsolete=True, include_lineno=False
    )
    file.write_text(f"{header}\n{''.join(body).strip()}\n", encoding="utf-8")


def update(file):
    """Babel marks as fuzzy what it has carried over from a message that was reworded."""
    catalogue = read(file) if file.exists() else Catalog(file.stem)
    catalogue.update(template())
    write(catalogue, file)


def values_in(text):
    """Each with its format."""
    return {
        (name, spec) for _words, name, spec, _conversion in string.Formatter().parse(text) if name is not None
    }


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def faults(file):
    """What is missing, stale or in need of a look, and where the values differ."""
    catalogue = read(file)
    ours, theirs = (
        {(each.context, each.id): each for each in one if each.id} for one in (template(), catalogue)
    )
    yield from (f"stale: {id}" for _context, id in theirs.keys() - ours.keys())
    for context, id in ours:
        message = theirs.get((context, id))
        if not message or message.fuzzy or not all(forms(message.string)):
            yield f"missing: {id}"
        elif not all(fits(text, ours[context, id]) for text in forms(message.string)):
            yield f"differs: {id}"


def fits(text, message):
    english, context = forms(message.id)[-1], message.context
    if context == "keyboard":
        return len(text.split()) <= 4 and max(map(len, text.split())) <= 10
    if context in ("months", "heroes"):
        between = "," if context == "heroes" else None
        return len(text.split(between)) == len(english.split(between))
    if english == "Told Between\nFloors":
        return text.count("\n") == 1
    try:
        allowed = {(name, spec) for name, own in values_in(english) for spec in (own, "")}
        allowed |= {("card", "within")} if "tales" in message.locations[0][0] else set()
        return dict(values_in(text)).keys() == dict(values_in(english)).keys() and values_in(text) <= allowed
    except ValueError:
        return False


def pseudo(text):
    """Bracketed, accented and 40% longer, with its values left alone."""
    pieces = re.split(r"({.*?})", text)
    letters = sum(map(len, pieces[::2]))
    pieces[::2] = (each.translate(ACCENTED) for each in pieces[::2])
    padding = "".join(islice(cycle(" ëñ öñë"), max(0, round(0.4 * letters) - 2)))
    return f"[{''.join(pieces)}{padding.rstrip()}]"


def write_pseudo(file):
    catalogue = Catalog("de")
    for message in (each for each in template() if each.id):
        made = ["\n".join(map(pseudo, form.split("\n"))) for form in forms(message.id)]
        if message.context in (None, "key", "to a recording"):
            catalogue.add(message.id, made if made[1:] else made[0], context=message.context)
    write(catalogue, file)


def main(*codes):
    for code in codes:
        try:
            if not re.fullmatch(languages.CODE, code) or not Locale.parse(code):
                raise ValueError
        except (ValueError, UnknownLocaleError):
            sys.exit(f"{code!r} is not a language's code, such as it or pt_BR")
    for code in codes or sorted(languages.languages().keys() - {languages.ENGLISH}):
        update(file := languages.FOLDER / f"{code}.po")
        left = sorted(faults(file), key=lambda fault: fault.startswith("missing"))
        print(f"{file.relative_to(ROOT)}: {len(left)} to do", *left[:10], sep="\n  ")


if __name__ == "__main__":
    main(*sys.argv[1:])
