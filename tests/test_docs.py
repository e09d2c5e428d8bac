"""The manual says what the program does."""

import re
import tomllib

import pytest

from app.checks.files import check_file
from app.shows.param_docs import page
from app.shows.presets import built_in_names
from tests.rig.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def test_the_parameter_reference_is_current():
    assert (ROOT / "docs" / "parameters.md").read_text(encoding="utf-8") == page(), "Run scripts/docs"


def test_the_readme_leads_to_every_page_and_the_gallery_has_every_preset():
    readme, *galleries = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "docs/gallery.md", "docs/tanks.md")
    )
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in readme] == []
    pictured = re.findall(r"\(pictures/(?:tanks/)?([\w-]+)\.\w+\) `\1`", "".join(galleries))
    assert sorted(pictured) == built_in_names()


@each_page
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


@each_page
def test_examples_are_valid(path, tmp_path):
    for example in re.findall(r"(?s)```toml\n(.*?)```", path.read_text(encoding="utf-8")):
        keys = tomllib.loads(example)
        names_other_files = re.search(r'\.(toml|png|ttf|ttc|otf|txt|mod|xm|it|mp3)"|/', re.sub("#.*", "", example))
        if (
            keys.keys() & {"scene", "extends", "presets", "display", "projectors", "devices", "camera"}
            and not names_other_files
        ):
            (tmp_path / "example.toml").write_text(example, encoding="utf-8")
            assert check_file(tmp_path / "example.toml")
