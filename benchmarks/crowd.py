"""A hundred phones with their pages open, in a process of their own.

Run as `python benchmarks/crowd.py URL`. It prints the time whenever all have had a page that pauses or
resumes the game, and a first line once all are in.
"""

import asyncio
import os
import sys
import time
from collections import Counter
from itertools import count
from urllib.parse import urlsplit

PHONES = 100


async def phone(address, reached):
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    headers = f"Host: {address.netloc}\r\nCookie: phone={os.urandom(16).hex()}"
    writer.write(f"GET {address.path}events/phone HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    paused, changes = None, count()
    async for line in reader:
        if line.startswith(b'data: "<') and paused != (paused := b"Paused" in line):
            reached[change := next(changes)] += 1
            if reached[change] == PHONES:
                print(time.monotonic(), flush=True)


async def main(url):
    reached = Counter()
    await asyncio.gather(*(phone(urlsplit(url), reached) for _ in range(PHONES)))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
