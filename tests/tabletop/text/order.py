from tabletop.text.direction import runs_leftwards
from tabletop.text.letters import graphemes, visible
from tabletop.text.shaping import runs


def from_the_left(line):
    """The letters of a line in the order in which they stand, with brackets as they look."""
    letters = []
    for run in runs(line, "regular"):
        for piece in [run] if isinstance(run, str) else (cluster.text for cluster in run.clusters):
            letters += graphemes(piece)[:: -1 if runs_leftwards(piece) else 1]  # a ligature holds several
    return visible("".join(letters))
