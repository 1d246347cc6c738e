"""XML, with errors that name the line."""

import re

from lxml import etree

from eventlight.errors import EventlightError

Element = etree._Element
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_xml(content: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise EventlightError(f"not valid XML ({error.msg}). Check that the file is whole, and --format.") from None


def attribute(element: Element, name: str) -> str:
    value = element.get(name)
    if value is None:
        raise EventlightError(f"line {element.sourceline}: <{element.tag}> has no {name}. Check --format.")
    return value.strip()


def child(element: Element, name: str) -> Element:
    found = element.find(name)
    if found is None:
        raise EventlightError(f"line {element.sourceline}: <{element.tag}> has no <{name}>. Check --format.")
    return found
