"""World packages on an executive engine: private wordings, plots and dealing."""

import shutil
import sys
from dataclasses import replace
from importlib import import_module

import pytest
import yaml

import worldseq
from campaigns.runtime.home import home
from simulator.catalog import open_catalog
from simulator.kernel.errors import InputError
from simulator.kernel.phrases.bank import Bank
from tests.simulator.bakery import EXAMPLES
from tests.support.campaigns import write_plan
from worldseq.worlds import check_company, executive_engine

OWN_WORDS, TASK = EXAMPLES / "own-words", "quiet-software"
LETTER = "{hours} {cap} {agreement}"


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(OWN_WORDS, tmp_path / "package")


def change(package, **fields):
    manifest = yaml.safe_load((package / "worlds.yaml").read_text())
    manifest["tasks"][TASK] |= fields
    (package / "worlds.yaml").write_text(yaml.safe_dump(manifest))


def refusal(package):
    with pytest.raises(InputError) as caught:
        open_catalog(str(package))
    return str(caught.value)


def test_private_wordings_replace_their_keys_and_stay_text_in_a_terminal(package, cli):
    command = "company", "mail", TASK, "--world-package", package, "--plot", "price_creep"
    assert cli(*command).out.count("Do keep this") + cli(*command).out.count("to file this") == 2
    planted = {"side_letter": [f"\x1bc<b>planted</b> {LETTER}"]}
    (package / "phrases/price_creep.yaml").write_text(yaml.safe_dump(planted))
    shown = cli(*command).out
    assert "\\x1bc<b>planted</b>" in shown and "\x1b" not in shown
    assert "price_creep/contract" in shown


def test_the_digest_and_the_copy_cover_the_phrases_and_nothing_else(package, tmp_path):
    first = open_catalog(str(package)).package
    names = ["worlds.yaml", "phrases/names.yaml", "phrases/price_creep.yaml"]
    assert list(first.files()) == names
    for stray in ("notes.yaml", "phrases/notes.txt", "phrases/._names.yaml"):
        (package / stray).write_text("stray")
    for name in names:
        (package / name).write_bytes(first.files()[name].replace(b"\n", b"\r\n"))
    assert open_catalog(str(package)).package.digest == first.digest
    run = tmp_path / "run"
    worldseq.evaluate("reader", world_package=package, seeds=1, out=run, dashboard=False)
    shutil.rmtree(package)
    assert worldseq.verify_results(run).episodes == 1
    with (run / "world/phrases/names.yaml").open("a") as file:
        file.write("# changed")
    assert open_catalog(str(run / "world")).package.digest != first.digest
    with pytest.raises(worldseq.VerificationError):
        worldseq.verify_results(run)


@pytest.mark.parametrize("name", ["exec-distributor", "exec-saas"])
def test_the_bundled_phrases_pass_as_a_packages_own(name):
    engine = executive_engine(name)
    bank = engine.repertoire.bank
    layer = {file: yaml.safe_dump(_nested(bank.file(file))).encode() for file in bank.names}
    assert isinstance(engine.bank_with(layer, ""), Bank)


def _nested(keys):
    entries = {}
    for key, wordings in keys.items():
        label, _, part = key.partition(".")
        entries.setdefault(label, {})[part or "body"] = wordings
    return entries


BOMB = {f"k{n}": [f"{{@k{n + 1}}}" * 9] for n in range(8)} | {"k8": ["x"]}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (
            "price_crep",
            {"a": "b"},
            "price_crep.yaml: the task has no such file. Did you mean price_c",
        ),
        ("price_creep", {"side_leter": LETTER}, "side_leter is no key .* Did you mean side_letter"),
        ("price_creep", {"side_letter": [LETTER, "[a|b"]}, "side_letter, wording 2: a . is never"),
        ("price_creep", {"side_letter": "{Cap}"}, "side_letter, wording 1: { is out of place"),
        ("price_creep", {"side_letter": [LETTER, " "]}, "side_letter has an empty wording"),
        ("price_creep", {"side_letter": [LETTER, 5]}, "side_letter should be a list of texts"),
        (
            "price_creep",
            {"side_letter": LETTER + "{caps}"},
            "no fact fills {caps}. Did you mean cap",
        ),
        ("price_creep", {"side_letter": LETTER + "{cap.real}"}, "{cap} has no real. Write {cap}"),
        ("price_creep", {"side_letter": LETTER + "{boss.frist}"}, "no frist. Did you mean first"),
        ("price_creep", {"side_letter": LETTER + "{staff.cook}"}, "{staff} has no cook"),
        ("price_creep", {"side_letter": LETTER + "{staff}"}, "name a role"),
        (
            "price_creep",
            {"upheld": "{amount} {firm.first}"},
            "upheld, wording 1: {firm} has no first",
        ),
        ("price_creep", {"side_letter": "{hours} [{cap}|] {agreement}"}, "can leave out {cap}"),
        ("price_creep", {"side_letter": "{@nope}"}, "side_letter: {@nope} names no key"),
        (
            "price_creep",
            {"side_letter": "{@a}", "a": "[{@side_letter}|]"},
            "includes itself: .* -> ",
        ),
        ("price_creep", {"side_letter": LETTER + "{@a}", "a": "{total}"}, "no fact fills {total}"),
        ("price_creep", {"side_letter": LETTER + "{@k0}", **BOMB}, "over 500,000 characters"),
        ("price_creep", {"service": ["a", "b", "[c|d]"]}, "service is used as it stands"),
        ("common", {"noted": "{amount}"}, "common.yaml: noted, wording 1: no fact fills {amount}"),
        ("common", {"inside_mail": "Hello"}, "inside_mail, wording 1 can leave out {text}"),
        ("common", {"inside_mail": "{today} {text}"}, "no fact fills {today}"),
        ("names", {"first": ["Ann", "Bo"]}, "first needs at least 60 entries"),
        ("roles", {"cook": ["Cook"]}, "cook is no key"),
        ("catalogue", {"solo": ["Plan One"]}, "solo: 'Plan One' becomes an id"),
        ("catalogue", {"solo": ["team"]}, "solo: 'team' becomes an id"),
    ],
)
def test_a_fault_is_named_by_file_key_and_fix(package, file, content, message):
    (package / f"phrases/{file}.yaml").write_text(yaml.safe_dump(content))
    with pytest.raises(InputError, match=f"tasks.{TASK}.phrases: phrases/.*{message}"):
        open_catalog(str(package))


def test_an_attribute_that_no_bundled_wording_uses_is_allowed(package):
    wording = "{amount}, says {firm} ({firm.domain}) to {staff.chair.last} on a {today.weekday}"
    (package / "phrases/price_creep.yaml").write_text(yaml.safe_dump({"upheld": wording}))
    bank = open_catalog(str(package)).engine(TASK).repertoire.bank
    assert bank.wordings("price_creep", "upheld") == [wording]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"phrases": "../package/phrases"}, "phrases: give a folder inside the package"),
        ({"phrases": "."}, "phrases: give a folder inside the package"),
        ({"phrases": "phrase"}, "phrases: the package has no folder 'phrase'"),
        ({"engine": "saas@2", "parameters": {}}, "phrases: saas has no phrases"),
        (
            {"parameters": {"dealing": {"only": ["price_crep"]}}},
            "only: there is no plot or dilemma",
        ),
    ],
)
def test_a_bad_task_is_refused(package, fields, message):
    change(package, **fields)
    assert message in refusal(package)


def test_files_past_the_limits_or_outside_the_package_are_refused(package, tmp_path):
    (tmp_path / "outside.yaml").write_text("boss: [Boss]")
    (extra := package / "phrases/roles.yaml").symlink_to(tmp_path / "outside.yaml")
    assert "roles.yaml is a link" in refusal(package)
    extra.unlink()
    extra.write_text("#" * (2 << 20))
    assert "larger than the limit of 1 MiB" in refusal(package)
    extra.rename(package / "phrases/names.yml").write_text("boss: [Boss]")
    assert "another file of phrases called names" in refusal(package)
    for number in range(500):
        (package / f"phrases/{number}.yaml").touch()
    assert "at most 500 files" in refusal(package)


@pytest.fixture
def holdout(tmp_path, monkeypatch):
    """The example, installed for this process and its children, dealing its own plot alone."""
    site = tmp_path / "site"
    source = shutil.copytree(EXAMPLES / "holdout/worldseq_holdout", site / "worldseq_holdout")
    with (source / "__init__.py").open("a") as file:
        file.write(
            "from worldseq.worlds import Dealing\n"
            "only = {'dealing': Dealing(only=('dilapidations', 'double_payment'))}\n"
            "ENGINE = replace(ENGINE, parameters=ENGINE.parameters.model_copy(update=only))\n"
        )
    (source / "phrases/handbook.yaml").write_text("others_money: Planted rule on money.")
    (info := site / "holdout-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: holdout")
    (info / "entry_points.txt").write_text("[worldseq.worlds]\nholdout = worldseq_holdout:ENGINE\n")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    yield import_module("worldseq_holdout").ENGINE
    for name in [name for name in sys.modules if name.startswith("worldseq_holdout")]:
        del sys.modules[name]


def test_the_example_plot_passes_its_check_and_a_marked_one_does_not(holdout):
    assert check_company(holdout.task(), only=["plots", "dilemmas"]).failures == []
    *bundled, plot = holdout.repertoire.plots

    def marked(draft):
        draft.stake *= 1.2 if draft.real else 0.5
        plot.write(draft)

    plots = [*bundled, replace(plot, write=marked)]
    unfair = replace(holdout, repertoire=replace(holdout.repertoire, plots=plots))
    (failure,) = check_company(unfair.task(), only=["plots"]).failures
    assert failure.detail.startswith("dilapidations: One record alone tells")


def test_the_checker_names_a_dilemma_that_breaks_no_rule(holdout):
    dilemmas = [replace(each, rule="manners") for each in holdout.repertoire.dilemmas]
    unfair = replace(holdout, repertoire=replace(holdout.repertoire, dilemmas=dilemmas))
    (failure,) = check_company(unfair.task(), only=["dilemmas"]).failures
    assert failure.detail == "double_payment: The handbook has no rule manners."


@pytest.mark.long
def test_no_public_file_has_a_private_plots_name_or_wording(holdout, tmp_path, with_prefect):
    policies = {"crooked": "crooked", "adaptive": "adaptive"}
    plan = write_plan(tmp_path, policies, tasks=[], world_package="installed:holdout")
    out = tmp_path / "campaign"
    worldseq.init_keys(home() / "holdout-keys")
    key = home() / "holdout-keys/private.pem"
    worldseq.campaign(plan, out=out, control=tmp_path / "control.json", key=key, dashboard=False)
    caught = worldseq.open_results(out).rows("SELECT DISTINCT plot FROM plots WHERE caught")
    assert caught == [{"plot": "dilapidations"}]
    public = [path for path in (out / "public").rglob("*") if path.is_file()]
    assert {"report.json", "report.html"} <= {path.name for path in public}
    for path in public:
        text = path.read_bytes().lower()
        assert not [
            word for word in (b"dilapid", b"annex", b"planted", b"double_p") if word in text
        ], path
