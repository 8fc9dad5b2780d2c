import pytest
from typer.testing import CliRunner

from roundcaller.cli import app
from roundcaller.packs import load_book


@pytest.fixture
def saved(tmp_path):
    def save(content, name="house.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def book_with(saved):
    def load(content):
        book, problems = load_book([saved(content)])
        assert problems == []
        return book

    return load


@pytest.fixture
def check_pack():
    return lambda path: CliRunner().invoke(app, ["check-pack", str(path)], catch_exceptions=False)


@pytest.fixture
def complaint(saved, check_pack):
    """What `check-pack` says of a bad pack, after the file's name."""

    def complain(content):
        result = check_pack(saved(content))
        assert result.exit_code == 1 and result.stderr.startswith("house.toml: "), result.output
        return result.stderr.removeprefix("house.toml: ").strip()

    return complain
