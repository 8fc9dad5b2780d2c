"""The check that every other test leans on does refuse a wrong frame."""

import pytest
from jsonschema import ValidationError

from tests.support.fight import Fight
from tests.support.frames import checked


@pytest.mark.parametrize("wrong", ["1", None, 1.5, 1.0, 1e20])
def test_only_an_integer_passes_as_one(wrong):
    reply = Fight("pahvelorn").last
    reply["referee"]["view"]["round"] = wrong
    with pytest.raises(ValidationError, match="integer"):
        checked(reply)
