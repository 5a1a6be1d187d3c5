"""Twenty lines as Chromium, the screen and a PDF draw them. Run as a module, it saves them side by side."""

import base64
import io
import shutil
import subprocess
import sys
from contextlib import contextmanager
from statistics import correlation

import pygame
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from playwright.sync_api import sync_playwright

from tabletop.paper import lettering
from tabletop.paper.document import Document, Style
from tabletop.screen.canvas import LEADING, Canvas
from tabletop.text.fonts import bundled

LINES = (
    "Ana: مرحبا بالعالم and क्षत्रिय की कहानी (55 words)",
    "فازت Ana Maria بـ 12 صوتًا (कहानी)!",
    "Winner: ليلى، مريم 12 votes",
    "الجولة ١٢ من 30",
    "שלום Ana (12) עולם!",
    "سائق الحافلة ٣٤٧",
    "7 دجاجات غاضبة",
    "הכלב [העייף] נובח «שוב»",
    "The shop חנות ספרים is open",
    "رامي يجري، کتاب\u200cها می\u200cروند",
    "\u2068هاني\u2069’s story beat \u2068דנה\u2069, 12 to 9",
    "بِسْمِ ٱلْقِصَّةِ، یہ کہانی ہے שָׁלוֹם",
    "ผู้ใหญ่ น้ำผึ้ง தமிழ் கதை শ্রীমতী",
    "👍🏽 👩🏿‍🚀 👨‍👩‍👧 🇧🇷 3️⃣ ❤️ ゆき 🐱",
    "한국어 이야기, Việt, Ọ̀ṣun, за́мок",
    "«\u202fŒuf\u202f» „Straße“ ẞ ¿Qué? ¡5\xa0€!",
    "กาลครั้งหนึ่งนานมาแล้วมีแมวตัวหนึ่งอาศัยอยู่ในลิฟต์ของโรงแรมเก่าริมแม่น้ำ",
    "从前有一只猫住在旧旅馆的电梯里面，它每天都说：“请上楼。”大家都笑了。",
    "كان يا ما كان قط يسكن (في فندق Grand Hotel Royal رقم 12) ولا ينام.",
    "Hier wohnt der alte Donau\xaddampf\xadschiff\xadfahrts\xadkapitän mit Anne-Marie",
)
SIZE, ACROSS, MARGIN = 24, 456, 12  # layout units, CSS pixels and points
ZOOM = 2
PITCH = SIZE * LEADING
CELL = (ACROSS + 2 * MARGIN, 84)
# Left to itself, Chromium would take DejaVu for Arabic and Hebrew, where the table prefers Noto.
# `plaintext` is `dir=auto`, except that it passes over isolates to find the first letter, as Unicode says.
PAGE = f"""<style>
@font-face {{ font-family: own; src: url(data:font/ttf;base64,%s) }}
body {{ margin: {MARGIN}px }}
p {{ margin: 0; width: {ACROSS}px; font: {SIZE}px/{PITCH}px own, "Noto Sans Arabic", "Noto Sans Hebrew";
     font-variant-ligatures: none; text-spacing-trim: space-all; text-rendering: geometricPrecision;
     unicode-bidi: plaintext }}
</style><p>x</p>"""
# Each line's graphemes, with where each stands. A soft hyphen's own box comes before the next letter's.
PLACES = """text => {
    const paragraph = document.querySelector("p"), range = new Range(), lines = [];
    paragraph.textContent = text;
    const {top} = paragraph.getBoundingClientRect(), {lineHeight} = getComputedStyle(paragraph);
    for (const {segment, index} of new Intl.Segmenter().segment(text)) {
        range.setStart(paragraph.firstChild, index);
        range.setEnd(paragraph.firstChild, index + segment.length);
        const box = [...range.getClientRects()].findLast(each => each.width);
        if (!box) continue;
        const row = Math.floor((box.y + box.height / 2 - top) / parseFloat(lineHeight));
        (lines[row] ??= []).push([box.x + box.width / 2, segment]);
    }
    return lines;
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-lcd-text"],
        )
        page = browser.new_page(viewport={"width": CELL[0], "height": CELL[1]}, device_scale_factor=ZOOM)
        page.set_content(PAGE % base64.b64encode(bundled("regular").read_bytes()).decode())
        page.evaluate("document.fonts.ready")
        yield page


def in_chromium(page, text):
    """The picture, and each line's graphemes from left to right."""
    rows = [[letter for _x, letter in sorted(row)] for row in page.evaluate(PLACES, text)]
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB"), rows


def on_screen(text):
    surface = pygame.Surface((CELL[0] * ZOOM, CELL[1] * ZOOM))
    surface.fill("white")
    Canvas(surface, ZOOM).text(
        text, pygame.FRect(MARGIN, MARGIN, ACROSS, 70), SIZE, "black", "regular", top=True
    )
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def pdf_of(text):
    pdf, style = Document("Scripts", "a4"), Style(SIZE, colour="#000000", align="left")
    with pdf.new_page():
        for row, line in enumerate(lettering.wrap(text, "regular", ACROSS / SIZE).lines):
            pdf.line(line, (MARGIN, MARGIN + SIZE * 0.95 + row * PITCH), ACROSS, style)
    return pdf.finish()


def on_paper(text):
    command = f"pdftoppm -r {72 * ZOOM} -W {CELL[0] * ZOOM} -H {CELL[1] * ZOOM} -".split()
    return Image.open(io.BytesIO(subprocess.check_output(command, input=pdf_of(text))))


def ink_box(picture):
    return ImageChops.invert(picture).point(lambda level: level > 60).getbbox()


def likeness(one, other):
    """The correlation of two pictures' ink, each cropped, brought to one size and blurred by 1/16 em."""
    left, top, right, bottom = ink_box(one)
    inks = (each.crop(ink_box(each)).resize((right - left, bottom - top)) for each in (one, other))
    return correlation(*(each.filter(ImageFilter.GaussianBlur(3)).reduce(2).tobytes() for each in inks))


def side_by_side(file):
    across, y = CELL[0] * ZOOM, 70
    sheet = Image.new("RGB", (3 * across, len(LINES) * CELL[1] * ZOOM), "white")
    pen = ImageDraw.Draw(sheet)
    with chromium() as page:
        for number, text in enumerate(LINES, 1):
            theirs, rows = in_chromium(page, text)
            ours = on_screen(text), on_paper(text)
            print(number, *(f"{likeness(theirs, each):.2f}" for each in ours))
            down = round((len(rows) * PITCH + 14) * ZOOM)
            for column, picture in enumerate((theirs, *ours)):
                sheet.paste(picture.crop((0, 8, across, 8 + down)), (column * across, y))
            pen.line((0, y, sheet.width, y), "silver", 2)
            y += down
    for column, title in enumerate(("Chromium", "Screen", "PDF")):
        pen.line((column * across - 2, 0, column * across - 2, y), "silver", 2)
        pen.text((column * across + MARGIN * ZOOM, 8), title, "navy", ImageFont.truetype(bundled("bold"), 40))
    sheet.crop((0, 0, sheet.width, y)).reduce(ZOOM).quantize(256, Image.Quantize.FASTOCTREE).save(
        file, optimize=True
    )


if __name__ == "__main__":
    pygame.font.init()
    side_by_side(sys.argv[1])
