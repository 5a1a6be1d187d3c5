"""What a phone does, on loopback."""

import http.client
import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import segno

LOOPBACK = "127.0.0.1"


def fetch(url, path=None, method="GET", **headers):
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=60)) as phone:
        phone.request(method, path or address.path, headers=headers)
        reply = phone.getresponse()
        return reply.status, reply.headers, reply.read()


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, urlsplit(url).port)) == 0


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def code_of(url):
    return tuple(tuple(map(bool, row)) for row in segno.make_qr(url, error="m").matrix)
