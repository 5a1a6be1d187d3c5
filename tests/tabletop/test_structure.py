"""What docs/architecture.md says of the source, and import-linter cannot hold."""

import ast
from collections import Counter
from pathlib import Path

import tabletop

PACKAGE = Path(tabletop.__file__).parent
NODES = [node for file in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))]


def test_there_are_at_most_four_loose_modules():
    assert 0 < len(list(PACKAGE.glob("*.py"))) <= 4


def test_no_class_name_is_used_twice():
    names = Counter(node.name for node in NODES if isinstance(node, ast.ClassDef))
    assert set(names.values()) == {1}, names.most_common(3)


def test_no_message_is_put_together_before_it_is_looked_up():
    calls = [node for node in NODES if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
    messages = [call.args[0] for call in calls if call.func.id in ("_", "N_", "ngettext")]
    assert len(messages) > 400
    assert [ast.unparse(each) for each in messages if isinstance(each, ast.JoinedStr | ast.BinOp)] == []
