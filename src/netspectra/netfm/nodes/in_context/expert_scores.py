"""Input and output types of the experts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

MAX_VALIDATION_ROWS = 1500
MAX_VALIDATION_ENTRIES = 2**19
"""Maximum of validation rows times classes."""
FOLD_COUNT = 6


@dataclass(frozen=True, eq=False)
class SupportSet:
    """Labelled nodes of a task, with the subset on which the experts are cross-validated."""

    nodes: np.ndarray
    targets: np.ndarray
    """Float32 0/1 matrix of shape (labelled nodes, classes), with no empty column."""
    validation_rows: np.ndarray
    """Rows of `targets` that each expert scores with their labels held out."""
    folds: np.ndarray
    """Fold index of each validation row, for experts without a leave-one-out formula."""

    @classmethod
    def from_labels(cls, nodes: np.ndarray, targets: np.ndarray, rng: np.random.Generator) -> Self:
        """Sample the validation rows and assign them to stratified folds.

        Parameters
        ----------
        nodes
            Indices of the labelled nodes.
        targets
            Float32 0/1 matrix of shape (labelled nodes, classes).
        rng
            Random number generator.

        Returns
        -------
        support
            Support set with at most `MAX_VALIDATION_ROWS` validation rows.
        """
        # Exclude singleton classes: no expert can predict a class whose only label is held out.
        validation_rows = rng.permutation(np.flatnonzero(targets @ (targets.sum(axis=0) > 1)))
        validation_rows = validation_rows[
            : min(MAX_VALIDATION_ROWS, MAX_VALIDATION_ENTRIES // targets.shape[1])
        ]
        # Group by class in order of first occurrence: folds are stratified and independent of class indices.
        _, first_indices, classes = np.unique(
            targets[validation_rows].argmax(axis=1), return_index=True, return_inverse=True
        )
        validation_rows = validation_rows[np.argsort(first_indices[classes], kind="stable")]
        fold_count = max(int(np.ceil(FOLD_COUNT * len(validation_rows) / len(nodes))), 1)
        return cls(nodes, targets, validation_rows, np.arange(len(validation_rows)) % fold_count)

    def select_classes(self, columns: np.ndarray) -> Self:
        """Restrict the targets to a subset of the classes.

        Parameters
        ----------
        columns
            Indices of the classes to keep.

        Returns
        -------
        support
            Copy with the same nodes and folds.
        """
        return replace(self, targets=self.targets[:, columns])


@dataclass(frozen=True)
class LazyMatrix:
    """Matrix that is too large to store and computes the requested rows on indexing."""

    compute_rows: Callable[[np.ndarray], np.ndarray]

    def __getitem__(self, nodes: np.ndarray) -> np.ndarray:
        return self.compute_rows(nodes)


class Float16Matrix:
    """Float32 matrix stored as float16 with one scale per column, accurate to about three digits.

    Parameters
    ----------
    shape
        (rows, columns). Assignment writes whole columns.
    """

    def __init__(self, shape: tuple[int, int]) -> None:
        self._values = np.empty(shape, np.float16)
        self._scales, self._means = np.empty((2, shape[1]), np.float32)

    def __setitem__(self, index: tuple[slice, slice], block: np.ndarray) -> None:
        columns = index[1]
        self._scales[columns] = np.abs(block).max(axis=0).clip(1e-30) / 2**15
        self._means[columns] = block.mean(axis=0, dtype=np.float64)
        self._values[:, columns] = block / self._scales[columns]

    def __getitem__(self, index: Any) -> np.ndarray:
        return np.asarray(
            self._values[index] * (self._scales[index[1]] if isinstance(index, tuple) else self._scales)
        )

    def mean(self) -> float:
        """Return the mean of all entries, as computed before the conversion to float16."""
        return float(self._means.mean())


type ScoreMatrix = np.ndarray | Float16Matrix


@dataclass(frozen=True, eq=False)
class ExpertScores:
    """Score per node and class, `transform(left @ right)`, stored in factorised form to save memory.

    Calling it with node indices returns shape (nodes, classes). If `right` is None, `left` is the product.
    """

    left: ScoreMatrix | LazyMatrix
    right: np.ndarray | None
    validation_scores: np.ndarray
    """Rows of `left @ right` for the validation nodes, computed with their labels held out."""
    transform: Callable[[np.ndarray], np.ndarray] = np.asarray

    def __call__(self, nodes: np.ndarray) -> np.ndarray:
        return self.transform(self.left[nodes] if self.right is None else self.left[nodes] @ self.right)

    def select_classes(self, columns: np.ndarray) -> Self:
        """Restrict the scores to a subset of the classes.

        Parameters
        ----------
        columns
            Indices of the classes to keep.

        Returns
        -------
        scores
            Copy with one column per selected class.
        """
        if self.right is None:
            assert not isinstance(self.left, LazyMatrix)
            return replace(
                self, left=self.left[:, columns], validation_scores=self.validation_scores[:, columns]
            )
        return replace(
            self, right=self.right[:, columns], validation_scores=self.validation_scores[:, columns]
        )


def build_mass_experts(
    name: str, mass: ScoreMatrix, validation_scores: np.ndarray, smoothing: float
) -> dict[str, ExpertScores]:
    """Build two experts from propagated label mass: its class proportions and their logarithm.

    Parameters
    ----------
    name
        Name of the first expert. The second is `name + "_log"`.
    mass
        Non-negative label mass, shape (nodes, classes).
    validation_scores
        Mass of the validation nodes with their labels held out.
    smoothing
        Pseudo-count added to every entry before normalisation.

    Returns
    -------
    expert_scores
        Scores by expert name.
    """
    smoothing = max(float(smoothing), 1e-20)
    return {
        name: ExpertScores(mass, None, validation_scores, partial(normalise_rows_l1, smoothing=smoothing)),
        f"{name}_log": ExpertScores(
            mass, None, validation_scores, lambda rows: np.log(normalise_rows_l1(rows, smoothing))
        ),
    }


def normalise_rows_l1(mass: np.ndarray, smoothing: float = 0.0) -> np.ndarray:
    """Normalise non-negative values to sum to 1 along the last axis.

    Parameters
    ----------
    mass
        Non-negative label mass, shape (nodes, classes).
    smoothing
        Pseudo-count added to every entry before normalisation.

    Returns
    -------
    proportions
        Same shape as `mass`.
    """
    smoothed = mass + smoothing
    return smoothed / (smoothed @ np.ones(mass.shape[-1], mass.dtype))[..., None]
