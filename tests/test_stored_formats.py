"""What users stored with a release must open whole in every later one. Never edit the samples."""

import pytest
from helpers import ROOT

import roughsrm as rs
from roughsrm.exercises import folder

SAMPLES = ROOT / "tests/samples"
FOLDERS = sorted(SAMPLES.glob("exercises-1/*"))


def test_rule_files_of_format_1():
    model = rs.load(SAMPLES / "rules-1/every-statement.rules")
    assert (model.policy, model.missing, len(model.rules)) == ("vote or partial match", ("-99",), 6)
    table = rs.read_cells(SAMPLES / "rules-1/every-statement.csv")
    assert model.predict(table) == list(table["expected"])
    assert rs.load(SAMPLES / "rules-1/fitted.rules").errors(rs.read_table("wine")) == 0


@pytest.mark.parametrize("path", FOLDERS, ids=lambda path: path.name)
def test_exercise_folders_of_format_1(path):
    assert folder.load(path).kind == path.name and folder.load(path).judge() == []


@pytest.mark.parametrize("path", FOLDERS, ids=lambda path: path.name)
def test_a_seed_gives_the_same_exercise_on_every_python(path):
    assert folder.contents(path.name, 1)["table.csv"] == (path / "table.csv").read_text()


def test_a_newer_exercise_is_refused(tmp_path):
    texts = folder.contents("partition", 0)
    texts["task.md"] = texts["task.md"].replace('"format": 1', '"format": 2')
    folder.write({tmp_path: texts})
    with pytest.raises(rs.RoughSrmError, match="format 2; upgrade"):
        folder.load(tmp_path)
