import time

import pytest

from leaveapp.mcp.mentions import find

PEOPLE = [
    ("E0003", "陳志豪 Kevin", "", "Engineering"),
    ("E0005", "黃美玲", "小美, Mei", "Engineering"),
    ("E0006", "李佳蓉 Amy", "", "Engineering"),
    ("E0008", "劉怡君 Amy", "", "Sales"),
    ("E0009", "Will Stone", "", "Sales"),
    ("E0010", "王美玲", "", "HR"),
]


@pytest.mark.parametrize(
    ("message", "called"),
    [
        ("撤銷小美那張病假", {"E0005": ["小美"]}),
        ("志豪和e0005", {"E0003": ["志豪"], "E0005": ["e0005"]}),
        ("請KEVIN代理", {"E0003": ["KEVIN"]}),
        ("Amy's leave", {"E0006": ["Amy"], "E0008": ["Amy"]}),
        ("劉怡君 Amy", {"E0008": ["劉怡君 Amy"]}),
        ("Amy (劉怡君)", {"E0008": ["Amy", "劉怡君"]}),
        ("Amy in Sales", {"E0008": ["Amy"]}),
        ("Engineering 的 Amy", {"E0006": ["Amy"]}),
        ("Amy covers the sales call", {"E0006": ["Amy"], "E0008": ["Amy"]}),
        ("Amy in Sales or Amy in Engineering", {"E0006": ["Amy"], "E0008": ["Amy"]}),
        ("美玲", {"E0005": ["美玲"], "E0010": ["美玲"]}),
        ("王美玲", {"E0010": ["王美玲"]}),
        ("I will visit Meiji, which is dreamy, on E00051", {}),
        ("ask Will", {"E0009": ["Will"]}),
        ("ask will stone", {"E0009": ["will stone"]}),
        ("", {}),
    ],
)
def test_a_message_names_these_people(message, called):
    assert find(message, PEOPLE) == called


def test_a_long_message_is_quick_among_five_thousand_people():
    crowd = [(f"X{n:05}", f"林{chr(0x4E00 + n)}華 Name{n}", "", "Sales") for n in range(5000)]
    started = time.process_time()
    assert find("請小美代理, and thank you. " * 80, crowd + PEOPLE) == {"E0005": ["小美"]}
    assert time.process_time() - started < 0.5
