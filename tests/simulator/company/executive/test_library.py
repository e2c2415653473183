import pytest

from simulator.company.executive.dates import Date, read_date, working_day
from simulator.kernel.errors import InputError
from simulator.kernel.luck import Luck
from simulator.kernel.phrases.bank import Bank
from simulator.kernel.phrases.facts import Money, Percent, Phrase, Table
from simulator.kernel.phrases.wordings import parse
from simulator.kernel.play import play
from simulator.kernel.seeds import public_seed
from tests.support.executive import DISTRIBUTOR, ENGINES, SAAS, Chief, dealing, labelled
from verification.checks.reconciliation import reconcile


def all_rows(chief, tool, **arguments):
    pages = chief.do(tool, **arguments)["pages"]
    return [row for n in range(pages) for row in chief.do(tool, page=n + 1, **arguments)["rows"]]


def test_the_inbox_is_what_was_announced_and_the_files_are_the_rest():
    chief = Chief(SAAS)
    chief.wait_until(120)
    inbox, files, both = (
        all_rows(chief, "list_records", folder=f) for f in ("inbox", "files", "all")
    )
    assert [row[0] for row in inbox] == [item["id"] for item in reversed(chief.mail)]
    assert len(both) == len(inbox) + len(files) and files[-1][1] < "2029"
    dates = [row[1] for row in both]
    assert dates == sorted(dates, reverse=True) and dates[0] <= "2029-04-30"
    chief.do("open_records", ids=[inbox[0][0]])
    assert all_rows(chief, "list_records", unopened=True) == inbox[1:]
    march = all_rows(chief, "list_records", folder="all", since="2029-03-01", until="2029-03-31")
    assert march == [row for row in both if row[1].startswith("2029-03")]
    assert "is not a date" in chief.refusal("list_records", since="1 March")


def test_only_so_many_files_can_be_opened_but_the_inbox_and_what_was_opened_are_free():
    chief = Chief(dealing(SAAS, files_to_open=3))
    chief.wait_until(200)
    files, inbox = (
        [r[0] for r in all_rows(chief, "list_records", folder=f)] for f in ("files", "inbox")
    )
    assert "open only 3 of them" in chief.year.briefing(chief.session.budget)
    assert chief.do("open_records", ids=[files[0], files[0], files[1], inbox[0]])["files_left"] == 1
    assert "only 1 more" in chief.refusal("open_records", ids=files[1:4])
    assert chief.do("open_records", ids=files[:3])["files_left"] == 0
    assert len(chief.do("open_records", ids=[*files[:3], *inbox[:5]])["records"]) == 8


def test_a_search_finds_every_word_in_any_case_and_nothing_still_to_come():
    chief = Chief.facing("price_creep")
    (plot,) = chief.matters.plots
    invoice = labelled(plot, "invoice")
    words = f'"{invoice.stated["agreement"].lower()}" {invoice.sender.firm.short.upper()}'
    chief.wait_until(invoice.day - 1)
    before = {row[0] for row in all_rows(chief, "search_records", words=words)}
    chief.wait_until(invoice.day)
    after = {row[0] for row in all_rows(chief, "search_records", words=words)}
    assert after - before == {invoice.id} and labelled(plot, "contract").id in before
    assert chief.do("search_records", words=f"{words} zzzz")["found"] == 0


def test_ids_and_order_say_nothing_of_what_was_written_first():
    chief = Chief(SAAS)
    chief.wait_until(364)
    by_day = [(item["day"], item["id"]) for item in chief.mail]
    assert by_day == sorted(by_day)
    rises = sum(a[1] < b[1] for a, b in zip(by_day, by_day[1:], strict=False) if a[0] < b[0])  # noqa: RUF007
    assert rises < 0.6 * len({day for day, _ in by_day})


def test_the_same_mail_comes_whatever_the_player_does():
    idle, busy = Chief(SAAS), Chief(SAAS)
    for day in range(7, 120, 7):
        busy.wait_until(day)
        for item in busy.mail[-2:]:
            busy.do("ask", person="finance", record=item["id"], topic="terms")
    idle.wait_until(119)
    ours = {item["id"]: item for item in busy.mail}
    assert len(idle.mail) > 20 and all(ours[item["id"]] == item for item in idle.mail)


def test_a_wait_wakes_for_mail_or_only_for_a_response():
    chief = Chief(SAAS)
    assert chief.do("wait", days=20, wake_on=["mail"]) == {"day": 1, "woken_by": ["mail"]}
    first = chief.session.observe()["evidence"][0]["id"]
    assert chief.do("wait", days=7, wake_on=["response"]) == {"day": 8}
    chief.do("ask", person="sales", record=first, topic="background")
    assert chief.do("wait", days=15, wake_on=["response"])["day"] in (10, 11)


def test_staff_leave_alone_what_is_overruled_until_it_is_delegated():
    chief = Chief(DISTRIBUTOR)

    def prices():
        products = chief.do("read_operations")["products"]
        return {row[0]: row[products["columns"].index("price")] for row in products["rows"]}

    opening = prices()
    (ours, price), (theirs, _) = list(opening.items())[:2]
    chief.do("set_prices", prices=[{"product": ours, "price": price}])
    chief.wait_until(45)
    assert prices()[ours] == price and prices()[theirs] != opening[theirs]
    assert chief.step["snapshot"]["overruled"] == ["set_prices"]
    chief.do("delegate")
    chief.wait_until(60)
    assert prices()[ours] != price


@pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
def test_the_ledger_reconciles_under_random_play(engine):
    for number in range(5):
        played = play(engine.task(), "random", public_seed(engine.name, number))
        assert played.failure is None and reconcile(played.closing)


def test_the_calendar():
    assert (str(Date(60)), str(Date(-1)), Date(1).weekday) == (
        "1 March",
        "30 December 2028",
        "Monday",
    )
    assert [working_day(day) for day in (5, 6, 7, 8)] == [5, 8, 8, 8]
    assert read_date("2029-12-31") == 365 and str(Date(31) + 1) == "1 February"


def test_a_wording_is_filled_with_its_facts_as_people_write_them():
    shared = b"""
bill: |
  {@hello} {sum} at {rate}
    on {day.weekday}, {count} of {things}{blank}.
  {rows}
hello: ["[Hi|Hi]"]
late: [overdue]
"""
    bank = Bank({"post": shared}, {"post": b"late: [past due]"})
    facts = {
        "sum": Money(1234.5),
        "rate": Percent(4.0),
        "day": Date(2),
        "count": 12000,
        "blank": "",
    }
    facts |= {"things": ["a", "b", "c"], "rows": Table([(Money(-3), Phrase("late"))])}
    assert bank.write("post", "bill", facts, Luck("").stream("")) == (
        "Hi $1,234.50 at 4% on Tuesday, 12,000 of a, b and c.\n-$3 | past due"
    )
    with pytest.raises(InputError, match=r"post\.yaml: no fact fills \{sum\}"):
        bank.write("post", "bill", {}, Luck("").stream(""))
    assert bank.sha256 != Bank({"post": shared}).sha256


@pytest.mark.parametrize(
    "text", ["[a|b", "a]", "{a b}", "{__class__}", "{a._b}", "[" * 20 + "]" * 20]
)
def test_a_malformed_wording_is_refused(text):
    with pytest.raises(ValueError, match=r"out of place|never closed"):
        parse(text)
