"""One thread runs the models, on the documents of all the requests that are waiting.

It never waits for a batch to fill: what arrives during one batch makes the next.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, zip_longest

from eventlight.document import Document
from eventlight.errors import SetupError, located
from eventlight.extraction.pipeline import Pipeline, chunks
from eventlight.reading.documents import Placed
from eventlight.schema import Schema

KEPT_SCHEMAS = 16


@dataclass(eq=False)
class Job:
    """One request's documents."""

    pipeline: Pipeline
    items: Sequence[Placed]
    is_abandoned: Callable[[], bool]
    documents: list[Document] = field(default_factory=list)
    result: Future[list[Document]] = field(default_factory=Future)


@dataclass(frozen=True)
class Task:
    job: Job
    item: Placed

    @property
    def text(self) -> str:
        return self.item.text


class Batcher:
    """Any number of threads may call `annotate`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self._with_schema = lru_cache(KEPT_SCHEMAS)(pipeline.with_schema)
        self._jobs = deque[Job]()
        self._changed, self._is_closed = threading.Condition(), False
        self._worker = threading.Thread(target=self._work, name="eventlight-batcher", daemon=True)
        self._worker.start()

    def pipeline_for(self, schema: Schema | None) -> Pipeline:
        """Equal schemas get the same object, so that their requests share batches. With none, it is the server's."""
        with self._changed:
            return self.pipeline if schema in (None, self.pipeline.schema) else self._with_schema(schema)

    def annotate(
        self, pipeline: Pipeline, items: Sequence[Placed], is_abandoned: Callable[[], bool] = lambda: False
    ) -> list[Document]:
        """Waits for the documents. Raises `CancelledError` if they were abandoned, or the batcher was closed."""
        job = Job(pipeline, items, is_abandoned)
        with self._changed:
            if self._is_closed:
                raise SetupError("the server is stopping.")
            self._jobs.append(job)
            self._changed.notify()
        return job.result.result()

    def close(self) -> None:
        """End the batch that is under way, and cancel what still waits."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._worker.join()

    def _work(self) -> None:
        while batch := self._next_batch():
            self._run(batch)

    def _next_batch(self) -> list[Task]:
        with self._changed:
            while not self._remove_finished():
                if self._is_closed:
                    return []
                self._changed.wait()
            # Requests give one document each in turn, and those served go to the back. So none starves another.
            alike = [job for job in self._jobs if job.pipeline is self._jobs[0].pipeline]
            turns = zip_longest(*([Task(job, item) for item in job.items[len(job.documents) :]] for job in alike))
            batch: list[Task] = next(chunks(filter(None, chain.from_iterable(turns))))
            for job in dict.fromkeys(task.job for task in batch):
                self._jobs.remove(job)
                self._jobs.append(job)
            return batch

    def _remove_finished(self) -> bool:
        """Whether any job is left."""
        for job in list(self._jobs):
            if not job.result.done() and len(job.documents) == len(job.items):
                job.result.set_result(job.documents)
            if job.result.done() or ((self._is_closed or job.is_abandoned()) and job.result.cancel()):
                self._jobs.remove(job)
        return bool(self._jobs)

    def _run(self, batch: list[Task]) -> None:
        """A document that fails a batch fails only its own request."""
        try:
            with located(batch[0].item.place):
                documents = batch[0].job.pipeline.annotate_placed([task.item for task in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0].job.result.set_exception(error)
                return
        else:
            for task, document in zip(batch, documents, strict=True):
                task.job.documents.append(document)
            return
        for task in batch:
            if not task.job.result.done():
                self._run([task])
