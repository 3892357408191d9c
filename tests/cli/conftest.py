import art
import pytest
from project import Project


@pytest.fixture
def empty(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def project(empty):
    """Holds a.gif, b.gif and c.gif, of 4, 5 and 6 frames."""
    for frames, name in enumerate("abc", 4):
        empty.write(f"{name}.gif", art.gif(frames))
    return empty
