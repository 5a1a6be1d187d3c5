"""The pages in Chromium, against the real command. Its host name is mapped to loopback, as browsers
trust 127.0.0.1 with things that they deny to a table's plain HTTP."""

import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError, expect, sync_playwright

from tabletop.services import Services
from tabletop.store import Store

pytestmark = pytest.mark.long
KINDS = {"character", "setting", "problem", "resolution"}
ONLY_LOOPBACK = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
AUDIT = (Path(__file__).parent / "audit.js").read_text()


class Visit:
    def __init__(self, browser, table):
        printed = [table.stdout.readline().split() for _ in range(3)]
        assert [line[0] for line in printed] == ["phones:", "room:", "host:"]
        self.url, self.pin = printed[0][1].replace("127.0.0.1", "table.test"), printed[2][2]
        self.browser, self.faults = browser, set()

    def open(self, view="", size=(360, 640)):
        page = self.browser.new_context(viewport=dict(zip(("width", "height"), size, strict=True))).new_page()
        page.on("pageerror", lambda error: self.faults.add(str(error)))
        page.goto(self.url + view)
        assert page.evaluate("isSecureContext") is False
        return page

    def audit(self, *pages):
        self.faults.update(fault for page in pages for fault in page.evaluate(AUDIT))


@pytest.fixture
def visit(tmp_path):
    def start(*options):
        command = [sys.executable, "-c", TABLE, "--listen", "127.0.0.1:0", "demo", "--headless", *options]
        tables.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return Visit(browser, tables[-1])

    tables = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=ONLY_LOOPBACK)
        yield start
    for table in tables:
        table.terminate()
        table.communicate(timeout=60)


# The table answers only to its own addresses, so here it is given one more.
TABLE = """
from tabletop.cli import main
from tabletop.phones.server import WebServer
WebServer._names = lambda _server, host: [host, "table.test"]
main()
"""


def move(guest, phase, edition):
    """Whatever a guest would do next, short of voting."""

    def click(selector):
        if found := guest.locator(selector).count():
            guest.locator(selector).first.click(timeout=2000)
        return found

    tap, hold = (f"#{each} button:enabled" for each in ("tap", "hold"))
    laid = guest.locator("#laid .card").evaluate_all("cards => cards.map((card) => card.classList[1])")
    if "Your ride" in guest.inner_text("#prompt"):
        untold = [f"#hand .{kind}" for kind in KINDS - {*laid}]
        _ = click(",".join(["#laid button", *untold])) or click(hold)
    elif phase == "writing" and edition == "classic" and (wanted := KINDS - {*laid}):
        if "Not ready" not in guest.inner_text("#tap"):
            _ = click(",".join(f"#hand .{kind}" for kind in wanted)) or click("text=Swap for new cards")
            click(tap)
    elif phase == "writing":
        _ = click(hold) or click(tap)
    elif phase in ("telling", "recap"):
        click(tap)


@pytest.mark.parametrize("edition", ["classic", "pitch"])
def test_a_guest_plays_a_whole_game_before_a_jury_and_a_projector(visit, edition):
    evening = visit("--guests", "1", "--players", "3", "--edition", edition, "--seed", "3", "--speed", "20")
    guest, wall, judges = evening.open(), evening.open("room", (1280, 720)), [evening.open(), evening.open()]
    guest.get_by_label("Your name, if you like").fill("<i>Zoë")
    evening.audit(guest, wall)
    guest.get_by_role("button", name="Seat 1").click()
    deadline = time.monotonic() + 400
    while not guest.locator("#ballot").count():
        assert time.monotonic() < deadline, guest.inner_text("main")
        with suppress(TimeoutError):  # the page moved on first
            move(guest, wall.get_attribute("#show", "class"), edition)
        evening.audit(guest, wall)
        guest.wait_for_timeout(300)
    guest.locator("[name=first]").first.check()
    held = guest.locator("#hold button").element_handle()
    for judge in judges:
        judge.get_by_role("button", name=re.compile("^<i>Zoë")).click()
    expect(wall.locator("h2")).to_contain_text("Listeners' votes: 2 of 2", timeout=30_000)
    expect(guest.locator("[name=first]").first).to_be_checked()  # the others' votes did not disturb it
    assert held.evaluate("button => button.isConnected")  # or it would lose the focus, and a slow press
    judges[0].reload()
    expect(judges[0].get_by_role("button", pressed=True)).to_contain_text("<i>Zoë")
    evening.audit(guest, wall, *judges)
    if edition == "classic":
        guest.locator("[name=second]").last.check()
    guest.get_by_role("button", name="Cast my ballot").click()
    expect(guest.locator("#hold")).to_contain_text("Play again", timeout=90_000)
    evening.audit(guest, wall)
    write_on_as_the_game_ends(evening, guest)
    assert evening.faults == set()


def write_on_as_the_game_ends(evening, guest):
    title, words = guest.get_by_label("Your story's title"), guest.get_by_label("Your story, for the book")
    host = evening.open("host")
    host.get_by_label("The PIN").fill(evening.pin)
    host.get_by_role("button", name="Open").click()
    host.get_by_role("link", name="Stories").click()
    host.locator("summary", has_text="Zoë").click()
    host.route(host.url, lambda route: route.abort())  # so that its page falls behind
    title.fill("Up")
    words.fill("It  rose.")
    guest.locator("#hold button").click()
    expect(guest.locator("#result")).to_have_count(0, timeout=30_000)
    expect(guest.locator("details", has=words)).to_be_visible()
    guest.reload()
    expect(words).to_have_value("It  rose.")
    guest.get_by_role("button", name="Put it in the book").click()
    expect(words).to_have_value("It rose.", timeout=30_000)
    expect(host.locator("details[open] [name=words]")).to_have_value("")
    host.locator("details[open] [name=title]").fill("Upward")
    host.locator("details[open]").get_by_role("button", name="Save").click()
    expect(title).to_have_value("Upward", timeout=30_000)
    expect(words).to_have_value("It rose.")
    evening.audit(guest, host)


def test_the_host_s_open_lists_follow_what_the_shell_does(room, tabletop, tmp_path, capsys):
    table, url = room.table, room.switch.url
    game = table.start().to_the_end().game.setup.id
    table.hold(1)
    capsys.readouterr()

    def host():
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=ONLY_LOOPBACK)
            context = browser.new_context(viewport={"width": 360, "height": 640})
            stories, decks = context.new_page(), context.new_page()
            stories.goto(f"{url}host")
            stories.get_by_label("The PIN").fill(table.parts.pin.digits)
            stories.get_by_role("button", name="Open").click()
            stories.get_by_role("link", name="Stories").click()
            stories.locator("summary", has_text="Blue").click()
            stories.get_by_label("Whose name should go?").fill("Half typ")
            decks.goto(f"{url}host/decks")
            (tmp_path / "Geese.csv").write_text("kind,title\ncharacter,A goose\n")
            tabletop("stories", "set", game, 1, "--title", "Upward", "--words", "It rose.")
            tabletop("deck", "import", tmp_path / "Geese.csv", notices=1)  # that it is too small
            expect(stories.locator("details[open] textarea")).to_have_value("It rose.", timeout=30_000)
            expect(decks.get_by_role("link", name="Geese")).to_be_visible(timeout=30_000)
            stories.screenshot(path=tmp_path / "stories.png")
            decks.screenshot(path=tmp_path / "decks.png")
            with Store(tmp_path / "here") as elsewhere:
                Services(elsewhere).stories.delete_game(game)
            expect(stories.locator("main")).to_contain_text("No games yet", timeout=30_000)
            expect(stories.locator("details")).to_have_count(0)
            expect(stories.get_by_label("Whose name should go?")).to_have_value("Half typ")
            stories.screenshot(path=tmp_path / "deleted.png")

    with ThreadPoolExecutor(1) as beside:
        visited = beside.submit(host)
        while not wait([visited], 0.02).done:
            table.wait(0.1)
    visited.result()


def test_the_host_uploads_a_deck_and_a_phone_outlasts_a_locked_screen_and_lost_wi_fi(visit, tmp_path):
    evening = visit("--guests", "1")
    host, phone = evening.open("host"), evening.open()
    host.get_by_label("The PIN").fill(evening.pin)
    host.get_by_role("button", name="Open").click()
    phone.get_by_label("Your name, if you like").fill("Half typ")

    def rename(name):
        with host.expect_response("**/do/host/name"):
            host.get_by_label("Seat 1").fill(name)
            host.get_by_label("Seat 1").press("Enter")

    def hide(hidden):
        phone.evaluate(
            """(value) => { Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange")); }""",
            hidden,
        )

    host.get_by_text("Names", exact=True).click()
    host.get_by_text("Options, from the next game on").click()
    for name, away in (("Ada", hide), ("Bea", phone.context.set_offline)):
        away(True)
        rename(name)
        away(False)
        expect(phone.get_by_role("button", name="Seat 1")).to_contain_text(name, timeout=60_000)
    expect(phone.get_by_label("Your name, if you like")).to_have_value("Half typ")
    evening.audit(host)
    host.get_by_role("link", name="Decks").click()
    (tmp_path / "Geese.csv").write_text("kind,title\ncharacter,A goose\n")
    host.get_by_label("Choose a file").set_input_files(tmp_path / "Geese.csv")
    host.get_by_role("button", name="Import").click()
    evening.audit(host)
    host.get_by_role("link", name="Geese").click()
    with host.expect_download() as download:
        host.get_by_role("button", name="PDF, A4").click()
    evening.audit(host)
    assert (download.value.suggested_filename, evening.faults) == ("Geese.pdf", set())
    host.evaluate("""document.querySelector("main").innerHTML += "<input><p class='muted fill'>Dim</p>"
        document.querySelector("p.fill").style.color = "#fc8" """)
    evening.audit(host)
    assert evening.faults == {"no label: INPUT", "faint: Dim"}
