"""The one-page player aid."""

from tabletop.decks.house import ACTION_TEXT
from tabletop.palette import BRASS, KIND_COLOURS, OLD_BRASS, SLATE
from tabletop.paper import art
from tabletop.paper.document import Box, Document, Style
from tabletop.paper.emblems import EMBLEMS

KINDS = {
    "character": "Who?",
    "setting": "Where?",
    "problem": "What went wrong?",
    "resolution": "How did it end?",
}
CLASSIC = {
    "Set up": (
        "Shuffle story cards and Actions into one pile and deal five each. Stack one place card a player, "
        "highest on top."
    ),
    "Write, all at once": (
        "When everyone is ready, draw. Play one card, or swap any of your hand, and finish holding five. "
        "Have any number of Characters, but one of each other kind. A Resolution may lie face down."
    ),
    "Go out": "With all four kinds down, take the top place card. The last writer gets one more turn.",
    "Tell": "Highest place card first, one elevator ride each. Then a quick recap.",
    "Vote": (
        "Deal your Grand Prize and Runner-Up face down to two other stories, and a spare card, as a dummy, "
        "to each of the rest. Judges choose before anyone looks."
    ),
    "Score": "Your place card, plus 1 a story card, 3 a Grand Prize, 1 a Runner-Up and 2 a judge.",
}
PITCH = {
    "Set up": (
        "Leave out the Actions and prizes. Make a pile of each kind by its marker, with one discard face "
        "up. Deal two Characters and one of each other kind. Stack the place cards, 1 on top."
    ),
    "Write, in turn": (
        "The shortest name starts. Take a card from any pile or its discards and throw one away, or trade "
        "in your whole hand. Hold on to all four kinds."
    ),
    "Take a Number": (
        "Happy? Spend your turn on the top place card. Everyone still writing draws an extra card. The last"
        " writer gets one more turn."
    ),
    "Tell": (
        "Number 1 first, one elevator ride each. Show each card as you reach it, and drop any you can spare."
    ),
    "Vote": "Hands up, and on 1-2-3-go point at someone else. Listeners may point too.",
    "Score": "Most fingers wins. The lower Number takes a tie.",
}
STEP_HEIGHTS = (72, 84, 58, 58, 72, 46)  # Shared, so that the two editions line up.
NOTICE = "Nanofictionary is a game by Looney Labs. This deck and this aid are unofficial."


def player_aid(pdf: Document) -> None:
    pdf.frame(pdf.page.inset(24), 7)
    page = pdf.page.inset(52)
    pdf.text("GOING UP?", page.band(-6, 40), Style(32, "black", spacing=5))
    pdf.text(
        "Build a tiny story from four kinds of card. Tell it before the doors open.",
        page.band(34, 18),
        Style(12.5, colour=SLATE),
    )
    _kinds(pdf, page.band(62, 50))
    half = page.width / 2 - 12
    columns = page.height - 250
    _edition(pdf, "CLASSIC", CLASSIC, Box(page.x, page.y + 126, half, columns))
    _edition(pdf, "PITCH", PITCH, Box(page.x + half + 24, page.y + 126, half, columns))
    _actions(pdf, page.band(page.height - 116, 104))
    pdf.text(NOTICE, page.band(page.height - 2, 12), Style(8, colour=SLATE))


def _kinds(pdf: Document, row: Box) -> None:
    for at, (kind, question) in enumerate(KINDS.items()):
        tile = Box(row.x + at * (row.width + 6) / 4, row.y, (row.width - 18) / 4, row.height)
        pdf.path(art.stepped(*tile.edges, 2.5), fill=KIND_COLOURS[kind])
        pdf.picture(EMBLEMS[kind], Box(tile.x + 7, tile.y + 10, 30, 30))
        words = Box(tile.x + 42, tile.y, tile.width - 46, tile.height)
        pdf.text(kind.title(), words.band(10, 16), Style(12.5, "black", align="left"))
        pdf.text(question, words.band(26, 12), Style(9.5, align="left"))


def _heading(pdf: Document, text: str, box: Box) -> None:
    pdf.text(text, box.band(0, 18), Style(13, "black", OLD_BRASS, "left", 2.5))
    pdf.rule((box.x, box.y + 21), (box.x + box.width, box.y + 21), BRASS, 1.2)


def _edition(pdf: Document, name: str, steps: dict[str, str], column: Box) -> None:
    _heading(pdf, name, column)
    slack = (column.height - 30 - sum(STEP_HEIGHTS)) / len(steps)
    y = column.y + 30
    for number, ((step, words), height) in enumerate(zip(steps.items(), STEP_HEIGHTS, strict=True), 1):
        pdf.path(art.arc(column.x + 9, y + 8, 9), fill=BRASS)
        pdf.text(str(number), Box(column.x, y, 18, 16), Style(11, "black"))
        box = Box(column.x + 26, y, column.width - 26, height + slack)
        pdf.text(step, box.band(0, 16), Style(12, "bold", align="left"))
        pdf.text(words, box.band(16, box.height - 20), Style(10.5, align="left"), top=True)
        y += box.height


def _actions(pdf: Document, box: Box) -> None:
    _heading(pdf, "ACTIONS, IN CLASSIC", box)
    for at, (action, words) in enumerate(ACTION_TEXT.items()):
        cell = Box(box.x + at * (box.width + 12) / 4, box.y + 27, (box.width - 36) / 4, box.height - 27)
        pdf.text(action.title(), cell.band(0, 16), Style(12, "bold", align="left"))
        pdf.text(words, cell.band(16, cell.height - 16), Style(10, align="left"), top=True)
