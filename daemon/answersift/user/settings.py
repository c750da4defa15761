"""The user's settings and question categories: two files in the home folder that people may edit."""

import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta, Struct

from answersift.formats.analysis import SimilarityMeasure
from answersift.formats.category_file import parse_categories
from answersift.formats.errors import CategoryFileError
from answersift.user.home import damaged, home_folder, read_stored, refuse_newer, write_atomically

if TYPE_CHECKING:
    from answersift.analyzer.analyzer import Analyzer

DEFAULT_PORT = 18517
FORMAT_VERSION = 1
TEMPLATE = f"""# AnswerSift's settings. Delete a line to get its default back.
version = {FORMAT_VERSION}

# The daemon's port on 127.0.0.1, from its next start. Set the same in the extension's options.
port = {DEFAULT_PORT}

# A folder of models made by answersift-train, or '' for the built-in ones.
models = ''

# How questions are compared: "encoder" or "wordnet".
similarity = "encoder"
"""

Port = Annotated[int, Meta(ge=1, le=65535)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    port: Port = DEFAULT_PORT
    models: str | None = None
    similarity: SimilarityMeasure = "encoder"


def settings_path() -> Path:
    return home_folder() / "settings.toml"


def categories_path() -> Path:
    return home_folder() / "categories.txt"


def load_settings() -> Settings:
    """The stored settings, or the defaults. Raises StoredFileError for a damaged or newer file."""
    path = settings_path()
    try:
        values = {key.lower(): value for key, value in tomllib.loads(read_stored(path) or "").items()}
        version = msgspec.convert(values.pop("version", FORMAT_VERSION), int, strict=False)
        refuse_newer(path, version, FORMAT_VERSION)
        if isinstance(values.get("similarity"), str):
            values["similarity"] = values["similarity"].lower()
        values["models"] = values.get("models") or None
        return msgspec.convert(values, Settings, strict=False)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise damaged(path, error) from None


def save_settings(settings: Settings) -> None:
    """Store the settings, keeping the file's comments. A damaged or newer file is refused."""
    import tomlkit

    load_settings()
    document = tomlkit.parse(read_stored(settings_path()) or TEMPLATE)
    spelling = {key.lower(): key for key in document}
    for key, value in {"version": FORMAT_VERSION, **msgspec.structs.asdict(settings)}.items():
        document[spelling.get(key, key)] = value or ""
    write_atomically(settings_path(), tomlkit.dumps(document))


def checked_categories_file() -> Path | None:
    """The categories file, or None where it defines nothing. A mistake is named by file and line."""
    path = categories_path()
    try:
        return path if parse_categories(read_stored(path) or "") else None
    except CategoryFileError as error:
        raise CategoryFileError(f"{path}, {error}") from None


def save_categories(text: str) -> None:
    """Store the categories, unless they hold a mistake or would replace a newer release's file."""
    parse_categories(text)
    path = categories_path()
    for line in (read_stored(path) or "").splitlines():
        # Among comments, only the format line can be refused; other mistakes are what an edit mends.
        if line.lstrip().startswith("#"):
            try:
                parse_categories(line)
            except CategoryFileError:
                raise CategoryFileError(
                    f"{path} was written by a newer AnswerSift. Upgrade, or move the file away."
                ) from None
    write_atomically(path, text)


def build_analyzer(settings: Settings, categories_file: Path | None) -> "Analyzer":
    from answersift.analyzer.analyzer import Analyzer

    # Relative to the settings file, because the daemon may be started from anywhere.
    models = home_folder() / Path(settings.models).expanduser() if settings.models else None
    return Analyzer(models, categories_file=categories_file, similarity=settings.similarity)


def configured_analyzer() -> "Analyzer":
    """An Analyzer with the user's models, categories and similarity measure."""
    return build_analyzer(load_settings(), checked_categories_file())
