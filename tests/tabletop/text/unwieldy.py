"""Texts that are hard to break into lines, each as long as a story's words may be."""

UNWIELDY = {
    "marks": "a" + "\u0301\u0e49" * 7500,
    "isolates": "\u2067א\u2068(" * 3750,
    "closers": "א" + "\u2069\u202c)" * 5000,
    "unseen": "\u200b" * 15_000,
    "joiners": "👩\u200d" * 7500,
    "latin": "w" * 15_000,
    "arabic": "ب" * 15_000,
    "thai": "แมวนอนในโรงแรม" * 1070,
    "chinese": "".join(chr(0x4E00 + at % 3000) for at in range(15_000)),
}
