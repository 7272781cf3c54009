import pytest
from own_filters import FRAGILE, write_picture


@pytest.fixture(scope="module")
def code_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def own(filterscope, tmp_path, code_cache):
    """The program beside in.png and fragile.cu. A module's tests compile each text only once."""
    filterscope.environment["XDG_CACHE_HOME"] = str(code_cache)
    filterscope.pixels = write_picture(tmp_path / "in.png")
    (tmp_path / "fragile.cu").write_text(FRAGILE)
    return filterscope
