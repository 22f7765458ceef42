import pytest

from copilot.evaluation import case_files
from copilot.evaluation.case_files import BadCases

CASE = "- id: one\n  now: 2026-12-09T10:00\n  user: amy\n  say: [Hello]\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "cases.yaml").write_text(text, encoding=encoding)
        return case_files.read([tmp_path / "cases.yaml"])

    return read


def test_values_are_read_as_typed(read):
    [case] = read(
        CASE.replace("[Hello]", "[Is it sunny?, no, 10:00]")
        + "  reply_has: [[128, 016]]\n  reply_lacks:\n  changes: [{start: 2026-12-18, end: 2026-12-18 18:00, hours: 4}]"
    )
    assert (case.say, case.reply_has, case.reply_lacks) == (["Is it sunny?", "no", "10:00"], [["128", "016"]], [])
    assert case.changes[0].model_dump(exclude_none=True) == {
        "start": "2026-12-18",
        "end": "2026-12-18T18:00",
        "hours": 4,
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    assert read(CASE.replace("Hello", "你好").replace("\n", "\r\n"), encoding)[0].say == ["你好"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must be a list of cases"),
        ("- just words", "case number 1: a case is a mapping"),
        ("- id: [", "is not valid YAML"),
        (CASE + CASE, "Case one: id: two cases have this id"),
        (CASE + "  user: mei", "the key user is given twice"),
        (CASE + "  change: []", "case one: change: there is no such key"),
        (CASE.replace("  user: amy\n", ""), "case one: user: this key is required"),
        (CASE.replace("2026-12-09T10:00", "soon"), "case one: now: write a time like"),
        (CASE.replace("[Hello]", "[Note: hello]"), "case one: say #1: this must be text"),
        (CASE + "  answers: [accept, yes]", "case one: answers #2: Input should be 'accept'"),
        (CASE + "  changes: [{start: 12/18}]", "case one: changes #1 start: write a time like"),
        (CASE + "  changes: [{hours: half}]", "case one: changes #1 hours"),
        (CASE + "  given: [{user: amy, comment: Hi}]", "case one: given #1 a comment leave_id: this key is required"),
        (CASE + "  asks_after: [2]", "case one: asks_after: there are only 1"),
    ],
)
def test_a_malformed_file_is_refused_by_case_and_key(read, text, message):
    with pytest.raises(BadCases, match=message):
        read(text)


def test_a_file_in_big5_is_refused(read):
    with pytest.raises(BadCases, match="Save it as UTF-8"):
        read(CASE.replace("Hello", "請特休"), "big5")


def test_cases_are_selected_and_a_misspelt_name_is_refused(read):
    cases = read(CASE + "  kind: file\n" + CASE.replace("one", "two"))
    assert [case.id for case in case_files.select(cases, None, [], ["file"])] == ["one"]
    with pytest.raises(BadCases, match="the id three"):
        case_files.select(cases, None, ["two", "three"], [])
