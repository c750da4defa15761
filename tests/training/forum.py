"""A made-up woodworking forum, with tastes of its own."""

import json

from click.testing import CliRunner

from answersift_training.cli import main

WOODS = "oak ash pine birch walnut maple cherry teak beech elm larch cedar".split()  # noqa: SIM905
ANSWERS = {
    "oil": "Sand the {} smooth, then rub in two thin coats of linseed oil. Let each coat dry for a day, and "
    "wipe off what has not soaked in, or the top will stay sticky.",
    "varnish": "Use a polyurethane varnish on the {}:\n\n- Sand it to 180 grit.\n- Brush on three coats.",
}
OTHERS = {"same": "Same problem here.", "notice": "The {} club meets on Friday, and new members are welcome."}


def thread(wood, **extra):
    """`extra` holds further keys for the replies named."""
    texts = list(ANSWERS.items())[:: 1 if WOODS.index(wood) % 2 else -1] + list(OTHERS.items())
    return {
        "title": f"Finishing {wood}",
        "question": {"id": "q", "text": f"How do I finish a table made of {wood}?", "author": "asker"},
        "answers": [
            {"id": name, "text": text.format(wood), "author": name, **extra.get(name, {})}
            for name, text in texts
        ],
    }


def saved(path, threads):
    path.write_text("\n".join(map(json.dumps, threads)))
    return path


def train(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rows_of(output):
    """The cells of each printed row, by the first."""
    rows = (line[2:-2].split(" | ") for line in output.splitlines() if line.startswith("| "))
    return {name: cells for name, *cells in rows}
