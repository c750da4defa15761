import pytest

from answersift import Analyzer
from answersift.formats.category_file import MAX_EXAMPLES, MAX_LINE_LENGTH, TEMPLATE, parse_categories
from answersift.formats.errors import CategoryFileError
from tests.core.test_questions import CATEGORY_EXAMPLES
from tests.core.threads import questions_in, thread

RECIPES = "[Recipe]\nWhat ingredients do I need for this cake?\nHow long should the bread bake?\n"
BAKING = "How long do I bake the bread?"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("categories") / "categories.txt"


@pytest.fixture(scope="module")
def analyzer(path):
    return Analyzer(categories_file=path)


def categories_in(analyzer, text):
    return [question["category"] for question in questions_in(analyzer, text)]


def test_a_category_comes_and_goes_without_a_restart(analyzer, path):
    path.write_text(TEMPLATE)
    assert categories_in(analyzer, BAKING) == ["how"]
    path.write_text(RECIPES)
    assert categories_in(analyzer, BAKING) == ["recipe"]
    assert "recipe" in analyzer.about["categories"]
    path.unlink()
    assert categories_in(analyzer, BAKING) == ["how"]


def test_a_new_category_leaves_other_questions_theirs(analyzer, path):
    path.write_text(RECIPES)
    assert categories_in(analyzer, "\n\n".join(CATEGORY_EXAMPLES.values())) == list(CATEGORY_EXAMPLES)


def test_examples_teach_a_built_in_category_a_new_way_to_ask(analyzer, path):
    text = "The floor is yours on the choice of paint."
    path.write_text("")
    assert categories_in(analyzer, text) == []
    path.write_text("[please]\nThe floor is yours on this matter.\n")
    assert categories_in(analyzer, text) == ["please"]


def test_a_file_saved_by_notepad_is_read(analyzer, path):
    path.write_bytes(RECIPES.replace("\n", "\r\n").encode("utf-8-sig"))
    assert categories_in(analyzer, BAKING) == ["recipe"]


@pytest.mark.parametrize(
    ("content", "cause"), [(f"{RECIPES}[broken\n".encode(), "line 4"), (RECIPES.encode("utf-16"), "UTF-8")]
)
def test_a_faulty_file_is_named_and_the_built_in_categories_serve(analyzer, path, content, cause):
    path.write_bytes(content)
    analysis = analyzer.analyze(thread(question=BAKING, title=None))
    [warning] = analysis["warnings"]
    assert str(path) in warning
    assert cause in warning
    assert analysis["posts"][0]["questions"][0]["category"] == "how"
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("text", "line"),
    [
        pytest.param("# note\nWhy?\n", 2, id="example before any name"),
        pytest.param("[a]\nWhy?\n\n[b\n", 4, id="unclosed name"),
        pytest.param("[a] Why?\n", 1, id="example beside the name"),
        pytest.param("[ ]\nWhy?\n", 1, id="empty name"),
        pytest.param("[a]\nWhy?\n[b]\n[c]\nHow?\n", 3, id="no example"),
        pytest.param("[a]\r\nWhy\u2028not?\r\n[b\r\n", 3, id="lines as an editor counts them"),
        pytest.param("[a]\n" + "x" * (MAX_LINE_LENGTH + 1), 2, id="long line"),
        pytest.param("[a]\n" + "Why?\n" * (MAX_EXAMPLES + 1), MAX_EXAMPLES + 2, id="too many"),
        pytest.param("# format 2\n", 1, id="newer format"),
    ],
)
def test_a_mistake_is_named_by_line(text, line):
    with pytest.raises(CategoryFileError, match=f"^line {line}:"):
        parse_categories(text)


def test_names_ignore_case_and_spacing_and_may_repeat():
    assert parse_categories("[ Excuse  Me ]\n Why? \n[excuse me]\nHow?") == {"excuse me": ["Why?", "How?"]}
