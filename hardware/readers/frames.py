"""Finding frames in a stream of bytes. Each parser takes the bytes as they come, in pieces of any size.

A parser returns what it found and the bytes to put before the next piece, of which there are at most KEPT.
"""

import re
from functools import reduce
from operator import xor

from hardware.tags import parse_uid, uid_of

KEPT = 262  # the longest PN532 frame, and longer than any line with an id on it

EM4100 = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")
# What may stand before an id. Any other label is a banner, a key, a version or the id again in decimal.
LABEL = re.compile(
    r"(?:uid|rfid|tag|card|in hex|^\s*id)(?: (?:id|value|tag|is|detected|found))*[\s:=#]+", re.I
)


def em4100_ids(data: bytes) -> tuple[list[str], bytes]:
    """The frames of an RDM6300, or of an ID-12 or ID-20, which add a line end."""
    uids, end = [], 0
    for match in EM4100.finditer(data):
        raw, end = bytes.fromhex(match[1].decode()), match.end()
        if reduce(xor, raw) == 0 and (uid := uid_of(raw[:5])):
            uids.append(uid)
    return uids, data[end:][-KEPT:]


def line_ids(data: bytes) -> tuple[list[str], bytes]:
    """Lines of text, each an id with or without a label, or else ignored."""
    *lines, rest = re.split(rb"[\r\n]", data)
    uids = [parse_uid(LABEL.split(line[-KEPT:].decode("ascii", "replace"))[-1]) for line in lines]
    return [uid for uid in uids if uid], rest[-KEPT:]


def pn532_frame(body: bytes) -> bytes:
    return bytes([0, 0, 0xFF, len(body), -len(body) & 0xFF, *body, -sum(body) & 0xFF, 0])


def pn532_bodies(data: bytes) -> tuple[list[bytes], bytes]:
    """The bodies of the PN532's frames. Noise that seems to start a long frame hides no later one."""
    bodies, end = [], 0
    for match in re.finditer(rb"\x00\xff(?=(..))", data, re.DOTALL):
        length, check = match[1]
        start = match.end() + 2
        checked = data[start : start + length + 1]
        whole = length and (length + check) & 0xFF == 0 and len(checked) > length
        if match.start() >= end and whole and sum(checked) & 0xFF == 0:
            bodies.append(checked[:-1])
            end = start + len(checked)
    return bodies, data[end:][-KEPT:]
