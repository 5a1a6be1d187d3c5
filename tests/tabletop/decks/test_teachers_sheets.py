"""Spreadsheets as people make them. Nothing in one is dropped without a note."""

import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from tabletop import cli
from tabletop.decks.csv_file import MAX_BYTES, read_text
from tabletop.errors import BadInput
from tests.tabletop.pdfs import pages_of

TAG = "04:C7:71:2A:9B:5E:80"


def cards(text):
    return [(row.entry.card.kind, row.entry.card.title, *row.entry.uids) for row in read_text(text).rows]


def notes(text):
    return " ".join(read_text(text).notes)


@pytest.mark.parametrize("heading", ["qty", "Count", "COPIES", "Quantity"])
def test_a_quantity_makes_that_many_cards(heading):
    sheet = f"kind,title,{heading}\ncharacter,Imp,3\nsetting,Mill,0\nproblem,Rain,\nproblem,Hail,2.0"
    assert [title for _kind, title in cards(sheet)] == ["Imp"] * 3 + ["Rain", "Hail", "Hail"]
    assert notes(sheet) == 'Left out, with 0 copies: "Mill" on line 3.'


def test_copies_share_out_their_row_s_tags():
    assert cards("kind,title,uid,qty\nsetting,Mill,04:19:EE:B2 04:19:EE:B3,3") == [
        ("setting", "Mill", "0419EEB2"),
        ("setting", "Mill", "0419EEB3"),
        ("setting", "Mill"),
    ]


@pytest.mark.parametrize(
    "heading", ["Tag ID", "RFID", "nfc_tag", "Card UID", "Serial number", "ID", "Aufkleber"]
)
def test_ids_under_another_heading_are_bound(heading):
    sheet = f"kind,title,{heading}\ncharacter,Imp,{TAG}\nsetting,Mill,"
    assert (cards(sheet)[0][2:], notes(sheet)) == (
        (TAG.replace(":", ""),),
        f'Took tag ids from the column "{heading}".',
    )


@pytest.mark.parametrize(
    ("heading", "cell"), [("Tags", "funny"), ("ID", "17"), ("Added", "20260314"), ("Colour", "FFAA00FF")]
)
def test_a_column_that_only_sounds_or_looks_like_ids_is_passed_over_by_name(heading, cell):
    sheet = f"{heading},kind,title\n{cell},character,Imp"
    assert (cards(sheet), notes(sheet)) == (
        [("character", "Imp")],
        f'Passed over the column "{heading}": "{cell}" on line 2.',
    )


def test_a_comma_never_cuts_a_title_silently():
    assert '"very shy" on line 2. If a comma cut' in notes("kind,title,notes\ncharacter,A robot, very shy")
    with pytest.raises(BadInput, match='"very shy" has no heading'):
        cards("kind,title,,notes\ncharacter,A robot, very shy")


def test_doubtful_ids_are_kept_with_a_note():
    sheet = "kind,title,uid\ncharacter,Imp,15946311\nsetting,Mill,08:8D:6F:00\nproblem,Rain,15:94:63:12"
    assert [card[2] for card in cards(sheet)] == ["15946311", "088D6F00", "15946312"]
    assert [note[:22] for note in read_text(sheet).notes] == [
        'Read as hex: "15946311',
        "A phone's ids begin 08",
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Roll,Character,Setting,Problem,Resolution",
        "Die,Who?,Places,Conflict,Ending",
        ",Main character,Setting (where),Roll 3: Problems,Solution",
    ],
)
def test_a_column_for_each_kind(header):
    assert cards(f"Roll a story!\n{header}\n1,Imp,Mill,Rain,Sun\n2,Elf,,Hail,Tea") == [
        *(("character", "Imp"), ("setting", "Mill"), ("problem", "Rain"), ("resolution", "Sun")),
        *(("character", "Elf"), ("problem", "Hail"), ("resolution", "Tea")),
    ]


@pytest.mark.parametrize("header", ["Type,Name", "Category,Card", "card_type,Card Name", "kind,text"])
def test_other_headings(header):
    assert cards(f"{header}\nHeroes,Imp\nPlace,Mill") == [("character", "Imp"), ("setting", "Mill")]


def test_our_own_headings_go_before_any_others():
    assert cards("Type,Name,kind,title\nRare,Sam,setting,Mill") == [("setting", "Mill")]


@pytest.mark.parametrize(
    "rows", ["Character,Imp\n,Elf\nSetting,Mill", "Characters,\n,Imp\n,Elf\nSettings,\n,Mill"]
)
def test_a_kind_is_carried_down_from_a_merged_cell_or_a_heading(rows):
    assert cards(f"kind,title\n{rows}") == [("character", "Imp"), ("character", "Elf"), ("setting", "Mill")]
    assert '"Elf" on line' in notes(f"kind,title\n{rows}")


def test_a_title_row_and_remarks_are_noted():
    assert (
        notes("Class 4B\nkind,title\n# mine\nsetting,Mill")
        == 'Passed over "Class 4B" on line 1, "# mine" on line 3.'
    )


def test_the_bad_rows_are_listed_together_up_to_twenty():
    with pytest.raises(BadInput) as refused:
        cards("kind,title,qty\nsetting,Fine\nsetting,Mill,lots\n" + "vehicle,Bus\n" * 24)
    lines = refused.value.lines
    assert [line.partition(":")[0] for line in lines[:20]] == [f"line {n}" for n in range(3, 23)]
    assert lines[20:] == ["There are 5 more bad rows."]


@pytest.fixture
def tabletop(tmp_path):
    """Runs the command line, and gives all that it says."""

    def run(*args):
        result = CliRunner().invoke(
            cli.tabletop, ["--data", *map(str, (tmp_path / "data", *args))], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.output

    return run


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods(path, rows):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>'
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{table}</office:body></office:document-content>",
        )
    return path


def ods_row(*cells, down=1, across=1):
    opening = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{across}">'
    inside = "".join(f"{opening}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{inside}</table:table-row>'


def test_a_workbook_is_read_as_its_csv_would_be(tabletop, tmp_path):
    rows = [
        [],
        [None, "Kind", "Title", "Qty", "UID"],
        [None, "Setting", 1984, 2],
        [None, "Problem", 'Two\nlines, "so"', 1, 15946311],
    ]
    book = xlsx(
        tmp_path / "4B.xlsx",
        Help=[["Fill in the next sheet", date(2026, 3, 14)]],
        Cards=rows,
        Spare=[["kind", "title"], ["setting", "Mill"]],
    )
    assert 'Read the sheet "Cards", and passed over "Help", "Spare"' in tabletop("deck", "import", book)
    assert tabletop("deck", "export", "4B").splitlines()[1:] == [
        *["setting,'1984,,"] * 2,
        'problem,"Two lines, ""so""",,15:94:63:11',
    ]
    assert "It has 1 Setting." in tabletop("deck", "import", book, "--sheet", "spare", "--name", "spare")


def test_an_open_document_too_and_a_bad_row_has_the_sheet_s_own_number(tabletop, tmp_path):
    good = ods_row("kind", "title") + ods_row("setting", "Mill", down=2)
    assert "It has 2 Settings." in tabletop("deck", "import", ods(tmp_path / "a.ods", good))
    with pytest.raises(BadInput, match=r"line 4: .*vehicle"):
        tabletop("deck", "import", ods(tmp_path / "b.ods", good + ods_row("vehicle", "Bus")))


def far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "kind", "x"
    book.save(path)


def packed_padding(path):
    with zipfile.ZipFile(xlsx(path, Cards=[["kind", "title"]]), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", bytes(11 * MAX_BYTES))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (far_corner, "more than a deck's 5 MB"),
        (packed_padding, "more than a deck's 5 MB"),
        (lambda path: ods(path, ods_row("x" * 900, down=9000, across=900)), "more than a deck's 5 MB"),
        (
            lambda path: ods(path, ods_row("kind", "title") + ods_row("setting", "x", down=10_001)),
            "10,000 cards",
        ),
        (lambda path: path.write_bytes(b"PK\x03\x04 cut short"), "cannot be read"),
        (lambda path: path.write_bytes(b" " * (MAX_BYTES + 1)), "5 MB at most"),
    ],
    ids=range(6),
)
def test_a_file_that_would_swell_or_is_broken_is_refused(tabletop, tmp_path, make, cause):
    make(tmp_path / "deck.xlsx")
    with pytest.raises(BadInput, match=cause):
        tabletop("deck", "import", tmp_path / "deck.xlsx")


@pytest.mark.parametrize(
    ("counts", "advice"),
    [
        ((12, 6, 6, 6), None),
        ((6, 6, 4, 6), "seats 4 in classic, and 3 in pitch. For six, add 6 Characters and 2 Problems."),
        ((9, 9, 9, 2), "cannot seat a game: it has cards for 2 of the 3 players needed. Add 1 Resolution,"),
    ],
)
def test_it_says_how_many_the_deck_can_seat(tabletop, tmp_path, counts, advice):
    rows = zip(("character", "setting", "problem", "resolution"), counts, strict=True)
    (tmp_path / "d.csv").write_text("kind,title,qty" + "".join(f"\n{kind},x,{count}" for kind, count in rows))
    said = tabletop("deck", "import", tmp_path / "d.csv")
    assert advice in said if advice else "seat" not in said


def test_the_tag_circle_can_be_left_out(tabletop, tmp_path):
    def printed(*options):
        tabletop("deck", "print", "house", "-o", tmp_path / "d.pdf", "--no-backs", *options)
        return " ".join(page.extract_text() for page in pages_of(Path(tmp_path, "d.pdf").read_bytes())[:-1])

    assert [
        word in printed(*options)
        for options in ((), ["--no-tag-circle"])
        for word in ("TAG HERE", "BLANK STICKER")
    ] == [True, True, False, False]
