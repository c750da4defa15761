"""A folder that `answersift-train adapt` made from the first release's models keeps working."""

import io
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pytest
from onnx import compose, load, numpy_helper, parser

from answersift import Analyzer
from answersift.inference.bundle import MANIFEST, checksum
from tests.core.languages import WORDINGS
from tests.core.shapes import assert_well_formed
from tests.core.threads import ANSWER, MIDDLING_ANSWER, SPAM, last_reply, thread

pytestmark = pytest.mark.slow

RELEASE, MODELS = "8cdde20", "daemon/answersift/models"
# This forum dislikes answers with code, and takes any link to an unfamiliar site for spam.
CORRECTIONS = {"quality-answers": ("quality", "code_blocks", -8), "spam": ("spam", "strange_links", 40)}
WITH_CODE = f"{ANSWER}\n\n```\ngit revert HEAD\n```"
WITH_LINK = f"{ANSWER} I wrote it up at https://li.example/git-revert"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    repository, folder = Path(__file__).parents[2], tmp_path_factory.mktemp("format-1")
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=repository, capture_output=True).returncode:
        pytest.skip(f"This checkout lacks commit {RELEASE}")
    # Git on Windows would otherwise change line ends, and with them the checksums.
    command = ["git", "-c", "core.autocrlf=false", "archive", RELEASE, MODELS]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command, cwd=repository))) as archive:
        archive.extractall(folder, filter="data")
    yield folder / MODELS
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def uncorrected(released):
    return Analyzer(released)


@pytest.fixture(scope="module")
def adapted(released):
    folder = shutil.copytree(released, released.with_name("adapted"))
    manifest = json.loads((folder / MANIFEST).read_bytes()) | {"version": "1+own", "scores": {}}
    for name, (features, column, slope) in CORRECTIONS.items():
        path = folder / f"{name}.onnx"
        add_correction(path, slope * (np.array(manifest["features"][features]) == column))
        manifest["files"][path.name] = checksum(path)
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return Analyzer(folder)


def add_correction(path, slopes):
    """Adds a linear term to a classifier's log-odds, in the graph that the release wrote."""
    base = compose.add_prefix(load(path), "base_").graph
    whole = parser.parse_model(
        f"""<ir_version: 9, opset_import: ["": 18, "ai.onnx.ml": 3]>
        whole (float[N, {len(slopes)}] rows) => (float[N, 1] probability)
        <int64[1] last = {{-1}}, float one = {{1}}, float low = {{0.000001}}, float high = {{0.999999}},
         float[1] intercept = {{0}}> {{
            base_rows = Identity(rows)
            raw = Gather<axis = 1>({base.output[-1].name}, last)
            yes = Clip(raw, low, high)
            no = Sub(one, yes)
            odds = Div(yes, no)
            logit = Log(odds)
            shift = Gemm(rows, slopes, intercept)
            sum = Add(logit, shift)
            probability = Sigmoid(sum)
        }}"""
    )
    for node in reversed(base.node):
        whole.graph.node.insert(1, node)
    constant = numpy_helper.from_array(slopes[:, None].astype(np.float32), "slopes")
    whole.graph.initializer.extend([*base.initializer, constant])
    path.write_bytes(whole.SerializeToString())


def test_it_gains_the_new_keys(adapted):
    given = thread("Same problem here.", ANSWER, {"text": "That worked, thanks!", "author": "mei"}, SPAM)
    analysis = adapted.analyze(given)
    assert_well_formed(analysis, given)
    opening, same, answer, _, spam = analysis["posts"]
    assert (analysis["models"], analysis["status"], analysis["best"]) == ("1+own", "solved", "a2")
    assert (same["type"], answer["quality"]["label"], spam["spam"]["hidden"]) == (
        "same-problem",
        "good",
        True,
    )
    assert [each["kind"] for each in answer["evidence"]] == ["worked"]
    assert answer["gist"] in ANSWER
    assert [(each["category"], each["wants"]) for each in opening["questions"]] == [("how", "how-to")]


def test_it_keeps_its_correction_of_quality(uncorrected, adapted):
    before, after = (
        [post["quality"] for post in each.analyze(thread(WITH_CODE, MIDDLING_ANSWER))["posts"][1:]]
        for each in (uncorrected, adapted)
    )
    assert (before[0]["label"], after[0]["label"]) == ("good", "poor")
    assert after[1]["score"] == pytest.approx(before[1]["score"], abs=1e-3)


def test_its_correction_of_quality_decides_the_order(uncorrected, adapted):
    given = thread(WITH_CODE, MIDDLING_ANSWER)
    assert [each.analyze(given)["best"] for each in (uncorrected, adapted)] == ["a1", "a2"]


def test_it_keeps_its_correction_of_spam(uncorrected, adapted):
    assert [last_reply(each, WITH_LINK)["spam"]["hidden"] for each in (uncorrected, adapted)] == [False, True]


def test_its_correction_hides_no_helpline(adapted):
    reply = "Please talk to someone at the crisis line tonight: https://night-line.example"
    analysis = adapted.analyze(thread(reply, question="I want to die.", title=None), strictness="strict")
    assert not analysis["posts"][1]["spam"]["hidden"]


def test_other_languages_are_judged_by_the_shipped_models(analyzer, adapted):
    own, shipped = (each.analyze(WORDINGS["de"].thread()) for each in (adapted, analyzer))
    assert own["posts"][2]["quality"] == shipped["posts"][2]["quality"]
