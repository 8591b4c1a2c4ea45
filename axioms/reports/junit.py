"""Verdicts as JUnit XML, which most CI services display."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from axioms.claims.running import ClaimResult

# XML 1.0 cannot hold these, even escaped.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_report(claims: Sequence[ClaimResult], reason: str | None) -> str:
    """A missed expectation is a failure, and `unknown` an error, so neither passes for green."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="axioms")
    for each in claims:
        paper, _, name = each.id.rpartition("/")
        case = SubElement(
            suite, "testcase", classname=paper or "claims", name=name, time=f"{each.seconds:.3f}"
        )
        if each.complaint:
            SubElement(
                case, "failure" if each.failed else "error", message=each.complaint
            ).text = each.says
        SubElement(case, "system-out").text = f"{each.verdict}: {each.scope}"
    if reason:
        SubElement(
            SubElement(suite, "testcase", classname="claims", name="loading"),
            "error",
            message=reason,
        )
    for attribute, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
        suite.set(attribute, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    return _FORBIDDEN.sub("\ufffd", tostring(root, "unicode", xml_declaration=False)) + "\n"
