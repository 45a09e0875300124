import csv
import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test sees the user's prepared tables, or another test's."""
    monkeypatch.setenv("TILESEARCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("TILESEARCH_DATA"):
        pytest.skip("TILESEARCH_DATA does not name the folder of published boards")
    return Path(os.environ["TILESEARCH_DATA"])


@pytest.fixture(scope="session")
def published(data):
    def rows(name):
        with (data / f"{name}.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return rows
