import re

from leaveapp.project.lab.benchmark.requests import REQUESTS
from tests.scripted_model import call


def test_each_figure_stands_beside_its_target(manage, model):
    first, second, *rest = [call("request_time_off", **arguments) for arguments in REQUESTS.values()]
    model.will(first, call("list_employees"), second, "No.", *rest[1:])
    done = manage("benchmark")

    assert (done.returncode, "Missed: Requests that reached a card" in done.stderr) == (1, True), done.stderr
    figures = {label: values for label, *values in (re.split(r"\s{2,}", line) for line in done.stdout.splitlines())}
    assert figures["Requests that reached a card"] == ["7", "8", "MISSED"]
    assert figures["Model calls, most"] == ["2", "1", "MISSED"]
    assert figures["Uncached tokens read, most"] == ["200", "under 200", "MISSED"]
    assert figures["Tokens written, most"] == ["20", "under 70", "met"]
    assert 50 < int(figures["Peak memory without the local model"][0].removesuffix(" MB")) < 1000
