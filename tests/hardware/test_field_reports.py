"""What readers and sketches really send, through the real drivers."""

import pytest

from hardware.inputs import Confirmed, Scan, Unread
from hardware.readers.presence import MOST_UNREAD
from tests.hardware.benches import FOB, one_reader, run, started

DUMP = (
    "Card UID: 04 5A 10 C2 7B 11 90\nCard SAK: 00\nPICC type: MIFARE Ultralight\nPage  0  1  2  3\n"
    + "".join(f"{page:3}   04 {page:02X} 10 C6\n" for page in range(16))
)


def sent(driver, *pieces, pause=3):
    bench, inputs = started(one_reader(driver)), []
    for piece in pieces:
        if driver == "keyboard":
            for char in piece:
                bench.rig.key(char, bench.clock.now())
                inputs += run(bench.rig, 0.01)
        else:
            next(iter(bench.board.wires.values()))._sent.append(
                piece if isinstance(piece, bytes) else piece.encode()
            )
            bench._scheduler.wake()
        inputs += run(bench.rig, pause)
    return inputs


def ids(inputs):
    return [each.uid for each in inputs if isinstance(each, Scan)]


@pytest.mark.parametrize(
    "dump",
    [
        DUMP,
        DUMP.replace("Page  0  1  2  3\n", ""),
        "UID: 04 5A 10 C2 7B 11 90\nMemory dump:\n01 03 A0 0C\n34 03 00 FE\n",
        "UID Value: 0x4 0x5A 0x10 0xC2 0x7B 0x11 0x90\nPAGE 04: 01 03 A0 0C  ....\n5: 34 03 00 FE\n",
        DUMP.replace("   04", "\t04"),
        "UID: 04 5A 10 C2 7B 11 90\n0x04: 01 03 A0 0C\n0x05: 34 03 00 FE\n",
    ],
    ids=range(6),
)
def test_a_memory_dump_is_one_scan(dump):
    assert ids(sent("lines", dump, "UID: 90 D7 52 C5\n")) == ["045A10C27B1190", "90D752C5"]


@pytest.mark.parametrize(
    ("line", "uid"),
    [
        ("CARD ID: 3529228707", "3529228707"),  # these two have always been taken for hex
        ("CARD ID: 41356636", "41356636"),
        ("CARD ID: 730939518", "0730939518"),
        ("CARD ID: 0730939518", "0730939518"),
        ("Card number = 8123456", "0008123456"),
        ("CARD ID: 36148902860923140", "00036148902860923140"),
        ("730939518", "0730939518"),
        ("UID: 144, 215, 82, 197", "90D752C5"),
        ("144,215,82,197", "90D752C5"),
        (
            '12:00:01 RSL: SENSOR = {"Time":"12:00:01","RC522":{"UID":"90D752C5","Type":"MIFARE 1KB"}}',
            "90D752C5",
        ),
        ('{"id": "90:d7:52:c5", "reader": 1}', "90D752C5"),
        ('{"uid":[144,215,82,197]}', "90D752C5"),
        ("\x1b[0;36m[D][rc522:263]: Found new tag '90-D7-52-C5'\x1b[0m", "90D752C5"),
        ("\x1b[32m90D752C5\x1b[0m", "90D752C5"),
        ("[D][rdm6300:060]: Found new tag with ID 7616525", "0007616525"),
        ("SCAN\tuid=045a10c27b1190\ttext=hello", "045A10C27B1190"),
        ("Card detected 0XC552D790  uid=[0x90, 0xD7, 0x52, 0xC5]", "90D752C5"),
        ("Found card with UID: ['0x90', '0xd7', '0x52', '0xc5']", "90D752C5"),
        ("[0x90, 0xD7, 0x52, 0xC5]", "90D752C5"),
        ("UID: 90 D7 52 C5 (MIFARE Classic)", "90D752C5"),
        ("Tag: 14008EC793CE", FOB),
        ("UID: 90 D7 52 C5 BCC: D0", "90D752C5"),
        ("UID (dec): 11 33 48 23", "0B213017"),
        ("Card 9357203 granted", "0009357203"),
    ],
)
def test_an_id_is_found_however_it_is_printed_and_is_the_same_each_time(line, uid):
    assert ids(sent("lines", f"{line}\r\n", f"{line}\r\n")) == [uid, uid]


def test_an_id_that_is_printed_again_in_decimal_is_one_card():
    assert ids(sent("lines", "UID: 2B 91 40 7E\nCard ID: 730939518\n")) == ["2B91407E"]


@pytest.mark.parametrize(
    "line", ["Hold a tag near", "[D][rc522:281]: Tag '90-D7-52-C5' removed", "1234", "Free heap: 204800"]
)
def test_a_line_with_no_id_is_reported(line):
    (unread,) = sent("lines", f"{line}\r\n")
    assert (type(unread), unread.text, unread.noise) == (Unread, line, False)


def test_after_a_silence_a_line_is_read_by_itself():
    assert ids(sent("lines", "UID: 2B 91 40 7E\nSend D to dump\n", "90 D7 52 C5\n", pause=4)) == [
        "2B91407E",
        "90D752C5",
    ]
    assert ids(sent("lines", "UID: 2B 91 40 7E\n", "730939518\n", pause=4)) == ["2B91407E", "0730939518"]


def test_a_number_on_the_line_after_a_measures_name_is_no_card():
    assert ids(sent("lines", "Free heap:\n204800\n", "Card number:\n9357203\n")) == ["0009357203"]


def test_an_id_with_no_line_ending_is_read_after_a_moment():
    assert ids(sent("lines", "UID: 90 D7 52 C5")) == ["90D752C5"]


@pytest.mark.parametrize("driver", ["lines", "rdm6300", "id12"])
def test_noise_as_from_a_wrong_baud_rate_is_reported(driver):
    (unread,) = sent(driver, b"\xf8\x80\x00\xfe\x98")
    assert (unread.text, unread.noise) == (r"\xf8\x80\x00\xfe\x98", True)


def test_a_frame_with_a_bad_checksum_is_reported():
    assert [each.text for each in sent("id12", b"\x0214008EC793CF\x03")] == [r"\x0214008EC793CF\x03"]


def test_a_flood_of_lines_is_thinned_but_its_id_is_not_lost():
    inputs = sent("lines", "chatter\n" * 5000 + "UID: 90 D7 52 C5\n")
    assert (len(inputs), ids(inputs)) == (MOST_UNREAD + 1, ["90D752C5"])


@pytest.mark.parametrize(
    "typed",
    [
        "0412907733\t",
        "0412907733",
        "412907733\n",
        ";0412907733?\n",
        "ID0412907733\t",
        "#412907733#",
        "UID:D5789C18\n",
        "d5:78:9c:18\t",
    ],
)
def test_a_keyboard_reader_may_end_and_dress_its_id_in_any_way(typed):
    assert ids(sent("keyboard", typed, typed)) == ["D5789C18"] * 2


def test_keys_that_make_no_id_are_reported_and_slow_ones_need_an_enter():
    assert [each.text for each in sent("keyboard", "hello\n")] == ["hello"]
    assert ids(sent("keyboard", *"0412907733", "", "", "", "", pause=0.6)) == []
    assert ids(sent("keyboard", *"0412907733\n", pause=0.6)) == ["D5789C18"]


def test_only_a_new_id_from_a_reader_that_can_see_phones_passes_for_one():
    assert [(each.uid, each.phone) for each in sent("keyboard", "0007310600\n")] == [("088D6F00", False)]
    assert [each.phone for each in sent("lines", *["UID: 08 8D 6F 00\n"] * 2)] == [True, False]


def test_an_rdm6300_s_first_frame_is_marked_until_it_comes_again():
    frame = b"\x0214008EC793CE\x03"
    assert [(type(each), getattr(each, "lone", None)) for each in sent("rdm6300", frame * 3, frame)] == [
        (Scan, True),
        (Confirmed, None),
        (Scan, False),
    ]
