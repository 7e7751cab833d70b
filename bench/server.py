"""`cardrally` with the floors added to its addresses. The product itself has no way to load them."""

from wsgiref.types import WSGIApplication

from cardrally import cli
from cardrally.serving import worker

_product = worker.worker


def _with_floors() -> WSGIApplication:
    application = _product()
    from bench import floors
    from cardrally.urls import urlpatterns

    urlpatterns[:0] = floors.urlpatterns
    floors.count_standings()
    return application


worker.worker = _with_floors  # outside the test below, so that a spawned worker does it too

if __name__ == "__main__":
    cli.main()
