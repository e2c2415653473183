import html

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.pages.markdown import bullets, table, text

PIECES = [*"-+*_.,;%'#>|`[]()<&~\\ :/=", "1", "1)", "a", "www", "&amp;", "1.", "---"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(str.strip))
def test_any_text_is_shown_as_it_is(given_text):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(bullets([given_text]))
    assert html.unescape(page) == f"<ul>\n<li>{given_text}</li>\n</ul>\n"
    assert page.count("<") == 4


def test_figures_and_plain_sentences_stay_readable_in_the_source():
    assert (
        text("gpt-5.2 gains +1,200.5, or 3%, and wins.")
        == "gpt-5.2 gains +1,200.5, or 3%, and wins."
    )
    said = "good: 0.40 (was 0.90). Run pin gate/a --agent good (p = 0.01), costing 20.00."
    assert text(said) == said
    assert table(["cost/episode"], [["-"]]) == "| cost/episode |\n| --- |\n| - |"


def test_no_text_becomes_an_address_an_emoji_or_a_list():
    assert text("www.example.org") == r"www\.example\.org"
    assert text("http://host :tada:") == r"http\:\/\/host \:tada:"
    assert [text(start) for start in ("1. a", "2)", "- a")] == [r"1\. a", r"2\)", r"\- a"]
