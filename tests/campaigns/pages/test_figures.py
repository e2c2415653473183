import pytest

from campaigns.pages.figures import amount


@pytest.mark.parametrize(
    ("money", "written"),
    [(None, "–"), (0, "0"), (3.72e-5, "0.0000372"), (0.25, "0.250"), (1234.5, "1,234.50")],
)
def test_money_is_written_without_an_exponent(money, written):
    assert amount(money) == written
