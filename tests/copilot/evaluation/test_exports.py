import csv

import pytest
from django.core.management import CommandError, call_command
from google.adk.evaluation.eval_set import EvalSet

CASES = """
- {id: one, now: 2026-12-09T10:00, user: hana, say: ["=剩幾天, 呢"], reply_has: [[96, 12]], expected_tools: [a, b]}
- {id: two, now: 2027-03-16T10:00, user: amy, say: [Hi, Bye], changes: [{leave_type: sick, hours: 4}]}
"""


@pytest.fixture
def export(tmp_path):
    (tmp_path / "cases.yaml").write_text(CASES)

    def export(*options):
        call_command("export_cases", tmp_path / "cases.yaml", "--out", tmp_path, *options)
        eval_set = EvalSet.model_validate_json((tmp_path / "leave_copilot.evalset.json").read_text())
        return eval_set.eval_cases, list(csv.reader((tmp_path / "leave_copilot.csv").read_text().splitlines(True)))

    return export


def test_the_eval_set_fits_adks_schema(export):
    (one, two), _rows = export()
    assert (one.eval_id, one.session_input.user_id, one.session_input.app_name) == ("one", "hana", "leave_copilot")
    assert [tool.name for tool in one.conversation[0].intermediate_data.tool_uses] == ["a", "b"]
    assert [each.user_content.parts[0].text for each in two.conversation] == ["Hi", "Bye"]
    assert two.conversation[1].final_response.parts[0].text == "sick 4 h"


def test_the_csv_has_adevals_columns_and_no_formula(export):
    assert export()[1] == [
        ["Question", "Expected Tools", "Expected Answer", "App Name"],
        ["'=剩幾天, 呢", "a\nb", "96", "leave_copilot"],
    ]


def test_only_the_cases_for_one_clock_and_user_can_be_exported(export):
    assert [case.eval_id for case in export("--now", "2027-03-16T10:00")[0]] == ["two"]
    with pytest.raises(CommandError, match="No case fits"):
        export("--now", "2027-03-16T10:00", "--user", "hana")
