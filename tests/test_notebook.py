"""Python data, scikit-learn and HTML."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import ENVIRONMENT
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import roughsrm as rs


@pytest.fixture
def mixed():
    dice = np.random.default_rng(0)
    frame = pd.DataFrame({"size": dice.normal(size=200), "colour": dice.choice(list("rgb"), 200)})
    labels = ((frame["size"] > 0) | (frame.colour == "r")) ^ (dice.random(200) < 0.05)
    frame.loc[::17, "size"] = np.nan
    frame.loc[::23, "colour"] = None
    return frame, labels


def test_rows_dicts_and_frames_give_one_table():
    rows, names = (
        [["sun", 1.5, "y"], [None, float("nan"), "n"], ["rain", 2, "y"]],
        ["sky", "x", "d"],
    )
    table = rs.make_table(rows, names)
    assert table["x"] == (1.5, None, 2.0) and table["sky"] == ("sun", None, "rain")
    assert rs.make_table([dict(zip(names, row, strict=True)) for row in rows]) == table
    frame = pd.DataFrame(rows, columns=names)
    assert rs.make_table(frame) == rs.make_table(frame.convert_dtypes()) == table


def test_the_library_imports_no_optional_package():
    code = "import roughsrm, sys; roughsrm.fit(roughsrm.read_table('flu')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT, text=True)
    assert not {"pandas", "numpy", "sklearn", "matplotlib", "openpyxl"} & set(loaded.split())


@pytest.mark.parametrize(
    "labels", [[10, 2, 7], ["b", "a", "c"], [0.5, 1.0, 2.0], [True, False, True]]
)
def test_labels_come_back_as_they_were_given(labels):
    X, y = load_iris(return_X_y=True)
    y = np.array(labels)[y]
    classifier = rs.RoughSetClassifier().fit(X, y)
    predicted, chances = classifier.predict(X), classifier.predict_proba(X)
    assert list(classifier.classes_) == sorted(set(labels))
    assert (predicted == y).mean() == classifier.score(X, y) > 0.9
    assert isinstance(predicted.tolist()[0], type(labels[0]))
    assert (classifier.classes_[chances.argmax(axis=1)] == predicted).all()
    assert np.allclose(chances.sum(axis=1), 1) and len(np.unique(chances)) > 3


def test_scikit_learn_on_a_mixed_frame(mixed):
    classifier = clone(rs.RoughSetClassifier(max_rules=5))
    assert is_classifier(classifier)
    assert cross_val_score(classifier, *mixed, scoring="roc_auc", cv=3).mean() > 0.85
    grid = {"method": ["nested", "classic"], "max_rules": [1, 4]}
    best = GridSearchCV(classifier, grid, cv=3, error_score="raise").fit(*mixed).best_estimator_
    assert list(best.feature_names_in_) == ["size", "colour"]
    reordered = mixed[0][["colour", "size"]]
    assert (pickle.loads(pickle.dumps(best)).predict(reordered) == best.predict(mixed[0])).all()


def test_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), rs.RoughSetClassifier("heuristic"))
    assert cross_val_score(pipeline, *load_iris(return_X_y=True), cv=3).mean() > 0.9


def test_misuse_is_named():
    with pytest.raises(rs.RoughSrmError, match="not fitted"):
        rs.RoughSetClassifier().predict([[1]])
    with pytest.raises(rs.TableError, match="2 columns, not 1"):
        rs.RoughSetClassifier().fit([[1], [2]], [0, 1]).predict([[1, 2]])


def test_users_text_is_escaped_in_html():
    table = rs.make_table([["<b>", "<i>"], ["<u>", "<s>"]] * 3, ["<script>", "<img>"])
    for shown in (table, rs.fit(table)):
        html = shown._repr_html_()
        assert "&lt;script&gt;" in html and not any(
            f"<{t}>" in html for t in ("script", "img", "b", "i")
        )
    assert "<table>" in rs.curve(table, folds=2)._repr_html_()
