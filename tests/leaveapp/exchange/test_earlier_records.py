from leaveapp.models import Leave, LedgerEntry, Mail
from tests.cast import balance

BALANCES = "員工編號;假別;時數;遞延時數\nE0006;特休;60,5;16\nE0006;Sick leave;200;\n"
LEAVES = """employee_id,leave_type,start,end,part,reason
E0006,annual,115/11/2,115/11/3,,Trip
E0006,病假,2026/11/4,,下午,
E0006,personal,2026-11-05 11:00,2026-11-05 15:00,,
"""


def test_opening_balances_are_set_once(company, command):
    assert command("import_balances", BALANCES) == (True, "Imported: 2 new, 0 changed, 0 unchanged.\n")
    assert (balance("amy", "annual").remaining, balance("amy", "sick").remaining) == (76.5, 200)
    entries = LedgerEntry.objects.count()
    assert "0 new, 0 changed, 2 unchanged" in command("import_balances", BALANCES)[1]
    assert LedgerEntry.objects.count() == entries
    assert "0 new, 1 changed, 1 unchanged" in command("import_balances", BALANCES.replace("200", "190"))[1]


def test_bad_balances_are_all_named_and_the_good_ones_are_not_kept(company, command):
    entries = LedgerEntry.objects.count()
    bad = "E0006;annual;1;\nE9;annual;1;\nE0008;nap;1;\nE0008;official;1;\nE0008;annual;a few;\n"
    is_done, said = command("import_balances", BALANCES + bad)
    assert [line.split(".")[0] for line in said.splitlines()] == [
        "Row 4 (E0006): Row 2 is for the same person and type",
        "Row 5 (E9): employee_id: Nobody has the id E9",
        "Row 6 (E0008): leave_type: “nap” is not known",
        "Row 7 (E0008): leave_type: Official leave has no balance",
        "Row 8 (E0008): hours: “a few” is not a number of hours",
        "Nothing was imported",
    ]
    assert (is_done, LedgerEntry.objects.count()) == (False, entries)


def test_past_leave_is_recorded_as_taken_once_and_with_no_mail(company, command):
    assert command("import_leaves", LEAVES)[0]
    assert "3 unchanged" in command("import_leaves", LEAVES)[1]
    stored = Leave.objects.filter(employee="E0006").order_by("start").values_list("leave_type", "status", "hours")
    assert list(stored) == [("annual", "taken", 16), ("sick", "taken", 4), ("personal", "taken", 3)]
    assert not Mail.objects.exists()


def test_leave_that_repeats_overlaps_or_is_not_over_stops_the_file(company, command):
    bad = "E0006,annual,2026-11-02,2026-11-03,,\nE0006,sick,2026-11-03,,,\nE0006,annual,2026-12-21,,,\n"
    lines = command("import_leaves", LEAVES + bad)[1].splitlines()
    assert lines[0].startswith("Row 5 (E0006): Row 2 is the same leave")
    assert lines[1].startswith("Row 6 (E0006): start: That overlaps the leave in row 2")
    assert lines[2].startswith("Row 7 (E0006): end: That leave is not over yet")
    assert not Leave.objects.filter(employee="E0006").exists()


def test_balances_need_a_company(command):
    is_done, said = command("import_balances", BALANCES)
    assert (is_done, said.split(".")[0]) == (False, "No company is set up yet")


def test_part_of_a_day_may_be_written_as_one_date_twice_and_its_hours(company, command):
    written = "員工編號,假別,開始日期,結束日期,時數\nE0006,特休,2026/11/2,2026/11/2,{}\n"
    assert "8 h of work, not 16 h" in command("import_leaves", written.format(16))[1]
    assert command("import_leaves", written.format(3))[0]
    assert Leave.objects.get(employee="E0006").hours == 3
