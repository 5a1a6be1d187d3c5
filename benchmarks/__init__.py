"""`./run bench`: each figure beside its baseline, in one run. docs/performance.md has the methods."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or its greeting would come before the JSON
