"""Every C and penalty, cross-validated and calibrated. Held-out rows are scored, and decide nothing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import share
from lrcore.messages import Message, Progress
from lrcore.sentiment.calibration import Calibration, calibrate
from lrcore.sentiment.evaluation import Candidate
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.losses import Array
from lrcore.threads import MOST_THREADS, checkpoint, in_threads, one_blas_thread

HELD_OUT = -1
_CELLS_IN_FLIGHT = 160_000_000  # Each thread copies the counts; this keeps all copies under 2 GB.


@dataclass(frozen=True, eq=False)
class Search:
    """Each row teaches the folds that it is not in. Only those new to the starter calibrate and measure."""

    fitter: Fitter
    folds: NDArray[np.intp]  # each row's fold, or HELD_OUT
    unseen_mask: NDArray[np.bool_]
    starter: Array | None = None  # its evidence on each row

    @property
    def choosing(self) -> NDArray[np.bool_]:
        return self.unseen_mask & (self.folds != HELD_OUT)

    def run(self, progress: Progress) -> tuple[Candidate, ...]:
        grid, folds = self.fitter.settings.grid, range(self.folds.max() + 1)
        fits: list[dict[int, Array]] = [{} for _ in grid]

        def fit_without(fold: int) -> None:
            learning = (self.folds != fold) & (self.folds != HELD_OUT)
            for by_fold, scores in zip(fits, self.fitter.path(learning), strict=True):
                by_fold[fold] = scores

        def report() -> None:
            done, total = sum(map(len, fits)), len(folds) * len(grid)
            progress(done / total, Message("training.fitting", done=done, total=total))

        def candidate(place: int) -> Candidate:
            return self._candidate(*grid[place], fits[place])

        threads = int(np.clip(_CELLS_IN_FLIGHT // max(self.fitter.counts.nnz, 1), 1, MOST_THREADS))
        with one_blas_thread():
            for _ in in_threads(fit_without, folds, threads, report):
                report()
            return tuple(in_threads(candidate, range(len(grid)), threads, report))

    def f1(self, scores: Array, rows: NDArray[np.bool_]) -> float:
        """The mean over classes."""
        labels, predictions = self.fitter.labels[rows], self.fitter.rule.likeliest(scores[rows])
        true, hits = np.bincount(labels), np.bincount(labels, weights=labels == predictions)
        return float(share(2 * hits, true + np.bincount(predictions, minlength=len(true))).mean())

    def _candidate(self, c: float, l1_ratio: float, by_fold: dict[int, Array]) -> Candidate:
        # Held-out rows get the mean of the folds' fits, none of which has seen them.
        own = np.mean([by_fold[fold] for fold in sorted(by_fold)], axis=0)
        for fold, fitted in by_fold.items():
            own[self.folds == fold] = fitted[self.folds == fold]
        choosing = self.choosing
        calibration = self._calibrate(own, choosing)
        scores, f1 = calibration.scores(own, self.starter), []
        for fold in sorted(by_fold):
            checkpoint()
            left_out = self.folds == fold
            # A fold's labels do not calibrate its own scores either.
            fitted = self._calibrate(own, choosing & ~left_out).scores(by_fold[fold], self.starter)
            scores[left_out] = fitted[left_out]
            training, testing = choosing & ~left_out, choosing & left_out
            f1.append([self.f1(by_fold[fold], training), self.f1(fitted, testing), self.f1(own, testing)])
        training_f1, fold_f1, alone_f1 = np.transpose(f1)
        losses = self.fitter.rule.loss.values(own[choosing], self.fitter.targets(choosing))
        return Candidate(
            c=c,
            l1_ratio=l1_ratio,
            training_f1=float(training_f1.mean()),
            fold_f1=tuple(fold_f1.tolist()),
            alone_f1=float(alone_f1.mean()),
            log_loss=float(np.average(losses, weights=self.fitter.row_weights(choosing))),
            calibration=calibration,
            scores=scores.astype(np.float32),
        )

    def _calibrate(self, own: Array, rows: NDArray[np.bool_]) -> Calibration:
        fitter, starter = self.fitter, None if self.starter is None else self.starter[rows]
        return calibrate(fitter.rule.loss, fitter.targets(rows), fitter.row_weights(rows), own[rows], starter)
