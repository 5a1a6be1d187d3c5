"""What the host's page does with decks. `library.py` gives each its store and the request's fields."""

from starlette.responses import Response

from engine import ACTIONS, Card
from tabletop.decks import cells
from tabletop.decks.csv_file import CODE_PAGES, MAX_BYTES, write_csv
from tabletop.decks.house import HOUSE
from tabletop.decks.library import Entry, Library, clean_title, new_id, one_line
from tabletop.errors import BadInput
from tabletop.store import Store
from tabletop.text.languages import speaking
from tabletop.text.messages import _
from tabletop.web import book
from tabletop.web.pages import Fields, Listing, download

CARDS_A_PAGE = 150
ENCODINGS = (*CODE_PAGES, "cp1251", "mac_roman")


def decks(store: Store, _fields: Fields) -> Listing:
    return Listing(
        "decks",
        {"decks": Library(store.db).decks(), "actions": ACTIONS, "most": MAX_BYTES, "encodings": ENCODINGS},
    )


def deck(store: Store, fields: Fields) -> Listing:
    library, first = Library(store.db), max(0, int(fields.get("from", 0)))
    name = library.existing(fields["name"])
    entries = library.deck(name, fields["language"])
    following = first + CARDS_A_PAGE if first + CARDS_A_PAGE < len(entries) else None
    values = {"name": name, "entries": entries[first:][:CARDS_A_PAGE], "following": following}
    return Listing("deck", values | {"fixed": name == HOUSE, "actions": ACTIONS})


def deck_file(store: Store, fields: Fields) -> Response:
    from tabletop.decks.printing import deck_pdf

    library = Library(store.db)
    entries = library.deck(name := library.existing(fields["name"]), fields["language"])
    if fields["as"] == "csv":
        return download(write_csv(entries).encode("utf-8-sig"), f"{name}.csv", "text/csv")
    with book.making_a_pdf, speaking(fields["language"]):
        paper = {"a4": "a4", "letter": "letter"}[fields["as"]]
        pdf = deck_pdf(name, [entry.card for entry in entries], paper, "backs" in fields, "circle" in fields)
    return download(pdf, f"{name}.pdf", "application/pdf")


def add_card(store: Store, fields: Fields) -> str:
    library, (kind, _slash, action) = Library(store.db), fields["kind"].partition("/")
    name = library.known_as(fields["name"]) or one_line(fields["name"])
    card = Card(
        new_id(),
        cells.read_kind(kind),
        clean_title(fields["title"]),
        cells.read_action(action) if action else None,
    )
    with store.db.exclusive():
        library.replace(name, [*library.deck(name), Entry(card)])
    return _("Added.")


def copy_deck(store: Store, fields: Fields) -> str:
    library, name = Library(store.db), one_line(fields["to"])
    if library.known_as(name):
        raise BadInput(_("There is a deck of that name already."))
    cards = (entry.card for entry in library.deck(library.existing(fields["name"]), fields["language"]))
    library.replace(name, [Entry(Card(new_id(), each.kind, each.title, each.action)) for each in cards])
    return _("Copied. It is among the decks.")


def retitle(store: Store, fields: Fields) -> str:
    Library(store.db).retitle(fields["card"], fields["title"])
    return _("Saved.")


def remove_card(store: Store, fields: Fields) -> str:
    Library(store.db).remove(fields["card"])
    return _("Removed.")


def remove_deck(store: Store, fields: Fields) -> str:
    library = Library(store.db)
    library.replace(library.existing(fields["name"]), [])
    return _("Deleted.")
