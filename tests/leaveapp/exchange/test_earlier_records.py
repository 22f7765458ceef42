from leaveapp.models import Leave, LedgerEntry, Mail
from tests.cast import approve, balance, file, travel
from tests.leaveapp.exchange.files import workbook

BALANCES = "員工編號;假別;時數;遞延時數\nE0006;特休;60,5;16\nE0006;Sick leave;200;\n"
LEAVES = """employee_id,leave_type,start,end,part,reason
E0006,annual,115/11/2,115/11/3,,Trip
E0006,病假,2026/11/4,,下午,
E0006,personal,2026-11-05 11:00,2026-11-05 15:00,,
"""


def test_opening_balances_are_set_once(company, command):
    assert command("import_balances", BALANCES)[1].endswith("\nImported: 2 new, 0 changed, 0 unchanged.\n")
    assert (balance("amy", "annual").remaining, balance("amy", "sick").remaining) == (76.5, 200)
    entries = LedgerEntry.objects.count()
    assert "0 new, 0 changed, 2 unchanged" in command("import_balances", BALANCES)[1]
    assert LedgerEntry.objects.count() == entries
    assert "0 new, 1 changed, 1 unchanged" in command("import_balances", BALANCES.replace("200", "190"))[1]


def test_a_column_that_is_left_out_keeps_what_is_stored_and_an_empty_cell_clears_it(company, command):
    approve(file("amy", "annual", "2026-12-02"))
    command("import_balances", "employee_id,leave_type,hours,deferred_hours,on\nE0006,annual,40,24,2026-12-01\n")
    short = "employee_id,leave_type,hours\nE0006,annual,{}\n"
    assert "1 unchanged" in command("import_balances", short.format(40))[1]
    assert balance("amy", "annual").remaining == 56
    command("import_balances", short.format(48))
    assert balance("amy", "annual").remaining == 64
    command("import_balances", "employee_id,leave_type,hours,deferred_hours\nE0006,annual,48,\n")
    assert balance("amy", "annual").remaining == 40


def test_the_preview_gives_the_day_and_the_balance_that_will_result(company, command):
    approve(file("amy", "annual", "2026-12-10", "2026-12-11"))
    travel("2026-12-15")
    written = "employee_id,leave_type,hours\nE0006,annual,40\n"
    said = command("import_balances", written, "--dry-run")[1]
    assert "40 h at the start of 2026-12-09 (Wed). Balance today: 112 h → 24 h." in said
    assert "112 h → 24 h" in command("import_balances", written)[1]
    assert balance("amy", "annual").remaining == 24


def test_the_preview_of_past_leave_gives_the_balance_that_will_result(company, command):
    command("import_balances", "employee_id,leave_type,hours,on\nE0006,annual,40,2026-11-10\n")
    written = "employee_id,leave_type,start,end\nE0006,annual,2026-11-03,\nE0006,annual,2026-11-17,\n"
    assert command("import_leaves", written, "--dry-run")[1].count("Balance after the import: 32 h.") == 2


def test_the_command_names_a_sheet_that_it_does_not_read(company, command):
    rows = ["employee_id", "leave_type", "hours"], ["E0006", "annual", 40]
    content = workbook(*rows, prepare=lambda sheet: sheet.parent.create_sheet("Taichung").append(["E0008", 8]))
    assert "These sheets are not imported: Taichung" in command("import_balances", content)[1]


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
