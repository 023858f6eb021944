"""A pytest plugin that gives the examples in docstrings the few names they take for granted."""

import pytest

import roughsrm


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace):
    doctest_namespace["flu"] = roughsrm.read_table("flu")
    for name in ("loads", "make_table", "parse_rule", "read_table"):
        doctest_namespace[name] = getattr(roughsrm, name)
