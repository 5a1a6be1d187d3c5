"""Malformed and illegal are different errors."""


class Malformed(ValueError):
    """A line of a game file that is no set-up or command at all."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line


class Refusal(Exception):
    """A command that the rules do not allow now: a stable code, and a sentence for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def require(allowed: object, code: str, message: str) -> None:
    if not allowed:
        raise Refusal(code, message)
