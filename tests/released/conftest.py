import pytest

from tests.released.recordings import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda release: release.version)
def release(request):
    return request.param
