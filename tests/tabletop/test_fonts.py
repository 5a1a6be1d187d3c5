import subprocess
import sys
from pathlib import Path

import pytest

from tabletop.text import fonts
from tests.tabletop.system_fonts import SNOWMAN, install_fonts


@pytest.mark.parametrize("text", ["Ana", "Émile…", "Łódź Việt", "Ζωή ἀρχή", "Юля Їжак", "a\u200db\n"])
@pytest.mark.parametrize("weight", ["regular", "semibold", "bold", "black"])
def test_latin_greek_and_cyrillic_need_no_system_font(text, weight, tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {})
    assert [file.name for _, file in fonts.font_runs(text, weight)] == [f"SourceSansPro-{weight.title()}.ttf"]
    assert fonts.font_runs(text, weight) == [(text, fonts.bundled(weight))]
    assert fonts.font_advice(text) is None


def test_the_quick_answer_is_true_of_the_bundled_font():
    quick = [chr(code) for code in range(0x2300) if fonts._is_latin_1(chr(code)) and chr(code).isprintable()]
    assert len(quick) > 190
    assert all(fonts.open_font(fonts.bundled("black")).get_nominal_glyph(ord(letter)) for letter in quick)


def test_another_script_falls_back_on_a_system_font(tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {"NotoSansThai-Regular.ttf": "กข", "NotoSansThai-Bold.ttf": "กข"})
    assert fonts.font_runs("กข")[0][1].name == "NotoSansThai-Regular.ttf"
    assert fonts.font_runs("กข", "black")[0][1].name == "NotoSansThai-Bold.ttf"
    assert fonts.font_advice("กข") is None


def test_mixed_text_is_split_between_fonts(tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {"wqy-microhei.ttc": "山田"})
    runs = [(text, font.name) for text, font in fonts.font_runs("Ana 山田!")]
    own = "SourceSansPro-Regular.ttf"
    assert runs == [("Ana ", own), ("山田", "wqy-microhei.ttc"), ("!", own)]


@pytest.mark.parametrize(
    ("text", "package"),
    [
        ("山田", "fonts-noto-cjk"),
        ("한", "fonts-noto-cjk"),
        ("Bo مريم", "fonts-noto-core"),
        (SNOWMAN, "fonts-symbola"),
    ],
)
def test_with_no_font_the_package_is_named(text, package, tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {})
    (tmp_path / "DejaVuSans.ttf").write_bytes(b"a damaged font")
    assert fonts.font_runs(text) == [(text, fonts.bundled("regular"))]
    assert fonts.font_advice(text).endswith(f"install the package {package}.")


def test_the_table_starts_without_any_heavy_library():
    code = (
        "import sys, tabletop.cli.deck, tabletop.cli.storybook, tabletop.loop.launch;"
        "tabletop.text.fonts.font_runs('Émile');"
        "print({'reportlab', 'uharfbuzz', 'jinja2', 'segno', 'tabletop.phones'} & set(sys.modules))"
    )
    root = Path(fonts.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "set()\n"
