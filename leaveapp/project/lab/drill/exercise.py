"""Parks the cards, then answers them while the server is killed."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from leaveapp.project.lab.drill.requests import LEAVE_TYPE, MANAGER_OF, Errand
from leaveapp.project.lab.rig.person import Person
from leaveapp.project.lab.rig.processes import RigFailed, comes_true
from leaveapp.project.lab.rig.site import Site
from leaveapp.project.lab.rig.stand_in import StandIn

PRESSES = 4
CARDS_AT_ONCE = 4


class Exercise:
    def __init__(self, site: Site, model: StandIn, errands: list[Errand]) -> None:
        self.site, self.errands, self._calls = site, errands, model.calls
        self._web, url = site.serve()
        self.people = {name: Person(url, name) for name in {*MANAGER_OF, *MANAGER_OF.values()}}
        self.replies: Counter[int | None] = Counter()
        self.kills = self.turns_cut_short = 0

    def park(self) -> None:
        with ThreadPoolExecutor(CARDS_AT_ONCE) as pool:
            try:
                list(pool.map(self._park, self.errands))
            finally:
                pool.shutdown(cancel_futures=True)

    def answer(self, kills: int, chance: random.Random) -> None:
        errands = chance.sample(self.errands, len(self.errands))
        volleys = [errands[at : at + CARDS_AT_ONCE] for at in range(0, len(errands), CARDS_AT_ONCE)]
        kills_in = Counter(chance.choices(range(len(volleys)), k=kills))
        usual_seconds = 0.5
        with ThreadPoolExecutor(CARDS_AT_ONCE * PRESSES) as pool:
            for number, volley in enumerate(volleys):
                began, together = time.monotonic(), threading.Barrier(len(volley) * PRESSES)
                presses = [pool.submit(self._press, errand, together) for errand in volley for _each in range(PRESSES)]
                for _each in range(kills_in[number]):
                    # A share of a volley's own length, so that it lands among the answers on any machine.
                    time.sleep(chance.random() * usual_seconds)
                    self._kill_and_restart()
                for press in presses:
                    self.replies.update(press.result())
                if not kills_in[number]:
                    usual_seconds = time.monotonic() - began

    def let_turns_end(self) -> None:
        unfinished = "select count(*) from copilot_turn where status in ('queued', 'running', 'parked')"
        comes_true(lambda: not self.site.value(unfinished))

    def _park(self, errand: Errand) -> None:
        site = self.site
        if errand.kind.before:
            errand.leave_id = self.people[errand.applicant].file(LEAVE_TYPE, errand.day, errand.part)
        if errand.kind.before == "approved":
            workflow = site.value("select id from approvals_approval where subject = ?", errand.leave_id)
            self.people[MANAGER_OF[errand.applicant]].accept(workflow)
        self._calls[errand.message] = errand.call
        errand.conversation = self.people[errand.asker].say(errand.message).hex

        status = "select status from copilot_turn where conversation_id = ?"
        comes_true(lambda: site.value(status, errand.conversation) not in ("queued", "running"))
        if (reached := site.value(status, errand.conversation)) != "parked":
            raise RigFailed(f"“{errand.message}” did not park: its turn is {reached}.")
        [(errand.card, errand.leave_id)] = site.rows(
            "select approval_id, leave_id from copilot_call join copilot_turn turn on turn.id = turn_id"
            " where conversation_id = ?",
            errand.conversation,
        )

    def _press(self, errand: Errand, together: threading.Barrier) -> list[int | None]:
        together.wait()
        return self.people[errand.asker].accept(errand.card)

    def _kill_and_restart(self) -> None:
        self._web.kill()
        self.kills += 1
        self.turns_cut_short += self.site.value("select count(*) from copilot_turn where status = 'running'")
        self._web.start()
