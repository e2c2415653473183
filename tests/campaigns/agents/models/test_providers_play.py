"""A model plays a whole year whatever its provider's rules, as a policy of a plan."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

import worldseq
from tests.support.campaigns import registered, run
from tests.support.providers import Endpoint, models, players
from tests.support.providers.clients import FORMATS, KEY, KEY_VARIABLE, as_usage, policy

STEADY = players.managing(100)
THINKING = models.reasoning(STEADY, 100)


def wordy(conversation):
    """Says so much that a window of 12,000 tokens is full within the year."""
    return replace(THINKING(conversation), text="Well. " * 2500)


def beginning_with(model):
    def begins_badly(conversation):
        is_first = not any(part.role == "assistant" for part in conversation.parts)
        return (model if is_first else STEADY)(conversation)

    return begins_badly


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Plays {label: (endpoint, name, options)}. All must finish, and match their bills."""
    monkeypatch.setenv(KEY_VARIABLE, KEY)

    def campaign(entrants):
        with ExitStack() as stack:
            policies = {
                label: policy(stack.enter_context(endpoint), name, **options)
                for label, (endpoint, name, options) in entrants.items()
            }
            run(registered(tmp_path, policies, tasks=["saas"]))
        results = worldseq.open_results(tmp_path / "campaign")
        assert results.finished and not results.failures
        for label, summary in results.summaries.items():
            counted, billed = as_usage(summary.bill.tokens), entrants[label][0].bill.total
            # Some servers do not say how much of the output was reasoning.
            assert counted in (billed, billed._replace(reasoning=0)), label
            assert not (summary.bill.lost_calls or summary.suspensions), label
        return results

    return campaign


def refusals(entrant):
    return [entry for entry in entrant[0].bill if entry.status != 200]


@pytest.mark.long
def test_each_providers_own_rules_are_kept_or_learned_from_one_free_refusal(play):
    azure = Endpoint("azure", STEADY)
    address = f"{azure.url}/openai/deployments/m/chat/completions?api-version=2024-10-21"
    learning = {
        "tools-only-in-responses": (Endpoint("openai-newest", THINKING), "openai-chat:m", {}),
        "empty-reasoning-back": (Endpoint("deepseek", STEADY), "m", {}),
        "only-streams": (Endpoint("stream-only", THINKING), "m", {}),
        "own-output-limit": (Endpoint("openai", STEADY, max_output=4096), "m", {}),
    }
    keeping = {
        "newest": (Endpoint("openai-newest", THINKING), "openai:gpt-5.6-terra", {}),
        "deepseek": (Endpoint("deepseek", THINKING), "deepseek:m", {"stream": True}),
        "no-user-after-tool": (Endpoint("mistral", beginning_with(models.saying("Hm."))), "m", {}),
        "api-version": (azure, "m", {"base_url": address}),
        "signed": (Endpoint("anthropic", wordy), "anthropic:m", {"context_tokens": 9000}),
    }
    play(learning | keeping)
    # The newest models refuse the older name of the output limit first.
    assert [len(refusals(each)) for each in learning.values()] == [2, 1, 1, 1]
    assert not any(map(refusals, keeping.values()))
    lengths = [len(entry.json["messages"]) for entry in keeping["signed"][0].bill]
    assert lengths.count(1) > 2 and max(lengths) > 1  # it began new conversations


# Chat Completions and Responses share an import, which is most of the time that this takes.
@pytest.mark.long
@pytest.mark.parametrize(
    "apis",
    [
        ("chat", "responses"),
        pytest.param(("anthropic", "gemini"), marks=pytest.mark.slow),
        pytest.param(("llama.cpp", "mistral"), marks=pytest.mark.slow),
        pytest.param(("stream-only", "gemini-chat"), marks=pytest.mark.slow),
    ],
    ids=" ".join,
)
def test_a_full_window_begins_a_new_conversation_and_a_wasted_reply_is_named(play, apis):
    entrants = {}
    for api, stream in ((api, stream) for api in apis for stream in (False, True)):
        provider, name = FORMATS.get(api, (api, "m"))
        label = f"{api.replace('.', '')}-{int(stream)}"
        cut_off = Endpoint(provider, beginning_with(models.never_finishing()))
        entrants[f"cut-{label}"] = cut_off, name, {"stream": stream, "max_output_tokens": 2000}
        entrants[f"full-{label}"] = (
            Endpoint(provider, wordy, context=12_000),
            name,
            {"stream": stream},
        )
    refusing = Endpoint("openai", beginning_with(models.refusing()))
    results = play(entrants | {"refusing": (refusing, "m", {})})
    told = results.rows("SELECT text FROM transcript WHERE text LIKE '%Rejected.%'")
    cut = [row for row in told if "reached the output limit of 2,000 tokens" in row["text"]]
    refused = [row for row in told if "The model refused" in row["text"]]
    assert (len(told), len(cut), len(refused)) == (10, 8, 2)
    for label, summary in results.summaries.items():
        assert summary.bill.cut_off_replies == 2 * label.startswith("cut")
        assert summary.bill.refusals == 2 * (label == "refusing")
        assert not label.startswith("full") or len(refusals(entrants[label])) >= 2
