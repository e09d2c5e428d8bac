"""Gives a GPU the plan that was chosen for it, and has one chosen if there is none yet."""

from app.gpu_setup.contexts import Context
from app.gpu_setup.probe_process import TUNE, start_probe
from app.gpu_setup.selfcheck_cache import SelfCheckResult, store_result
from app.jobs import BackgroundJob
from compute.timing.tuner import TuningTrial, plan_from, tune

_WORTH_SECONDS = 120


class Tuning:
    """The tuning of one GPU's dispatches."""

    def __init__(self, context: Context, verdict: SelfCheckResult) -> None:
        self._context = context
        self._verdict = verdict
        self._process: BackgroundJob | None = None
        self.due = not (verdict.trials or verdict.fault)
        """Whether it is still to be tuned in this run."""
        if verdict.trials:
            context.gpu.plan = plan_from(context.gpu, verdict.trials)

    @property
    def trials(self) -> list[TuningTrial]:
        return self._verdict.trials

    def now(self) -> None:
        """Afresh, and in this process: for a caller that has the GPU to itself."""
        if not self._verdict.fault:
            self._adopt(tune(self._context.gpu))

    def if_worth_it(self, seconds_of_work: float) -> None:
        if self.due and seconds_of_work > _WORTH_SECONDS:
            self.now()

    def meanwhile(self) -> None:
        """Call this now and then. It never waits: another process does the work, and the plan changes when it ends."""
        if not self.due:
            return
        self._process = self._process or start_probe(self._context, TUNE)
        status = self._process.status()
        if status == 0:
            self._adopt([TuningTrial(**trial) for trial in self._process.result()])
        if status is not None:
            self.close()

    def close(self) -> None:
        self.due = False
        if self._process:
            self._process.close()
            self._process = None

    def _adopt(self, trials: list[TuningTrial]) -> None:
        gpu = self._context.gpu
        gpu.plan = plan_from(gpu, trials)
        self.due = False
        self._verdict.trials = trials
        store_result(gpu, self._verdict)
