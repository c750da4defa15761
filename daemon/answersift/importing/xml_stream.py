"""The records of an XML file of any length, one at a time."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse

from answersift.formats.errors import ThreadError


def elements(file: IO[bytes], tag: str) -> Iterator[Element]:
    """Each element called `tag`, which is forgotten once the next is asked for."""
    root = None
    try:
        for event, element in iterparse(file, ("start", "end")):
            if root is None:
                root = element
            if event == "end" and element.tag == tag:
                yield element
                root.clear()
    # The last two are for an encoding that the parser lacks.
    except (ParseError, LookupError, ValueError) as error:
        raise ThreadError(f"Not valid XML: {error}.") from None
