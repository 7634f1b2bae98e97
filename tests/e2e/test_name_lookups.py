"""A name server may take long to say nothing of a broker that is gone. The others must serve."""

import pytest
from drivers import LANGUAGES, Driver, need, run

# Lookups of one name last until the file in RELEASE exists, and then fail. None leaves the machine.
SLOW_RESOLVER = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int getaddrinfo(const char* name, const char* service, const struct addrinfo* hints,
                struct addrinfo** found) {
  if (name && strcmp(name, "gone.invalid") == 0) {
    while (access(getenv("RELEASE"), F_OK) != 0) usleep(10000);
    return EAI_AGAIN;
  }
  typeof(getaddrinfo)* real = dlsym(RTLD_NEXT, "getaddrinfo");
  return real(name, service, hints, found);
}
"""
GONE = "tcp://gone.invalid:5555"


@pytest.fixture
def slow_resolver(tmp_path):
    """Variables for a process. Touching `release` in the test's folder lets it end."""
    library = tmp_path / "resolver.so"
    run(need("cc"), "-shared", "-fPIC", "-o", library, "-xc", "-", input=SLOW_RESOLVER)
    yield {"LD_PRELOAD": str(library), "RELEASE": str(tmp_path / "release")}
    (tmp_path / "release").touch()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_client_reaches_the_other_broker(shared_fleet, slow_resolver, tmp_path, language):
    with Driver(language, f"{GONE},{shared_fleet.endpoint}", **slow_resolver) as driver:
        assert driver.ask("info")["ready"]
        (tmp_path / "release").touch()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_client_reaches_a_broker_by_its_name_and_ends(shared_fleet, language):
    with Driver(language, shared_fleet.endpoint.replace("127.0.0.1", "localhost")) as driver:
        assert driver.ask("info")["ready"]
