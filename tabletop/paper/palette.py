"""The colours of the printed deck and the storybook: an old hotel elevator."""

NIGHT = "#18213F"
SLATE = "#5C647B"
MIST = "#CDD1DB"
BRASS = "#E1B35C"
OLD_BRASS = "#8A6420"  # Dark enough for small text on white.
IVORY = "#FBF7EE"
WHITE = "#FFFFFF"

KIND_COLOURS = {
    "character": "#FDD595",
    "setting": "#A9E1BD",
    "problem": "#FDAFA7",
    "resolution": "#AFC7FD",
    "action": "#D9C2F5",
}
SCORE_COLOURS = {
    "place": "#A3ABC4",
    "size": "#C9D0E4",
    "first": BRASS,
    "second": "#F3E2B8",
    "judges": "#A9E1BD",
    "votes": BRASS,
}
