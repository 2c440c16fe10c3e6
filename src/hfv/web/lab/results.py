"""What the lab has found since the server started, in the form that a supplement takes."""

from fastapi import APIRouter, Response
from msgspec import Struct

from hfv.printing.lab_result import LabResult, lab_result_file
from hfv.storage.database import NotFound
from hfv.web.exchange import documented, download, reply
from hfv.web.lab.jobs import AllJobs, Jobs

MOST_LISTED = 20

api = APIRouter(prefix="/lab/results", tags=["lab"])


class ListedResult(Struct):
    id: str  # of its playtest, comparison or rating
    result: LabResult


class ResultList(Struct):
    results: list[ListedResult]


def _results(jobs: Jobs) -> dict[str, LabResult]:
    over = (job for job in jobs.latest_first if not job.running)
    return {job.id: result for job in over if (result := job.lab_result())}


@api.get("", openapi_extra=documented(gives=ResultList))
def list_lab_results(jobs: AllJobs) -> Response:
    """Of the playtests, comparisons and ratings that are over, the latest first."""
    return reply(ResultList([ListedResult(*each) for each in _results(jobs).items()][:MOST_LISTED]))


@api.get("/{id}", response_class=Response)
def lab_result(id: str, jobs: AllJobs) -> Response:
    """The file that `--result` writes."""
    if not (result := _results(jobs).get(id)):
        raise NotFound("there is no such result; they are kept only until the server stops")
    return download(lab_result_file(result), f"{result.title}.json", "application/json")
