import browsers
import pytest


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def page(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with getattr(browsers, request.param)(downloads) as driver:
        yield browsers.Page(driver, downloads)
