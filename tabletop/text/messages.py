"""Every sentence that a player reads goes through here: whole, in English, with `{names}` for its values."""

import gettext
import re
from collections.abc import Iterable

from engine import ActionName, Kind, Refusal

catalogue = gettext.NullTranslations()
POSSESSIVE = re.compile(r"{(\w+)}['’]s\b")


def _(message: str, /, **values: object) -> str:
    return fill(catalogue.gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    return fill(catalogue.ngettext(one, many, count), values | {"count": count})


def fill(message: str, values: dict[str, object]) -> str:
    """An English possessive of a name that ends in s is a bare apostrophe: the Foxes' story."""

    def possessive(found: re.Match[str]) -> str:
        return found[0][:-1] if str(values[found[1]]).endswith(("s", "S")) else found[0]

    return (POSSESSIVE.sub(possessive, message) if values else message).format_map(values)


def pgettext(context: str, message: str, /) -> str:
    """For a word that means something else elsewhere."""
    return catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a table, to be given to `_` when it is shown."""
    return message


CARD_NAMES: dict[Kind | ActionName, str] = {
    "character": N_("Character"),
    "setting": N_("Setting"),
    "problem": N_("Problem"),
    "resolution": N_("Resolution"),
    "action": N_("Action"),
    "complication": N_("Complication"),
    "plagiarize": N_("Plagiarize"),
    "uncrumple": N_("Uncrumple"),
    "brainstorm": N_("Brainstorm"),
}
ONE_OF: dict[Kind, str] = {
    "character": N_("a Character"),
    "setting": N_("a Setting"),
    "problem": N_("a Problem"),
    "resolution": N_("a Resolution"),
}


def kind_name(kind: Kind | ActionName) -> str:
    return _(CARD_NAMES[kind])


def listed(names: Iterable[str]) -> str:
    *rest, last = list(names) or [""]
    return _("{others} and {last}", others=", ".join(rest), last=last) if rest else last


def list_kinds(kinds: Iterable[Kind]) -> str:
    return listed(_(ONE_OF[kind]) for kind in kinds)


def score_words(edition: str, score: int) -> str:
    if edition == "pitch":
        return ngettext("{count} vote", "{count} votes", score)
    return ngettext("{count} point", "{count} points", score)


def explain(refusal: Refusal) -> str:
    values = refusal.values.items()
    return _(refusal.key, **{name: list_kinds(v) if isinstance(v, tuple) else v for name, v in values})


def counted(number: int, noun: str) -> str:
    """For the command line, which stays English."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s".replace("storys", "stories")
