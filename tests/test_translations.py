"""The Traditional Chinese catalogue keeps up with the source. After changing a string, run `make translations`."""

import gettext
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pytest
from django.utils import translation

from approvals.base import wording
from approvals.base import wording as approvals_wording
from approvals.models import Answer

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("locale/zh_Hant/LC_MESSAGES/django.po")
COMMITTED = ROOT / "leaveapp/project" / CATALOGUE
SOURCES = ["approvals", "copilot", "leaveapp", "templates"]
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[sd]|\{\w*\}|</?\w+[^>]*>")


@dataclass(frozen=True)
class Entry:
    context: str
    english: str
    plural: str
    chinese: str
    is_fuzzy: bool

    @property
    def key(self) -> str:
        """As a .mo file spells it."""
        return f"{self.context}\x04{self.english}" if self.context else self.english


def entries(path: Path) -> list[Entry]:
    found = []
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        fields = {
            name: "".join(json.loads(line) for line in lines.splitlines())
            for name, lines in re.findall(r'^(msg\S+) ((?:".*"\n?)+)', block, re.MULTILINE)
        }
        if fields.get("msgid"):
            found.append(
                Entry(
                    context=fields.get("msgctxt", ""),
                    english=fields["msgid"],
                    plural=fields.get("msgid_plural", ""),
                    chinese=fields.get("msgstr", fields.get("msgstr[0]", "")),
                    is_fuzzy=bool(re.search(r"^#,.*fuzzy", block, re.MULTILINE)),
                )
            )
    assert found
    return found


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_every_marked_string_is_in_the_catalogue(tmp_path: Path) -> None:
    for name in SOURCES:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", "locale"))
    (tmp_path / "locale").mkdir()
    # With our settings, the command would write to the real catalogue.
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}

    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "--locale", "zh_Hant"], cwd=tmp_path, env=env, check=True
    )

    known = {(entry.key, entry.plural) for entry in entries(COMMITTED)}
    assert [entry.key for entry in entries(tmp_path / CATALOGUE) if (entry.key, entry.plural) not in known] == []


def test_no_entry_is_empty_or_fuzzy() -> None:
    assert [entry.key for entry in entries(COMMITTED) if entry.is_fuzzy or not entry.chinese.strip()] == []


def test_placeholders_and_tags_agree() -> None:
    def differ(entry: Entry) -> bool:
        return sorted(PLACEHOLDER.findall(entry.plural or entry.english)) != sorted(PLACEHOLDER.findall(entry.chinese))

    assert [entry.key for entry in entries(COMMITTED) if differ(entry)] == []


def test_the_compiled_catalogue_matches_its_source() -> None:
    with COMMITTED.with_suffix(".mo").open("rb") as file:
        compiled = vars(gettext.GNUTranslations(file))["_catalog"]
    del compiled[""]

    assert compiled == {(entry.key, 0) if entry.plural else entry.key: entry.chinese for entry in entries(COMMITTED)}


def test_a_weekday_is_one_character() -> None:
    with translation.override("zh-hant"):
        assert wording.day(date(2026, 12, 18)) == "2026-12-18（五）"
        assert [approvals_wording.day(date(2026, 12, day))[11:-1] for day in range(14, 21)] == list("一二三四五六日")


def test_a_cards_answers_all_read_differently() -> None:
    with translation.override("zh-hant"):
        assert [str(label) for label in Answer.labels] == ["接受", "拒絕", "取消", "退回"]
